"""Convolutions, pools, products, normalisations, images and signals."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import tensorflow as tf
from arithmetic import FLOATS, call
from harness import Case, values
from tensorflow.python.framework import op_def_library, op_def_registry

EQUATIONS = {
    "ij,jk->ik": ((2, 3), (3, 4)),
    "abc,cde->abde": ((2, 3, 4), (4, 2, 5)),
    "aecd,abcd->acbe": ((2, 3, 4, 5), (2, 6, 4, 5)),
    "abcd,cde->abe": ((2, 3, 4, 5), (4, 5, 6)),
    "...ij,...jk->...ki": ((2, 1, 3, 4), (5, 4, 2)),
    "i,j->ij": ((3,), (4,)),
    "i,i->": ((3,), (3,)),
    "ij,ij->ji": ((2, 3), (2, 3)),
    "ij,kl->li": ((2, 3), (4, 5)),
    "ij,j->i": ((2, 3), (3,)),
}


def with_weights(
    name: str, build: Callable[..., Any], x: Any, weights: Any, **options: Any
) -> Iterator[Case]:
    yield Case(name, build, [x, weights], **options)
    reference = options.get("reference", build)
    yield Case(
        f"{name} weights",
        lambda x: build(x, tf.constant(weights)),
        [x],
        reference=lambda x: reference(x, tf.constant(weights)),
    )


def channels_first(name: str, build: Callable[..., Any], x: Any) -> Case:
    """`build` takes the input, a format, and a function that puts a list in that order."""
    rank = x.ndim
    last, first = ("NHWC", "NCHW") if rank == 4 else ("NDHWC", "NCDHW")
    there, back = [0, *range(2, rank), 1], [0, rank - 1, *range(1, rank - 1)]
    return Case(
        f"{name} {first}",
        lambda x: build(x, first, lambda items: [items[axis] for axis in back]),
        [x.transpose(back)],
        reference=lambda x: tf.transpose(build(tf.transpose(x, there), last, list), back),
    )


def windows() -> Iterator[Case]:
    image, volume, kernel = values((2, 7, 6, 4)), values((2, 5, 6, 4, 2)), values((3, 2, 4, 2))
    for padding, (stride, dilation) in product(
        ("SAME", "VALID", [[0, 0], [1, 2], [0, 1], [0, 0]]), ((1, 1), (2, 1), (1, 2))
    ):
        window = {
            "strides": [1, stride, stride, 1],
            "padding": padding,
            "dilations": [1, dilation, dilation, 1],
        }
        tag = f"{padding} {stride} {dilation}"
        yield from with_weights(f"Conv2D {tag}", partial(tf.nn.conv2d, **window), image, kernel)

        def gradient(x: tf.Tensor, w: tf.Tensor, window: Any = window) -> tf.Tensor:
            y = tf.nn.conv2d(x, w, **window)
            return tf.gradients(y, x, y)[0]

        def undilated(x: tf.Tensor, w: tf.Tensor, window: Any = window) -> tf.Tensor:
            step = window["dilations"][1]
            spread = [
                np.eye(step * (n - 1) + 1, dtype="float32")[:, ::step] for n in kernel.shape[:2]
            ]
            return gradient(x, tf.einsum("ah,bw,hwio->abio", *spread, w), window | {"dilations": 1})

        yield from with_weights(
            f"Conv2DBackpropInput {tag}", gradient, image, kernel, reference=undilated
        )
    yield from with_weights(
        "Conv2D groups",
        partial(tf.nn.conv2d, strides=1, padding="SAME"),
        image,
        values((2, 2, 2, 6)),
    )
    yield Case(
        "Conv2D float16",
        partial(tf.nn.conv2d, strides=1, padding="SAME"),
        [values((1, 3, 3, 1), "float16"), values((2, 2, 1, 2), "float16")],
    )
    yield channels_first(
        "Conv2D",
        lambda x, form, order: tf.nn.conv2d(x, kernel, order([1, 2, 1, 1]), "SAME", form),
        image,
    )
    yield channels_first(
        "Conv2DBackpropInput",
        lambda x, form, order: call(
            "Conv2DBackpropInput",
            order([2, 13, 6, 3]),
            np.ones((3, 2, 3, 4), "float32").cumsum(1),
            x,
            order([1, 2, 1, 1]),
            "SAME",
            data_format=form,
        ),
        image,
    )
    yield channels_first(
        "AvgPool3D",
        lambda x, form, order: call(
            "AvgPool3D", x, order([1, 2, 3, 2, 1]), order([1, 2, 1, 2, 1]), "SAME", form
        ),
        volume,
    )
    for padding in ("SAME", "VALID"):
        yield from with_weights(
            f"Depthwise {padding}",
            partial(call, "DepthwiseConv2dNative", strides=[1, 2, 2, 1], padding=padding),
            image,
            kernel,
            may_refuse=True,
        )
        conv3d = partial(call, "Conv3D", strides=[1, 2, 1, 2, 1], padding=padding)
        yield from with_weights(f"Conv3D {padding}", conv3d, volume, values((2, 3, 2, 2, 3)))
        yield from with_weights(
            f"Conv3DBackpropInput {padding}",
            lambda x, w, conv=conv3d: tf.gradients(y := conv(x, w), x, y)[0],
            volume,
            values((2, 3, 2, 2, 3)),
        )
        for pool in ("AvgPool", "MaxPool"):
            yield Case(
                f"{pool} {padding}",
                partial(call, pool, ksize=[1, 3, 2, 1], strides=[1, 2, 1, 1], padding=padding),
                [image],
            )
            yield Case(
                f"{pool}3D {padding}",
                partial(
                    call,
                    pool + "3D",
                    ksize=[1, 3, 2, 3, 1],
                    strides=[1, 2, 1, 2, 1],
                    padding=padding,
                ),
                [volume],
            )
    yield Case(
        "MaxPool channels",
        lambda x: call("MaxPool", x, [1, 1, 1, 2], [1, 1, 1, 2], "SAME"),
        [image],
    )
    yield Case(
        "MaxPoolV2", lambda x: call("MaxPoolV2", x, [1, 2, 2, 1], [1, 2, 2, 1], "SAME"), [image]
    )


def products() -> Iterator[Case]:
    for left, right, dtype in product((False, True), (False, True), (*FLOATS, "int32")):
        multiply = partial(tf.matmul, transpose_a=left, transpose_b=right)
        for shapes in (((3, 3), (3, 3)), ((2, 3, 3), (3, 3)), ((2, 1, 3, 3), (4, 3, 3))):
            yield from with_weights(
                f"MatMul {left} {right} {dtype} {shapes}",
                multiply,
                *[values(shape, dtype) for shape in shapes],
            )
    for equation, pair in EQUATIONS.items():
        yield from with_weights(
            f"Einsum {equation}", partial(tf.einsum, equation), *map(values, pair)
        )
    yield Case("Einsum unary", lambda x: call("Einsum", [x], "abc->ca"), [values((2, 3, 4))])


def normalizations() -> Iterator[Case]:
    vectors = [values((4,), "float32", 0.1, 2) for _ in range(4)]
    for training, dtype in product((False, True), FLOATS):
        norm = partial(call, "FusedBatchNormV3", is_training=training, exponential_avg_factor=0.25)
        yield Case(
            f"FusedBatchNorm {training} {dtype}",
            lambda *x, norm=norm: norm(*x)[:3],
            [values((2, 3, 3, 4), dtype), *vectors],
        )
        yield channels_first(
            f"FusedBatchNorm {training} {dtype}",
            lambda x, form, _, norm=norm: norm(x, *vectors, data_format=form)[0],
            values((2, 3, 3, 4), dtype),
        )
    x = values((2, 3, 3, 8))
    yield Case(
        "Softmax", lambda x: [tf.nn.softmax(x), tf.nn.softmax(x, 1), tf.nn.log_softmax(x)], [x]
    )
    yield Case("LRN", partial(tf.nn.lrn, depth_radius=2, bias=2, alpha=0.3, beta=0.75), [x])
    for bits, narrow in product((3, 8), (False, True)):
        grid = {"num_bits": bits, "narrow_range": narrow}
        yield Case(
            f"FakeQuantArgs {bits} {narrow}",
            partial(call, "FakeQuantWithMinMaxArgs", min=-1.3, max=2.2, **grid),
            [x],
        )
        yield Case(
            f"FakeQuantVars {bits} {narrow}",
            partial(call, "FakeQuantWithMinMaxVars", **grid),
            [x, values((), low=0.1, high=1), values((), low=2)],
        )
        yield Case(
            f"FakeQuantPerChannel {bits} {narrow}",
            partial(call, "FakeQuantWithMinMaxVarsPerChannel", **grid),
            [x, values((8,), high=0), values((8,), low=1)],
        )
    for signed, given, mode in product((True, False), (True, False), ("HALF_TO_EVEN", "HALF_UP")):
        snap = partial(
            call,
            "QuantizeAndDequantizeV4",
            signed_input=signed,
            num_bits=4,
            range_given=given,
            round_mode=mode,
        )
        yield Case(
            f"QuantizeAndDequantize {signed} {given} {mode}",
            lambda x, snap=snap: [snap(x, -3.0, 2.0), snap(x, -1.0, 3.0, narrow_range=True)],
            [x],
        )
    yield Case(
        "QuantizeAndDequantizeV3", lambda x: call("QuantizeAndDequantizeV3", x, -1.0, 2.0, 5), [x]
    )
    bounds = {"input_min": [-1.0, 0, -2], "input_max": [2.0, 3, 1], "range_given": True, "axis": 1}
    yield Case(
        "QuantizeAndDequantize axis",
        partial(call, "QuantizeAndDequantizeV3", num_bits=4, **bounds),
        [x],
    )
    for mode, dtype in product(("MIN_COMBINED", "MIN_FIRST", "SCALED"), ("uint8", "int8")):
        yield Case(
            f"Dequantize {mode} {dtype}",
            lambda q, mode=mode, dtype=dtype: call(
                "Dequantize", tf.bitcast(q, "q" + dtype), -1.3, 2.2, mode
            ),
            [values((20,), dtype, -128, 127)],
        )


def images() -> Iterator[Case]:
    for name, dtype in product(
        ("ResizeBilinear", "ResizeNearestNeighbor"), ("float32", "uint8", "int32")
    ):
        yield Case(
            f"{name} {dtype}",
            lambda x, name=name: [
                call(name, x, size, *flags)
                for size in ([7, 3], tf.shape(x)[1:3] * 2)
                for flags in ((False, False), (True, False), (False, True))
            ],
            [values((2, 4, 5, 2), dtype, 0, 99)],
        )
    for method, size in product(("bilinear", "nearest"), ([3, 4], [1, 2])):
        yield Case(
            f"CropAndResize {method} {size}",
            partial(tf.image.crop_and_resize, crop_size=size, method=method, extrapolation_value=9),
            [
                values((2, 6, 7, 2)),
                values((5, 4), "float32", -0.2, 1.2),
                values((5,), "int32", 0, 2),
            ],
        )
    for padding, rate in product(("SAME", "VALID"), (1, 2)):
        patches = partial(
            tf.image.extract_patches,
            sizes=[1, 3, 2, 1],
            strides=[1, 2, 3, 1],
            rates=[1, rate, 1, 1],
            padding=padding,
        )
        yield Case(f"ExtractImagePatches {padding} {rate}", patches, [values((2, 8, 7, 2))])
    boxes = [values((20, 4), "float32", 0, 1), values((20,), "float32", 0, 1)]
    yield Case(
        "NonMaxSuppressionV2",
        lambda *x: [
            call("NonMaxSuppressionV2", *x, most, overlap)
            for most, overlap in ((5, 0.3), (2**31 - 1, 0.0))
        ],
        boxes,
    )
    yield Case(
        "NonMaxSuppressionV4",
        lambda *x: list(call("NonMaxSuppressionV4", *x, 18, 0.3, 0.4, True)),
        boxes,
    )
    yield Case(
        "NonMaxSuppressionV5",
        lambda *x: [
            list(call("NonMaxSuppressionV5", *x, 9, 0.3, 0.2, sigma)) for sigma in (0.0, 0.5)
        ],
        boxes,
    )


def fusions() -> Iterator[Case]:
    """Ops that Grappler and TF1 write, and that Python has no function for."""

    def node(op: str, **arguments: Any) -> tf.Tensor:
        definition = op_def_registry.get(op)
        inferred = {
            name
            for x in definition.input_arg
            for name in (x.number_attr, x.type_attr, x.type_list_attr)
        }
        defaults = {attr.name: None for attr in definition.attr if attr.name not in inferred}
        return op_def_library.apply_op(op, "fused", **(defaults | arguments))

    image, kernel, bias = values((2, 5, 5, 3)), values((2, 2, 3, 4)), values((4,), low=0.1)
    window = {"strides": [1, 1, 2, 1], "padding": "SAME"}
    yield Case(
        "_FusedConv2D",
        lambda x: node(
            "_FusedConv2D",
            input=x,
            filter=kernel,
            args=[bias] * 4,
            host_args=[],
            num_args=4,
            fused_ops=["FusedBatchNorm", "LeakyRelu"],
            leakyrelu_alpha=0.3,
            **window,
        ),
        [image],
    )
    for step in ("Relu6", "GeluExact", "GeluApproximate"):
        activate = (
            tf.nn.relu6 if step == "Relu6" else partial(tf.nn.gelu, approximate="Exact" not in step)
        )
        yield Case(
            f"_FusedMatMul {step}",
            lambda x, step=step: node(
                "_FusedMatMul", a=x, b=kernel[0, 0], args=[bias], fused_ops=["BiasAdd", step]
            ),
            [values((2, 3))],
            reference=lambda x, activate=activate: activate(x @ kernel[0, 0] + bias),
        )
    yield Case("Conv", lambda x: call("Conv", x, kernel, **window), [image])
    state = [values((2, 3)), values((2, 4)), values((2, 4))]
    weights, biases = values((7, 16), low=-1, high=1), values((16,))
    for peephole in (False, True):
        yield Case(
            f"LSTMBlockCell {peephole}",
            lambda *x, on=peephole: list(
                call("LSTMBlockCell", *x, weights, bias, -bias, bias / 2, biases, use_peephole=on)
            ),
            state,
        )
    yield Case(
        "GRUBlockCell",
        lambda *x: list(
            call("GRUBlockCell", *x, weights[:, :8], weights[:, 12:], biases[:8], bias)
        ),
        state[:2],
    )


def signals() -> Iterator[Case]:
    for length in (2, 4, 7, 12, 16, 32):
        yield Case(f"RFFT {length}", lambda x, n=length: call("RFFT", x, [n]), [values((2, 32))])
        yield Case(
            f"IRFFT {length}",
            lambda x, n=length: call("IRFFT", x, [n]),
            [values((2, 17), "complex64")],
        )
    yield Case("RFFT2D", lambda x: tf.signal.rfft2d(x, [4, 8]), [values((2, 5, 8))])
    yield Case("stft", lambda x: tf.abs(tf.signal.stft(x, 12, 4)), [values((2, 40))])
    yield Case(
        "Mfcc",
        lambda x: call("Mfcc", call("AudioSpectrogram", x, 200, 90, True), 16000),
        [values((600, 1))],
    )


def cases() -> Iterator[Case]:
    for family in (windows, products, normalizations, images, fusions, signals):
        yield from family()
