//! Moving a region into a function of its own, which the runtime calls.
//!
//! The region is built straight into the new function. What it uses from outside travels in the
//! fields of a record, and stands for the loaded field while the region is built.

use foldhash::HashSet;
use inkwell::module::Linkage;
use opforge::dialects::llvm::FuncOp;
use opforge::{Op, Result, bail};

use crate::export::Translator;
use crate::llvm::{AttributeLoc, Global, Type, Value};

/// The values that an outlined region gets from outside, and the record that holds them.
pub(super) struct Captures<'a> {
    values: Vec<opforge::Value>,
    /// A struct of some leading fields, and then one for each value.
    pub record: Type<'a>,
    first_field: usize,
}

impl<'a> Translator<'a> {
    /// Finds what the region of `op` uses from outside, apart from constants. The values of
    /// `also` are captured whatever they are, and need not have been built yet.
    pub(super) fn captures(
        &mut self,
        op: Op,
        also: &[opforge::Value],
        mut fields: Vec<Type<'a>>,
    ) -> Result<Captures<'a>> {
        let ir = self.ir;
        let first_field = fields.len();
        let mut seen = HashSet::from_iter(op.regions(ir)[0].arguments(ir).iter().copied());
        for inner in op.walk(ir) {
            seen.extend(inner.results(ir));
            let blocks = inner
                .regions(ir)
                .iter()
                .flat_map(|region| region.blocks(ir));
            seen.extend(blocks.flat_map(|block| block.arguments(ir)));
        }
        let mut values = also.to_vec();
        seen.extend(also);
        for &value in also {
            fields.push(self.type_of(value)?);
        }
        for &used in op
            .walk(ir)
            .filter(|&inner| inner != op)
            .flat_map(|inner| inner.operands(ir))
        {
            if seen.insert(used) && !self.value(used)?.is_constant() {
                values.push(used);
                fields.push(self.value(used)?.ty());
            }
        }
        if let Some(ty) = fields
            .iter()
            .find(|ty| !ty.is_sized() || ty.lanes().is_some_and(|(_, scalable)| scalable))
        {
            bail!(
                "uses a '{ty}' from outside its region, which cannot be passed to another thread"
            );
        }
        Ok(Captures {
            values,
            record: Type::literal_struct(self.context, &fields, false),
            first_field,
        })
    }

    /// Stores the captured values in the record at `address`.
    pub(super) fn pack(&mut self, captures: &Captures<'a>, address: Value<'a>) -> Result<()> {
        for (&captured, index) in captures.values.iter().zip(captures.first_field..) {
            let value = self.value(captured)?;
            self.write(value, self.field(captures.record, address, index))?;
        }
        Ok(())
    }

    /// Makes a function whose last parameter is the address of the record, and fills it with `body`.
    pub(super) fn outline(
        &mut self,
        op: Op,
        signature: Type<'a>,
        captures: &Captures<'a>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Global<'a>> {
        let outside = self.current_block()?;
        let function = self.declare_outlined(op, signature)?;
        let record = function
            .parameters()
            .last()
            .expect("the signature has a record");
        self.builder
            .position_at_end(self.builder.append_block(function));
        let originals = self.values(&captures.values)?;
        self.in_outlined(op, function, |this| {
            for ((&captured, original), index) in captures
                .values
                .iter()
                .zip(&originals)
                .zip(captures.first_field..)
            {
                let value = this.read(original.ty(), this.field(captures.record, record, index))?;
                this.define(captured, value);
            }
            body(this)
        })?;
        for (&captured, original) in captures.values.iter().zip(originals) {
            self.define(captured, original);
        }
        self.builder.position_at_end(outside);
        Ok(function)
    }

    /// The new function is compiled like the one that the region came from.
    fn declare_outlined(&mut self, op: Op, signature: Type<'a>) -> Result<Global<'a>> {
        let ir = self.ir;
        let host = op.ancestors(ir).find_map(|outer| outer.cast::<FuncOp>(ir));
        let stem = host.map_or("".into(), |host| host.sym_name(ir).text(ir));
        self.openmp.outlined_count += 1;
        let name = format!("{stem}.{}.{}", op.name(ir), self.openmp.outlined_count);
        let function = self.module.declare_function(name.as_bytes(), signature)?;
        function.set_linkage(Linkage::Internal);
        if let Some(host) = host {
            for attribute in self
                .target_attributes(host)
                .into_iter()
                .chain(self.definition_attributes(host))
            {
                function.add_attribute(AttributeLoc::Function, attribute);
            }
            if let Some(routine) = host.personality(ir) {
                function.set_personality(self.global(routine)?.address());
            }
        }
        Ok(function)
    }
}
