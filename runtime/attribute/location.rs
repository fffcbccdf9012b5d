//! Locations: where in a front end's source an op came from.

use super::{Attribute, AttributeKind, Name};
use crate::Context;

/// An interned location: an [`Attribute`] that is known to hold a [`LocationKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(pub(crate) Attribute);

/// What a [`Location`] says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocationKind {
    /// `unknown`.
    Unknown,
    /// `"file":1:2`, or a range such as `"file":1:2 to 3:4`.
    File {
        /// The file's name.
        file: Name,
        /// The first line.
        line: u32,
        /// The first column.
        column: u32,
        /// The last line and column, which for a single point equal the first.
        end: (u32, u32),
    },
    /// `"name"(child)`.
    Named(Name, Location),
    /// `callsite(callee at caller)`.
    CallSite {
        /// The place in the inlined function.
        callee: Location,
        /// The place of the call.
        caller: Location,
    },
    /// `fused<metadata>[a, b]`.
    Fused {
        /// What the locations have in common, such as a debug-info scope.
        metadata: Option<Attribute>,
        /// The locations.
        locations: Box<[Location]>,
    },
}

impl Location {
    /// `loc(unknown)`.
    pub const UNKNOWN: Self = Self(Attribute::UNKNOWN_LOCATION);

    /// Interns a location.
    pub fn new(context: &Context, kind: LocationKind) -> Self {
        Self(context.intern(AttributeKind::Location(kind)))
    }

    /// A point in a file.
    pub fn file(context: &Context, file: Name, line: u32, column: u32) -> Self {
        Self::new(
            context,
            LocationKind::File {
                file,
                line,
                column,
                end: (line, column),
            },
        )
    }

    /// Fuses locations, dropping unknown and repeated ones and flattening those that are
    /// already fused with the same metadata.
    pub fn fused(context: &Context, metadata: Option<Attribute>, parts: &[Location]) -> Self {
        let mut locations = Vec::with_capacity(parts.len());
        for &part in parts {
            match part.parts_fused_with(context, metadata) {
                Some(nested) => locations.extend(nested),
                None if part == Self::UNKNOWN => {}
                None => locations.push(part),
            }
        }
        if locations.len() > 1 {
            let mut seen = foldhash::HashSet::default();
            locations.retain(|&location| seen.insert(location));
        }
        if locations.is_empty() {
            locations.push(Self::UNKNOWN);
        }
        match (metadata, &locations[..]) {
            (None, [only]) => *only,
            _ => Self::new(
                context,
                LocationKind::Fused {
                    metadata,
                    locations: locations.into(),
                },
            ),
        }
    }

    /// The parts of a location that is fused with this very metadata.
    pub(crate) fn parts_fused_with(
        self,
        context: &Context,
        wanted: Option<Attribute>,
    ) -> Option<&[Location]> {
        match self.kind(context) {
            LocationKind::Fused {
                metadata,
                locations,
            } if *metadata == wanted => Some(locations),
            _ => None,
        }
    }

    /// What the location says.
    #[inline]
    pub fn kind(self, context: &Context) -> &LocationKind {
        match self.0.kind(context) {
            AttributeKind::Location(kind) => kind,
            _ => panic!("the location belongs to another context"),
        }
    }

    /// The location as an attribute, which costs nothing.
    pub fn attribute(self) -> Attribute {
        self.0
    }

    /// The first file, line and column that the location names, however deeply.
    pub fn first_file(self, context: &Context) -> Option<(Name, u32, u32)> {
        let mut pending = vec![self];
        let mut seen = foldhash::HashSet::default();
        while let Some(location) = pending.pop() {
            match location.kind(context) {
                _ if !seen.insert(location) => {}
                LocationKind::Unknown => {}
                LocationKind::File {
                    file, line, column, ..
                } => return Some((*file, *line, *column)),
                LocationKind::Named(_, child) => pending.push(*child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            }
        }
        None
    }
}

impl LocationKind {
    pub(super) fn for_each_child(&self, mut visit: impl FnMut(Attribute)) {
        match self {
            Self::Unknown | Self::File { .. } | Self::Named(_, Location::UNKNOWN) => {}
            Self::Named(_, child) => visit(child.0),
            Self::CallSite { callee, caller } => [callee.0, caller.0].into_iter().for_each(visit),
            Self::Fused {
                metadata,
                locations,
            } => {
                metadata
                    .iter()
                    .copied()
                    .chain(locations.iter().map(|location| location.0))
                    .for_each(visit);
            }
        }
    }
}
