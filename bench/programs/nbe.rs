// nbe.rr in Rust. A value is an enum around its pointers, so a free variable is not allocated and
// a function takes one allocation.

use std::rc::Rc;

enum Term {
    Var(i64),
    Lam(T),
    App(T, T),
}

type T = Rc<Term>;

#[derive(Clone)]
enum Value {
    Free(i64),
    Stuck(Rc<(Value, Value)>),
    Function(Rc<dyn Fn(Value) -> Value>),
}

struct Binding(Value, Env);
type Env = Option<Rc<Binding>>;

fn lookup(env: &Env, index: i64) -> Value {
    let Binding(value, rest) = env.as_deref().unwrap();
    if index == 0 { value.clone() } else { lookup(rest, index - 1) }
}

fn eval(env: &Env, term: &Term) -> Value {
    match term {
        Term::Var(index) => lookup(env, *index),
        Term::Lam(body) => {
            let (env, body) = (env.clone(), body.clone());
            Value::Function(Rc::new(move |x| eval(&Some(Rc::new(Binding(x, env.clone()))), &body)))
        }
        Term::App(f, x) => match (eval(env, f), eval(env, x)) {
            (Value::Function(body), x) => body(x),
            stuck => Value::Stuck(Rc::new(stuck)),
        },
    }
}

fn quote(depth: i64, value: &Value) -> T {
    Rc::new(match value {
        Value::Free(level) => Term::Var(depth - level - 1),
        Value::Stuck(pair) => Term::App(quote(depth, &pair.0), quote(depth, &pair.1)),
        Value::Function(body) => Term::Lam(quote(depth + 1, &body(Value::Free(depth)))),
    })
}

fn size(term: &Term) -> i64 {
    match term {
        Term::Var(_) => 1,
        Term::Lam(body) => 1 + size(body),
        Term::App(f, x) => 1 + size(f) + size(x),
    }
}

fn var(index: i64) -> T {
    Rc::new(Term::Var(index))
}

fn lam(body: T) -> T {
    Rc::new(Term::Lam(body))
}

fn app(f: T, x: T) -> T {
    Rc::new(Term::App(f, x))
}

fn main() {
    let numeral = lam(lam((0..20).fold(var(0), |body, _| app(var(1), body))));
    let half = app(app(var(2), var(1)), var(0));
    let double = lam(lam(lam(app(app(var(0), half.clone()), half))));
    let tree = app(app(numeral, double), lam(lam(var(1))));
    let total: i64 = (0..4).map(|_| size(&quote(0, &eval(&None, &tree)))).sum();
    println!("{total}");
}
