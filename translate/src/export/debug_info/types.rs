//! The nodes for types.

use opforge::dialects::llvm::*;
use opforge::{Attribute, Enumeration, Result, Signedness, bail};

use super::assembly::Field::{self, Expression, Number, Signed, Text, Tuple};
use super::assembly::Node;
use super::nodes::Nodes;

/// The number of an enum's case, or zero.
pub(super) fn case(value: Option<impl Enumeration>) -> Field<'static> {
    Number(value.map_or(0, Enumeration::bits))
}

impl Nodes<'_> {
    pub(super) fn basic_type(&mut self, ty: DiBasicTypeAttr) -> Result<Node> {
        let ir = self.ir;
        let optional = [
            ("name", Text(Some(ty.name(ir)))),
            ("size", Number(ty.size_in_bits(ir))),
            ("encoding", case(ty.encoding(ir))),
        ];
        let required = [("tag", Number(ty.tag(ir).bits()))];
        Ok(self.assembly.node("!DIBasicType", &required, &optional))
    }

    pub(super) fn derived_type(&mut self, ty: DiDerivedTypeAttr) -> Result<Node> {
        let ir = self.ir;
        let required = [
            ("tag", Number(ty.tag(ir).bits())),
            ("baseType", self.reference(ty.base_type(ir))?),
        ];
        // Address space zero is not the same as none.
        let address_space = ty.dwarf_address_space(ir).map(i64::from);
        let optional = [
            ("name", Text(ty.name(ir))),
            ("size", Number(ty.size_in_bits(ir))),
            ("align", Number(ty.align_in_bits(ir).into())),
            ("offset", Number(ty.offset_in_bits(ir))),
            ("dwarfAddressSpace", address_space.map_or(Number(0), Signed)),
            ("extraData", self.reference(ty.extra_data(ir))?),
        ];
        Ok(self.assembly.node("!DIDerivedType", &required, &optional))
    }

    pub(super) fn composite_type(&mut self, ty: DiCompositeTypeAttr) -> Result<Node> {
        use DwarfTag::{DwTagClassType, DwTagEnumerationType, DwTagStructureType, DwTagUnionType};
        let ir = self.ir;
        let Ok(alignment) = u32::try_from(ty.align_in_bits(ir)) else {
            bail!(
                "has debug info with an alignment of {} bits, which LLVM cannot hold",
                ty.align_in_bits(ir)
            );
        };
        let optional = [
            ("name", Text(ty.name(ir))),
            ("file", self.reference(ty.file(ir))?),
            ("line", Number(ty.line(ir).into())),
            ("scope", self.reference(ty.scope(ir))?),
            ("baseType", self.reference(ty.base_type(ir))?),
            ("size", Number(ty.size_in_bits(ir))),
            ("align", Number(alignment.into())),
            ("flags", Number(ty.flags(ir).bits())),
            ("elements", Tuple(&self.list(ty.elements(ir))?)),
            ("dataLocation", Expression(ty.data_location(ir))),
            ("associated", Expression(ty.associated(ir))),
            ("allocated", Expression(ty.allocated(ir))),
            ("rank", Expression(ty.rank(ir))),
        ];
        // Two types that a program declares are different even if they look alike.
        let kind = match ty.tag(ir) {
            DwTagClassType | DwTagEnumerationType | DwTagStructureType | DwTagUnionType => {
                "distinct !DICompositeType"
            }
            _ => "!DICompositeType",
        };
        let required = [("tag", Number(ty.tag(ir).bits()))];
        Ok(self.assembly.node(kind, &required, &optional))
    }

    pub(super) fn string_type(&mut self, ty: DiStringTypeAttr) -> Result<Node> {
        let ir = self.ir;
        let length = ty.string_length_exp(ir);
        let place = ty.string_location_exp(ir);
        let optional = [
            ("name", Text(Some(ty.name(ir)))),
            ("stringLength", self.reference(ty.string_length(ir))?),
            ("stringLengthExpression", Expression(length)),
            ("stringLocationExpression", Expression(place)),
            ("size", Number(ty.size_in_bits(ir))),
            ("align", Number(ty.align_in_bits(ir).into())),
            ("encoding", case(ty.encoding(ir))),
        ];
        let required = [("tag", Number(ty.tag(ir).bits()))];
        Ok(self.assembly.node("!DIStringType", &required, &optional))
    }

    pub(super) fn subroutine_type(&mut self, ty: DiSubroutineTypeAttr) -> Result<Node> {
        let required = [("types", Tuple(&self.list(ty.types(self.ir))?))];
        let optional = [("cc", case(ty.calling_convention(self.ir)))];
        Ok(self
            .assembly
            .node("!DISubroutineType", &required, &optional))
    }

    pub(super) fn subrange(&mut self, range: DiSubrangeAttr) -> Result<Node> {
        let ir = self.ir;
        let bounds = [
            range.count(ir),
            range.lower_bound(ir),
            range.upper_bound(ir),
            range.stride(ir),
        ];
        self.range("!DISubrange", bounds)
    }

    pub(super) fn generic_subrange(&mut self, range: DiGenericSubrangeAttr) -> Result<Node> {
        let ir = self.ir;
        let bounds = [
            range.count(ir),
            Some(range.lower_bound(ir)),
            range.upper_bound(ir),
            Some(range.stride(ir)),
        ];
        self.range("!DIGenericSubrange", bounds)
    }

    fn range(&mut self, kind: &str, bounds: [Option<Attribute>; 4]) -> Result<Node> {
        let [count, lower, upper, stride] = bounds;
        let fields = [
            ("count", self.bound(count)?),
            ("lowerBound", self.bound(lower)?),
            ("upperBound", self.bound(upper)?),
            ("stride", self.bound(stride)?),
        ];
        if let (_, Signed(count @ ..-1)) = fields[0] {
            bail!("has debug info for an array of {count} elements");
        }
        Ok(self.assembly.node(kind, &[], &fields))
    }

    fn bound(&mut self, bound: Option<Attribute>) -> Result<Field<'static>> {
        let ir = self.ir;
        let Some(bound) = bound else {
            return Ok(Field::Node(None));
        };
        let number = bound
            .as_integer(ir)
            .filter(|number| number.fits(64, Signedness::Signless));
        if let Some(number) =
            number.and_then(|number| number.clone().wrap(64, Signedness::Signed).to_i64())
        {
            return Ok(Signed(number));
        }
        if bound.cast::<DiExpressionAttr>(ir).is_none()
            && bound.cast::<DiLocalVariableAttr>(ir).is_none()
            && bound.cast::<DiGlobalVariableAttr>(ir).is_none()
        {
            bail!(
                "has debug info in which an array's bound is no 64-bit integer, expression or variable, but {}",
                bound.display(ir)
            );
        }
        self.reference(Some(bound))
    }
}
