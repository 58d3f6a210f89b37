// --squeeze-shape, --fold-constants and --print-node-shapes.

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"
#include "loco/Transforms/GraphBuilder.h"
#include "loco/Transforms/Passes.h"

#include "mlir/IR/AsmState.h"

namespace loco {
#define GEN_PASS_DEF_SQUEEZESHAPEPASS
#define GEN_PASS_DEF_FOLDCONSTANTSPASS
#define GEN_PASS_DEF_PRINTNODESHAPESPASS
#include "loco/Transforms/Passes.h.inc"
} // namespace loco

using namespace loco;

namespace {

struct SqueezeShape : loco::impl::SqueezeShapePassBase<SqueezeShape> {
  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (op->hasTrait<Squeezes>() && failed(GraphBuilder(&getContext()).refine(op)))
        signalPassFailure();
    });
  }
};

struct FoldConstants : loco::impl::FoldConstantsPassBase<FoldConstants> {
  void runOnOperation() override {
    if (failed(sweep(getOperation(), Lowerings())))
      signalPassFailure();
  }
};

struct PrintNodeShapes : loco::impl::PrintNodeShapesPassBase<PrintNodeShapes> {
  void runOnOperation() override {
    AsmState state(getOperation());
    for (Block *body : bodiesOf(getOperation())) {
      for (const Value argument : body->getArguments())
        print(argument, "argument", state);
      for (Operation &op : *body)
        for (const Value result : op.getResults())
          print(result, op.getName().getStringRef(), state);
    }
    markAllAnalysesPreserved();
  }

  /// The lines are comments, so that the output of loco-opt stays valid text.
  static void print(Value value, StringRef maker, AsmState &state) {
    raw_ostream &out = llvm::outs();
    out << "// ";
    value.printAsOperand(out, state);
    out << " " << maker;
    if (const std::optional<std::string> name = tensorName(value))
      out << " '" << printable(*name) << "'";
    const NodeShape shape = nodeShape(value);
    out << ": " << domainName(shape.domain);
    if (!shape.dims) {
      out << ", shape not yet known\n";
      return;
    }
    out << " [";
    llvm::interleaveComma(*shape.dims, out,
                          [&](int64_t dim) { out << (isKnown(dim) ? std::to_string(dim) : "?"); });
    out << "]\n";
  }
};

} // namespace
