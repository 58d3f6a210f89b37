"""Holds `loco quantize` against TensorFlow's full-integer quantization.

Both calibrate on the same samples. The signal to noise of the outputs is measured on other samples,
in the TFLite interpreter with XNNPACK, against the float model.
"""

from __future__ import annotations

import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import graphs
import numpy as np
import tensorflow as tf

Sample = list[np.ndarray]
MEASURED_SAMPLES = 16
TOKENS = 1024


def interpreter_for(model: bytes) -> Any:
    interpreter = tf.lite.Interpreter(model_content=model, num_threads=1)
    interpreter.allocate_tensors()
    return interpreter


def draw(ports: list[Any], count: int, seed: int) -> list[Sample]:
    """Floats in [-1, 1], and integers that could be tokens."""
    random = np.random.default_rng(seed)

    def value(port: Any) -> np.ndarray:
        low, high = (-1, 1) if port["dtype"] == np.float32 else (0, TOKENS)
        return random.uniform(low, high, port["shape"]).astype(port["dtype"])

    return [[value(port) for port in ports] for _ in range(count)]


def outputs(interpreter: Any, samples: list[Sample]) -> list[np.ndarray]:
    """For each output, its values over all samples."""
    results = []
    for sample in samples:
        for port, value in zip(interpreter.get_input_details(), sample, strict=True):
            interpreter.set_tensor(port["index"], value)
        interpreter.invoke()
        results.append(
            [interpreter.get_tensor(p["index"]) for p in interpreter.get_output_details()]
        )
    return [np.stack(values).astype(np.float64) for values in zip(*results, strict=True)]


def decibels(want: list[np.ndarray], got: list[np.ndarray]) -> float:
    pairs = zip(want, got, strict=True)
    return statistics.mean(10 * np.log10((a**2).sum() / ((a - b) ** 2).sum()) for a, b in pairs)


def with_loco(
    path: Path, names: list[str], samples: list[Sample], scratch: Path
) -> tuple[bytes, float]:
    command: list[object] = [graphs.BIN / "loco", "quantize", path, "-o", scratch / "int8.tflite"]
    for index, name in enumerate(names):
        np.save(scratch / f"{index}.npy", np.stack([sample[index] for sample in samples]))
        command += ["--data", f"{name}={scratch / f'{index}.npy'}"]
    elapsed = graphs.process_seconds(*command, repeats=1)
    return (scratch / "int8.tflite").read_bytes(), elapsed


def with_tensorflow(path: Path, samples: list[Sample]) -> tuple[bytes, float]:
    models = []
    with graphs.converter_for(path) as converter:
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        converter.representative_dataset = lambda: iter(samples)
        elapsed = graphs.seconds(lambda: models.append(converter.convert()))
    return models[0], elapsed


def measure(
    path: Path, scratch: Path, calibration: list[Sample] | int, test: list[Sample] | None = None
) -> tuple[Any, Any]:
    """Prints a row, and gives the two quantized models' interpreters, loco's first."""
    plain = scratch / "float.tflite"
    subprocess.run([graphs.BIN / "loco", "convert", path, "-o", plain, "--quiet"], check=True)
    exact = interpreter_for(plain.read_bytes())
    ports = exact.get_input_details()
    samples = draw(ports, calibration, seed=0) if isinstance(calibration, int) else calibration
    test = test or draw(ports, MEASURED_SAMPLES, seed=1)
    want = outputs(exact, test)
    our_model, our_time = with_loco(path, [port["name"] for port in ports], samples, scratch)
    their_model, their_time = with_tensorflow(path, samples)
    ours, theirs = interpreter_for(our_model), interpreter_for(their_model)
    noise = [f"{decibels(want, outputs(each, test)):.1f}" for each in (ours, theirs)]
    latency = statistics.median(
        graphs.seconds(ours.invoke) / graphs.seconds(theirs.invoke) for _ in range(25)
    )
    graphs.print_row(path.stem, *noise, f"{latency:.2f}", f"{our_time:.2f}", f"{their_time:.2f}")
    return ours, theirs


def print_header() -> None:
    graphs.print_header(
        "Network", "loco dB", "TensorFlow dB", "Latency ratio", "loco s", "TensorFlow s"
    )


def main() -> None:
    parser = graphs.parser(__doc__)
    parser.add_argument("--samples", type=int, default=100, help="how many to calibrate on")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        paths = graphs.chosen(arguments.graphs, Path(folder))
        print_header()
        for path in paths:
            measure(path, Path(folder), arguments.samples)


if __name__ == "__main__":
    main()
