//! The attributes of calls, parameters and results, and those that functions share with calls.

use std::rc::Rc;

use foldhash::HashMap;
use opforge::dialects::llvm::{
    Behaviour, ConstantRangeAttr, Constrained, MaskedAccess, ParameterAttributes,
};
use opforge::{ArrayOf, Attribute, AttributeValue, Dictionary, Name, Op, Result, Type};

use super::{Importer, inexpressible};
use crate::correspondence::attributes::{ANY_MEMORY_EFFECT, BEHAVIOUR_FLAGS, PARAMETER_ATTRIBUTES};
use crate::correspondence::names::attribute::{ALIGN, CAPTURES, MEMORY, NO_CAPTURE, STRICT_FLOATS};
pub(super) use crate::llvm::read::AttributeContent as Content;
use crate::llvm::read::{Attributed, ValueKind};
use crate::llvm::{self, AttributeLoc, Shape};

/// The name and the value of each attribute that has been met.
pub(super) type Attributes<'c> = HashMap<llvm::Attribute<'c>, Rc<(Vec<u8>, Content<'c>)>>;

/// The parameter attributes that decide how an argument is passed, and that the dialect lacks.
const UNSUPPORTED_CONVENTIONS: [&[u8]; 3] = [b"swiftself", b"swiftasync", b"swifterror"];

/// The attributes that decide what a call does or how it is made. It may inherit them from its callee.
const BINDING_ON_CALLS: [&[u8]; 8] = [
    b"cmse_nonsecure_call",
    b"convergent",
    b"no_callee_saved_registers",
    b"no_caller_saved_registers",
    b"nocf_check",
    b"noduplicate",
    b"preallocated",
    b"returns_twice",
];

/// All that the dialect lets a function say about a vector.
const VECTOR_ATTRIBUTES: [&[u8]; 5] = [b"noundef", b"range", b"inreg", b"returned", b"alignstack"];

impl<'c> Importer<'c> {
    pub(super) fn read_attribute(
        &mut self,
        attribute: llvm::Attribute<'c>,
    ) -> Rc<(Vec<u8>, Content<'c>)> {
        self.attributes
            .entry(attribute)
            .or_insert_with(|| Rc::new(attribute.read(&self.scratch)))
            .clone()
    }

    pub(super) fn find_attribute(
        &mut self,
        holder: Attributed<'c>,
        place: AttributeLoc,
        name: impl AsRef<[u8]>,
    ) -> Option<Content<'c>> {
        let mut attributes = holder
            .at(place)
            .into_iter()
            .map(|attribute| self.read_attribute(attribute));
        attributes
            .find(|read| read.0 == name.as_ref())
            .map(|read| read.1.clone())
    }

    pub(super) fn memory_effects(&mut self, holder: Attributed<'c>) -> u64 {
        match self.find_attribute(holder, AttributeLoc::Function, MEMORY) {
            Some(Content::Integer(bits)) => bits,
            _ => ANY_MEMORY_EFFECT,
        }
    }

    pub(super) fn drop_attribute(&mut self, name: &[u8], of: &str) {
        self.drop_hint(&format!("'{}' on {of}", name.escape_ascii()));
    }

    /// Sets the flag that stands for an attribute, and says whether the op has one.
    pub(super) fn set_behaviour_flag(&mut self, op: Op, name: &[u8]) -> bool {
        let flag = BEHAVIOUR_FLAGS
            .iter()
            .find(|(known, _)| known.as_bytes() == name);
        flag.is_some_and(|(_, field)| self.set(op, field, Attribute::UNIT))
    }

    /// Imports what a call says about itself, apart from its effects on memory.
    pub(super) fn import_call_attributes(&mut self, call: llvm::Value<'c>, op: Op) -> Result<()> {
        for attribute in Attributed::Call(call).at(AttributeLoc::Function) {
            let (name, _) = &*self.read_attribute(attribute);
            let is_kept = match str::from_utf8(name) {
                Ok(MEMORY) => op.is::<Behaviour>(&self.ir),
                Ok(STRICT_FLOATS) => op.is::<Constrained>(&self.ir),
                _ => self.set_behaviour_flag(op, name),
            };
            if is_kept {
                continue;
            } else if self.depends_on(call, name) {
                let name = name.escape_ascii();
                return Err(inexpressible(format_args!("'{name}' on this call")));
            }
            self.drop_attribute(name, "a call");
        }
        Ok(())
    }

    /// Whether a call could do something else without one of its attributes.
    fn depends_on(&mut self, call: llvm::Value<'c>, name: &[u8]) -> bool {
        let callee = match call.callee().kind() {
            ValueKind::Function(callee) => Some(callee),
            _ => None,
        };
        let mut has = |function: Option<llvm::Global<'c>>, name: &[u8]| {
            function.is_some_and(|function| {
                let holder = Attributed::Function(function);
                self.find_attribute(holder, AttributeLoc::Function, name)
                    .is_some()
            })
        };
        if name == STRICT_FLOATS.as_bytes() {
            // Without it, LLVM may work out a library's or an intrinsic's result ahead of time.
            let mut types = call.arguments().map(llvm::Value::ty).chain([call.ty()]);
            return callee.is_some_and(llvm::Global::is_declaration)
                && types.any(|ty| matches!(ty.scalar().shape(), Shape::Float(_)));
        } else if name == b"nobuiltin" {
            // Compilers say the same on the caller, where it is kept.
            let caller = Some(call.function());
            let own_key = callee.map(|callee| [b"no-builtin-", callee.name()].concat());
            return !(has(callee, name)
                || has(caller, b"no-builtins")
                || own_key.is_some_and(|key| has(caller, &key)));
        }
        let is_binding = BINDING_ON_CALLS.contains(&name) || name.starts_with(b"aarch64_");
        is_binding && !has(callee, name)
    }

    /// Sets `arg_attrs` and `res_attrs`. `positions` has LLVM's position for each of the op's arguments.
    pub(super) fn import_parameter_attributes(
        &mut self,
        holder: Attributed<'c>,
        op: Op,
        positions: impl Iterator<Item = u32>,
    ) -> Result<()> {
        self.import_dictionaries(holder, op, "arg_attrs", positions.map(AttributeLoc::Param))?;
        self.import_dictionaries(holder, op, "res_attrs", [AttributeLoc::Return].into_iter())
    }

    fn import_dictionaries(
        &mut self,
        holder: Attributed<'c>,
        op: Op,
        field: &str,
        places: impl Iterator<Item = AttributeLoc>,
    ) -> Result<()> {
        let dictionaries = places.map(|place| self.parameter_dictionary(holder, op, place));
        let dictionaries = dictionaries.collect::<Result<smallvec::SmallVec<[_; 8]>>>()?;
        if dictionaries
            .iter()
            .any(|&dictionary| dictionary != Dictionary::EMPTY)
        {
            self.set(op, field, ArrayOf::new(self.context, dictionaries));
        }
        Ok(())
    }

    fn parameter_dictionary(
        &mut self,
        holder: Attributed<'c>,
        op: Op,
        place: AttributeLoc,
    ) -> Result<Dictionary> {
        let attributes = holder.at(place);
        if attributes.is_empty() {
            return Ok(Dictionary::EMPTY);
        }
        let ty = match (holder, place) {
            (Attributed::Function(function), AttributeLoc::Param(position)) => {
                Some(function.parameter(position).ty())
            }
            (Attributed::Function(function), _) => function
                .content_type()
                .signature()
                .map(|(result, ..)| result),
            (Attributed::Call(call), AttributeLoc::Return) => Some(call.ty()),
            _ => None,
        };
        let is_void = |ty: llvm::Type| ty.shape() == Shape::Void;
        let is_vector =
            ty.is_some_and(|ty| ty.lanes().is_some()) && matches!(holder, Attributed::Function(_));
        let has_room = op.is::<ParameterAttributes>(&self.ir) && !ty.is_some_and(is_void);
        if has_room
            && !is_vector
            && let Some(&known) = self.repeated.dictionaries.get(&attributes)
        {
            return Ok(known);
        }
        let mut entries = Vec::new();
        for &attribute in &attributes {
            let (name, content) = &*self.read_attribute(attribute);
            if UNSUPPORTED_CONVENTIONS.contains(&&name[..]) {
                return Err(inexpressible(format_args!("'{}'", name.escape_ascii())));
            }
            let fits = has_room && (!is_vector || VECTOR_ATTRIBUTES.contains(&&name[..]));
            match self.parameter_entry(name, content).filter(|_| fits) {
                Some(entry) => entries.push(entry),
                None if name == ALIGN.as_bytes() && op.is::<MaskedAccess>(&self.ir) => {}
                None => self.drop_attribute(name, "a parameter or a result"),
            }
        }
        let is_whole = entries.len() == attributes.len();
        let dictionary = Dictionary::new(self.context, entries);
        if is_whole {
            self.repeated.dictionaries.insert(attributes, dictionary);
        }
        Ok(dictionary)
    }

    fn parameter_entry(&mut self, name: &[u8], content: &Content<'c>) -> Option<(Name, Attribute)> {
        let context = self.context;
        if (name, content) == (CAPTURES.as_bytes(), &Content::Integer(0)) {
            return Some((context.name(format!("llvm.{NO_CAPTURE}")), Attribute::UNIT));
        }
        PARAMETER_ATTRIBUTES
            .iter()
            .find(|known| known.as_bytes() == name)?;
        let value = match content {
            Content::Nothing => Attribute::UNIT,
            Content::Integer(number) => (*number as i64).to_attribute(context),
            Content::Type(ty) => self.ty(*ty).attribute(),
            Content::Range(width, lower, upper) => {
                let bound = |bound: &opforge::Integer| {
                    Attribute::integer(context, Type::integer(context, *width), bound.clone())
                };
                ConstantRangeAttr::new(context, bound(lower), bound(upper)).into()
            }
            Content::Ranges | Content::String(_) => return None,
        };
        Some((context.name([b"llvm.", name].concat()), value))
    }

    /// An attribute as an entry of a list such as `passthrough`: a name, or a name and a value.
    /// One whose name export would refuse is dropped, since none of LLVM's passes knows such a name.
    pub(super) fn listed_attribute(
        &mut self,
        name: &[u8],
        content: &Content,
    ) -> Result<Option<Attribute>> {
        let context = self.context;
        if llvm::unescaped_name(name).is_err() {
            self.drop_attribute(name, "a symbol");
            return Ok(None);
        }
        let value = match content {
            Content::Nothing | Content::String([]) => {
                return Ok(Some(context.name(name).to_attribute(context)));
            }
            Content::String(text) => context.name(text),
            Content::Integer(number) => context.name(number.to_string()),
            _ => {
                return Err(inexpressible(format_args!(
                    "the attribute '{}' here",
                    name.escape_ascii()
                )));
            }
        };
        Ok(Some(
            ArrayOf::new(context, [context.name(name), value]).to_attribute(context),
        ))
    }
}
