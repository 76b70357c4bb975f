"""The oracle: MLIR's own tools, which the suites compare rrc with.

If RRC_ORACLE_CACHE names a folder, each answer is kept there under its command and standard input.
The key holds neither the tools' version nor the contents of a file that the command names, so the
folder must not outlive one run of the checks, and input that varies must come on standard input.
"""

import hashlib
import json
import os
import re
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

from cases import MISSING, TIMED_OUT, Failure, Outcome, run

MLIR_OPT = "mlir-opt-22"
MLIR_RUNNER = "mlir-runner-22"
MLIR_TRANSLATE = "mlir-translate-22"
# MLIR copies a strided memref with a function of this library.
RUNNER_LIBRARY = Path(shutil.which(MLIR_RUNNER) or ".").resolve().parent.parent.joinpath(
    "lib", "libmlir_c_runner_utils.so.22.1")
LOWERING = [
    "--convert-linalg-to-loops", "--lower-vector-mask",
    "--scf-forall-to-for", "--convert-vector-to-scf", "--expand-strided-metadata", "--lower-affine",
    "--convert-scf-to-cf", "--arith-expand", "--convert-vector-to-llvm", "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
TO_BUFFERS = [
    "--transform-interpreter", "--test-transform-dialect-erase-schedule",
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops",
    "--lower-vector-multi-reduction", "--lower-vector-mask", "--test-vector-gather-lowering",
]
# MLIR has no pass that lowers these two ops.
LOWER_PACKS = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %pack = transform.structured.match ops{["linalg.pack"]} in %root
      : (!any) -> !transform.op<"linalg.pack">
    %0:3 = transform.structured.lower_pack %pack {lowerPadLikeWithInsertSlice = false}
      : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">,
         !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!any) -> !transform.op<"linalg.unpack">
    %1:4 = transform.structured.lower_unpack %unpack {lowerUnpadLikeWithExtractSlice = false}
      : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">,
         !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">,
         !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}""".replace("!any", "!transform.any_op")
CONSTANT = re.compile(r"\s*(%[\w$.-]+) = arith\.constant (.*)")


def ask(command: list[str], stdin: str, seconds: int = 20) -> Outcome:
    """Like run(), but through the cache."""
    folder = os.environ.get("RRC_ORACLE_CACHE")
    if not folder:
        return run(command, stdin, seconds)
    entry = Path(folder, hashlib.sha256(json.dumps([command, stdin]).encode()).hexdigest())
    if entry.exists():
        return Outcome(**json.loads(entry.read_text()))
    outcome = run(command, stdin, seconds)
    # A signal, a time-out or a missing program may be the machine's doing, and not recur.
    if outcome.status >= 0 and outcome.status not in (TIMED_OUT, MISSING):
        # Suites run in parallel, so an entry gets its name only once it is complete.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            json.dump(asdict(outcome), draft)
        os.replace(draft.name, entry)
    return outcome


def answer(command: list[str], stdin: str) -> str:
    """What the command prints. It must succeed."""
    outcome = ask(command, stdin)
    if outcome.status:
        raise Failure(f"{command[0]} rejects its input ({outcome.brief()})", stdin)
    return outcome.out


def main_result(ir: str) -> str:
    """What the module's `@main() -> i64` returns, under MLIR's own lowering and runner."""
    # In generic form, the data of a global has a tensor type too.
    if re.search(r"\btensor<|vector\.multi_reduction", ir) and '"builtin.module"' not in ir:
        module = ir.rstrip()
        inside = module.endswith("}") and re.search(r"^module\b", module, re.M)
        module = module[:-1] + LOWER_PACKS + "}" if inside else module + LOWER_PACKS
        lowered = answer([MLIR_OPT, *TO_BUFFERS, *LOWERING], module)
    else:
        lowered = answer([MLIR_OPT, *LOWERING], ir)
    return answer([MLIR_RUNNER, "-e", "main", "--entry-point-result=i64",
                   f"--shared-libs={RUNNER_LIBRARY}"], lowered).strip()


def reprint(ir: str, *flags: str) -> str:
    return answer([MLIR_OPT, "--allow-unregistered-dialect", *flags], ir)


def normal_form(ir: str, *passes: str) -> list[str]:
    """The lines of the IR after these passes and CSE. Each constant is written at its uses, so
    that the order of the constants makes no difference."""
    constants: dict[str, str] = {}
    lines = []
    for line in reprint(ir, *passes, "--cse").splitlines():
        if "func.func" in line:
            constants = {}
        if found := CONSTANT.fullmatch(line):
            constants[found[1]] = f"<{found[2]}>"
        else:
            lines.append(re.sub(r"%[\w$.-]+", lambda use: constants.get(use[0], use[0]), line))
    return lines
