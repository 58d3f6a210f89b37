// Expanding sparse constants.

#ifndef LOCO_LIB_INTERPRETER_SPARSE_H
#define LOCO_LIB_INTERPRETER_SPARSE_H

#include "loco/Core/Tensor.h"

namespace loco {

/// The elements of a sparse tensor of `type`, from the stored ones and the file's description.
FailureOr<Tensor> densify(Location loc, RankedTensorType type, ArrayRef<char> stored,
                          DictionaryAttr sparsity);

} // namespace loco

#endif // LOCO_LIB_INTERPRETER_SPARSE_H
