//! Data layouts and other facts about a target.

use crate::definition::Slot;
use crate::{
    ArrayOf, Attribute, AttributeKind, Context, Fields, Name, Parser, Printer, Result, Type,
    TypeKind, Verifier, VerifyParameters, bail,
};

crate::include_dialect!("dlti");

/// The keys under which a data layout gives a number.
const NUMBER_KEYS: &[&str] = &[
    "dlti.default_memory_space",
    "dlti.alloca_memory_space",
    "dlti.program_memory_space",
    "dlti.global_memory_space",
    "dlti.stack_alignment",
];

impl hooks::Entries for Hooks {
    /// Reads entries, each as `key = value` or as a whole `#dlti.dl_entry`.
    fn parse(parser: &mut Parser, slot: Slot<ArrayOf<EntryAttr>>) -> Result<()> {
        let context = parser.context();
        let mut entries = Vec::new();
        if !parser.at(">") {
            parser.separated(|parser| {
                let start = parser.position();
                let entry = if parser.at_type() || parser.at("\"") {
                    let key = if parser.at_type() {
                        parser.ty()?.attribute()
                    } else {
                        parser.attribute()?
                    };
                    parser.expect("=")?;
                    EntryAttr::new(context, key, parser.attribute()?)
                } else {
                    parser.attribute_of("'key = value' or a #dlti.dl_entry")?
                };
                entries.push(entry);
                entry.verify(context).map_err(|error| error.at(start))
            })?;
        }
        parser.set(slot, ArrayOf::new(context, entries));
        Ok(())
    }

    fn print(printer: &mut Printer, slot: Slot<ArrayOf<EntryAttr>>) {
        let context = printer.context();
        printer.separated(
            printer.get(slot).unwrap_or(ArrayOf::EMPTY).iter(context),
            |printer, entry| {
                printer.attribute(entry.key(context));
                printer.text(" = ");
                printer.attribute(entry.value(context));
            },
        );
    }
}

impl VerifyParameters for EntryAttr {
    fn verify(self, context: &Context) -> Result<()> {
        match self.key(context).kind(context) {
            AttributeKind::String(key) if !key.is_empty() => Ok(()),
            AttributeKind::Type(_) => Ok(()),
            _ => bail!("the key of an entry must be a type or a string that is not empty"),
        }
    }
}

fn verify_unique_keys(context: &Context, entries: ArrayOf<EntryAttr>) -> Result<()> {
    let mut seen = foldhash::HashSet::default();
    match entries
        .iter(context)
        .map(|entry| entry.key(context))
        .find(|&key| !seen.insert(key))
    {
        Some(key) => bail!("the key {} is repeated", key.display(context)),
        None => Ok(()),
    }
}

impl VerifyParameters for LayoutSpecAttr {
    fn verify(self, context: &Context) -> Result<()> {
        verify_unique_keys(context, self.entries(context))
    }
}

impl VerifyParameters for MapAttr {
    fn verify(self, context: &Context) -> Result<()> {
        verify_unique_keys(context, self.entries(context))
    }
}

impl VerifyParameters for TargetDeviceSpecAttr {
    fn verify(self, context: &Context) -> Result<()> {
        if let Some(entry) = self
            .entries(context)
            .iter(context)
            .find(|entry| entry.key(context).cast::<Name>(context).is_none())
        {
            bail!(
                "the keys of a device are strings, but one is {}",
                entry.key(context).display(context)
            );
        }
        verify_unique_keys(context, self.entries(context))
    }
}

impl VerifyParameters for TargetSystemSpecAttr {
    fn verify(self, context: &Context) -> Result<()> {
        for entry in self.entries(context).iter(context) {
            if entry.key(context).cast::<Name>(context).is_none()
                || entry
                    .value(context)
                    .cast::<TargetDeviceSpecAttr>(context)
                    .is_none()
            {
                bail!(
                    "a system maps strings to #dlti.target_device_spec, but has {}",
                    entry.display(context)
                );
            }
        }
        verify_unique_keys(context, self.entries(context))
    }
}

impl hooks::VerifyAttribute for Hooks {
    fn verify(verifier: &mut Verifier, name: Name, value: Attribute) -> Result<()> {
        let context = verifier.context();
        let has_right_kind = match name.bytes(context) {
            b"dlti.dl_spec" => value.cast::<LayoutSpecAttr>(context).is_some(),
            b"dlti.target_system_spec" => value.cast::<TargetSystemSpecAttr>(context).is_some(),
            b"dlti.map" => value.cast::<MapAttr>(context).is_some(),
            _ => bail!(
                "the 'dlti' dialect has no attribute called '{}'",
                name.text(context)
            ),
        };
        if !has_right_kind {
            bail!(
                "'{0}' must be a #{0}, but is {1}",
                name.text(context),
                value.display(context)
            );
        }
        match value.cast::<LayoutSpecAttr>(context) {
            Some(layout) if verifier.op().is::<super::builtin::ModuleOp>(verifier.ir()) => {
                layout.entries(context).iter(context).try_for_each(|entry| {
                    verify_layout_entry(context, entry)?;
                    verify_agrees_with_outer_layouts(verifier, entry)
                })
            }
            _ => Ok(()),
        }
    }
}

/// An inner module may lay a type out anew, but cannot change a named entry.
fn verify_agrees_with_outer_layouts(verifier: &Verifier, entry: EntryAttr) -> Result<()> {
    let ir = verifier.ir();
    let key = entry.key(verifier.ir());
    let conflict = verifier
        .op()
        .ancestors(ir)
        .filter_map(|outer| {
            outer
                .attribute(ir, "dlti.dl_spec")?
                .cast::<LayoutSpecAttr>(ir)
        })
        .flat_map(|layout| layout.entries(ir).iter(ir))
        .find(|&outer| outer.key(ir) == key && outer != entry);
    match conflict {
        Some(outer) if key.cast::<Name>(ir).is_some() => bail!(
            "its layout has {} for {}, but an enclosing one has {}",
            entry.value(ir).display(ir),
            key.display(ir),
            outer.value(ir).display(ir)
        ),
        _ => Ok(()),
    }
}

fn verify_layout_entry(context: &Context, entry: EntryAttr) -> Result<()> {
    let key = entry.key(context);
    let value = entry.value(context);
    if let Some(ty) = key.cast::<Type>(context) {
        return verify_type_layout(context, ty, value);
    }
    match &*key
        .cast::<Name>(context)
        .map(|name| name.text(context))
        .unwrap_or_default()
    {
        "dlti.endianness"
            if !matches!(
                value.cast::<Name>(context).map(|name| name.bytes(context)),
                Some(b"big" | b"little")
            ) =>
        {
            bail!(
                "'dlti.endianness' must be \"big\" or \"little\", but is {}",
                value.display(context)
            )
        }
        "dlti.endianness"
        | "dlti.mangling_mode"
        | "dlti.function_pointer_alignment"
        | "dlti.legal_int_widths" => Ok(()),
        name if name.starts_with("dlti.") && !NUMBER_KEYS.contains(&name) => {
            bail!("a data layout has no entry called '{name}'")
        }
        _ => Ok(()),
    }
}

/// A number type has its required and its preferred alignment; other types have their own lists.
fn verify_type_layout(context: &Context, ty: Type, value: Attribute) -> Result<()> {
    let numbers: Option<Vec<_>> = match value.kind(context) {
        AttributeKind::DenseElements(elements) if elements.ty().element(context) == Type::I64 => {
            Some(
                elements
                    .scalars(context)
                    .take(5)
                    .filter_map(|scalar| {
                        if let crate::Scalar::Integer(number) = scalar {
                            number.to_i64()
                        } else {
                            None
                        }
                    })
                    .collect(),
            )
        }
        _ => None,
    };
    let expected = match (ty.kind(context), numbers.as_deref()) {
        (TypeKind::Index, _) if value.as_integer(context).is_none() => "its width",
        (TypeKind::Index, _) | (TypeKind::Integer(..) | TypeKind::Float(_), Some([_])) => {
            return Ok(());
        }
        (TypeKind::Integer(..) | TypeKind::Float(_), Some([required, preferred]))
            if required <= preferred =>
        {
            return Ok(());
        }
        (TypeKind::Integer(..) | TypeKind::Float(_), _) => {
            "dense i64 elements: its alignment, and perhaps a preferred one that is no less"
        }
        #[cfg(feature = "llvm")]
        (TypeKind::Defined(defined), numbers)
            if defined.info().split_name().0 == super::llvm::DIALECT.name =>
        {
            return super::llvm::verify_layout(context, ty, numbers.unwrap_or_default());
        }
        (TypeKind::Defined(_), _) => return Ok(()),
        _ => bail!("a data layout cannot describe {}", ty.display(context)),
    };
    bail!(
        "the layout of {} must be {expected}, but is {}",
        ty.display(context),
        value.display(context)
    )
}
