"""A folder of src/ includes headers only from the folders before it, and only one sees LLVM."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
# Every folder with C in it.
LAYERS = """
    support
    ir ir/interfaces ir/parse ir/print
    target
    dialect/ub dialect/arith dialect/math dialect/cf dialect/func dialect/gpu dialect/memref
    dialect/affine dialect/tensor dialect/scf dialect/bufferization dialect/vector dialect/linalg
    dialect/llvm dialect/reussir dialect
    analysis/integers analysis analysis/memory analysis/dependence
    passes
    rewrites/loops rewrites/loops/vectorize
    rewrites/stages
    rewrites/memref rewrites/tensor rewrites/vector rewrites/vector/patterns
    rewrites/linalg rewrites/linalg/tiling rewrites/linalg/layout rewrites/linalg/vectorize
    rewrites/bufferize
    transform/interpreter transform/core transform/extensions transform/extensions/structured
    transform
    frontend/syntax frontend/check frontend/emit frontend
    lower lower/ownership/verifier lower/ownership lower/kernel lower/exports lower/math
    lower/threads
    lower/to_llvm lower/emit_llvm lower/emit_c
    explain
    pipeline
    api
    tools tools/opt tools/rrc tools/rrc/check tools/rrc/tune
""".split()
INCLUDE = re.compile(r'^#\s*(?:include|define OPS_FILE) ["<]([\w./-]+)[">]', re.M)


def layer(path: str) -> str:
    return path.rpartition("/")[0]


def fault(path: str, header: str) -> str:
    """Why the file at `path` may not include `header`; empty if it may."""
    if ".." in header:
        return "climbs out of its folder"
    if header.split("/")[0] in ("llvm", "llvm-c"):
        return "" if path.startswith("src/lower/emit_llvm/") else "only the emitter sees LLVM"
    if not (ROOT / "src" / header).is_file():
        return ""
    if not path.startswith("src/"):
        return "must stand alone"
    if path.startswith("src/analysis/") and header.startswith("dialect/reussir/"):
        return "an analysis asks the ownership interface"
    own, other = layer(path.removeprefix("src/")), layer(header)
    if own not in LAYERS or other not in LAYERS:
        return "a folder is missing from LAYERS"
    return "comes later" if LAYERS.index(other) > LAYERS.index(own) else ""


def unmapped_folders() -> list:
    """Those that the table in docs/architecture.md lacks. One line there covers all dialects."""
    page = (ROOT / "docs" / "architecture.md").read_text()
    return [folder for folder in LAYERS
            if not folder.startswith("dialect/") and not re.search(f"`src/{folder}[`/]", page)]


def check_the_check() -> None:
    assert fault("src/ir/op.c", "passes/pass.h") and not fault("src/ir/op.c", "support/vec.h")
    assert fault("src/frontend/syntax/lexer.c", "frontend/check/ty.h")
    assert fault("src/dialect/arith/arith.c", "dialect/scf/scf.h")
    assert fault("src/analysis/memory/alias.c", "dialect/reussir/reussir.h")
    assert fault("src/tools/rrc/main.c", "llvm-c/Core.h")
    assert fault("src/new/file.c", "ir/op.h") and fault("runtime/main.c", "support/base.h")


def main() -> None:
    check_the_check()
    files = [file for folder in ("src", "include", "runtime")
             for file in sorted((ROOT / folder).rglob("*")) if file.suffix in (".c", ".h", ".def")]
    faults = [f"{file.relative_to(ROOT)}: {header}: {reason}" for file in files
              for header in INCLUDE.findall(file.read_text())
              if (reason := fault(str(file.relative_to(ROOT)), header))]
    faults += [f"docs/architecture.md does not mention src/{name}" for name in unmapped_folders()]
    print(*faults, f"{len(files)} files, {len(faults)} faults", sep="\n")
    sys.exit(1 if faults or not files else 0)


main()
