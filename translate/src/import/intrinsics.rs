//! Calls of intrinsics. The spec says which op stands for each, and what its arguments become.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use opforge::definition::{Arity, Fact, FamilyInfo, Field, OpInfo};
use opforge::dialects::llvm::{
    CallIntrinsicOp, DIALECT, FPExceptionBehavior, INTRINSIC_INFO, MaskedAccess, RoundingMode,
    TailCallKind,
};
use opforge::{Attribute, Enumeration, Op, Result, Value};
use smallvec::SmallVec;

use super::attributes::Content;
use super::calls::Bundles;
use super::{Importer, counterpart};
use crate::correspondence::names::{attribute, intrinsic};
use crate::llvm::read::{Attributed, Operand};
use crate::llvm::{self, AttributeLoc, Shape};

pub(super) struct Intrinsics<'c> {
    /// By LLVM's name, each intrinsic's op and the fields that its arguments go to.
    ops: HashMap<Vec<u8>, (&'static OpInfo, Rc<[Field]>)>,
    /// Those that are used other than by a call, and so need a declaration.
    pub referenced: HashSet<llvm::Value<'c>>,
}

impl Intrinsics<'_> {
    pub fn new() -> Self {
        let ops = DIALECT.ops.iter().filter_map(|&info| {
            let &[Fact::String(callee), Fact::Fields(listed)] = facts(info, &INTRINSIC_INFO)?
            else {
                return None;
            };
            let name = format!("llvm.{}", intrinsic::of_op(info, callee));
            let mut fields = listed.to_vec();
            if fields.is_empty() {
                fields.extend((0..info.operands.len() as u8).map(Field::Operand));
            }
            let environment = ENVIRONMENT
                .iter()
                .filter_map(|field| info.slot_of(field.as_bytes()));
            fields.extend(environment.map(|slot| Field::Attribute(slot as u8)));
            Some((name.into_bytes(), (info, fields.into())))
        });
        Self {
            ops: ops.collect(),
            referenced: HashSet::default(),
        }
    }
}

/// The fields that a constrained intrinsic takes after its operands.
const ENVIRONMENT: [&str; 2] = ["roundingmode", "fpExceptionBehavior"];

fn facts(info: &OpInfo, family: &FamilyInfo) -> Option<&'static [Fact]> {
    let membership = info
        .families
        .iter()
        .find(|membership| std::ptr::eq(membership.0, family))?;
    Some(membership.2)
}

/// The arguments of a call, sorted into the fields of an op.
struct Sorted {
    operands: SmallVec<[Option<Value>; 8]>,
    /// LLVM's position for each operand.
    positions: SmallVec<[u32; 8]>,
    attributes: SmallVec<[(&'static str, Attribute); 2]>,
}

impl<'c> Importer<'c> {
    /// Builds the intrinsic's own op if it has one that fits the call, or else `call_intrinsic`.
    pub(super) fn intrinsic(
        &mut self,
        call: llvm::Value<'c>,
        callee: llvm::Global<'c>,
        name: &[u8],
    ) -> Result<Op> {
        let bundles = self.bundles(call)?;
        let (op, positions) = match self.dedicated_op(call, name, &bundles)? {
            Some(built) => built,
            None => {
                let arguments = self.values(call.arguments())?;
                let result = self.result_type(call);
                let name = self.context.name(callee.name());
                let op = CallIntrinsicOp::create(
                    &mut self.builder(),
                    &arguments,
                    &bundles.lists(),
                    name,
                    result,
                );
                (*op, (0..arguments.len() as u32).collect())
            }
        };
        match counterpart(call.tail_call_kind())? {
            TailCallKind::None => {}
            TailCallKind::Musttail => {
                return Err(super::inexpressible("a 'musttail' call of an intrinsic"));
            }
            _ => self.drop_hint("tail marker of an intrinsic"),
        }
        self.set_bundle_tags(op, &bundles);
        self.import_call_attributes(call, op)?;
        if let Some(access) = op.cast::<MaskedAccess>(&self.ir) {
            let place = AttributeLoc::Param(access.address_position() as u32);
            let alignment =
                match self.find_attribute(Attributed::Call(call), place, attribute::ALIGN) {
                    Some(Content::Integer(bytes)) => bytes.min(1 << 31),
                    _ => 1,
                };
            self.set(op, "alignment", alignment as i32);
        }
        self.import_parameter_attributes(Attributed::Call(call), op, positions.into_iter())?;
        Ok(op)
    }

    fn dedicated_op(
        &mut self,
        call: llvm::Value<'c>,
        name: &[u8],
        bundles: &Bundles,
    ) -> Result<Option<(Op, SmallVec<[u32; 8]>)>> {
        let Some((info, fields)) = self.intrinsics.ops.get(name).cloned() else {
            return Ok(None);
        };
        let result = self.result_type(call);
        let lists = bundles.lists();
        let bundle_group = info
            .operands
            .iter()
            .position(|group| matches!(group.arity, Arity::Nested(_)));
        let result_fits = match (result, info.results) {
            (None, []) => true,
            (Some(ty), [declared]) => declared.constraint.accepts(self.context, ty.attribute()),
            _ => false,
        };
        if !result_fits
            || fields.len() != call.arguments().len()
            || (bundle_group.is_none() && !lists.is_empty())
        {
            return Ok(None);
        }
        let Some(sorted) = self.sort_arguments(call, info, &fields)? else {
            return Ok(None);
        };
        let groups =
            SmallVec::<[&[Value]; 8]>::from_iter(sorted.operands.iter().map(Option::as_slice));
        let op = self
            .builder()
            .insert(info, &groups, result.as_slice(), &[], 0);
        if let Some(group) = bundle_group {
            op.set_operand_lists_in(
                &mut self.ir,
                opforge::definition::Operands(group as u8),
                &lists,
            );
        }
        for (field, value) in sorted.attributes {
            self.set(op, field, value);
        }
        Ok(Some((op, sorted.positions)))
    }

    /// Gives nothing if an argument does not suit its field.
    fn sort_arguments(
        &mut self,
        call: llvm::Value<'c>,
        info: &'static OpInfo,
        fields: &[Field],
    ) -> Result<Option<Sorted>> {
        let mut sorted = Sorted {
            operands: SmallVec::from_elem(None, info.operands.len()),
            positions: SmallVec::new(),
            attributes: SmallVec::new(),
        };
        for ((position, argument), &field) in (0..).zip(call.arguments()).zip(fields) {
            match field {
                Field::Operand(group)
                    if info.operands[usize::from(group)]
                        .constraint
                        .accepts(self.context, self.ty(argument.ty()).attribute()) =>
                {
                    sorted.operands[usize::from(group)] = Some(self.value(argument)?);
                    sorted.positions.push(position);
                }
                Field::Attribute(slot)
                    if let declared = &info.attributes[usize::from(slot)]
                        && let Some(value) = self.immediate(argument)
                        && declared.constraint.accepts(self.context, value) =>
                {
                    sorted.attributes.push((declared.name, value));
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(sorted))
    }

    /// The attribute that stands for an argument.
    fn immediate(&mut self, argument: llvm::Value<'c>) -> Option<Attribute> {
        if argument.ty().shape() != Shape::Metadata {
            return self.constant_attribute(argument);
        }
        let (info, case) = match Operand::of(argument) {
            Operand::Node(list) => {
                return self
                    .alias_scopes(list)?
                    .attributes(self.context)
                    .first()
                    .copied();
            }
            Operand::String(text)
                if let Some(case) = text.strip_prefix(intrinsic::ROUNDING.as_bytes()) =>
            {
                (RoundingMode::INFO, case)
            }
            other => (
                FPExceptionBehavior::INFO,
                other
                    .string()?
                    .strip_prefix(intrinsic::EXCEPTIONS.as_bytes())?,
            ),
        };
        Some(info.write(self.context, info.case(case)?))
    }
}
