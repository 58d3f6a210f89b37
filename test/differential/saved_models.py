"""Whole models, saved by Keras, TF2 and TF1, and converted with no flags."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

import harness
import keras
import numpy as np
import tensorflow as tf
from harness import values

layers = keras.layers


@dataclass
class Case:
    name: str
    save: Callable[[str], None]
    calls: list[tuple[str, np.ndarray]]
    """The signatures to run in turn, each with its input `x`."""


def export(
    build: Callable[[Any], Any], shape: tuple[int | None, ...], dtype: str, folder: str
) -> None:
    keras.utils.set_random_seed(0)
    x = keras.Input(shape, dtype=dtype, name="x")
    with redirect_stdout(StringIO()):
        keras.Model(x, build(x)).export(folder)


def mobilenet(x: Any) -> Any:
    network = keras.applications.MobileNetV2(
        (96, 96, 3), 0.35, weights=None, classifier_activation=None
    )
    # Untrained statistics would let the signal die out.
    for layer in network.layers:
        if isinstance(layer, layers.BatchNormalization):
            layer.momentum = 0
    network(values((4, 96, 96, 3)), training=True)
    return network(x)


def transformer(tokens: Any) -> Any:
    x = layers.Embedding(50, 16, mask_zero=True)(tokens)
    x = layers.LayerNormalization()(x + layers.MultiHeadAttention(2, 8)(x, x, use_causal_mask=True))
    x = layers.LayerNormalization()(x + layers.Dense(16)(layers.Dense(32, "gelu")(x)))
    return layers.Dense(3)(layers.GlobalAveragePooling1D()(layers.Dropout(0.1)(x)))


def recurrent(tokens: Any) -> Any:
    x = layers.Embedding(50, 6, mask_zero=True)(tokens)
    return layers.SimpleRNN(3)(layers.Bidirectional(layers.GRU(4, return_sequences=True))(x))


def image_to_image(x: Any) -> Any:
    x = layers.SeparableConv2D(4, 3, 2, "same", activation="swish")(x)
    x = layers.Conv2DTranspose(4, 3, 2, "same")(
        layers.Conv2D(4, 3, padding="same", dilation_rate=2)(x)
    )
    return layers.UpSampling2D()(layers.GroupNormalization(2)(x))


def save_counter(folder: str) -> None:
    module = tf.Module()
    module.total, module.step = tf.Variable([1.0, 2.0]), tf.Variable(3.0)
    function = tf.function(input_signature=[tf.TensorSpec([2], name="x")])

    def add(x: Any) -> Any:
        for _ in tf.range(2):
            if x[0] > 0:
                module.total.assign_add(x * module.step)
        module.total.scatter_add(tf.IndexedSlices(x, [1, 1]))
        return module.total.read_value()

    signatures = {"add": function(add), "get": function(lambda x: module.total + x * module.step)}
    tf.saved_model.save(module, folder, signatures)


def save_table(folder: str) -> None:
    module = tf.Module()
    entries = tf.lookup.KeyValueTensorInitializer(["a", "bc"], tf.constant([4, 7], "int64"))
    module.table = tf.lookup.StaticHashTable(entries, -1)
    find = tf.function(
        lambda x: module.table.lookup(x) + module.table.size(),
        [tf.TensorSpec([None], "string", "x")],
    )
    tf.saved_model.save(module, folder, find)


def save_partitioned(folder: str) -> None:
    v1 = tf.compat.v1
    with tf.Graph().as_default(), v1.Session() as session:
        x = v1.placeholder("float32", [None, 200])
        parts = v1.get_variable(
            "parts", [200, 3], partitioner=v1.fixed_size_partitioner(3), use_resource=False
        )
        y = x @ tf.convert_to_tensor(parts) + v1.get_variable("bias", [3])
        session.run(v1.global_variables_initializer())
        v1.saved_model.simple_save(session, folder, {"x": x}, {"y": y})


def cases() -> Iterator[Case]:
    def keras_case(name: str, build: Callable[[Any], Any], shape: Any, *feeds: Any) -> Case:
        save = partial(export, build, shape, feeds[0].dtype.name)
        return Case(name, save, [("serving_default", feed) for feed in feeds])

    def lstm(x: Any) -> Any:
        return layers.Dense(2)(layers.LSTM(5)(layers.LSTM(6, return_sequences=True)(x)))

    tokens = values((1, 7), "int32", 0, 5), values((3, 5), "int32", 0, 5)
    yield keras_case(
        "MobileNetV2", mobilenet, (96, 96, 3), values((1, 96, 96, 3)), values((2, 96, 96, 3))
    )
    yield keras_case("LSTM", lstm, (7, 4), values((1, 7, 4)), values((3, 7, 4)))
    yield keras_case("transformer", transformer, (None,), *tokens)
    yield keras_case("recurrent", recurrent, (None,), *tokens)
    yield keras_case(
        "image to image",
        image_to_image,
        (None, None, 3),
        values((1, 8, 8, 3)),
        values((2, 11, 6, 3)),
    )
    step = np.array([1, -2], "float32")
    yield Case(
        "counter", save_counter, [("get", step), ("add", step), ("add", -step), ("get", step)]
    )
    yield Case("table", save_table, [("serving_default", np.array([b"bc", b"?", b"a"], object))])
    yield Case("partitioned", save_partitioned, [("serving_default", values((2, 200)))])


def run_all(model: Path, calls: list[tuple[str, np.ndarray]]) -> harness.Arrays:
    runner = harness.interpreter(model)
    results = [runner.get_signature_runner(key)(x=feed) for key, feed in calls]
    return [np.asarray(value) for value in tf.nest.flatten(results)]


def check(case: Case, loco: Path, scratch: Path) -> list[str]:
    folder, model = scratch / "saved", scratch / "model.tflite"
    case.save(str(folder))
    loaded = tf.saved_model.load(str(folder))
    want = [loaded.signatures[key](x=tf.constant(feed)) for key, feed in case.calls]
    problem = harness.convert(loco, folder, "-o", model)
    if problem is None:
        got = harness.isolated(partial(run_all, model, case.calls))
        problem = (
            got
            if isinstance(got, str)
            else harness.mismatch([value.numpy() for value in tf.nest.flatten(want)], got)
        )
    return [problem] if problem else []
