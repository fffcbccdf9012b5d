//! What only a symbol's line of assembly tells. The module is printed once, without its contents.

use foldhash::HashMap;
use inkwell::llvm_sys::core::*;
use opforge::{Result, bail};

use super::{split_outside, unquoted};
use crate::llvm::carrier::Carrier;
use crate::llvm::{Attribute, AttributeLoc, BasicBlock, Global, Module};

/// The properties of a symbol for which the C API has no getter.
#[derive(Default)]
pub struct Heading<'c> {
    /// Whether it says `dso_local`. It does not where the linkage or the visibility implies that.
    pub is_dso_local: bool,
    pub comdat: Option<Vec<u8>>,
    pub alignment: Option<i64>,
    /// The attributes of a variable.
    pub attributes: Vec<Attribute<'c>>,
    /// Whichever of [`RARE_KEYWORDS`] it has.
    pub rare_keywords: Vec<&'static str>,
}

const RARE_KEYWORDS: [&str; 6] = [
    "partition",
    "code_model",
    "no_sanitize_address",
    "no_sanitize_hwaddress",
    "sanitize_memtag",
    "sanitize_address_dyninit",
];

impl<'c> Module<'c> {
    /// The heading of each symbol.
    pub(crate) fn headings(&self) -> Result<HashMap<Global<'c>, Heading<'c>>> {
        let text = self.print_outline();
        let symbols = self.symbols();
        let groups: HashMap<&str, &str> = text
            .lines()
            .filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = "))
            .collect();
        let lines = text
            .lines()
            .filter(|line| line.starts_with('@') || line.starts_with("declare "));
        // LLVM prints a few names unescaped, and a line break or a quote in one hides what follows.
        let is_whole = |line: &str| {
            line.bytes()
                .filter(|&byte| byte == b'"')
                .count()
                .is_multiple_of(2)
        };
        let lines = Vec::from_iter(lines);
        if lines.len() != symbols.iter().flatten().count()
            || !lines.iter().all(|line| is_whole(line))
        {
            bail!(
                "the name of a garbage collector, a target or an attribute holds a line break or a quote"
            );
        }
        let mut headings = HashMap::default();
        for (&symbol, line) in symbols.iter().flatten().zip(lines) {
            let mut heading = Heading::default();
            let mut words = split_outside(line, ' ').map(|word| word.trim_end_matches(','));
            // A function's result may be aligned too, and comes before its name.
            let mut is_named = false;
            while let Some(word) = words.next() {
                match word {
                    "dso_local" => heading.is_dso_local = true,
                    "comdat" => heading.comdat = Some(symbol.name().to_vec()),
                    "align" if is_named => {
                        heading.alignment = words
                            .next()
                            .and_then(|bytes| bytes.trim_end_matches(',').parse().ok());
                    }
                    _ if word.starts_with('@') => is_named = true,
                    _ if let Some(name) = word.strip_prefix("comdat($") => {
                        heading.comdat = name.strip_suffix(')').map(unquoted);
                    }
                    _ if let Some(group) = groups.get(word).filter(|_| line.starts_with('@')) => {
                        heading.attributes = self.parse_attributes(group)?;
                    }
                    _ => heading
                        .rare_keywords
                        .extend(RARE_KEYWORDS.iter().find(|&&rare| rare == word)),
                }
            }
            headings.insert(symbol, heading);
        }
        Ok(headings)
    }

    fn parse_attributes(&self, group: &str) -> Result<Vec<Attribute<'c>>> {
        let carrier = Carrier::new(self.context).parse(&format!(
            "declare void @holder() #0\nattributes #0 = {group}"
        ))?;
        let holder = carrier.function(b"holder").expect("the text declares it");
        Ok(super::Attributed::Function(holder)
            .at(AttributeLoc::Function)
            .to_vec())
    }

    /// Prints the module while its bodies, initializers and attached metadata are set aside.
    fn print_outline(&self) -> String {
        let [variables, _, _, functions] = self.symbols();
        let initializers = Vec::from_iter(variables.iter().map(|variable| variable.initializer()));
        let objects = || variables.iter().chain(&functions);
        let attachments = Vec::from_iter(objects().map(|object| object.attachments()));

        for variable in variables.iter() {
            variable.set_initializer(None);
        }
        objects().for_each(|object| unsafe { LLVMGlobalClearMetadata(object.0.raw()) });
        let text = without_bodies(&functions, |_| {
            self.print_to_string().to_string_lossy().into_owned()
        });

        for (variable, initializer) in variables.iter().zip(initializers) {
            variable.set_initializer(initializer);
        }
        for (object, attachments) in objects().zip(attachments) {
            for (kind, node) in attachments {
                object.add_metadata(crate::llvm::MetadataKind(kind), node);
            }
        }
        text
    }
}

/// Runs `work` while the blocks of some functions, which it is given, are out of them.
pub(super) fn without_bodies<'c, T>(
    functions: &[Global<'c>],
    work: impl FnOnce(&[Vec<BasicBlock<'c>>]) -> T,
) -> T {
    let bodies = Vec::from_iter(functions.iter().map(|function| function.blocks()));
    for block in bodies.iter().flatten() {
        unsafe { LLVMRemoveBasicBlockFromParent(block.as_mut_ptr()) };
    }
    let outcome = work(&bodies);
    for (function, body) in functions.iter().zip(bodies) {
        for block in body {
            unsafe { LLVMAppendExistingBasicBlock(function.0.raw(), block.as_mut_ptr()) };
        }
    }
    outcome
}
