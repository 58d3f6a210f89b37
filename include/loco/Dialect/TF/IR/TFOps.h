// The tf dialect and its ops.

#ifndef LOCO_DIALECT_TF_IR_TFOPS_H
#define LOCO_DIALECT_TF_IR_TFOPS_H

#include "loco/Shape/Window.h"

#include "loco/Dialect/TF/IR/TFDialect.h.inc"
#include "loco/Dialect/TF/IR/TFEnums.h.inc"

#define GET_OP_CLASSES
#include "loco/Dialect/TF/IR/TFOps.h.inc"

namespace loco::tf {

constexpr bool isChannelsFirst(DataFormat format) {
  return format == DataFormat::Nchw || format == DataFormat::Ncdhw;
}

/// Of a list with `width` entries for each axis in the order of `format`, those of the spatial
/// axes; none if the list is empty.
Shape spatialEntries(ArrayRef<int64_t> list, DataFormat format, size_t width = 1);

/// The window of a convolution or a pool that has passed its rule. EXPLICIT is VALID with pads.
template <typename Op>
shape::Window windowOf(Op op) {
  const DataFormat format = op.getDataFormat();
  shape::Window window{spatialEntries(op.getStrides(), format)};
  if constexpr (requires { op.getDilations(); })
    window.dilations = spatialEntries(op.getDilations(), format);
  window.padding = op.getPadding() == PadMode::Same ? Padding::Same : Padding::Valid;
  if (op.getPadding() == PadMode::Explicit)
    window.explicitPads = spatialEntries(op.getExplicitPaddings(), format, 2);
  return window;
}

/// The same, with the dilations and the pads that the op leaves out.
template <typename Op>
shape::Window fullWindowOf(Op op) {
  shape::Window window = windowOf(op);
  window.dilations.resize(window.strides.size(), 1);
  window.explicitPads.resize(2 * window.strides.size(), 0);
  return window;
}

/// The begin mask as TFLite needs it: TensorFlow ignores it on an axis that is shrunk.
template <typename Op>
int64_t beginMaskOf(Op op) {
  return op.getBeginMask() & ~op.getShrinkAxisMask();
}

/// The axes in the attribute `squeeze_dims`, which may be null.
Shape squeezedAxes(Attribute squeezeDims);

} // namespace loco::tf

#endif // LOCO_DIALECT_TF_IR_TFOPS_H
