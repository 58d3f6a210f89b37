// The data that a model is calibrated and measured on.

#ifndef LOCO_QUANTIZE_SAMPLES_H
#define LOCO_QUANTIZE_SAMPLES_H

#include "loco/Core/Graph.h"
#include "loco/Core/Tensor.h"

namespace loco {

/// One value for each input of a graph, many times over. A sample is read when it is asked for.
class Samples {
public:
  /// Each of `arguments` is `NAME=PATH`, or `PATH` for the next input. PATH is a .npy file with the
  /// samples along its first axis, or a folder with a .npy file for each sample.
  static FailureOr<Samples> open(GraphOp graph, ArrayRef<std::string> arguments);

  int64_t size() const { return count; }
  /// Fails for data that does not fit the inputs, or is not finite. Any thread may call it.
  FailureOr<SmallVector<Tensor>> read(int64_t index) const;

private:
  struct Source {
    std::string input, path;
    TensorType type;
    /// Either the files of a folder, or one array and the shape of each of its samples.
    std::vector<std::string> files;
    Tensor stack;
    Shape sampleShape;
    /// Those of `stack`, if it holds strings.
    SmallVector<StringRef> strings;

    FailureOr<int64_t> open();
    FailureOr<Tensor> read(int64_t index) const;
    FailureOr<Tensor> fit(const Tensor &sample, StringRef file) const;
  };

  std::vector<Source> sources;
  int64_t count = 0;
};

} // namespace loco

#endif // LOCO_QUANTIZE_SAMPLES_H
