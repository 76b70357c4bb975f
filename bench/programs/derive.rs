// derive.rr in Rust. Arguments are borrowed, and cloned only to be stored.

use std::rc::Rc;
use Expr::*;

enum Expr {
    X,
    Number(i64),
    Sum(E, E),
    Product(E, E),
    Power(E, E),
    Log(E),
}

type E = Rc<Expr>;

fn number(n: i64) -> E {
    Rc::new(Number(n))
}

fn sum(a: &E, b: &E) -> E {
    match (&**a, &**b) {
        (Number(m), Number(n)) => return number(m + n),
        (Number(0), _) => return b.clone(),
        (_, Number(0)) => return a.clone(),
        (_, Number(_)) => return sum(b, a),
        (left, Sum(first, rest)) => match (left, &**first) {
            (Number(m), Number(n)) => return sum(&number(m + n), rest),
            (_, Number(_)) => return sum(first, &sum(a, rest)),
            _ => {}
        },
        _ => {}
    }
    match &**a {
        Sum(f, g) => sum(f, &sum(g, b)),
        _ => Rc::new(Sum(a.clone(), b.clone())),
    }
}

fn product(a: &E, b: &E) -> E {
    match (&**a, &**b) {
        (Number(m), Number(n)) => return number(m * n),
        (Number(0), _) | (_, Number(1)) => return a.clone(),
        (_, Number(0)) | (Number(1), _) => return b.clone(),
        (_, Number(_)) => return product(b, a),
        (left, Product(first, rest)) => match (left, &**first) {
            (Number(m), Number(n)) => return product(&number(m * n), rest),
            (_, Number(_)) => return product(first, &product(a, rest)),
            _ => {}
        },
        _ => {}
    }
    match &**a {
        Product(f, g) => product(f, &product(g, b)),
        _ => Rc::new(Product(a.clone(), b.clone())),
    }
}

fn power(a: &E, b: &E) -> E {
    match **b {
        Number(0) => number(1),
        Number(1) => a.clone(),
        _ => Rc::new(Power(a.clone(), b.clone())),
    }
}

fn derivative(e: &E) -> E {
    match &**e {
        X => number(1),
        Number(_) => number(0),
        Sum(f, g) => sum(&derivative(f), &derivative(g)),
        Product(f, g) => sum(&product(f, &derivative(g)), &product(g, &derivative(f))),
        Power(f, g) => {
            let of_base = product(&product(g, &derivative(f)), &power(f, &number(-1)));
            let of_exponent = product(&Rc::new(Log(f.clone())), &derivative(g));
            product(&power(f, g), &sum(&of_base, &of_exponent))
        }
        Log(f) => product(&derivative(f), &power(f, &number(-1))),
    }
}

fn leaves(e: &Expr) -> i64 {
    match e {
        Sum(f, g) | Product(f, g) | Power(f, g) => leaves(f) + leaves(g),
        Log(f) => leaves(f),
        _ => 1,
    }
}

fn main() {
    let x = Rc::new(X);
    let mut e = Rc::new(Power(x.clone(), x));
    for _ in 0..10 {
        e = derivative(&e);
        println!("{}", leaves(&e));
    }
}
