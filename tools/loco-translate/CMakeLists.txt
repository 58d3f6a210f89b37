loco_executable(loco-translate LINK LocoCommandLine)
