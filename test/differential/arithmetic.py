"""Ops that work element by element, and those that reduce."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
import tensorflow as tf
from harness import Case, values

ops = tf.raw_ops
FLOATS = ("float32", "float16")
NUMBERS = (*FLOATS, "int32", "int64", "int8", "uint8")
ANYWHERE = (
    "Asinh Atan Ceil Cos Cosh Erf Erfc Exp Expm1 Floor Reciprocal Sigmoid Sin Sinh Tanh Rint Round"
)
WITHIN = {
    "Acos": -1,
    "Asin": -1,
    "Atanh": -1,
    "Tan": -1,
    "Log": 0.01,
    "Log1p": -0.5,
    "Sqrt": 0,
    "Rsqrt": 0.1,
}
BROADCASTS = (
    ((2, 3), (3,)),
    ((), (4,)),
    ((2, 1, 3, 1, 2), (2, 1, 2, 1)),
    ((2, 2, 2, 1, 1, 3, 3), (2, 2, 1, 1)),
)


def call(name: str, *tensors: tf.Tensor, **attrs: object) -> tf.Tensor:
    """The op on positional operands."""
    return getattr(ops, name).__wrapped__(*tensors, **attrs)


def unary() -> Iterator[Case]:
    for name, dtype in product([*ANYWHERE.split(), "Elu", "Selu", "Softplus", "Softsign"], FLOATS):
        yield Case(f"{name} {dtype}", partial(call, name), [values((2, 9), dtype)])
    for name in ("Asinh", "Atanh", "Erf", "Expm1", "Log1p", "Sinh"):
        yield Case(f"{name} tiny", partial(call, name), [values((9,), "float32", -1e-3, 1e-3)])
    for name in ("Erf", "Erfc", "Softplus", "Selu"):
        yield Case(f"{name} huge", partial(call, name), [values((30,), "float32", -200, 200)])
    for name, low in WITHIN.items():
        yield Case(name, partial(call, name), [values((2, 5), "float32", low, 1)])
    for name, dtype in product(
        ["Abs", "Neg", "Relu", "Relu6", "Sign", "Square", "OnesLike", "ZerosLike"], NUMBERS
    ):
        if dtype != "uint8" or name not in ("Abs", "Neg", "Sign"):
            yield Case(f"{name} {dtype}", partial(call, name), [values((2, 5), dtype, -9, 9)])
    yield Case("Acosh", tf.acosh, [values((9,), "float32", 1, 9)])
    odd = np.array([0, 1, np.inf, -np.inf, np.nan], "float32")
    for name in ("IsFinite", "IsInf", "IsNan"):
        yield Case(name, partial(call, name), [odd])
    yield Case("LeakyRelu", partial(tf.nn.leaky_relu, alpha=1.5), [values((3, 4))])
    yield Case("Bucketize", lambda x: call("Bucketize", x, [-1.0, 0.5, 2.0]), [values((3, 4))])
    yield Case("gelu", tf.nn.gelu, [values((3, 4))])
    yield Case("gelu by erf", lambda x: 3 * x * (1 + tf.math.erf(x / tf.sqrt(5.0))), [values((9,))])
    types = (*NUMBERS, "bool", "float64", "int16", "uint16", "uint32", "complex64")
    for source in types:
        yield Case(
            f"Cast {source}",
            lambda x: [tf.cast(x, to) for to in types if to != "complex64"],
            [values((7,), source, 0, 90)],
        )
    yield Case(
        "Cast bfloat16", lambda x: tf.cast(tf.cast(x, "bfloat16"), "float32"), [values((7,))], True
    )
    yield Case(
        "Bitcast", lambda x: [tf.bitcast(x, "int32"), tf.bitcast(x, "uint8")], [values((2, 3))]
    )


def binary() -> Iterator[Case]:
    general = "AddV2 Sub Mul Maximum Minimum Equal NotEqual Less LessEqual Greater GreaterEqual"
    for name in general.split():
        for dtype in (*NUMBERS, "float64"):
            feeds = [values((2, 3), dtype), values((3,), dtype)]
            yield Case(f"{name} {dtype}", partial(call, name), feeds, dtype == "float64")
    for name, dtype in product(
        ("Div", "FloorDiv", "FloorMod", "Mod", "TruncateDiv", "SquaredDifference"),
        ("float32", "int32", "int64"),
    ):
        divisors = np.array([3, -2, 5], dtype)
        refuses = dtype == "int64" and "Div" in name
        yield Case(
            f"{name} {dtype}",
            partial(call, name),
            [values((4, 3), dtype, -30, 30), divisors],
            refuses,
        )
    names = "AddV2 Mul RealDiv Maximum Less Equal FloorMod SquaredDifference Atan2 Pow Xlogy"
    for name, shapes in product(names.split(), BROADCASTS):
        yield Case(
            f"{name} {shapes}",
            partial(call, name),
            [values(shape, "float32", 0.5, 3) for shape in shapes],
        )
    zeros = [np.array([0, 0, 2, 3], "float32"), np.array([0, 2, 0, 4], "float32")]
    for name in (
        "DivNoNan",
        "MulNoNan",
        "Xdivy",
        "Xlogy",
        "Xlog1py",
        "ReluGrad",
        "SigmoidGrad",
        "TanhGrad",
    ):
        yield Case(name, partial(call, name), [zeros[0], zeros[1] + (name[0] == "X") * zeros[0]])
    for name in ("LogicalAnd", "LogicalOr", "Equal"):
        yield Case(
            f"{name} bool", partial(call, name), [values((4, 3), "bool"), values((3,), "bool")]
        )
    for name, dtype in product(("BitwiseXor", "RightShift"), ("int32", "uint8")):
        yield Case(
            f"{name} {dtype}",
            partial(call, name),
            [values((5,), dtype, -99, 99), values((5,), dtype, 0, 7)],
        )
    for name in ("AddV2", "Sub", "Mul", "RealDiv"):
        yield Case(
            f"{name} complex",
            partial(call, name),
            [values((2, 3), "complex64"), values((3,), "complex64")],
        )
    for name in ("Exp", "Neg", "Conj", "Real", "Imag", "Angle", "ComplexAbs", "Square"):
        yield Case(f"{name} complex", partial(call, name), [values((2, 3), "complex64")])
    yield Case("Complex", tf.complex, [values((2, 3)), values((3,))])
    for dtype in (*NUMBERS[:4], "bool", "float64"):
        pair = [values((3, 3), dtype), values((3, 3), dtype)]
        yield Case(f"Select {dtype}", partial(call, "Select"), [values((3,), "bool"), *pair])
        yield Case(
            f"SelectV2 {dtype}", tf.where, [values((3,), "bool"), pair[0], values((), dtype)]
        )
    for dtype in NUMBERS[:4]:
        yield Case(
            f"AddN {dtype}", lambda *x: tf.add_n(x), [values((2, 3), dtype) for _ in range(3)]
        )
    yield Case("ClipByValue", lambda x: call("ClipByValue", x, -1.0, 2.0), [values((9,))])
    yield Case(
        "BiasAdd NCHW",
        partial(call, "BiasAdd", data_format="NCHW"),
        [values((2, 3, 3, 3, 3)), values((3,))],
    )


def reductions() -> Iterator[Case]:
    for name, dtype in product(("Mean", "Sum", "Prod", "Max", "Min"), NUMBERS[:4]):
        yield Case(
            f"{name} {dtype}",
            lambda x, name=name: [
                call(name, x, axes, keep)
                for axes in ([0, -1], 1, np.zeros(0, "int64"))
                for keep in (True, False)
            ],
            [values((2, 3, 2), dtype)],
        )
    for name in ("Any", "All"):
        yield Case(name, lambda x, name=name: call(name, x, 1), [values((6, 2), "bool")])
    for name, dtype in product(("ArgMax", "ArgMin"), (*NUMBERS, "bool")):
        yield Case(
            f"{name} {dtype}",
            lambda x, name=name: [call(name, x, -1), call(name, x, 0, output_type="int32")],
            [values((4, 20), dtype)],
        )
    for dtype in NUMBERS[:4]:
        x = values((5, 4), dtype)
        yield Case(
            f"Cumsum {dtype}", lambda x: [tf.cumsum(x, -1, True), tf.cumsum(x, 0, False, True)], [x]
        )
        yield Case(f"TopK {dtype}", lambda x: list(tf.math.top_k(x, 3)), [x])
        yield Case(
            f"Unique {dtype}",
            lambda x: list(tf.unique(x, "int64")),
            [values((9,), "int8").astype(dtype)],
        )
    for dtype in ("float32", "int32"):
        x = values((5, 4), dtype)
        yield Case(f"SegmentSum {dtype}", tf.math.segment_sum, [x, np.array([1, 1, 2, 4, 4])])
        for kind in ("Sum", "Prod", "Max", "Min"):
            yield Case(
                f"UnsortedSegment{kind} {dtype}",
                lambda x, ids, kind=kind: call("UnsortedSegment" + kind, x, ids, 4),
                [x, np.array([2, 0, -1, 2, 3])],
            )
    yield Case("L2Loss", tf.nn.l2_loss, [values((3, 4))])
    yield Case("BiasAddGrad", partial(call, "BiasAddGrad"), [values((3, 4, 2))])


def cases() -> Iterator[Case]:
    yield from unary()
    yield from binary()
    yield from reductions()
