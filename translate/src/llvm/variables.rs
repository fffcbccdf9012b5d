//! Declaring variables with what the C API cannot give them: attributes, and the largest alignment.
//!
//! Those come from a [`Carrier`], and linking one takes time for all that the module holds. So
//! one carrier declares many variables, and to keep their order it has the plain ones too.

use std::ffi::CString;

use foldhash::HashMap;
use inkwell::llvm_sys::core::{LLVMDeleteFunction, LLVMSetValueName2};
use opforge::{Result, bail};

use super::carrier::Carrier;
use super::{Alignment, Attribute, AttributeLoc, Global, Module, Type};

/// What must be known about a variable when it is declared.
pub struct VariableDeclaration<'c> {
    pub name: CString,
    pub ty: Type<'c>,
    pub address_space: u32,
    pub alignment: Option<Alignment>,
    pub attributes: Vec<Attribute<'c>>,
}

impl VariableDeclaration<'_> {
    fn is_plain(&self) -> bool {
        self.attributes.is_empty() && self.alignment != Some(Alignment::MAX)
    }
}

impl<'c> Module<'c> {
    /// Declares variables in order, or none if a carrier cannot hold one of them.
    pub fn add_variables(
        &self,
        declarations: &[VariableDeclaration<'c>],
    ) -> Result<Vec<Global<'c>>> {
        if !declarations.iter().all(VariableDeclaration::is_plain) {
            return self.link_variables(declarations);
        }
        let add = |declaration: &VariableDeclaration<'c>| {
            let name = declaration.name.as_bytes();
            let space = declaration.address_space;
            let variable = self.add_variable(name, declaration.ty, Some(space))?;
            if let Some(alignment) = declaration.alignment {
                variable.set_alignment(alignment)?;
            }
            Ok(variable)
        };
        declarations.iter().map(add).collect()
    }

    fn link_variables(&self, declarations: &[VariableDeclaration<'c>]) -> Result<Vec<Global<'c>>> {
        // The real names could mean something to the linker, as that of the constructors' list does.
        let stand_ins =
            (0..declarations.len()).map(|index| self.unused_name(&format!("carrier.{index}")));
        let stand_ins = Vec::from_iter(stand_ins);
        let mut carrier = Carrier::new(self.context);
        let mut text = String::new();
        let mut arguments = Vec::new();
        let mut groups = HashMap::default();
        for (declaration, name) in declarations.iter().zip(&stand_ins) {
            // The linker cannot tell which original the copy of an opaque struct stands for.
            if !declaration.ty.is_sized() {
                bail!(
                    "needs the size of '{}' for attributes or an alignment of 2^32",
                    declaration.ty
                );
            }
            let space = declaration.address_space;
            let ty = carrier.spell(declaration.ty);
            text += &format!("@{name} = external addrspace({space}) global {ty}");
            text.extend(
                declaration
                    .alignment
                    .map(|alignment| format!(", align {}", alignment.bytes())),
            );
            if !declaration.attributes.is_empty() {
                let next = groups.len();
                text += &format!(
                    " #{}",
                    groups.entry(&declaration.attributes).or_insert(next)
                );
            }
            text.push('\n');
            arguments.push(format!("ptr addrspace({space}) @{name}"));
        }
        for (attributes, number) in groups {
            text += &format!(
                "attributes #{number} = {}\n",
                self.spell_attributes(attributes)?
            );
        }
        // The linker takes only those declarations that a definition uses.
        let user = self.unused_name("carrier.user");
        text += &format!(
            "define void @{user}() {{ call void poison({}) unreachable }}",
            arguments.join(", ")
        );
        carrier.link_into(self, &text)?;

        let user = self
            .function(user.as_bytes())
            .expect("the linker keeps definitions");
        unsafe { LLVMDeleteFunction(user.address().raw()) };
        // A real name may be another variable's stand-in, so all of those go first.
        let variables = Vec::from_iter(stand_ins.iter().map(|name| {
            let variable = self
                .variable(name.as_bytes())
                .expect("the definition used it");
            variable.rename(b"");
            variable
        }));
        for (variable, declaration) in variables.iter().zip(declarations) {
            variable.rename(declaration.name.as_bytes());
        }
        Ok(variables)
    }

    /// Some attributes between braces, as LLVM prints them.
    fn spell_attributes(&self, attributes: &[Attribute<'c>]) -> Result<String> {
        let scratch = Self::new(self.context, "");
        let holder =
            scratch.declare_function(b"holder", Type::void(self.context).function(&[], false))?;
        for &attribute in attributes {
            holder.add_attribute(AttributeLoc::Function, attribute);
        }
        let text = scratch.print_to_string().to_string_lossy().into_owned();
        let (_, group) = text
            .split_once("\nattributes #0 = ")
            .expect("the function has attributes");
        Ok(group.to_owned())
    }
}

impl Global<'_> {
    fn rename(self, name: &[u8]) {
        unsafe { LLVMSetValueName2(self.address().raw(), name.as_ptr().cast(), name.len()) }
    }
}
