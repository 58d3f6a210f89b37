#ifndef LOCO_CORE_DIALECT_TD
#define LOCO_CORE_DIALECT_TD

include "mlir/IR/DialectBase.td"

def Loco_Dialect : Dialect {
  let name = "loco";
  let cppNamespace = "::loco";
  let summary = "Graphs, constants and element types for all dialects, and the canonical ops";
  let description = [{
    `loco.graph` holds ops of any of the four dialects, between its `loco.pull` inputs and
    `loco.push` outputs. The canonical ops work on values with named axes (features, filters,
    biases and matrices) and so have no layout: NHWC, NCHW, HWIO and OHWI meet here.
  }];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    void addTypesAndAttributes();
    void addFormatInterfaces();
  }];
}

#endif // LOCO_CORE_DIALECT_TD
