set(folder Dialect/TF/IR)
loco_tablegen(${folder}/TFBase.td ${folder}/TFDialect.h.inc -gen-dialect-decls)
loco_tablegen(${folder}/TFBase.td ${folder}/TFDialect.cpp.inc -gen-dialect-defs)
loco_tablegen(${folder}/TFEnums.td ${folder}/TFEnums.h.inc -gen-enum-decls)
loco_tablegen(${folder}/TFEnums.td ${folder}/TFEnums.cpp.inc -gen-enum-defs)
loco_sharded_ops(${folder}/TFOps 4 shards Shape/Lists.h Shape/Rules.h Shape/Signal.h)

loco_library(LocoTFDialect PCH tf SOURCES ${shards} LINK LocoShape)
