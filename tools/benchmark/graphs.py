"""Frozen TensorFlow graphs for the benchmarks, and TensorFlow's converter on them."""

from __future__ import annotations

import argparse
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tensorflow as tf

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"
APPLICATIONS = ("MobileNetV2", "EfficientNetB0", "ResNet50")


def parser(description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument(
        "graphs",
        nargs="*",
        type=Path,
        help=f"frozen GraphDefs with static inputs (default: Keras's {', '.join(APPLICATIONS)})",
    )
    return result


def freeze(model: Any, path: Path) -> Path:
    """Saves a Keras model with a batch of 1."""
    from tensorflow.python.framework import convert_to_constants

    spec = tf.TensorSpec((1, *model.input_shape[1:]), name="image")
    traced = tf.function(lambda x: model(x, training=False)).get_concrete_function(spec)
    frozen = convert_to_constants.convert_variables_to_constants_v2(traced)
    path.write_bytes(frozen.graph.as_graph_def().SerializeToString())
    return path


def chosen(graphs: list[Path], scratch: Path) -> list[Path]:
    return graphs or [
        freeze(getattr(tf.keras.applications, name)(weights=None), scratch / f"{name}.pb")
        for name in APPLICATIONS
    ]


@contextmanager
def converter_for(path: Path) -> Iterator[Any]:
    """From the placeholders to the results that nothing reads, as loco does by default."""
    graph = tf.compat.v1.GraphDef.FromString(path.read_bytes())
    read = {name.lstrip("^").split(":")[0] for node in graph.node for name in node.input}
    inputs = [f"{node.name}:0" for node in graph.node if node.op == "Placeholder"]
    outputs = [f"{n.name}:0" for n in graph.node if n.name not in read and n.op != "NoOp"]
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        tensors = tf.import_graph_def(graph, return_elements=inputs + outputs, name="")
        yield tf.compat.v1.lite.TFLiteConverter.from_session(
            session, tensors[: len(inputs)], tensors[len(inputs) :]
        )


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def process_seconds(*command: object, repeats: int = 9) -> float:
    words = [str(word) for word in command]
    return seconds(lambda: subprocess.run(words, check=True, capture_output=True), repeats)


def peak_megabytes(*command: object) -> float:
    words = ["/usr/bin/time", "-f%M", *map(str, command)]
    return int(subprocess.run(words, check=True, capture_output=True).stderr.split()[-1]) / 1024


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")
