# Finds MLIR 22 and makes its targets link the static archives of LLVM.

find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)

# As exported, every MLIR target names libLLVM.so, which takes 10 ms to load.
foreach(library IN LISTS MLIR_EXPORTED_TARGETS)
  get_target_property(needs ${library} INTERFACE_LINK_LIBRARIES)
  if(needs)
    list(TRANSFORM needs REPLACE "^LLVM$" LLVMSupport)
    set_property(TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES ${needs})
  endif()
endforeach()
# LLVMSupport asks for zstd, zlib and z3, none of which we reach.
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES LLVMDemangle)
set_property(TARGET MLIRRemarkStreamer APPEND PROPERTY INTERFACE_LINK_LIBRARIES LLVMRemarks)
