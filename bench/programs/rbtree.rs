// rbtree.rr in Rust.

mod tree;
use tree::{as_red, node, painted, Color::*, Node, Tree};

fn balance_left(l: Tree, key: i64, value: bool, r: Tree) -> Tree {
    let n: &Node = l.as_deref()?;
    if let Some(x) = as_red(&n.left) {
        node(Red, painted(Black, x), n.key, n.value, node(Black, n.right.clone(), key, value, r))
    } else if let Some(y) = as_red(&n.right) {
        let left = node(Black, n.left.clone(), n.key, n.value, y.left.clone());
        node(Red, left, y.key, y.value, node(Black, y.right.clone(), key, value, r))
    } else {
        node(Black, l, key, value, r)
    }
}

fn balance_right(l: Tree, key: i64, value: bool, r: Tree) -> Tree {
    let n: &Node = r.as_deref()?;
    if let Some(x) = as_red(&n.left) {
        let right = node(Black, x.right.clone(), n.key, n.value, n.right.clone());
        node(Red, node(Black, l, key, value, x.left.clone()), x.key, x.value, right)
    } else if let Some(y) = as_red(&n.right) {
        node(Red, node(Black, l, key, value, n.left.clone()), n.key, n.value, painted(Black, y))
    } else {
        node(Black, l, key, value, r)
    }
}

fn descend(tree: &Tree, key: i64, value: bool) -> Tree {
    let Some(n) = tree else { return node(Red, None, key, value, None) };
    if key < n.key {
        let left = descend(&n.left, key, value);
        if n.color == Black && as_red(&n.left).is_some() {
            balance_left(left, n.key, n.value, n.right.clone())
        } else {
            node(n.color, left, n.key, n.value, n.right.clone())
        }
    } else if key > n.key {
        let right = descend(&n.right, key, value);
        if n.color == Black && as_red(&n.right).is_some() {
            balance_right(n.left.clone(), n.key, n.value, right)
        } else {
            node(n.color, n.left.clone(), n.key, n.value, right)
        }
    } else {
        node(n.color, n.left.clone(), key, value, n.right.clone())
    }
}

fn insert(tree: &Tree, key: i64, value: bool) -> Tree {
    let root = descend(tree, key, value);
    match as_red(&root) {
        Some(n) => painted(Black, n),
        None => root,
    }
}

fn main() {
    tree::run(insert);
}
