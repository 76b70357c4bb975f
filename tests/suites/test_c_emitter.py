"""The program cases again, through `--emit c` and a C compiler."""

import re
import signal

from cases import BUILD, CASES, RRC, Failure, main, run
from through_c import compilers_for


def check(case, tool, scratch):
    if case.header("EXPECT") == "error":
        return
    # Its name goes into the C file, where it has to stay text.
    source, code, program = scratch / 'a "b" ??*\\.rr', scratch / "case.c", scratch / "case"
    source.write_text(case.text)
    if (written := run([tool, source, "-g", "-o", code], seconds=60)).status:
        raise Failure(f"no C ({written.brief()})", written.err)
    for compiler in compilers_for(case.name):
        for step in ([*compiler, "-c", code, "-o", scratch / "case.o"],
                     ["cc", scratch / "case.o", BUILD / "libreussir_rt.a", "-no-pie", "-lm",
                      "-pthread", "-o", program]):
            if (built := run(step, seconds=120)).status:
                raise Failure(f"{step[0]} rejects it", built.err[:2000])
        ran = run([program])
        status = -signal.SIGABRT if case.header("EXPECT") == "panic" else 0
        if ran.status != status or case.header("ERR") not in ran.err:
            raise Failure(f"under {compiler[0]} it ends with {ran.brief()}", ran.err)
        if ran.out.splitlines() != re.findall(r"^// OUT: ?(.*)$", case.text, re.M):
            raise Failure(f"under {compiler[0]} it prints something else", ran.out)


main(__doc__, RRC, sorted((CASES / "programs").glob("*.rr")), check)
