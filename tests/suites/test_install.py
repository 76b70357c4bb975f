"""Installs into a scratch folder, and uses the programs and both libraries from there."""

import os
import shlex
import shutil
import tempfile
from pathlib import Path

from cases import BUILD, ROOT, run

CC = shlex.split(os.environ.get("CC", "cc"))
SANITIZERS = os.environ.get("RRC_SANITIZER_FLAGS", "").split()
VALGRIND = ["valgrind", "-q", "--error-exitcode=99", "--leak-check=full"]


def output_of(*command: object) -> str:
    outcome = run(list(command), seconds=300)
    assert outcome.status == 0, f"{command}: {outcome.err}"
    return outcome.out


def check_library(prefix: Path, libdir: Path, scratch: Path) -> None:
    for library, flags in (("librrc.so", ["-D"]), ("librrc.a", [])):
        listing = output_of("nm", "-g", "--defined-only", "-j", *flags, libdir / library).split()
        names = [name for name in listing if not name.endswith(":")]
        assert "rrc_context_create" in names
        assert all(name.startswith("rrc_") for name in names), names

    flags = output_of("pkg-config", f"--define-variable=prefix={prefix}", "--cflags", "--libs",
                      libdir / "pkgconfig" / "rrc.pc").split()
    static = [flag if flag != "-lrrc" else "-l:librrc.a" for flag in flags] + ["-lm"]
    valgrind = VALGRIND if shutil.which("valgrind") and not SANITIZERS else []
    for linking in (flags + [f"-Wl,-rpath,{libdir}"], static):
        output_of(*CC, *SANITIZERS, "-Wall", "-Wextra", "-Werror", ROOT / "examples/embed/embed.c",
                  *linking, "-o", scratch / "embed")
        printed = output_of(*valgrind, scratch / "embed")
        assert printed.startswith("loop 0: blocks of 32\nloop 1: blocks of 16\n"), printed
        assert "{host.block_size = 16 : i64}" in printed


def check_compiler(prefix: Path, scratch: Path) -> None:
    manual = prefix / "share" / "doc" / "rrc"
    assert (manual / "docs" / "learn" / "README.md").exists() and (manual / "README.md").exists()
    assert "Hello" in output_of(prefix / "bin" / "rrc", "run", manual / "examples" / "hello.rr")
    source = scratch / "answer.rr"
    source.write_text('#[ffi(import)] fn show(n: i64) [{ println!("{n}"); }];\n'
                      "#[main] fn start() { show(6 * 7) }\n")
    assert output_of(prefix / "bin" / "rrc", "run", source) == "42\n"


with tempfile.TemporaryDirectory() as folder:
    stage = Path(folder) / "stage"
    make = [os.environ.get("MAKE", "make"), "-s", "-C", BUILD, f"DESTDIR={stage}"]
    os.environ.pop("MAKEFLAGS", None)
    output_of(*make, "install")
    installed = next(stage.rglob("bin/rrc")).parent.parent
    check_library(installed, next(stage.rglob("librrc.a")).parent, Path(folder))
    check_compiler(installed, Path(folder))
    output_of(*make, "uninstall")
    assert not [path for path in stage.rglob("*") if not path.is_dir()]
