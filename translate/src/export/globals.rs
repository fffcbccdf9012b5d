//! Variables, aliases, ifuncs, comdats, and the lists of constructors and destructors.

use foldhash::HashMap;
use opforge::definition::Slot;
use opforge::dialects::llvm::{
    AliasOp, Aligned, ComdatOp, ComdatSelectorOp, GlobalObject, GlobalOp, GlobalValue, IfuncOp,
    Linkage, Structors,
};
use opforge::{
    ArrayOf, Attribute, AttributeValue, Error, Module, Op, OpView, Result, Symbol, bail, with_stack,
};

use super::{Translator, at_op, in_attribute};
use crate::correspondence::enums::ToLlvm;
use crate::llvm::{self, Alignment, Shape, VariableDeclaration};

impl<'a> Translator<'a> {
    pub(super) fn declare_comdats(&mut self, op: ComdatOp) -> Result<()> {
        let ir = self.ir;
        for selector in op
            .body(ir)
            .ops(ir)
            .filter_map(|op| op.cast::<ComdatSelectorOp>(ir))
        {
            self.about(*selector, |this| {
                let name = selector.sym_name(ir);
                if name.bytes(ir).is_empty() {
                    bail!("has an empty name, which LLVM cannot give to a comdat");
                }
                let comdat = this
                    .module
                    .add_comdat(name.bytes(ir), selector.comdat(ir).to_llvm())?;
                let Some((first, _)) = this.comdats.insert(name, (*selector, comdat)) else {
                    return Ok(());
                };
                let message = format!(
                    "repeats the name '{}', but LLVM has one namespace for all comdats",
                    name.text(ir)
                );
                Err(Error::new(message).note(first, "the first is here"))
            })?;
        }
        Ok(())
    }

    /// The alignment that an op states, if any.
    #[inline]
    pub(super) fn alignment(&self, op: Op) -> Result<Option<Alignment>> {
        let bytes = op
            .cast::<Aligned>(self.ir)
            .and_then(|op| op.alignment(self.ir));
        Alignment::new(bytes.unwrap_or(0)).map_err(in_attribute(op, "alignment"))
    }

    /// Gives a new symbol what all kinds have, and makes it known by its name.
    pub(super) fn register_symbol(&mut self, op: Op, global: llvm::Global<'a>) -> Result<()> {
        let ir = self.ir;
        let symbol = op
            .cast::<GlobalValue>(ir)
            .expect("the op defines a symbol that the linker sees");
        // As in MLIR, an alias goes without the promise, which only ever allows shorter code.
        if symbol.dso_local(ir) && !op.is::<AliasOp>(ir) {
            global.set_dso_local();
        }
        let linkage = symbol.linkage(ir);
        global.set_linkage(linkage.to_llvm());
        if !matches!(linkage, Linkage::Internal | Linkage::Private) {
            global.set_visibility(symbol.visibility(ir).to_llvm());
        }
        global.set_unnamed_address(symbol.unnamed_addr(ir).to_llvm());
        if let Some(path) = op
            .cast::<GlobalObject>(ir)
            .and_then(|object| object.comdat(ir))
        {
            let (root, nested) = path.parts(ir);
            let Some(&(_, comdat)) = self.comdats.get(nested.last().unwrap_or(&root)) else {
                bail!("refers to a comdat selector outside any 'llvm.comdat'");
            };
            global.set_comdat(comdat);
        }
        self.symbols
            .set(symbol.sym_name(ir).to_attribute(ir).index(), (op, global));
        Ok(())
    }

    pub(super) fn declare_variables(&mut self) -> Result<()> {
        let mut ops = Vec::new();
        let mut declarations = Vec::new();
        self.for_each(|this, op| {
            ops.push(op);
            declarations.push(this.variable_declaration(op)?);
            Ok(())
        })?;
        self.declare_together(&ops, &declarations)
    }

    fn variable_declaration(&mut self, op: GlobalOp) -> Result<VariableDeclaration<'a>> {
        let ir = self.ir;
        let ty = self.value_type(op.global_type(ir))?;
        let address_space = op.addr_space(ir) as u32;
        llvm::Type::pointer(self.context, address_space)
            .map_err(in_attribute(*op, "addr_space"))?;
        Self::check_variable_type(ty)?;
        let attributes = op.target_specific_attrs(ir);
        Ok(VariableDeclaration {
            name: llvm::c_string(op.sym_name(ir).bytes(ir))?,
            ty,
            address_space,
            alignment: self.alignment(*op)?,
            attributes: self.listed_attributes(*op, "target_specific_attrs", attributes)?,
        })
    }

    /// If LLVM refuses the variables as a whole, each half is tried, down to the one at fault.
    fn declare_together(
        &mut self,
        ops: &[GlobalOp],
        declarations: &[VariableDeclaration<'a>],
    ) -> Result<()> {
        match (self.module.add_variables(declarations), ops) {
            (Ok(variables), _) => ops.iter().zip(variables).try_for_each(|(&op, variable)| {
                self.about(*op, |this| this.describe_variable(op, variable))
            }),
            (Err(error), &[only]) => Err(at_op(self.ir, *only, error)),
            (Err(_), _) => {
                let half = ops.len() / 2;
                self.declare_together(&ops[..half], &declarations[..half])?;
                self.declare_together(&ops[half..], &declarations[half..])
            }
        }
    }

    fn describe_variable(&mut self, op: GlobalOp, variable: llvm::Global<'a>) -> Result<()> {
        let ir = self.ir;
        variable.set_constant(op.constant(ir));
        variable.set_thread_local(op.thread_local(ir));
        variable.set_externally_initialized(op.externally_initialized(ir));
        if let Some(section) = op.section(ir) {
            variable.set_section(section.bytes(ir))?;
        }
        self.register_symbol(*op, variable)
    }

    pub(super) fn define_variable(&mut self, op: GlobalOp) -> Result<()> {
        let ir = self.ir;
        let (_, variable) = self.symbol(op.sym_name(ir))?;
        let ty = variable.content_type();
        let written = match (op.value(ir), op.initializer(ir).entry(ir)) {
            (Some(value), _) => Some(self.constant(value, ty)?),
            (None, Some(block)) => Some(self.evaluate_initializer(block)?),
            (None, None) => None,
        };
        // Only two linkages allow a declaration, and the weak one allows nothing else.
        let initializer = match (op.linkage(ir), written) {
            (Linkage::ExternWeak, _) | (Linkage::External, None) => return Ok(()),
            (_, Some(value)) => value,
            (Linkage::Common, None) => ty.zero()?,
            (_, None) => ty.undef(),
        };
        variable.set_initializer(Some(initializer));
        Ok(())
    }

    pub(super) fn declare_alias(&mut self, op: AliasOp) -> Result<()> {
        let ir = self.ir;
        let aliasee = op
            .initializer(ir)
            .entry(ir)
            .and_then(|block| block.last_op(ir)?.operands(ir).first().copied());
        let Some(Shape::Pointer(address_space)) = aliasee
            .map(|value| self.type_of(value))
            .transpose()?
            .map(llvm::Type::shape)
        else {
            bail!("must end its region by returning a pointer");
        };
        let ty = self.ty(op.alias_type(ir))?;
        let alias = self
            .module
            .add_alias(op.sym_name(ir).bytes(ir), ty, address_space)?;
        alias.set_thread_local(op.thread_local(ir));
        self.register_symbol(*op, alias)
    }

    /// LLVM's verifier recurses without end on an alias whose address is computed from its own.
    /// `is_finished` has the aliases that have been met, and is false for those that lead here.
    pub(super) fn refuse_alias_cycle(
        &self,
        alias: AliasOp,
        is_finished: &mut HashMap<Op, bool>,
    ) -> Result<()> {
        let ir = self.ir;
        match is_finished.get(&*alias) {
            Some(true) => return Ok(()),
            Some(false) => bail!(
                "is computed from '@{}', which is computed from itself",
                alias.sym_name(ir).text(ir)
            ),
            None => is_finished.insert(*alias, false),
        };
        let attributes = alias.initializer(ir).ops(ir).flat_map(|op| {
            let slots = 0..op.info(ir).attributes.len() as u8;
            slots.filter_map(move |slot| op.get(ir, Slot::<Attribute>::new(slot)))
        });
        for symbol in attributes.filter_map(|attribute| attribute.cast::<Symbol>(ir)) {
            if let Some(source) = self
                .symbol(symbol.name(ir))
                .ok()
                .and_then(|(op, _)| op.cast(ir))
            {
                with_stack(|| self.refuse_alias_cycle(source, is_finished))?;
            }
        }
        is_finished.insert(*alias, true);
        Ok(())
    }

    pub(super) fn define_alias(&mut self, op: AliasOp) -> Result<()> {
        let (_, alias) = self.symbol(op.sym_name(self.ir))?;
        for block in op.initializer(self.ir).blocks(self.ir) {
            alias.set_aliasee(self.evaluate_initializer(block)?);
        }
        Ok(())
    }

    pub(super) fn declare_ifunc(&mut self, op: IfuncOp) -> Result<()> {
        let ir = self.ir;
        let ty = self.ty(op.i_func_type(ir))?;
        let address_space = op.address_space(ir) as u32;
        llvm::Type::pointer(self.context, address_space)
            .map_err(in_attribute(*op, "address_space"))?;
        let resolver = self.global(op.resolver(ir))?.address();
        let ifunc =
            self.module
                .add_ifunc(op.sym_name(ir).bytes(ir), ty, address_space, resolver)?;
        self.register_symbol(*op, ifunc)
    }

    /// Gathers what all ops of the kind `List` name into the one array that LLVM reads.
    pub(super) fn define_structors<List>(
        &mut self,
        name: &str,
        functions: fn(List, &Module) -> ArrayOf<Symbol>,
    ) -> Result<()>
    where
        List: OpView + std::ops::Deref<Target = Op>,
    {
        let ir = self.ir;
        let context = self.context;
        let pointer = llvm::Type::pointer(context, 0)?;
        let mut entries = Vec::new();
        let mut is_listed = false;
        self.for_each(|this, op: List| {
            if let Ok((other, _)) = this.symbol(ir.name(name)) {
                return Err(
                    Error::new(format!("needs the name '@{name}'")).note(other, "but this has it")
                );
            }
            is_listed = true;
            let list = op
                .cast::<Structors>(ir)
                .expect("the op lists constructors or destructors");
            for (index, (function, priority)) in functions(op, ir)
                .iter(ir)
                .zip(list.priorities(ir).iter(ir))
                .enumerate()
            {
                let data = match list.data(ir).and_then(|data| data.get(ir, index)) {
                    Some(data) => this.constant(data, pointer)?,
                    None => pointer.zero()?,
                };
                entries.push([
                    llvm::Value::i32(context, priority),
                    this.global(function)?.address(),
                    data,
                ]);
            }
            Ok(())
        })?;
        if is_listed {
            let code_pointer = entries
                .first()
                .map_or(pointer, |[_, function, _]| function.ty());
            let entry_type = llvm::Type::literal_struct(
                context,
                &[llvm::Type::i32(context), code_pointer, pointer],
                false,
            );
            let entries = Vec::from_iter(entries.iter().map(|entry| entry_type.aggregate(entry)));
            let ty = entry_type.array(entries.len() as u64);
            let variable = self.module.add_variable(name.as_bytes(), ty, None)?;
            variable.set_linkage(Linkage::Appending.to_llvm());
            variable.set_initializer(Some(ty.aggregate(&entries)));
        }
        Ok(())
    }
}
