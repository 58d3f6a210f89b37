#include "loco/Shape/Recurrent.h"

using namespace loco;

/// `input`, a batch or a sequence of batches, with `width` as its last dimension.
static LogicalResult withWidth(Inference &inference, Value input, int64_t width) {
  const TensorType type = inference.type(input);
  const Type element = shape::computedElement(inference, input);
  if (!type.hasRank())
    return inference.unranked(element);
  if (type.getRank() != 2 && type.getRank() != 3)
    return inference.fail("the input of a recurrent layer must have rank 2 or 3, but is ", type);
  Shape dims(type.getShape());
  dims.back() = width;
  return inference.result(dims, element);
}

/// The rows of `weights`, which must have a column for each feature of `input`.
static FailureOr<int64_t> unitsOf(Inference &inference, Value input, Value weights) {
  FailureOr<Shape> matrix = shape::dimsOfRank(inference, weights, 2, "weight matrix");
  if (failed(matrix))
    return failure();
  const TensorType type = inference.type(input);
  if (type.hasRank() && type.getRank() > 0 && !shape::unify(matrix->back(), type.getShape().back()))
    return inference.fail("the input ", type, " does not fit the weights ",
                          inference.type(weights));
  return matrix->front();
}

/// The size of the state that `recurrentWeights`, a matrix or its diagonal, take.
static int64_t stateSize(Inference &inference, Value recurrentWeights) {
  const TensorType type = inference.type(recurrentWeights);
  return type.hasRank() && type.getRank() > 0 ? type.getShape().back() : kUnknown;
}

LogicalResult shape::rnn(Inference &inference, Value input, Value weights, Value recurrentWeights) {
  FailureOr<int64_t> units = unitsOf(inference, input, weights);
  if (failed(units))
    return failure();
  if (!unify(*units, stateSize(inference, recurrentWeights)))
    return inference.fail("the weights ", inference.type(weights), " and ",
                          inference.type(recurrentWeights), " differ in their units");
  return withWidth(inference, input, *units);
}

LogicalResult shape::lstm(Inference &inference, Value input, Value weights,
                          Value recurrentWeights) {
  if (failed(unitsOf(inference, input, weights)))
    return failure();
  return withWidth(inference, input, stateSize(inference, recurrentWeights));
}

LogicalResult shape::basicLstm(Inference &inference, Value input, Value weights,
                               Value previousState) {
  const FailureOr<Shape> state = dimsOfRank(inference, previousState, 2, "state");
  const FailureOr<Shape> matrix =
      failed(state) ? state : dimsOfRank(inference, weights, 2, "weight matrix");
  if (failed(matrix))
    return failure();
  const Type activation = inference.element(input), cell = inference.element(previousState);
  return success(succeeded(inference.result(*state, activation)) &&
                 succeeded(inference.result(*state, cell)) &&
                 succeeded(inference.result({state->front(), matrix->back()}, activation)) &&
                 succeeded(inference.result({state->front(), matrix->front()}, cell)));
}

LogicalResult shape::bidirectional(Inference &inference, Value input, Value forward, Value backward,
                                   bool mergeOutputs) {
  const int64_t ahead = stateSize(inference, forward), back = stateSize(inference, backward);
  if (mergeOutputs)
    return withWidth(inference, input, plus(ahead, back));
  return success(succeeded(withWidth(inference, input, ahead)) &&
                 succeeded(withWidth(inference, input, back)));
}

LogicalResult shape::svdf(Inference &inference, Value input, Value featureWeights, int64_t rank) {
  const FailureOr<int64_t> filters = unitsOf(inference, input, featureWeights);
  if (failed(filters))
    return failure();
  if (rank < 1 || (isKnown(*filters) && *filters % rank != 0))
    return inference.fail("the filters ", inference.type(featureWeights),
                          " do not divide into units of rank ", rank);
  return withWidth(inference, input, isKnown(*filters) ? *filters / rank : kUnknown);
}

LogicalResult shape::gru(Inference &inference, Value input, Value state, bool returnSequences,
                         bool timeMajor) {
  FailureOr<Shape> dims = dimsOfRank(inference, input, 3, "input");
  const FailureOr<Shape> hidden = failed(dims) ? dims : dimsOfRank(inference, state, 2, "state");
  if (failed(hidden))
    return failure();
  dims->back() = hidden->back();
  if (!returnSequences)
    (*dims)[timeMajor ? 0 : 1] = 1;
  return inference.result(*dims, computedElement(inference, input));
}
