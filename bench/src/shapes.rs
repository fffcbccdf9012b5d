//! Inputs of any size, in shapes that real programs seldom have.

/// What an input is written in, which decides the steps that it goes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Llvm,
    Structured,
    Spec,
}

pub struct Shape {
    /// What its size counts.
    pub name: &'static str,
    pub size: usize,
    pub kind: Kind,
    pub text: fn(usize) -> String,
}

const fn shape(size: usize, name: &'static str, kind: Kind, text: fn(usize) -> String) -> Shape {
    Shape {
        name,
        size,
        kind,
        text,
    }
}

pub const SHAPES: &[Shape] = &[
    shape(1_000_000, "ops in a function", Kind::Llvm, long_function),
    shape(100_000, "blocks", Kind::Llvm, blocks),
    shape(200_000, "functions", Kind::Llvm, functions),
    shape(100_000, "switch cases", Kind::Llvm, switch),
    shape(100_000, "insertvalue links", Kind::Llvm, insertions),
    shape(100_000_000, "bytes in a constant", Kind::Llvm, dense),
    shape(100_000, "constructors", Kind::Llvm, constructors),
    shape(100_000, "debug-info aliases", Kind::Llvm, debug_info_chain),
    shape(10_000, "OpenMP regions", Kind::Llvm, parallel_regions),
    shape(10_000, "structured kernels", Kind::Structured, kernels),
    shape(2_000, "ops in a spec", Kind::Spec, spec),
];

/// `template` so many times, with `{n}` counting from zero and `{next}` from one.
fn repeat(count: usize, template: &str) -> String {
    let line = |n: usize| {
        template
            .replace("{next}", &(n + 1).to_string())
            .replace("{n}", &n.to_string())
    };
    (0..count).map(line).collect()
}

fn function(body: &str) -> String {
    format!("llvm.func @f(%v0: i32, %p: !llvm.ptr, %c: i1) -> i32 {{\n{body}}}\n")
}

fn long_function(size: usize) -> String {
    let ops = repeat(
        size / 2,
        "  %l{n} = llvm.load volatile %p : !llvm.ptr -> i32\n  %v{next} = llvm.add %v{n}, %l{n} : i32\n",
    );
    function(&format!("{ops}  llvm.return %v{} : i32\n", size / 2))
}

fn blocks(size: usize) -> String {
    let chain = repeat(
        size,
        "^b{n}:\n  %v{next} = llvm.mul %v{n}, %v0 : i32\n  llvm.cond_br %c, ^b{next}, ^exit(%v{next} : i32)\n",
    );
    function(&format!(
        "  llvm.br ^b0\n{chain}^b{size}:\n  llvm.unreachable\n^exit(%r: i32):\n  llvm.return %r : i32\n"
    ))
}

fn functions(size: usize) -> String {
    let callers = repeat(
        size,
        "llvm.func @f{n}() {\n  llvm.call @f{next}() : () -> ()\n  llvm.return\n}\n",
    );
    format!("{callers}llvm.func @f{size}()\n")
}

fn switch(size: usize) -> String {
    let cases = repeat(size, "    {n}: ^b{n},\n");
    let targets = repeat(
        size,
        "^b{n}:\n  %k{n} = llvm.mlir.constant({next} : i32) : i32\n  llvm.store volatile %k{n}, %p : i32, !llvm.ptr\n  llvm.br ^exit\n",
    );
    function(&format!(
        "  llvm.switch %v0 : i32, ^exit [\n{cases}    -1: ^exit\n  ]\n{targets}^exit:\n  llvm.return %v0 : i32\n"
    ))
}

fn insertions(size: usize) -> String {
    let links = repeat(
        size,
        "  %a{next} = llvm.insertvalue %address, %a{n}[{n}] : !table\n",
    );
    format!(
        "!table = !llvm.array<{size} x ptr>\nllvm.mlir.global @table() : !table {{\n  %a0 = llvm.mlir.undef : !table\n  \
         %address = llvm.mlir.addressof @table : !llvm.ptr\n{links}  llvm.return %a{size} : !table\n}}\n"
    )
}

fn dense(size: usize) -> String {
    let digits = "0123456789ABCDEF".repeat(size / 8);
    let count = size / 8 * 2;
    format!(
        "llvm.mlir.global @data(dense<\"0x{digits}\"> : tensor<{count}xi32>) : !llvm.array<{count} x i32>\n"
    )
}

fn constructors(size: usize) -> String {
    repeat(
        size,
        "llvm.func @c{n}() {\n  llvm.return\n}\n\
        llvm.mlir.global_ctors ctors = [@c{n}], priorities = [1000 : i32], data = [#llvm.zero]\n",
    )
}

fn debug_info_chain(size: usize) -> String {
    let links = repeat(
        size,
        "#t{next} = #llvm.di_derived_type<tag = DW_TAG_typedef, name = \"t{n}\", baseType = #t{n}>\n",
    );
    format!(
        "#file = #llvm.di_file<\"a.c\" in \"/\">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = LineTablesOnly>
#t0 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = \"int\", sizeInBits = 32, encoding = DW_ATE_signed>
{links}#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = \"f\", file = #file, subprogramFlags = Definition, \
type = #llvm.di_subroutine_type<types = #t{size}>>
llvm.func @f() {{\n  llvm.return\n}} loc(fused<#f>[\"a.c\":1:1])\n"
    )
}

fn parallel_regions(size: usize) -> String {
    let regions = repeat(
        size,
        "  omp.parallel {\n    llvm.store %v0, %p : i32, !llvm.ptr\n    omp.barrier\n    omp.terminator\n  }\n",
    );
    function(&format!("{regions}  llvm.return %v0 : i32\n"))
}

fn kernels(size: usize) -> String {
    repeat(
        size,
        &include_str!("../lowering/kernel.mlir").replace("@kernel", "@kernel{n}"),
    )
}

fn spec(size: usize) -> String {
    let ops = repeat(
        size,
        "\n/// Op number {n}.\nop op{n} {\n    operand input: SignlessInteger;\n    attr weight: I32?;\n    \
        result output: type(input);\n    format $input (`weight` $weight^)? attr-dict `:` type($input);\n}\n",
    );
    format!("dialect large;\n{ops}")
}
