"""Ops that move elements."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
import tensorflow as tf
from arithmetic import call
from harness import Case, values

TYPES = (
    "float32",
    "float16",
    "float64",
    "int8",
    "uint8",
    "int16",
    "int32",
    "int64",
    "bool",
    "complex64",
)


def fill_of(x: tf.Tensor) -> tf.Tensor:
    return x[0, 0, 0, 0]


# Each takes a tensor of 2x4x4x4.
MOVES: dict[str, Callable[[Any], Any]] = {
    "Reshape": lambda x: [tf.reshape(x, np.array([-1, 8])), tf.reshape(x, [tf.shape(x)[0], -1])],
    "Squeeze": lambda x: tf.squeeze(tf.expand_dims(x, -2), [-2]),
    "Transpose": lambda x: tf.transpose(x, np.array([2, 0, 3, 1])),
    "ReverseV2": lambda x: tf.reverse(x, [0, -2]),
    "Concat": lambda x: tf.concat([x, x[:, :0], x[:, 1:]], -3),
    "Pack": lambda x: [tf.stack([x, x], -1), tf.unstack(x, axis=-2)],
    "Split": lambda x: [tf.split(x, 2, -1), tf.split(x, [1, -1, 0], 1)[:2]],
    "Pad": lambda x: [
        tf.pad(x, [[0, 1], [2, 0], [0, 0], [1, 1]]),
        call("PadV2", x, [[1, 0]] * 4, fill_of(x)),
    ],
    "MirrorPad": lambda x: [
        tf.pad(x, [[0, 1], [2, 0], [0, 0], [3, 1]], m) for m in ("REFLECT", "SYMMETRIC")
    ],
    "Tile": lambda x: [tf.tile(x, [2, 1, 1, 2]), tf.broadcast_to(x[:, :1], [3, 2, 2, 4, 4])],
    "Fill": lambda x: tf.fill(tf.shape(x), fill_of(x)),
    "OneHot": lambda x: tf.one_hot([[0, 2, -1]], 3, fill_of(x), x[1, 1, 1, 1], 1),
    "Slice": lambda x: tf.slice(x, np.array([1, 0, 1, 2]), np.array([1, -1, 2, -1])),
    "Gather": lambda x: [
        tf.gather(x, [[3, 0]], axis=-2),
        tf.gather(x, 1),
        tf.gather(x, [[1], [3]], axis=2, batch_dims=1),
    ],
    "GatherNd": lambda x: [tf.gather_nd(x, [[1, 2], [0, 3]]), tf.gather_nd(x, [1, 2, 3, 0])],
    "Blocks": lambda x: [tf.nn.depth_to_space(x, 2), tf.nn.space_to_depth(x, 2)],
    "ReverseSequence": lambda x: tf.reverse_sequence(x, [2, 4], 2, 0),
    "Diagonal": lambda x: [tf.linalg.diag(x), tf.linalg.set_diag(x, x[:, :, 0])],
    "Roll": lambda x: tf.roll(x, [1, -6], [0, -1]),
    "TensorScatterUpdate": lambda x: tf.tensor_scatter_nd_update(x, [[1, 2], [0, 3]], x[0, :2]),
}

# Each takes a tensor of 3x4x5, and the integer 1.
SLICES: dict[str, Callable[[Any, Any], Any]] = {
    "masks": lambda x, i: [x[1:, ::-1], x[..., 2], x[:, None, ..., -3:9:2, None], x[-1, -2, -3]],
    "reversed": lambda x, i: [x[9:-9:-2], x[:, 2:0:-1], x[::-1, ::-3, 4::-2], x[None]],
    "computed": lambda x, i: [x[i], x[..., i:], x[None, -i, ..., : i + 2 : i], x[:, -i::-i]],
    "i64": lambda x, i: x[:, tf.cast(i, "int64") : tf.constant(2**62)],
    "empty": lambda x, i: [tf.shape(x[2:1]), tf.concat([x[:, i:i], x], 1)],
    "new axes": lambda x, i: x[None, :, None, 1:, None, i],
}


def cases() -> Iterator[Case]:
    for (name, build), dtype in product(MOVES.items(), TYPES):
        yield Case(f"{name} {dtype}", build, [values((2, 4, 4, 4), dtype)])
    for name, slices in SLICES.items():
        yield Case(f"StridedSlice {name}", slices, [values((3, 4, 5)), np.array(1, "int32")])
    x = values((4, 6, 6, 4))
    yield Case(
        "Shape",
        lambda x: [tf.shape(x, "int64"), call("Size", x), call("Rank", x), tf.shape_n([x, x[0]])],
        [x],
    )
    yield Case(
        "BroadcastArgs", lambda x: tf.broadcast_dynamic_shape(tf.shape(x), [2, 1, 1, 6, 1]), [x]
    )
    yield Case("Where", lambda x: [tf.where(x > 3), tf.where(tf.nn.relu(x[0, 0]))], [x])
    yield Case("boolean_mask", lambda x: tf.boolean_mask(x, x[:, 0, 0, 0] > 0), [x])
    yield Case(
        "BandPart",
        lambda x: [tf.linalg.band_part(x, *band) for band in ((-1, 0), (1, 2), (0, -1))],
        [x],
    )
    yield Case("InvertPermutation", tf.math.invert_permutation, [np.array([2, 0, 3, 1])])
    yield Case("ScatterNd", lambda x: tf.scatter_nd([[1], [3], [1], [0]], x, [5, 6, 6, 4]), [x])
    yield Case(
        "TensorScatterAdd", lambda x: tf.tensor_scatter_nd_add(x, [[1, 2], [1, 2]], x[0, :2]), [x]
    )
    yield Case("TensorScatterSub", lambda x: tf.tensor_scatter_nd_sub(x, [[1], [1]], x[:2]), [x])
    yield Case(
        "LinSpace", lambda x: [call("LinSpace", x, 3.0, count) for count in (1, 5)], [values(())]
    )
    yield Case(
        "SparseToDense",
        lambda x: call("SparseToDense", [[0, 1], [1, 2]], [2, 3], x[0, 0, 0, :2], 7.0),
        [x],
    )
    for dtype in ("float32", "int32", "int64"):
        yield Case(f"Range {dtype}", tf.range, [np.array(number, dtype) for number in (9, -2, -3)])
    yield Case(
        "Blocks NCHW",
        lambda x: tf.nn.depth_to_space(x, 2, data_format="NCHW"),
        [values((2, 8, 3, 2))],
        reference=lambda x: tf.transpose(
            tf.nn.depth_to_space(tf.transpose(x, [0, 2, 3, 1]), 2), [0, 3, 1, 2]
        ),
    )
    for shape, blocks in (
        ((2, 5, 3), [3]),
        ((2, 5, 7, 3), [2, 4]),
        ((2, 5, 7, 3, 2), [3, 2, 2]),
        ((2, 5, 3, 2), [2]),
    ):

        def there_and_back(x: tf.Tensor, blocks: list[int] = blocks) -> list[tf.Tensor]:
            batch = tf.space_to_batch_nd(x, blocks, [[1, 0]] * len(blocks))
            return [batch, tf.batch_to_space(batch, blocks, [[0, 2]] * len(blocks))]

        yield Case(f"SpaceToBatch {shape}", there_and_back, [values(shape)])
    words = np.array([[b"a", b"bc"], [b"", b"def"]], object)
    yield Case(
        "strings",
        lambda x: [tf.gather(x, [1]), x[:, 1], tf.equal(x, "bc"), tf.tile(x, [1, 2])],
        [words],
    )
