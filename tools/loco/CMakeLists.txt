loco_executable(loco LINK LocoCommandLine)
