#include "loco/Shape/Einsum.h"

#include "llvm/ADT/StringExtras.h"

using namespace loco;

/// The labels of `term`, in which an ellipsis stands for `hidden` axes.
static std::optional<Shape> parseTerm(StringRef term, int64_t hidden) {
  if (term.count("...") > 1 || hidden < 0)
    return std::nullopt;
  Shape labels;
  while (!term.empty()) {
    if (term.consume_front("...")) {
      llvm::append_range(labels, llvm::seq<int64_t>(-hidden, 0));
      continue;
    }
    if (!llvm::isAlpha(term.front()))
      return std::nullopt;
    labels.push_back(term.front());
    term = term.drop_front();
  }
  return labels;
}

std::optional<shape::Equation> shape::parseEquation(StringRef text, ArrayRef<int64_t> ranks) {
  std::string compact = text.str();
  std::erase(compact, ' ');
  const auto [left, right] = StringRef(compact).split("->");
  SmallVector<StringRef, 2> terms;
  left.split(terms, ',');
  if (!StringRef(compact).contains("->") || terms.size() != ranks.size())
    return std::nullopt;

  Equation equation;
  int64_t mostHidden = 0;
  for (auto [term, rank] : llvm::zip_equal(terms, ranks)) {
    const int64_t hidden = rank - llvm::count_if(term, llvm::isAlpha);
    std::optional<Shape> labels = parseTerm(term, hidden);
    if (!labels || std::ssize(*labels) != rank)
      return std::nullopt;
    mostHidden = std::max(mostHidden, hidden);
    equation.inputs.push_back(std::move(*labels));
  }
  std::optional<Shape> output = parseTerm(right, mostHidden);
  if (!output || (mostHidden > 0 && !right.contains("...")))
    return std::nullopt;
  equation.output = std::move(*output);
  return equation;
}

LogicalResult shape::einsum(Inference &inference, ValueRange inputs, StringRef text) {
  if (inputs.empty() || inputs.size() > 2)
    return inference.fail("the op takes one or two operands, not ", inputs.size());
  const FailureOr<Type> element = commonElement(inference, inputs);
  if (failed(element))
    return failure();
  Shape ranks;
  for (const Value input : inputs) {
    if (!inference.type(input).hasRank())
      return inference.unranked(*element);
    ranks.push_back(inference.type(input).getRank());
  }
  const std::optional<Equation> equation = parseEquation(text, ranks);
  if (!equation)
    return inference.fail("'", text, "' is no equation for operands of ranks ", ranks);

  llvm::SmallDenseMap<int64_t, int64_t, 8> sizes;
  for (auto [input, labels] : llvm::zip_equal(inputs, equation->inputs))
    for (auto [label, dim] : llvm::zip_equal(labels, inference.type(input).getShape())) {
      int64_t &size = sizes.try_emplace(label, dim).first->second;
      const std::optional<Shape> both = broadcastShapes(size, dim);
      if (label < 0 ? !both : !unify(size, dim))
        return inference.fail("the shapes ", inference.type(inputs.front()), " and ",
                              inference.type(inputs.back()), " do not fit '", text, "'");
      if (label < 0)
        size = both->front();
    }
  Shape dims;
  for (const int64_t label : equation->output) {
    if (!sizes.contains(label))
      return inference.fail("the result of '", text, "' has a label that no operand has");
    dims.push_back(sizes[label]);
  }
  return inference.result(dims, *element);
}
