#ifndef LOCO_CIRCLE_TRANSFORMS_PASSES_TD
#define LOCO_CIRCLE_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def CircleOptimizePass : Pass<"circle-optimize", "::mlir::ModuleOp"> {
  let summary = "Runs the optimiser, or some of its rewrites";
  let description = [{
    With no options this is what `loco convert` does to a model that it writes as Circle.
    docs/optimizer.md lists the rewrites.

    ```sh
    loco-opt model.mlir --circle-optimize="target=tflite disable=schedule"
    loco-opt model.mlir --circle-optimize="only=fuse-activation,fuse-pad"
    ```
  }];
  let options = [
    Option<"target", "target", "::loco::circle::Target", "::loco::circle::Target::Circle",
           "The format that the model will be written in", [{::llvm::cl::values(
             clEnumValN(::loco::circle::Target::Circle, "circle", "Circle"),
             clEnumValN(::loco::circle::Target::TFLite, "tflite", "TFLite"))}]>,
    ListOption<"only", "only", "std::string", "Rewrites to run instead of the default ones">,
    ListOption<"disabled", "disable", "std::string", "Rewrites to leave out">,
    ListOption<"enabled", "enable", "std::string", "Rewrites to add">
  ];
  let dependentDialects = ["::loco::circle::CircleDialect"];
}

#endif // LOCO_CIRCLE_TRANSFORMS_PASSES_TD
