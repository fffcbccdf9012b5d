//! Turning a graph of nodes into trees of attributes.
//!
//! An attribute cannot hold itself, so a node that is met within itself becomes a reference to
//! the outer one. Whatever holds such a reference makes sense only inside that outer node. It is
//! remembered until that one is finished, and converted anew if it is needed later.

use std::collections::BTreeSet;

use foldhash::HashMap;
use opforge::Attribute;

use crate::llvm::Metadata;

/// A node whose conversion has begun.
struct Frame<'c> {
    node: Metadata<'c>,
    /// The depth of the innermost frame up to this one whose node can refer to itself.
    last_recursive: Option<usize>,
    /// The depth of an outer frame for the same node.
    shadowed: Option<usize>,
    /// The depths of the frames that the result refers to.
    needs: BTreeSet<usize>,
    /// The nodes whose results last as long as this frame.
    dependents: Vec<Metadata<'c>>,
}

/// What to do about a node.
pub enum Visit {
    /// Use this result.
    Known(Option<Attribute>),
    /// The node is being converted further out, at this depth. To refer to it, call [`Cycles::need`].
    Refer(usize),
    /// Convert it, and then call [`Cycles::leave`]. It has been converted so many times before.
    Convert(u32),
}

#[derive(Default)]
pub struct Cycles<'c> {
    /// Each result, with the depth of the innermost frame that it needs.
    results: HashMap<Metadata<'c>, (Option<Attribute>, Option<usize>)>,
    frames: Vec<Frame<'c>>,
    depths: HashMap<Metadata<'c>, usize>,
    /// How often each node that can refer to itself has been converted.
    counts: HashMap<Metadata<'c>, u32>,
}

impl<'c> Cycles<'c> {
    pub fn enter(&mut self, node: Metadata<'c>, can_refer_to_itself: bool) -> Visit {
        if let Some(&(result, needs)) = self.results.get(&node) {
            self.need(needs);
            return Visit::Known(result);
        }
        let last_recursive = self.frames.last().and_then(|frame| frame.last_recursive);
        match self.depths.get(&node).copied() {
            Some(depth) if can_refer_to_itself => return Visit::Refer(depth),
            // No node of this cycle can refer to itself, so it is cut here.
            Some(depth) if last_recursive < Some(depth) => return Visit::Known(None),
            _ => {}
        }
        let depth = self.frames.len();
        self.frames.push(Frame {
            node,
            last_recursive: if can_refer_to_itself {
                Some(depth)
            } else {
                last_recursive
            },
            shadowed: self.depths.insert(node, depth),
            needs: BTreeSet::new(),
            dependents: Vec::new(),
        });
        if !can_refer_to_itself {
            return Visit::Convert(0);
        }
        let count = self.counts.entry(node).or_default();
        Visit::Convert(std::mem::replace(count, *count + 1))
    }

    /// Whether anything has referred to the node that is being converted.
    pub fn is_referred_to(&self) -> bool {
        self.frames
            .last()
            .is_some_and(|frame| frame.needs.contains(&(self.frames.len() - 1)))
    }

    pub fn leave(&mut self, result: Option<Attribute>) {
        let mut frame = self.frames.pop().expect("a node has been entered");
        let depth = self.frames.len();
        frame.needs.remove(&depth);
        for dependent in frame.dependents {
            if self
                .results
                .get(&dependent)
                .is_some_and(|&(_, needs)| needs.is_some())
            {
                self.results.remove(&dependent);
            }
        }
        match frame.shadowed {
            Some(outer) => self.depths.insert(frame.node, outer),
            None => self.depths.remove(&frame.node),
        };
        let innermost = frame.needs.last().copied();
        self.results.insert(frame.node, (result, innermost));
        if let Some(innermost) = innermost {
            self.frames[innermost].dependents.push(frame.node);
        }
        self.need(frame.needs);
    }

    /// Notes that the innermost result makes sense only inside the frames at these depths.
    pub fn need(&mut self, depths: impl IntoIterator<Item = usize>) {
        if let Some(frame) = self.frames.last_mut() {
            frame.needs.extend(depths);
        }
    }
}
