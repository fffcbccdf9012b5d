//! Locations.

use super::Printer;
use crate::{Location, LocationKind};

impl Printer<'_> {
    /// Prints what is inside `loc(...)`, using an alias if there is one.
    pub(super) fn location(&mut self, location: Location) {
        if !self.alias(location.attribute()) {
            self.location_body(location);
        }
    }

    pub(super) fn location_body(&mut self, location: Location) {
        let context = self.context;
        self.nested(|printer| match location.kind(context) {
            LocationKind::Unknown => printer.text("unknown"),
            LocationKind::File {
                file,
                line,
                column,
                end,
            } => {
                printer.string(file.bytes(context));
                for number in [*line, *column] {
                    printer.text(":");
                    printer.number(number);
                }
                match *end {
                    end if end == (*line, *column) => {}
                    (end_line, end_column) if end_line == *line => {
                        printer.text(&format!(" to :{end_column}"));
                    }
                    (end_line, end_column) => printer.text(&format!(" to {end_line}:{end_column}")),
                }
            }
            LocationKind::Named(name, child) => {
                printer.string(name.bytes(context));
                if *child != Location::UNKNOWN {
                    printer.text("(");
                    printer.location(*child);
                    printer.text(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                printer.text("callsite(");
                printer.location(*callee);
                printer.text(" at ");
                printer.location(*caller);
                printer.text(")");
            }
            LocationKind::Fused {
                metadata,
                locations,
            } => {
                printer.text("fused");
                if let Some(metadata) = metadata {
                    printer.text("<");
                    printer.attribute(*metadata);
                    printer.text(">");
                }
                printer.text("[");
                printer.separated(locations, |printer, &part| printer.location(part));
                printer.text("]");
            }
        });
    }
}
