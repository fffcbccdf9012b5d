//! Debug-info nodes as LLVM assembly.
//!
//! The C API cannot make Fortran's nodes, nor set all fields of the others. So every node is
//! written as a line of one text, which LLVM parses once.

use std::fmt::Write;

use opforge::dialects::llvm::DiExpressionAttr;
use opforge::{Context, Enumeration, Name, Result, bail};

use crate::llvm::{self, Metadata};

/// LLVM walks nodes by recursion, on a stack that does not grow.
const MAX_CHAIN: u32 = 1 << 17;

/// A node of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// One that has been written, by its number.
    Written(u32),
    /// One that is referred to before it is written, by its position among such.
    Promised(u32),
}

/// The value of a node's field.
#[derive(Clone, Copy)]
pub(super) enum Field<'f> {
    Number(u64),
    Signed(i64),
    Truth(bool),
    Text(Option<Name>),
    Node(Option<Node>),
    Expression(Option<DiExpressionAttr>),
    Tuple(&'f [Option<Node>]),
}

/// A reference to a promised node leaves room for any number, and is overwritten later.
const BLANK: &str = "           ";

#[derive(Default)]
struct Promise {
    blanks: Vec<usize>,
    kept_by: Option<Node>,
}

pub(super) struct Assembly<'a> {
    context: &'a Context,
    text: String,
    /// For each node, the longest chain of references that starts there.
    depths: Vec<u32>,
    promises: Vec<Promise>,
    /// The nodes whose handles are wanted.
    exported: Vec<Node>,
}

/// The handles of the exported nodes.
#[derive(Default)]
pub(super) struct Handles<'a>(Vec<Option<Metadata<'a>>>);

impl<'a> Handles<'a> {
    pub fn get(&self, node: Node) -> Metadata<'a> {
        let handle = match node {
            Node::Written(number) => self.0[number as usize],
            Node::Promised(_) => None,
        };
        handle.expect("the node was exported")
    }
}

impl<'a> Assembly<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            text: String::new(),
            depths: Vec::new(),
            promises: Vec::new(),
            exported: Vec::new(),
        }
    }

    /// Writes a node such as `!DIFile(...)`. An `optional` field is left out if it is zero or empty.
    pub fn node(
        &mut self,
        kind: &str,
        required: &[(&str, Field)],
        optional: &[(&str, Field)],
    ) -> Node {
        let node = self.start_line();
        self.text.push_str(kind);
        self.text.push('(');
        let context = self.context;
        let present = optional.iter().filter(|(_, field)| match field {
            Field::Text(Some(text)) => !text.bytes(context).is_empty(),
            Field::Number(0) | Field::Truth(false) | Field::Tuple([]) => false,
            Field::Text(None) | Field::Node(None) | Field::Expression(None) => false,
            _ => true,
        });
        for (index, &(key, field)) in required.iter().chain(present).enumerate() {
            self.separate(index);
            self.text.push_str(key);
            self.text.push_str(": ");
            self.field(field);
        }
        self.text.push_str(")\n");
        node
    }

    /// Writes a tuple or an expression as a node of its own.
    pub fn standalone(&mut self, field: Field) -> Node {
        let node = self.start_line();
        self.field(field);
        self.text.push('\n');
        node
    }

    /// Writes a tuple of two strings.
    pub fn string_pair(&mut self, first: Name, second: Name) -> Node {
        let node = self.start_line();
        for (before, text) in [("!{!", first), (", !", second)] {
            self.text.push_str(before);
            self.field(Field::Text(Some(text)));
        }
        self.text.push_str("}\n");
        node
    }

    /// A node that can be referred to now, and is named later by [`Self::keep`].
    pub fn promise(&mut self) -> Node {
        self.promises.push(Promise::default());
        Node::Promised(self.promises.len() as u32 - 1)
    }

    /// Says which node a promised one is. A promise that is never kept stands for `null`.
    pub fn keep(&mut self, promise: Node, node: Node) {
        if let Node::Promised(index) = promise {
            self.promises[index as usize].kept_by = Some(node);
        }
    }

    /// The written node that `node` is, as far as that is known.
    pub fn resolve(&self, mut node: Node) -> Node {
        while let Node::Promised(index) = node
            && let Some(kept_by) = self.promises[index as usize].kept_by
        {
            node = kept_by;
        }
        node
    }

    /// Asks for the handle of a node whose promise, if any, has been kept.
    pub fn export(&mut self, node: Node) -> Node {
        let node = self.resolve(node);
        self.exported.push(node);
        node
    }

    /// Has LLVM make the nodes.
    pub fn parse<'c>(mut self, context: &'c llvm::Context) -> Result<Handles<'c>> {
        if self.exported.is_empty() {
            return Ok(Handles::default());
        }
        if self.depths.iter().any(|&depth| depth > MAX_CHAIN) {
            bail!("a chain of more than {MAX_CHAIN} nodes would overflow its stack");
        }
        for index in 0..self.promises.len() {
            let reference = match self.resolve(Node::Promised(index as u32)) {
                Node::Written(number) => format!("!{number}"),
                Node::Promised(_) => "null".to_owned(),
            };
            for &blank in &self.promises[index].blanks {
                self.text
                    .replace_range(blank..blank + reference.len(), &reference);
            }
        }
        let mut numbers = Vec::from_iter(self.exported.iter().filter_map(|node| match node {
            Node::Written(number) => Some(*number),
            Node::Promised(_) => None,
        }));
        numbers.sort_unstable();
        numbers.dedup();
        self.text.push_str("!nodes = ");
        let list = Vec::from_iter(numbers.iter().map(|&number| Some(Node::Written(number))));
        self.field(Field::Tuple(&list));

        let mut handles = vec![None; self.depths.len()];
        for (number, handle) in numbers
            .iter()
            .zip(Metadata::parse_nodes(context, &self.text)?)
        {
            handles[*number as usize] = Some(handle);
        }
        Ok(Handles(handles))
    }

    fn start_line(&mut self) -> Node {
        let number = self.depths.len() as u32;
        self.depths.push(0);
        _ = write!(self.text, "!{number} = ");
        Node::Written(number)
    }

    fn separate(&mut self, index: usize) {
        self.text.push_str(if index == 0 { "" } else { ", " });
    }

    fn field(&mut self, field: Field) {
        let context = self.context;
        match field {
            Field::Number(number) => _ = write!(self.text, "{number}"),
            Field::Signed(number) => _ = write!(self.text, "{number}"),
            Field::Truth(truth) => _ = write!(self.text, "{truth}"),
            Field::Text(text) => {
                let bytes = text.map_or(&[][..], |text| text.bytes(context));
                self.text.push_str(&llvm::quoted(bytes));
            }
            Field::Node(None) | Field::Expression(None) => self.text.push_str("null"),
            Field::Node(Some(node)) => match self.resolve(node) {
                Node::Written(number) => {
                    _ = write!(self.text, "!{number}");
                    let own = self.depths.len() - 1;
                    let inner = self.depths[number as usize];
                    self.depths[own] = self.depths[own].max(inner + 1);
                }
                Node::Promised(index) => {
                    self.promises[index as usize].blanks.push(self.text.len());
                    self.text.push_str(BLANK);
                }
            },
            Field::Expression(Some(expression)) => {
                let words = expression
                    .operations(context)
                    .iter(context)
                    .flat_map(|step| {
                        let arguments = step.arguments(context).iter(context);
                        std::iter::once(step.opcode(context).bits()).chain(arguments)
                    });
                self.list("!DIExpression(", words.map(Field::Number), ')');
            }
            Field::Tuple(nodes) => self.list("!{", nodes.iter().copied().map(Field::Node), '}'),
        }
    }

    fn list<'f>(&mut self, open: &str, fields: impl Iterator<Item = Field<'f>>, close: char) {
        self.text.push_str(open);
        for (index, field) in fields.enumerate() {
            self.separate(index);
            self.field(field);
        }
        self.text.push(close);
    }
}
