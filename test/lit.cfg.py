# ruff: noqa: F821
import os
from pathlib import Path

import lit.formats

config.name = "loco"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".pbtxt", ".test"]
config.excludes = ["Inputs", "unit", "differential", "interop"]
config.test_source_root = str(Path(__file__).parent)
config.environment["PATH"] = os.pathsep.join(
    [config.loco_bin, config.llvm_bin, config.environment["PATH"]]
)
config.substitutions.append(("%{root}", str(Path(__file__).parent.parent)))
config.substitutions.append(("%{bin}", config.loco_bin))
