//! From LLVM's layout string to a `dlti` layout.

use opforge::dialects::dlti::{EntryAttr, FunctionPointerAlignmentAttr, LayoutSpecAttr};
use opforge::dialects::llvm::PointerType;
use opforge::{ArrayOf, Attribute, AttributeValue, DenseI32Array, FloatKind, Type, TypeKind};

use super::Importer;
use crate::correspondence::layout::{Form, NAMED_PARTS};
use crate::correspondence::names::discardable;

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
        let context = self.context;
        let root = *self.ir.root();
        let text = String::from_utf8_lossy(self.source.layout_text());
        let mut entries = Vec::<(Attribute, Attribute)>::new();
        let mut is_complete = true;
        for part in text.split('-') {
            match self.layout_entry(part) {
                Some((key, value)) => {
                    // As in LLVM, a later part overrides an earlier one.
                    entries.retain(|&(earlier, _)| earlier != key);
                    entries.push((key, value));
                }
                None => is_complete &= IDLE_PARTS.contains(&part),
            }
        }
        for (key, value) in DEFAULTS
            .split('-')
            .filter_map(|part| self.layout_entry(part))
        {
            if entries.iter().all(|&(stated, _)| stated != key) {
                entries.push((key, value));
            }
        }
        entries.sort_by_key(|(key, _)| key.cast::<Type>(context).is_none());
        let entries = entries
            .into_iter()
            .map(|(key, value)| EntryAttr::new(context, key, value));
        self.set_discardable(
            root,
            discardable::LAYOUT_SPEC,
            LayoutSpecAttr::new(context, ArrayOf::new(context, entries)),
        );
        if !is_complete {
            self.set_discardable(root, discardable::DATA_LAYOUT, context.name(&*text));
        }
    }

    /// The address space in which functions lie.
    pub(super) fn program_address_space(&self) -> u32 {
        let text = String::from_utf8_lossy(self.source.layout_text());
        text.rsplit('-')
            .find_map(|part| part.strip_prefix('P')?.parse().ok())
            .unwrap_or(0)
    }

    /// The key and the value for a part, if `dlti` has them.
    fn layout_entry(&self, part: &str) -> Option<(Attribute, Attribute)> {
        let context = self.context;
        let rest = part.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let prefix = &part[..part.len() - rest.len()];
        let Some(&(_, key, form)) = NAMED_PARTS.iter().find(|part| part.0 == prefix) else {
            return self.type_entry(prefix, &numbers(rest)?);
        };
        let string = |text: &str| context.name(text).to_attribute(context);
        let number = || rest.parse::<u32>().ok();
        let value = match form {
            Form::Word(word) => string(word),
            Form::Letter => string(rest.strip_prefix(':')?),
            Form::AddressSpace => u64::from(number()?).to_attribute(context),
            Form::Bits => i64::from(number()?).to_attribute(context),
            Form::FunctionAlignment { function_dependent } => {
                FunctionPointerAlignmentAttr::new(context, number()?.into(), function_dependent)
                    .into()
            }
            Form::Widths => {
                let widths = numbers(rest)?.into_iter().map(u32::cast_signed);
                DenseI32Array::new(context, widths).to_attribute(context)
            }
        };
        Some((string(key), value))
    }

    /// The entry for a part about pointers, integers or floats.
    fn type_entry(&self, prefix: &str, numbers: &[u32]) -> Option<(Attribute, Attribute)> {
        let context = self.context;
        let (ty, bits) = match (prefix, numbers) {
            ("p", &[space, size, abi, ref rest @ ..]) => {
                let preferred = *rest.first().unwrap_or(&abi);
                let index = *rest.get(1).unwrap_or(&size);
                (
                    PointerType::new(context, None, space).into(),
                    vec![size, abi, preferred, index],
                )
            }
            ("i" | "f", &[width, abi, ref rest @ ..]) => {
                let ty = match prefix {
                    "i" => Type::integer(context, width),
                    _ => Type::new(
                        context,
                        TypeKind::Float(FloatKind::from_keyword(format!("f{width}").as_bytes())?),
                    ),
                };
                (ty, vec![abi, *rest.first().unwrap_or(&abi)])
            }
            _ => return None,
        };
        let list = Type::vector(context, bits.len() as i64, false, Type::I64);
        let bytes = bits
            .into_iter()
            .flat_map(|bits| u64::from(bits).to_le_bytes());
        Some((ty.attribute(), self.dense(list, bytes.collect())))
    }
}

/// Reads numbers with colons between them. An empty one is zero.
fn numbers(text: &str) -> Option<Vec<u32>> {
    let read = |number: &str| match number {
        "" => Some(0),
        _ => number.parse().ok(),
    };
    text.split(':').map(read).collect()
}
