"""Exported functions, called from C and from NumPy, beside the same code in a Reussir program."""
import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import ROOT, RRC, Command, duration, output_of, print_table

SIDE = 2048
CALLS = 30
ROUNDS = 25
HOSTS = ROOT / "bench" / "hosts"
PYTHON = ["/usr/bin/python3", "-B", str(HOSTS / "from_numpy.py")]  # Debian's has NumPy.
C_TYPES = {"u8": "uint8_t", "f32": "float"}
DTYPES = {"u8": "uint8", "f32": "float32"}

FIXED_BLUR = f"""const N: i64 = {SIDE};
#[export]
#[transform_anchor]
fn blur(image: [f32; N, N]) -> [f32; N - 2, N - 2] {{
    let across: [f32; N, N - 2] =
        array::tabulate(|y, x| (image[y, x] + image[y, x + 1] + image[y, x + 2]) / 3.0);
    array::tabulate(|y, x| (across[y, x] + across[y + 1, x] + across[y + 2, x]) / 3.0)
}}
"""
FUSED_BLUR = f"""const N: i64 = {SIDE};
fn across(image: [f32; N, N], y: i64, x: i64) -> f32 {{
    image[y, x] + image[y, x + 1] + image[y, x + 2]
}}
#[export]
#[transform_anchor]
fn blur(image: [f32; N, N]) -> [f32; N - 2, N - 2] {{
    array::tabulate(|y, x| (across(image, y, x) + across(image, y + 1, x) + across(image, y + 2, x))
        * 0.11111111)
}}
transform [{{
    %y, %x = transform.rrc.loops %target
    transform.rrc.vectorize %x width 16
    transform.rrc.unroll_and_jam %y factor 4
    transform.yield
}}];
"""
TINY = """#[export] fn fixed(a: [f64; 4]) -> [f64; 4] { array::tabulate(|i| a[i] * 2.0) }
#[export] fn any_size(a: [f64; ?]) -> [f64; ?] { array::tabulate(array::dim(a, 0), |i| a[i] * 2.0) }
"""


@dataclass
class Blur:
    title: str
    source: str
    element: str
    has_unknown_extents: bool = False


def reussir_program(blur: Blur, scratch: Path) -> Command:
    """The program has no export, so it pays nothing for one. It prints what blur.c prints."""
    extents = f"{SIDE}, {SIDE}, " if blur.has_unknown_extents else ""
    source, program = scratch / "inside.rr", scratch / "inside"
    source.write_text(blur.source.replace("#[export]", "#[inline(never)]") + f"""
        #[ffi(import)] fn clock() -> i64;
        fn main() {{
            let image = array::tabulate({extents}|y, x| ((y * {SIDE} + x) % 251) as {blur.element});
            let (fastest, sum) = for [fastest = 1000000, sum = 0] (call in 0..{CALLS}) {{
                let start = clock();
                let sum = sum + blur(image)[call, call] as i64;
                (math::min(fastest, clock() - start), sum)
            }};
            println!("{{fastest}} {{sum}}")
        }}""")
    output_of([RRC, source, "-O", "aggressive", "--emit", "executable", "-o", program])
    return [program]


def c_program(blur: Blur, name: str, call: str, scratch: Path) -> Command:
    output_of(["cc", "-O2", f"-DSIDE={SIDE}", f"-DCALLS={CALLS}", f"-DCALL={call}",
               f"-DELEMENT={C_TYPES[blur.element]}", "-I", scratch, HOSTS / "blur.c",
               scratch / "blur.a", "-lm", "-pthread", "-o", scratch / name])
    return [scratch / name]


def callers(blur: Blur, scratch: Path) -> dict[str, Command]:
    source = scratch / "blur.rr"
    source.write_text(blur.source)
    for output in "blur.h", "blur.a":
        output_of([RRC, source, "-O", "aggressive", "-o", scratch / output])
    calls = {"buffer": "status = blur(image, buffer, NULL)"}
    if blur.has_unknown_extents:
        calls = {"buffer": "status = blur_into(image, SIDE, SIDE, buffer, SIDE-2, SIDE-2, NULL)",
                 "returned": "status = blur(image, SIDE, SIDE, &returned, extents, extents + 1, "
                             "NULL); blur_free(returned)"}
    hosts = {name: c_program(blur, name, call, scratch) for name, call in calls.items()}
    return {"inside": reussir_program(blur, scratch), "huge": [*hosts["buffer"], "huge"], **hosts,
            "numpy": [*PYTHON, source, DTYPES[blur.element], str(SIDE), str(CALLS)]}


def measure_blur(blur: Blur, scratch: Path) -> list[str]:
    commands = callers(blur, scratch)
    rounds = [{name: float(output_of(command).split()[0]) for name, command in commands.items()}
              for _ in range(ROUNDS)]
    fastest = {name: min(times[name] for times in rounds) for name in commands}
    return [blur.title, duration(fastest["inside"] / 1e6),
            *(f"{fastest[name] / fastest['inside']:.2f}" if name in fastest else ""
              for name in ("huge", "buffer", "returned", "numpy")), "1.05"]


def measure_tiny(scratch: Path) -> list[list[str]]:
    source, library = scratch / "tiny.rr", scratch / "tiny.so"
    source.write_text(TINY)
    output_of([RRC, source, "-O", "aggressive", "-o", library])
    *times, emptiest = (float(word) / 1e6 for word in output_of([*PYTHON, source, library]).split())
    return [[title, duration(ours), duration(bare), f"{ours / bare:.2f}", "3",
             f"{ours / emptiest:.2f}"]
            for title, ours, bare in zip(("[f64; 4]", "[f64; ?]"), times[::2], times[1::2])]


def run() -> None:
    example = (ROOT / "examples" / "filter" / "blur.rr").read_text()
    blurs = [Blur("f32, two stages", FIXED_BLUR, "f32"),
             Blur("f32, one stage, scheduled", FUSED_BLUR, "f32"),
             Blur("u8, run-time extents", example, "u8", has_unknown_extents=True)]
    only = re.compile(os.environ.get("BENCH_ONLY", ""))
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(RRC=str(RRC), RRC_CACHE=folder, PYTHONPATH=str(ROOT / "python"))
        print_table(f"A {SIDE}x{SIDE} blur: the time of a call, relative to that in a program",
                    ["Blur", "In a program", "C, huge pages", "C, malloc", "C, returned", "NumPy",
                     "Target"],
                    [measure_blur(blur, Path(folder)) for blur in blurs if only.search(blur.title)])
        print_table("A call from Python on four numbers",
                    ["Array", "rrc.load", "Bare ctypes", "Ratio", "Target", "Ratio to abs(1)"],
                    measure_tiny(Path(folder)))
