loco_executable(loco-opt LINK LocoPipeline MLIROptLib)
