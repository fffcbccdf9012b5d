//! All that generated code names, under one path. Not for use by hand.

pub use crate::definition::accessors::*;
pub use crate::definition::*;
pub use crate::text::{StructEntry, TypeList};
pub use crate::*;

pub type TypeVec = smallvec::SmallVec<[Type; 4]>;

/// Inserts an op whose operands are all single, and which has no regions or successors.
#[inline]
pub fn insert<const N: usize>(
    builder: &mut Builder,
    info: &'static OpInfo,
    operands: [Value; N],
    results: &[Type],
) -> Op {
    let groups = operands.each_ref().map(std::slice::from_ref);
    builder.insert(info, &groups, results, &[], 0)
}

#[inline]
pub fn store<T: AttributeValue>(context: &Context, value: T) -> Attribute {
    value.to_attribute(context)
}

pub fn parameter(context: &Context, value: Option<impl AttributeValue>) -> Option<Attribute> {
    value.map(|value| value.to_attribute(context))
}

pub fn instantiate<T: AttributeValue>(
    context: &Context,
    info: &'static DefinitionInfo,
    parameters: &[Option<Attribute>],
) -> T {
    T::from_checked(context, info.instantiate(context, parameters))
}

#[inline]
pub fn require(condition: bool, message: &str) -> Result<()> {
    if condition {
        Ok(())
    } else {
        Err(Error::new(message))
    }
}

#[inline]
pub fn require_numbers(
    left: i128,
    test: fn(&i128, &i128) -> bool,
    right: i128,
    message: &str,
) -> Result<()> {
    if test(&left, &right) {
        Ok(())
    } else {
        Err(Error::new(format!("{message} ({left} and {right})")))
    }
}

pub fn require_types(
    context: &Context,
    left: Type,
    test: fn(&Type, &Type) -> bool,
    right: Type,
    message: &str,
) -> Result<()> {
    if test(&left, &right) {
        return Ok(());
    }
    Err(Error::new(format!(
        "{message} ({} and {})",
        left.display(context),
        right.display(context)
    )))
}

/// Checks a `*` successor against the `**` operand that it is passed.
pub fn require_list_for_each_successor(verifier: &Verifier, group: Successors) -> Result<()> {
    let ir = verifier.ir();
    let op = verifier.op();
    let info = &op.info(ir).successors[group.index()];
    let operands = info.passes.expect("the successor is passed operands");
    let successors = op.successors_in(ir, group).len();
    let lists = op.operand_lists_in(ir, operands).len();
    if successors != lists {
        bail!(
            "has {successors} successor(s) in '{}', but {lists} list(s) of operands for them",
            info.name
        );
    }
    Ok(())
}

pub fn holds(test: impl FnOnce() -> Result<bool>) -> bool {
    test().unwrap_or(false)
}

/// Whether `each(...)` can express fields of these lengths. It has no text for an empty array.
#[inline]
pub fn can_zip(lengths: &[Option<usize>]) -> bool {
    lengths[0] != Some(0) && lengths.iter().all(|length| *length == lengths[0])
}

pub fn satisfies(context: &Context, value: impl AttributeValue, constraint: &Constraint) -> bool {
    constraint.accepts(context, value.to_attribute(context))
}

pub fn narrow<T: TryFrom<i128>>(number: i128) -> Result<T> {
    T::try_from(number).map_err(|_| {
        let name = std::any::type_name::<T>();
        Error::new(format!(
            "{number} is passed to a function that takes {name}"
        ))
    })
}

pub fn width(context: &Context, ty: Type) -> i128 {
    ty.element(context).width(context).unwrap_or(0).into()
}

pub fn nonzero(context: &Context, array: DenseI32Array) -> i128 {
    array
        .values(context)
        .iter()
        .filter(|&&value| value != 0)
        .count() as i128
}

pub fn same_shape(context: &Context, left: Type, right: Type) -> bool {
    left.with_element(context, right.element(context)) == right
}

pub fn inputs(context: &Context, function: Type) -> TypeVec {
    function
        .signature(context)
        .map_or_else(TypeVec::new, |(inputs, _)| inputs.into())
}

pub fn outputs(context: &Context, function: Type) -> TypeVec {
    function
        .signature(context)
        .map_or_else(TypeVec::new, |(_, results)| results.into())
}

pub fn types_of(ir: &Module, values: &[Value]) -> TypeVec {
    values.iter().map(|value| value.ty(ir)).collect()
}

pub fn type_of_value(context: &Context, value: Attribute) -> Result<Type> {
    value
        .ty(context)
        .ok_or_else(|| Error::new(format!("{} has no type", value.display(context))))
}
