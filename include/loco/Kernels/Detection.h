// Kernels that choose among boxes.

#ifndef LOCO_KERNELS_DETECTION_H
#define LOCO_KERNELS_DETECTION_H

#include "loco/Kernels/Common.h"

namespace loco::kernels {

struct Suppression {
  int64_t most;
  /// A box drops out from this overlap with a chosen one on, or with a score of at most this.
  float overlap, score;
  /// If it is positive, smaller overlaps lower a box's score.
  float sigma = 0;
};

struct Choice {
  int64_t index;
  float score;
};

/// `boxes` has two corners for each of `scores`. The best choice comes first.
std::vector<Choice> suppressOverlaps(ArrayRef<float> boxes, ArrayRef<float> scores,
                                     Suppression how);

/// The options of the operator TFLite_Detection_PostProcess.
struct Detection {
  int64_t classes, most, classesPerBox, mostPerClass;
  /// Whether each class is suppressed by itself, and not each box by its best class.
  bool isByClass;
  float overlap, score;
  /// What the codes for y, x, height and width are divided by.
  std::array<float, 4> scales;
};

/// Gives the boxes, classes, scores and number of the detections. All operands are f32.
llvm::Expected<SmallVector<Tensor>> detect(const Tensor &codes, const Tensor &scores,
                                           const Tensor &anchors, const Detection &how);

} // namespace loco::kernels

#endif // LOCO_KERNELS_DETECTION_H
