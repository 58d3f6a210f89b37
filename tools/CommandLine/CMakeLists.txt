add_library(LocoCommandLine STATIC)
loco_fill_target(LocoCommandLine LINK LocoPipeline)
target_include_directories(LocoCommandLine PUBLIC .)
set_source_files_properties(Command.cpp PROPERTIES
  COMPILE_DEFINITIONS LOCO_VERSION="${PROJECT_VERSION}")
