#ifndef LOCO_CORE_GRAPHOPS_TD
#define LOCO_CORE_GRAPHOPS_TD

include "loco/Core/Dialect.td"
include "loco/Core/OpBase.td"
include "mlir/IR/OpAsmInterface.td"

def Loco_GraphOp : Op<Loco_Dialect, "graph",
    [IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, Symbol]> {
  let summary = "A network, or a subgraph that another one calls";
  let description = [{
    Holds ops of any dialect in the order in which they run. The first graph of a module is the
    model's main graph. `label` is the subgraph's name in a model file.

    ```mlir
    loco.graph @main {
      %x = loco.pull 0 : tensor<1x3xf32> as "x"
      %y = circle.relu %x : (tensor<1x3xf32>) -> tensor<1x3xf32>
      loco.push 0 %y : tensor<1x3xf32> as "y"
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$label);
  let regions = (region SizedRegion<1>:$region);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name)>];
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def Loco_PullOp : Op<Loco_Dialect, "pull", [HasParent<"GraphOp">,
    DeclareOpInterfaceMethods<InferTypeOpInterface, ["refineReturnTypes"]>]> {
  let summary = "An input of the graph";
  let description = [{
    Gives input `index`, which has the written type and name. It stays even if nothing reads it.
    `initial` is the data that some files store for an input.

    ```mlir
    %x = loco.pull 0 : tensor<?x224x224x3xf32> as "image"
    ```
  }];
  let arguments = (ins OptionalAttr<Loco_I64Attr>:$index, OptionalAttr<AnyAttr>:$initial);
  let results = (outs Loco_Tensor:$output);
  let builders = [OpBuilder<(ins "::mlir::Type":$type, "int64_t":$index), [{
    build($_builder, $_state, type, $_builder.getI64IntegerAttr(index), nullptr);
  }]>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Loco_PushOp : Op<Loco_Dialect, "push", [HasParent<"GraphOp">]> {
  let summary = "An output of the graph";
  let description = [{
    Makes `input` output `index`, under the written name or else that of `input`.

    ```mlir
    loco.push 0 %y : tensor<1x10xf32> as "logits"
    ```
  }];
  let arguments = (ins Loco_Tensor:$input, OptionalAttr<Loco_I64Attr>:$index);
  let builders = [OpBuilder<(ins "::mlir::Value":$input, "int64_t":$index), [{
    build($_builder, $_state, input, $_builder.getI64IntegerAttr(index));
  }]>];
  let hasCustomAssemblyFormat = 1;
}

def Loco_ConstOp : Loco_NodeOp<Loco_Dialect, "const", "A constant tensor", OwnRule, [Pure]> {
  let description = [{
    `value` is dense, a resource or a `#loco.view`, and has the result's storage type. Elements
    narrower than a byte, or coded in blocks, are given as their bytes.

    ```mlir
    %c = loco.const dense<[1, -1]> : tensor<2xi32>
    %q = loco.const dense<[1, -1]> : tensor<2xi8> -> tensor<2x!loco.quant<i8, scale [0.5]>>
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs Loco_Tensor:$output);
  let assemblyDefinition = "";
  let hasVerifier = 1;
}

def Loco_NoneOp : Op<Loco_Dialect, "none", [Pure]> {
  let summary = "Stands in for an optional operand that is left out";
  let results = (outs NoneType:$output);
  let assemblyFormat = "attr-dict";
}

#endif // LOCO_CORE_GRAPHOPS_TD
