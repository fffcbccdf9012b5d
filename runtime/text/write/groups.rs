//! The steps of a format that print an op's operands, types, successors and regions.

use smallvec::SmallVec;

use super::Printer;
use crate::definition::{Arity, Group, Operands, Regions, Successors};
use crate::text::TypeList;
use crate::{Fields, Type, Value};

impl<'a> Printer<'a> {
    /// Whether an operand or result group has anything to print.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn has_regions(&self, group: Regions) -> bool {
        let ir = self.ir();
        let op = self.op();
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
        let ir = self.ir();
        let op = self.op();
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
    #[doc(hidden)]
    pub fn all_operands(&mut self) {
        self.operand_list(self.op().operands(self.ir()));
    }

    #[inline]
    fn listed_types(&self, list: TypeList) -> SmallVec<[Type; 8]> {
        let ir = self.ir();
        let op = self.op();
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
                self.type_list(self.op().results_in(ir, group).map(|value| value.ty(ir)));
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
}
