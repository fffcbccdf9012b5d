//! From locations, which nest freely, to LLVM's one form: a line and a column in a scope, and
//! the place of the call if that scope was inlined.

use foldhash::{HashMap, HashSet};
use opforge::{Location, LocationKind, Result, with_stack};

use super::assembly::Node;
use super::nodes::{Nodes, is_local_scope};
use super::scopes::column_or_zero;

/// An interned [`Position`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PositionId(u32);

impl PositionId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a `DILocation` will say.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub line: u32,
    pub column: u16,
    pub scope: Node,
    pub inlined_at: Option<PositionId>,
}

#[derive(Default)]
pub(super) struct Positions {
    /// Each comes after the one at which it is inlined.
    pub all: Vec<Position>,
    ids: HashMap<Position, PositionId>,
    /// Locations share their parts, so each call site and fusion of several is worked out once.
    known: HashMap<(Location, Option<Node>, Option<PositionId>), Option<PositionId>>,
}

impl Positions {
    /// The position for a location, unless it names no line or has no scope.
    pub fn of(
        &mut self,
        nodes: &mut Nodes,
        mut location: Location,
        mut scope: Option<Node>,
        inlined_at: Option<PositionId>,
    ) -> Result<Option<PositionId>> {
        let ir = nodes.ir;
        loop {
            match location.kind(ir) {
                LocationKind::Unknown => return Ok(None),
                &LocationKind::File { line, column, .. } => {
                    return Ok(scope.map(|scope| {
                        self.intern(Position {
                            line,
                            column: column_or_zero(column),
                            scope,
                            inlined_at,
                        })
                    }));
                }
                LocationKind::Named(_, child) => location = *child,
                &LocationKind::CallSite { callee, caller } => {
                    return self.once((location, scope, inlined_at), |this| {
                        // The callee's scope is wrong in this function unless it has a call site.
                        let call = this.of(nodes, caller, scope, inlined_at)?.or(inlined_at);
                        match call {
                            Some(_) => Ok(this.of(nodes, callee, None, call)?.or(call)),
                            None => Ok(None),
                        }
                    });
                }
                LocationKind::Fused {
                    metadata,
                    locations,
                } => {
                    if let Some(inner) = metadata.filter(|&inner| is_local_scope(ir, inner)) {
                        scope = Some(nodes.node(inner)?);
                    }
                    let (first, others) = match &locations[..] {
                        [] => return Ok(None),
                        &[only] => {
                            location = only;
                            continue;
                        }
                        [first, others @ ..] => (*first, others),
                    };
                    return self.once((location, scope, inlined_at), |this| {
                        let mut merged = this.of(nodes, first, scope, inlined_at)?;
                        for &other in others {
                            let pair = merged.zip(this.of(nodes, other, scope, inlined_at)?);
                            merged = pair.map(|(left, right)| this.merge(nodes, left, right));
                        }
                        Ok(merged)
                    });
                }
            }
        }
    }

    pub fn get(&self, id: PositionId) -> Position {
        self.all[id.index()]
    }

    fn once(
        &mut self,
        key: (Location, Option<Node>, Option<PositionId>),
        work_out: impl FnOnce(&mut Self) -> Result<Option<PositionId>>,
    ) -> Result<Option<PositionId>> {
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let position = with_stack(|| work_out(self))?;
        self.known.insert(key, position);
        Ok(position)
    }

    pub fn intern(&mut self, position: Position) -> PositionId {
        *self.ids.entry(position).or_insert_with(|| {
            self.all.push(position);
            PositionId(self.all.len() as u32 - 1)
        })
    }

    /// A position, and then the calls through which it was inlined.
    fn frames(&self, id: PositionId) -> Vec<Position> {
        let caller = |inner: &Position| inner.inlined_at.map(|call| self.get(call));
        std::iter::successors(Some(self.get(id)), caller).collect()
    }

    /// Keeps what two positions agree on, so that a debugger is told nothing that is false of either.
    fn merge(&mut self, nodes: &Nodes, left: PositionId, right: PositionId) -> PositionId {
        if left == right {
            return left;
        }
        let (lefts, rights) = (self.frames(left), self.frames(right));
        let activation = |frame: &Position| (nodes.subprogram_of(frame.scope), frame.inlined_at);
        let depths: HashMap<_, _> = lefts.iter().map(activation).zip(0..).collect();
        let innermost_shared = (rights.iter().enumerate())
            .find_map(|(depth, frame)| Some((*depths.get(&activation(frame))?, depth)));

        let mut merged = None;
        if let Some((left_depth, right_depth)) = innermost_shared {
            merged = lefts[left_depth].inlined_at;
            let inwards = lefts[..=left_depth].iter().rev();
            for (left, right) in inwards.zip(rights[..=right_depth].iter().rev()) {
                let outwards = |scope| std::iter::successors(Some(scope), |&s| nodes.parent_of(s));
                let around_left = HashSet::from_iter(outwards(left.scope));
                let Some(scope) = outwards(right.scope).find(|scope| around_left.contains(scope))
                else {
                    break;
                };
                let same_line = left.line == right.line;
                let same_column = same_line && left.column == right.column;
                merged = Some(self.intern(Position {
                    line: if same_line { left.line } else { 0 },
                    column: if same_column { left.column } else { 0 },
                    scope,
                    inlined_at: merged,
                }));
            }
        }
        merged.unwrap_or_else(|| {
            self.intern(Position {
                line: 0,
                column: 0,
                scope: lefts[0].scope,
                inlined_at: None,
            })
        })
    }
}
