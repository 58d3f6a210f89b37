#include "loco/Dialect/COp/IR/COpOps.h"

#include "loco/Shape/Common.h"

using namespace loco;

#include "loco/Dialect/COp/IR/COpDialect.cpp.inc"
#define GET_OP_CLASSES
#include "loco/Dialect/COp/IR/COpOps.cpp.inc"

void cop::COpDialect::initialize() { addOperations<CallOp>(); }

LogicalResult cop::CallOp::verify() {
  if (getAttrsAttr() && getBytesAttr())
    return emitOpError("has both 'attrs' and 'bytes', of which a file holds one");
  if (const TypedAttr bytes = getBytesAttr())
    return Constant::verify(bytes.getType(), bytes, [&] { return emitOpError(); });
  return success();
}

LogicalResult cop::CallOp::infer(Inference &inference, Adaptor op) {
  for (auto [index, type] : llvm::enumerate(inference.declared()))
    if (dtypeOf(type) == DType::Unknown)
      return inference.fail("result ", index, " of custom op '", op.getOp(),
                            "' needs a known element type, but is ", type);
  return shape::declared(inference);
}
