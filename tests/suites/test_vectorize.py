"""Vectorized programs print what they print without their schedules: at several widths, on machines
with and without masks and dot products, and through each C compiler. `vectorize` remarks on just
those functions that follow a `// SCALAR:` comment."""

import platform
import re

from cases import CASES, RRC, Failure, check_all, run, succeed
from through_c import build_through_c, compilers_for

WAYS = {"as written": (8, ["--verify-each"]), "narrow, unoptimized": (2, ["-O0"]),
        "wide": (32, []), "through C": (16, None)}
if platform.machine() == "x86_64":
    WAYS["without masks"] = (16, ["--target-cpu", "x86-64"])


def check_remarks(text, errors):
    lines = text.splitlines()

    def function_at(line):
        return max(n for n in range(line) if re.match(r"#\[transform_anchor|func", lines[n]))

    wanted = {(n + 1, line.removeprefix("// SCALAR: ")) for n, line in enumerate(lines)
              if line.startswith("// SCALAR: ")}
    found = re.findall(r":(\d+):(\d+): remark: .* lane by lane: (.*)", errors)
    if {(function_at(int(line)), reason) for line, _, reason in found} != wanted:
        raise Failure("the remarks are not those that the comments give", errors)
    if len(set(found)) != len(found):
        raise Failure("a remark is repeated", errors)


def through_c(source):
    """From a dump, since a compilation to C would not choose masks or dot products."""
    dump = source.with_name("dump.mlir")
    succeed([RRC, source, "--emit", "mlir-llvm", "-o", dump])
    return run([build_through_c(dump, compilers_for(source.name)[0])])


def check(item, scratch):
    file, way = item
    width, flags = WAYS[way]
    text = file.read_text()
    source = scratch / file.name
    source.write_text(text.replace("width 8", f"width {width}"))
    wanted = run([RRC, "run", "-O0", "--no-schedules", source])
    got = through_c(source) if flags is None else run([RRC, "run", *flags, source], seconds=200)
    panics = [re.findall("^(?:Panic|Assertion).*", outcome.err, re.M) for outcome in (wanted, got)]
    if not wanted.out or got.out != wanted.out or panics[0] != panics[1] \
            or bool(got.status) != bool(wanted.status):
        differing = set(got.out.splitlines()) ^ set(wanted.out.splitlines())
        raise Failure(f"the output differs ({got.brief()})", "\n".join([*differing, got.err]))
    if way == "as written":
        check_remarks(text, got.err)


check_all([(file, way) for file in sorted((CASES / "vectorize").iterdir()) for way in WAYS],
          lambda item: f"{item[0].name}, {item[1]}", check)
