// Every op of the tf dialect.

include "loco/Dialect/TF/IR/ControlOps.td"
include "loco/Dialect/TF/IR/ElementwiseOps.td"
include "loco/Dialect/TF/IR/IndexingOps.td"
include "loco/Dialect/TF/IR/LayoutOps.td"
include "loco/Dialect/TF/IR/ListOps.td"
include "loco/Dialect/TF/IR/NetworkOps.td"
include "loco/Dialect/TF/IR/ReductionOps.td"
include "loco/Dialect/TF/IR/SignalOps.td"
include "loco/Dialect/TF/IR/StatefulOps.td"
