//! The top level of a file: ops, alias definitions and resources.

use super::{Parser, shown};
use crate::dialects::builtin::ModuleOp;
use crate::ir::Origin;
use crate::{Attribute, AttributeValue, Error, Location, Name, Resource, Result, Syntax};

/// Offsets are stored in 32 bits.
const MAX_FILE_SIZE: usize = u32::MAX as usize - 1;

/// How many parts an alias may stand for. A part is a type, an attribute, or 16 bytes of a string
/// or of elements, of which only the first mebibyte counts.
///
/// Equal parts are stored once, so without a limit a few lines could stand for endless text.
const MAX_EXPANDED_SIZE: u32 = 1 << 24;

const LLVM_IR: &str = "LLVM IR, not MLIR: opforge-translate --import-llvm reads it";

/// How files that are given by mistake begin.
const OTHER_FORMATS: &[(&[u8], &str)] = &[
    (
        b"ML\xEFR",
        "MLIR bytecode, and only MLIR's text format is read",
    ),
    (b"BC\xC0\xDE", "LLVM bitcode, not MLIR"),
    (b"\xDE\xC0\x17\x0B", "LLVM bitcode, not MLIR"),
    (b";", LLVM_IR),
    (b"@", LLVM_IR),
    (b"define ", LLVM_IR),
    (b"declare ", LLVM_IR),
    (b"source_filename ", LLVM_IR),
    (b"target ", LLVM_IR),
    (b"\xFF\xFE", "UTF-16: save it as UTF-8"),
    (b"\xFE\xFF", "UTF-16: save it as UTF-8"),
];

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Result<()> {
        if self.text.len() > MAX_FILE_SIZE {
            return Err(Error::new("the input is larger than 4 GiB"));
        }
        if let Some((_, format)) = OTHER_FORMATS
            .iter()
            .find(|(start, _)| self.text.trim_ascii_start().starts_with(start))
        {
            return Err(self.error(format!("the input is {format}")));
        }
        let top = self.ir.create_block();
        self.scope.enter_region();
        self.advance(0);
        while !self.rest().is_empty() {
            match self.peek() {
                b'#' | b'!' => self.alias_definition()?,
                _ if self.eat("{-#") => self.file_metadata()?,
                _ if !self.may_use_threads || self.at_module() => self.operation(top)?,
                _ => {
                    self.operation(top)?;
                    self.operations_in_parallel(top)?;
                }
            }
        }
        self.resolve_forward_references()?;
        self.resolve_deferred_locations()?;
        self.scope.leave_region()?;
        match top
            .first_op(&self.ir)
            .filter(|op| op.next(&self.ir).is_none() && op.is::<ModuleOp>(&self.ir))
        {
            Some(only) => {
                self.ir.detach_op(only);
                self.ir.root = Some(only);
            }
            None => {
                let file = self
                    .context
                    .name(self.ir.source().map_or("", |source| source.name()));
                self.ir.wrap_in_root(
                    top,
                    Origin::new(Some(Location::file(self.context, file, 0, 0)), Some(0)),
                );
            }
        }
        Ok(())
    }

    fn at_module(&self) -> bool {
        matches!(self.peek_identifier(), b"module" | b"builtin.module")
            || self.at("\"builtin.module\"")
    }

    fn alias_definition(&mut self) -> Result<()> {
        let start = self.position;
        let name = self.peek_prefixed()?;
        if name.contains(&b'.') {
            return Err(self.error("the name of an alias cannot hold a '.', which marks a dialect"));
        } else if self.aliases.get(name).is_some() {
            return Err(self.error(format!("redefinition of the alias '{}'", shown(name))));
        }
        self.advance(name.len());
        self.expect("=")?;
        let value = if name[0] == b'!' {
            self.ty()?.attribute()
        } else {
            self.attribute()?
        };
        if value.expanded_size(self.context) > MAX_EXPANDED_SIZE {
            let message = format!(
                "'{}' has more than {MAX_EXPANDED_SIZE} parts once the aliases in it are \
                 written out",
                shown(name)
            );
            return Err(Error::new(message).at(start));
        }
        self.aliases.insert(name, value);
        Ok(())
    }

    /// Reads `dialect_resources: { builtin: { key: "0x..." } }, external_resources: {...} #-}`.
    fn file_metadata(&mut self) -> Result<()> {
        while !self.eat("#-}") {
            let is_external = self.eat_keyword("external_resources");
            if !is_external && !self.eat_keyword("dialect_resources") {
                return Err(self.unexpected("'dialect_resources' or 'external_resources'"));
            }
            self.expect(":")?;
            self.delimited("{", "}", |parser| {
                let start = parser.position;
                let owner = parser.resource_key()?;
                if is_external {
                    let entries = parser.delimited("{", "}", |parser| {
                        Ok((parser.resource_key()?, parser.external_resource()?))
                    })?;
                    parser
                        .ir
                        .external_resources
                        .push((owner, entries.into_vec()));
                    return Ok(());
                }
                parser.delimited("{", "}", Self::resource)?;
                match owner.bytes(parser.context) {
                    b"builtin" => Ok(()),
                    other => Err(Error::new(format!(
                        "the dialect '{}' has no resources",
                        shown(other)
                    ))
                    .at(start)),
                }
            })?;
            self.eat(",");
        }
        Ok(())
    }

    /// Reads `key:`.
    fn resource_key(&mut self) -> Result<Name> {
        let key = self.context.name(self.word("a key")?);
        self.expect(":").map(|()| key)
    }

    fn external_resource(&mut self) -> Result<Attribute> {
        if self.at("\"") {
            Ok(self.name()?.0)
        } else {
            Ok(bool::parse(self)?.to_attribute(self.context))
        }
    }

    fn resource(&mut self) -> Result<()> {
        let key = self.resource_key()?;
        let start = self.position;
        let mut bytes = self.hex_string()?;
        let alignment = bytes
            .first_chunk()
            .map(|&prefix| u32::from_le_bytes(prefix))
            .filter(|alignment| alignment.is_power_of_two());
        let alignment = alignment.ok_or_else(|| {
            Error::new("a resource starts with its alignment: four bytes that hold a power of two")
                .at(start)
        })?;
        bytes.drain(..4);
        self.ir.resources.insert(key, Resource { alignment, bytes });
        Ok(())
    }
}
