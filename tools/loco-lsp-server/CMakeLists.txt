loco_executable(loco-lsp-server LINK LocoCommandLine MLIRLspServerLib LLVMSupportLSP)
