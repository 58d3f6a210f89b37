#ifndef LOCO_TRANSFORMS_PASSES_TD
#define LOCO_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def InferShapesPass : Pass<"infer-shapes", "::mlir::ModuleOp"> {
  let summary = "Refines the types of all values";
  let description = [{
    Runs each op's rule in one sweep, which repeats only around loops, and follows calls into
    subgraphs. It tracks small integer tensors even where they are partly known, so a shape that is
    computed from another one resolves with a dynamic batch. A written dimension that no rule can
    know is kept. No op is added or removed.
  }];
}

def SqueezeShapePass : Pass<"squeeze-shape", "::mlir::ModuleOp"> {
  let summary = "Resolves the result of every tf.Squeeze and circle.squeeze";
  let description = [{
    Without `squeeze_dims` every dimension of 1 goes, and an unknown dimension leaves the rank
    unknown. Otherwise the listed axes go: repeats count once, negative axes count from the end, and
    one of unknown size is taken to be 1. An unranked operand is left for later. An axis that is
    out of range, or has a known size other than 1, is an error.
  }];
}

def PrintNodeShapesPass : Pass<"print-node-shapes", "::mlir::ModuleOp"> {
  let summary = "Prints the domain and dimensions of each value";
}

def FoldConstantsPass : Pass<"fold-constants", "::mlir::ModuleOp"> {
  let summary = "Replaces ops whose results are known with constants";
  let description = [{
    Computes with the kernels that `loco run` uses. An op whose result would be much larger than
    its operands stays, so half-precision, quantized and sparse weights stay small.
  }];
  let dependentDialects = ["::loco::LocoDialect"];
}

def FuncToGraphPass : Pass<"func-to-graph", "::mlir::ModuleOp"> {
  let summary = "Turns each func.func into a loco.graph";
  let description = [{
    Arguments become pulls and returned values pushes. Those with no name are called `input_0`,
    `output_0` and so on.
  }];
  let dependentDialects = ["::loco::LocoDialect"];
}

#endif // LOCO_TRANSFORMS_PASSES_TD
