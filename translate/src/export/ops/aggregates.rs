//! Reading and replacing parts of structs, arrays and vectors.

use opforge::dialects::llvm::{
    ExtractelementOp, ExtractvalueOp, InsertelementOp, InsertvalueOp, ShufflevectorOp,
};
use opforge::{DenseI64Array, Error, Result, bail};

use crate::export::Translator;
use crate::export::insertions::{Container, Path};
use crate::llvm::{Type, Value};

impl<'a> Translator<'a> {
    pub(super) fn extractvalue(&mut self, op: ExtractvalueOp) -> Result<Value<'a>> {
        let container = self.value(op.container(self.ir))?;
        self.builder
            .extract_value(container, &self.member_path(op.position(self.ir))?)
    }

    /// Defines the op's result itself, since that may be put off.
    pub(super) fn insertvalue(&mut self, op: InsertvalueOp) -> Result<()> {
        let ir = self.ir;
        let container = op.container(ir);
        let result = op.res(ir);
        let member = self.value(op.value(ir))?;
        let path = self.member_path(op.position(ir))?;
        // The address of a function lies wherever the layout puts code, whatever its op declares.
        let declared = self.type_of(op.value(ir))?;
        if member.ty() != declared {
            bail!("inserts a '{}' where a '{declared}' belongs", member.ty());
        }
        let constant = match self.insertions.get(container) {
            Some(deferred) => Some(deferred),
            None => Some(self.value(container)?)
                .filter(|value| value.is_constant())
                .map(Container::Made),
        };
        if let Some(container) = constant.filter(|_| member.is_constant()) {
            self.values[result.index()] = None;
            self.insertions.defer(result, container, path, member);
        } else {
            let container = self.value(container)?;
            self.define(result, self.builder.insert_value(container, member, &path)?);
        }
        Ok(())
    }

    /// A position in an aggregate, as LLVM's indices.
    fn member_path(&self, position: DenseI64Array) -> Result<Path> {
        let too_large =
            |index| Error::new(format!("has the index {index}, but LLVM's have 32 bits"));
        position
            .values(self.ir)
            .iter()
            .map(|&index| u32::try_from(index).map_err(|_| too_large(index)))
            .collect()
    }

    pub(super) fn extractelement(&mut self, op: ExtractelementOp) -> Result<Value<'a>> {
        let vector = self.value(op.vector(self.ir))?;
        let lane = self.value(op.position(self.ir))?;
        Ok(self.builder.extract_element(vector, lane))
    }

    pub(super) fn insertelement(&mut self, op: InsertelementOp) -> Result<Value<'a>> {
        let vector = self.value(op.vector(self.ir))?;
        let lane = self.value(op.position(self.ir))?;
        let element = self.value(op.value(self.ir))?;
        Ok(self.builder.insert_element(vector, element, lane))
    }

    pub(super) fn shufflevector(&mut self, op: ShufflevectorOp) -> Result<Value<'a>> {
        let first = self.value(op.v1(self.ir))?;
        let second = self.value(op.v2(self.ir))?;
        let (lanes, scalable) = first.ty().lanes().expect("the operand is a vector");
        let mask = op.mask(self.ir).values(self.ir);
        let i32 = Type::i32(self.context);
        let available = 2 * i64::from(lanes);
        if let Some(lane) = mask.iter().find(|lane| !(-1..available).contains(lane)) {
            bail!(
                "picks lane {lane}, but its operands have lanes 0 to {}",
                available - 1
            );
        }
        let mask_type = i32.vector(mask.len() as i64, scalable)?;
        let mask = match scalable {
            false => {
                let entry = |&lane: &i64| {
                    if lane < 0 {
                        i32.poison()
                    } else {
                        Value::i32(self.context, lane as i32)
                    }
                };
                mask_type.aggregate(&Vec::from_iter(mask.iter().map(entry)))
            }
            true if mask.iter().all(|&lane| lane == 0) => mask_type.zero()?,
            true if mask.iter().all(|&lane| lane < 0) => mask_type.poison(),
            true => bail!("can only repeat the first lane of a scalable vector"),
        };
        Ok(self.builder.shuffle(first, second, mask))
    }
}
