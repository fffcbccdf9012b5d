//! What an access may alias: type-based tags, alias scopes and access groups.

use opforge::dialects::llvm::{
    AccessGroupAttr, AliasScopeAttr, AliasScopeDomainAttr, TbaaMemberAttr, TbaaRootAttr,
    TbaaTagAttr, TbaaTypeDescAttr,
};
use opforge::{ArrayOf, Attribute, AttributeValue, Name};

use super::Role;
use crate::import::Importer;
use crate::llvm::Metadata;
use crate::llvm::read::Operand;

impl<'c> Importer<'c> {
    /// The groups in a list, or the one that the node is.
    pub(super) fn access_groups(&mut self, node: Metadata<'c>) -> Option<Vec<AccessGroupAttr>> {
        let operands = node.read_operands(self.llvm);
        if operands.is_empty() {
            return Some(vec![self.access_group(node)?]);
        }
        operands
            .iter()
            .map(|operand| self.access_group(operand.node()?))
            .collect()
    }

    fn access_group(&mut self, node: Metadata<'c>) -> Option<AccessGroupAttr> {
        self.attribute_for(Role::AccessGroup, node, |this, operands| {
            operands
                .is_empty()
                .then(|| AccessGroupAttr::new(this.context, this.context.distinct(Attribute::UNIT)))
        })
    }

    pub(in crate::import) fn alias_scopes(
        &mut self,
        list: Metadata<'c>,
    ) -> Option<ArrayOf<AliasScopeAttr>> {
        self.attribute_for(Role::AliasScopes, list, |this, operands| {
            let scopes = operands
                .iter()
                .map(|operand| this.alias_scope(operand.node()?))
                .collect::<Option<Vec<_>>>()?;
            Some(ArrayOf::new(this.context, scopes))
        })
    }

    fn alias_scope(&mut self, node: Metadata<'c>) -> Option<AliasScopeAttr> {
        self.attribute_for(Role::AliasScope, node, |this, operands| {
            let domain = this.attribute_for(
                Role::AliasDomain,
                operands.get(1)?.node()?,
                |this, operands| {
                    let (id, description) = this.identity(operands, 1)?;
                    Some(AliasScopeDomainAttr::new(this.context, id, description))
                },
            )?;
            let (id, description) = this.identity(operands, 2)?;
            Some(AliasScopeAttr::new(this.context, id, domain, description))
        })
    }

    /// What tells a scope or a domain apart, which is a name or else the node itself, and its description.
    fn identity(
        &self,
        operands: &[Operand<'c>],
        description: usize,
    ) -> Option<(Attribute, Option<Name>)> {
        let context = self.context;
        let id = match operands.first()?.string() {
            Some(name) => context.name(name).to_attribute(context),
            None => context.distinct(Attribute::UNIT),
        };
        let description = operands
            .get(description)
            .and_then(|operand| operand.string());
        Some((id, description.map(|text| context.name(text))))
    }

    pub(super) fn tbaa_tags(&mut self, node: Metadata<'c>) -> Option<ArrayOf<TbaaTagAttr>> {
        self.attribute_for(Role::TbaaTag, node, |this, operands| {
            let [base, access, offset, rest @ ..] = operands else {
                return None;
            };
            let [base, access] = [base, access].map(|ty| {
                this.tbaa_type(ty.node()?)?
                    .cast::<TbaaTypeDescAttr>(this.context)
            });
            let is_constant = rest.first().and_then(|flag| flag.integer()) == Some(1);
            let offset = offset.integer()? as i64;
            let tag = TbaaTagAttr::new(this.context, base?, access?, offset, is_constant);
            Some(ArrayOf::new(this.context, [tag]))
        })
    }

    /// A type or a root.
    fn tbaa_type(&mut self, node: Metadata<'c>) -> Option<Attribute> {
        let context = self.context;
        self.attribute_for(Role::TbaaType, node, |this, operands| {
            let Some((name, members)) = operands.split_first() else {
                return Some(TbaaRootAttr::new(context, None).into());
            };
            let name = context.name(name.string()?);
            if members.is_empty() {
                return Some(TbaaRootAttr::new(context, Some(name)).into());
            }
            let members = members.chunks(2).map(|member| {
                let offset = member.get(1).map_or(Some(0), |offset| offset.integer())?;
                Some(TbaaMemberAttr::new(
                    context,
                    this.tbaa_type(member[0].node()?)?,
                    offset as i64,
                ))
            });
            Some(
                TbaaTypeDescAttr::new(
                    context,
                    name,
                    ArrayOf::new(context, members.collect::<Option<Vec<_>>>()?),
                )
                .into(),
            )
        })
    }
}
