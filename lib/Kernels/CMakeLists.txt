loco_library(LocoKernels LINK LocoShape)

# Highway and gemmlowp are used as headers alone. Highway includes Simd.cpp by its name.
find_path(LOCO_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
find_path(LOCO_GEMMLOWP_INCLUDE gemmlowp/fixedpoint/fixedpoint.h REQUIRED)
target_include_directories(LocoKernels SYSTEM PRIVATE ${LOCO_HIGHWAY_INCLUDE} ${LOCO_GEMMLOWP_INCLUDE})
target_include_directories(LocoKernels PRIVATE .)
set_source_files_properties(Simd.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
