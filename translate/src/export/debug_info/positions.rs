//! From locations, which nest freely, to LLVM's one form: a line and a column in a scope, and
//! the place of the call if that scope was inlined.

use foldhash::{HashMap, HashSet};
use opforge::{Location, LocationKind, Result, bail, with_stack};

use super::assembly::Node;
use super::nodes::{MAX_DEPTH, Nodes, is_local_scope};
use super::scopes::column_or_zero;

/// How many new parts one location may have. Aliases can double that number on each line.
const MAX_PARTS: usize = 1 << 18;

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
    /// For each, through how many calls it was inlined.
    depths: Vec<u32>,
    ids: HashMap<Position, PositionId>,
    /// How many parts of the location at hand have been worked out.
    parts: usize,
    /// Locations share their parts, so each that holds others is worked out once.
    known: HashMap<(Location, Option<Node>, Option<PositionId>), Option<PositionId>>,
}

impl Positions {
    /// The position for a location, unless it names no line or has no scope.
    pub fn of(
        &mut self,
        nodes: &mut Nodes,
        location: Location,
        scope: Option<Node>,
        inlined_at: Option<PositionId>,
    ) -> Result<Option<PositionId>> {
        self.parts = 0;
        self.of_part(nodes, location, scope, inlined_at)
    }

    fn of_part(
        &mut self,
        nodes: &mut Nodes,
        location: Location,
        mut scope: Option<Node>,
        inlined_at: Option<PositionId>,
    ) -> Result<Option<PositionId>> {
        let ir = nodes.ir;
        let key = (location, scope, inlined_at);
        match location.kind(ir) {
            LocationKind::Unknown => Ok(None),
            &LocationKind::File { line, column, .. } => Ok(scope.map(|scope| {
                self.intern(Position {
                    line,
                    column: column_or_zero(column),
                    scope,
                    inlined_at,
                })
            })),
            &LocationKind::Named(_, child) => {
                self.once(key, |this| this.of_part(nodes, child, scope, inlined_at))
            }
            &LocationKind::CallSite { callee, caller } => self.once(key, |this| {
                // The callee's scope is wrong in this function unless it has a call site.
                let call = this.of_part(nodes, caller, scope, inlined_at)?;
                match call.or(inlined_at) {
                    None => Ok(None),
                    Some(call) if this.depths[call.index()] >= MAX_DEPTH => {
                        bail!("has a location that is inlined through more than {MAX_DEPTH} calls")
                    }
                    call => Ok(this.of_part(nodes, callee, None, call)?.or(call)),
                }
            }),
            LocationKind::Fused {
                metadata,
                locations,
            } => {
                if let Some(inner) = metadata.filter(|&inner| is_local_scope(ir, inner)) {
                    scope = Some(nodes.node(inner)?);
                }
                match &locations[..] {
                    [] => Ok(None),
                    // The usual form, which is not worth remembering.
                    &[only] if matches!(only.kind(ir), LocationKind::File { .. }) => {
                        self.of_part(nodes, only, scope, inlined_at)
                    }
                    [first, others @ ..] => self.once(key, |this| {
                        let mut merged = this.of_part(nodes, *first, scope, inlined_at)?;
                        for &other in others {
                            let pair = merged.zip(this.of_part(nodes, other, scope, inlined_at)?);
                            merged = pair.map(|(left, right)| this.merge(nodes, left, right));
                        }
                        Ok(merged)
                    }),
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
        self.parts += 1;
        if self.parts > MAX_PARTS {
            bail!("has a location that expands to more than {MAX_PARTS} parts");
        }
        let position = with_stack(|| work_out(self))?;
        self.known.insert(key, position);
        Ok(position)
    }

    pub fn intern(&mut self, position: Position) -> PositionId {
        *self.ids.entry(position).or_insert_with(|| {
            let depth = position
                .inlined_at
                .map(|call| self.depths[call.index()] + 1);
            self.depths.push(depth.unwrap_or(0));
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
        let lefts = self.frames(left);
        let rights = self.frames(right);
        let activation = |frame: &Position| (nodes.subprogram_of(frame.scope), frame.inlined_at);
        let depths: HashMap<_, _> = lefts.iter().map(activation).zip(0..).collect();
        let innermost_shared = rights
            .iter()
            .enumerate()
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
