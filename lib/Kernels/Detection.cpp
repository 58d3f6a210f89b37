#include "loco/Kernels/Detection.h"

#include "loco/Support/Limits.h"

#include <cmath>
#include <queue>

using namespace loco;
using namespace loco::kernels;

/// The intersection of two boxes over their union.
static float overlapOf(const float *a, const float *b) {
  float areaA = 1, areaB = 1, shared = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const auto [lowA, highA] = std::minmax(a[axis], a[axis + 2]);
    const auto [lowB, highB] = std::minmax(b[axis], b[axis + 2]);
    areaA *= highA - lowA;
    areaB *= highB - lowB;
    shared *= std::max(0.0F, std::min(highA, highB) - std::max(lowA, lowB));
  }
  return areaA > 0 && areaB > 0 ? shared / (areaA + areaB - shared) : 0;
}

std::vector<Choice> kernels::suppressOverlaps(ArrayRef<float> boxes, ArrayRef<float> scores,
                                              Suppression how) {
  struct Candidate : Choice {
    /// How many of the chosen boxes its score accounts for.
    size_t compared = 0;
    bool operator<(const Candidate &other) const {
      return score < other.score || (score == other.score && index > other.index);
    }
  };
  std::priority_queue<Candidate> queue;
  for (auto [index, score] : llvm::enumerate(scores))
    if (score > how.score)
      queue.push({{static_cast<int64_t>(index), score}});
  std::vector<Choice> chosen;
  while (std::ssize(chosen) < how.most && !queue.empty()) {
    Candidate next = queue.top();
    queue.pop();
    const float before = next.score;
    bool isOut = false;
    for (const Choice &other : llvm::reverse(ArrayRef(chosen).drop_front(next.compared))) {
      const float overlap = overlapOf(&boxes[4 * next.index], &boxes[4 * other.index]);
      if (how.sigma > 0)
        next.score *= std::exp(-0.5F / how.sigma * overlap * overlap);
      isOut = overlap >= how.overlap || !(next.score > how.score);
      if (isOut)
        break;
    }
    next.compared = chosen.size();
    if (!isOut)
      next.score == before ? chosen.push_back({next.index, next.score}) : queue.push(next);
  }
  return chosen;
}

/// The codes and the anchors are centres and sizes.
static std::vector<float> decodeBoxes(const Tensor &codes, const Tensor &anchors,
                                      ArrayRef<float> scales) {
  std::vector<float> boxes(anchors.size());
  for (int64_t box = 0; box < codes.dim(1); ++box) {
    const float *code = codes.data<float>() + (box * codes.dim(2));
    const float *anchor = anchors.data<float>() + (4 * box);
    for (int axis = 0; axis < 2; ++axis) {
      const double size = anchor[axis + 2];
      const auto centre =
          static_cast<float>((double{code[axis]} / scales[axis] * size) + anchor[axis]);
      const auto half =
          static_cast<float>(std::exp(double{code[axis + 2]} / scales[axis + 2]) * size / 2);
      boxes[(4 * box) + axis] = centre - half;
      boxes[(4 * box) + axis + 2] = centre + half;
    }
  }
  return boxes;
}

namespace {

struct Found : Choice {
  int64_t label;
};

} // namespace

static void sortByScore(std::vector<Found> &found, int64_t most) {
  llvm::erase_if(found, [](const Found &each) { return std::isnan(each.score); });
  llvm::stable_sort(found, [](const Found &a, const Found &b) { return a.score > b.score; });
  found.resize(std::min(std::ssize(found), most));
}

/// Each detection, with its classes from the best one down.
static std::vector<std::vector<Found>> findObjects(ArrayRef<float> boxes, const Tensor &scores,
                                                   const Detection &how) {
  // The labels may start with one for the background.
  const auto at = [&](int64_t box, int64_t label) -> Found {
    return {{box, scores.data<float>()[((box + 1) * scores.dim(2)) - how.classes + label]}, label};
  };
  const auto suppress = [&](int64_t most, function_ref<float(int64_t)> scoreOf) {
    return suppressOverlaps(
        boxes, llvm::map_to_vector(llvm::seq(scores.dim(1)), scoreOf),
        {most, std::nextafter(how.overlap, 2.0F), std::nextafter(how.score, -INFINITY)});
  };
  std::vector<std::vector<Found>> objects;
  if (how.isByClass) {
    std::vector<Found> all;
    for (int64_t label = 0; label < how.classes; ++label)
      for (const Choice choice :
           suppress(how.mostPerClass, [&](int64_t box) { return at(box, label).score; }))
        all.push_back({choice, label});
    sortByScore(all, how.most);
    for (const Found &found : all)
      objects.push_back({found});
    return objects;
  }
  const auto bestOf = [&](int64_t box) {
    std::vector<Found> labels(how.classes);
    for (int64_t label = 0; label < how.classes; ++label)
      labels[label] = at(box, label);
    sortByScore(labels, how.classesPerBox);
    return labels;
  };
  for (const Choice choice : suppress(how.most, [&](int64_t box) {
         const std::vector<Found> best = bestOf(box);
         return best.empty() ? NAN : best.front().score;
       }))
    objects.push_back(bestOf(choice.index));
  return objects;
}

llvm::Expected<SmallVector<Tensor>> kernels::detect(const Tensor &codes, const Tensor &scores,
                                                    const Tensor &anchors, const Detection &how) {
  if (codes.rank() != 3 || scores.rank() != 3 || codes.dim(0) != 1 || codes.dim(2) < 4 ||
      scores.shape().drop_back() != codes.shape().drop_back() || anchors.size() != 4 * codes.dim(1))
    return invalid("there must be a code, scores and an anchor for each box of one image");
  if (how.classes < 1 || how.classes > limits::kResults || scores.dim(2) < how.classes ||
      scores.dim(2) > how.classes + 1)
    return invalid("the scores do not fit the number of classes");
  if (std::min(how.most, how.classesPerBox) < 1 || how.most > limits::kResults / how.classesPerBox)
    return invalid("the number of detections or of their classes is out of range");
  const std::vector<float> boxes = decodeBoxes(codes, anchors, how.scales);
  const std::vector<std::vector<Found>> objects = findObjects(boxes, scores, how);
  const int64_t room = how.most * how.classesPerBox;
  const RankedTensorType list = scores.type().clone({1, room});
  SmallVector<Tensor> out{Tensor::zeros(list.clone({1, room, 4})), Tensor::zeros(list),
                          Tensor::zeros(list),
                          Tensor::fromInts(list.clone({1}), std::ssize(objects))};
  for (auto [index, labels] : llvm::enumerate(objects)) {
    for (auto [rank, found] : llvm::enumerate(labels)) {
      const size_t slot = (index * (how.isByClass ? 1 : how.classesPerBox)) + rank;
      std::copy_n(&boxes[4 * found.index], 4, out[0].mutableData<float>() + (4 * slot));
      out[1].mutableData<float>()[slot] = static_cast<float>(found.label);
      out[2].mutableData<float>()[slot] = found.score;
    }
  }
  return out;
}
