"""`rrc check` and `rrc tune`, and through them the examples' schedules at awkward sizes."""

import re
import select
import signal
import subprocess
from functools import partial
from pathlib import Path

from cases import ROOT, RRC, Failure, check_all, run

OP = "!transform.any_op"
ONE = f"({OP}) -> {OP}"
LOOP = f"%loop = transform.rrc.loops %target : {ONE}\n"
PRINTING = '#[ffi(import)] fn show(x: {0}) [{{ println!("{{x}}"); }}];\n'

# Each element takes its left neighbour's new value, so vectors get it wrong.
PREFIX_SUMS = """import core::intrinsic::array;
#[transform_anchor]
fn sums(a: [i64; 2, 9]) -> (i64, [i64; 2, 9]) {
    (7, while [i = 1, b = a] (i < 9) {
        (i + 1, array::set(b, 1, i, array::get(b, 1, i) + array::get(b, 1, i - 1)))
    }.1)
}
"""
CALL_SUMS = PRINTING.format("i64") + """#[main] fn start() {
    show(5); show(array::get(sums(array::splat<[i64; 2, 9]>(1)).1, 1, 8))
}
"""
SIGN = "#[transform_anchor] fn sign(x: i64) -> i64 { if x > 10 { 100 / x } else { x } }\n"


def schedule(body):
    return f"transform [{{\n{body}\ntransform.yield }}];\n"


def example(name, *replacements):
    text = (ROOT / "examples" / f"{name}.rr").read_text()
    for old, new in replacements:
        text = text.replace(old, new)
    return text


def vectorize(width):
    return schedule(LOOP + f"%v = transform.rrc.vectorize %loop width {width} : {ONE}")


def knob(options):
    return (f'%w = transform.tune.knob<"a>b"> options = {options} -> !transform.any_param\n'
            + LOOP + f"%v = transform.rrc.vectorize %loop width %w : ({OP}, !transform.any_param)"
            f" -> {OP}")


def expect(outcome, status, pattern):
    if outcome.status != status or not re.search(pattern, outcome.out + outcome.err, re.S):
        raise Failure(f"wanted status {status} and /{pattern}/, got {outcome.status}",
                      outcome.out + outcome.err)


def command(words, source, status, pattern, scratch):
    path = scratch / "program.rr"
    path.write_text(source)
    outcome = run([RRC, *(word.replace("@", str(scratch)) for word in words.split()), path],
                  seconds=200)
    expect(outcome, status, pattern)


def linalg_convolution(*replacements):
    """A small one."""
    text = (ROOT / "examples" / "linalg_convolution.mlir").read_text()
    for old, new in (("58", "10"), ("56", "8"), ("x64", "x16"), *replacements):
        text = text.replace(old, new)
    return text


def check_allows_for_structured_rounding(scratch):
    source = scratch / "program.mlir"
    source.write_text(linalg_convolution())
    expect(run([RRC, "check", source]), 0, r"largest error is [1-9]\.?\d*e-0[5-7]")
    expect(run([RRC, "check", source, "--schedule-checks=strict"]), 2, "would round differently")


def tune_chooses_tile_sizes(scratch):
    source, tuned = scratch / "program.mlir", scratch / "tuned.mlir"
    source.write_text(linalg_convolution((
        "%block, %blocks:3 = transform.structured.tile_using_for %conv tile_sizes [0, 1, 4, 16]\n"
        "      : (!op)",
        '%w = transform.tune.knob<"w"> options = [4, 8, 3] -> !transform.param<i64>\n'
        "%block, %blocks:3 = transform.structured.tile_using_for %conv tile_sizes [0, 1, 4, %w]"
        " : (!op, !transform.param<i64>)")))
    expect(run([RRC, "tune", source, "-o", tuned], seconds=200), 0,
           "2 measured, 1 refused, 0 wrong")
    expect(run([RRC, "check", tuned]), 0, "may reorder floats")


def tune_writes_a_program(scratch):
    alternatives = 'transform.tune.alternatives<"how"> { transform.yield }, {\n' + knob(
        "[3, 2, 4]") + "\ntransform.yield }"
    source = example("dot", ("f32", "i32"), ("0.0", "0"))
    source = source[:source.index("transform [{")] + schedule(alternatives)
    command("tune -O none -o @/tuned.rr", source, 0,
            r"4 candidates in \S+ s: 3 measured, 1 refused, 0 wrong", scratch)
    tuned = (scratch / "tuned.rr").read_text()
    if re.sub(r" selected_region = \d| = \d from", "", tuned) != source:
        raise Failure("more has changed than the selections", tuned)
    command("check", tuned, 0, "bit for bit", scratch)


def tune_takes_a_schedule_without_types(scratch):
    source = """#[transform_anchor]
        pub fn twice(a: [i64; 64]) -> [i64; 64] { array::tabulate(|i| 2 * a[i]) }
        transform [{
            %w = transform.tune.knob<"w"> options = [2, 4] -> !transform.any_param
            %i = transform.rrc.loop "i" in %target
            transform.rrc.vectorize %i width %w
            transform.yield
        }];"""
    command("tune -O none -o @/tuned.rr", source, 0, "2 measured", scratch)
    tuned = (scratch / "tuned.rr").read_text()
    if re.subn(r" = [24] from", "", tuned) != (source, 1):
        raise Failure("the source has not changed in just the selection", tuned)


def tune_writes_a_script(scratch):
    script = scratch / "script.mlir"
    script.write_text(f"""module attributes {{transform.with_named_sequence}} {{
      transform.named_sequence @__reussir_anchor_kernel(%target: {OP} {{transform.readonly}}) {{
        %w = "transform.tune.knob"() <{{name = "w", options = [2]}}> : () -> !transform.any_param
        transform.yield
      }}
    }}""")
    flags = "tune --transform-script @/script.mlir -o "
    command(flags + "@/script.mlir", SIGN, 2, "would overwrite the input", scratch)
    command(flags + "@/tuned.mlir", SIGN, 0, "1 measured", scratch)
    command("check --transform-script @/tuned.mlir", SIGN, 0, "bit for bit", scratch)


def tune_keeps_its_best_when_interrupted(scratch):
    source, tuned, temporaries = scratch / "slow.rr", scratch / "tuned.rr", scratch / "temporaries"
    source.write_text(example("matmul_tunable", ("512", "40")))
    temporaries.mkdir()
    with subprocess.Popen(["env", "--default-signal=INT", f"TMPDIR={temporaries}", RRC, "tune",
                           source, "-o", tuned], text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as tuner:
        next(line for line in tuner.stderr if "the best so far" in line)
        tuner.send_signal(signal.SIGINT)
        table = tuner.communicate(timeout=30)[0]
    if tuner.returncode or "interrupted" not in table or " from options" not in tuned.read_text():
        raise Failure(f"status {tuner.returncode}", table)
    if left := list(temporaries.iterdir()) + list(scratch.glob(".rrc*")):
        raise Failure(f"left behind: {left}")


def tune_stops_its_candidate_when_terminated(scratch):
    source, linker = scratch / "slow.rr", scratch / "linker"
    source.write_text(example("matmul_tunable", ("512", "40")))
    # It links the reference. For a candidate it hangs in a process of its own, as cc does in ld.
    linker.write_text('#!/bin/sh\nmkdir "$0.ran" && exec cc "$@"\n'
                      '(echo hanging; exec sleep 60)\n:\n')
    linker.chmod(0o755)
    # Every process that the tuner starts inherits its output, which ends when the last has gone.
    with subprocess.Popen([RRC, "tune", source, "--linker", linker], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as tuner:
        assert tuner.stdout.readline() == "hanging\n"
        tuner.terminate()
        if not select.select([tuner.stdout], [], [], 30)[0]:
            raise Failure("a candidate is still running")


def transposition(element, width, factor):
    return example("transpose", ("2048", "37"), ("f32", element), ("[0, 16]", "[0, 32]"),
                   ("width 16", f"width {width}"), ("factor 4", f"factor {factor}"))


def kernel(signature, body, name="f"):
    return f"#[transform_anchor] pub fn {name}{signature} {{ {body} }}\n"


IMPORTS = "import core::intrinsic::array; import core::intrinsic::math;\n"
FOLD = "array::fold(a, 0.0 as f32, |s, v| s + v)"
DOUBLING = kernel("(a: [f64; ?]) -> [f64; ?]", """if array::dim(a, 0) > 0 {
    array::tabulate<[f64; ?]>(array::dim(a, 0), |i| 2.0 * array::get(a, i))
} else { array::splat<[f64; ?]>(0, 0.0) }""")


def chain(*steps):
    return schedule(LOOP.replace("%loop", "%l0") + "\n".join(
        f"%l{n + 1} = transform.rrc.{step.format(f'%l{n}')} : {ONE}"
        for n, step in enumerate(steps)))


def unrolled_call(element, call):
    """Unrolling makes `x` a constant, which tempts an optimizer to compute the call its own way."""
    body = (f"array::tabulate<[{element}; 300]>(|i| {{ let x = (i - 2) as {element} / 2.0;"
            f" let y = array::get(a, i); math::{call} }})")
    return IMPORTS + kernel(f"(a: [{element}; 300]) -> [{element}; 300]", body) + schedule(
        LOOP + f"transform.loop.unroll %loop {{factor = 300}} : {OP}\n"
        f"transform.apply_patterns to %target {{ transform.apply_patterns.canonicalization }}"
        f" : {OP}")


SAME = r"the same result, bit for bit.*checksum (\w{8})\n.*checksum \1\n.*speed-up +\d"
COMMANDS = {
    "matmul": ("check", example("matmul", ("512", "45")), 0, SAME),
    "run-time extents": ("check --extent 45", example("matmul_any_size"), 0, SAME),
    "empty extents": ("check --extent 0", example("matmul_any_size"), 0, SAME),
    **{f"--extent {extent}": (f"check --extent {extent}", example("matmul_any_size"), 2,
                              "`matmul` cannot be checked.*4 GiB; pass a smaller --extent")
       for extent in (14000, 2 ** 32, 2 ** 63 - 1)},
    "vast arrays": ("check", example("matvec", ("2048", "30000")), 2, r"4 GiB; add a `fn main"),
    "matvec": ("check", example("matvec", ("2048", "43")), 0, SAME),
    "prefetching far out of bounds": (
        "check", example("matvec", ("2048", "43"), ("distance 64", f"distance {2 ** 63 - 1}")),
        0, SAME),
    "life": ("check", example("life"), 0, SAME),
    **{f"transpose {shape}": ("check", transposition(*shape), 0, SAME)
       for shape in [("f32", 8, 16), ("f64", 2, 3), ("i16", 4, 7), ("u8", 32, 16)]},
    "streaming, aligned": ("check", example("transpose", ("2048", "256")), 0, SAME),
    "reassociation": ("check", example("dot"), 0, r"largest error is [1-9]\.?\d*e-0[4-7]"),
    "reassociation in output": (
        "check", example("dot") + PRINTING.format("f32") + """#[main] fn start() {
            let x = array::tabulate<[f32; 4096]>(|i| i as f32 / 777.0); show(dot(x, x)) }""",
        0, r"largest error is [0-9.e-]*[1-9]"),
    "reassociation in a large output": (
        "check", IMPORTS + PRINTING.format("f32") + kernel("(a: [f32; 99999]) -> f32", FOLD)
        + "#[main] fn start() { show(f(array::tabulate<[f32; 99999]>(|i| i as f32))) }"
        + chain("vectorize {} width 8 reassociate"), 0, r"largest error is [1-9]"),
    "reassociation in one function": (
        "check", IMPORTS + kernel("(a: [f32; 99]) -> f32", FOLD, "loose")
        + kernel("(a: [f32; 99]) -> f32", "loose(a) + 1.0", "outer")
        + kernel("(a: [f32; 99]) -> f32", FOLD, "tight") + schedule(
            f"%loose, %outer, %tight = transform.split_handle %target"
            f" : ({OP}) -> ({OP}, {OP}, {OP})"
            f"\ntransform.rrc.fastmath %loose [reassoc] : {OP}"), 0,
        "loose: the schedule may reorder.*outer: the schedule may reorder.*tight: the same result"),
    **{f"{call} on {element}": ("check", unrolled_call(element, call), 0, SAME)
       for element, call in [("f64", "powf(y, x, 0)"), ("f32", "sin(x, 0)"), ("f32", "tanh(x, 0)"),
                             ("f32", "log10(x, 0)"), ("f64", "atan2(x, x, 0)"),
                             ("f64", "fpowi(x / 7.0, 9, 0)")]},
    **{f"vectorized {call} on {element}": ("check", IMPORTS + kernel(
        f"(a: [{element}; 99]) -> [{element}; 99]", f"array::tabulate<[{element}; 99]>(|i| {{"
        f" let y = array::get(a, i); math::{call} }})") + chain("vectorize {} width 8"), 0, SAME)
       for element in ("f32", "f64")
       for call in ("fpowi(y, 9, 0)", "fpowi(y, i as i32 % 23 - 11, 0)")},
    "jamming first": ("check", IMPORTS + DOUBLING + chain(
        "unroll_and_jam {} factor 2", "unroll_and_jam {} factor 3", "vectorize {} width 4"),
        0, SAME),
    "fewer trips than lanes": ("check", IMPORTS + kernel(
        "(a: [i8; 5]) -> [i8; 5]", "array::tabulate<[i8; 5]>(|i| array::get(a, i) + 1)")
        + chain("vectorize {} width 8", "unroll_and_jam {} factor 2"), 0, SAME),
    "no end": ("check --budget 1", kernel("(x: f64) -> f64", "while [z = x] (z < 9.0) { z / 2.0 }"),
               2, "`f` cannot be checked: even as written it does not finish in 10 s"),
    "a wrong element": ("check --schedule-checks=off", PREFIX_SUMS + vectorize(4), 3,
                        r"changes `sums`: result\.1\[1, 2\] is -?\d+ .*as written, but -?\d+ "),
    "a wrong line": ("check --schedule-checks=off", PREFIX_SUMS + CALL_SUMS + vectorize(4), 3,
                     "line 2 of the output is `9` as written, but `2` when scheduled"),
    "a wrong ending": ("check", SIGN + schedule(
        f'%if = transform.structured.match ops{{["scf.if"]}} in %target : {ONE}\n'
        f"transform.scf.take_assumed_branch %if : ({OP}) -> ()"), 3, "changes `sign`"),
    "the same output": ("check", PREFIX_SUMS + CALL_SUMS + schedule(
        LOOP + f"transform.loop.unroll %loop {{factor = 3}} : {OP}"), 0,
        "the same output, and exit status 0"),
    "a refusal": ("check", PREFIX_SUMS + vectorize(4), 2, "lowering pipeline failed"),
    "no schedule": ("check", SIGN, 0, "has no schedule"),
    "nothing to run": ("check", "#[transform_anchor] fn f(s: str) -> i64 { 1 }", 2,
                       "`f` is not checked.*nothing to run"),
    "only panics": ("check", "#[transform_anchor] fn f(x: i64) -> i64 { x / (x - x) }", 2,
                    "panics on every seeded input"),
    "only crashes": ("check -O none", "#[transform_anchor] fn f(x: f64) -> f64 { 1.0 + f(x) }", 2,
                     "it ends by signal 11 .* on every seeded input"),
    "an open knob": ("explain", PREFIX_SUMS + schedule(knob("[1, 2]")), 2,
                     r'non-deterministic.*note.* `rrc tune FILE.*`= OPTION from` after `<"a>b">`'),
    "an open alternative": ("check", SIGN + schedule(
        'transform.tune.alternatives<"way"> { transform.yield }, { transform.yield }'), 2,
        'note: `rrc tune FILE.*`selected_region = 0` after `<"way">`'),
    "the names of functions": ("explain", """
        #[transform_anchor] fn twice<T: Num>(x: T) -> T { x + x }
        #[transform_anchor] pub fn both(x: i8) -> i8 { twice(x) }
        """ + schedule(f"transform.rrc.show %target : {OP}"), 0,
        r"(?=.*func\.func \(both\))(?=.*fn both\n)(?=.*fn twice \(@_RI\w+\)\n)"),
    "the instances of a function": ("check -O none", """
        #[transform_anchor] fn twice<T: Num>(x: T) -> T { x + x }
        pub fn both(x: f32, y: f64) -> f64 { twice(x) as f64 + twice(y) }
        """, 0, r"twice \((@\w+)\): the same.*twice \((?!\1)@\w+\): the same"),
    "nothing to tune": ("tune", SIGN, 2, "nothing to tune"),
    "no list of options": ("tune", PREFIX_SUMS + schedule(knob("unit")), 2, r":\d+:\d+: .*a list"),
    "only wrong candidates": ("tune --schedule-checks=off", PREFIX_SUMS + schedule(knob("[2, 4]")),
                              2, r"0 measured, 0 refused, 2 wrong.*result\.1\[1, 2\]"),
    "every alternative comes first": ("tune -O none --budget 1000", SIGN + schedule(
        '%w = transform.tune.knob<"w"> options = [1, 2] -> !transform.any_param\n'
        'transform.tune.alternatives<"how"> ' + ", ".join(["{ transform.yield }"] * 3)), 0,
        r"as written[^\n]*\n[^\n]*w=1 how=1[^\n]*\n[^\n]*w=1 how=0[^\n]*\n[^\n]*w=1 how=2"),
    "tuning over the input": ("tune -o @/program.rr", SIGN, 2, "would overwrite the input"),
    "tuning into a folder": ("tune -o @", PREFIX_SUMS + schedule(knob("[2]")), 2,
                             "^error: failed to write .*Is a directory"),
    "a bad budget": ("tune --budget soon", SIGN, 2, "positive number of seconds"),
}

checks = {name: partial(command, *case) for name, case in COMMANDS.items()}
checks.update({check.__name__: check for check in (
    tune_writes_a_program, tune_takes_a_schedule_without_types, tune_writes_a_script,
    check_allows_for_structured_rounding, tune_chooses_tile_sizes,
    tune_keeps_its_best_when_interrupted, tune_stops_its_candidate_when_terminated)})
check_all(list(checks), str, lambda name, scratch: checks[name](Path(scratch)))
