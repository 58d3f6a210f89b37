# The op and pass references. Every build generates them, a test compares them with docs/reference,
# and the target loco-docs copies them there.

set(pages "")
function(loco_reference_page source page)
  loco_tablegen(${source} reference/${page}.md ${ARGN})
  set(pages ${pages} ${PROJECT_BINARY_DIR}/include/loco/reference/${page}.md PARENT_SCOPE)
endfunction()

loco_reference_page(Core/GraphOps.td graph-ops -gen-op-doc)
loco_reference_page(Core/Types.td types -gen-typedef-doc)
loco_reference_page(Dialect/Loco/IR/CanonicalOps.td canonical-ops -gen-op-doc)
loco_reference_page(Dialect/TF/IR/TFOps.td tf-ops -gen-op-doc)
loco_reference_page(Dialect/Circle/IR/CircleOps.td circle-ops -gen-op-doc)
loco_reference_page(Dialect/COp/IR/COpOps.td cop-ops -gen-op-doc)
loco_reference_page(Pipeline/AllPasses.td passes -gen-pass-doc)

add_custom_target(loco-docs
  COMMAND ${CMAKE_COMMAND} -E copy ${pages} ${PROJECT_SOURCE_DIR}/docs/reference
  DEPENDS loco-generated)
