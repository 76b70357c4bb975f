"""Compiling what `rrc --emit c` writes, with whichever C compilers are installed."""

import os
import shutil
import zlib

from cases import BUILD, RRC, Failure, run

STRICT = ["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-O1"]
COMPILERS = [command for command in (["cc", *STRICT], ["clang-22", *STRICT], ["tcc"])
             if shutil.which(command[0])]


def compilers_for(name):
    """Each case gets one of them, always the same; with EVERY_CC=1 it gets all."""
    if os.environ.get("EVERY_CC"):
        return COMPILERS
    return [COMPILERS[zlib.crc32(name.encode()) % len(COMPILERS)]]


def build_through_c(source, compiler, *flags):
    """Returns the program, which lies beside the source."""
    code, program = source.with_suffix(".c"), source.with_suffix(".exe")
    for step in ([RRC, source, *flags, "-o", code],
                 [*compiler, "-c", code, "-o", source.with_suffix(".o")],
                 ["cc", source.with_suffix(".o"), BUILD / "libreussir_rt.a", "-no-pie", "-lm",
                  "-pthread", "-o", program]):
        if (built := run(step, seconds=200)).status:
            raise Failure(f"{step[0]} fails ({built.brief()})", built.err[:2000])
    return program
