//! The getters and setters of generated handles.
//!
//! Generated code lists a handle's fields in a table, and a macro here makes each row a slot
//! constant and its accessors. The slot's type and the value's type select the implementation.

use super::{Operands, Parameters, Regions, Results, Slot, Successors};
use crate::{AttributeValue, Block, Fields, Module, Op, Region, ResultRange, Unit, Value};

/// A slot of an op that can be read as a `V`.
pub trait ReadField<'m, V> {
    /// The field of `op`.
    fn read(self, op: Op, ir: &'m Module) -> V;
}

/// A slot of an op that can be given a `V`.
pub trait WriteField<V> {
    /// Replaces the field of `op`.
    fn write(self, op: Op, ir: &mut Module, value: V);
}

/// A slot of a type or attribute that can be read as a `V`.
pub trait ReadParameter<V> {
    /// The parameter, or its default.
    fn read(self, parameters: &Parameters) -> V;
}

macro_rules! readers {
    (|$op:ident, $ir:ident, $slot:ident| $($from:ty => $value:ty = $read:expr;)*) => {$(
        impl<'m> ReadField<'m, $value> for $from {
            #[inline]
            fn read(self, $op: Op, $ir: &'m Module) -> $value {
                let $slot = self;
                $read
            }
        }
    )*};
}

readers! {
    |op, ir, slot|
    Operands => Value = op.operands_in(ir, slot)[0];
    Operands => Option<Value> = op.operands_in(ir, slot).first().copied();
    Operands => &'m [Value] = op.operands_in(ir, slot);
    Results => Value = op.result_in(ir, slot);
    Results => Option<Value> = op.results_in(ir, slot).next();
    Results => ResultRange = op.results_in(ir, slot);
    Regions => Region = op.regions_in(ir, slot)[0];
    Regions => &'m [Region] = op.regions_in(ir, slot);
    Successors => Block = op.successors_in(ir, slot)[0];
    Successors => &'m [Block] = op.successors_in(ir, slot);
    Slot<Unit> => bool = !slot.is_empty(op, ir);
}

impl<T: AttributeValue> ReadField<'_, T> for Slot<T> {
    #[inline]
    fn read(self, op: Op, ir: &Module) -> T {
        op.get(ir, self).unwrap_or_else(|| op.required(ir, self))
    }
}

impl<T: AttributeValue> ReadField<'_, Option<T>> for Slot<T> {
    #[inline]
    fn read(self, op: Op, ir: &Module) -> Option<T> {
        op.get(ir, self)
    }
}

impl<T> Slot<T> {
    /// Whether `op` stores nothing here.
    #[doc(hidden)]
    #[inline]
    pub fn is_empty(self, op: Op, ir: &Module) -> bool {
        op.slots(ir)[self.index()].is_none()
    }
}

impl WriteField<Value> for Operands {
    fn write(self, op: Op, ir: &mut Module, value: Value) {
        ir.set_operand(op, op.operand_range(ir, self).start, value);
    }
}

impl WriteField<Option<Value>> for Operands {
    fn write(self, op: Op, ir: &mut Module, value: Option<Value>) {
        op.set_operands_in(ir, self, value.as_slice());
    }
}

impl WriteField<&[Value]> for Operands {
    fn write(self, op: Op, ir: &mut Module, values: &[Value]) {
        op.set_operands_in(ir, self, values);
    }
}

impl WriteField<Block> for Successors {
    fn write(self, op: Op, ir: &mut Module, block: Block) {
        op.set_successors_in(ir, self, &[block]);
    }
}

impl WriteField<&[Block]> for Successors {
    fn write(self, op: Op, ir: &mut Module, blocks: &[Block]) {
        op.set_successors_in(ir, self, blocks);
    }
}

impl<T: AttributeValue> WriteField<T> for Slot<T> {
    fn write(self, op: Op, ir: &mut Module, value: T) {
        op.set(ir, self, Some(value));
    }
}

impl<T: AttributeValue> WriteField<Option<T>> for Slot<T> {
    fn write(self, op: Op, ir: &mut Module, value: Option<T>) {
        op.set(ir, self, value);
    }
}

impl WriteField<bool> for Slot<Unit> {
    fn write(self, op: Op, ir: &mut Module, is_set: bool) {
        op.set(ir, self, is_set.then_some(Unit));
    }
}

impl<T: AttributeValue> ReadParameter<T> for Slot<T> {
    #[inline]
    fn read(self, parameters: &Parameters) -> T {
        parameters.required(self)
    }
}

impl<T: AttributeValue> ReadParameter<Option<T>> for Slot<T> {
    #[inline]
    fn read(self, parameters: &Parameters) -> Option<T> {
        parameters.get(self)
    }
}

impl ReadParameter<bool> for Slot<Unit> {
    #[inline]
    fn read(self, parameters: &Parameters) -> bool {
        parameters.has(self)
    }
}

/// Gives an op's handle what each `SLOT: SlotType = index => getter, setter: Value = default;`
/// names. A default that is stated here is not looked up in the op's table, which would intern it.
#[doc(hidden)]
#[macro_export]
macro_rules! op_fields {
    (impl $handle:ident; $(
        $(#[$doc:meta])*
        $slot:ident: $slot_type:ty = $index:literal
            => $getter:ident $(, $setter:ident)?: $value:ty $(= $default:expr)?;
    )*) => {
        impl $handle {$(
            pub(crate) const $slot: $slot_type = <$slot_type>::new($index);

            $(#[$doc])*
            #[inline]
            pub fn $getter(self, ir: &$crate::Module) -> $value {
                $(if Self::$slot.is_empty(self.0, ir) {
                    return $default;
                })?
                $crate::support::ReadField::read(Self::$slot, self.0, ir)
            }

            $(
                #[doc = concat!("Sets `", stringify!($getter), "`, and returns the op.")]
                #[inline]
                pub fn $setter(self, ir: &mut $crate::Module, value: $value) -> Self {
                    $crate::support::WriteField::write(Self::$slot, self.0, ir, value);
                    self
                }
            )?
        )*}
    };
}

/// Like [`op_fields`], for a family. Each op has its own slots, so `index` counts the fields.
#[doc(hidden)]
#[macro_export]
macro_rules! family_fields {
    (impl $handle:ident; $(
        $(#[$doc:meta])*
        $slot_type:ty = $index:literal => $getter:ident: $value:ty $(= $default:expr)?;
    )*) => {
        impl $handle {$(
            $(#[$doc])*
            #[inline]
            pub fn $getter(self, ir: &$crate::Module) -> $value {
                let slot: $slot_type = self.0.slot($index);
                $(if slot.is_empty(self.0.op, ir) {
                    return $default;
                })?
                $crate::support::ReadField::read(slot, self.0.op, ir)
            }
        )*}
    };
}

/// Like [`op_fields`], for a type or an attribute.
#[doc(hidden)]
#[macro_export]
macro_rules! definition_fields {
    (impl $handle:ident; $(
        $(#[$doc:meta])*
        $slot:ident: $slot_type:ty = $index:literal => $getter:ident: $value:ty;
    )*) => {
        impl $handle {$(
            pub(crate) const $slot: $slot_type = <$slot_type>::new($index);

            $(#[$doc])*
            #[inline]
            pub fn $getter(self, context: &$crate::Context) -> $value {
                let parameters = $crate::definition::Parameters::of(context, self);
                $crate::support::ReadParameter::read(Self::$slot, &parameters)
            }
        )*}
    };
}
