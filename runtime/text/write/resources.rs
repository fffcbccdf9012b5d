//! The `{-# ... #-}` section at the end of a file.

use super::Printer;

impl Printer<'_> {
    /// Prints the resources that the module has mentioned, and those of other tools.
    pub(super) fn resources(&mut self) {
        let ir = self.ir();
        let mut seen = foldhash::HashSet::default();
        let keys = std::mem::take(&mut self.resource_keys)
            .into_iter()
            .filter(|&key| seen.insert(key));
        let used: Vec<_> = keys
            .filter_map(|key| Some((key, ir.resource(key)?)))
            .collect();
        let external: Vec<_> = ir
            .external_resources
            .iter()
            .filter(|(_, entries)| !entries.is_empty())
            .collect();
        if used.is_empty() && external.is_empty() {
            return;
        }
        self.text("\n{-#");
        self.indent = 2;
        if !used.is_empty() {
            self.section(b"dialect_resources", [b"builtin"], |printer, dialect| {
                printer.section(dialect, &used, |printer, (key, resource)| {
                    printer.key(key.bytes(ir));
                    printer.text("\"0x");
                    printer.hex(&resource.alignment.to_le_bytes());
                    printer.hex(&resource.bytes);
                    printer.text("\"");
                });
            });
            self.text(if external.is_empty() { "" } else { "," });
        }
        if !external.is_empty() {
            self.section(
                b"external_resources",
                external,
                |printer, (owner, entries)| {
                    printer.section(owner.bytes(ir), entries, |printer, &(key, value)| {
                        printer.key(key.bytes(ir));
                        printer.attribute(value);
                    });
                },
            );
        }
        self.text("\n#-}\n");
    }

    fn key(&mut self, key: &[u8]) {
        self.newline();
        self.word(key);
        self.text(": ");
    }

    /// Prints `key: { ... }`, where each item starts its own line.
    fn section<T>(
        &mut self,
        key: &[u8],
        items: impl IntoIterator<Item = T>,
        mut item: impl FnMut(&mut Self, T),
    ) {
        self.key(key);
        self.text("{");
        self.indent += 2;
        for (index, value) in items.into_iter().enumerate() {
            self.text(if index > 0 { "," } else { "" });
            item(self, value);
        }
        self.indent -= 2;
        self.newline();
        self.text("}");
    }
}
