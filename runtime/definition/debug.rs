//! An op's fields by name, for `dbg!` and assertions.

use std::fmt::{self, Debug, DebugStruct};

use super::{Arity, Operands, Regions, Results, Successors, ValueInfo};
use crate::{Module, Op, Value};

impl Op {
    /// Shows the op's name and each field that it has, under the names of its spec. A handle alone
    /// is only a number, so this is what to give to `dbg!`. The op need not be valid.
    ///
    /// ```text
    /// toy.power { base: Value(0): i32, res: Value(1): i32, exponent: 3 : i32 }
    /// ```
    pub fn debug(self, ir: &Module) -> impl Debug {
        fmt::from_fn(move |formatter| {
            let info = self.info(ir);
            let mut out = formatter.debug_struct(&self.name(ir));
            let typed = |value: Value| verbatim(format!("{value:?}: {}", value.ty(ir).display(ir)));
            if !self.is_registered(ir) {
                let operands = self.operands(ir).iter().copied();
                out.field("operands", &Vec::from_iter(operands.map(typed)));
                out.field("results", &Vec::from_iter(self.results(ir).map(typed)));
            }
            groups(&mut out, info.operands, |index| {
                let operands = self.operands_in(ir, Operands(index));
                operands.iter().copied().map(typed)
            });
            groups(&mut out, info.results, |index| {
                self.results_in(ir, Results(index)).map(typed)
            });
            for (attribute, &stored) in info.attributes.iter().zip(self.slots(ir)) {
                if let Some(value) = attribute.value(ir, stored) {
                    out.field(attribute.name, &verbatim(value.display(ir)));
                }
            }
            for (name, value) in self.discardable_attributes(ir).entries(ir) {
                let name = String::from_utf8_lossy(name.bytes(ir));
                out.field(&name, &verbatim(value.display(ir)));
            }
            groups(&mut out, info.regions, |index| {
                self.regions_in(ir, Regions(index))
            });
            groups(&mut out, info.successors, |index| {
                self.successors_in(ir, Successors(index))
            });
            out.finish()
        })
    }
}

/// Adds each group: as a list if it can have several members, and not at all if it is absent.
fn groups<Members: IntoIterator<Item: Debug>>(
    out: &mut DebugStruct,
    infos: &[ValueInfo],
    members: impl Fn(u8) -> Members,
) {
    for (info, index) in infos.iter().zip(0..=u8::MAX) {
        let members = Vec::from_iter(members(index));
        match (info.arity, &members[..]) {
            (Arity::Optional, []) => continue,
            (Arity::Single | Arity::Optional, [only]) => out.field(info.name, only),
            _ => out.field(info.name, &members),
        };
    }
}

fn verbatim(text: String) -> impl Debug {
    fmt::from_fn(move |formatter| formatter.write_str(&text))
}
