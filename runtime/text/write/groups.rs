//! The steps of a format that print an op's operands, types, successors, regions and dictionary.

use smallvec::SmallVec;

use super::Printer;
use crate::definition::{Arity, Group, Operands, Regions, Successors};
use crate::text::{AttributedTypes, SEGMENT_SIZES, Signature, TypeList};
use crate::{Attribute, DenseI32Array, Dictionary, Fields, Region, Type, Value};

pub(super) type Entries<'a> = SmallVec<[(&'a [u8], Attribute); 8]>;

impl<'a> Printer<'a> {
    /// Whether an operand or result group has anything to print.
    #[inline]
    pub fn has_members(&self, group: impl Into<Group>) -> bool {
        match group.into() {
            Group::Operands(group) if self.is_nested(group) => {
                self.op().operand_lists_in(self.ir(), group).len() > 0
            }
            group => self.count(group) > 0,
        }
    }

    /// Whether a region group has anything to print.
    pub fn has_regions(&self, group: Regions) -> bool {
        let (ir, op) = (self.ir(), self.op());
        match (
            op.info(ir).regions[group.index()].arity,
            op.regions_in(ir, group),
        ) {
            (Arity::Single, [only]) => !only.is_empty(ir),
            (_, regions) => !regions.is_empty(),
        }
    }

    /// Whether a successor group has anything to print.
    pub fn has_successors(&self, group: Successors) -> bool {
        !self.op().successors_in(self.ir(), group).is_empty()
    }

    #[inline]
    fn is_nested(&self, group: Operands) -> bool {
        matches!(
            self.op().info(self.ir()).operands[group.index()].arity,
            Arity::Nested(_)
        )
    }

    /// Prints values with commas between them.
    #[inline]
    pub fn operand_list(&mut self, values: &[Value]) {
        self.separated(values, |printer, &value| printer.operand(value));
    }

    /// Prints the types of values with commas between them.
    #[inline]
    pub fn value_types(&mut self, values: &[Value]) {
        let ir = self.ir();
        self.type_list(values.iter().map(|value| value.ty(ir)));
    }

    /// Prints `(%a, %b : i32, i32)`, or nothing if there are no values.
    pub fn typed_operand_list(&mut self, values: &[Value]) {
        if !values.is_empty() {
            self.text("(");
            self.operand_list(values);
            self.text(" : ");
            self.value_types(values);
            self.text(")");
        }
    }

    #[inline]
    fn each_list(&mut self, group: Operands, print: impl Fn(&mut Self, &[Value])) {
        let (ir, op) = (self.ir(), self.op());
        if !self.is_nested(group) {
            return print(self, op.operands_in(ir, group));
        }
        self.separated(op.operand_lists_in(ir, group), |printer, list| {
            printer.text("(");
            print(printer, list);
            printer.text(")");
        });
    }

    /// Prints `$name` for operands.
    #[inline]
    pub fn operands(&mut self, group: Operands) {
        self.each_list(group, Self::operand_list);
    }

    /// The number of members of a group, unless it has none.
    #[doc(hidden)]
    pub fn group_length(&self, group: impl Into<Group>) -> Option<usize> {
        Some(self.count(group)).filter(|&count| count > 0)
    }

    /// Prints `$name` in `each(...)`.
    #[doc(hidden)]
    pub fn member(&mut self, group: Operands, index: usize) {
        self.operand(self.op().operands_in(self.ir(), group)[index]);
    }

    /// Prints `type($name)` in `each(...)`.
    #[doc(hidden)]
    pub fn member_type(&mut self, group: impl Into<Group>, index: usize) {
        self.type_list(self.type_at(group, index));
    }

    /// Prints `operands`.
    pub fn all_operands(&mut self) {
        self.operand_list(self.op().operands(self.ir()));
    }

    #[inline]
    fn listed_types(&self, list: TypeList) -> SmallVec<[Type; 8]> {
        let (ir, op) = (self.ir(), self.op());
        let ty = |value: Value| value.ty(ir);
        match list {
            TypeList::Group(Group::Operands(group)) => {
                op.operands_in(ir, group).iter().copied().map(ty).collect()
            }
            TypeList::Group(Group::Results(group)) => op.results_in(ir, group).map(ty).collect(),
            TypeList::Operands => op.operands(ir).iter().copied().map(ty).collect(),
            TypeList::Results => op.results(ir).map(ty).collect(),
        }
    }

    /// Prints `type(...)`.
    #[inline]
    pub fn types(&mut self, list: impl Into<TypeList>) {
        let ir = self.ir();
        match list.into() {
            TypeList::Group(Group::Operands(group)) => self.each_list(group, Self::value_types),
            TypeList::Group(Group::Results(group)) => {
                self.type_list(self.op().results_in(ir, group).map(|value| value.ty(ir)))
            }
            all => self.type_list(self.listed_types(all)),
        }
    }

    /// Prints `functional-type(...)`.
    pub fn functional_type(&mut self, inputs: impl Into<TypeList>, results: impl Into<TypeList>) {
        self.function_type(
            self.listed_types(inputs.into()),
            &self.listed_types(results.into()),
        );
    }

    /// Prints `$name` for successors.
    #[inline]
    pub fn successors(&mut self, group: Successors) {
        self.separated(
            self.op().successors_in(self.ir(), group),
            |printer, &block| printer.successor(block),
        );
    }

    /// Prints `$name` for regions.
    pub fn regions(&mut self, group: Regions) {
        self.separated(
            self.op().regions_in(self.ir(), group),
            |printer, &region| printer.region(region),
        );
    }

    /// Prints `attr-dict`: the attributes that are not in the slots `printed` and do not have
    /// their default values.
    #[inline]
    pub fn attribute_dictionary(&mut self, printed: &[usize]) {
        self.remaining_attributes(" {", printed);
    }

    /// Prints `attr-dict-with-keyword`.
    pub fn keyword_dictionary(&mut self, printed: &[usize]) {
        self.remaining_attributes(" attributes {", printed);
    }

    /// Prints `prop-dict`.
    pub fn property_dictionary(&mut self) {
        self.dictionary(" <{", &self.properties(), "}>");
    }

    fn remaining_attributes(&mut self, opening: &str, printed: &[usize]) {
        let context = self.context;
        let mut entries = Entries::new();
        for (slot, (&stored, info)) in self.frame.slots.iter().zip(self.frame.infos).enumerate() {
            if (stored.is_some() || info.shown)
                && !printed.contains(&slot)
                && let Some(value) = info.value(context, stored)
                && (info.shown || !info.is_default(context, value))
            {
                entries.push((info.name.as_bytes(), value));
            }
        }
        self.add_discardable(&mut entries);
        self.dictionary(opening, &entries, "}");
    }

    /// The declared attributes as the generic form shows them.
    pub(super) fn properties(&self) -> Entries<'a> {
        let (ir, op) = (self.ir(), self.op());
        let slots = self.frame.slots.iter().zip(self.frame.infos);
        let values = slots.filter_map(|(&stored, info)| {
            Some((
                info.name.as_bytes(),
                if info.required {
                    info.value(ir, stored)
                } else {
                    stored
                }?,
            ))
        });
        let mut entries: Entries = values.collect();
        if op.info(ir).has_operand_segments() {
            let sizes = (0..op.info(ir).operands.len())
                .map(|group| self.count(Operands(group as u8)) as i32);
            entries.push((SEGMENT_SIZES.as_bytes(), DenseI32Array::new(ir, sizes).0));
            entries.sort_unstable();
        }
        entries
    }

    #[inline]
    pub(super) fn add_discardable(&self, entries: &mut Entries<'a>) {
        let (context, discardable) = (self.context, self.op().discardable_attributes(self.ir()));
        if discardable != Dictionary::EMPTY {
            entries.extend(
                discardable
                    .entries(context)
                    .iter()
                    .map(|&(name, value)| (name.bytes(context), value)),
            );
            entries.sort_unstable();
        }
    }

    #[inline]
    pub(super) fn dictionary(
        &mut self,
        opening: &str,
        entries: &[(&[u8], Attribute)],
        closing: &str,
    ) {
        if !entries.is_empty() {
            self.text(opening);
            self.separated(entries, |printer, &(name, value)| {
                printer.word(name);
                printer.assigned(value);
            });
            self.text(closing);
        }
    }

    /// Prints a function's signature. If `body` has blocks, this names its arguments.
    pub fn function_signature(&mut self, signature: &Signature, body: Region) {
        let (ir, inputs) = (self.ir(), &signature.inputs);
        let arguments = body.arguments(ir);
        self.text("(");
        self.separated(0..inputs.types.len(), |printer, index| {
            match arguments.get(index) {
                Some(&argument) => {
                    printer.block_argument(argument, inputs.attributes_of(ir, index))
                }
                None => printer.attributed_type(inputs, index),
            }
        });
        if signature.is_variadic {
            self.text(if inputs.types.is_empty() {
                "..."
            } else {
                ", ..."
            });
        }
        self.text(")");
        if !signature.results.types.is_empty() {
            self.attributed_results(&signature.results);
        }
        self.entry_arguments_are_shown = !body.is_empty(ir);
    }

    /// Prints a call's signature.
    pub fn call_signature(&mut self, signature: &Signature) {
        self.text("(");
        self.separated(0..signature.inputs.types.len(), |printer, index| {
            printer.attributed_type(&signature.inputs, index)
        });
        self.text(")");
        self.attributed_results(&signature.results);
    }

    fn attributed_results(&mut self, results: &AttributedTypes) {
        let is_plain = matches!(results.types[..], [only] if only.signature(self.context).is_none())
            && results.attributes_of(self.context, 0) == Dictionary::EMPTY;
        self.text(if is_plain { " -> " } else { " -> (" });
        self.separated(0..results.types.len(), |printer, index| {
            printer.attributed_type(results, index)
        });
        self.text(if is_plain { "" } else { ")" });
    }

    fn attributed_type(&mut self, list: &AttributedTypes, index: usize) {
        self.ty(list.types[index]);
        self.spaced_dictionary(list.attributes_of(self.context, index));
    }

    pub(super) fn spaced_dictionary(&mut self, dictionary: Dictionary) {
        if dictionary == Dictionary::EMPTY {
            return;
        }
        self.text(" ");
        self.attribute(dictionary.0);
    }
}
