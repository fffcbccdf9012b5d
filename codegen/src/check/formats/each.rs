//! `each(...)`: a list whose items give one member of several fields.

use super::Resolver;
use crate::diagnostics::Span;
use crate::model::{Arity, Element, FieldKind, Part, RecordKind, Style, ValueType};
use crate::syntax::tree;

impl<'a> Resolver<'_, 'a> {
    pub(super) fn each(&mut self, sources: &'a [tree::Element], span: Span) -> Option<Element> {
        // Fields of unequal length need the generic form to fall back on.
        if self.record.kind != RecordKind::Op {
            return self.fail(span, "only an op has `each`");
        }
        let mut item = Vec::new();
        for source in sources {
            if source.is_anchor {
                return self.fail(
                    source.span,
                    "`^` marks the whole of `each(...)`, not a part",
                );
            }
            for element in self.element(source)? {
                item.push(self.part_of_item(element, source.span)?);
            }
        }
        let each = Element::Each(item);
        let fields = each.fields();
        let Some(&first) = fields.first() else {
            return self.fail(span, "`each` needs a field to list");
        };
        // The others are as long as the first.
        if self.depth == 0 {
            self.clauses.push(vec![(first, true)]);
        }
        self.zipped.push(fields);
        Some(each)
    }

    /// What `element` stands for in one item.
    fn part_of_item(&mut self, element: Element, span: Span) -> Option<Element> {
        let is_variadic = |id| self.field(id).arity == Arity::Variadic;
        let is_operand = |id| self.field(id).kind == FieldKind::Operand;
        let is_array = |id| matches!(self.field(id).value_type(), ValueType::Array(_));
        match element {
            Element::Literal(_) | Element::Whitespace(_) => Some(element),
            Element::Group(id) if is_variadic(id) && is_operand(id) => {
                Some(Element::Member(id, Part::Operand))
            }
            Element::Types(ids) if ids.len() == 1 && is_variadic(ids[0]) => {
                Some(Element::Member(ids[0], Part::Type))
            }
            Element::Attribute(id, style @ (Style::Plain | Style::Qualified)) if is_array(id) => {
                Some(Element::Member(id, Part::Element(style)))
            }
            _ => self.fail(
                span,
                "`each` takes literals, `*` operands, types of `*` fields, and `Array` attributes",
            ),
        }
    }
}
