// The custom operators that come with TFLite.

#ifndef LOCO_LIB_INTERPRETER_CUSTOM_H
#define LOCO_LIB_INTERPRETER_CUSTOM_H

#include "loco/Dialect/COp/IR/COpOps.h"

namespace loco {

/// Fails, naming the operator, if it is none of those.
FailureOr<SmallVector<Tensor>> runCustom(cop::CallOp op, ArrayRef<Tensor> operands);

} // namespace loco

#endif // LOCO_LIB_INTERPRETER_CUSTOM_H
