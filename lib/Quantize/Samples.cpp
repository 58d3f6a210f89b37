#include "loco/Quantize/Samples.h"

#include "Weights.h"

#include "loco/Formats/Npy/Npy.h"
#include "loco/Support/Diagnostics.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace loco;

static bool fitsShape(TensorType type, ArrayRef<int64_t> shape) {
  return static_cast<bool>(meetTypes(type, type.clone(shape)));
}

FailureOr<int64_t> Samples::Source::open() {
  MLIRContext *context = type.getContext();
  if (llvm::sys::fs::is_directory(path)) {
    std::error_code error;
    for (llvm::sys::fs::directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error))
      if (StringRef(entry->path()).ends_with_insensitive(".npy") &&
          !llvm::sys::path::filename(entry->path()).starts_with("."))
        files.push_back(entry->path());
    if (error || files.empty())
      return emitFileError(context, path)
             << (error ? error.message() : "the folder has no .npy file");
    llvm::sort(files);
    return std::ssize(files);
  }

  const FailureOr<Tensor> array = readNpy(context, path);
  if (failed(array))
    return failure();
  stack = *array;
  if (stack.dtype() == DType::String)
    strings = stack.toStrings();
  if (stack.size() == 0 || stack.rank() == 0)
    return emitFileError(context, path)
           << "the array " << describe(stack.type()) << " has no samples";
  // Either each row is a whole input, or the rows fill the input's own batch axis.
  sampleShape = Shape(stack.shape().drop_front());
  int64_t rows = 1;
  if (type.hasRank() && type.getRank() == stack.rank()) {
    rows = type.isDynamicDim(0) ? 1 : type.getDimSize(0);
    sampleShape.insert(sampleShape.begin(), rows);
  }
  if (!fitsShape(type, sampleShape) || rows == 0 || stack.dim(0) % rows != 0)
    return emitFileError(context, path)
           << "the array " << describe(stack.type()) << " does not hold samples of "
           << describe(type) << ", for input '" << input << "', along its first axis";
  return stack.dim(0) / rows;
}

FailureOr<Tensor> Samples::Source::fit(const Tensor &sample, StringRef file) const {
  Shape shape(sample.shape());
  if (type.hasRank() && type.getRank() == sample.rank() + 1)
    shape.insert(shape.begin(), 1);
  if (!fitsShape(type, shape) || sample.dtype() != dtypeOf(type) || sample.size() == 0)
    return emitFileError(type.getContext(), file)
           << "a sample is " << describe(sample.type()) << ", but input '" << input << "' is "
           << describe(type);
  if (!isFinite(sample))
    return emitFileError(type.getContext(), file) << "a sample has a value that is not finite";
  return sample.withType(type.clone(shape));
}

FailureOr<Tensor> Samples::Source::read(int64_t index) const {
  if (!files.empty()) {
    const FailureOr<Tensor> sample = readNpy(type.getContext(), files[index]);
    return failed(sample) ? sample : fit(*sample, files[index]);
  }
  const RankedTensorType each = stack.type().clone(sampleShape);
  if (stack.dtype() == DType::String) {
    const int64_t count = each.getNumElements();
    return fit(Tensor::fromStrings(each, ArrayRef(strings).slice(index * count, count)), path);
  }
  const int64_t bytes = byteSize(each).value_or(0);
  // The copy has the slack that kernels may read.
  return fit(Tensor::from(each, stack.bytes().slice(index * bytes, bytes)), path);
}

FailureOr<Samples> Samples::open(GraphOp graph, ArrayRef<std::string> arguments) {
  Samples samples;
  for (PullOp pull : pullsOf(graph))
    samples.sources.push_back({portName(pull), "", pull.getType()});
  const auto names = llvm::map_to_vector(samples.sources,
                                         [](const Source &each) { return StringRef(each.input); });
  size_t unnamed = 0;
  for (const StringRef argument : arguments) {
    auto [name, path] = argument.split('=');
    size_t position = llvm::find(names, name) - names.begin();
    if (path.empty() || (position == names.size() && llvm::sys::fs::exists(argument))) {
      if (unnamed == names.size())
        return graph.emitError("there are more --data than the model's ")
               << names.size() << " inputs";
      std::tie(position, path) = std::pair(unnamed++, argument);
    } else if (position == names.size()) {
      return graph.emitError("--data '") << name << "' is no input" << suggestNames(name, names);
    }
    if (!std::exchange(samples.sources[position].path, path.str()).empty())
      return graph.emitError("input '") << names[position] << "' has two --data";
  }

  for (Source &source : samples.sources) {
    if (source.path.empty())
      return graph.emitError("input '") << source.input << "' has no --data";
    const FailureOr<int64_t> count = source.open();
    if (failed(count))
      return failure();
    if (samples.count != 0 && samples.count != *count)
      return emitFileError(graph.getContext(), source.path)
             << "there are " << *count << " samples, but " << samples.count << " for input '"
             << names.front() << "'";
    samples.count = *count;
  }
  return samples;
}

FailureOr<SmallVector<Tensor>> Samples::read(int64_t index) const {
  SmallVector<Tensor> values;
  for (const Source &source : sources) {
    const FailureOr<Tensor> value = source.read(index);
    if (failed(value))
      return failure();
    values.push_back(*value);
  }
  return values;
}
