"""Runs the compiler, and keeps what it makes in a cache that processes may share.

The cache holds libraries, each named for its contents, and records. A record is named for all that
is known before the compiler runs. It lists the files that the compiler then read, with their
digests, and the library that came of them.
"""

import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Optional, Union

from ._errors import CompileError

Program = Union[Path, bytes]  # A file, or source text.
BRIDGE_SOURCE = Path(__file__).with_name("bridge.c")


@dataclass
class Library:
    """A shared library in the cache."""

    name: str
    exports: list[dict[str, Any]]  # As `rrc --emit signatures` gives them.
    warnings: str
    digests: dict[str, str]

    @property
    def path(self) -> Path:
        return cache_folder() / self.name


def cache_folder() -> Path:
    shared = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("RRC_CACHE") or Path(shared, "rrc")).absolute()


# ---- The compiler ----

def find_compiler() -> Path:
    wanted = os.environ.get("RRC")
    found = shutil.which(wanted or "rrc")
    if not found:
        raise FileNotFoundError(f"$RRC is `{wanted}`, which is not a program" if wanted else
                                "the compiler `rrc` is not on PATH; install it, or name it in $RRC")
    return Path(found).absolute()


def run_compiler(program: Program, *words: Union[str, Path]) -> tuple[bytes, str]:
    """Its output, and its warnings."""
    name, text = ("-", program) if isinstance(program, bytes) else (str(program), b"")
    done = subprocess.run([find_compiler(), name, "--from", "rr", "-O", "aggressive", *words],
                          input=text, capture_output=True, check=False)
    diagnostics = done.stderr.decode(errors="replace").strip()
    if done.returncode != 0:
        raise CompileError(diagnostics or f"the compiler ended with status {done.returncode}")
    return done.stdout, diagnostics


def without_link_flags(flags: list[str]) -> list[str]:
    """The compiler refuses these for a stage that it does not link."""
    linking = ("--linker", "--link-arg", "--link-lib")
    return [word for before, word in zip(["", *flags], flags)
            if before not in linking and word.partition("=")[0] not in linking]


# ---- Digests ----

def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest_of_path(path: str) -> str:
    """A folder stands for the files directly in it."""
    files = sorted(Path(path).iterdir()) if os.path.isdir(path) else [Path(path)]
    return digest(repr([(file.name, digest(file.read_bytes()))
                        for file in files if file.is_file()]).encode())


def digests_of(paths: list[str]) -> dict[str, str]:
    return {path: digest_of_path(path) for path in paths}


def paths_in(flags: list[str]) -> list[str]:
    """The schedules and the libraries that the flags name."""
    values = [re.sub(r"^--[\w-]+=|@(entry|kernel)$", "", word) for word in flags]
    return [os.path.abspath(value) for value in values if os.path.exists(value)]


@functools.lru_cache(maxsize=None)
def processor() -> list[str]:
    """Code is for this processor, and machines may share a home folder."""
    first = Path("/proc/cpuinfo").read_text().partition("\n\n")[0]
    return re.findall(r"^(?:flags|Features|isa|cpu)\s*:.*", first, re.M)


def key_of(program: Program, flags: list[str]) -> str:
    """The compiler's file stands for its version, which only running it could tell."""
    compiler = find_compiler()
    status = compiler.stat()
    known = (program, flags, digests_of(paths_in(flags)), compiler, status.st_size,
             status.st_mtime_ns, processor(), digest_of_path(__file__))
    return digest(repr(known).encode())


# ---- The cache ----

def look_up(key: str) -> Optional[Library]:
    try:
        library = Library(**json.loads((cache_folder() / f"{key}.json").read_bytes()))
        is_whole = library.name == digest(library.path.read_bytes()) + ".so"
    except (FileNotFoundError, ValueError):
        return None
    return library if is_whole and digests_of(list(library.digests)) == library.digests else None


def link(program: Program, flags: list[str], scratch: Path) -> tuple[str, str]:
    """The name of a new library in the cache, and the warnings."""
    output = scratch / "library.so"
    _, warnings = run_compiler(program, *flags, "--emit", "dynlib", "-o", output)
    name = digest(output.read_bytes()) + ".so"
    output.replace(cache_folder() / name)
    return name, warnings


def with_rivals(files: list[str]) -> list[str]:
    """The compiler reads `part/mod.rr` only while there is no `part.rr`."""
    return files + [file.removesuffix("/mod.rr") + ".rr"
                    for file in files if file.endswith("/mod.rr")]


def compile_exports(program: Program, flags: list[str], scratch: Path) -> Library:
    """Tries again if a file changes meanwhile: a library must match its signatures."""
    files = [str(program)] if isinstance(program, Path) else []
    while True:
        before = digests_of(files)
        text, _ = run_compiler(program, *without_link_flags(flags), "--emit=signatures", "-o", "-")
        described = json.loads(os.fsdecode(text))
        files = with_rivals(described["files"][isinstance(program, bytes):])
        if set(files) != set(before):
            continue
        name, warnings = link(program, flags, scratch)
        if digests_of(files) == before:
            return Library(name, described["exports"], warnings, before)


def build(program: Program, flags: list[str], has_exports: bool = True) -> Library:
    if isinstance(program, Path):
        program.open("rb").close()  # A file that cannot be read gets Python's own error.
    key = key_of(program, flags)
    library = look_up(key)
    if library:
        return library
    cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
        scratch = Path(folder)
        library = (compile_exports(program, flags, scratch) if has_exports else
                   Library(link(program, flags, scratch)[0], [], "", {}))
        record = scratch / "record.json"
        record.write_text(json.dumps(asdict(library)))
        record.replace(cache_folder() / f"{key}.json")
    return library


def build_bridge() -> Library:
    """rrc knows a C compiler, since it links with one, and adds its runtime."""
    flags = ["--link-lib", str(BRIDGE_SOURCE), "--link-arg=-O2", "--link-arg=-fPIC"]
    return build(b"", flags, has_exports=False)
