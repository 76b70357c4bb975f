"""make and ninja read rrc's depfiles correctly, whatever characters the paths hold."""

import os
import shlex
import shutil
import time
from pathlib import Path

from cases import RRC, Failure, check_all, run

SCRIPT = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%m: !transform.any_op) { transform.yield }
}
"""
# ninja has no way to spell the names in FOR_MAKE.
FOR_BOTH = ["a=b", "=a", "+=", "a b", "a#b", "a$b", "a:b", "a%b", "a[1]", "a,(b)", "é", "a\\ b"]
FOR_MAKE = ["a*b", "a?b", "a;b", "a&b", "a'\"b"]


def makefile(command: str) -> str:
    """The output's name is not spelled here, so that the test shares no mistake with rrc."""
    return f"%.ll:\n\t@{command.replace('$', '$$')}\n-include deps\n"


def ninja_file(output: str, command: str, log: bool) -> str:
    target = output.replace("$", "$$").replace(" ", "$ ").replace(":", "$:")
    return (f"rule rrc\n  command = {command.replace('$', '$$')}\n  depfile = deps\n"
            + ("  deps = gcc\n" if log else "") + f"build ./{target}: rrc\n")


def check(item: tuple, scratch: Path) -> None:
    tool, name, source = (*item, f"{item[1]}.rr")[:3]
    script, output = f"{name}.mlir", f"{name}.ll"
    (scratch / source).write_text("")
    (scratch / script).write_text(SCRIPT)
    command = shlex.join([RRC, source, "--transform-script", script, "-o", output,
                          "--depfile", "deps"]) + " && echo >>runs"
    if tool == "make":
        (scratch / "Makefile").write_text(makefile(command))
    else:
        (scratch / "build.ninja").write_text(ninja_file(output, command, tool.endswith("log")))

    def expect_runs(count: int, when: str) -> None:
        # make would take a goal with `=` for an assignment, but finds it first in the depfile.
        goal = [] if tool != "make" or "=" in output else [output]
        is_first = tool == "make" and not (scratch / "deps").exists()
        done = run(["env", "-C", scratch, "-u", "MAKELEVEL", "-u", "MAKEFLAGS", tool.split()[0],
                    *(["first.ll"] if is_first else goal)])
        if done.status or (scratch / "runs").read_text() != "\n" * count:
            raise Failure(f"wrong {when}", done.out + done.err)

    for file in (source, script):
        os.utime(scratch / file, (1, 1))
    expect_runs(1, "at first")
    expect_runs(1, "when nothing has changed")
    for count, file in enumerate((source, script), 2):
        os.utime(scratch / file, (time.time() + 100,) * 2)
        expect_runs(count, f"when {file} has changed")
        os.utime(scratch / file, (1, 1))


items = [("make", name) for name in FOR_BOTH + FOR_MAKE]
items += [("make", name, "plain.rr") for name in FOR_BOTH]
if shutil.which("ninja"):
    items += [(tool, name) for tool in ("ninja", "ninja with its log") for name in FOR_BOTH]
else:
    print("SKIP ninja: `./dev packages` installs it")
check_all(items, " ".join, check)
