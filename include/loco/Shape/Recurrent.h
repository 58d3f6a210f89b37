// Rules of recurrent layers. Weights are [units, inputs].

#ifndef LOCO_SHAPE_RECURRENT_H
#define LOCO_SHAPE_RECURRENT_H

#include "loco/Shape/Common.h"

namespace loco::shape {

/// One step, or a sequence of them: `input` with the `weights`' units as its last dimension.
LogicalResult rnn(Inference &inference, Value input, Value weights, Value recurrentWeights);
/// The output size is the last dimension of `recurrentWeights`.
LogicalResult lstm(Inference &inference, Value input, Value weights, Value recurrentWeights);
/// The kernel with five operands and four results.
LogicalResult basicLstm(Inference &inference, Value input, Value weights, Value previousState);
/// `forward` and `backward` are recurrent weights.
LogicalResult bidirectional(Inference &inference, Value input, Value forward, Value backward,
                            bool mergeOutputs);
LogicalResult svdf(Inference &inference, Value input, Value featureWeights, int64_t rank);
LogicalResult gru(Inference &inference, Value input, Value state, bool returnSequences,
                  bool timeMajor);

} // namespace loco::shape

#endif // LOCO_SHAPE_RECURRENT_H
