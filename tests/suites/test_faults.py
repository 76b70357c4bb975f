"""Runs cases that need more than one command: linking with C, a second library, a cap on memory.

Each `// HOLDS:` line of a case is a bash command that must succeed. It runs in a scratch copy of
the cases' folder, with rrc and rrc-opt on PATH, the case in $S, the runtime in $RT, and these:
  prints WORDS CMD...   CMD succeeds, and its output is WORDS
  exits N CMD...        CMD ends with status N
  runs WORDS [FLAG]...  the program prints WORDS at every -O level, with the verifiers on
  loops WORDS           the same, in a stack of 256 KiB
  refused CMD...        CMD refuses a schedule, without crashing
  entry WORDS [FLAG]... the MLIR function @entry returns WORDS when C calls it
  watched CMD...        CMD succeeds, and valgrind, if it is there, finds no fault and no leak
  frees_all WORDS       the program prints WORDS while it is watched
  bufferized WORDS [OPTION]  the same after rrc-opt's bufferization and deallocation
"""

import os
import re
import shutil
from pathlib import Path

from cases import CASES, RRC, Case, Failure, main, run

FOLDER = CASES / "faults"
FUNCTIONS = r"""
prints() {
  local got
  got=$("${@:2}") && [[ $(echo $got) == "$1" ]] ||
    { echo "wanted '$1', got '$(echo $got)'" >&2; false; }
}
exits() {
  "${@:2}" >/dev/null
  local got=$?
  [[ $got == "$1" ]] || { echo "wanted exit $1, got $got" >&2; false; }
}
runs() {
  for level in none default aggressive; do
    prints "$1" rrc run "$S" -O $level --verify-each "${@:2}" || return
  done
}
loops() {
  for level in none default aggressive; do
    rrc "$S" -O $level --verify-each -o program.o &&
      cc hosts/plain_main.c program.o "$RT" -lm -pthread -o program &&
      (ulimit -s 256; prints "$1" ./program) || return
  done
}
refused() {
  "$@" >/dev/null 2>refusal
  [[ $? == [12] ]] && grep -q 'error: failed to' refusal
}
entry() {
  rrc "$S" "${@:2}" -o entry.o && cc hosts/entry.c entry.o "$RT" -lm -pthread -o entry &&
    prints "$1" ./entry
}
watched() {
  hash valgrind 2>/dev/null || { "$@"; return; }
  valgrind -q --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=all "$@"
}
frees_all() {
  rrc "$S" --allocator system -t executable -o program && prints "$1" watched ./program
}
bufferized() {
  local options="bufferize-function-boundaries allow-return-allocs-from-loops $2"
  rrc-opt "$S" --one-shot-bufferize="$options" --buffer-deallocation-pipeline -o buffers.mlir &&
    S=buffers.mlir frees_all "$1"
}
"""


def check(case: Case, tool: str, scratch: Path) -> None:
    programs = Path(tool).resolve().parent
    shutil.copytree(FOLDER / "hosts", scratch / "hosts", copy_function=shutil.copyfile)
    (scratch / "hosts").chmod(0o700)  # The sources are read-only under `make distcheck`.
    source = scratch / f"case{case.file.suffix}"
    source.write_text(case.text)
    setting = [f"PATH={programs}:{os.environ['PATH']}", f"S={source.name}",
               f"RT={programs}/libreussir_rt.a"]
    commands = re.findall(r"^// HOLDS: (.*)$", case.text, re.M)
    if not commands:
        raise Failure("it has no HOLDS line")
    for command in commands:
        done = run(["env", "-C", scratch, *setting, "bash", "-c", FUNCTIONS + command], seconds=120)
        if done.status:
            raise Failure(f"`{command[:70]}` gave {done.brief()}", done.err)


if __name__ == "__main__":
    main(__doc__, RRC, sorted([*FOLDER.glob("*.rr"), *FOLDER.glob("*.mlir")]), check)
