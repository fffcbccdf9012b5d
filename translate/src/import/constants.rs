//! From LLVM's constants to attributes, and to the ops that compute them.

use opforge::dialects::llvm::{
    AddressOfOp, BlockAddressAttr, BlockTagAttr, BlockaddressOp, ConstantOp, DsoLocalEquivalentOp,
    InsertelementOp, InsertvalueOp, NoneTokenOp, PoisonOp, UndefOp, ZeroOp,
};
use opforge::{
    Attribute, AttributeKind, AttributeValue, DenseElements, DenseI64Array, Float, Op, Result,
    Scalar, Type, TypeKind, Value,
};

use super::{Importer, inexpressible};
use crate::llvm::read::ValueKind;
use crate::llvm::{self, Shape};

impl<'c> Importer<'c> {
    /// Builds the ops that compute a constant.
    pub(super) fn build_constant(&mut self, constant: llvm::Value<'c>) -> Result<Value> {
        let context = self.context;
        let ty = self.ty(constant.ty());
        let op: Op = match constant.kind() {
            _ if let Some(value) = self.constant_attribute(constant) => {
                *ConstantOp::create(&mut self.builder(), value, ty)
            }
            ValueKind::Function(_) | ValueKind::OtherSymbol(_) => {
                let symbol = self.symbol(constant)?;
                *AddressOfOp::create(&mut self.builder(), symbol, ty)
            }
            ValueKind::Zero => *ZeroOp::create(&mut self.builder(), ty),
            ValueKind::Undef => *UndefOp::create(&mut self.builder(), ty),
            ValueKind::Poison => *PoisonOp::create(&mut self.builder(), ty),
            ValueKind::NoneToken => *NoneTokenOp::create(&mut self.builder(), ty),
            ValueKind::Aggregate => return self.build_aggregate(constant, ty),
            ValueKind::Expression => self.build_operation(constant)?,
            ValueKind::LocalEquivalent => {
                let symbol = self.symbol(constant.operand(0))?;
                *DsoLocalEquivalentOp::create(&mut self.builder(), symbol, ty)
            }
            ValueKind::BlockAddress(function, block) => {
                let next = self.tagged_blocks.len() as u32;
                let (_, tag) = *self.tagged_blocks.entry(block).or_insert((function, next));
                let address = BlockAddressAttr::new(
                    context,
                    self.symbol(function.address())?,
                    BlockTagAttr::new(context, tag),
                );
                *BlockaddressOp::create(&mut self.builder(), address, ty)
            }
            ValueKind::Number if let Err(error) = constant.check_digits() => return Err(error),
            // No attribute holds a `ppc_fp128`, but its zero needs none.
            ValueKind::Number if constant.to_string().ends_with(&"0".repeat(32)) => {
                *ZeroOp::create(&mut self.builder(), ty)
            }
            _ => return Err(inexpressible(format_args!("the value `{constant}`"))),
        };
        Ok(op
            .results(&self.ir)
            .next()
            .expect("a constant has a result"))
    }

    fn build_aggregate(&mut self, constant: llvm::Value<'c>, ty: Type) -> Result<Value> {
        let mut whole = UndefOp::create(&mut self.builder(), ty).res(&self.ir);
        for (index, member) in (0..).zip(constant.operands()) {
            let member = self.value(member)?;
            whole = if constant.ty().lanes().is_some() {
                let lane = self.value(llvm::Value::i32(self.llvm, index))?;
                InsertelementOp::create(&mut self.builder(), whole, member, lane).res(&self.ir)
            } else {
                let position = DenseI64Array::new(self.context, [index.into()]);
                InsertvalueOp::create(&mut self.builder(), whole, member, position).res(&self.ir)
            };
        }
        Ok(whole)
    }

    /// The attribute that spells a number, a string, or an array or a vector of numbers.
    pub(super) fn constant_attribute(&mut self, constant: llvm::Value<'c>) -> Option<Attribute> {
        let context = self.context;
        let bytes = match constant.kind() {
            ValueKind::Number if let Some(&known) = self.repeated.numbers.get(&constant) => {
                return Some(known);
            }
            ValueKind::Number => {
                let ty = self.ty(constant.ty());
                let number = match self.scalar(constant)? {
                    Scalar::Integer(value) => Attribute::integer(context, ty, value),
                    Scalar::Float(value) => context.intern(AttributeKind::Float(ty, value)),
                };
                return Some(*self.repeated.numbers.entry(constant).or_insert(number));
            }
            ValueKind::Data(bytes) => {
                let element = constant.ty().member(0)?;
                if constant.ty().lanes().is_none() && element.shape() == Shape::Integer(8) {
                    return Some(context.name(bytes).to_attribute(context));
                }
                let mut bytes = bytes.to_vec();
                if cfg!(target_endian = "big") {
                    bytes
                        .chunks_exact_mut(element.packed_size()?)
                        .for_each(<[u8]>::reverse);
                }
                bytes
            }
            ValueKind::Aggregate if !matches!(constant.ty().shape(), Shape::Struct(_)) => {
                self.packed_numbers(constant.operands())?
            }
            _ => return None,
        };
        let mut shaped = self.ty(constant.ty());
        if let Shape::Array(element, length) = constant.ty().shape() {
            let shape = Some([length as i64].into());
            let element = self.ty(element);
            shaped = Type::new(
                context,
                TypeKind::Tensor {
                    shape,
                    element,
                    encoding: None,
                },
            );
        }
        Some(self.dense(shaped, bytes))
    }

    pub(super) fn dense(&self, shaped: Type, bytes: Vec<u8>) -> Attribute {
        self.context
            .intern(AttributeKind::DenseElements(DenseElements::new(
                self.context,
                shaped,
                bytes,
            )))
    }

    /// The bytes of dense elements, if every constant is a number.
    pub(super) fn packed_numbers(
        &mut self,
        numbers: impl Iterator<Item = llvm::Value<'c>>,
    ) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        for number in numbers {
            self.scalar(number)?
                .write(self.context, self.ty(number.ty()), &mut bytes);
        }
        Some(bytes)
    }

    fn scalar(&mut self, number: llvm::Value<'c>) -> Option<Scalar> {
        if number.kind() != ValueKind::Number {
            return None;
        }
        let bits = number.number_bits()?;
        match self.ty(number.ty()).kind(self.context) {
            TypeKind::Integer(..) => Some(Scalar::Integer(bits)),
            TypeKind::Float(kind) => {
                let mut bytes = Vec::new();
                bits.write_le_bytes(kind.width() as usize / 8, &mut bytes);
                Some(Scalar::Float(Float::from_bits(
                    bytes
                        .iter()
                        .rfold(0, |bits, &byte| bits << 8 | u128::from(byte)),
                )))
            }
            _ => None,
        }
    }
}
