"""Compares loco with TensorFlow, op by op: `python3 test/differential [PATTERN]`."""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

import arithmetic
import control
import harness
import layout
import network
import saved_models


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="runs the cases whose names match")
    parser.add_argument("--loco", type=Path, default=Path(__file__).parents[2] / "build/bin/loco")
    options = parser.parse_args()
    checks = [
        (f"{family.__name__}/{case.name}", case, check)
        for family, check in (
            (arithmetic, harness.check),
            (layout, harness.check),
            (network, harness.check),
            (control, harness.check),
            (saved_models, saved_models.check),
        )
        for case in family.cases()
    ]
    total = failures = 0
    for name, case, check in checks:
        if not re.search(options.pattern, name):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            problems = check(case, options.loco, Path(scratch))
        total += 1
        failures += bool(problems)
        for problem in problems:
            print(f"{name}: {problem}", flush=True)
    print(f"{total - failures} of {total} cases pass")
    return int(failures > 0 or total == 0)


sys.exit(main())
