"""Compiling what `rrc --emit c` writes, with whichever C compilers are installed."""

import os
import shutil
import zlib

STRICT = ["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-O1"]
COMPILERS = [command for command in (["cc", *STRICT], ["clang-22", *STRICT], ["tcc"])
             if shutil.which(command[0])]


def compilers_for(name):
    """Each case gets one of them, always the same; with EVERY_CC=1 it gets all."""
    if os.environ.get("EVERY_CC"):
        return COMPILERS
    return [COMPILERS[zlib.crc32(name.encode()) % len(COMPILERS)]]
