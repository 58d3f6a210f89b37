set(folder Dialect/Loco/IR)
loco_tablegen(${folder}/CanonicalEnums.td ${folder}/CanonicalEnums.h.inc -gen-enum-decls)
loco_tablegen(${folder}/CanonicalEnums.td ${folder}/CanonicalEnums.cpp.inc -gen-enum-defs)
loco_tablegen(${folder}/CanonicalOps.td ${folder}/CanonicalOps.h.inc -gen-op-decls)
loco_tablegen(${folder}/CanonicalOps.td ${folder}/CanonicalOps.cpp.inc -gen-op-defs)

loco_library(LocoCanonicalOps LINK LocoTransforms)
