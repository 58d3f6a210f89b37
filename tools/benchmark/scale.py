"""Times every command and format: on a tiny model, on large files, and on graphs of many nodes."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path
from typing import Any

import graphs
import numpy as np
import tensorflow as tf
from tensorflow.core.protobuf import saved_model_pb2

LOCO, OPT, TRANSLATE = (graphs.BIN / name for name in ("loco", "loco-opt", "loco-translate"))
WIDTH = 8


class Graph:
    """Appends nodes directly, because TensorFlow's own builder is slow on this many."""

    def __init__(self) -> None:
        self.proto = tf.compat.v1.GraphDef()
        shape = tf.TensorShape([1, WIDTH]).as_proto()
        self.input = self.add("Placeholder", dtype={"type": 1}, shape={"shape": shape})

    def add(self, op: str, *inputs: str, **attrs: Any) -> str:
        node = self.proto.node.add(name=f"n{len(self.proto.node)}", op=op, input=inputs)
        for key, value in attrs.items():
            node.attr[key].CopyFrom(tf.compat.v1.AttrValue(**value))
        return str(node.name)

    def constant(self, value: np.ndarray) -> str:
        tensor = tf.make_tensor_proto(value.astype(np.float32))
        return self.add("Const", dtype={"type": 1}, value={"tensor": tensor})


def chain(graph: Graph, nodes: int) -> None:
    last = graph.input
    for index in range(nodes):
        last = graph.add(("Tanh", "Sigmoid", "Sin")[index % 3], last)


def fan(graph: Graph, nodes: int) -> None:
    slopes = np.linspace(0.1, 0.9, nodes)
    leaves = [graph.add("LeakyRelu", graph.input, alpha={"f": slope}) for slope in slopes]
    graph.add("Pack", *leaves, N={"i": nodes})


def constants(graph: Graph, nodes: int) -> None:
    random, last = np.random.default_rng(0), graph.input
    for _ in range(nodes // 3):
        last = graph.add("Tanh", graph.add("Mul", last, graph.constant(random.random(WIDTH))))


def milliseconds(*command: object, repeats: int = 3) -> str:
    return f"{graphs.process_seconds(*command, repeats=repeats) * 1e3:.1f}"


def save(graph: Graph, folder: Path) -> None:
    """As a GraphDef in both forms, and as a SavedModel."""
    folder.mkdir()
    (folder / "m.pb").write_bytes(graph.proto.SerializeToString())
    (folder / "m.pbtxt").write_text(str(graph.proto))
    model = saved_model_pb2.SavedModel()
    meta = model.meta_graphs.add(graph_def=graph.proto, meta_info_def={"tags": ["serve"]})
    signature = meta.signature_def["serving_default"]
    signature.inputs["x"].name = f"{graph.input}:0"
    signature.outputs["y"].name = f"{graph.proto.node[-1].name}:0"
    (folder / "saved_model.pb").write_bytes(model.SerializeToString())


def commands(folder: Path) -> dict[str, tuple[object, ...]]:
    """Each writes what a later one reads."""
    flat, text, code, circle = (folder / f"m.{x}" for x in ("tflite", "mlir", "mlirbc", "circle"))
    return {
        "pbtxt to tflite": (LOCO, "convert", folder / "m.pbtxt", "-o", flat),
        "SavedModel to tflite": (LOCO, "convert", folder, "-o", flat),
        "pb to tflite": (LOCO, "convert", folder / "m.pb", "-o", flat),
        "tflite to circle": (LOCO, "convert", flat, "-o", circle),
        "tflite to text, -O0": (LOCO, "convert", flat, "-O0", "-o", text),
        "loco-opt": (OPT, text, "--infer-shapes", "-o", code),
        "mlirbc to circle, -O0": (LOCO, "convert", code, "-O0", "-o", circle),
        "loco-translate": (TRANSLATE, "--export-circle", text, "-o", circle),
        "inspect --json": (LOCO, "inspect", flat, "--json"),
        "run": (LOCO, "run", flat),
        "compare": (LOCO, "compare", flat, circle),
        "quantize": (LOCO, "quantize", flat, "--data", folder / "x.npy", "-o", folder / "q.tflite"),
    }


def time_graphs(scratch: Path, rounds: int) -> None:
    sizes = [(chain, 10)] + [(s, n) for s in (chain, fan, constants) for n in (10_000, 100_000)]
    columns = []
    for shape, nodes in sizes:
        graph, folder = Graph(), scratch / f"{shape.__name__}{nodes}"
        shape(graph, nodes)
        save(graph, folder)
        np.save(folder / "x.npy", np.random.default_rng(0).random((4, WIDTH), np.float32))
        columns.append(commands(folder))
    graphs.print_header("Command", *(f"{shape.__name__} {nodes:,}" for shape, nodes in sizes))
    for name in columns[0]:
        # The graphs take turns, so that a drift of the machine leaves their ratios alone.
        times = [
            [graphs.process_seconds(*column[name], repeats=1) for column in columns]
            for _ in range(rounds)
        ]
        graphs.print_row(name, *(f"{time * 1e3:.1f}" for time in np.median(times, axis=0)))


def write_layers(path: Path, count: int) -> None:
    """Fully connected layers of 25 MiB each."""
    row, matrix = "tensor<1x2560xf32>", "tensor<2560x2560xf32>"
    lines = ["loco.graph @main {", f"%x0 = loco.pull 0 : {row}"]
    for i in range(count):
        lines.append(f"%w{i} = loco.const dense<{i}.5> : {matrix}")
        lines.append(
            f"%x{i + 1} = circle.fully_connected %x{i}, %w{i} : ({row}, {matrix}) -> {row}"
        )
    path.write_text("\n".join([*lines, f"loco.push 0 %x{count} : {row}", "}"]))


def time_files(scratch: Path, layers: int, with_all: bool) -> None:
    """Text, inference and quantization need several times the file's size."""
    flat, code, text = (scratch / f"big.{suffix}" for suffix in ("tflite", "mlirbc", "mlir"))
    out, data = scratch / "out.circle", scratch / "x.npy"
    write_layers(text, layers)
    np.save(data, np.random.default_rng(0).random((4, 2560), np.float32))
    graphs.process_seconds(LOCO, "convert", text, "-O0", "-o", flat, repeats=1)
    graphs.process_seconds(LOCO, "convert", flat, "-O0", "-o", code, repeats=1)
    timed: dict[str, tuple[object, ...]] = {
        "cp": ("cp", "--reflink=never", flat, out),
        "tflite to circle": (LOCO, "convert", flat, "-O0", "-o", out),
        "loco-opt on mlirbc": (OPT, code, "-o", scratch / "out.mlirbc"),
        "inspect": (LOCO, "inspect", flat),
    }
    if with_all:
        timed |= {
            "tflite to text": (LOCO, "convert", flat, "-O0", "-o", text),
            "text to circle": (LOCO, "convert", text, "-O0", "-o", out),
            "run": (LOCO, "run", flat),
            "compare": (LOCO, "compare", flat, out),
            "quantize": (LOCO, "quantize", flat, "--data", data, "-o", scratch / "q.tflite"),
        }
    print()
    graphs.print_header("File MiB", *timed)
    graphs.print_row(flat.stat().st_size >> 20, *(milliseconds(*each) for each in timed.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huge", action="store_true", help="also a file of 3 GB (needs 15 GB)")
    parser.add_argument("--rounds", type=int, default=5, help="of each command on each graph")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        time_graphs(Path(folder), arguments.rounds)
        time_files(Path(folder), 4, with_all=True)
        if arguments.huge:
            time_files(Path(folder), 120, with_all=False)


if __name__ == "__main__":
    main()
