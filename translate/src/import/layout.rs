//! From LLVM's layout string to a `dlti` layout.

use opforge::dialects::dlti::{EntryAttr, FunctionPointerAlignmentAttr, LayoutSpecAttr};
use opforge::dialects::llvm::PointerType;
use opforge::{ArrayOf, Attribute, AttributeValue, DenseI32Array, FloatKind, Type, TypeKind};

use super::Importer;

/// What LLVM assumes where a layout is silent. `dlti` assumes other things, so they are spelt out.
const DEFAULTS: &str =
    "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:32:64-f16:16:16-f64:64:64-f128:128:128";

/// Parts that `dlti` has no entry for, but that change nothing.
const IDLE_PARTS: [&str; 9] = [
    "",
    "v64:64",
    "v64:64:64",
    "v128:128",
    "v128:128:128",
    "a:0:64",
    "a0:0:64",
    "s:64:64",
    "s0:64:64",
];

impl Importer<'_> {
    /// Sets `dlti.dl_spec`. If that cannot say everything, `llvm.data_layout` keeps the string too.
    pub(super) fn import_layout(&mut self) {
        let (context, root) = (self.context, *self.ir.root());
        let text = String::from_utf8_lossy(self.source.layout_text());
        let (mut entries, mut is_complete) = (Vec::<(Attribute, Attribute)>::new(), true);
        for part in text.split('-').chain(DEFAULTS.split('-')) {
            match self.layout_entry(part) {
                Some(entry) if entries.iter().all(|(key, _)| *key != entry.0) => {
                    entries.push(entry)
                }
                Some(_) => {}
                None => is_complete &= IDLE_PARTS.contains(&part),
            }
        }
        entries.sort_by_key(|(key, _)| key.cast::<Type>(context).is_none());
        let entries = entries
            .into_iter()
            .map(|(key, value)| EntryAttr::new(context, key, value));
        self.set_discardable(
            root,
            "dlti.dl_spec",
            LayoutSpecAttr::new(context, ArrayOf::new(context, entries)),
        );
        if !is_complete {
            self.set_discardable(root, "llvm.data_layout", context.name(&*text));
        }
    }

    /// The address space in which functions lie.
    pub(super) fn program_address_space(&self) -> u32 {
        let text = String::from_utf8_lossy(self.source.layout_text());
        text.rsplit('-')
            .find_map(|part| part.strip_prefix('P')?.parse().ok())
            .unwrap_or(0)
    }

    fn layout_entry(&self, part: &str) -> Option<(Attribute, Attribute)> {
        let context = self.context;
        let (prefix, rest) = part.split_at(
            part.find(|letter: char| !letter.is_ascii_alphabetic())
                .unwrap_or(part.len()),
        );
        let string = |text: &str| context.name(text).to_attribute(context);
        if prefix == "m" {
            return Some((
                string("dlti.mangling_mode"),
                string(rest.strip_prefix(':')?),
            ));
        }
        let numbers = rest.split(':').map(|number| {
            if number.is_empty() {
                Some(0)
            } else {
                number.parse().ok()
            }
        });
        let numbers = numbers.collect::<Option<Vec<u32>>>()?;
        let typed = |ty: Type, bits: &[u32]| {
            let bytes = bits
                .iter()
                .flat_map(|&bits| u64::from(bits).to_le_bytes())
                .collect();
            Some((
                ty.attribute(),
                self.dense(
                    Type::vector(context, bits.len() as i64, false, Type::I64),
                    bytes,
                ),
            ))
        };
        let (key, value) = match (prefix, &numbers[..]) {
            ("p", &[space, size, abi, ref rest @ ..]) => {
                let (preferred, index) =
                    (*rest.first().unwrap_or(&abi), *rest.get(1).unwrap_or(&size));
                return typed(
                    PointerType::new(context, None, space).into(),
                    &[size, abi, preferred, index],
                );
            }
            ("i" | "f", &[width, abi, ref rest @ ..]) => {
                let ty = match prefix {
                    "i" => Type::integer(context, width),
                    _ => Type::new(
                        context,
                        TypeKind::Float(FloatKind::from_keyword(format!("f{width}").as_bytes())?),
                    ),
                };
                return typed(ty, &[abi, *rest.first().unwrap_or(&abi)]);
            }
            ("e", _) => ("dlti.endianness", string("little")),
            ("E", _) => ("dlti.endianness", string("big")),
            ("P", &[space]) => (
                "dlti.program_memory_space",
                u64::from(space).to_attribute(context),
            ),
            ("G", &[space]) => (
                "dlti.global_memory_space",
                u64::from(space).to_attribute(context),
            ),
            ("A", &[space]) => (
                "dlti.alloca_memory_space",
                u64::from(space).to_attribute(context),
            ),
            ("S", &[bits]) => (
                "dlti.stack_alignment",
                i64::from(bits).to_attribute(context),
            ),
            ("Fi" | "Fn", &[bits]) => (
                "dlti.function_pointer_alignment",
                FunctionPointerAlignmentAttr::new(context, bits.into(), prefix == "Fn").into(),
            ),
            ("n", widths) => (
                "dlti.legal_int_widths",
                DenseI32Array::new(context, widths.iter().map(|&width| width as i32))
                    .to_attribute(context),
            ),
            _ => return None,
        };
        Some((string(key), value))
    }
}
