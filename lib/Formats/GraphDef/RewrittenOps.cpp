// Constants, and the ops that are older forms, or fusions, of ops of the tf dialect.

#include "Node.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Dialect/TF/Transforms/ControlFlow.h"

using namespace loco;
using namespace loco::graphdef;

static Values importConst(Node &node) {
  const proto::AttrValue &value = node.attr("value");
  if (!value.has_tensor())
    return node.cannot("Const has no value");
  if (value.tensor().dtype() == proto::DT_VARIANT || value.tensor().dtype() == proto::DT_RESOURCE)
    return node.cannot("a constant list or handle is not supported");
  const FailureOr<Constant> constant =
      constantOf(node.importer.file, value.tensor(), node.builder.getLoc());
  return failed(constant) ? node.fail() : Values{node.builder.constant(*constant)};
}

static Values importUnfed(Node &node) {
  return node.cannot(
      "the outputs need this placeholder; list it with --input, or give it a value with --fix");
}

static Values importEnsureShape(Node &node) {
  const Type element = tensorOf(node.inputs[0].getType()).getElementType();
  return {node.builder.addTyped<tf::IdentityOp>(
      withElement(node.declaredType("T", "shape"), element), node.inputs[0])};
}

static Values importShapes(Node &node) {
  return llvm::map_to_vector<1>(node.inputs,
                                [&](Value input) { return node.makeOne("Shape", input); });
}

static Values importEmpty(Node &node) {
  const Type element = node.element("dtype");
  if (!element.isIntOrFloat())
    return node.cannot("Empty is supported for real numbers only");
  return node.make("Fill", {node.inputs[0], node.builder.filled(0, element)});
}

static Values importConcat(Node &node) {
  std::rotate(node.inputs.begin(), node.inputs.begin() + 1, node.inputs.end());
  return node.make("ConcatV2", node.inputs);
}

static Values importGather(Node &node) {
  return node.make("GatherV2", {node.inputs[0], node.inputs[1], node.builder.ints(0, {})});
}

static Values importTopK(Node &node) {
  return node.make("TopKV2", {node.inputs[0], node.builder.ints(node.attr("k").i(), {})});
}

static Values importBlocks(Node &node) {
  const int64_t block = node.attr("block_size").i();
  return node.make(node.def.op() + "ND",
                   {node.inputs[0], node.builder.ints({block, block}), node.inputs[1]});
}

static Values importMaxPoolV2(Node &node) {
  const std::optional<Ints> sizes = node.builder.knownIntsOf(node.inputs[1]),
                            strides = node.builder.knownIntsOf(node.inputs[2]);
  if (!sizes || !strides)
    return node.cannot("the window and the strides of MaxPoolV2 must be constants");
  return node.make("MaxPool", node.inputs[0],
                   {{"ksize", node.builder.getDenseI64ArrayAttr(*sizes)},
                    {"strides", node.builder.getDenseI64ArrayAttr(*strides)}});
}

static Values importRoundTripV3(Node &node) {
  const std::optional<Ints> bits = node.builder.knownIntsOf(node.inputs[3]);
  if (!bits || bits->size() != 1)
    return node.cannot("num_bits must be a constant");
  const proto::AttrValue &isGiven = node.attr("range_given");
  return node.make("QuantizeAndDequantizeV2", ArrayRef(node.inputs).take_front(3),
                   {{"num_bits", node.builder.getI64IntegerAttr(bits->front())},
                    {"range_given", node.builder.getBoolAttr(!isGiven.has_b() || isGiven.b())}});
}

static Values importConv(Node &node) {
  const int rank = node.attr("strides").list().i_size();
  if ((rank != 4 && rank != 5) || node.attr("batch_dims").i() > 1)
    return node.cannot("Conv needs one batch axis, and two or three spatial axes");
  const std::string spatial = rank == 4 ? "HW" : "DHW";
  const bool isFirst = node.attr("data_format").s() == "CHANNELS_FIRST";
  return node.make(rank == 4 ? "Conv2D" : "Conv3D", node.inputs,
                   {{"data_format",
                     node.builder.getStringAttr(isFirst ? "NC" + spatial : "N" + spatial + "C")}});
}

static Values importMixedMatMul(Node &node) {
  const Type element = node.element("Tout");
  for (Value &input : node.inputs)
    if (!isa<UnknownType>(element) && tensorOf(input.getType()).getElementType() != element)
      input = node.makeOne("Cast", input, {{"DstT", TypeAttr::get(element)}});
  return node.make("BatchMatMulV2", node.inputs);
}

static Values importTruncateDiv(Node &node) {
  const Value quotient = node.makeOne("Div", node.inputs);
  if (!isFloat(dtypeOf(quotient.getType())))
    return {quotient};
  const Value whole = node.makeOne("Floor", node.makeOne("Abs", quotient));
  return node.make("Mul", {node.makeOne("Sign", quotient), whole});
}

static Values importSuppression(Node &node) {
  SmallVector<Value, 4> operands = node.inputs;
  const Type f32 = node.builder.getF32Type();
  if (operands.size() == 3) {
    const proto::AttrValue &overlap = node.attr("iou_threshold");
    operands.push_back(node.builder.filled(overlap.has_f() ? overlap.f() : 0.5, f32));
  }
  if (operands.size() == 4)
    operands.push_back(node.builder.filled(std::numeric_limits<float>::lowest(), f32));
  return {node.makeOne("NonMaxSuppressionV4", operands)};
}

/// Whether all elements of `value` are known to be `number`.
static bool isAll(Value value, double number) {
  const Constant constant = Constant::of(tf::throughIdentities(value));
  if (constant && isComplex(constant.dtype()))
    return number == 0 &&
           llvm::all_of(constant.tensor().bytes(), [](char byte) { return byte == 0; });
  return constant && constant.type().getElementType().isIntOrFloat() &&
         llvm::all_of(constant.tensor().toDoubles(),
                      [&](double element) { return element == number; });
}

static Values importDiagonal(Node &node) {
  const ArrayRef<Value> in = node.inputs;
  if (!isAll(in[1], 0) || !isAll(in[2], -1) || !isAll(in[3], -1) || !isAll(in[4], 0))
    return node.cannot("only the main diagonal of square matrices of zeros is supported");
  return node.make("MatrixDiag", in[0]);
}

static Values importSetDiagonal(Node &node) {
  if (!isAll(node.inputs[2], 0))
    return node.cannot("only the main diagonal is supported");
  return node.make("MatrixSetDiag", {node.inputs[0], node.inputs[1]});
}

/// `value` after the steps that Grappler has fused into the node, which take `arguments` in turn.
static Values applyFusedSteps(Node &node, Value value, ArrayRef<Value> arguments) {
  GraphBuilder &builder = node.builder;
  auto number = [&](double x) {
    return builder.filled(x, tensorOf(value.getType()).getElementType());
  };
  auto take = [&](size_t count) {
    SmallVector<Value> operands{value};
    llvm::append_range(operands, arguments.take_front(count));
    arguments = arguments.drop_front(operands.size() - 1);
    return operands;
  };
  for (const StringRef step : node.attr("fused_ops").list().s()) {
    if (llvm::is_contained({"BiasAdd", "Add", "AddV2", "Mul"}, step)) {
      value = node.makeOne(step, take(1));
    } else if (step == "FusedBatchNorm") {
      value =
          node.makeOne("FusedBatchNormV3", take(4), {{"is_training", builder.getBoolAttr(false)}});
    } else if (llvm::is_contained({"Relu", "Relu6", "Elu", "Tanh", "Sigmoid"}, step)) {
      value = node.makeOne(step, value);
    } else if (step == "LeakyRelu") {
      const proto::AttrValue &alpha = node.attr("leakyrelu_alpha");
      value = node.makeOne(step, value,
                           {{"alpha", builder.getF32FloatAttr(alpha.has_f() ? alpha.f() : 0.2F)}});
    } else if ((step == "GeluExact" || step == "GeluApproximate") &&
               isFloat(dtypeOf(value.getType()))) {
      Value inner;
      if (step == "GeluExact") {
        inner = node.makeOne("Erf", node.makeOne("Mul", {value, number(M_SQRT1_2)}));
      } else {
        const Value cube = node.makeOne("Pow", {value, number(3)});
        const Value sum =
            node.makeOne("AddV2", {value, node.makeOne("Mul", {cube, number(0.044715)})});
        inner = node.makeOne("Tanh", node.makeOne("Mul", {sum, number(std::sqrt(M_2_PI))}));
      }
      const Value gate = node.makeOne("AddV2", {inner, number(1)});
      value = node.makeOne("Mul", {node.makeOne("Mul", {value, number(0.5)}), gate});
    } else {
      return node.cannot("the fused step '" + step + "' is not supported");
    }
  }
  return arguments.empty() ? Values{value}
                           : node.cannot("the node has more inputs than its fused steps take");
}

static Values importFused(Node &node) {
  const ArrayRef<Value> inputs = node.inputs;
  const StringRef op = StringRef(node.def.op()).drop_front(strlen("_Fused"));
  if (const std::string &layout = node.attr("filter_format").s();
      !layout.empty() && layout != "HWIO")
    return node.cannot("the filter format " + layout + " is not supported");
  return applyFusedSteps(node, node.makeOne(op, inputs.take_front(2)), inputs.drop_front(2));
}

static Values importFusedBatchNorm(Node &node) {
  Values results = node.make("FusedBatchNormV3", ArrayRef(node.inputs).take_front(5));
  for (const Value side : llvm::drop_begin(node.inputs, 5))
    results[0] = node.makeOne("AddV2", {results[0], side});
  const std::string &activation = node.attr("activation_mode").s();
  if (activation == "Relu")
    results[0] = node.makeOne("Relu", results[0]);
  else if (!activation.empty() && activation != "Identity")
    return node.cannot("the fused step '" + activation + "' is not supported");
  return results;
}

ArrayRef<Special> graphdef::rewrittenOps() {
  static constexpr Special kOps[] = {
      {"Const", "loco.const", 0, importConst},
      {"HostConst", "loco.const", 0, importConst},
      {"Placeholder", "loco.pull", 0, importUnfed},
      {"PlaceholderV2", "loco.pull", 0, importUnfed},
      {"EnsureShape", "tf.Identity", 1, importEnsureShape},
      {"ShapeN", "tf.Shape", 0, importShapes},
      {"Empty", "tf.Fill", 1, importEmpty},
      {"Concat", "tf.ConcatV2", 2, importConcat},
      {"Gather", "tf.GatherV2", 2, importGather},
      {"TopK", "tf.TopKV2", 1, importTopK},
      {"BatchToSpace", "tf.BatchToSpaceND", 2, importBlocks},
      {"SpaceToBatch", "tf.SpaceToBatchND", 2, importBlocks},
      {"MaxPoolV2", "tf.MaxPool", 3, importMaxPoolV2},
      {"Conv", "tf.Conv2D", 2, importConv},
      {"QuantizeAndDequantizeV3", "tf.QuantizeAndDequantizeV2", 4, importRoundTripV3},
      {"BatchMatMulV3", "tf.BatchMatMulV2", 2, importMixedMatMul},
      {"TruncateDiv", "tf.Div", 2, importTruncateDiv},
      {"NonMaxSuppression", "tf.NonMaxSuppressionV4", 3, importSuppression},
      {"NonMaxSuppressionV2", "tf.NonMaxSuppressionV4", 4, importSuppression},
      {"NonMaxSuppressionV3", "tf.NonMaxSuppressionV4", 5, importSuppression},
      {"MatrixDiagV2", "tf.MatrixDiag", 5, importDiagonal},
      {"MatrixDiagV3", "tf.MatrixDiag", 5, importDiagonal},
      {"MatrixSetDiagV2", "tf.MatrixSetDiag", 3, importSetDiagonal},
      {"MatrixSetDiagV3", "tf.MatrixSetDiag", 3, importSetDiagonal},
      {"_FusedConv2D", "its steps", 2, importFused},
      {"_FusedConv3D", "its steps", 2, importFused},
      {"_FusedDepthwiseConv2dNative", "its steps", 2, importFused},
      {"_FusedMatMul", "its steps", 2, importFused},
      {"_FusedBatchNormEx", "its steps", 5, importFusedBatchNorm},
  };
  return kOps;
}
