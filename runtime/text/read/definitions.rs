//! The types and attributes of dialects, and aliases.

use std::borrow::Cow;

use super::{Parser, shown, suggestion};
use crate::context::Spelling;
use crate::definition::{DefinitionInfo, Parameters};
use crate::text::{has_pretty_form, is_identifier};
use crate::{Attribute, AttributeKind, Error, Name, Result, Type, TypeKind};

impl Parser<'_> {
    /// Reads what starts with `!` or `#`: an alias, `dialect.name<...>` or `dialect<name ...>`.
    #[inline]
    pub(super) fn dialect_symbol(&mut self) -> Result<Attribute> {
        if let Some((name, known)) = self.last_named_type
            && name.starts(self.rest())
            && matches!(self.byte_at(name.0.len()), b' ' | b',' | b')' | b'\n')
        {
            self.advance(name.0.len());
            return Ok(known);
        }
        self.other_dialect_symbol()
    }

    fn other_dialect_symbol(&mut self) -> Result<Attribute> {
        let name = self.peek_prefixed()?;
        if self.byte_at(name.len()) == b'<' {
            return match self.peek() {
                b'!' => self.remembering(b'>', |parser| parser.new_symbol(name)),
                _ => self.new_symbol(name),
            };
        }
        if let Some(known) = self.aliases.get(name) {
            if name[0] == b'!' {
                self.last_named_type = Some((Spelling(name), known));
            }
            self.advance(name.len());
            return Ok(known);
        }
        if !name.contains(&b'.') {
            return Err(self.error(format!("the alias '{}' is not defined", shown(name))));
        }
        // What follows a name with no body may look like the start of one. An unknown attribute is
        // left out, since its type may follow.
        let is_type = name[0] == b'!';
        if (is_type || self.context.attribute_info(&name[1..]).is_some())
            && let Ok(bodiless) = self.look_ahead(|parser| parser.name_alone(name))
        {
            // Such a type, as `!llvm.ptr`, is as good as an alias. No real one has a dot.
            if is_type {
                self.aliases.insert(name, bodiless);
            }
            self.advance(name.len());
            return Ok(bodiless);
        }
        self.new_symbol(name)
    }

    /// Reads a name as if the text ended after it.
    fn name_alone(&mut self, name: &[u8]) -> Result<Attribute> {
        let text = self.text;
        self.text = &text[..self.position + name.len()];
        let outcome = self.new_symbol(name);
        self.text = text;
        outcome
    }

    fn new_symbol(&mut self, spelling: &[u8]) -> Result<Attribute> {
        let start = self.position;
        let is_type = spelling[0] == b'!';
        let name = &spelling[1..];
        let dialect_name = name.split(|&byte| byte == b'.').next().unwrap_or_default();
        let Some(dialect) = self.context.dialect(dialect_name) else {
            return self.opaque_symbol(spelling, dialect_name);
        };
        self.advance(spelling.len());
        let is_wrapped = name == dialect_name && self.eat("<");
        let full_name = if is_wrapped {
            Cow::Owned([name, b".", self.take(self.peek_identifier().len())].concat())
        } else {
            Cow::Borrowed(name)
        };
        let info = if is_type {
            self.context.type_info(&full_name)
        } else {
            self.context.attribute_info(&full_name)
        };
        let Some(info) = info else {
            let (noun, known) = if is_type {
                ("type", dialect.types)
            } else {
                ("attribute", dialect.attributes)
            };
            let hint = suggestion(&full_name, known.iter().map(|info| info.name));
            return Err(Error::new(format!(
                "the '{}' dialect has no {noun} '{}'{hint}",
                dialect.name,
                shown(&full_name)
            ))
            .at(start));
        };
        let instance = self.instance_body(info, start)?;
        if is_wrapped {
            self.expect(">")?;
        }
        Ok(instance)
    }

    fn opaque_symbol(&mut self, spelling: &[u8], dialect: &[u8]) -> Result<Attribute> {
        if !is_identifier(dialect) {
            return Err(self.error(format!(
                "'{}' cannot be the name of a dialect",
                shown(dialect)
            )));
        } else if !self.context.allow_unregistered_dialects {
            return Err(self.error(format!(
                "the dialect '{}' is not registered; --allow-unregistered-dialect accepts it",
                shown(dialect)
            )));
        }
        let has_body = self.byte_at(spelling.len()) == b'<';
        self.advance(spelling.len());
        let body = if has_body { self.balanced(false)? } else { &[] };
        let content = match spelling.get(dialect.len() + 2..) {
            Some(name) => [name, body].concat(),
            None => body[1..body.len() - 1].to_vec(),
        };
        // A `-` at the end would make an arrow of the closing bracket.
        let text = if has_pretty_form(&content) || (!has_body && content.ends_with(b"-")) {
            [dialect, b".", &content].concat()
        } else {
            [dialect, b"<", &content, b">"].concat()
        };
        let text = self.context.name(text);
        let kind = match spelling[0] {
            b'!' => AttributeKind::Type(TypeKind::Opaque(text)),
            _ => AttributeKind::Opaque(text, self.optional_type()?.filter(|&ty| ty != Type::NONE)),
        };
        Ok(self.context.intern(kind))
    }

    /// Whether an instance of `info` comes next, in any form that [`Self::instance`] reads.
    #[doc(hidden)]
    pub fn at_instance(&self, info: &DefinitionInfo) -> bool {
        self.at("<") || self.at(if info.is_type { "!" } else { "#" })
    }

    /// Reads an instance of `info`: in full, by its alias, or as just what follows its name.
    #[doc(hidden)]
    pub fn instance(&mut self, info: &'static DefinitionInfo) -> Result<Attribute> {
        let start = self.position;
        if !self.at(if info.is_type { "!" } else { "#" }) {
            return self.instance_body(info, start);
        }
        let instance = self.dialect_symbol()?;
        if !instance
            .defined(self.context)
            .is_some_and(|defined| std::ptr::eq(defined.info(), info))
        {
            return Err(Error::new(format!(
                "expected {}, found {}",
                info.spelling(),
                instance.display(self.context)
            ))
            .at(start));
        }
        Ok(instance)
    }

    /// The type of the dialect at hand whose unprefixed name comes next.
    fn bare_type_info(&self) -> Option<&'static DefinitionInfo> {
        let name = self.peek_identifier();
        let types = self.context.dialect_of(self.frame.owner.as_bytes())?.types;
        types
            .iter()
            .copied()
            .find(|info| info.split_name().1.as_bytes() == name)
    }

    /// Whether [`Self::bare_type`] would find a type.
    #[doc(hidden)]
    pub fn at_bare_type(&self) -> bool {
        self.at_type() || self.bare_type_info().is_some()
    }

    /// Reads a type, which may omit its prefix if it is of the dialect at hand.
    pub fn bare_type(&mut self) -> Result<Type> {
        match (!self.at_type()).then(|| self.bare_type_info()).flatten() {
            Some(info) => {
                let start = self.position;
                self.advance(info.split_name().1.len());
                self.instance_body(info, start).map(Type)
            }
            None => self.ty(),
        }
    }

    /// Reads and checks what follows the name of a type or attribute.
    fn instance_body(&mut self, info: &'static DefinitionInfo, start: usize) -> Result<Attribute> {
        let context = self.context;
        let open_before = self.open_types.len();
        let type_error = |name: Name, mistake| {
            Error::new(format!("the type \"{}\" {mistake}", name.text(context))).at(start)
        };
        let mut name_alone = None;
        let before = self.mark();
        if info.identity.is_some() && self.eat("<") && self.at("\"") {
            let name = self.name()?;
            let identified = info.identified(context, name);
            let is_alone = self.eat(">");
            if !self.open_types.contains(&identified) {
                self.open_types.push(identified);
                name_alone = is_alone.then_some(name);
            } else if is_alone {
                // `<"name">` refers to the enclosing type of that name.
                return Ok(identified);
            } else {
                return Err(type_error(name, "is given a body inside its own body"));
            }
        }
        self.rewind(before);
        let instance = self.nested(|parser| {
            parser.in_frame(info.name, info.parameters, |parser| {
                parser.first_that_reads(info.parsers, |_| true)?;
                parser.check_required_slots()?;
                info.instantiate_or_clash(context, &parser.slots[parser.frame.start..])
                    .map_err(|existing| {
                        Error::new(format!(
                            "this name already identifies a type with another body: {}",
                            existing.display(context)
                        ))
                    })
            })
        });
        self.open_types.truncate(open_before);
        if let (Err(_), Some(name)) = (&instance, name_alone) {
            return Err(type_error(
                name,
                "has no body here, and does not enclose this place",
            ));
        }
        instance
            .and_then(|instance| {
                (info.verify)(&Parameters::of(context, instance)).map(|()| instance)
            })
            .map_err(|error| error.at(start))
    }
}
