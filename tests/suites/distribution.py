"""Builds and installs as users do: from the tarball given, and from a clone of this repository.

Python, Autotools and C++ fail in the tarball's builds, and so does LLVM in those without it. Each
source tree is removed before the installed programs run.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cases import ROOT

FORBIDDEN = ("python python3 autoconf autoreconf automake aclocal libtoolize c++ g++ clang++ "
             "pkg-config").split()
HELLO = ('#[ffi(import)] fn show(n: i64) [{ println!("{n}"); }];\n'
         "#[main] fn start() { show(6 * 7) }\n")
JOBS = f"-j{os.cpu_count()}"


def output_of(command, folder, **settings):
    done = subprocess.run(command, cwd=folder, env={**os.environ, **settings}, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{command}:\n{done.stdout[-4000:]}"
    return done.stdout


def path_without(names, scratch):
    folder = scratch / "forbidden"
    folder.mkdir()
    for name in names:
        (folder / name).symlink_to(shutil.which("false"))
    return f"{folder}:{os.environ['PATH']}"


def install(source, scratch, flags, path):
    """Unoptimized, which builds three times as fast. Returns the installed rrc."""
    prefix = scratch / "prefix"
    output_of(["./configure", f"--prefix={prefix}", "CFLAGS=-O0", *flags], source, PATH=path)
    output_of(["make", JOBS, "install"], source, PATH=path)
    shutil.rmtree(source)
    rrc, elsewhere = prefix / "bin" / "rrc", scratch / "a folder elsewhere"
    elsewhere.mkdir()
    (elsewhere / "hello.rr").write_text(HELLO)
    assert output_of([rrc, "run", "hello.rr"], elsewhere, PATH=path) == "42\n"
    for name in ("share/man/man1/rrc.1", "share/bash-completion/completions/rrc-opt"):
        assert (prefix / name).is_file(), name
    return rrc


def unpack(scratch):
    output_of(["tar", "xf", Path(sys.argv[1]).resolve()], scratch)
    return next(scratch.glob("rrc-*"))


def from_tarball(scratch):
    rrc = install(unpack(scratch), scratch, [], path_without(FORBIDDEN, scratch))
    assert "LLVM" in output_of([rrc, "--version"], scratch)


def from_clone(scratch):
    output_of(["git", "clone", ROOT.as_uri(), "clone"], scratch)
    output_of(["autoreconf", "--install"], scratch / "clone")
    install(scratch / "clone", scratch, [], os.environ["PATH"])


def check_other_outputs(rrc, scratch, debugging):
    folders = [scratch / "here", scratch / "over there"]
    for folder in folders:
        folder.mkdir()
        (folder / "hello.rr").write_text(HELLO)
        output_of([rrc, "hello.rr", *debugging, "-o", "hello.so"], folder)
    assert len({(folder / "hello.so").read_bytes() for folder in folders}) == 1
    assert output_of([rrc, "run", "hello.rr", "--relocation-mode", "static"], folders[0]) == "42\n"


def without_llvm(scratch, compiler):
    path = path_without([*FORBIDDEN, "llvm-config-22", "llvm-config-19", "llvm-config"], scratch)
    rrc = install(unpack(scratch), scratch, ["--without-llvm", f"CC={compiler}"], path)
    assert "LLVM" not in output_of(["ldd", rrc], scratch)
    for program in ("examples/life.rr", "tests/lit/schedules/sines.rr"):
        assert "bit for bit" in output_of([rrc, "check", ROOT / program], scratch)
    check_other_outputs(rrc, scratch, [] if compiler == "tcc" else ["-g"])
    output_of([sys.executable, "-B", ROOT / "tests" / "suites" / "test_programs.py", "--tool", rrc],
              scratch, LEVELS="none")


for name in ("CC", "CFLAGS", "MAKEFLAGS"):
    os.environ.pop(name, None)
for build, *arguments in [(from_tarball,), (from_clone,), (without_llvm, "gcc"),
                          (without_llvm, "clang-22"), (without_llvm, "tcc")]:
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), *arguments)
    print("PASS:", build.__name__, *arguments, flush=True)
