//! Locations.

use super::{Parser, shown};
use crate::ir::Shift;
use crate::{Error, Location, LocationKind, Op, Result, Value};

/// The location after an op or a block argument. It may name an alias that is defined later.
#[derive(Clone, Copy)]
pub(super) enum TrailingLocation<'a> {
    Known(Option<Location>),
    Deferred(&'a [u8], usize),
}

impl TrailingLocation<'_> {
    pub fn known(self) -> Option<Location> {
        match self {
            Self::Known(location) => location,
            Self::Deferred(..) => None,
        }
    }
}

pub(super) enum Located {
    Op(Op),
    Argument(Value),
}

pub(super) struct DeferredLocation<'a> {
    owner: Located,
    alias: &'a [u8],
    offset: usize,
}

impl DeferredLocation<'_> {
    /// The same, once the module of its owner has been merged into another.
    pub fn shifted(self, shift: Shift) -> Self {
        let owner = match self.owner {
            Located::Op(op) => Located::Op(shift.op(op)),
            Located::Argument(argument) => Located::Argument(shift.value(argument)),
        };
        Self { owner, ..self }
    }
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn trailing_location(&mut self) -> Result<TrailingLocation<'a>> {
        if self.eat_keyword("loc") {
            self.written_location()
        } else {
            Ok(TrailingLocation::Known(None))
        }
    }

    fn written_location(&mut self) -> Result<TrailingLocation<'a>> {
        self.expect("(")?;
        let location = match self.at("#").then(|| self.peek_prefixed()).transpose()? {
            Some(alias) if self.aliases.get(alias).is_none() => {
                let offset = self.position;
                TrailingLocation::Deferred(self.take(alias.len()), offset)
            }
            _ => TrailingLocation::Known(Some(self.location()?)),
        };
        self.expect(")")?;
        Ok(location)
    }

    #[inline]
    pub(super) fn defer_location(&mut self, owner: Located, location: TrailingLocation<'a>) {
        if let TrailingLocation::Deferred(alias, offset) = location {
            self.deferred_locations.push(DeferredLocation {
                owner,
                alias,
                offset,
            });
        }
    }

    pub(super) fn resolve_deferred_locations(&mut self) -> Result<()> {
        for deferred in std::mem::take(&mut self.deferred_locations) {
            let DeferredLocation {
                owner,
                alias,
                offset,
            } = deferred;
            let location = self
                .aliases
                .get(alias)
                .and_then(|attribute| attribute.cast(self.context));
            let location = location.ok_or_else(|| {
                Error::new(format!("'{}' is never defined as a location", shown(alias))).at(offset)
            })?;
            match owner {
                Located::Op(op) => self.ir.set_location(op, location),
                Located::Argument(argument) => self.ir.set_argument_location(argument, location),
            }
        }
        Ok(())
    }

    pub(super) fn parenthesized_location(&mut self) -> Result<Location> {
        self.expect("(")?;
        let location = self.location()?;
        self.expect(")")?;
        Ok(location)
    }

    fn location(&mut self) -> Result<Location> {
        if self.at("#") {
            return self.attribute_of("a location");
        }
        self.nested(|parser| {
            let kind = if parser.at("\"") {
                parser.named_or_file_location()?
            } else if parser.eat_keyword("unknown") {
                LocationKind::Unknown
            } else if parser.eat_keyword("callsite") {
                parser.expect("(")?;
                let callee = parser.location()?;
                parser.expect_keyword("at")?;
                let caller = parser.location()?;
                parser.expect(")")?;
                LocationKind::CallSite { callee, caller }
            } else if parser.eat_keyword("fused") {
                return parser.fused_location();
            } else {
                return Err(parser.expected("a location"));
            };
            Ok(Location::new(parser.context, kind))
        })
    }

    fn fused_location(&mut self) -> Result<Location> {
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attribute()?);
            self.expect(">")?;
        }
        let parts = self.delimited("[", "]", |parser| {
            let part = parser.location()?;
            // Each link of a chain of aliases gets a copy of all that came before.
            if let Some(copied) = part.parts_fused_with(parser.context, metadata) {
                parser.count_growth(size_of_val(copied), "the parts of fused locations")?;
            }
            Ok(part)
        })?;
        Ok(Location::fused(self.context, metadata, &parts))
    }

    fn named_or_file_location(&mut self) -> Result<LocationKind> {
        let name = self.name()?;
        if !self.eat(":") {
            return Ok(LocationKind::Named(
                name,
                if self.at("(") {
                    self.parenthesized_location()?
                } else {
                    Location::UNKNOWN
                },
            ));
        }
        let line = self.integer()?;
        let column = if self.eat(":") { self.integer()? } else { 0 };
        let mut end = (line, column);
        if self.eat_keyword("to") {
            end.0 = if self.at(":") { line } else { self.integer()? };
            self.expect(":")?;
            end.1 = self.integer()?;
        }
        Ok(LocationKind::File {
            file: name,
            line,
            column,
            end,
        })
    }
}
