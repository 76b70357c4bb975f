"""Runs compiled code on other processors, under qemu-user: the C ABI, whole programs, and the
message of a program that was built for a newer processor. Clang builds the runtime and the C hosts.

Each target runs a different subset of the programs. With ALL=1 set, each runs them all.
"""

import os
import re
import shutil
import signal
import struct
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cases import BUILD, CASES, ROOT, RRC, Case, Failure, Outcome, check_all, run, split, succeed

SKIPPED = 77  # As Automake has it.
CLANG = "clang-22"
STRIDE = 1 if os.environ.get("ALL") else 12


@dataclass
class Target:
    triple: str
    emulator: str
    newer: str  # An rrc flag for code that runs on qemu's `new_cpu`, but not on its `old_cpu`.
    new_cpu: str
    old_cpu: str
    runtime: Path = BUILD / "libreussir_rt.a"

    @property
    def compiler(self) -> list:
        return [CLANG, f"--target={self.triple}", "-O2"]

    def is_installed(self) -> bool:
        library = run([*self.compiler, "-print-file-name=libc.a"]).out.strip()
        return os.path.isabs(library) and all(
            shutil.which(tool) for tool in (self.emulator, f"{self.triple}-ld"))


TARGETS = [
    Target("aarch64-linux-gnu", "qemu-aarch64", "--target-cpu=neoverse-n1", "max", "cortex-a53"),
    Target("riscv64-linux-gnu", "qemu-riscv64", "--target-features=+v",
           "rv64,v=true,vext_spec=v1.0", "rv64"),
    Target("powerpc64le-linux-gnu", "qemu-ppc64le", "--target-cpu=pwr9", "power9", "power8"),
    Target("x86_64-linux-gnu", "qemu-x86_64", "--target-cpu=x86-64-v3", "max", "Nehalem"),
]
HELLO = '#[ffi(import)] fn hello() [{ println!("hello"); }];\n#[main] fn start() { hello() }\n'
DEEP = """#[ffi(import)] fn show(n: i64) [{ println!("{n}"); }];
fn deep(n: i64) -> i64 { if n == 0 { 0 } else { (deep(n - 1) * 31 + n) % 1000003 } }
#[main] fn start() { show(deep(1000000)) }
"""
HALVES = """#[ffi(import)] fn show(n: i64) [{ println!("{n}"); }];
#[main] fn start() {
    show(while [step = 0, total = 0] (step < 4096 * 33) {
        let number = ((4096 + step % 4096) << (step / 4096)) as f64 / 536870912.0;
        let half = (if number < 65504.0 { 0.0 - number } else { -65504.0 }) as f16;
        (step + 1, (total * 31 - (half as f64 * 16777216.0) as i64) % 1000003)
    }.1)
}
"""


def build_runtime(target: Target, folder: Path) -> None:
    folder.mkdir()
    sources = [file for file in (ROOT / "runtime").glob("*.c")
               if not file.name.startswith(("allocator_system", "check"))]
    built = run(["env", "-C", folder, *target.compiler, "-std=c11", "-D_DEFAULT_SOURCE", "-fPIC",
                 "-Wall", "-Wextra", "-Werror", "-c", *sources], seconds=200)
    if built.status:
        sys.exit(built.err)
    target.runtime = folder / "runtime.a"
    succeed(["ar", "crs", target.runtime, *folder.glob("*.o")])


def build(target: Target, source: Path, flags: list, scratch: Path, *hosts: Path) -> Path:
    product, program = scratch / ("out.c" if "c" in flags else "out.o"), scratch / "program"
    succeed([RRC, source, "--target-triple", target.triple, *flags, "-o", product])
    succeed([*target.compiler, "-static", *hosts, product, target.runtime, "-lm", "-pthread",
             "-o", program])
    return program


def build_text(target: Target, text: str, flags: list, scratch: Path) -> Path:
    (scratch / "case.rr").write_text(text)
    return build(target, scratch / "case.rr", flags, scratch)


def expect(outcome: Outcome, status: int, out: str, err: str = "") -> None:
    if outcome.status != status or outcome.out != out or err not in outcome.err:
        raise Failure(outcome.brief(), outcome.out + outcome.err)


def narrow_integers(flags: list, target: Target, scratch: Path) -> None:
    folder = CASES / "cross"
    program = build(target, folder / "narrow.rr", flags, scratch, folder / "narrow.c")
    expect(run([target.emulator, program]), 0, "0 failures\n")


def exports(flags: list, target: Target, scratch: Path) -> None:
    folder = CASES / "exports"
    succeed([RRC, folder / "library.rr", "-o", scratch / "library.h"])
    program = build(target, folder / "library.rr", flags, scratch, f"-I{scratch}",
                    folder / "values.c")
    expect(run([target.emulator, program], seconds=120), 0, "ok\n")


def newer_processor(target: Target, scratch: Path) -> None:
    program = build_text(target, HELLO, [target.newer], scratch)
    expect(run([target.emulator, "-cpu", target.new_cpu, program]), 0, "hello\n")
    expect(run([target.emulator, "-cpu", target.old_cpu, program]), 126, "", "a newer processor")
    program = build_text(target, HELLO, [], scratch)
    expect(run([target.emulator, "-cpu", target.old_cpu, program]), 0, "hello\n")


def unknown_instruction(target: Target, scratch: Path) -> None:
    """Code from the C back end does not test the processor when it starts."""
    (scratch / "trap.c").write_text("#include <signal.h>\nvoid trap(void) { raise(SIGILL); }\n")
    (scratch / "case.rr").write_text(
        HELLO.replace("hello() }", "hello(); trap() }") + "#[ffi(import)] fn trap();")
    program = build(target, scratch / "case.rr", ["-t", "c"], scratch, scratch / "trap.c")
    expect(run([target.emulator, program]), 126, "hello\n", "a newer processor")


def deep_recursion(target: Target, scratch: Path) -> None:
    total = 0
    for number in range(1, 1000001):
        total = (total * 31 + number) % 1000003
    program = build_text(target, DEEP, ["-O", "none"], scratch)
    expect(run([target.emulator, program]), 0, f"{total}\n")


def halves(target: Target, scratch: Path) -> None:
    """Rounds to f16 the numbers at and between its values, subnormal ones included."""
    total = 0
    for step in range(4096 * 33):
        number = (4096 + step % 4096) * 2.0 ** (step // 4096 - 29)
        half = struct.unpack("e", struct.pack("e", min(number, 65504)))[0]
        total = (total * 31 + int(half * 2 ** 24)) % 1000003
    program = build_text(target, HALVES, [], scratch)
    expect(run([target.emulator, program]), 0, f"{total}\n")


def dot_products(target: Target, scratch: Path) -> None:
    source = CASES / "vectorize" / "dot_products.rr"
    program = build(target, source, [target.newer], scratch)
    expect(run([target.emulator, "-cpu", target.new_cpu, program]), 0,
           succeed([RRC, "run", "-O0", "--no-schedules", source]))


def whole_program(case: Case, level: str, target: Target, scratch: Path) -> None:
    program = build_text(target, case.text, ["-O", level], scratch)
    lines = "".join(f"{line}\n" for line in re.findall(r"^// OUT: ?(.*)$", case.text, re.M))
    expect(run([target.emulator, program], seconds=120),
           -signal.SIGABRT if case.header("EXPECT") == "panic" else 0, lines, case.header("ERR"))


def checks_for(target: Target, number: int) -> dict:
    checks = {f"narrow integers, {flags}": partial(narrow_integers, flags.split())
              for flags in ("-O none", "-O default", "-t c")}
    checks["exports"] = partial(exports, [])
    checks.update({check.__name__: check
                   for check in (newer_processor, unknown_instruction, deep_recursion, halves)})
    if target.triple.startswith("aarch64"):
        checks["dot products"] = dot_products
    programs = [case for file in sorted((CASES / "programs").glob("*.rr")) for case in split(file)
                if case.header("EXPECT") != "error" and not target.triple.startswith("x86")]
    if target.triple.startswith("powerpc"):  # LLVM has no code for it there.
        programs = [case for case in programs if "bfloat16" not in case.text]
    narrow_floats = [case for case in programs if re.search(r"\b(f16|bfloat16)\b", case.text)]
    for case in programs[number % STRIDE::STRIDE] + narrow_floats:
        checks[case.name] = partial(whole_program, case, "default")
    for case in narrow_floats:
        checks[f"{case.name}, -O none"] = partial(whole_program, case, "none")
    return {f"{target.triple}: {name}": partial(check, target) for name, check in checks.items()}


def main() -> None:
    targets = [target for target in TARGETS if target.is_installed()]
    for target in TARGETS:
        if target not in targets:
            print(f"SKIP {target.triple}: `./dev packages` installs what it needs")
    if not targets:
        sys.exit(SKIPPED)
    with tempfile.TemporaryDirectory() as folder:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda each: build_runtime(each, Path(folder, each.triple)), targets))
        checks = {name: check for number, target in enumerate(targets)
                  for name, check in checks_for(target, number).items()}
        check_all(list(checks), str, lambda name, scratch: checks[name](scratch))


if __name__ == "__main__":
    main()
