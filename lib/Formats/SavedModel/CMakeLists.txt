find_library(LOCO_SNAPPY libsnappy.a REQUIRED)

loco_proto(SavedModel)
loco_library(LocoSavedModel SOURCES SavedModel.pb.cc SavedModel.pb.h LINK LocoGraphDef ${LOCO_SNAPPY})
target_include_directories(LocoSavedModel PRIVATE ../GraphDef)
target_include_directories(LocoSavedModel SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
