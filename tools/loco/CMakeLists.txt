loco_executable(loco LINK LocoPipeline)
set_source_files_properties(Main.cpp PROPERTIES COMPILE_DEFINITIONS LOCO_VERSION="${PROJECT_VERSION}")
