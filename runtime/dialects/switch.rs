//! The cases of a `switch`, which several dialects write alike.

use crate::definition::{Operands, Slot, Successors};
use crate::{
    Attribute, AttributeKind, DenseElements, Fields, Parser, Printer, Result, Scalar, Signedness,
    Type, Verifier, bail,
};

/// The fields in which an op keeps its key and its cases.
pub(super) struct Cases {
    pub key: Operands,
    pub values: Slot<Attribute>,
    pub targets: Successors,
    pub operands: Operands,
}

impl Cases {
    /// Reads `1: ^a, 2: ^b(%x : i32)`.
    pub fn parse(&self, parser: &mut Parser) -> Result<()> {
        let context = parser.context();
        let key = parser.type_of(self.key).unwrap_or(Type::NONE);
        let mut bytes = Vec::new();
        let mut count = 0;
        parser.separated(|parser| {
            Scalar::Integer(parser.integer_of(key)?).write(context, key, &mut bytes);
            count += 1;
            parser.expect(":")?;
            parser.successor(self.targets)?;
            parser.typed_operand_list(self.operands)
        })?;
        let values = DenseElements::new(context, Type::vector(context, count, false, key), bytes);
        parser.set(
            self.values,
            context.intern(AttributeKind::DenseElements(values)),
        );
        Ok(())
    }

    /// Prints each case on a line of its own. `signless_as` says how to show a signless value.
    pub fn print(&self, printer: &mut Printer, signless_as: Signedness) {
        let ir = printer.ir();
        let op = printer.op();
        let Some(AttributeKind::DenseElements(values)) =
            printer.get(self.values).map(|values| values.kind(ir))
        else {
            return;
        };
        let Some((width, signedness)) = values.scalar_type(ir).integer_layout(ir) else {
            return;
        };
        let signedness = match signedness {
            Signedness::Signless => signless_as,
            fixed => fixed,
        };
        let targets = op.successors_in(ir, self.targets);
        let edges = targets.iter().zip(op.operand_lists_in(ir, self.operands));
        for (index, (value, (&target, arguments))) in values.scalars(ir).zip(edges).enumerate() {
            printer.text(if index > 0 { "," } else { "" });
            printer.newline();
            printer.text("  ");
            if let Scalar::Integer(value) = value {
                printer.integer(&value.wrap(width, signedness));
            }
            printer.text(": ");
            printer.successor(target);
            printer.typed_operand_list(arguments);
        }
    }

    /// Checks that there is one value, of the key's type, for each target.
    pub fn verify(&self, verifier: &Verifier) -> Result<()> {
        let ir = verifier.ir();
        let values = verifier.get(self.values).and_then(|values| values.ty(ir));
        let count = values
            .and_then(|values| values.element_count(ir))
            .unwrap_or(0);
        let targets = verifier.op().successors_in(ir, self.targets).len();
        if count != targets as u64 {
            bail!("has {count} case value(s), but {targets} case destination(s)");
        }
        values.map_or(Ok(()), |values| {
            verifier.has_type(self.key, values.element(ir), "the type of the case values")
        })
    }
}
