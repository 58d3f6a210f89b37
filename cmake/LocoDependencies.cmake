# The libraries that loco is built on; tools/packages.txt names their Debian packages.

include(LocoMLIR)
find_program(LOCO_MLIR_TBLGEN mlir-tblgen HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

set(Protobuf_USE_STATIC_LIBS ON)
find_package(Protobuf REQUIRED)
find_package(FlatBuffers REQUIRED)
