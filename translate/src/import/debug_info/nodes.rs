//! From nodes such as `!DISubprogram` to attributes. A field goes to the parameter of the same
//! name, and the spec's constraint on that says how to read it.

use std::rc::Rc;

use opforge::definition::{AttributeInfo, Constraint, EnumInfo};
use opforge::dialects::llvm::{
    DiAnnotationAttr, DiExpressionAttr, DiExpressionElemAttr, DiFlags, DiNullTypeAttr,
    DwarfEncoding, DwarfOperation, DwarfTag,
};
use opforge::{ArrayOf, Attribute, AttributeValue, Enumeration, Type, with_stack};

use super::cycles::Visit;
use super::entries::Recursion;
use crate::import::Importer;
use crate::llvm::Metadata;
use crate::llvm::read::{DebugField, DebugNode, Operand};

/// LLVM's name for each kind of node that has an attribute, the attribute's, and the tag that LLVM
/// does not print.
const KINDS: &[(&str, &str, Option<DwarfTag>)] = &[
    (
        "DIBasicType",
        "llvm.di_basic_type",
        Some(DwarfTag::DwTagBaseType),
    ),
    ("DICommonBlock", "llvm.di_common_block", None),
    ("DICompileUnit", "llvm.di_compile_unit", None),
    ("DICompositeType", "llvm.di_composite_type", None),
    ("DIDerivedType", "llvm.di_derived_type", None),
    ("DIFile", "llvm.di_file", None),
    ("DIGenericSubrange", "llvm.di_generic_subrange", None),
    ("DIGlobalVariable", "llvm.di_global_variable", None),
    (
        "DIGlobalVariableExpression",
        "llvm.di_global_variable_expression",
        None,
    ),
    ("DIImportedEntity", "llvm.di_imported_entity", None),
    ("DILabel", "llvm.di_label", None),
    ("DILexicalBlock", "llvm.di_lexical_block", None),
    ("DILexicalBlockFile", "llvm.di_lexical_block_file", None),
    ("DILocalVariable", "llvm.di_local_variable", None),
    ("DIModule", "llvm.di_module", None),
    ("DINamespace", "llvm.di_namespace", None),
    (
        "DIStringType",
        "llvm.di_string_type",
        Some(DwarfTag::DwTagStringType),
    ),
    ("DISubprogram", "llvm.di_subprogram", None),
    ("DISubrange", "llvm.di_subrange", None),
    ("DISubroutineType", "llvm.di_subroutine_type", None),
];

/// The fields whose parameters have other names, if the attribute has no parameter of theirs.
const RENAMED: &[(&str, &str)] = &[
    ("align", "alignInBits"),
    ("cc", "callingConvention"),
    ("declaration", "decl"),
    ("filename", "name"),
    ("isDefinition", "isDefined"),
    ("isLocal", "isLocalToUnit"),
    ("language", "sourceLanguage"),
    ("offset", "offsetInBits"),
    ("size", "sizeInBits"),
    ("spFlags", "subprogramFlags"),
    ("stringLengthExpression", "stringLengthExp"),
    ("stringLocationExpression", "stringLocationExp"),
    ("unit", "compileUnit"),
];

/// The fields that are converted before the others. The order decides where cycles are cut, and
/// this one gives the attributes that MLIR's importer does. Export takes them as they are printed.
const FIRST_FIELDS: [&str; 2] = ["elements", "baseType"];

/// How often a type is written out before it is only declared. Types that all point to each other
/// would otherwise be written once for each path among them.
const MOST_COPIES: u32 = 32;

impl<'c> Importer<'c> {
    /// The attribute for a node, if the dialect can express it.
    pub(super) fn debug_node(&mut self, node: Metadata<'c>) -> Option<Attribute> {
        let read = self.read_debug_node(node)?;
        let &(_, name, tag) = KINDS.iter().find(|(kind, ..)| *kind == read.kind)?;
        let can_refer_to_itself = matches!(&*read.kind, "DICompositeType" | "DISubprogram");
        match self.debug_info.cycles.enter(node, can_refer_to_itself) {
            Visit::Known(known) => known,
            Visit::Refer(_) if let Some(definition) = self.repetition(node) => definition,
            Visit::Refer(depth) => {
                self.debug_info.cycles.need([depth]);
                let parameters = vec![
                    ("recId", self.recursion_identity(node)),
                    ("isRecSelf", Attribute::TRUE),
                ];
                self.instantiate_debug_node(name, parameters)
            }
            Visit::Convert(earlier) => {
                let is_type = read.kind == "DICompositeType";
                let is_cut =
                    is_type && earlier >= MOST_COPIES && !read.has_word("tag", "DW_TAG_array_type");
                self.debug_info.has_copied_a_type |=
                    is_cut || is_type && earlier > 0 && read.is_distinct;
                let converted = with_stack(|| self.parameters(node, &read, name, is_cut)).and_then(
                    |mut parameters| {
                        parameters.extend(tag.map(|tag| ("tag", tag.to_attribute(self.context))));
                        if read.is_distinct {
                            let identity = self.debug_info.identities.entry(node);
                            parameters.push((
                                "id",
                                *identity.or_insert_with(|| self.context.distinct(Attribute::UNIT)),
                            ));
                        }
                        // A repetition may stand for any such node, and the name keeps equal types apart.
                        let is_named = match self.debug_info.recursion {
                            Recursion::Referred => self.debug_info.cycles.is_referred_to(),
                            _ => can_refer_to_itself,
                        };
                        if is_named {
                            parameters.push(("recId", self.recursion_identity(node)));
                        }
                        self.instantiate_debug_node(name, parameters)
                    },
                );
                self.debug_info.cycles.leave(converted);
                converted
            }
        }
    }

    fn recursion_identity(&mut self, node: Metadata<'c>) -> Attribute {
        *self
            .debug_info
            .recursion_identities
            .entry(node)
            .or_insert_with(|| self.context.distinct(Attribute::UNIT))
    }

    /// Reads a node once, and counts what the dialect has no place for.
    pub(super) fn read_debug_node(&mut self, node: Metadata<'c>) -> Option<Rc<DebugNode<'c>>> {
        if let Some(known) = self.debug_info.read.get(&node) {
            return known.clone();
        }
        let read = node.debug_node(self.llvm).map(Rc::new);
        if let Some(read) = &read {
            match KINDS.iter().find(|(kind, ..)| *kind == read.kind) {
                None => self.drop_hint(&format!("!{}", read.kind)),
                Some((_, name, _)) => {
                    for (field, value) in &read.fields {
                        let is_blank = matches!(value, DebugField::Word(word) if word == "0" || word == "false");
                        // Export makes the list of globals anew.
                        if !is_blank
                            && field != "globals"
                            && self.declared_parameter(name, field).is_none()
                        {
                            self.drop_hint(&format!("'{field}' of !{}", read.kind));
                        }
                    }
                }
            }
        }
        self.debug_info.read.insert(node, read.clone());
        read
    }

    fn declared_parameter(&self, attribute: &str, field: &str) -> Option<&'static AttributeInfo> {
        let parameters = self
            .context
            .attribute_info(attribute.as_bytes())?
            .parameters;
        let find = |name: &str| parameters.iter().find(|parameter| parameter.name == name);
        find(field).or_else(|| find(RENAMED.iter().find(|(theirs, _)| *theirs == field)?.1))
    }

    /// LLVM does not print a field that is empty or zero, but the spec may require it.
    fn instantiate_debug_node(
        &self,
        name: &str,
        mut parameters: Vec<(&'static str, Attribute)>,
    ) -> Option<Attribute> {
        let context = self.context;
        let blanks = || {
            let zero = 0u32.to_attribute(context);
            let empty = context.name("");
            [
                Attribute::EMPTY_ARRAY,
                Attribute::FALSE,
                zero,
                empty.to_attribute(context),
            ]
        };
        for declared in context.attribute_info(name.as_bytes())?.parameters {
            if declared.required
                && declared.default.is_none()
                && !matches!(declared.constraint, Constraint::Any)
                && parameters.iter().all(|(name, _)| *name != declared.name)
            {
                let blank = blanks()
                    .into_iter()
                    .find(|&blank| declared.constraint.accepts(context, blank));
                parameters.extend(blank.map(|blank| (declared.name, blank)));
            }
        }
        self.instantiate(name, &parameters)
    }

    fn parameters(
        &mut self,
        node: Metadata<'c>,
        read: &DebugNode<'c>,
        attribute: &str,
        only_declares: bool,
    ) -> Option<Vec<(&'static str, Attribute)>> {
        let mut fields = Vec::from_iter(&read.fields);
        let mut parameters = Vec::new();
        if only_declares {
            fields.retain(|(field, _)| !matches!(&**field, "elements" | "flags"));
            parameters.push(("flags", DiFlags::FWD_DECL.to_attribute(self.context)));
            // The first conversion is about to be thrown away.
            if !matches!(self.debug_info.recursion, Recursion::Referred) {
                self.drop_field(node, "elements", "members of a repeated type");
            }
        }
        if !matches!(self.debug_info.recursion, Recursion::Repeated(_)) {
            fields.sort_by_key(|(field, _)| {
                let rank = FIRST_FIELDS.iter().position(|first| first == field);
                rank.unwrap_or(usize::MAX)
            });
        }
        for (field, value) in fields {
            let Some(declared) = self.declared_parameter(attribute, field) else {
                continue;
            };
            let converted = match value {
                DebugField::Node(list) if matches!(declared.constraint, Constraint::Array(_)) => {
                    self.debug_list(field, *list)
                }
                DebugField::Node(node) => self.debug_node(*node),
                DebugField::String(text) => {
                    Some(self.context.name(text).to_attribute(self.context))
                }
                DebugField::Expression(words) => self.debug_expression(words).map(Into::into),
                // LLVM prints the constant expressions of this kind of range as plain numbers.
                DebugField::Word(word) if read.kind == "DIGenericSubrange" => self
                    .debug_expression(&["DW_OP_consts".to_owned(), word.clone()])
                    .map(Into::into),
                DebugField::Word(word) => self.debug_word(word, declared.constraint),
            };
            match converted.filter(|&value| declared.constraint.accepts(self.context, value)) {
                Some(value) => parameters.push((declared.name, value)),
                // Without these, the node would describe something else.
                None if matches!(&**field, "baseType" | "types") => return None,
                None if matches!(value, DebugField::Word(word) if word == "0") => {}
                None => {
                    self.drop_field(node, declared.name, &format!("'{field}' of !{}", read.kind));
                }
            }
        }
        let has = |wanted: &str| parameters.iter().any(|(name, _)| *name == wanted);
        let is_complete = match &*read.kind {
            "DISubrange" => has("count") || has("upperBound"),
            "DILabel" => has("name") && has("file") && has("line"),
            "DICompositeType" => has("elements") || !read.has_word("flags", "DIFlagVector"),
            _ => true,
        };
        is_complete.then_some(parameters)
    }

    fn drop_field(&mut self, node: Metadata<'c>, field: &'static str, what: &str) {
        if self.debug_info.dropped_fields.insert((node, field)) {
            self.drop_hint(what);
        }
    }

    /// Gives nothing unless all members can be expressed, since a part of a list would mislead.
    fn debug_list(&mut self, field: &str, list: Metadata<'c>) -> Option<Attribute> {
        let context = self.context;
        let mut members = Vec::new();
        for operand in list.read_operands(self.llvm) {
            members.push(match operand {
                Operand::Null if field == "types" => Some(DiNullTypeAttr::new(context).into()),
                Operand::Node(pair) if field == "annotations" => {
                    match self.strings(pair).as_deref() {
                        Some(&[name, value]) => {
                            Some(DiAnnotationAttr::new(context, name, value).into())
                        }
                        _ => None,
                    }
                }
                Operand::Node(member) if self.is_static_member(member) => {
                    self.drop_field(member, "flags", "debug info of a static member");
                    continue;
                }
                other => other.node().and_then(|member| self.debug_node(member)),
            });
        }
        let members = members.into_iter().collect::<Option<Vec<Attribute>>>()?;
        Some(ArrayOf::new(context, members).to_attribute(context))
    }

    /// Reads a number, a boolean or the cases of an enum as a value that suits `constraint`.
    fn debug_word(&self, word: &str, constraint: &Constraint) -> Option<Attribute> {
        let context = self.context;
        if let Constraint::Enum(info) = constraint {
            return Some(info.write(context, enum_bits(info, word)?));
        }
        if let Ok(truth) = word.parse::<bool>() {
            return Some(truth.to_attribute(context));
        }
        let number = word
            .parse::<u64>()
            .ok()
            .or_else(|| Some(word.parse::<i64>().ok()? as u64))?;
        let mut typed = [Type::I64, Type::UI64, Type::UI32]
            .into_iter()
            .map(|ty| Attribute::integer(context, ty, number));
        typed.find(|&value| constraint.accepts(context, value))
    }

    pub(super) fn debug_expression(&self, words: &[String]) -> Option<DiExpressionAttr> {
        let context = self.context;
        let mut operations = Vec::<(DwarfOperation, Vec<u64>)>::new();
        for word in words {
            match DwarfOperation::INFO
                .case(word.as_bytes())
                .and_then(DwarfOperation::from_bits)
            {
                Some(operation) => operations.push((operation, Vec::new())),
                None => {
                    let number = word
                        .parse()
                        .ok()
                        .or_else(|| Some(word.parse::<i64>().ok()? as u64));
                    operations
                        .last_mut()?
                        .1
                        .push(number.or_else(|| DwarfEncoding::INFO.case(word.as_bytes()))?);
                }
            }
        }
        let operations = operations.into_iter().map(|(operation, arguments)| {
            DiExpressionElemAttr::new(context, operation, ArrayOf::new(context, arguments))
        });
        Some(DiExpressionAttr::new(
            context,
            ArrayOf::new(context, operations),
        ))
    }
}

/// The value of a case or of flags, as LLVM spells them. Flags that the dialect lacks are left out.
fn enum_bits(info: &EnumInfo, text: &str) -> Option<u64> {
    let case = |word: &str| match word {
        "NoDebug" => info.case(b"None"),
        "FullDebug" => info.case(b"Full"),
        // MLIR gives these names the bit of single inheritance.
        "DIFlagMultipleInheritance" | "DIFlagVirtualInheritance" => None,
        _ => info.case(
            word.trim_start_matches("DIFlag")
                .trim_start_matches("DISPFlag")
                .as_bytes(),
        ),
    };
    match info.flags {
        Some(_) => Some(
            text.split(" | ")
                .filter_map(case)
                .fold(0, |bits, flag| bits | flag),
        )
        .filter(|&bits| bits != 0),
        None => case(text),
    }
}
