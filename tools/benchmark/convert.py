"""Times `loco convert`, as a whole process, beside TensorFlow's convert() call and cp."""

from __future__ import annotations

import tempfile
from pathlib import Path

import graphs


def measure(path: Path, scratch: Path) -> None:
    command = (graphs.BIN / "loco", "convert", path, "-o", scratch / "loco.tflite")
    ours = graphs.process_seconds(*command)
    copy = graphs.process_seconds("cp", "--reflink=never", path, scratch / "copy")
    with graphs.converter_for(path) as converter:
        theirs = graphs.seconds(converter.convert)
    graphs.print_row(
        path.stem,
        f"{path.stat().st_size / 2**20:.1f}",
        f"{ours * 1e3:.1f}",
        f"{copy * 1e3:.1f}",
        f"{theirs * 1e3:.0f}",
        f"{theirs / ours:.0f}",
        f"{graphs.peak_megabytes(*command):.0f}",
    )


def main() -> None:
    arguments = graphs.parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        paths = graphs.chosen(arguments.graphs, Path(folder))
        graphs.print_header(
            "Network", "File MiB", "loco ms", "cp ms", "TensorFlow ms", "Speed-up", "loco MiB"
        )
        for path in paths:
            measure(path, Path(folder))


if __name__ == "__main__":
    main()
