// zipper.rr in Rust.

mod tree;
use std::rc::Rc;
use tree::{node, Color, Color::*, Tree};

struct Step {
    went_left: bool,
    color: Color,
    key: i64,
    value: bool,
    sibling: Tree,
    up: Path,
}

type Path = Option<Rc<Step>>;

fn close(mut path: &Path, mut tree: Tree) -> Tree {
    while let Some(step) = path {
        let sibling = step.sibling.clone();
        let (left, right) = if step.went_left { (tree, sibling) } else { (sibling, tree) };
        tree = node(step.color, left, step.key, step.value, right);
        path = &step.up;
    }
    tree
}

fn rebalance(path: &Path, l: Tree, k: i64, v: bool, r: Tree) -> Tree {
    let Some(p) = path else { return node(Black, l, k, v, r) };
    let (Red, Some(g)) = (p.color, &p.up) else { return close(path, node(Red, l, k, v, r)) };
    let (near, far) = (p.sibling.clone(), g.sibling.clone());
    let black = |left, step: &Step, right| node(Black, left, step.key, step.value, right);
    match (p.went_left, g.went_left) {
        (true, true) => rebalance(&g.up, node(Black, l, k, v, r), p.key, p.value, black(near, g, far)),
        (true, false) => rebalance(&g.up, black(far, g, l), k, v, black(r, p, near)),
        (false, true) => rebalance(&g.up, black(near, p, l), k, v, black(r, g, far)),
        (false, false) => rebalance(&g.up, black(far, g, near), p.key, p.value, node(Black, l, k, v, r)),
    }
}

fn insert(mut tree: &Tree, key: i64, value: bool) -> Tree {
    let mut path = None;
    while let Some(n) = tree {
        if key == n.key {
            return close(&path, node(n.color, n.left.clone(), key, value, n.right.clone()));
        }
        let went_left = key < n.key;
        let (next, sibling) = if went_left { (&n.left, &n.right) } else { (&n.right, &n.left) };
        let sibling = sibling.clone();
        path = Some(Rc::new(Step { went_left, color: n.color, key: n.key, value: n.value, sibling, up: path }));
        tree = next;
    }
    rebalance(&path, None, key, value, None)
}

fn main() {
    tree::run(insert);
}
