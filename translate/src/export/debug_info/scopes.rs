//! The nodes for files, compile units, subprograms and the other scopes.

use opforge::dialects::llvm::*;
use opforge::{Attribute, Enumeration, Result, bail};

use super::assembly::Field::{self, Number, Text, Truth, Tuple};
use super::assembly::Node;
use super::nodes::{LexicalBlock, MAX_DEPTH, Nodes, Unit};
use super::types::case;

/// LLVM has 16 bits for a column, and takes a larger one as unknown.
pub(super) fn column_or_zero(column: u32) -> u16 {
    column.try_into().unwrap_or(0)
}

impl Nodes<'_> {
    pub(super) fn file(&mut self, file: DiFileAttr) -> Result<Node> {
        let required = [
            ("filename", Text(Some(file.name(self.ir)))),
            ("directory", Text(Some(file.directory(self.ir)))),
        ];
        Ok(self.assembly.node("!DIFile", &required, &[]))
    }

    pub(super) fn compile_unit(&mut self, unit: DiCompileUnitAttr) -> Result<Node> {
        let ir = self.ir;
        let list = self.assembly.promise();
        let required = [
            ("language", Number(unit.source_language(ir).bits())),
            ("file", self.reference(Some(unit.file(ir)))?),
        ];
        let optional = [
            ("producer", Text(unit.producer(ir))),
            ("isOptimized", Truth(unit.is_optimized(ir))),
            ("splitDebugFilename", Text(unit.split_debug_filename(ir))),
            ("emissionKind", Number(unit.emission_kind(ir).bits())),
            ("nameTableKind", Number(unit.name_table_kind(ir).bits())),
            ("globals", Field::Node(Some(list))),
        ];
        let node = self
            .assembly
            .node("distinct !DICompileUnit", &required, &optional);
        self.unit_positions.insert(unit, self.units.len());
        self.units.push(Unit {
            node: self.assembly.export(node),
            list,
            globals: Vec::new(),
        });
        Ok(node)
    }

    pub(super) fn subprogram(&mut self, subprogram: DiSubprogramAttr) -> Result<Node> {
        let ir = self.ir;
        let id = subprogram.id(self.ir);
        let known = |nodes: &Self| nodes.subprograms.get(&id?).copied();
        if let Some(node) = known(self) {
            return Ok(node);
        }
        let scope = self.reference(subprogram.scope(ir))?;
        let ty = self.reference(subprogram.r#type(ir))?;
        let unit = self.reference(subprogram.compile_unit(ir))?;
        // Its scope or its type may hold another attribute for the same subprogram.
        if let Some(node) = known(self) {
            return Ok(node);
        }
        let flags = subprogram.subprogram_flags(ir);
        let retained = self.list(subprogram.retained_nodes(ir))?;
        let annotations = self.list(subprogram.annotations(ir))?;
        let optional = [
            ("scope", scope),
            ("name", Text(subprogram.name(ir))),
            ("linkageName", Text(subprogram.linkage_name(ir))),
            ("file", self.reference(subprogram.file(ir))?),
            ("line", Number(subprogram.line(ir).into())),
            ("type", ty),
            ("scopeLine", Number(subprogram.scope_line(ir).into())),
            ("unit", unit),
            ("retainedNodes", Tuple(&retained)),
            ("annotations", Tuple(&annotations)),
        ];
        let kind = if flags.is_some_and(|flags| flags.contains(DiSubprogramFlags::DEFINITION)) {
            "distinct !DISubprogram"
        } else {
            "!DISubprogram"
        };
        let node = self
            .assembly
            .node(kind, &[("spFlags", case(flags))], &optional);
        if let Some(id) = id {
            self.subprograms.entry(id).or_insert(node);
        }
        Ok(node)
    }

    pub(super) fn lexical_block(&mut self, block: DiLexicalBlockAttr) -> Result<Node> {
        let ir = self.ir;
        let fields = [
            ("file", self.reference(block.file(ir))?),
            ("line", Number(block.line(ir).into())),
            ("column", Number(column_or_zero(block.column(ir)).into())),
        ];
        self.block("distinct !DILexicalBlock", block.scope(ir), &fields)
    }

    pub(super) fn lexical_block_file(&mut self, block: DiLexicalBlockFileAttr) -> Result<Node> {
        let ir = self.ir;
        let fields = [
            ("file", self.reference(block.file(ir))?),
            (
                "discriminator",
                Field::Signed(block.discriminator(ir).into()),
            ),
        ];
        self.block("distinct !DILexicalBlockFile", block.scope(ir), &fields)
    }

    fn block(&mut self, kind: &str, scope: Attribute, fields: &[(&str, Field)]) -> Result<Node> {
        let scope = self.local_scope(scope, "a lexical block")?;
        let node = self
            .assembly
            .node(kind, &[("scope", Field::Node(Some(scope)))], fields);
        let block = LexicalBlock {
            parent: scope,
            subprogram: self.subprogram_of(scope),
            depth: self.blocks.get(&scope).map_or(0, |outer| outer.depth + 1),
        };
        if block.depth == MAX_DEPTH {
            bail!("has debug info whose lexical blocks are nested more than {MAX_DEPTH} deep");
        }
        self.blocks.insert(node, block);
        Ok(node)
    }

    pub(super) fn namespace(&mut self, namespace: DiNamespaceAttr) -> Result<Node> {
        let ir = self.ir;
        let required = [("scope", self.reference(namespace.scope(ir))?)];
        let optional = [
            ("name", Text(namespace.name(ir))),
            ("exportSymbols", Truth(namespace.export_symbols(ir))),
        ];
        Ok(self.assembly.node("!DINamespace", &required, &optional))
    }

    pub(super) fn module(&mut self, module: DiModuleAttr) -> Result<Node> {
        let ir = self.ir;
        let required = [
            ("scope", self.reference(module.scope(ir))?),
            ("name", Text(module.name(ir))),
        ];
        let optional = [
            ("configMacros", Text(module.config_macros(ir))),
            ("includePath", Text(module.include_path(ir))),
            ("apinotes", Text(module.apinotes(ir))),
            ("file", self.reference(module.file(ir))?),
            ("line", Number(module.line(ir).into())),
            ("isDecl", Truth(module.is_decl(ir))),
        ];
        Ok(self.assembly.node("!DIModule", &required, &optional))
    }

    pub(super) fn common_block(&mut self, block: DiCommonBlockAttr) -> Result<Node> {
        let ir = self.ir;
        let required = [("scope", self.reference(Some(block.scope(ir)))?)];
        let optional = [
            ("declaration", self.reference(block.decl(ir))?),
            ("name", Text(Some(block.name(ir)))),
            ("file", self.reference(block.file(ir))?),
            ("line", Number(block.line(ir).into())),
        ];
        Ok(self.assembly.node("!DICommonBlock", &required, &optional))
    }

    pub(super) fn imported_entity(&mut self, import: DiImportedEntityAttr) -> Result<Node> {
        let ir = self.ir;
        let required = [
            ("tag", Number(import.tag(ir).bits())),
            ("scope", self.reference(Some(import.scope(ir)))?),
        ];
        let optional = [
            ("entity", self.reference(Some(import.entity(ir)))?),
            ("file", self.reference(import.file(ir))?),
            ("line", Number(import.line(ir).into())),
            ("name", Text(import.name(ir))),
            ("elements", Tuple(&self.list(import.elements(ir))?)),
        ];
        Ok(self
            .assembly
            .node("!DIImportedEntity", &required, &optional))
    }

    pub(super) fn annotation(&mut self, note: DiAnnotationAttr) -> Result<Node> {
        Ok(self
            .assembly
            .string_pair(note.name(self.ir), note.value(self.ir)))
    }
}
