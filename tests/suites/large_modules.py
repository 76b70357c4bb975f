"""MLIR modules that are large in one respect each, as functions of a size."""

CONSTANTS = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n"


def lines(template: str, count: int, separator: str = "\n") -> str:
    """`template` once for each number, which replaces `§`; `¶` is the next number."""
    return separator.join(template.replace("§", str(n)).replace("¶", str(n + 1))
                          for n in range(count))


def function(body: str, result: str = "%v0") -> str:
    return ("func.func private @use(index)\n"
            "func.func @f(%v0: index, %p: i1, %m: memref<?xindex>) -> index {\n"
            f"{CONSTANTS}{body}\nreturn {result} : index\n}}\n")


def chain(step: str):
    """Each `step` makes %v¶ from %v§."""
    return lambda n: function(lines(step, n), f"%v{n}")


def call_chain(body: str):
    """Each function's `body` calls the next one."""
    return lambda n: (
        "func.func private @use(i1)\n"
        "func.func @f(%p: i1) {\nfunc.call @f0(%p) : (i1) -> ()\nreturn\n}\n"
        + lines("func.func private @f§(%p: i1) {\n"
                + body.replace("CALL", "func.call @f¶(%p) : (i1) -> ()") + "\nreturn\n}", n)
        + f"\nfunc.func private @f{n}(%p: i1) {{\nfunc.call @use(%p) : (i1) -> ()\nreturn\n}}")


def blocks(block: str):
    return lambda n: function(f"cf.br ^b0(%v0 : index)\n{lines(block, n)}\n^b{n}(%r: index):", "%r")


def indices(count: int) -> str:
    return lines("index", count, ", ")


def wide_loop(n: int) -> str:
    return function(
        f"%r:{n} = scf.for %i = %c0 to %v0 step %c1 iter_args({lines('%a§ = %v0', n, ', ')})"
        f" -> ({indices(n)}) {{\n{lines('%b§ = arith.muli %a§, %i : index', n)}\n"
        f"scf.yield {lines('%b§', n, ', ')} : {indices(n)}\n}}", "%r#0")


def wide_branch(n: int) -> str:
    return function(f"cf.cond_br %p, ^b({lines('%v0', n, ', ')} : {indices(n)}), "
                    f"^b({lines('%c1', n, ', ')} : {indices(n)})\n"
                    f"^b({lines('%a§: index', n, ', ')}):", "%a0")


def wide_if(n: int) -> str:
    return function(f"%r:{n} = scf.if %p -> ({indices(n)}) {{\n"
                    "func.call @use(%v0) : (index) -> ()\n"
                    f"scf.yield {lines('%v0', n, ', ')} : {indices(n)}\n}} else {{\n"
                    f"scf.yield {lines('%c1', n, ', ')} : {indices(n)}\n}}", "%r#0")


def switch(case: str, block: str):
    """Each `case` jumps to a `block`, or to the exit, which takes an index."""
    return lambda n: function(
        "%flag = arith.index_cast %v0 : index to i32\n"
        f"cf.switch %flag : i32, [default: ^exit(%v0 : index), {lines('§: ' + case, n, ', ')}]\n"
        f"{lines(block, n)}\n^exit(%r: index):", "%r")


def ladder(n: int) -> str:
    """Each rung may leave for the exit, and they are written last first."""
    rungs = lines("^b§: %q§ = arith.cmpi slt, %v0, %c1 : index "
                  "cf.cond_br %q§, ^b¶, ^exit(%v0 : index)", n).splitlines()
    return function("cf.br ^b0\n" + "\n".join(reversed(rungs))
                    + f"\n^b{n}: cf.br ^exit(%c1 : index)\n^exit(%r: index):", "%r")


def lanes(n: int) -> str:
    vector = f"vector<{n + 1}xindex>"
    return function(
        f"%w0 = vector.broadcast %v0 : index to {vector}\n"
        + lines(f"%w¶ = vector.insert %c1, %w§[§] : index into {vector}", n) + "\n"
        + lines(f"%e§ = vector.extract %w{n}[§] : index from {vector}\n"
                "func.call @use(%e§) : (index) -> ()", n))


LONG = {
    "sums": chain("%v¶ = arith.addi %v§, %c1 : index"),
    "squares": chain("%v¶ = arith.muli %v§, %v§ : index"),
    "constants": chain("%k§ = arith.constant § : index\n%v¶ = arith.muli %v§, %k§ : index"),
    "dead ops": lambda n: function(lines("%v¶ = arith.muli %v§, %v§ : index", n)),
    "affine ops": chain("%v¶ = affine.apply affine_map<(d) -> (d floordiv 3 + d * §)>(%v§)"),
    "loads": chain("%v¶ = memref.load %m[%v§] : memref<?xindex>"),
    "equal loads": chain("%l§ = memref.load %m[%c0] : memref<?xindex>\n"
                         "%v¶ = arith.xori %v§, %l§ : index"),
    "loads and stores": chain("%v¶ = memref.load %m[%c0] : memref<?xindex>\n"
                              "memref.store %v§, %m[%c1] : memref<?xindex>"),
    "conditionals": chain("%v¶ = scf.if %p -> index {\nfunc.call @use(%v§) : (index) -> ()\n"
                          "scf.yield %v§ : index\n} else {\nscf.yield %c1 : index\n}"),
    "loops": chain("%v¶ = scf.for %i = %c0 to %v0 step %c1 iter_args(%a = %v§) -> index {\n"
                   "%s = arith.muli %v0, %v0 : index\n%b = arith.xori %a, %s : index\n"
                   "scf.yield %b : index\n}"),
    "blocks": blocks("^b§(%a§: index):\ncf.br ^b¶(%a§ : index)"),
    "early exits": blocks("^b§(%a§: index):\n%s§ = arith.muli %a§, %a§ : index\n"
                          "%q§ = arith.cmpi slt, %s§, %v0 : index\n"
                          "cf.cond_br %q§, ^b¶(%s§ : index), ^b0(%a§ : index)"),
    "calls": call_chain("CALL"),
    "guarded calls": call_chain("scf.if %p {\nfunc.call @use(%p) : (i1) -> ()\nCALL\n}"),
    "loop results": wide_loop,
    "branch operands": wide_branch,
    "conditional results": wide_if,
    "cases": lambda n: function("scf.index_switch %v0\n" + lines(
        "case § {\nfunc.call @use(%v0) : (index) -> ()\nscf.yield\n}", n) + "\ndefault {\n}"),
    "case results": lambda n: function("%r = scf.index_switch %v0 -> index\n" + lines(
        "case § {\n%k = arith.constant § : index\nscf.yield %k : index\n}", n)
        + "\ndefault {\nscf.yield %v0 : index\n}", "%r"),
    "case operands": switch("^b§(%v0 : index)", "^b§(%a§: index):\n"
                            "func.call @use(%a§) : (index) -> ()\ncf.br ^exit(%a§ : index)"),
    "dead case operands": switch("^b§(%v0 : index)", "^b§(%a§: index):\n"
                                 "func.call @use(%c0) : (index) -> ()\ncf.br ^exit(%c1 : index)"),
    "forwarding cases": switch("^b§", "^b§:\n%k§ = arith.constant § : index\n"
                               "cf.br ^exit(%k§ : index)"),
    "rungs": ladder,
    "tests of one condition": blocks("^b§(%a§: index):\nfunc.call @use(%a§) : (index) -> ()\n"
                                     "cf.cond_br %p, ^t§, ^b¶(%a§ : index)\n"
                                     "^t§:\nfunc.call @use(%c0) : (index) -> ()\n"
                                     "cf.br ^b¶(%c1 : index)"),
    "two-way exits": switch("^b§", "^b§:\ncf.cond_br %p, ^exit(%c0 : index), ^exit(%c1 : index)"),
    "pure conditionals": chain("%v¶ = scf.if %p -> index {\n%s = arith.muli %v§, %v§ : index\n"
                               "scf.yield %s : index\n} else {\nscf.yield %c1 : index\n}"),
    "regions of blocks": chain("%v¶ = scf.execute_region -> index {\ncf.cond_br %p, ^a, ^b\n"
                               "^a:\nfunc.call @use(%v§) : (index) -> ()\nscf.yield %v§ : index\n"
                               "^b:\nscf.yield %c1 : index\n}"),
    "minima": chain("%l§ = memref.load %m[%c0] : memref<?xindex>\n"
                    "%v¶ = affine.min affine_map<(a, b) -> (a, b + §)>(%v§, %l§)"),
    "lanes": lanes,
    "dimensions": lambda n: attribute(f"affine_map<({lines('i§', n, ', ')}) -> "
                                      f"({lines('i§', n, ', ')})>"),
    "fused locations": lambda n: ('"x.op"() : () -> () loc(fused['
                                  + lines('"a":§:1', n, ", ") + "])"),
    "forward results": lambda n: (f'"x.op"({lines("%v#§", n, ", ")}) : ({indices(n)}) -> ()\n'
                                  f'%v:{n} = "x.op"() : () -> ({indices(n)})'),
    "attributes": lambda n: ("module attributes {"
                             + ", ".join(f"x.a{n - i} = {i}" for i in range(n)) + "} {}"),
    "elements": lambda n: (f"func.func @f() -> tensor<{n}xi32> {{\n"
                           f"%a = arith.constant dense<[{lines('§', n, ', ')}]> : tensor<{n}xi32>\n"
                           f"%b = arith.addi %a, %a : tensor<{n}xi32>\n"
                           f"return %b : tensor<{n}xi32>\n}}"),
    "forward uses": lambda n: (lines('%v§ = "x.op"(%v¶) : (i1) -> i1', n)
                               + f"\n%v{n} = ub.poison : i1"),
    "modules": lambda n: lines("module @m§ {\nfunc.func private @f()\n}", n),
}


def attribute(text: str) -> str:
    return f'"x.op"() {{a = {text}}} : () -> ()'


def aliases(first: str, step: str, use: str):
    return lambda n: f"{first}\n{lines(step, n)}\n{use.replace('§', str(n))}"


DEEP = {
    "modules": lambda n: "module {\n" * n + "}\n" * n,
    "generic ops": lambda n: '"x.op"() ({\n' * n + "}) : () -> ()\n" * n,
    "loops": lambda n: function(lines("scf.for %i§ = %c0 to %v0 step %c1 {\n"
                                      "%s§ = arith.muli %v0, %v0 : index\n"
                                      "func.call @use(%s§) : (index) -> ()", n) + "\n}" * n),
    "conditionals": lambda n: function(
        "scf.if %p {\nfunc.call @use(%v0) : (index) -> ()\n" * n + "}\n" * n),
    "arrays": lambda n: attribute("[" * n + "]" * n),
    "dictionaries": lambda n: attribute("{a = " * n + "1" + "}" * n),
    "tuples": lambda n: attribute("tuple<" * n + "i1" + ">" * n),
    "function types": lambda n: attribute("(" * n + "i1" + ") -> i1" * n),
    "llvm types": lambda n: attribute("!llvm.array<1 x " * n + "i1" + ">" * n),
    "elements": lambda n: attribute(f"dense<{'[' * n}1{']' * n}> : tensor<{'1x' * n}i8>"),
    "parentheses": lambda n: attribute(f"affine_map<(d) -> ({'(' * n}d{')' * n})>"),
    "negations": lambda n: attribute(f"affine_map<(d) -> ({'- ' * n}d)>"),
    "quotients": lambda n: attribute(f"affine_map<(d)[s] -> (d{' floordiv s' * n})>"),
    "locations": lambda n: '"x.op"() : () -> () loc(' + '"a"(' * n + "unknown" + ")" * (n + 1),
    "type aliases": aliases("!t0 = i1", "!t¶ = tuple<!t§>", attribute("!t§")),
    "location aliases": aliases('#l0 = loc("a":1:1)', "#l¶ = loc(callsite(#l§ at unknown))",
                                '"x.op"() : () -> () loc(#l§)'),
}

doubling_aliases = aliases("#a0 = [1]", "#a¶ = [#a§, #a§]", attribute("#a§"))
doubling_calls = call_chain("CALL\nCALL")
