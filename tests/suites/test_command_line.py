"""Each misuse of rrc gets its own message and status, and leaves no file behind."""

import os
import subprocess
from pathlib import Path

from cases import RRC, Failure, check_all

FILES = {
    "ok.rr": b"#[main] fn start() {}\n",
    "lib.rr": b"pub fn one() -> i64 { 1 }\n",
    "bad.rr": b"fn f() -> i64 { true }\n",
    "wide.rr": "fn f() {}".encode("utf-16"),
    "bad.mlir": b"func.func @f( {\n",
    "bad.ll": b"define void @f( {\n",
    "grid.mlir": b"func.func @f(%v: vector<2x[2]xf32>) { return }\n",
    "long.mlir": b"func.func @f(%v: vector<32769xf32>) { return }\n",
    "ones.mlir": b"""memref.global @zeros : memref<1000000000xi8> = dense<0>
      memref.global @a : memref<40000000xi8> = dense<1>
      memref.global @b : memref<40000000xi8> = dense<1>""",
    "notes.txt": b"",
    "outer.rr": b"mod lib;\n",
    "script.mlir": b"""module attributes {transform.with_named_sequence} {
      transform.named_sequence @__reussir_anchor_kernel(%m: !transform.any_op) { transform.yield }
    }""",
}
MISUSES = [
    ("ok.rr", 2, "no output file given; pass -o"),
    ("-o x", 2, "no input file (or --package-root/--package-name) given"),
    ("gone.rr -o x", 2, "failed to read gone.rr: No such file or directory"),
    ("wide.rr -o x", 2, "UTF-16"),
    ("notes.txt -o x", 2, "cannot infer the input stage of `notes.txt`; pass --from"),
    ("ok.rr -x obj -o x", 2, "`obj` is an output-only stage; it cannot be read as input"),
    ("ok.rr -o x.rr", 2, "`rr` is the source input, not an emittable stage"),
    ("bad.ll -o x.mlir", 2, "cannot emit `mlir` from a `llvm-ir` input"),
    ("ok.rr -o -", 2, "cannot write `obj` to stdout; give a file path with -o"),
    ("bad.mlir -o bad.mlir", 2, "would overwrite the input"),
    ("ok.rr --depfile ok.rr -o x", 2, "`ok.rr` would overwrite the input"),
    ("ok.rr --transform-script script.mlir -o script.mlir", 2, "would overwrite the input"),
    ("ok.rr --transform-script script.mlir@entry -o script.mlir", 2, "would overwrite the input"),
    ("explain ok.rr --transform-script script.mlir -o script.mlir", 2, "would overwrite the input"),
    ("outer.rr --package-name app -t mlir -o lib.rr", 2, "`lib.rr` would overwrite the input"),
    ("ok.rr --link-lib notes.txt -t executable -o notes.txt", 2, "would overwrite the input"),
    ("ok.rr --depfile x -o x", 2, "-o and --depfile both name `x`"),
    ("chek ok.rr", 2, "`chek` is neither a file nor one of the commands run, check"),
    ("ok.rr -O4 -o x", 2, "unknown -O level `4`\nnote: the choices are: default none aggressive"),
    ("run ok.rr one two", 2, "a program's arguments follow `--`: rrc run FILE -- ARGS"),
    ("ok.rr -o x.h", 2, "no function is marked `#[export]`"),
    ("ok.rr --schedule-checks=no -o x", 2, "the choices are: on strict off"),
    ("run ok.rr --target-triple aarch64-linux-gnu --linker false", 2, "for another target, emit"),
    ("ok.rr --relocation-mode far -o x", 2, "unknown --relocation-mode `far`"),
    ("ok.rr --linker cc -o x", 2, "--linker applies to `executable` and `dynlib`, not `obj`"),
    ("--package-root . -o x", 2, "--package-root requires --package-name"),
    ("ok.rr -o x.hir", 2, "the stage `hir` is not supported"),
    ("ok.rr --sancov-level=1 -o x", 2, "`--sancov-level` is not supported"),
    ("ok.rr --codegen-units 4 -o x", 2, "`--codegen-units` other than 1 is not supported"),
    ("ok.rr --emitt obj -o x", 2, "did you mean `--emit`?"),
    ("ok.rr -o", 2, "`-o` needs a value"),
    ("ok.rr --target-triple abacus -o x", 2, "unknown --target-triple"),
    ("ok.rr --target-triple i686-linux-gnu -o x", 2, "does not have 64-bit pointers"),
    ("ok.rr --target-triple x86_64-linux-gnu --target-cpu i386 -o x", 2, "error: LLVM cannot"),
    ("ok.rr --target-triple x86_64-linux-gnu --target-cpu znver99 -o x", 2,
     "unknown --target-cpu `znver99` for the target `x86_64-unknown-linux-gnu`"),
    ("ok.rr --target-triple aarch64-linux-gnu --target-cpu znver3 -o x", 2, " cortex-a53 "),
    ("ok.rr --target-triple x86_64-linux-gnu --target-cpu help -o x", 2,
     "`help` for the target `x86_64-unknown-linux-gnu`\nnote: the choices are: alderlake "),
    ("ok.rr --target-triple x86_64-linux-gnu --target-features +avx2,+avx9 -o x", 2,
     "unknown feature `+avx9`"),
    ("ok.rr --target-features +help,+avx9 -o x", 2, "unknown feature `+avx9`"),
    ("ok.rr --target-triple powerpc64-apple-darwin -o x", 2, "error: LLVM cannot"),
    ("ok.rr --target-triple x86_64-linux-gnu-xcoff -o x", 2, "error: LLVM cannot"),
    ("ok.rr --target-triple powerpc64-ibm-aix --relocation-mode static -o x", 2,
     "error: LLVM cannot"),
    ("bad.rr -o x", 1, "bad.rr:1:17"),
    ("bad.mlir -o x", 2, "bad.mlir: failed to parse MLIR module"),
    ("bad.ll -o x", 2, "failed to parse LLVM IR"),
    ("grid.mlir -o x", 2, "scalable vectors are not supported"),
    ("long.mlir -o x", 2, "the limit is 32768 lanes"),
    ("ones.mlir -o x", 2, "ones.mlir:3:7: error: the globals that repeat a value other than 0"),
    ("lib.rr -o x.exe", 2, "an executable needs an entry point"),
    ("ok.rr --linker ./absent -o x.exe", 2, "cannot run `./absent`"),
    ("ok.rr --linker false -o x.exe", 2, "the linker `false` failed with status 1"),
    ("ok.rr --linker true -o x.exe", 2, "the linker wrote nothing"),
    ("ok.rr -o absent/x.o --depfile x.d", 2, "failed to write absent/x.o: No such file"),
    ("ok.rr -t asm -o /dev/full", 2, "No space left on device"),
    ("ok.rr --depfile absent/x.d -o x.o", 2, "failed to write absent/x.d"),
]


def check(misuse: tuple, scratch: Path) -> None:
    arguments, status, message = misuse
    for name, contents in FILES.items():
        (scratch / name).write_bytes(contents)
    done = subprocess.run([RRC, *arguments.split()], cwd=scratch, capture_output=True, text=True,
                          env={**os.environ, "TMPDIR": str(scratch)})
    if done.returncode != status or message not in done.stderr:
        raise Failure(f"exit {done.returncode}", done.stderr)
    if {file.name: file.read_bytes() for file in scratch.iterdir()} != FILES:
        raise Failure("it left or changed a file")


check_all(MISUSES, lambda misuse: misuse[0], check)
