// The kernels of random numbers, Fourier transforms, embeddings and box suppression.

#include "Table.h"

#include "loco/Kernels/Detection.h"
#include "loco/Kernels/Indexing.h"
#include "loco/Kernels/Quantization.h"
#include "loco/Kernels/Random.h"
#include "loco/Kernels/Signal.h"

using namespace loco;
using namespace loco::circle;
using namespace loco::kernels;

/// Seeds of 0 ask other runtimes for new numbers each time. Here runs can be repeated.
template <typename Op>
static Philox generatorOf(Op op, Call &call) {
  return {static_cast<uint64_t>(op.getSeed()), static_cast<uint64_t>(op.getSeed2()), call.draws()};
}

static Error runSuppression(Call &call) {
  const ArrayRef<Tensor> operands = call.inputs();
  if (!areAll(DType::F32, operands.take_front(2)))
    return unsupported();
  if (operands[0].size() != 4 * operands[1].size() ||
      llvm::any_of(operands.drop_front(2), [](const Tensor &each) { return each.size() != 1; }))
    return invalid("there must be a score for each box, and the limits must be single numbers");
  const auto number = [&](size_t index) {
    return index < operands.size() ? static_cast<float>(operands[index].toDoubles()[0]) : 0;
  };
  const int64_t room = call.out().size();
  const std::vector<Choice> chosen =
      suppressOverlaps(operands[0].values<float>(), operands[1].values<float>(),
                       {room, number(3), number(4), number(5)});
  Shape indices(room);
  SmallVector<double> scores(room);
  for (auto [rank, choice] : llvm::enumerate(chosen))
    std::tie(indices[rank], scores[rank]) = std::pair(choice.index, choice.score);
  const MutableArrayRef<Tensor> outs = call.outs();
  outs.front() = Tensor::fromInts(outs.front().type(), indices);
  outs.back() = Tensor::fromInts(outs.back().type(), std::ssize(chosen));
  if (outs.size() == 3)
    outs[1] = Tensor::fromDoubles(outs[1].type(), scores);
  return ok();
}

static Error runEmbeddingLookup(EmbeddingLookupOp op, Call &call) {
  auto rows = call.prepare(op.getTable(), [&]() -> llvm::Expected<Tensor> {
    const Tensor &table = call[op.getTable()];
    if (dtypeOf(call.type()) == DType::F32)
      return dequantize(asHybridWeights(table));
    if (dtypeOf(call.type()) != table.dtype() || !elementBytes(table))
      return unsupported();
    return table;
  });
  return rows ? gather(*rows, call[op.getIds()], 0, 0, call.out()) : rows.takeError();
}

void circle::addSpecialKernels(Table &table) {
  table.add<RandomUniformOp>(Passing::Floats, [](RandomUniformOp op, Call &call) {
    return drawUniform(generatorOf(op, call), call.out());
  });
  table.add<RandomStandardNormalOp>(Passing::Floats, [](RandomStandardNormalOp op, Call &call) {
    return drawNormal(generatorOf(op, call), call.out());
  });
  table.add<MultinomialOp>(Passing::Floats, [](MultinomialOp op, Call &call) {
    return drawClasses(generatorOf(op, call), call[op.getLogits()], call.out());
  });
  table.add<Rfft2DOp>(Passing::Floats, [](Rfft2DOp op, Call &call) {
    return realFourier2D(call[op.getInput()], call.ints(op.getFftLength()), call.out());
  });
  table.add<NonMaxSuppressionV4Op, NonMaxSuppressionV5Op>(
      Passing::Floats, [](auto, Call &call) { return runSuppression(call); });
  table.add<EmbeddingLookupOp>(Passing::AsStored, runEmbeddingLookup);
}
