"""Holds the kernels of `loco run` against TFLite's reference kernels, one operator at a time.

Each case is a model with seeded random sizes, scales and options. Integers must be equal.
Usage: kernels.py [ROUNDS [NAME...]]
"""

from __future__ import annotations

import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

LOCO = Path(__file__).parents[2] / "build/bin/loco"
DTYPES = {"f32": "f4", "i8": "i1", "ui8": "u1", "i16": "i2", "i32": "i4", "i64": "i8"}
ACTIVATIONS = ['"NONE"', '"RELU"', '"RELU6"']


class Case:
    """One operator on activations of `storage`; "hybrid" has floats and weights of i8."""

    def __init__(self, storage: str, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.is_hybrid = storage == "hybrid"
        self.storage = "f32" if self.is_hybrid else storage
        self.options: dict[str, Any] = {}
        self.lines: list[str] = []
        self.types: list[str] = []
        self.feeds: list[np.ndarray] = []

    def pick(self, *choices: Any) -> Any:
        return choices[self.random.integers(len(choices))]

    def values(self, shape: list[int], storage: str) -> np.ndarray:
        if storage == "f32":
            return self.random.uniform(-2, 2, shape).astype("f4")
        limits = np.iinfo(DTYPES[storage if storage in ("i8", "ui8") else "i16"])
        return self.random.integers(limits.min + 1, limits.max + 1, shape).astype(DTYPES[storage])

    def grid(self, reach: float = 4, zero: int | None = None) -> tuple[float, int]:
        steps = 32768 if self.storage == "i16" else 128
        if zero is None:
            zero = int(self.random.integers(-60, 60)) + 128 * (self.storage == "ui8")
        return reach * self.random.uniform(0.5, 2) / steps, 0 if self.storage == "i16" else zero

    def element(self, grid: tuple[Any, int], storage: str = "", axis: int = 0) -> str:
        storage, scales = storage or self.storage, np.atleast_1d(grid[0])
        if storage == "f32":
            return storage
        lists = ", ".join(f"{x:.9e}" for x in scales), ", ".join([str(grid[1])] * len(scales))
        return f"!loco.quant<{storage}, scale [{lists[0]}], zero_point [{lists[1]}], axis {axis}>"

    def add(self, shape: Any, element: str, text: str) -> None:
        self.types.append(tensor(shape, element))
        self.lines.append(f"%{len(self.lines)} = {text} {self.types[-1]}")

    def input(self, shape: list[int], grid: tuple[float, int] | None = None) -> tuple[float, int]:
        grid = grid or self.grid()
        self.add(shape, self.element(grid), f"loco.pull {len(self.feeds)} :")
        self.feeds.append(self.values(shape, self.storage))
        return grid

    def constant(self, values: np.ndarray, storage: str, element: str = "") -> None:
        data = values.astype(DTYPES[storage]).tobytes().hex()
        text = f'loco.const dense<"0x{data}"> : {tensor(values.shape, storage)} ->'
        self.add(values.shape, element or storage, text)

    def weights(self, shape: list[int], axis: int | None = None) -> Any:
        storage = "i8" if self.is_hybrid or self.storage == "i16" else self.storage
        count = shape[axis] if axis is not None and storage == "i8" and self.pick(0, 1) else 1
        grid = self.random.uniform(0.002, 0.004, count), 120 * (storage == "ui8")
        self.constant(self.values(shape, storage), storage, self.element(grid, storage, axis or 0))
        return grid[0]

    def bias(self, count: int, scales: Any) -> None:
        wide = self.pick("i32", "i64") if self.storage == "i16" else "i32"
        storage = "f32" if self.storage == "f32" else wide
        self.options = {"quantized_bias_type": storage}
        self.constant(self.values([count], storage), storage, self.element((scales, 0), storage))

    def model(self, op: str, element: str, **options: Any) -> str:
        options |= {} if op == "depthwise_conv_2d" else self.options
        attributes = ", ".join(f"{key} = {spell(value)}" for key, value in options.items())
        operands = ", ".join(f"%{index}" for index in range(len(self.lines)))
        result = f"tensor<*x{element}>"
        signature = f"({', '.join(self.types)}) -> {result}"
        body = f"%y = circle.{op} {operands} {{{attributes}}} : {signature}"
        return "\n".join(
            ["loco.graph @main {", *self.lines, body, f"loco.push 0 %y : {result}", "}"]
        )


def tensor(shape: Any, element: str) -> str:
    return f"tensor<{'x'.join([*map(str, shape), element])}>"


def spell(value: Any) -> str:
    spellings = {bool: str(value).lower(), int: f"{value} : i32", float: f"{value} : f32"}
    return spellings.get(type(value), str(value))


def unary(op: str, case: Case) -> str:
    is_positive = op in ("log", "rsqrt", "sqrt")
    lowest = -128 * (case.storage == "i8")
    case.input([40, case.pick(7, 50)], case.grid(zero=lowest) if is_positive else None)
    if is_positive and case.storage in ("f32", "i16"):
        case.feeds[0] = abs(case.feeds[0])
    steps = 32768 if case.storage == "i16" else 256
    middle = lowest + 128 * (steps == 256)
    grid = {
        "logistic": (1 / steps, lowest),
        "softmax": (1 / steps, lowest),
        "tanh": (max(2 / steps * (steps == 256), 2**-15), middle),
        "l2_normalization": (1 / 128, middle),
        "log_softmax": (1 / 16, lowest + 255),
    }.get(op, case.grid(3))
    options = {
        "leaky_relu": {"alpha": 0.3},
        "gelu": {"approximate": case.pick(True, False)},
        "softmax": {"beta": case.pick(1.0, 0.5)},
    }
    return case.model(op, case.element(grid), **options.get(op, {}))


def binary(op: str, case: Case) -> str:
    is_shifted = op in ("add", "sub") and case.storage == "i16" and case.pick(0, 1)
    first = case.input([2, 30, 21], (2**-12, 0) if is_shifted else None)
    grid = case.input(case.pick([2, 30, 21], [21], [1]), (2**-14, 0) if is_shifted else None)
    if op == "div":
        case.feeds[1][case.feeds[1] == grid[1]] += 1
        # For small dividends the reference shifts by more than 31 bits.
        case.feeds[0][abs(case.feeds[0].astype(int) - first[1]) < 16] = first[1] + 16
    if op in ("less", "equal"):
        return case.model(op, "i1")
    is_fused = op in ("add", "sub", "mul")
    options = {"fused_activation_function": case.pick(*ACTIVATIONS)} if is_fused else {}
    return case.model(op, case.element((2**-12, 0) if is_shifted else case.grid(6)), **options)


def reduction(op: str, case: Case) -> str:
    grid = case.input([3, 5, 7, 20])
    case.constant(np.array(case.pick([1, 2], [3], [0, 2])), "i32")
    return case.model(
        op, case.element(case.pick(grid, case.grid())), keep_dims=case.pick(True, False)
    )


def window(case: Case) -> dict[str, Any]:
    return {
        "padding": case.pick('"SAME"', '"VALID"'),
        "stride_h": case.pick(1, 2),
        "stride_w": case.pick(1, 2, 3),
        "fused_activation_function": case.pick(*ACTIVATIONS),
    }


def convolution(op: str, case: Case) -> str:
    depth, outputs, options = case.pick(1, 3, 6, 20), case.pick(2, 18, 34), window(case)
    size = [case.pick(1, 2, 3), case.pick(1, 3)]
    if op == "transpose_conv":
        extra = [(side - 1) * (options["padding"] == '"VALID"') for side in size]
        image = [9 * options["stride_h"] + extra[0], 8 * options["stride_w"] + extra[1]]
        case.constant(np.array([2, *image, outputs]), "i32")
        scales = case.weights([outputs, *size, depth], 0)
    else:
        options |= {"dilation_h_factor": case.pick(1, 2), "dilation_w_factor": case.pick(1, 2)}
    scale, _ = case.input([2, 9, 8, depth])
    if op == "conv_2d":
        groups = case.pick(1, 2) if depth % 2 == 0 and not case.is_hybrid else 1
        scales = case.weights([outputs, *size, depth // groups], 0)
    elif op == "depthwise_conv_2d":
        options["depth_multiplier"] = case.pick(1, 2)
        outputs = depth * options["depth_multiplier"]
        scales = case.weights([1, *size, outputs], 3)
    case.bias(outputs, scales * scale)
    return case.model(op, case.element(case.grid()), **options)


def fully_connected(op: str, case: Case) -> str:
    scale, _ = case.input([case.pick(1, 9, 200), 37])
    case.bias(50, case.weights([50, 37], 0) * scale)
    return case.model(
        op, case.element(case.grid()), asymmetric_quantize_inputs=case.pick(True, False)
    )


def batch_matmul(op: str, case: Case) -> str:
    left, right = case.pick(True, False), case.pick(True, False)
    # With more batch axes, the hybrid reference mixes up the scales of its rows.
    case.input([2] * (not case.is_hybrid) + ([3, 11, 19] if left else [3, 19, 11]))
    shape = [3, 23, 11] if right else [3, 11, 23]
    case.weights(shape) if case.is_hybrid else case.input(shape)
    return case.model(op, case.element(case.grid(30)), adjoint_lhs=left, adjoint_rhs=right)


def pool(op: str, case: Case) -> str:
    element = case.element(case.input([2, 9, 8, 5]))
    return case.model(op, element, filter_height=case.pick(2, 3), filter_width=3, **window(case))


def resize(op: str, case: Case) -> str:
    element = case.element(case.input([2, 9, 8, 3]))
    case.constant(case.random.integers(1, 30, 2), "i32")
    mode = case.pick("align_corners", "half_pixel_centers")
    return case.model(op, element, **{mode: case.pick(True, False)})


def recode(op: str, case: Case) -> str:
    case.input([50, 50])
    target = "f32" if op == "dequantize" else case.pick("i8", "ui8", "i16")
    return case.model(op, case.element((case.grid()[0], 3 * (target != "i16")), target))


def concatenation(op: str, case: Case) -> str:
    case.input([50, 20])
    return case.model(op, case.element(case.input([50, 9])), axis=1)


def noise(op: str, case: Case) -> str:
    is_classes = op == "multinomial"
    if is_classes:
        case.input([3, 9])
    case.constant(np.array(7 if is_classes else [3, 7]), "i32")
    return case.model(op, "i64" if is_classes else "f32", seed="5 : i64", seed2="9 : i64")


def lstm(op: str, case: Case) -> str:
    units, is_real = case.pick(8, 16), case.storage == "f32"
    has_input_gate, has_peepholes, has_projection, has_norms = case.random.integers(0, 2, 4)
    # The integer reference sizes its peepholes by the output, and not by the cell.
    outputs = 8 if has_projection and (is_real or not has_peepholes) else units
    gates = [has_input_gate, 1, 1, 1]

    def some(flags: list[Any], make: Callable[[], object]) -> None:
        for flag in flags:
            make() if flag else case.lines.append(f"%{len(case.lines)} = loco.none")
            case.types += ["none"] * (not flag)

    def vector(count: int, storage: str, scale: float) -> None:
        storage = "f32" if is_real else storage
        case.constant(case.values([count], storage), storage, case.element((scale, 0), storage))

    def peephole() -> object:
        return case.weights([units]) if is_real else vector(units, "i16", 3e-5)

    case.input([3, 5] if op == "lstm" else [3, 4, 5])
    some(gates, lambda: case.weights([units, 5]))
    some(gates, lambda: case.weights([units, outputs]))
    some([has_peepholes * gate for gate in gates[:3]], peephole)
    some(gates, lambda: vector(units, "i32", 1e-5))
    some([has_projection], lambda: case.weights([outputs, units]))
    some([has_projection], lambda: vector(outputs, "i32", 1e-5))
    state = case.element(case.grid(1))
    case.add([3, outputs], state, "circle.variable : () ->")
    case.add(
        [3, units],
        "f32" if is_real else case.element((2**-11, 0), "i16"),
        "circle.variable : () ->",
    )
    some([has_norms * gate for gate in gates], lambda: vector(units, "i16", 3e-5))
    inner = [case.element((2e-4, 0), "i16")] * 4 + [case.element((1 / 128, case.pick(0, -3)))]
    listed = ", ".join(f'{{name = "", type = {tensor([0], each)}}}' for each in inner)
    options = {"asymmetric_quantize_inputs": case.pick(True, False)}
    options |= {} if is_real else {"circle.intermediates": f"[{listed}]"}
    options |= {} if op == "lstm" else {"time_major": False}
    return case.model(
        op, state, fused_activation_function='"TANH"', cell_clip=case.pick(0.0, 0.7), **options
    )


FAMILIES: dict[Callable[[str, Case], str], str] = {
    unary: "abs elu exp gelu hard_swish l2_normalization leaky_relu log log_softmax logistic relu "
    "relu6 relu_0_to_1 relu_n1_to_1 rsqrt softmax sqrt tanh",
    binary: "add div equal less maximum mul prelu squared_difference sub",
    reduction: "mean sum",
    convolution: "conv_2d depthwise_conv_2d transpose_conv",
    fully_connected: "fully_connected",
    batch_matmul: "batch_matmul",
    pool: "average_pool_2d max_pool_2d",
    resize: "resize_bilinear resize_nearest_neighbor",
    lstm: "lstm unidirectional_sequence_lstm",
    recode: "dequantize quantize",
    concatenation: "concatenation",
    noise: "multinomial random_standard_normal random_uniform",
}


def save_reference(model: Path, feeds: list[np.ndarray], target: Path) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    # The reference kernel of a quantized SUM gives one number, whatever its input.
    is_sum = "circle.sum " in model.with_suffix(".mlir").read_text()
    kinds = tf.lite.experimental.OpResolverType
    kernels = kinds.BUILTIN_WITHOUT_DEFAULT_DELEGATES if is_sum else kinds.BUILTIN_REF
    interpreter = tf.lite.Interpreter(str(model), experimental_op_resolver_type=kernels)
    interpreter.allocate_tensors()
    for port, feed in zip(interpreter.get_input_details(), feeds, strict=True):
        interpreter.set_tensor(port["index"], feed)
    interpreter.invoke()
    np.save(target, interpreter.get_tensor(interpreter.get_output_details()[0]["index"]))


def verdict(build: Callable[[Case], str], case: Case, folder: Path) -> str:
    text, model = folder / "case.mlir", folder / "case.tflite"
    text.write_text(build(case))
    if subprocess.run([LOCO, "convert", text, "-O0", "-o", model], capture_output=True).returncode:
        return "no model"
    # TFLite aborts on some of what it does not support.
    child = multiprocessing.Process(
        target=save_reference, args=(model, case.feeds, folder / "want")
    )
    child.start()
    child.join()
    if child.exitcode:
        return "no reference"
    want = np.load(folder / "want.npy")
    files = [folder / f"{index}.npy" for index in range(len(case.feeds))]
    for file, feed in zip(files, case.feeds, strict=True):
        np.save(file, feed)
    if subprocess.run(
        [LOCO, "run", model, *files, "-o", folder], stdout=subprocess.PIPE
    ).returncode:
        return "refused"
    got = np.load(folder / "output_0.npy")
    allowed = 1e-5 * abs(want).max() if want.dtype.kind == "f" else 0
    apart = ~np.isclose(got, want, rtol=0, atol=allowed, equal_nan=True)
    return f"wrong in {apart.mean():.2%}" if apart.any() else "equal"


def main() -> int:
    rounds, names = int(sys.argv[1]) if sys.argv[1:] else 10, sys.argv[2:]
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for family, ops in FAMILIES.items():
            has_weights = family in (convolution, fully_connected, batch_matmul, lstm)
            storages = ["f32"] + ["i8", "ui8", "i16"] * (family != noise) + ["hybrid"] * has_weights
            for op, storage in ((op, each) for op in ops.split() for each in storages):
                cases = [Case(storage, seed) for seed in range(rounds) if op in (names or [op])]
                found = Counter(verdict(partial(family, op), case, Path(folder)) for case in cases)
                total += found
                if cases and set(found) != {"equal"}:
                    print(op, storage, dict(found), flush=True)
    print(dict(total))
    return int(any(not word.startswith(("equal", "no ")) for word in total))


if __name__ == "__main__":
    sys.exit(main())
