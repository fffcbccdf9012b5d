//! Carriers: scraps of LLVM assembly, parsed to get what the C API cannot make or check.
//!
//! The parser cannot refer to a named struct that exists already. A carrier therefore defines
//! nameless copies of those it needs, and LLVM's linker swaps them for the originals.

use std::fmt::Write;

use foldhash::HashMap;
use inkwell::llvm_sys::core::*;

use inkwell::llvm_sys::linker::LLVMLinkModules2;
use inkwell::llvm_sys::target::{LLVMGetModuleDataLayout, LLVMSetModuleDataLayout};
use opforge::{Error, Result, with_stack};

use super::{Context, Instruction, Module, Shape, Type};

/// Any bytes as a string literal of LLVM assembly.
pub(crate) fn quoted(text: &[u8]) -> String {
    let mut literal = String::from('"');
    for &byte in text {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => literal.push(byte.into()),
            _ => write!(literal, "\\{byte:02X}").expect("a string takes any text"),
        }
    }
    literal + "\""
}

/// The types that a carrier's text has mentioned so far.
pub(super) struct Carrier<'c> {
    context: &'c Context,
    /// The named structs. The copy of each is called by its position.
    originals: Vec<Type<'c>>,
    positions: HashMap<Type<'c>, usize>,
    definitions: String,
}

impl<'c> Carrier<'c> {
    pub fn new(context: &'c Context) -> Self {
        Self {
            context,
            originals: Vec::new(),
            positions: HashMap::default(),
            definitions: String::new(),
        }
    }

    /// The text by which the carrier refers to a type.
    pub fn spell(&mut self, ty: Type<'c>) -> String {
        with_stack(|| match ty.shape() {
            Shape::Array(element, length) => format!("[{length} x {}]", self.spell(element)),
            Shape::Struct(_) if unsafe { LLVMIsLiteralStruct(ty.raw()) } != 0 => {
                self.spell_fields(ty)
            }
            Shape::Struct(_) => {
                if !self.positions.contains_key(&ty) {
                    let body = self.spell_fields(ty);
                    self.definitions += &format!("%{} = type {body}\n", self.originals.len());
                    self.positions.insert(ty, self.originals.len());
                    self.originals.push(ty);
                }
                format!("%{}", self.positions[&ty])
            }
            _ => ty.to_string(),
        })
    }

    fn spell_fields(&mut self, ty: Type<'c>) -> String {
        let Some(fields) = ty.fields() else {
            return "opaque".into();
        };
        let fields = Vec::from_iter(fields.into_iter().map(|field| self.spell(field))).join(", ");
        if unsafe { LLVMIsPackedStruct(ty.raw()) } != 0 {
            format!("<{{{fields}}}>")
        } else {
            format!("{{{fields}}}")
        }
    }

    /// The bytes that the copies of named structs add to the text.
    pub fn definitions_size(&self) -> usize {
        self.definitions.len()
    }

    /// Parses a module. The error is the parser's message.
    pub fn parse(self, text: &str) -> Result<Module<'c>> {
        if self.originals.is_empty() {
            return self.parse_verbatim(text);
        }
        let module = Module::new(self.context, "");
        self.link_into(&module, text)?;
        Ok(module)
    }

    /// Parses one instruction, which lives as long as the module that comes with it.
    pub fn parse_instruction(self, text: &str) -> Result<(Module<'c>, Instruction<'c>)> {
        let module = self.parse(&format!(
            "define void @carrier() {{\n{text}\nunreachable\n}}"
        ))?;
        let block = module
            .get_function("carrier")
            .and_then(|function| function.get_first_basic_block());
        let instruction = block.and_then(|block| Instruction::all_in(block).next());
        Ok((module, instruction.expect("the text has an instruction")))
    }

    /// Parses a call of `callee`, which has the function type `signature`.
    pub fn parse_call(
        mut self,
        signature: Type<'c>,
        callee: &str,
    ) -> Result<(Module<'c>, Instruction<'c>)> {
        let (result, parameters, variadic) =
            signature.signature().expect("the type is a function type");
        let mut types = Vec::from_iter(parameters.into_iter().map(|ty| self.spell(ty)));
        let argument =
            |ty: &String| format!("{ty} {}", if ty == "metadata" { "!{}" } else { "poison" });
        let arguments = Vec::from_iter(types.iter().map(argument)).join(", ");
        types.extend(variadic.then(|| "...".into()));
        let text = format!(
            "call {} ({}) {callee}({arguments})",
            self.spell(result),
            types.join(", ")
        );
        self.parse_instruction(&text)
    }

    /// Adds the definitions in `text` to `module`, which has none of their names. The time this
    /// takes grows with the size of `module`.
    pub fn link_into(self, module: &Module<'c>, text: &str) -> Result<()> {
        // In each module, one variable mentions all the structs.
        let name = module.unused_name("carrier.types");
        let copies =
            Vec::from_iter((0..self.originals.len()).map(|position| format!("%{position}")))
                .join(", ");
        let source = self.parse_verbatim(&format!(
            "{}@{name} = external global {{{copies}}}\n{text}",
            self.definitions
        ))?;
        let copies = source
            .variable(name.as_bytes())
            .expect("the text declares it")
            .content_type();
        let anchor = module.add_variable(
            name.as_bytes(),
            Type::literal_struct(self.context, &self.originals, false),
            None,
        )?;

        // The linker pairs structs by their fields alone, and two originals may have the same.
        // While it runs, each original and its copy therefore have a field that no other has.
        let mut bodies = Vec::new();
        for (position, &original) in (0..).zip(&self.originals) {
            let (Some(fields), Some(copy)) = (original.fields(), copies.member(position)) else {
                continue;
            };
            let mark = Type::target(self.context, b"carrier.mark", &[], &[position])?;
            original.set_fields(&[mark]);
            copy.set_fields(&[mark]);
            bodies.push((original, fields));
        }
        let destination = module.as_mut_ptr();
        let source = std::mem::ManuallyDrop::new(source).as_mut_ptr();
        let failed = unsafe {
            LLVMSetModuleDataLayout(source, LLVMGetModuleDataLayout(destination));
            LLVMSetTarget(source, LLVMGetTarget(destination));
            LLVMLinkModules2(destination, source) != 0
        };
        assert!(!failed, "the carrier defines only names that are free");
        for (original, fields) in bodies.iter() {
            original.set_fields(fields);
        }
        unsafe { LLVMDeleteGlobal(anchor.address().raw()) };
        Ok(())
    }

    fn parse_verbatim(&self, text: &str) -> Result<Module<'c>> {
        Module::parse_plainly(self.context, c"", text.as_bytes()).map_err(|report| {
            let line = report.lines().next().unwrap_or_default();
            Error::new(
                line.split_once("error: ")
                    .map_or(line, |(_, reason)| reason),
            )
        })
    }
}
