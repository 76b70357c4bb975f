"""The man pages name every flag of --help, and bash completes commands, flags and values."""

import re

from cases import ROOT, RRC, RRC_OPT, run

FLAG = re.compile(r"--[a-z][a-z0-9-]+")


def check_man_page(program, page):
    text = run([program, "--help"]).out.split("\nPASSES")[0]
    flags = {found[0] for line in text.splitlines() if line.startswith("  ")
             and (found := FLAG.search(line)) and line.lstrip().startswith("-")}
    described = set(FLAG.findall((ROOT / "man" / page).read_text().replace("\\-", "-")))
    assert len(flags) > 20 and flags <= described, flags - described


def completions(*words):
    script = ('source "$0"; cd /; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
              '_rrc "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
    return run(["bash", "-c", script, ROOT / "man" / "completion.bash", *words]).out.split()


check_man_page(RRC, "rrc.1")
check_man_page(RRC_OPT, "rrc-opt.1")
assert completions(RRC, "ex") == ["explain"]
assert completions(RRC, "a.rr", "--link-") == ["--link-arg", "--link-lib"]
assert completions(RRC, "a.rr", "--emit", "mlir-s") == ["mlir-scheduled"]
assert completions(RRC, "a.rr", "--color", "=", "a") == ["auto", "always"]
assert completions(RRC, "a.rr", "-o", "x") == []
assert completions(RRC_OPT, "--canon") == ["--canonicalize"]
