// Every op of the circle dialect.

include "loco/Dialect/Circle/IR/ControlOps.td"
include "loco/Dialect/Circle/IR/ElementwiseOps.td"
include "loco/Dialect/Circle/IR/IndexingOps.td"
include "loco/Dialect/Circle/IR/LayoutOps.td"
include "loco/Dialect/Circle/IR/NetworkOps.td"
include "loco/Dialect/Circle/IR/ReductionOps.td"
include "loco/Dialect/Circle/IR/StatefulOps.td"
include "loco/Dialect/Circle/IR/TensorOps.td"
