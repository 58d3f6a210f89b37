# loco_proto(<name>): generates the classes of <name>.proto, for the SOURCES <name>.pb.cc and .h.
function(loco_proto name)
  set(graphs ${PROJECT_SOURCE_DIR}/lib/Formats/GraphDef)
  add_custom_command(OUTPUT ${name}.pb.cc ${name}.pb.h
    COMMAND protobuf::protoc -I${CMAKE_CURRENT_SOURCE_DIR} -I${graphs} --cpp_out=. ${name}.proto
    DEPENDS ${name}.proto ${graphs}/Graph.proto VERBATIM)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${name}.pb.cc
    PROPERTIES COMPILE_OPTIONS "-w;-DNDEBUG" SKIP_PRECOMPILE_HEADERS ON)
endfunction()

loco_proto(Graph)
loco_library(LocoGraphDef PCH tf SOURCES Graph.pb.cc Graph.pb.h
  LINK LocoFormats LocoCircleDialect LocoCOpDialect LocoTFTransforms protobuf::libprotobuf)
target_include_directories(LocoGraphDef SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
