//! What an access may alias: type-based tags, alias scopes and access groups.

use opforge::dialects::llvm::{
    AccessGroupAttr, AliasAnalysis, AliasScopeAttr, TbaaRootAttr, TbaaTagAttr, TbaaTypeDescAttr,
};
use opforge::{ArrayOf, Attribute, AttributeValue, Name, Op};

use crate::correspondence::names;
use crate::export::Translator;
use crate::llvm::{Instruction, Metadata};

impl<'a> Translator<'a> {
    /// Attaches all that an op says about aliasing.
    pub(in crate::export) fn attach_aliasing(&mut self, op: Op, instruction: Instruction<'a>) {
        let ir = self.ir;
        let Some(op) = op.cast::<AliasAnalysis>(ir) else {
            return;
        };
        if let Some(groups) = op.access_groups(ir).filter(|groups| !groups.is_empty()) {
            let node = match groups.get(ir, 0).filter(|_| groups.len(ir) == 1) {
                Some(only) => self.access_group(only),
                None => self.list(groups, Self::access_group),
            };
            self.attach(instruction, names::attachment::ACCESS_GROUP, node);
        }
        for (name, scopes) in [
            (names::attachment::ALIAS_SCOPE, op.alias_scopes(ir)),
            (names::attachment::NO_ALIAS, op.noalias_scopes(ir)),
        ] {
            if let Some(scopes) = scopes.filter(|scopes| !scopes.is_empty()) {
                let node = self.alias_scopes(scopes);
                self.attach(instruction, name, node);
            }
        }
        if let Some(node) = op.tbaa(ir).and_then(|tags| self.only_tbaa_tag(tags)) {
            self.attach(instruction, names::attachment::TBAA, node);
        }
    }

    /// LLVM has room for one tag. An access with none may alias anything, which is safe.
    fn only_tbaa_tag(&mut self, tags: ArrayOf<TbaaTagAttr>) -> Option<Metadata<'a>> {
        let ir = self.ir;
        // Most accesses have a list that is known, and looking into it would miss the cache.
        self.metadata
            .get(tags.to_attribute(ir).index())
            .or_else(|| {
                let tag = tags.get(ir, 0).filter(|_| tags.len(ir) == 1)?;
                Some(self.node_for(tags, |this| this.tbaa_tag(tag)))
            })
    }

    fn list<T: AttributeValue>(
        &mut self,
        list: ArrayOf<T>,
        convert: fn(&mut Self, T) -> Metadata<'a>,
    ) -> Metadata<'a> {
        self.node_for(list, |this| {
            let nodes = Vec::from_iter(list.iter(this.ir).map(|element| convert(this, element)));
            Metadata::tuple(this.context, &nodes)
        })
    }

    pub(super) fn access_group(&mut self, group: AccessGroupAttr) -> Metadata<'a> {
        self.node_for(group, |this| Metadata::distinct(this.context, &[]))
    }

    pub(in crate::export) fn alias_scopes(
        &mut self,
        scopes: ArrayOf<AliasScopeAttr>,
    ) -> Metadata<'a> {
        self.list(scopes, Self::alias_scope)
    }

    fn alias_scope(&mut self, scope: AliasScopeAttr) -> Metadata<'a> {
        let ir = self.ir;
        self.node_for(scope, |this| {
            let domain = scope.domain(ir);
            let domain = this.node_for(domain, |this| {
                this.identified(domain.id(ir).cast(ir), None, domain.description(ir))
            });
            this.identified(scope.id(ir).cast(ir), Some(domain), scope.description(ir))
        })
    }

    /// A node that is told apart by its name if it has one, and otherwise by holding itself.
    fn identified(
        &self,
        name: Option<Name>,
        parent: Option<Metadata<'a>>,
        description: Option<Name>,
    ) -> Metadata<'a> {
        let string = |text: Option<Name>| text.map(|text| self.metadata_string(text));
        let operands = Vec::from_iter(
            [string(name), parent, string(description)]
                .into_iter()
                .flatten(),
        );
        match name {
            Some(_) => Metadata::tuple(self.context, &operands),
            None => Metadata::self_referential(self.context, &operands),
        }
    }

    fn tbaa_tag(&mut self, tag: TbaaTagAttr) -> Metadata<'a> {
        let ir = self.ir;
        self.node_for(tag, |this| {
            let mut operands =
                Vec::from([tag.base_type(ir), tag.access_type(ir)].map(|ty| this.tbaa_type(*ty)));
            operands.push(this.metadata_i64(tag.offset(ir)));
            operands.extend(tag.constant(ir).then(|| this.metadata_i64(1)));
            Metadata::tuple(this.context, &operands)
        })
    }

    /// A type or a root.
    fn tbaa_type(&mut self, node: Attribute) -> Metadata<'a> {
        let ir = self.ir;
        self.node_for(node, |this| {
            let Some(ty) = node.cast::<TbaaTypeDescAttr>(ir) else {
                return this.identified(
                    node.cast::<TbaaRootAttr>(ir).and_then(|root| root.id(ir)),
                    None,
                    None,
                );
            };
            let mut operands = vec![this.metadata_string(ty.id(ir))];
            for member in ty.members(ir).iter(ir) {
                operands.extend([
                    this.tbaa_type(member.node(ir)),
                    this.metadata_i64(member.offset(ir)),
                ]);
            }
            Metadata::tuple(this.context, &operands)
        })
    }
}
