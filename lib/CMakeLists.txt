set(mlir_headers
  mlir/IR/Builders.h mlir/IR/BuiltinOps.h mlir/IR/BuiltinTypes.h mlir/IR/DialectImplementation.h
  mlir/IR/OpImplementation.h mlir/IR/PatternMatch.h mlir/Interfaces/InferTypeOpInterface.h
  mlir/Interfaces/SideEffectInterfaces.h mlir/Bytecode/BytecodeOpInterface.h mlir/Pass/Pass.h
  llvm/ADT/TypeSwitch.h)
loco_precompiled_header(mlir ${mlir_headers})
loco_precompiled_header(circle ${mlir_headers} loco/Dialect/Circle/IR/CircleOps.h)
# Most code that reads tf ops also makes circle ops.
loco_precompiled_header(tf ${mlir_headers} loco/Dialect/Circle/IR/CircleOps.h
                        loco/Dialect/TF/IR/TFOps.h)

# Pipeline links all the other layers, so it comes last.
loco_add_subdirectories(Pipeline)
add_subdirectory(Pipeline)
