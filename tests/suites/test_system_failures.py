"""A full disk, too little memory and an interrupt each get a message, and leave files as they were.
Output does not depend on the folder, the time or the addresses that memory is given."""

import os
import resource
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from cases import ROOT, RRC, RRC_OPT, Failure, check_all

PROGRAM = ('#[ffi(import)] fn show(n: i64) [{ println!("{n}"); }];\n'
           "#[main] fn start() { show(42) }\n")
SLOW_LINKER = '#!/bin/sh\necho partial >"$2"\necho started\nexec sleep 60\n'
MEBIBYTE = 1 << 20


def contents(folder: Path) -> dict:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def start(command: list, folder: Path, limit: tuple = ()) -> subprocess.Popen:
    def prepare() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if limit:
            resource.setrlimit(limit[0], (limit[1], limit[1]))

    return subprocess.Popen(command, cwd=folder, env={**os.environ, "TMPDIR": str(folder)},
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                            preexec_fn=prepare)


def expect(process: subprocess.Popen, status: int, message: str, folder: Path, before: dict):
    errors = process.communicate(timeout=50)[1]
    if process.returncode != status or message not in errors:
        raise Failure(f"exit {process.returncode}", errors)
    if contents(folder) != before:
        raise Failure("it left or changed a file")


def prepare_folder(folder: Path, source: str = PROGRAM) -> dict:
    (folder / "in.rr").write_text(source)
    (folder / "in.mlir").write_text("".join(f"func.func private @f{n}()\n" for n in range(99)))
    (folder / "out").write_text("the last good output")
    (folder / "link").symlink_to("out")
    (folder / "slow").write_text(SLOW_LINKER)
    (folder / "slow").chmod(0o755)
    return contents(folder)


def full_disk(folder: Path) -> None:
    """A limit on the size of files fails a write halfway, as a full disk does."""
    before = prepare_folder(folder)
    for output in ("out", "link", folder / "link"):
        for stage in ("mlir", "c", "asm", "obj", "staticlib", "executable"):
            process = start([RRC, "in.rr", "-t", stage, "-o", output], folder,
                            (resource.RLIMIT_FSIZE, 100))
            expect(process, 2, "File too large", folder, before)
        process = start([RRC_OPT, "in.mlir", "-o", output], folder, (resource.RLIMIT_FSIZE, 100))
        expect(process, 1, "File too large", folder, before)


def links_and_pipes_stay(folder: Path) -> None:
    prepare_folder(folder)
    (folder / "-d").mkdir()
    (folder / "-d/dangling").symlink_to("../new")
    os.mkfifo(folder / "pipe")
    for stage in ("obj", "staticlib", "executable"):
        with subprocess.Popen(["cp", "pipe", "piped"], cwd=folder):
            for output in ("pipe", "plain", "link", "-d/dangling"):
                subprocess.run([RRC, "in.rr", "-t", stage, f"--output={output}"], cwd=folder,
                               check=True)
        assert (folder / "pipe").is_fifo() and (folder / "link").is_symlink()
        assert len({(folder / name).read_bytes() for name in ("plain", "piped", "out", "new")}) == 1
    assert subprocess.check_output([folder / "link"]) == b"42\n"


def open_files_are_written_directly(folder: Path) -> None:
    prepare_folder(folder)
    for output in ("/dev/stdout", "/dev/fd/1"):
        with (folder / "open").open("w+") as file:
            subprocess.run([RRC_OPT, "in.mlir", "-o", output], cwd=folder, stdout=file, check=True)
            assert file.read().startswith("module")


def full_disk_beside_devices(_folder: Path) -> None:
    """A regular file under /dev must be replaced atomically too, and not taken for a device."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as shared:
        full_disk(Path(shared))


def missing_temporary_folder(folder: Path) -> None:
    before = prepare_folder(folder)
    process = start(["env", "TMPDIR=absent", RRC, "run", "in.rr"], folder)
    expect(process, 2, "failed to write a temporary file in absent: No such", folder, before)


def crashing_program(folder: Path) -> None:
    source = '#[ffi(import)] fn {0}(n: i32) -> i32;\n#[main] fn start() {{ {0}({1}); {{}} }}\n'
    before = prepare_folder(folder, source.format("raise", int(signal.SIGKILL)))
    expect(start([RRC, "run", "in.rr"], folder), 137, "ended by signal 9", folder, before)
    (folder / "in.rr").write_text(source.format("_exit", 137))
    process = start([RRC, "run", "in.rr"], folder)
    assert process.communicate()[1] == "" and process.returncode == 137


def interrupt(folder: Path) -> None:
    before = prepare_folder(folder)
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        process = start([RRC, "in.rr", "--linker", "./slow", "-t", "executable", "-o", "out"],
                        folder)
        assert process.stdout.readline() == "started\n"
        process.send_signal(number)
        expect(process, -number, "error: interrupted", folder, before)


def parent_ignores_its_children(folder: Path) -> None:
    """Some build servers do, and every program that they start inherits it."""
    before = prepare_folder(folder)
    deaf = ["bash", "-c", 'trap "" CHLD; exec "$@"', "bash", RRC]
    assert start([*deaf, "run", "in.rr"], folder).communicate() == ("42\n", "")
    expect(start([*deaf, "run", "in.rr", "--linker", "false"], folder), 2, "with status 1", folder,
           before)


def least_memory_to_start(folder: Path) -> int:
    def starts(size: int) -> bool:
        process = start([RRC, "--version"], folder, (resource.RLIMIT_AS, size))
        process.communicate()
        return process.returncode == 0

    return next(size for size in range(4 * MEBIBYTE, 1 << 31, 4 * MEBIBYTE) if starts(size))


def too_little_memory(folder: Path) -> None:
    """Memory runs out at ever later points, in our code and in LLVM's, until it suffices."""
    before = prepare_folder(folder, "".join(
        f"pub fn f{n}(x: i64) -> i64 {{ x / {n + 2} + x * x }}\n" for n in range(1000)))
    least = least_memory_to_start(folder) + MEBIBYTE  # Where things get mapped varies a little.
    for size in range(least, 1 << 32, 2 * MEBIBYTE):
        process = start([RRC, "in.rr", "-O", "none", "-o", "out"], folder,
                        (resource.RLIMIT_AS, size))
        if process.wait() == 0:
            process.communicate()
            assert size > least
            return
        expect(process, 2, "error: out of memory", folder, before)
    raise Failure("no amount of memory was enough")


def reproducible(folder: Path) -> None:
    source = (ROOT / "examples/matmul.rr").read_text() + PROGRAM
    places = [folder / "here", folder / "and a folder far away"]
    for place in places:
        place.mkdir()
        (place / "in.rr").write_text(source)
        for stage in ("mlir", "mlir-llvm", "c", "llvm-ir", "asm", "obj", "staticlib", "dynlib",
                      "executable"):
            process = start([RRC, "in.rr", "-g", "-t", stage, "-o", stage, "--depfile", "rule"],
                            place)
            assert process.communicate()[1] == "" and process.returncode == 0
        time.sleep(1)
    for path in places[0].iterdir():
        if path.read_bytes() != (places[1] / path.name).read_bytes():
            raise Failure(f"the two {path.name} differ")


tests = [full_disk, links_and_pipes_stay, open_files_are_written_directly,
         missing_temporary_folder, crashing_program, interrupt, parent_ignores_its_children,
         reproducible]
if os.access("/dev/shm", os.W_OK):
    tests.append(full_disk_beside_devices)
if not os.environ.get("RRC_SANITIZER_FLAGS"):  # ASan reserves terabytes.
    tests.append(too_little_memory)
check_all(tests, lambda test: test.__name__, lambda test, folder: test(folder))
