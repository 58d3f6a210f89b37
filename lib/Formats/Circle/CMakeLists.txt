set(generated ${PROJECT_BINARY_DIR}/include/loco/Formats/Circle)
add_custom_command(OUTPUT ${generated}/Model_generated.h ${generated}/Fields_bfbs_generated.h
  COMMAND flatbuffers::flatc --cpp -o ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/Model.fbs
  COMMAND flatbuffers::flatc --cpp --bfbs-gen-embed -o ${generated}
          ${CMAKE_CURRENT_SOURCE_DIR}/Fields.fbs
  DEPENDS Model.fbs Fields.fbs VERBATIM)

loco_library(LocoCircleFormat PCH circle
  SOURCES ${generated}/Model_generated.h ${generated}/Fields_bfbs_generated.h
  LINK LocoCircleDialect LocoCOpDialect LocoFormats flatbuffers::flatbuffers)
