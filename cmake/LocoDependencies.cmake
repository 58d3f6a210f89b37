# The libraries that loco is built on; tools/packages names their Debian packages.

include(${CMAKE_CURRENT_LIST_DIR}/LocoMLIR.cmake)
find_program(LOCO_MLIR_TBLGEN mlir-tblgen HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

set(Protobuf_USE_STATIC_LIBS ON)
find_package(Protobuf REQUIRED)
find_package(FlatBuffers REQUIRED)
