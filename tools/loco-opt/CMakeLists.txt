loco_executable(loco-opt LINK LocoCommandLine MLIROptLib)
