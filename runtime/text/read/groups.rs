//! The steps of a format that read an op's operands, types and successors.

use super::Parser;
use crate::definition::{Arity, Constraint, Group, Operands, Results, Successors, ValueInfo};
use crate::text::TypeList;
use crate::{Error, Fields, Result, Type};

/// The keyword of a clause, and the function that reads the rest of it.
type Clause = (&'static str, fn(&mut Parser) -> Result<()>);

impl Parser<'_> {
    /// Reads `any-order(...)`: each of the clauses at most once.
    #[doc(hidden)]
    pub fn any_order<const COUNT: usize>(&mut self, clauses: &[Clause; COUNT]) -> Result<()> {
        let mut seen = [false; COUNT];
        while let Some(index) = clauses
            .iter()
            .position(|(keyword, _)| self.at_keyword(keyword))
        {
            let (keyword, read_rest) = clauses[index];
            if std::mem::replace(&mut seen[index], true) {
                return Err(self.error(format!("the '{keyword}' clause appears twice")));
            }
            self.expect_keyword(keyword)?;
            read_rest(self)?;
        }
        Ok(())
    }

    /// Reads one operand onto the end of a group.
    #[inline]
    pub fn operand(&mut self, group: Operands) -> Result<()> {
        let used = self.value_use()?;
        self.op.groups[group.index()].uses.push(used);
        Ok(())
    }

    /// Reads any number of operands onto the end of a group.
    #[inline]
    pub fn operand_list(&mut self, group: Operands) -> Result<()> {
        let mut has_next = self.at("%");
        while has_next {
            self.operand(group)?;
            has_next = self.eat_comma_before(|parser| parser.at("%"));
        }
        Ok(())
    }

    /// Ends one list of a nested group: it holds the operands read since the last ended.
    fn end_list(&mut self, group: Operands) -> Result<()> {
        let state = &mut self.op.groups[group.index()];
        state.list_ends.push(state.uses.len());
        if !state.types.is_empty() && state.types.len() != state.uses.len() {
            return Err(
                Error::new("the numbers of operands and of types in this list differ")
                    .at(self.token_end),
            );
        }
        Ok(())
    }

    /// Reads `$name` for operands, as many as the group's arity allows.
    #[inline]
    pub fn operands(&mut self, group: Operands) -> Result<()> {
        match self.op.info.operands[group.index()].arity {
            Arity::Optional if !self.at("%") => Ok(()),
            Arity::Single | Arity::Optional => self.operand(group),
            Arity::Variadic => self.operand_list(group),
            Arity::Nested(_) => self.parenthesized_lists(|parser| {
                parser.operand_list(group)?;
                // Not `end_list`: the types of all the lists may have been read already.
                let state = &mut parser.op.groups[group.index()];
                state.list_ends.push(state.uses.len());
                Ok(())
            }),
        }
    }

    /// Reads `(a, b), (), (c)`.
    fn parenthesized_lists(&mut self, mut list: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let mut has_next = self.at("(");
        while has_next {
            self.expect("(")?;
            list(self)?;
            self.expect(")")?;
            has_next = self.eat_comma_before(|parser| parser.at("("));
        }
        Ok(())
    }

    /// Reads `operands`, and deals them out to the groups.
    #[doc(hidden)]
    pub fn all_operands(&mut self) -> Result<()> {
        let start = self.position;
        let groups = self.op.info.operands;
        if groups.is_empty() {
            return Ok(());
        }
        self.operand_list(Operands(0))?;
        let uses = std::mem::take(&mut self.op.groups[0].uses);
        check_total(groups, uses.len(), "operand")
            .map_err(|error| error.about(self.op.info.name).at(start))?;
        for (index, state) in self.op.groups[..groups.len()].iter_mut().enumerate() {
            state
                .uses
                .extend_from_slice(&uses[ValueInfo::range(groups, uses.len(), index)]);
        }
        Ok(())
    }

    /// Adds one type to the end of a group's.
    #[inline]
    pub fn push_type(&mut self, group: impl Into<Group>, ty: Type) {
        self.op.group_mut(group.into()).types.push(ty);
    }

    /// Adds types to the end of a group's.
    #[inline]
    pub fn push_types(&mut self, group: impl Into<Group>, types: &[Type]) {
        self.op
            .group_mut(group.into())
            .types
            .extend_from_slice(types);
    }

    /// Gives every member of a group the type `ty`.
    #[inline]
    pub fn infer_type(&mut self, group: impl Into<Group>, ty: Type) {
        let group = group.into();
        let state = self.op.group_mut(group);
        state.types.resize(
            if matches!(group, Group::Operands(_)) {
                state.uses.len()
            } else {
                1
            },
            ty,
        );
    }

    /// Gives every member of `target` the type of `source`.
    #[doc(hidden)]
    #[inline]
    pub fn copy_type(&mut self, source: impl Into<Group>, target: impl Into<Group>) {
        if let Some(ty) = self.type_of(source) {
            self.infer_type(target, ty);
        }
    }

    /// Reads one type onto the end of a group's.
    #[inline]
    pub fn member_type(&mut self, group: impl Into<Group>) -> Result<()> {
        self.ty().map(|ty| self.push_type(group, ty))
    }

    /// Reads any number of types onto the end of a group's.
    #[inline]
    pub fn type_list(&mut self, group: impl Into<Group>) -> Result<()> {
        let group = group.into();
        let mut has_next = self.at_type();
        while has_next {
            self.member_type(group)?;
            // An operand list that has all its types leaves the comma to what follows.
            let state = self.op.group(group);
            has_next = state.types.len() != state.uses.len()
                && self.eat_comma_before(|parser| parser.at_type());
        }
        Ok(())
    }

    /// Reads `type(...)`.
    #[inline]
    pub fn types(&mut self, list: impl Into<TypeList>) -> Result<()> {
        let group = match list.into() {
            TypeList::Group(group) => group,
            all => return self.types_of_all(all),
        };
        let info = match group {
            Group::Operands(group) => &self.op.info.operands[group.index()],
            Group::Results(group) => &self.op.info.results[group.index()],
        };
        if let (Constraint::Defined(definition), true) = (info.constraint, self.at("<")) {
            // MLIR leaves out the name of a type that the op's spec already implies.
            return self
                .instance(definition)
                .map(|ty| self.push_type(group, Type(ty)));
        }
        match info.arity {
            Arity::Optional if !self.at_type() => Ok(()),
            Arity::Single | Arity::Optional => self.member_type(group),
            Arity::Variadic => self.type_list(group),
            Arity::Nested(_) => self.parenthesized_lists(|parser| parser.type_list(group)),
        }
    }

    fn types_of_all(&mut self, list: TypeList) -> Result<()> {
        let start = self.position;
        let types = self.elements(|parser| parser.at_type(), Self::ty)?;
        self.assign_types(list, &types.iter(self.context).collect::<Vec<_>>(), start)
    }

    /// Reads `functional-type(...)`.
    #[inline]
    pub fn functional_type(
        &mut self,
        inputs: impl Into<TypeList>,
        results: impl Into<TypeList>,
    ) -> Result<()> {
        let start = self.position;
        let (input_types, result_types) = if self.at("(") {
            self.function_type()?
        } else {
            let alias = self
                .ty()?
                .signature(self.context)
                .ok_or_else(|| Error::new("expected a function type").at(start))?;
            (alias.0.into(), alias.1.into())
        };
        self.assign_types(inputs.into(), &input_types, start)?;
        self.assign_types(results.into(), &result_types, start)
    }

    #[inline]
    fn assign_types(&mut self, list: TypeList, mut types: &[Type], offset: usize) -> Result<()> {
        let info = self.op.info;
        match list {
            TypeList::Group(group) => self.push_types(group, types),
            TypeList::Operands => {
                let states = &mut self.op.groups[..info.operands.len()];
                let count: usize = states.iter().map(|state| state.uses.len()).sum();
                if count != types.len() {
                    return Err(Error::new(format!(
                        "has {count} operand(s), but {} type(s)",
                        types.len()
                    ))
                    .about(info.name)
                    .at(offset));
                }
                for state in states {
                    state
                        .types
                        .extend_from_slice(types.split_off(..state.uses.len()).unwrap_or_default());
                }
            }
            TypeList::Results => {
                check_total(info.results, types.len(), "result")
                    .map_err(|error| error.about(info.name).at(offset))?;
                for index in 0..info.results.len() {
                    self.push_types(
                        Results(index as u8),
                        &types[ValueInfo::range(info.results, types.len(), index)],
                    );
                }
            }
        }
        Ok(())
    }

    /// Reads one successor onto the end of a group.
    #[inline]
    pub fn successor(&mut self, group: Successors) -> Result<()> {
        let name = self.block_name()?;
        self.op.successors.push((group.index(), name));
        Ok(())
    }

    /// Reads `$name` for successors.
    #[inline]
    pub fn successors(&mut self, group: Successors) -> Result<()> {
        let is_single = self.op.info.successors[group.index()].arity == Arity::Single;
        let mut has_next = is_single || self.at("^");
        while has_next {
            self.successor(group)?;
            has_next = !is_single && self.eat_comma_before(|parser| parser.at("^"));
        }
        Ok(())
    }

    /// Reads `(%a, %b : i32, i32)` or nothing, as one list of a nested group.
    pub fn typed_operand_list(&mut self, group: Operands) -> Result<()> {
        if self.eat("(") {
            if !self.at(")") {
                self.operand_list(group)?;
                self.expect(":")?;
                self.type_list(group)?;
            }
            self.expect(")")?;
        }
        self.end_list(group)
    }
}

/// Checks that `total` items can be dealt out to groups of which at most one varies in size.
pub(super) fn check_total(groups: &[ValueInfo], total: usize, noun: &str) -> Result<()> {
    let least = groups
        .iter()
        .filter(|group| group.arity == Arity::Single)
        .count();
    let wanted = match groups
        .iter()
        .map(|group| group.arity)
        .find(|&arity| arity != Arity::Single)
    {
        None if total != least => least.to_string(),
        Some(Arity::Optional) if !(least..=least + 1).contains(&total) => {
            format!("{least} or {}", least + 1)
        }
        Some(_) if total < least => format!("at least {least}"),
        _ => return Ok(()),
    };
    Err(Error::new(format!(
        "expects {wanted} {noun}(s), but has {total}"
    )))
}
