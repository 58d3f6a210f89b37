// NumPy's file format for one array.

#ifndef LOCO_FORMATS_NPY_NPY_H
#define LOCO_FORMATS_NPY_NPY_H

#include "loco/Core/Tensor.h"

namespace loco {

/// Reads numbers, bools and strings in either byte order and either order of axes.
FailureOr<Tensor> readNpy(MLIRContext *context, StringRef path);

/// Writes the stored numbers; a type that NumPy lacks is widened to f32 or i8.
LogicalResult writeNpy(const Tensor &tensor, StringRef path);

} // namespace loco

#endif // LOCO_FORMATS_NPY_NPY_H
