"""What a single file that prints cannot show: packages, symbols, the C boundary, threads, and how
often a program allocates."""

import re
from pathlib import Path
from typing import Callable

from cases import BUILD, RRC, Failure, Outcome, check_all, run
from random_programs import generate

SHOW = '#[ffi(import)] fn show(n: i64) [{ println!("{n}"); }];\n'
LEVELS = ("none", "default")
TESTS: list[Callable[[Path], None]] = []


def test(function: Callable[[Path], None]) -> None:
    TESTS.append(function)


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise Failure(f"expected {wanted!r}, got {found!r}")


def succeed(command: list) -> Outcome:
    outcome = run(command, seconds=60)
    if outcome.status:
        raise Failure(f"{Path(command[0]).name} ended with {outcome.brief()}", outcome.err)
    return outcome


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def run_from_c(scratch: Path, reussir: str, c: str, *flags: str, link: tuple = ()) -> list[str]:
    write(scratch, {"unit.rr": reussir, "driver.c": c})
    succeed([RRC, scratch / "unit.rr", *flags, "--relocation-mode", "pic",
             "-o", scratch / "unit.o"])
    succeed(["cc", scratch / "driver.c", scratch / "unit.o", BUILD / "libreussir_rt.a", "-lm",
             "-lpthread", *link, "-o", scratch / "program"])
    return succeed([scratch / "program"]).out.split()


# ---- Packages ----

PACKAGE = {
    "lib.rr": "mod geometry; mod util; mod lib; mod util;\nimport app::geometry::shapes::Square;\n"
              + SHOW + "fn base() -> i64 { 100 }\n"
              "#[main] fn start() {"
              "  show(Square::new(3).area() + util::twice(Square::new(2).side)) }",
    "util.rr": "mod more;\npub fn twice(n: i64) -> i64 { more::add(n, n) + super::base() }",
    "more.rr": "mod util;\nfn add(a: i64, b: i64) -> i64 { a + b }",
    "geometry/mod.rr": "mod shapes;\nstruct Secret { code: i64 }\n"
                       "impl shapes::Square {"
                       "  fn area(self: Self) -> i64 { self.side * self.side } }",
    "geometry/shapes.rr": "struct Square { pub side: i64, hidden: i64 }\n"
                          "impl Square {"
                          "  fn new(side: i64) -> Self { Square{side, hidden: code()} } }\n"
                          "fn code() -> i64 { super::Secret{root::base()}.code }",
}


def build_package(scratch: Path, changes: dict[str, str], *flags: str) -> Outcome:
    write(scratch, {name: PACKAGE.get(name, "") + "\n" + changes.get(name, "")
                    for name in {*PACKAGE, *changes}})
    return run([RRC, "--package-root", scratch, "--package-name", "app", *flags])


@test
def a_package_runs_under_its_files_paths(scratch: Path) -> None:
    expect(build_package(scratch, {}, "--emit", "executable", "-o", scratch / "app").err, "")
    expect(succeed([scratch / "app"]).out, "113\n")
    symbols = re.findall(r"func\.func .*@(_R\w+)\(",
                         build_package(scratch, {}, "--emit", "mlir", "-o", "-").out)
    expect(symbols, sorted(symbols))
    for symbol in ("_RNvNvC3app4more3add", "_RNvNvNvNvC3app8geometry6shapes6Square4area"):
        expect(symbol in symbols, True)


@test
def a_package_keeps_its_rules(scratch: Path) -> None:
    for file, text, message in [
        ("lib.rr", "fn f(s: Square) -> i64 { s.hidden }", "field `hidden` of `Square` is private"),
        ("lib.rr", "fn f() -> Square { Square{1, 2} }", "field `hidden` of `Square` is private"),
        ("util.rr", "fn f() -> i64 { base() }", "unknown function `base`"),
        ("util.rr", "fn f(s: Square) {}", "unknown type `Square`"),
        ("util.rr", "fn f() -> i64 { super::super::base() }", "unknown function"),
        ("util.rr", "mod absent;", "cannot find module `absent`"),
        ("util.rr", "import more as root;", "cannot bind the name `root`"),
    ]:
        outcome = build_package(scratch, {file: text}, "-o", scratch / "app.o")
        expect((outcome.status, message in outcome.err, f"{file}:" in outcome.err), (1, True, True))


@test
def symbols_follow_the_mangling_scheme(scratch: Path) -> None:
    write(scratch, {"names.rr": """
        enum List<T> { Nil, Cons(T, List<T>) }
        impl<T> List<T> { fn push(self: Self) {} }
        trait Area { fn area(self: Self); }
        impl Area for f32 { fn area(self: Self) {} }
        fn keep<T>(x: T) {}
        fn größe() {} fn _low() {} fn 名前() {}
        fn all(a: List<i64>, b: [f16; 4, ?], c: (i64, i64) -> bool, d: (str, unit, char),
               e: Nullable<List<u8>>) { a.push(); keep(b); keep(c); keep(d); keep(e) }"""})
    dump = succeed([RRC, scratch / "names.rr", "--emit", "mlir", "-o", "-"]).out
    expect(set(re.findall(r"func\.func private @(\w+)\(", dump)), {
        "_RC3all", "_RC4__low", "_RCu9gre_6ka8i", "_RCu6ldr85b",
        "_RINvC4List4pushxE", "_RNvNvC4Area3f324area", "_RIC4keepIC8Array4xDC3f16EE",
        "_RIC4keepFK14ReussirClosurexxEbE", "_RIC4keepTeucEE", "_RIC4keepIC8NullableIC4ListhEEE"})
    expect('"_RNvIC4ListxE4Cons"' in dump, True)


# ---- The C boundary ----

@test
def trampolines_follow_their_convention(scratch: Path) -> None:
    reussir = """
        struct [value] Mixed { a: i8, b: f64, c: i16, d: bool }
        struct Cell(i64)
        fn narrow(a: i8, u: unit, b: bool) -> i8 { if b { a - 1 } else { a } }
        fn four(a: u8, b: i64, c: bool, d: u16) -> i64 {
            if c { a as i64 + b + d as i64 } else { 0 }
        }
        fn half() -> f64 { 0.5 }
        fn swap<A, B>(a: A, b: B) -> (B, A) { (b, a) }
        fn bump(m: Mixed) -> Mixed { Mixed{m.a + 1, m.b * 2.0, m.c + 3, !m.d} }
        fn make(n: i64) -> Cell { Cell{n} }
        fn take(c: Cell) -> i64 { c.0 }
        fn size(s: str) -> u64 { core::intrinsic::str::len(s) }
        """ + "".join(f'extern "C" trampoline "{name}" = {name};' for name in
                      ("narrow", "four", "half", "bump", "make", "take", "size")) + \
        'extern "C" trampoline "swap" = swap<i32, f32>;'
    c = """
        #include <stdbool.h>
        #include <stdint.h>
        #include <stdio.h>
        typedef struct { double b; int16_t c; int8_t a; bool d; } Mixed;
        typedef struct { uint8_t a; int64_t b; bool c; uint16_t d; } Four;
        typedef struct { int32_t a; float b; } In;
        typedef struct { float b; int32_t a; } Out;
        typedef struct { const char *bytes; uint64_t length; } Text;
        int narrow(int8_t, bool); int64_t four(Four *); void half(double *); void swap(Out *, In *);
        void bump(Mixed *, Mixed *); void *make(int64_t); int64_t take(void *);
        uint64_t size(Text *);
        int main(void) {
            double h; Out o; Mixed m;
            half(&h); swap(&o, &(In){7, 1.5f}); bump(&m, &(Mixed){1.25, 10, -5, false});
            printf("%d %d %g %g %d %d %g %d %d %d %d", narrow(-3, true),
                   (int)four(&(Four){200, 1, true, 40000}), h, o.b, o.a, m.a, m.b, m.c, m.d,
                   (int)take(make(9)), (int)size(&(Text){"abc", 3}));
        }"""
    for level in LEVELS:
        expect(run_from_c(scratch, reussir, c, "-O", level),
               "-4 40201 0.5 1.5 7 -4 2.5 13 1 9 3".split())


LISTS = """
    import core::intrinsic::array;
    enum List { Nil, Cons(i64, List) }
    enum Tree { Leaf, Node(Tree, i64, Tree) }
    fn upto(n: i64) -> List { if n == 0 { List::Nil } else { List::Cons{n, upto(n - 1)} } }
    fn total(xs: List, sum: i64) -> i64 { match xs { Nil => sum, Cons(x, r) => total(r, sum + x) } }
    extern "C" trampoline "upto" = upto;
    extern "C" trampoline "total" = total;
"""


@test
def threads_allocate_and_free_each_others_values(scratch: Path) -> None:
    c = """
        #include <pthread.h>
        #include <stdint.h>
        #include <stdio.h>
        void *upto(int64_t); int64_t total(void *, int64_t);
        static void *work(void *given) {
            int64_t sum = total(given, 0);
            for (int i = 0; i < 200; i++) sum += total(upto(5000), 0);
            return upto(sum == 201 * INT64_C(12502500) ? 5000 : 1);
        }
        int main(void) {
            pthread_t threads[4];
            void *lists[4] = {upto(5000), upto(5000), upto(5000), upto(5000)};
            for (int round = 0; round < 5; round++) {
                for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, work, lists[i]);
                for (int i = 0; i < 4; i++) pthread_join(threads[i], &lists[i]);
            }
            for (int i = 0; i < 4; i++) printf("%d\\n", (int)total(lists[i], 0));
        }"""
    expect(run_from_c(scratch, LISTS, c), ["12502500"] * 4)


# ---- Allocation ----

ALLOCATORS = ("__reussir_allocate_small", "__reussir_allocate", "__reussir_allocate_array")
COUNTING_DRIVER = """
    #include <stddef.h>
    #include <stdio.h>
    static int count;
    void mark(void) { printf("%d\\n", count); count = 0; }
    void go(void);
    int main(void) { go(); }
""" + "".join(f"void *__real_{name}(size_t, size_t);\n"
              f"void *__wrap_{name}(size_t a, size_t b) {{ count++;\n"
              f"    return __real_{name}(a, b); }}\n"
              for name in ALLOCATORS)


def allocations(scratch: Path, program: str, *flags: str, levels: tuple = LEVELS) -> list[int]:
    """How many allocations precede each call of `mark` since the one before, at each level."""
    source = f'{LISTS}#[ffi(import)] fn mark();\nextern "C" trampoline "go" = go;\n{program}'
    counts = [run_from_c(scratch, source, COUNTING_DRIVER, "-O", level, *flags,
                         link=tuple(f"-Wl,--wrap={name}" for name in ALLOCATORS))
              for level in levels]
    expect(counts[-1], counts[0])
    return [int(count) for count in counts[0]][1:]


@test
def mapping_a_unique_list_allocates_nothing(scratch: Path) -> None:
    expect(allocations(scratch, """
        fn map(xs: List, f: i64 -> i64) -> List {
            match xs { Nil => List::Nil, Cons(x, rest) => List::Cons{f(x), map(rest, f)} }
        }
        fn reverse(xs: List, done: List) -> List {
            match xs { Nil => done, Cons(x, rest) => reverse(rest, List::Cons{x, done}) }
        }
        pub fn steps(xs: List, f: i64 -> i64) -> i64 {
            mark();
            let mapped = map(xs, f); mark();
            let reversed = reverse(mapped, List::Nil); mark();
            let copy = map(reversed, f); mark();
            total(copy, total(reversed, f(0)))
        }
        fn go() { let n = total(upto(2), 0); steps(upto(100), |x| x + n); () }"""), [0, 0, 100])


@test
def only_a_whole_program_depends_on_the_layout_of_the_heap(scratch: Path) -> None:
    """The lists fill many pages and are freed out of order, so every inlined path is taken."""
    write(scratch, {"churn.rr": LISTS + SHOW + """
        fn odd(xs: List) -> List {
            match xs {
                Nil => List::Nil,
                Cons(x, rest) => if x % 2 == 1 { List::Cons{x, odd(rest)} } else { odd(rest) },
            }
        }
        #[main] fn start() {
            show(total(while [n = 0, kept = List::Nil] (n < 20) {
                let next = odd(upto(50000));
                (n + 1, List::Cons{total(kept, 0), next})
            }.1, 0))
        }"""})
    for flags in ([], ["-O", "aggressive", "-g"], ["-O", "size"], ["--allocator", "system"]):
        succeed([RRC, scratch / "churn.rr", *flags, "--emit", "executable", "-o", scratch / "run"])
        expect(succeed([scratch / "run"]).out.split(), [str(20 * 25000 ** 2)])
    succeed([RRC, scratch / "churn.rr", "-O", "aggressive", "-o", scratch / "churn.o"])
    expect(b"__reussir_heap" in (scratch / "churn.o").read_bytes(), False)


@test
def set_copies_only_a_shared_array_and_only_once(scratch: Path) -> None:
    for array, extents in (("[i64; 64]", ""), ("[i64; ?]", "64, ")):
        expect(allocations(scratch, f"""
            fn fill(a: {array}) -> {array} {{
                while [i = 0, a = a] (i < 64) {{
                    (i + 1, array::set(a, i, array::get(a, 63 - i) + i))
                }}.1
            }}
            fn go() {{
                let first = array::splat<{array}>({extents}1); mark();
                let second = fill(array::set(first, 0, array::get(first, 1))); mark();
                let third = fill(second); mark();
                total(upto(array::get(second, 0) + array::get(third, 0)), 0); ()
            }}"""), [0, 1])


@test
def a_tree_is_rebuilt_in_place_across_calls_when_asked(scratch: Path) -> None:
    program = """
        fn full(n: i64) -> Tree {
            if n == 0 { Tree::Leaf } else { Tree::Node{full(n - 1), n, full(n - 1)} }
        }
        fn mirror(t: Tree) -> Tree {
            match t { Leaf => t, Node(l, k, r) => Tree::Node{mirror(r), k, mirror(l)} }
        }
        fn rotate(t: Tree) -> Tree {
            match t { Node(Node(a, x, b), y, c) => Tree::Node{a, x, Tree::Node{b, y, c}}, _ => t }
        }
        fn top(t: Tree) -> i64 { match t { Node(_, k, _) => k, Leaf => 0 } }
        fn go() {
            let t = full(5); mark();
            let rotated = rotate(t); mark();
            let mirrored = mirror(rotated); mark();
            total(upto(top(mirrored)), 0); ()
        }"""
    expect(allocations(scratch, program, levels=("none",)), [0, 31])
    expect(allocations(scratch, program, "--reuse-across-call"), [0, 0])


@test
def a_case_without_fields_is_boxed_only_when_asked(scratch: Path) -> None:
    program = "fn go() { mark(); let xs = upto(3); mark(); total(xs, 0); () }"
    expect(allocations(scratch, program), [3])
    expect(allocations(scratch, program, "--nullary-variant-encoding", "boxed"), [4])


@test
def a_dump_compiles_to_the_same_program(scratch: Path) -> None:
    text, output = generate(seed=100, size=5)
    write(scratch, {"random.rr": text})
    for stage in ("mlir", "mlir-kernel"):
        succeed([RRC, scratch / "random.rr", "--emit", stage, "-o", scratch / "dump.mlir"])
        succeed([RRC, scratch / "dump.mlir", "--emit", "executable", "-o", scratch / "program"])
        expect(succeed([scratch / "program"]).out.split(), output)


check_all(TESTS, lambda function: function.__name__, lambda function, scratch: function(scratch))
