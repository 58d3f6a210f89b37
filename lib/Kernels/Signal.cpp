#include "loco/Kernels/Signal.h"

#include "loco/Kernels/Room.h"
#include "loco/Support/Limits.h"

#include <complex>
#include <numbers>

using namespace loco;
using namespace loco::kernels;

using Complex = std::complex<double>;
using std::numbers::pi;

/// Transforms `count` values, a power of two, that lie `step` apart.
static void fourier(Complex *values, int64_t count, int64_t step) {
  const int unused = 64 - static_cast<int>(llvm::Log2_64(count));
  for (int64_t i = 1; i < count; ++i)
    if (const auto mirror = static_cast<int64_t>(llvm::reverseBits<uint64_t>(i) >> unused);
        i < mirror)
      std::swap(values[i * step], values[mirror * step]);
  for (int64_t half = 1; half < count; half *= 2) {
    for (int64_t phase = 0; phase < half; ++phase) {
      const Complex turn =
          std::polar(1.0, -pi * static_cast<double>(phase) / static_cast<double>(half));
      for (int64_t i = phase; i < count; i += 2 * half) {
        const Complex odd = values[(i + half) * step] * turn;
        values[(i + half) * step] = values[i * step] - odd;
        values[i * step] += odd;
      }
    }
  }
}

Error kernels::realFourier2D(const Tensor &input, ArrayRef<int64_t> lengths, Tensor &out) {
  if (input.dtype() != DType::F32 || out.dtype() != DType::C64)
    return unsupported();
  if (!llvm::all_of(lengths, llvm::isPowerOf2_64))
    return invalid("the lengths must be powers of two");
  const int64_t height = lengths[0], width = lengths[1], kept = out.dim(-1);
  auto *results = out.mutableData<std::complex<float>>();
  for (int64_t image = 0; image < countOf(input.shape().drop_back(2)); ++image) {
    std::vector<Complex> grid(height * width);
    for (int64_t row = 0; row < std::min(height, input.dim(-2)); ++row) {
      std::copy_n(input.data<float>() + (((image * input.dim(-2)) + row) * input.dim(-1)),
                  std::min(width, input.dim(-1)), &grid[row * width]);
      fourier(&grid[row * width], width, 1);
    }
    for (int64_t column = 0; column < kept; ++column)
      fourier(&grid[column], height, width);
    for (int64_t row = 0; row < height; ++row)
      results = std::copy_n(&grid[row * width], kept, results);
  }
  return ok();
}

llvm::Expected<Tensor> kernels::spectrogram(const Tensor &samples, int64_t window, int64_t stride,
                                            bool isSquared) {
  if (samples.dtype() != DType::F32 || samples.rank() != 2)
    return invalid("the samples must be a matrix of f32");
  if (window < 2 || window > limits::kDimension || stride < 1)
    return invalid("the window must have at least two samples, and a positive stride");
  const auto length = static_cast<int64_t>(llvm::PowerOf2Ceil(window));
  const int64_t channels = samples.dim(1), bins = (length / 2) + 1;
  const int64_t windows = samples.dim(0) < window ? 0 : 1 + ((samples.dim(0) - window) / stride);
  const RankedTensorType type = samples.type().clone({channels, windows, bins});
  if (Error error = checkRoom(type))
    return error;
  Tensor out = Tensor::allocate(type);
  for (int64_t frame = 0; frame < channels * windows; ++frame) {
    const float *first =
        samples.data<float>() + (frame % windows * stride * channels) + (frame / windows);
    std::vector<Complex> values(length);
    for (int64_t i = 0; i < window; ++i)
      values[i] = first[i * channels] *
                  (1 - std::cos(2 * pi * static_cast<double>(i) / static_cast<double>(window))) / 2;
    fourier(values.data(), length, 1);
    std::transform(values.data(), values.data() + bins, out.mutableData<float>() + (frame * bins),
                   [=](Complex value) { return isSquared ? std::norm(value) : std::abs(value); });
  }
  return out;
}

static double melOf(double hertz) { return 1127 * std::log1p(hertz / 700); }

/// The bands are triangles that peak at even steps of the mel scale.
static std::vector<double> melEnergies(ArrayRef<float> power, double sampleRate, MelBands bands) {
  const double binHertz = sampleRate / 2 / static_cast<double>(power.size() - 1);
  const double lowest = melOf(bands.lowestHertz);
  const double spacing =
      (melOf(bands.highestHertz) - lowest) / static_cast<double>(bands.count + 1);
  std::vector<double> energies(bands.count);
  const double first = std::floor(1.5 + (bands.lowestHertz / binHertz));
  for (auto [bin, value] : llvm::enumerate(power)) {
    if (const auto at = static_cast<double>(bin);
        at >= first && at <= bands.highestHertz / binHertz) {
      const double place = (melOf(at * binHertz) - lowest) / spacing;
      const auto rising = static_cast<int64_t>(place);
      if (rising < bands.count)
        energies[rising] += std::sqrt(value) * (place - std::floor(place));
      if (rising > 0 && rising <= bands.count)
        energies[rising - 1] += std::sqrt(value) * (1 - place + std::floor(place));
    }
  }
  return energies;
}

llvm::Expected<Tensor> kernels::cepstrum(const Tensor &spectrum, double sampleRate, MelBands bands,
                                         int64_t coefficients) {
  if (spectrum.dtype() != DType::F32 || spectrum.rank() != 3 || spectrum.dim(2) < 2)
    return invalid("the spectrum must be f32 of rank 3, with at least two frequencies");
  if (!std::isfinite(sampleRate + bands.lowestHertz + bands.highestHertz) || sampleRate <= 0 ||
      bands.lowestHertz < 0 || bands.highestHertz <= bands.lowestHertz)
    return invalid("the sample rate and the range of frequencies must be positive");
  if (coefficients < 1 || coefficients > bands.count || bands.count > limits::kResults)
    return invalid("there must be at least one coefficient, and a band for each");
  const RankedTensorType type =
      spectrum.type().clone({spectrum.dim(0), spectrum.dim(1), coefficients});
  if (Error error = checkRoom(type))
    return error;
  Tensor out = Tensor::allocate(type);
  float *result = out.mutableData<float>();
  const auto count = static_cast<double>(bands.count);
  for (int64_t start = 0; start < spectrum.size(); start += spectrum.dim(2)) {
    const std::vector<double> energies =
        melEnergies(spectrum.values<float>().slice(start, spectrum.dim(2)), sampleRate, bands);
    for (int64_t order = 0; order < coefficients; ++order) {
      double sum = 0;
      for (auto [band, energy] : llvm::enumerate(energies))
        sum +=
            std::log(std::max(energy, 1e-12)) *
            std::cos(pi / count * static_cast<double>(order) * (static_cast<double>(band) + 0.5));
      *result++ = static_cast<float>(sum * std::sqrt(2 / count));
    }
  }
  return out;
}
