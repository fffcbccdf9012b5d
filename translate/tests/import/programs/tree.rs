//! Enums with data, a recursive type, a trait object and 128-bit arithmetic. It needs only libc.
#![no_std]

unsafe extern "C" {
    fn printf(format: *const u8, ...) -> i32;
}

enum Tree<'a> {
    Leaf(i128),
    Negation(&'a dyn Evaluate),
    Product(&'a Tree<'a>, &'a Tree<'a>),
}

trait Evaluate {
    fn evaluate(&self) -> i128;
}

impl Evaluate for Tree<'_> {
    fn evaluate(&self) -> i128 {
        match self {
            Self::Leaf(value) => *value,
            Self::Negation(inner) => -inner.evaluate(),
            Self::Product(left, right) => left.evaluate() * right.evaluate(),
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let total = Tree::Product(&Tree::Leaf(6 << 70), &Tree::Negation(&Tree::Leaf(7))).evaluate();
    unsafe { printf(b"%d\n\0".as_ptr(), (total >> 70) as i32) };
    0
}
