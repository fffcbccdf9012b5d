//! Variables, aliases, ifuncs, comdats, and the lists of constructors and destructors.

use opforge::dialects::llvm::{
    AliasOp, ComdatKind, ComdatOp, ComdatSelectorOp, GlobalCtorsOp, GlobalDtorsOp, GlobalObject,
    GlobalOp, IfuncOp, Linkage, UnnamedAddr, Visibility, ZeroAttr,
};
use opforge::{ArrayOf, Attribute, AttributeValue, Builder, Name, Op, Result, Symbol, SymbolPath};

use super::{Importer, counterpart, inexpressible};
use crate::correspondence::names::variable::{CONSTRUCTORS, DESTRUCTORS};
use crate::llvm;
use crate::llvm::read::ValueKind;

/// The name of the op that holds every comdat selector, which is the one that MLIR gives it.
const COMDAT_TABLE: &str = "__llvm_global_comdat";

/// Parts of the triples of the targets on which `dllimport` and `dllexport` have an effect.
const TARGETS_WITH_DLLS: [&str; 8] = [
    "windows", "win32", "mingw", "cygwin", "uefi", "coff", "ps4", "ps5",
];

fn address_space(symbol: llvm::Global) -> i32 {
    symbol.address().ty().address_space().cast_signed()
}

impl<'c> Importer<'c> {
    /// A symbol's name. One that LLVM only numbers gets a name when it is first met.
    pub(super) fn symbol_name(&mut self, symbol: llvm::Global<'c>) -> Name {
        if !symbol.name().is_empty() {
            return self.context.name(symbol.name());
        }
        *self.invented_symbol_names.entry(symbol).or_insert_with(|| {
            loop {
                let name = format!("mlir.llvm.nameless_global_{}", self.next_symbol_number);
                self.next_symbol_number += 1;
                if !self.source.has_symbol(name.as_bytes()) {
                    break self.context.name(name);
                }
            }
        })
    }

    /// A reference to the symbol at an address.
    pub(super) fn symbol(&mut self, address: llvm::Value<'c>) -> Result<Symbol> {
        if let Some(&known) = self.repeated.symbols.get(&address) {
            return Ok(known);
        }
        let (ValueKind::Function(symbol) | ValueKind::OtherSymbol(symbol)) = address.kind() else {
            return Err(inexpressible(format_args!(
                "`{address}` in the place of a symbol"
            )));
        };
        if symbol.intrinsic_name().is_some() {
            self.intrinsics.referenced.insert(address);
        }
        let reference = Symbol::new(self.context, self.symbol_name(symbol));
        Ok(*self.repeated.symbols.entry(address).or_insert(reference))
    }

    /// Gives an op what all kinds of symbol have.
    pub(super) fn describe_symbol(&mut self, symbol: llvm::Global<'c>, op: Op) -> Result<()> {
        if symbol.has_dll_storage() {
            let triple = String::from_utf8_lossy(self.source.triple().unwrap_or_default());
            if TARGETS_WITH_DLLS.iter().any(|name| triple.contains(name)) {
                return Err(inexpressible("'dllimport' or 'dllexport'"));
            }
            self.drop_hint("DLL storage class");
        }
        let heading = self.headings.remove(&symbol).unwrap_or_default();
        for keyword in heading.rare_keywords.iter() {
            self.drop_hint(keyword);
        }
        let (linkage, visibility): (Linkage, Visibility) = (
            counterpart(symbol.linkage())?,
            counterpart(symbol.visibility())?,
        );
        self.set(op, "linkage", linkage);
        self.set(op, "visibility_", visibility);
        self.set(
            op,
            "unnamed_addr",
            counterpart::<UnnamedAddr>(symbol.unnamed_address())?,
        );
        let is_implied = matches!(linkage, Linkage::Internal | Linkage::Private)
            || (visibility != Visibility::Default && linkage != Linkage::ExternWeak);
        if heading.is_dso_local || is_implied {
            self.set(op, "dso_local", Attribute::UNIT);
        }
        if symbol.is_thread_local() {
            self.set(op, "thread_local_", Attribute::UNIT);
        }
        if symbol.has_thread_local_model() {
            self.drop_hint("thread-local model");
        }
        if !op.is::<GlobalObject>(&self.ir) {
            return Ok(());
        }
        if let Some(section) = symbol.section() {
            self.set(op, "section", self.context.name(section));
        }
        if let Some(bytes) = heading.alignment {
            self.set(op, "alignment", bytes);
        }
        if let Some((name, kind)) = heading.comdat.zip(symbol.comdat_kind()) {
            let selector = self.comdat(self.context.name(name), counterpart(kind)?);
            self.set(op, "comdat", selector);
        }
        if !heading.attributes.is_empty() {
            let mut listed = Vec::new();
            for attribute in heading.attributes {
                let (name, content) = &*self.read_attribute(attribute);
                listed.extend(self.listed_attribute(name, content)?);
            }
            self.set(
                op,
                "target_specific_attrs",
                ArrayOf::new(self.context, listed),
            );
        }
        Ok(())
    }

    /// The path of a comdat's selector, which is made when it is first needed.
    fn comdat(&mut self, name: Name, kind: ComdatKind) -> SymbolPath {
        let table_name = self.context.name(self.source.unused_name(COMDAT_TABLE));
        let (selectors, mut names) = self.comdats.take().unwrap_or_else(|| {
            let first = self
                .ir
                .body()
                .first_op(&self.ir)
                .expect("the comdat's member has been made");
            let table = ComdatOp::create(&mut Builder::before(&mut self.ir, first), table_name);
            (self.append_block(table.body(&self.ir)), Default::default())
        });
        if names.insert(name) {
            ComdatSelectorOp::create(&mut Builder::at_end(&mut self.ir, selectors), name, kind);
        }
        self.comdats = Some((selectors, names));
        SymbolPath::new(self.context, table_name, &[name])
    }

    pub(super) fn import_variable(&mut self, variable: llvm::Global<'c>) -> Result<()> {
        if self.import_structors(variable).is_some() {
            return Ok(());
        }
        let name = self.symbol_name(variable);
        let ty = self.ty(variable.content_type());
        let value = variable
            .initializer()
            .and_then(|initializer| self.constant_attribute(initializer));
        let op = GlobalOp::create(&mut self.builder(), name, ty)
            .set_value(&mut self.ir, value)
            .set_constant(&mut self.ir, variable.is_read_only())
            .set_externally_initialized(&mut self.ir, variable.is_externally_initialized())
            .set_addr_space(&mut self.ir, address_space(variable));
        self.describe_symbol(variable, *op)?;
        self.import_symbol_attachments(variable, *op)?;
        match variable.initializer().filter(|_| value.is_none()) {
            Some(initializer) => self.import_initializer(op.initializer(&self.ir), initializer),
            None => Ok(()),
        }
    }

    /// Builds the op for a list of constructors or destructors. A list that the op cannot express
    /// stays a variable, to which LLVM gives the same meaning.
    fn import_structors(&mut self, variable: llvm::Global<'c>) -> Option<Op> {
        let is_constructors = match str::from_utf8(variable.name()).ok()? {
            CONSTRUCTORS => true,
            DESTRUCTORS => false,
            _ => return None,
        };
        let context = self.context;
        let list = variable.initializer()?;
        variable.section().is_none().then_some(())?;
        let mut priorities = Vec::new();
        let mut functions = Vec::new();
        let mut data = Vec::new();
        for index in 0..u32::try_from(list.ty().member_count()?).ok()? {
            let entry = list.member(index)?;
            let function = entry.member(1)?;
            let datum = entry.member(2)?;
            matches!(function.kind(), ValueKind::Function(function) if !function.is_declaration())
                .then_some(())?;
            priorities.push(entry.member(0)?.as_u64()? as i32);
            functions.push(self.symbol(function).ok()?);
            data.push(match datum.kind() {
                ValueKind::Zero => ZeroAttr::new(context).into(),
                _ => self.symbol(datum).ok()?.to_attribute(context),
            });
        }
        let priorities = ArrayOf::new(context, priorities);
        let functions = ArrayOf::new(context, functions);
        let op = if is_constructors {
            *GlobalCtorsOp::create(&mut self.builder(), priorities, functions)
        } else {
            *GlobalDtorsOp::create(&mut self.builder(), priorities, functions)
        };
        self.set(op, "data", ArrayOf::<Attribute>::new(context, data));
        Some(op)
    }

    pub(super) fn import_alias(&mut self, alias: llvm::Global<'c>) -> Result<()> {
        let name = self.symbol_name(alias);
        let ty = self.ty(alias.content_type());
        let op = AliasOp::create(&mut self.builder(), name, ty);
        self.describe_symbol(alias, *op)?;
        self.import_initializer(op.initializer(&self.ir), alias.aliasee())
    }

    pub(super) fn import_ifunc(&mut self, ifunc: llvm::Global<'c>) -> Result<()> {
        let name = self.symbol_name(ifunc);
        let ty = self.ty(ifunc.content_type());
        let resolver = self.symbol(ifunc.resolver())?;
        let resolver_type = self.ty(ifunc.resolver().ty());
        let op = IfuncOp::create(&mut self.builder(), name, ty, resolver, resolver_type)
            .set_address_space(&mut self.ir, address_space(ifunc));
        self.import_symbol_attachments(ifunc, *op)?;
        self.describe_symbol(ifunc, *op)
    }
}
