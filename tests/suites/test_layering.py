"""A folder includes headers only from the folders before it, and only one includes LLVM's."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
LAYERS = ["support", "ir", "dialect", "analysis", "passes", "loops", "transform", "frontend",
          "lower", "driver", "api"]
INCLUDE = re.compile(r'^#\s*(?:include|define OPS_FILE) ["<]([\w./-]+)[">]', re.M)


def fault(path: str, header: str) -> str:
    """Why the file at `path` may not include `header`; empty if it may."""
    first = header.split("/")[0]
    if ".." in header:
        return "climbs out of its folder"
    if first in ("llvm", "llvm-c"):
        return "" if path.startswith("src/lower/emit_llvm/") else "only the emitter sees LLVM"
    if first not in LAYERS:
        return ""
    if not path.startswith("src/"):
        return "must stand alone"
    return "comes later" if LAYERS.index(first) > LAYERS.index(path.split("/")[1]) else ""


def main() -> None:
    assert fault("src/ir/op.c", "passes/pass.h") and fault("runtime/main.c", "support/base.h")
    assert fault("src/tools/main.c", "llvm-c/Core.h") and not fault("src/ir/op.c", "support/vec.h")
    files = [file for folder in ("src", "include", "runtime")
             for file in sorted((ROOT / folder).rglob("*")) if file.suffix in (".c", ".h", ".def")]
    faults = [f"{file.relative_to(ROOT)}: {header}: {reason}" for file in files
              for header in INCLUDE.findall(file.read_text())
              if (reason := fault(str(file.relative_to(ROOT)), header))]
    print(*faults, f"{len(files)} files, {len(faults)} faults", sep="\n")
    sys.exit(1 if faults or not files else 0)


main()
