"""lit's configuration. RRC_BUILD names the build folder, and CC the C compiler."""

import os
import shutil
from pathlib import Path

import lit.formats

config = globals()["config"]
here = Path(__file__).resolve().parent
build = Path(os.environ.get("RRC_BUILD", here.parent.parent / "build")).resolve()

config.name = "rrc"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".rr", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(build / "lit")

# The versioned name of one tool leads to the folder that holds them all under their plain names.
tools = Path(shutil.which("FileCheck-22") or shutil.which("FileCheck") or ".").resolve().parent
config.environment["PATH"] = os.pathsep.join([str(build), str(tools), os.environ["PATH"]])
for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.substitutions.append(("%cc", os.environ.get("CC", "cc")))
config.substitutions.append(("%runtime", str(build / "libreussir_rt.a")))
