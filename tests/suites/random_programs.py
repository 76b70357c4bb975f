"""Generates well-typed Reussir programs that share, match and update reference-counted values.

Each expression is made together with a Python function that evaluates it, so a program comes with
the output that it must print. Values are immutable here, which is the meaning that in-place
updates have to keep. Some functions recurse a few times, alone or in pairs, in the ways that become
loops: by a tail call, or to fill a field. Where the language has two forms for one thing, such as
`a[i]` and `array::get`, a program uses both.
"""

import random
from typing import Any, Callable

PRELUDE = """\
const SIZE: i64 = 7 / HALF as i64;
const HALF: u8 = 255 + 3;
type Numbers = Row<i64, SIZE>;
type Row<T, const N> = [T; N];
type Forest = Tree;
enum List { Nil, Cons(i64, List) }
enum Tree { Leaf, Tip(List), Node(Tree, i64, Tree) }
struct Box { items: List, count: i64, tree: Tree }
struct [value] Pair { first: List, second: Box }
enum [value] Either { Neither, Left(List), Right(i64, Tree) }
struct Grid { cells: [i64; 3], used: i64 }
struct Chain { next: Nullable<Chain>, key: i64 }
#[ffi(import)] fn show(n: i64) [{ println!("{n}"); }];
fn mix(a: i64, b: i64) -> i64 { a * 31 + b + 1 }
fn map(xs: List, f: i64 -> i64) -> List {
    match xs { Nil => List::Nil, Cons(x, rest) => List::Cons{f(x), map(rest, f)} }
}
fn append(xs: List, ys: List) -> List {
    match xs { Nil => ys, Cons(x, rest) => List::Cons{x, append(rest, ys)} }
}
fn mirror(t: Tree) -> Tree {
    match t { Node(l, k, r) => Tree::Node{mirror(r), k, mirror(l)}, _ => t }
}
fn pushed<T, const N>(a: [T; N], x: T) -> [T; N + 1] {
    array::tabulate(|i| if i < N { a[i] } else { x })
}
fn popped<T, const N>(a: [T; N]) -> [T; N - 1] { array::tabulate(|i| a[i + 1]) }
fn shifted<T, const N>(a: Row<T, N>, x: T) -> Row<T, N> { popped(pushed(a, x)) }
fn primes() -> Numbers { [2, SIZE, 2 + SIZE] }
fn weigh(xs: List, bias: i64, x: i64) -> i64 { mix(hash_list(xs), bias) ^ x }
fn hash_list(xs: List) -> i64 { match xs { Nil => 7, Cons(x, rest) => mix(x, hash_list(rest)) } }
fn hash_chain(c: Chain) -> i64 {
    match c.next { Null => c.key, NonNull(rest) => mix(hash_chain(rest), c.key) }
}
fn hash_tree(t: Tree) -> i64 {
    match t {
        Leaf => 3,
        Tip(xs) => hash_list(xs),
        Node(l, k, r) => mix(mix(hash_tree(l), k), hash_tree(r)),
    }
}
"""

INT, LIST, TREE, BOX, PAIR, EITHER = "i64", "List", "Tree", "Box", "Pair", "Either"
NUMBERS, LISTS, FUNCTION = "[i64; 3]", "[List; ?]", "(i64) -> i64"
TUPLE, MAYBE = "(Tree, [i64; 3])", "Nullable<List>"
GRID, CHAIN, LINK = "Grid", "Chain", "Nullable<Chain>"

# A record's value is its constructor and then its fields. So is a tuple's, under "".
CONSTRUCTORS = {
    LIST: {"List::Nil": [], "List::Cons": [INT, LIST]},
    TREE: {"Tree::Leaf": [], "Tree::Tip": [LIST], "Tree::Node": [TREE, INT, TREE]},
    EITHER: {"Either::Neither": [], "Either::Left": [LIST], "Either::Right": [INT, TREE]},
    MAYBE: {"Nullable::Null<List>": [], "Nullable::NonNull": [LIST]},
    BOX: {"Box": [LIST, INT, TREE]},
    PAIR: {"Pair": [LIST, BOX]},
    TUPLE: {"": [TREE, NUMBERS]},
    GRID: {"Grid": [NUMBERS, INT]},
    CHAIN: {"Chain": [LINK, INT]},
    LINK: {"Nullable::Null<Chain>": [], "Nullable::NonNull": [CHAIN]},
}
ENUMS = [LIST, LIST, TREE, TREE, EITHER, MAYBE, LINK]
STRUCTS = [BOX, PAIR, TUPLE, GRID, CHAIN]
TYPES = [INT, LIST, TREE, NUMBERS, LISTS, FUNCTION, *CONSTRUCTORS]

Env = dict[str, Any]
Scope = list[tuple[str, str]]
Expr = tuple[str, Callable[[Env], Any]]
Pattern = tuple[str, Callable[[Any, Env], bool]]


def wrap(n: int) -> int:
    return (n + 2**63) % 2**64 - 2**63


def mix(a: int, b: int) -> int:
    return wrap(a * 31 + b + 1)


def items(xs: tuple) -> list[int]:
    found = []
    while len(xs) > 1:
        found.append(xs[1])
        xs = xs[2]
    return found


def prepend(numbers: list[int], xs: tuple = ("List::Nil",)) -> tuple:
    for number in reversed(numbers):
        xs = ("List::Cons", number, xs)
    return xs


def hash_list(xs: tuple) -> int:
    result = 7
    for number in reversed(items(xs)):
        result = mix(number, result)
    return result


def hash_tree(t: tuple) -> int:
    if t[0] == "Tree::Node":
        return mix(mix(hash_tree(t[1]), t[2]), hash_tree(t[3]))
    return hash_list(t[1]) if t[0] == "Tree::Tip" else 3


def hash_chain(c: tuple) -> int:
    return mix(hash_chain(c[1][1]), c[2]) if len(c[1]) > 1 else c[2]


def quotient(a: int, b: int) -> int:
    return wrap(abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1))


def mirror(t: tuple) -> tuple:
    return (t[0], mirror(t[3]), t[2], mirror(t[1])) if t[0] == "Tree::Node" else t


def updated(array: tuple, index: int, value: Any) -> tuple:
    return (*array[:index & 1], value, *array[(index & 1) + 1:])


def fold(array: tuple, step: Callable[[int, Any], int]) -> int:
    state = 0
    for element in array:
        state = step(state, element)
    return state


# For each type: a template, the types of its holes, and its meaning.
Operation = tuple[str, list[str], Callable[..., Any]]
OPERATIONS: dict[str, list[Operation]] = {
    INT: [
        ("mix({}, {})", [INT, INT], mix),
        ("hash_list({})", [LIST], hash_list),
        ("hash_tree({})", [TREE], hash_tree),
        ("hash_chain({})", [CHAIN], hash_chain),
        ("({} / ({} | 1))", [INT, INT], lambda a, b: quotient(a, b | 1)),
        ("{{ let (a, b) = ({}, {} & 3); if b != 0 {{ a % b }} else {{ a }} }}", [INT, INT],
         lambda a, b: a - quotient(a, b & 3) * (b & 3) if b & 3 else a),
        ("({})({})", [FUNCTION, INT], lambda f, x: f(x)),
        ("array::get({}, {} & 1)", [NUMBERS, INT], lambda a, i: a[i & 1]),
        ("{}[{} & 1]", [NUMBERS, INT], lambda a, i: a[i & 1]),
        ("[[{}, 1], [SIZE, {}]][{} & 1, 1]", [INT, INT, INT], lambda a, b, i: b if i & 1 else 1),
        ("[(4, 5), (6, 7)][{} & 1].1", [INT], lambda i: 7 if i & 1 else 5),
        ("array::fold({}, 0, mix)", [NUMBERS], lambda a: fold(a, mix)),
        ("array::fold({}, 0, |s, xs| mix(s, hash_list(xs)))", [LISTS],
         lambda a: fold(a, lambda s, xs: mix(s, hash_list(xs)))),
    ],
    LIST: [
        ("map({}, {})", [LIST, FUNCTION], lambda xs, f: prepend([f(x) for x in items(xs)])),
        ("append({}, {})", [LIST, LIST], lambda xs, ys: prepend(items(xs), ys)),
        ("array::get({}, {} & 1)", [LISTS, INT], lambda a, i: a[i & 1]),
        ("shifted([{}, {}], {})[{} & 1]", [LIST, LIST, LIST, INT],
         lambda *given: given[1 + (given[3] & 1)]),
    ],
    TREE: [
        ("mirror({})", [TREE], mirror),
        ("(Forest::Tip{{{}}})", [LIST], lambda xs: ("Tree::Tip", xs)),
    ],
    NUMBERS: [
        ("array::splat<[i64; 3]>({})", [INT], lambda x: (x,) * 3),
        ("[{}, {}, {}]", [INT, INT, INT], lambda *elements: elements),
        ("primes()", [], lambda: (2, 3, 5)),
        ("shifted({}, {})", [NUMBERS, INT], lambda a, x: (*a[1:], x)),
        ("array::tabulate<Numbers>({})", [FUNCTION], lambda f: tuple(map(f, range(3)))),
        ("array::set({}, {} & 1, {})", [NUMBERS, INT, INT], updated),
        ("array::set({}, {} & 1, {})", [NUMBERS, INT, INT], updated),
    ],
    LISTS: [
        ("array::splat<[List; ?]>(2, {})", [LIST], lambda xs: (xs,) * 2),
        ("{{ let lists: [List; ?] = [{}, {}]; lists }}", [LIST, LIST], lambda *elements: elements),
        ("array::set({}, {} & 1, {})", [LISTS, INT, LIST], updated),
    ],
    GRID: [
        ("{{ let (g, x) = ({}, {}); Grid{{array::set(g.cells, g.used & 1, x), g.used + 1}} }}",
         [GRID, INT], lambda g, x: ("Grid", updated(g[1], g[2], x), wrap(g[2] + 1))),
    ],
    FUNCTION: [
        ("weigh({}, {})", [LIST, INT], lambda xs, n: lambda x: mix(hash_list(xs), n) ^ x),
        ("(weigh({}))({})", [LIST, INT], lambda xs, n: lambda x: mix(hash_list(xs), n) ^ x),
    ],
}


def filled(template: str, parts: list[Expr], meaning: Callable[..., Any]) -> Expr:
    return (template.format(*(text for text, _ in parts)),
            lambda env: meaning(*(evaluate(env) for _, evaluate in parts)))


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.name_count = 0
        self.functions: dict[str, list[Operation]] = {}

    def fresh(self) -> str:
        self.name_count += 1
        return f"v{self.name_count}"

    def expr(self, kind: str, scope: Scope, depth: int) -> Expr:
        names = [name for name, bound in scope if bound == kind]
        if names and (depth <= 0 or self.random.random() < 0.25):
            name = self.random.choice(names[-3:])
            return name, lambda env: env[name]
        if depth <= 0:
            return self.construct(kind, scope, depth)
        rule = self.random.choice([self.construct, self.construct, self.operate, self.operate,
                                   self.let, self.branch, self.match, self.match, self.project,
                                   self.loop])
        return rule(kind, scope, depth - 1)

    def apply(self, operation: Operation, scope: Scope, depth: int) -> Expr:
        template, kinds, meaning = operation
        return filled(template, [self.expr(kind, scope, depth) for kind in kinds], meaning)

    def construct(self, kind: str, scope: Scope, depth: int) -> Expr:
        if kind == INT:
            number = self.random.randrange(10)
            return f"({number} as i64)", lambda env: number
        if kind == FUNCTION:
            name = self.fresh()
            text, body = self.expr(INT, [*scope, (name, INT)], depth)
            return f"(|{name}: i64| {text})", lambda env: lambda x: body({**env, name: x})
        if kind not in CONSTRUCTORS:
            return self.apply(OPERATIONS[kind][0], scope, depth - 1)
        cases = list(CONSTRUCTORS[kind].items())
        name, fields = cases[0] if depth < -1 else self.random.choice(cases + cases[-1:])
        holes = ", ".join("{}" for _ in fields)
        template = f"({name}{{{{{holes}}}}})" if name else f"({holes})"
        return self.apply((template, fields, lambda *values: (name, *values)), scope, depth - 1)

    def operate(self, kind: str, scope: Scope, depth: int) -> Expr:
        choices = OPERATIONS.get(kind, []) + self.functions.get(kind, [])[-2:]
        if not choices:
            return self.construct(kind, scope, depth)
        return self.apply(self.random.choice(choices), scope, depth)

    def let(self, kind: str, scope: Scope, depth: int) -> Expr:
        name, bound = self.fresh(), self.random.choice(TYPES)
        text, value = self.expr(bound, scope, depth)
        rest, body = self.expr(kind, [*scope, (name, bound)], depth)
        return f"{{ let {name} = {text};\n{rest} }}", lambda env: body({**env, name: value(env)})

    def condition(self, scope: Scope, depth: int) -> Expr:
        return filled("({}) & 2 == 0", [self.expr(INT, scope, depth)], lambda n: n & 2 == 0)

    def branch(self, kind: str, scope: Scope, depth: int) -> Expr:
        sides = [self.expr(kind, scope, depth) for _ in range(2)]
        return self.choice_of(*sides, scope, depth - 1)

    def choice_of(self, one: Expr, other: Expr, scope: Scope, depth: int = 0) -> Expr:
        test, holds = self.condition(scope, depth)
        (first, then), (second, otherwise) = one, other
        return (f"(if {test} {{ {first} }} else {{ {second} }})",
                lambda env: then(env) if holds(env) else otherwise(env))

    def pattern(self, kind: str, scope: Scope, depth: int) -> Pattern:
        if depth > 0 and kind in (*ENUMS, TUPLE):
            name, fields = self.random.choice(list(CONSTRUCTORS[kind].items()))
            parts = [self.pattern(field, scope, depth - self.random.randint(1, 2))
                     for field in fields]
            return (f"{name.split('<')[0]}({', '.join(text for text, _ in parts)})",
                    lambda value, env: value[0] == name and all(
                        matches(field, env) for (_, matches), field in zip(parts, value[1:])))
        if self.random.random() < 0.2:
            return "_", lambda value, env: True
        name = self.fresh()
        scope.append((name, kind))
        return name, lambda value, env: env.update({name: value}) is None

    def match(self, kind: str, scope: Scope, depth: int) -> Expr:
        matched = self.random.choice([*ENUMS, TUPLE])
        subject, value = self.expr(matched, scope, self.random.choice([0, depth]))
        arms, texts = [], []
        for remaining in reversed(range(self.random.randint(2, 4))):
            inner = list(scope)
            text, matches = self.pattern(matched, inner, 2 if remaining else 0)
            has_guard = remaining and self.random.random() < 0.3
            test, holds = self.condition(inner, 1) if has_guard else ("", lambda env: True)
            body, result = self.expr(kind, inner, depth)
            texts.append(f"{text} {'if ' * bool(test)}{test} => {body}")
            arms.append((matches, holds, result))

        def evaluate(env: Env) -> Any:
            found, inner = value(env), dict(env)
            return next(result(inner) for matches, holds, result in arms
                        if matches(found, inner) and holds(inner))

        return f"(match ({subject}) {{\n" + ",\n".join(texts) + "})", evaluate

    def project(self, kind: str, scope: Scope, depth: int) -> Expr:
        places = [(whole, index) for whole in STRUCTS for fields in CONSTRUCTORS[whole].values()
                  for index, field in enumerate(fields) if field == kind]
        if not places:
            return self.let(kind, scope, depth)
        whole, index = self.random.choice(places)
        return self.apply((f"({{}}).{index}", [whole], lambda v: v[index + 1]), scope, depth)

    def loop(self, kind: str, scope: Scope, depth: int) -> Expr:
        counter, state, trips = self.fresh(), self.fresh(), self.random.randrange(3)
        first, initial = self.expr(kind, scope, depth - 1)
        body, step = self.expr(kind, [*scope, (counter, INT), (state, kind)], depth)

        def evaluate(env: Env) -> Any:
            value = initial(env)
            for trip in range(trips):
                value = step({**env, counter: trip, state: value})
            return value

        if self.random.random() < 0.6:
            head = f"for [{state} = {first}] ({counter} in 0..{trips} as i64)"
            return f"{head} {{ {body} }}", evaluate
        return (f"while [{counter} = 0 as i64, {state} = {first}] ({counter} < {trips}) "
                f"{{ ({counter} + 1, {body}) }}.1", evaluate)

    def function(self) -> str:
        name, result = self.fresh(), self.random.choice(TYPES)
        scope = [(self.fresh(), kind) for kind in (result, *self.random.choices(TYPES, k=2))]
        text, body = self.expr(result, scope, 3)
        names, kinds = zip(*scope)
        self.functions.setdefault(result, []).append(
            (f"{name}({{}}, {{}}, {{}})", list(kinds),
             lambda *given: body(dict(zip(names, given)))))
        parameters = ", ".join(f"{parameter}: {kind}" for parameter, kind in scope)
        return f"fn {name}({parameters}) -> {result} {{\n{text}\n}}\n"

    def glance(self, scope: Scope) -> Expr:
        """A number that is read out of a recent variable, with no call."""
        name, kind = self.random.choice(scope[-5:])
        if kind == INT:
            return name, lambda env: env[name]
        if kind == NUMBERS:
            return f"array::get({name}, 1)", lambda env: env[name][1]
        for constructor, fields in CONSTRUCTORS.get(kind, {}).items():
            if INT not in fields:
                continue
            index = fields.index(INT)
            if kind in STRUCTS:
                return f"{name}.{index}", lambda env: env[name][index + 1]
            pattern = ", ".join("n" if field == INT else "_" for field in fields)
            return (f"(match {name} {{ {constructor}({pattern}) => n, _ => 0 }})",
                    lambda env: env[name][index + 1] if env[name][0] == constructor else 0)
        return self.construct(INT, scope, 0)

    def holding(self, kind: str, inner: Expr, held: str, scope: Scope) -> Expr:
        """A `kind` that has `inner`, of type `held`, as a field."""
        name, fields = list(CONSTRUCTORS[kind].items())[-1]
        position = self.random.choice([i for i, field in enumerate(fields) if field == held])
        parts = [self.expr(field, scope, self.random.choice([0, 0, 1])) for field in fields]
        if INT in fields and self.random.random() < 0.8:
            template, meaning = self.random.choice([
                ("({} + {})", lambda a, b: wrap(a + b)),
                ("({} / ({} | 1))", lambda a, b: quotient(a, b | 1))])
            parts[fields.index(INT)] = filled(
                template, [self.glance(scope), self.glance(scope)], meaning)
        parts[position] = inner
        if self.random.random() < 0.3:
            parts[position] = self.choice_of(inner, self.expr(held, scope, 0), scope)
        holes = ", ".join("{}" for _ in fields)
        return filled(f"({name}{{{{{holes}}}}})", parts, lambda *values: (name, *values))

    def around(self, kind: str, call: Expr, scope: Scope) -> Expr:
        """The call itself, or constructors of its own type around it."""
        through = {LIST: LIST, TREE: TREE, CHAIN: LINK, LINK: CHAIN}.get(kind)
        if not through or self.random.random() < 0.2:
            return call
        inner = self.holding(through, call, kind, scope)
        return inner if through == kind else self.holding(kind, inner, through, scope)

    def recurring_step(self, result: str, callee: Operation, scope: Scope) -> Expr:
        """Its arguments have names, so that what follows the call may look at them again."""
        template, kinds, meaning = callee
        fuel, inner, bindings = scope[0][0], list(scope), []
        for kind in kinds[1:]:
            bindings.append((self.fresh(), self.random.choice(
                [self.construct, self.expr])(kind, scope, 1)))
            inner.append((bindings[-1][0], kind))
        arguments: list[Expr] = [(f"{fuel} - 1", lambda env: env[fuel] - 1)]
        arguments += [(name, lambda env, name=name: env[name]) for name, _ in bindings]
        call = filled(template, arguments, meaning)
        is_named = self.random.random() < 0.5
        if is_named:
            later = self.fresh()
            bindings.append((later, call))
            call = (later, lambda env: env[later])
        text, body = self.around(result, call, inner)
        if is_named and self.random.random() < 0.3:
            text, body = self.choice_of((text, body), self.around(result, call, inner), inner)

        def evaluate(env: Env) -> Any:
            for name, (_, value) in bindings:
                env = {**env, name: value(env)}
            return body(env)

        lets = "".join(f"let {name} = {bound};\n" for name, (bound, _) in bindings)
        return f"{{ {lets}{text} }}", evaluate

    def recursion(self) -> str:
        """One function that calls itself, or two that call either, until their fuel is spent."""
        result = self.random.choice([LIST, LIST, TREE, CHAIN, LINK, self.random.choice(TYPES)])
        bodies: dict[str, Callable[..., Any]] = {}
        group = {name: (f"{name}({{}}, {{}}, {{}})",
                        [INT, *self.random.choices([*TYPES, BOX, GRID, CHAIN], k=2)],
                        lambda *given, name=name: bodies[name](*given))
                 for name in [self.fresh() for _ in range(self.random.choice([1, 1, 2]))]}
        texts = []
        for name, (_, kinds, _) in group.items():
            scope = [(self.fresh(), kind) for kind in kinds]
            steps = [self.recurring_step(result, self.random.choice(list(group.values())), scope)
                     for _ in range(2)]
            text, step = self.random.choice([steps[0], self.choice_of(*steps, scope)])
            base, last = self.expr(result, scope, 1)
            names = [parameter for parameter, _ in scope]
            bodies[name] = lambda *given, names=names, step=step, last=last: (
                step if given[0] > 0 else last)(dict(zip(names, given)))
            parameters = ", ".join(f"{parameter}: {kind}" for parameter, kind in scope)
            texts.append(f"fn {name}({parameters}) -> {result} {{\n"
                         f"if {names[0]} > 0 {{ {text} }} else {{ {base} }}\n}}\n")
        template, kinds, meaning = next(iter(group.values()))
        fuel = self.random.randint(2, 4)
        self.functions.setdefault(result, []).append(
            (template.replace("{}", str(fuel), 1), kinds[1:], lambda *given: meaning(fuel, *given)))
        return "".join(texts)

    def digest(self, kind: str, value: Expr) -> list[Expr]:
        """Numbers that together depend on all of a value."""
        if kind == INT:
            return [value]
        if kind == FUNCTION:
            return [filled("({})(5)", [value], lambda f: f(5))]
        if kind == LINK:
            return [filled("hash_chain(Chain{{{}, 0}})", [value],
                           lambda link: hash_chain(("Chain", link, 0)))]
        if kind in STRUCTS:
            return [number for fields in CONSTRUCTORS[kind].values()
                    for index, field in enumerate(fields) for number in self.digest(
                        field, filled(f"{{}}.{index}", [value], lambda v, i=index: v[i + 1]))]
        return [filled(template, [value], meaning) for template, kinds, meaning in OPERATIONS[INT]
                if kinds == [kind]]


def generate(seed: int, size: int = 12) -> tuple[str, list[str]]:
    """A program, and the lines that it prints."""
    generator = Generator(seed)
    functions = [(generator.function if i % 2 else generator.recursion)() for i in range(size)]
    calls = [(kind, call) for kind, made in generator.functions.items() for call in made]
    scope: Scope = []
    env: Env = {}
    statements, output = [], []
    for turn in range(2 * size):
        name, kind = generator.fresh(), generator.random.choice(TYPES)
        kind, call = calls[turn // 2] if turn % 2 else (kind, None)
        text, value = generator.apply(call, scope, 1) if call else generator.operate(kind, scope, 2)
        env[name] = value(dict(env))
        scope.append((name, kind))
        statements.append(f"let {name} = {text}")
        shown, kind = generator.random.choice([scope[-1], generator.random.choice(scope)])
        for text, number in generator.digest(kind, (shown, lambda env, name=shown: env[name])):
            statements.append(f"show({text})" if turn % 3 else f'println!("{{}}", {text})')
            output.append(str(number(env)))
    body = ";\n".join(statements)
    entry = "#[main]\nfn start" if seed % 2 else "fn main"
    return f"{PRELUDE}{''.join(functions)}{entry}() {{\n{body}\n}}\n", output
