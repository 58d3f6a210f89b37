"""Times every command and format: on a tiny model, on large files, and on graphs of many nodes."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import graphs
import numpy as np
import tensorflow as tf

LOCO, OPT = graphs.BIN / "loco", graphs.BIN / "loco-opt"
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


def time_commands(label: str, source: Path, scratch: Path, repeats: int) -> None:
    flat, text, code = (scratch / f"m.{suffix}" for suffix in ("tflite", "mlir", "mlirbc"))
    commands = [
        (LOCO, "convert", source, "-o", flat),
        (LOCO, "convert", flat, "-o", scratch / "m.circle"),
        (LOCO, "convert", flat, "-O0", "-o", text),
        (OPT, text, "--infer-shapes", "-o", code),
        (LOCO, "convert", code, "-O0", "-o", scratch / "m.circle"),
        (LOCO, "inspect", flat, "--json"),
        (LOCO, "run", flat),
    ]
    graphs.print_row(label, *(milliseconds(*command, repeats=repeats) for command in commands))


def time_graphs(scratch: Path) -> None:
    graphs.print_header(
        "Graph", "pb to tflite", "tflite to circle", "to text", "loco-opt", "mlirbc to circle",
        "inspect", "run",
    )  # fmt: skip
    time_commands("example", graphs.BIN.parents[1] / "examples" / "edges.pbtxt", scratch, 25)
    shapes: tuple[Callable[[Graph, int], None], ...] = (chain, fan, constants)
    for shape in shapes:
        for nodes in (10_000, 100_000):
            graph = Graph()
            shape(graph, nodes)
            (scratch / "m.pb").write_bytes(graph.proto.SerializeToString())
            time_commands(f"{shape.__name__}, {nodes:,}", scratch / "m.pb", scratch, 3)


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


def time_files(scratch: Path, counts: list[int]) -> None:
    graphs.print_header("File MiB", "cp", "tflite to circle", "loco-opt on mlirbc")
    flat, code, out = scratch / "big.tflite", scratch / "big.mlirbc", scratch / "out.circle"
    for count in counts:
        write_layers(scratch / "big.mlir", count)
        graphs.process_seconds(LOCO, "convert", scratch / "big.mlir", "-O0", "-o", flat, repeats=1)
        cells = [milliseconds("cp", "--reflink=never", flat, out)]
        cells.append(milliseconds(LOCO, "convert", flat, "-O0", "-o", out))
        graphs.process_seconds(LOCO, "convert", flat, "-O0", "-o", code, repeats=1)
        cells.append(milliseconds(OPT, code, "-o", scratch / "out.mlirbc"))
        graphs.print_row(flat.stat().st_size >> 20, *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huge", action="store_true", help="also a file of 3 GB (needs 15 GB)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        time_graphs(Path(folder))
        print()
        time_files(Path(folder), [4, 120] if arguments.huge else [4])


if __name__ == "__main__":
    main()
