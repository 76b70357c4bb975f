"""Reussir programs that grow in one direction. Each function takes the size."""

from typing import Callable

Shapes = dict[str, Callable[[int], str]]


def each(count: int, template: str, between: str = "\n") -> str:
    """The template with `$` as each number in turn, and `@` as the one after it."""
    return between.join(template.replace("$", str(n)).replace("@", str(n + 1))
                        for n in range(count))


def body(text: str, items: str = "") -> str:
    return f"{items}\npub fn f(x: i64, y: i64) -> i64 {{\n{text}\n}}\n"


LIST = "enum L { N, C(i64, L) }\n"
ARRAYS = "import core::intrinsic::array;\n"

# No limit stops these.
LONG: Shapes = {
    "functions": lambda n: each(n, "pub fn f$(x: i64) -> i64 { x * $ }"),
    "chain of calls": lambda n: body("g0(x)", each(n, "fn g$(x: i64) -> i64 { g@(x + $) }")
                                     + f"fn g{n}(x: i64) -> i64 {{ x }}"),
    "chain of generic calls": lambda n: body(
        "g0(x)", each(n, "fn g$<T>(x: T) -> T { g@(x) }") + f"fn g{n}<T>(x: T) -> T {{ x }}"),
    "locals": lambda n: body("let v0 = x;" + each(n, "let v@ = v$ * y + x;") + f"v{n}"),
    "locals of one unknown type": lambda n: body(
        "let v0 = 1;" + each(n, "let v@ = v$ + $;") + f"v{n}"),
    "boxes": lambda n: LIST + "pub fn f(v0: L) -> L {" + each(n, "let v@ = L::C{$, v$};")
    + f"v{n} }}",
    "projections": lambda n: "struct S(S) pub fn f(s: S) -> S {" + "let s = s.0;" * n + "s }",
    "live boxes": lambda n: body(each(n, "let v$ = make($);") + each(n, "take(v$);") + "x",
                                 LIST + "fn make(n: i64) -> L; fn take(l: L);"),
    "matches": lambda n: LIST + "pub fn f(v0: L) -> L {"
    + each(n, "let v@ = match v$ { N => v$, C(a, r) => L::C{a + 1, r} };") + f"v{n} }}",
    "conditionals": lambda n: body(each(n, "let x = if x < y { x + $ } else { x / y };") + "x"),
    "loops": lambda n: body(each(n, "let x = while [i = 0, s = x] (i < y) { (i + 1, s * 3) }.1;")
                            + "x"),
    "steps of a counter": lambda n: body(
        "while [i = 0] (i < y) {" + each(n, "let i = if g($) { g(x); i + 1 } else { i + 1 };")
        + "i }", "fn g(x: i64) -> bool;"),
    "array updates": lambda n: ARRAYS + "pub fn f(a: [i64; ?]) -> [i64; ?] {"
    + each(n, "let a = array::set(a, $, array::get(a, @));") + "a }",
    "closures": lambda n: body(each(n, "let g = |v: i64| v + x; let x = g($);") + "x"),
    "arms": lambda n: body("match x {" + each(n, "$ => y + $,") + "_ => 0 }"),
    "arms over pairs": lambda n: body("match (x, y) {" + each(n, "($, @) => $,") + "_ => 0 }"),
    "fields of a variant": lambda n: "enum E { A, V(" + "bool, " * n + ") }"
    + "pub fn f(e: E) -> bool { match e { A => true, V(first, ..) => first } }",
    "counted fields": lambda n: LIST + "struct S(" + "L, " * n + ") pub fn f(s: S) {}",
    "captures": lambda n: "pub fn f(x: i64) -> i64 -> i64 {" + each(n, "let v$ = x + $;")
    + "|a: i64| {" + each(n, "let a = a * v$;") + "a } }",
    "string arms": lambda n: "pub fn f(s: str) -> i64 { match s {" + each(n, '"s$" => $,')
    + "_ => 0 } }",
    "guarded arms": lambda n: body("match x {" + each(n, "v if v * y == $ => $,") + "_ => 0 }"),
    "variants": lambda n: "enum E {" + each(n, "V$(i64),") + "} pub fn f(e: E) -> i64 { match e {"
    + each(n, "V$(v) => v + $,") + "} }",
    "variants without fields": lambda n: "enum E {" + each(n, "V$,")
    + "} pub fn f(e: E) -> E { match e {" + each(n, "V$ => E::V$,") + "} }",
    "chain of records": lambda n: each(n, "struct S$(S@)")
    + f"struct S{n}(i64) pub fn f(s: S0) {{}}",
    "impls": lambda n: "trait T { fn m(self: Self) -> i64; }" + each(
        n, "struct S$(i64) impl T for S$ { fn m(self: Self) -> i64 { $ } }"
           "pub fn f$(s: S$) -> i64 { s.m() }"),
    "fields": lambda n: "struct S {" + each(n, "m$: i64,") + "} pub fn f(x: i64) -> S { S{"
    + each(n, "m$: x,") + "} }",
    "parameters": lambda n: "pub fn f(" + each(n, "p$: i64,") + ") -> i64 { p0 }",
    "imports": lambda n: each(n, "import f$ as g$; fn f$() {} pub fn h$() { g$() }"),
    "strings": lambda n: body(each(n, 'show("s$");') + "x",
                              '#[ffi(import)] fn show(s: str) [{ println!("{s}"); }];'),
    "constants": lambda n: body(f"A{n}", "const A0: i64 = 0;" + each(n, "const A@: i64 = A$ + 1;")),
    "table": lambda n: body("[" + each(20 * n, "$,") + "][x]"),
    "table of pairs": lambda n: body("[" + each(n, "($, @),") + "][x].1"),
    "one line": lambda n: body(each(n, "let x = x * y + $;", " ") + "x"),
}

# Each has a limit, which docs/limits.md gives.
DEEP: Shapes = {
    "parentheses": lambda n: body("(" * n + "x" + ")" * n),
    "blocks": lambda n: body("{ let x = x + 1;" * n + "x" + "}" * n),
    "calls": lambda n: body("g(" * n + "x" + ")" * n, "fn g(x: i64) -> i64;"),
    "constructors": lambda n: LIST + "pub fn f() -> L {" + "L::C{1, " * n + "L::N" + "}" * n + "}",
    "conditionals": lambda n: body(each(n, "if x > $ {") + "y" + "} else { x }" * n),
    "else if": lambda n: body(each(n, "if x == $ { y * $ } else") + "{ 0 }"),
    "matches": lambda n: LIST + "pub fn f(l: L) -> i64 {" + "match l { N => 0, C(_, l) =>" * n
    + "1" + "}" * n + "}",
    "loops": lambda n: body("while [x = x] (x < y) { 1 +" * n + "x" + "}" * n),
    "array dimensions": lambda n: ARRAYS + "pub fn f(a: [i64; 1" + ", 1" * 9 + "]) -> i64 {"
    + "array::fold(a, 0, |sum, v| " * (n // 10) + "v" + ")" * (n // 10) + "}",
    "lambdas": lambda n: body("let g = " + "|v: i64| " * n + "x; y"),
    "patterns": lambda n: LIST + "pub fn f(l: L) -> i64 { match l {" + "C(_, " * n + "N" + ")" * n
    + "=> 1, _ => 0 } }",
    "tuple types": lambda n: "pub fn f(x: " + "(" * n + "i64" + ",)" * n + ") {}",
    "closure types": lambda n: "pub fn f(x: " + "i64 -> " * n + "i64) {}",
    "type arguments": lambda n: "struct B<T>(T) pub fn f(x: " + "B<" * n + "i64" + ">" * n + ") {}",
    "prefixes": lambda n: body("-" * n + "x"),
    "sums": lambda n: body("x" + " + y" * n),
    "conjunctions": lambda n: body("if x < y" + each(n, " && x != $", "") + "{ 1 } else { 0 }"),
    "casts": lambda n: body("x" + " as i64" * n),
    "dot calls": lambda n: "struct S(i64) impl S { fn m(self: Self) -> Self; }"
    + "pub fn f(s: S) -> S { s" + ".m()" * n + "}",
    "value records": lambda n: each(n, "struct [value] S$(S@)")
    + f"struct S{n}(i64) pub fn f(s: S0) {{}}",
    "tuple elements": lambda n: body("let t = (" + "x, " * n + "); t.0"),
    "supertraits": lambda n: each(n, "trait T$: T@ {}") + f"trait T{n} {{}}",
    "later constants": lambda n: body("A0", each(n, "const A$: i64 = A@ + 1;")
                                      + f"const A{n}: i64 = 0;"),
    "later type aliases": lambda n: each(n, "type A$ = A@;") + f"type A{n} = i64; fn f(x: A0) {{}}",
    "extent arguments": lambda n: body("g0<0>()", each(n, "fn g$<const N>() -> i64 { g@<N>() }")
                                       + f"fn g{n}<const N>() -> i64 {{ N }}"),
    "aliases": lambda n: body("g0(x)", each(n, "import g@ as g$;") + f"fn g{n}(x: i64) -> i64;"),
}

# A naive compiler takes exponential time or space over these.
PATHOLOGICAL: Shapes = {
    "comparisons in calls": lambda n: body("if " + "g(x < " * n + "y" + ", 1)" * n + " == 0 { 1 } "
                                           "else { 0 }", "fn g(b: bool, n: i64) -> i64;"),
    "row of comparisons": lambda n: body("g(" + "x < y, " * n + "x > (y))", "fn g() -> i64;"),
    "open angles": lambda n: body("x < " * n + "y" + " >" * n + " ("),
    "angles and brackets": lambda n: body("x < (" * n + "y" + " + 1) > (y)" * n),
    "doubling tuples": lambda n: body("let t0 = x;" + each(n, "let t@ = (t$, t$);") + "x"),
    "doubling closures": lambda n: body(
        "let g0 = |v: i64| v + y;" + each(n, "let g@ = |v: i64| g$(g$(v));") + f"g{n}(x)"),
    "doubling calls": lambda n: body("g0(x)", each(n, "fn g$(x: i64) -> i64 { g@(g@(x)) }")
                                     + f"fn g{n}(x: i64) -> i64 {{ x * x }}"),
    "doubling calls in a cycle": lambda n: body(
        "g0(x)", each(n, "fn g$(x: i64) -> i64 { g@(g@(x)) }")
        + f"fn g{n}(x: i64) -> i64 {{ g0(x) }}"),
    "doubling records": lambda n: each(n, "struct S$(S@, S@)")
    + f"struct S{n}(i64) pub fn f(s: S0) {{}}",
    "doubling value records": lambda n: each(n, "struct [value] S$(S@, S@)")
    + f"struct S{n}(i64) pub fn f(s: S0) {{}}",
    "doubling value enums": lambda n: each(n, "enum [value] S$ { A(S@), B(S@) }")
    + f"struct S{n}(i64) pub fn f(s: S0) -> (S0, S0) {{ (s, s) }}",
    "doubling instances": lambda n: "struct A<T>(T) struct B<T>(T) pub fn f() { g0<i64>() }"
    + each(n, "fn g$<T>() { g@<A<T>>(); g@<B<T>>() }") + f"fn g{n}<T>() {{}}",
    "doubling type aliases": lambda n: "type A0 = i64;" + each(n, "type A@ = (A$, A$);"),
    "extents in angles": lambda n: body("x < 1 + (" * n + "!" + ") > (y)" * n),
    "diamonds of traits": lambda n: each(n, "trait T$: A$ + B$ {} trait A$: T@ {} trait B$: T@ {}")
    + f"trait T{n} {{}} fn f<X: T0>(x: X) {{ f(x) }}",
    "diagonal match": lambda n: "pub fn f(t: (" + "bool, " * 2 * n + ")) -> i64 { match t {"
    + "".join("(" + "_, _, " * i + "true, true, " + "_, _, " * (n - i - 1) + f") => {i},"
              for i in range(n)) + "_ => -1 } }",
}
