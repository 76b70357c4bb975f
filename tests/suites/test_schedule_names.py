"""Checks which loops, stages and arrays a schedule gets when it asks for them by name.

Each case is a program whose schedule prints outlines. Its `// SHOWS:` lines are the loops in them,
without the source lines. A case that must fail or warn has `// ERR:` lines instead, or as well.
The outlines must be the same at every -O level, from a dump of either stage that holds the
schedule, and from a dump that has been through rrc-opt. `// ONLY: from source` leaves out the
dumps.
"""

import re
from pathlib import Path

from cases import CASES, RRC, RRC_OPT, Case, Failure, Outcome, main, run, succeed

INLINE_ENTRY = "--transform-interpreter=entry-point=__reussir_inline_transform"
OUTLINE = re.compile(r"^( *(?:\S+: )?(?:for \S+ trip|scf\.while).*) \(line \d+\)\n", re.M)


def lines_of(case: Case, key: str) -> list:
    return re.findall(rf"^// {key}: ?(.*)$", case.text, re.M)


def check_outline(case: Case, outcome: Outcome, way: str) -> None:
    if bool(outcome.status) != (case.header("EXPECT") == "error"):
        raise Failure(f"{way}: {outcome.brief()}", outcome.err)
    # A dump keeps a name without its `%` or `@`.
    shown = OUTLINE.findall(re.sub("[%@]", "", outcome.out + outcome.err))
    if shown != lines_of(case, "SHOWS"):
        raise Failure(f"{way}: the outline differs", "\n".join(shown))


def check_messages(case: Case, outcome: Outcome) -> None:
    for text in lines_of(case, "ERR"):
        if text not in outcome.err:
            raise Failure(f"no message says `{text}`", outcome.err)
    if re.search("warning|error", outcome.err, re.I) and not lines_of(case, "ERR"):
        raise Failure("there is a message", outcome.err)


def check(case: Case, tool: str, scratch: Path) -> None:
    def schedule(file: Path, level: str = "default") -> Outcome:
        return run([tool, file, "-O", level, "--emit", "mlir-scheduled", "-o", scratch / "out"])

    source, dump = scratch / f"case{case.file.suffix}", scratch / "dump.mlir"
    source.write_text(case.text)
    for level in ("none", "default", "aggressive", "size"):
        outcome = schedule(source, level)
        check_outline(case, outcome, f"-O {level}")
        check_messages(case, outcome)
    if case.header("ONLY"):
        return
    for stage in ("mlir", "mlir-kernel"):
        succeed([tool, source, "--emit", stage, "-o", dump])
        check_outline(case, schedule(dump), f"from --emit {stage}")
    again = succeed([RRC_OPT, dump])
    if again.strip() != dump.read_text().strip():
        raise Failure("rrc-opt prints the dump differently", again)
    check_outline(case, run([RRC_OPT, INLINE_ENTRY, "-o", scratch / "out"], again), "in rrc-opt")


main(__doc__, RRC, sorted((CASES / "names").iterdir()), check)
