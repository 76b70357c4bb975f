"""Generates well-typed Reussir programs that share, match and update counted values.

Each expression is made together with a Python function that evaluates it, so a program comes with
the output that it must print. Values are immutable here, which is the meaning that in-place
updates have to keep.
"""

import random
from typing import Any, Callable

PRELUDE = """\
import core::intrinsic::array;
enum List { Nil, Cons(i64, List) }
enum Tree { Leaf, Tip(List), Node(Tree, i64, Tree) }
struct Box { items: List, count: i64, tree: Tree }
struct [value] Pair { first: List, second: Box }
enum [value] Either { Neither, Left(List), Right(i64, Tree) }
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
fn weigh(xs: List, bias: i64, x: i64) -> i64 { mix(hash_list(xs), bias) ^ x }
fn hash_list(xs: List) -> i64 { match xs { Nil => 7, Cons(x, rest) => mix(x, hash_list(rest)) } }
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

# A record's value is its constructor and then its fields. So is a tuple's, under "".
CONSTRUCTORS = {
    LIST: {"List::Nil": [], "List::Cons": [INT, LIST]},
    TREE: {"Tree::Leaf": [], "Tree::Tip": [LIST], "Tree::Node": [TREE, INT, TREE]},
    EITHER: {"Either::Neither": [], "Either::Left": [LIST], "Either::Right": [INT, TREE]},
    MAYBE: {"Nullable::Null<List>": [], "Nullable::NonNull": [LIST]},
    BOX: {"Box": [LIST, INT, TREE]},
    PAIR: {"Pair": [LIST, BOX]},
    TUPLE: {"": [TREE, NUMBERS]},
}
ENUMS = [LIST, LIST, TREE, TREE, EITHER, MAYBE]
STRUCTS = [BOX, PAIR, TUPLE]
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
        ("({})({})", [FUNCTION, INT], lambda f, x: f(x)),
        ("array::get({}, {} & 1)", [NUMBERS, INT], lambda a, i: a[i & 1]),
        ("array::fold({}, 0, mix)", [NUMBERS], lambda a: fold(a, mix)),
        ("array::fold({}, 0, |s, xs| mix(s, hash_list(xs)))", [LISTS],
         lambda a: fold(a, lambda s, xs: mix(s, hash_list(xs)))),
    ],
    LIST: [
        ("map({}, {})", [LIST, FUNCTION], lambda xs, f: prepend([f(x) for x in items(xs)])),
        ("append({}, {})", [LIST, LIST], lambda xs, ys: prepend(items(xs), ys)),
        ("array::get({}, {} & 1)", [LISTS, INT], lambda a, i: a[i & 1]),
    ],
    TREE: [("mirror({})", [TREE], mirror)],
    NUMBERS: [
        ("array::splat<[i64; 3]>({})", [INT], lambda x: (x,) * 3),
        ("array::tabulate<[i64; 3]>({})", [FUNCTION], lambda f: tuple(map(f, range(3)))),
        ("array::set({}, {} & 1, {})", [NUMBERS, INT, INT], updated),
        ("array::set({}, {} & 1, {})", [NUMBERS, INT, INT], updated),
    ],
    LISTS: [
        ("array::splat<[List; ?]>(2, {})", [LIST], lambda xs: (xs,) * 2),
        ("array::set({}, {} & 1, {})", [LISTS, INT, LIST], updated),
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
        test, holds = self.condition(scope, depth - 1)
        (first, then), (second, otherwise) = (self.expr(kind, scope, depth) for _ in range(2))
        return (f"(if {test} {{ {first} }} else {{ {second} }})",
                lambda env: then(env) if holds(env) else otherwise(env))

    def pattern(self, kind: str, scope: Scope, depth: int) -> Pattern:
        if depth > 0 and kind in (*ENUMS, TUPLE):
            name, fields = self.random.choice(list(CONSTRUCTORS[kind].items()))
            parts = [self.pattern(field, scope, depth - self.random.randint(1, 2))
                     for field in fields]
            return (f"{name.removesuffix('<List>')}({', '.join(text for text, _ in parts)})",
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

    def digest(self, kind: str, value: Expr) -> list[Expr]:
        """Numbers that together depend on all of a value."""
        if kind == INT:
            return [value]
        if kind == FUNCTION:
            return [filled("({})(5)", [value], lambda f: f(5))]
        if kind in STRUCTS:
            return [number for fields in CONSTRUCTORS[kind].values()
                    for index, field in enumerate(fields) for number in self.digest(
                        field, filled(f"{{}}.{index}", [value], lambda v, i=index: v[i + 1]))]
        return [filled(template, [value], meaning) for template, kinds, meaning in OPERATIONS[INT]
                if kinds == [kind]]


def generate(seed: int, size: int = 12) -> tuple[str, list[str]]:
    """A program, and the lines that it prints."""
    generator = Generator(seed)
    functions = [generator.function() for _ in range(size)]
    scope: Scope = []
    env: Env = {}
    statements, output = [], []
    for _ in range(2 * size):
        name, kind = generator.fresh(), generator.random.choice(TYPES)
        text, value = generator.operate(kind, scope, 2)
        env[name] = value(dict(env))
        scope.append((name, kind))
        statements.append(f"let {name} = {text}")
        shown, kind = generator.random.choice(scope)
        for text, number in generator.digest(kind, (shown, lambda env, name=shown: env[name])):
            statements.append(f"show({text})")
            output.append(str(number(env)))
    body = ";\n".join(statements)
    return f"{PRELUDE}{''.join(functions)}#[main]\nfn start() {{\n{body}\n}}\n", output
