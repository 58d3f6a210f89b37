"""Seeds the fuzz targets from the files that the tests write, and runs each for a while."""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-fuzz"
SEPARATOR = b"\n--part--\n"
MOST_BYTES = 24_000
MOST_SAVED_MODEL_BYTES = 100_000
TARGET_OF = {
    ".circle": "flatbuffer",
    ".tflite": "flatbuffer",
    ".pb": "graphdef",
    ".pbtxt": "pbtxt",
    ".mlir": "mlir",
    ".npy": "npy",
}
# These name the nodes of the graph in Targets.cpp.
OPTION_SEEDS = [
    (
        "info",
        b"input, x:0, TF_FLOAT, [2, ?] # one\r\ninput, n, TF_INT32, []\noutput, y, TF_FLOAT, [2]",
    ),
    (
        "customop",
        b'custom_op { name: "y" op: "Mystery" attr { key: "dtype" value { type: DT_FLOAT } }\n'
        b'  attr { key: "output_shape" value { shape { dim { size: 2 } } } } }',
    ),
    ("ports", SEPARATOR.join([b"x=2x?x3xf32", b"n=[0, -1]", b"y"])),
    ("ports", SEPARATOR.join([b"n=1,i32", b"x=[[1.5, 2], [3, 4]]", b"sum:0"])),
]
TARGETS = sorted({*TARGET_OF.values(), "savedmodel", *(name for name, _ in OPTION_SEEDS)})


def translations(model: Path, loco: Path) -> Iterator[tuple[str, bytes]]:
    """The model in each other format that it can be brought into."""
    if model.suffix in (".pb", ".pbtxt"):
        verb, target = ("decode", "pbtxt") if model.suffix == ".pb" else ("encode", "graphdef")
        command = ["protoc", f"--{verb}=loco.proto.GraphDef", "Graph.proto"]
        schema = ROOT / "lib/Formats/GraphDef"
        done = subprocess.run(command, input=model.read_bytes(), capture_output=True, cwd=schema)
        yield target, done.stdout
    for name, stage in ("a.circle", "circle"), ("a.mlir", "loco"), ("a.mlir", "tf"):
        output = model.with_name(name)
        command = [str(loco), "convert", str(model), "-O0", "--emit", stage, "-o", str(output)]
        if subprocess.run(command, capture_output=True).returncode == 0:
            yield TARGET_OF[output.suffix], output.read_bytes()


def seeds_of(path: Path, loco: Path) -> Iterator[tuple[str, bytes]]:
    if path.name == "saved_model.pb":
        index = path.parent / "variables/variables.index"
        files = [path, index, index.with_suffix(".data-00000-of-00001")]
        yield "savedmodel", SEPARATOR.join(file.read_bytes() for file in files if file.exists())
    elif path.suffix in TARGET_OF and path.is_file() and path.stat().st_size <= MOST_BYTES:
        for case in path.read_bytes().split(b"\n// -----"):
            if path.suffix == ".mlir":
                lines = case.splitlines(keepends=True)
                case = b"".join(line for line in lines if not line.lstrip().startswith(b"//"))
            yield TARGET_OF[path.suffix], case
            with tempfile.TemporaryDirectory() as scratch:
                model = Path(scratch, "seed" + path.suffix)
                model.write_bytes(case)
                yield from translations(model, loco)


def most_bytes(target: str) -> int:
    return MOST_SAVED_MODEL_BYTES if target == "savedmodel" else MOST_BYTES


def add_seeds(folders: list[Path], loco: Path) -> None:
    paths = [path for folder in folders for path in sorted(folder.rglob("*"))]
    for target, data in [*OPTION_SEEDS, *(seed for path in paths for seed in seeds_of(path, loco))]:
        if 0 < len(data) <= most_bytes(target):
            folder = BUILD / "corpus" / target
            folder.mkdir(parents=True, exist_ok=True)
            (folder / hashlib.sha1(data).hexdigest()).write_bytes(data)


def fuzz(target: str, seconds: int) -> bool:
    finds = BUILD / "finds"
    finds.mkdir(exist_ok=True)
    log = finds / f"{target}.log"
    command = [
        str(BUILD / "bin/loco-fuzz"),
        f"--target={target}",
        f"-max_total_time={seconds}",
        f"-max_len={most_bytes(target)}",
        f"-artifact_prefix={finds}/{target}-",
        "-timeout=30",
        "-rss_limit_mb=4096",
        # Leaks are then looked for only at the end. A growing context looks like one to each run.
        "-detect_leaks=0",
        "-print_funcs=0",
        str(BUILD / "corpus" / target),
    ]
    with tempfile.TemporaryDirectory() as scratch, log.open("wb") as out:
        is_clean = subprocess.run(command, stderr=out, cwd=scratch).returncode == 0
    last = log.read_text(errors="replace").splitlines()[-1]
    print(f"{target}: {last}" if is_clean else f"{target}: FAILED, see {log}", flush=True)
    return is_clean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS, help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--seeds", type=Path, action="append", default=[], help="more models")
    parser.add_argument("--loco", type=Path, default=BUILD / "bin/loco", help="converts the seeds")
    options = parser.parse_args()
    own = [] if (BUILD / "corpus").exists() else [ROOT / "test", ROOT / "examples", BUILD / "test"]
    add_seeds(own + options.seeds, options.loco)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda target: fuzz(target, options.seconds), options.targets))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
