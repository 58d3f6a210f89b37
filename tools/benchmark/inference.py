"""Times one inference of `loco run` on one thread, beside TFLite's optimised kernels and XNNPACK.

All three run the same files, which TensorFlow's converter writes in float and in int8. They take
turns, and each one's fastest inference counts, since a busy machine only adds time.
"""

from __future__ import annotations

import subprocess
import tempfile
from pathlib import Path

import graphs
import numpy as np
import quantize
import tensorflow as tf

KERNELS = tf.lite.experimental.OpResolverType
ROUNDS = 3
REPEATS = 5
CALIBRATION_SAMPLES = 2


def write_models(graph: Path, folder: Path) -> list[Path]:
    plain, narrow = (folder / f"{graph.stem}.{kind}.tflite" for kind in ("float", "int8"))
    if not narrow.exists():
        with graphs.converter_for(graph) as converter:
            plain.write_bytes(converter.convert())
        ports = tf.lite.Interpreter(str(plain)).get_input_details()
        samples = quantize.draw(ports, CALIBRATION_SAMPLES, seed=0)
        narrow.write_bytes(quantize.with_tensorflow(graph, samples)[0])
    return [plain, narrow]


def loco_milliseconds(model: Path, inputs: list[Path]) -> float:
    command: list[str | Path] = [graphs.BIN / "loco", "run", model, *inputs, f"--repeat={REPEATS}"]
    return float(subprocess.run(command, check=True, capture_output=True).stdout.split()[-2])


def measure(model: Path, scratch: Path) -> None:
    peers = [
        tf.lite.Interpreter(str(model), experimental_op_resolver_type=kernels, num_threads=1)
        for kernels in (KERNELS.BUILTIN_WITHOUT_DEFAULT_DELEGATES, KERNELS.AUTO)
    ]
    [sample] = quantize.draw(peers[0].get_input_details(), 1, seed=1)
    inputs = [scratch / f"input_{index}.npy" for index in range(len(sample))]
    for path, value in zip(inputs, sample, strict=True):
        np.save(path, value)
    for peer in peers:
        peer.allocate_tensors()
        quantize.outputs(peer, [sample])
    rounds = [
        [loco_milliseconds(model, inputs)]
        + [min(1e3 * graphs.seconds(peer.invoke) for _ in range(REPEATS)) for peer in peers]
        for _ in range(ROUNDS)
    ]
    times = np.min(rounds, axis=0)
    figures = [f"{figure:.2f}" for figure in (*times, times[0] / times[1])]
    graphs.print_row(*model.stem.rsplit(".", 1), *figures)


def main() -> None:
    parser = graphs.parser(__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the converted models")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        paths = graphs.chosen(arguments.graphs, scratch)
        graphs.print_header(
            "Network", "Type", "loco ms", "TFLite ms", "XNNPACK ms", "loco / TFLite"
        )
        for path in paths:
            for model in write_models(path, arguments.keep or scratch):
                measure(model, scratch)


if __name__ == "__main__":
    main()
