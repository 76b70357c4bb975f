// The persistent tree that rbtree.rs and zipper.rs share. A leaf is not allocated.

#![allow(dead_code)]

use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Color {
    Red,
    Black,
}

pub struct Node {
    pub color: Color,
    pub left: Tree,
    pub key: i64,
    pub value: bool,
    pub right: Tree,
}

pub type Tree = Option<Rc<Node>>;

pub fn node(color: Color, left: Tree, key: i64, value: bool, right: Tree) -> Tree {
    Some(Rc::new(Node { color, left, key, value, right }))
}

pub fn as_red(tree: &Tree) -> Option<&Node> {
    tree.as_deref().filter(|n| n.color == Color::Red)
}

pub fn painted(color: Color, n: &Node) -> Tree {
    node(color, n.left.clone(), n.key, n.value, n.right.clone())
}

fn count_marked(tree: &Tree, total: i64) -> i64 {
    match tree {
        None => total,
        Some(n) => count_marked(&n.right, count_marked(&n.left, total) + n.value as i64),
    }
}

pub fn run(insert: impl Fn(&Tree, i64, bool) -> Tree) {
    let mut tree = None;
    for n in (1..=4_000_000).rev() {
        tree = insert(&tree, n, n % 10 == 0);
    }
    println!("{}", count_marked(&tree, 0));
}
