# ruff: noqa: F821
import os
from pathlib import Path

import lit.formats

config.name = "loco"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".pbtxt", ".test"]
config.excludes = ["Inputs", "unit", "differential", "fuzz", "interop"]
config.test_source_root = str(Path(__file__).parent)
config.environment["PATH"] = os.pathsep.join(
    [config.loco_bin, config.llvm_bin, config.environment["PATH"]]
)
config.substitutions.append(("%{root}", str(Path(__file__).parent.parent)))
# The sanitizers reserve far more address space than this.
cap = "prlimit --as=1000000000" if "static" in config.available_features else "env"
config.substitutions.append(("%{capped}", cap))
config.substitutions.append(("%{bin}", config.loco_bin))
