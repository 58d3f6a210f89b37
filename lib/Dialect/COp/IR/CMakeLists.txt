set(folder Dialect/COp/IR)
loco_tablegen(${folder}/COpOps.td ${folder}/COpDialect.h.inc -gen-dialect-decls -dialect=cop)
loco_tablegen(${folder}/COpOps.td ${folder}/COpDialect.cpp.inc -gen-dialect-defs -dialect=cop)
loco_tablegen(${folder}/COpOps.td ${folder}/COpOps.h.inc -gen-op-decls)
loco_tablegen(${folder}/COpOps.td ${folder}/COpOps.cpp.inc -gen-op-defs)

loco_library(LocoCOpDialect LINK LocoShape flatbuffers::flatbuffers)
