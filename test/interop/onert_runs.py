"""Runs loco's Circle output in Samsung's onert, and holds the values against `loco run`.

usage: onert_runs.py MODEL...     (needs `pip install onert numpy`)
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from onert import infer

LOCO = Path(__file__).resolve().parents[2] / "build" / "bin" / "loco"
DTYPES = {"f32": np.float32, "i32": np.int32, "i64": np.int64, "ui8": np.uint8, "i8": np.int8}


def loco(*words):
    return subprocess.run([LOCO, *words], check=True, capture_output=True, text=True).stdout


def random_input(port, random):
    *dims, element = port["type"].split(" ")[0].split("x")
    shape = [1 if dim == "?" else int(dim) for dim in dims]
    return random.uniform(0, 1 if element == "f32" else 100, shape).astype(DTYPES[element])


def relative_error(source, folder):
    model = folder / "model.circle"
    loco("convert", source, "-o", model)
    random = np.random.default_rng(0)
    ports = json.loads(loco("inspect", model, "--json"))["inputs"]
    inputs = [random_input(port, random) for port in ports]
    for index, value in enumerate(inputs):
        np.save(folder / f"{index}.npy", value)
    loco("run", source, *(folder / f"{i}.npy" for i in range(len(inputs))), "-o", folder)

    worst = 0.0
    for index, got in enumerate(infer.session(str(model), "cpu").infer(inputs)):
        want = np.load(folder / f"output_{index}.npy").astype(np.float64).ravel()
        worst = max(worst, np.abs(want - np.ravel(got)).max() / np.abs(want).max())
    return worst


if __name__ == "__main__":
    errors = []
    for path in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            errors.append(relative_error(path, Path(folder)))
        print(f"{Path(path).name}: {errors[-1]:.1e}", flush=True)
    assert errors and max(errors) < 2e-4
