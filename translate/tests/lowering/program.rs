//! Random programs with no undefined behaviour, which print each value that they compute.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;

const PRELUDE: &str = r#"
llvm.mlir.global internal constant @format("%d %llx\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
func.func @show(%line: i32, %value: i64) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @printf(%format, %line, %value) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i64) -> i32
  func.return
}
memref.global "private" @table : memref<2x3xindex> = dense<[[1, -2, 3], [4, 5, 9223372036854775807]]>
func.func @erased(%buffer: memref<?x3xindex>, %value: index) -> (memref<*xindex>, index) {
  %unranked = memref.cast %buffer : memref<?x3xindex> to memref<*xindex>
  func.return %unranked, %value : memref<*xindex>, index
}
func.func @branching(%key: i8, %flag: i1, %a: index, %b: index) -> index {
  cf.switch %key : i8, [default: ^choose, 0: ^done(%b : index), -1: ^done(%a : index), 1: ^twice(%a : index)]
^choose:
  cf.cond_br %flag, ^twice(%b : index), ^done(%a : index)
^twice(%half: index):
  %whole = index.add %half, %half
  cf.br ^done(%whole : index)
^done(%result: index):
  func.return %result : index
}
func.func @main() -> i32 {
"#;

const INTEGERS: [(&str, u32); 5] = [
    ("i8", 8),
    ("i16", 16),
    ("i32", 32),
    ("i64", 64),
    ("index", 64),
];
const PREDICATES: &str = "eq ne slt sle sgt sge ult ule ugt uge";

struct Program {
    random: Rng,
    text: String,
    count: usize,
    /// The values that `main` has computed so far, by type.
    values: HashMap<&'static str, Vec<String>>,
}

pub fn generate(seed: u64) -> String {
    let mut program = Program {
        random: Rng::with_seed(seed),
        text: PRELUDE.to_owned(),
        count: 0,
        values: HashMap::new(),
    };
    for _ in 0..3 {
        for (ty, width) in INTEGERS {
            program.integer_arithmetic(ty, width);
        }
        for ty in ["f32", "f64"] {
            program.float_arithmetic(ty);
        }
        program.index_arithmetic();
        program.casts();
        program.structured_control();
        program.buffers();
    }
    program.text + "%status = arith.constant 0 : i32\nfunc.return %status : i32\n}\n"
}

impl Program {
    /// Writes an op with `results` results, and returns their name.
    fn op(&mut self, results: usize, op: &str) -> String {
        self.count += 1;
        // Names inside the op's regions are made unique too.
        writeln!(
            self.text,
            "%v{}:{results} = {}",
            self.count,
            op.replace("%_", &format!("%v{}_", self.count))
        )
        .unwrap();
        format!("%v{}", self.count)
    }

    fn constant(&mut self, ty: &str, value: impl std::fmt::Display) -> String {
        self.op(1, &format!("arith.constant {value} : {ty}"))
    }

    /// Prints a value with the line that made it, and keeps it for later use.
    fn show(&mut self, ty: &'static str, value: String) {
        let line = self.constant("i32", self.text.lines().count());
        let bits = match ty {
            "i64" => value.clone(),
            "index" => self.op(1, &format!("arith.index_cast {value} : index to i64")),
            "f32" => self.op(1, &format!("arith.extf {value} : f32 to f64")),
            "f64" => value.clone(),
            _ => self.op(1, &format!("arith.extui {value} : {ty} to i64")),
        };
        // The sign and payload of a NaN are not defined.
        let bits = if ty.starts_with('f') {
            let is_nan = self.op(1, &format!("arith.cmpf uno, {bits}, {bits} : f64"));
            let one = self.constant("i64", 1);
            let bits = self.op(1, &format!("arith.bitcast {bits} : f64 to i64"));
            self.op(1, &format!("arith.select {is_nan}, {one}, {bits} : i64"))
        } else {
            bits
        };
        writeln!(
            self.text,
            "func.call @show({line}, {bits}) : (i32, i64) -> ()"
        )
        .unwrap();
        self.values.entry(ty).or_default().push(value);
    }

    fn compute(&mut self, types: &[&'static str], op: &str) {
        let name = self.op(types.len(), op);
        types
            .iter()
            .enumerate()
            .for_each(|(index, ty)| self.show(ty, format!("{name}#{index}")));
    }

    /// An earlier result, or more often a value at an edge of the type.
    fn any(&mut self, ty: &'static str) -> String {
        if let Some(known) = self.values.get(ty).filter(|_| self.random.u8(..3) == 0) {
            return self.random.choice(known).unwrap().clone();
        }
        match INTEGERS.iter().find(|(name, _)| *name == ty) {
            Some((_, width)) => {
                let lowest = i64::MIN >> (64 - width);
                let arbitrary = self.random.i64(..) >> (64 - width);
                let value = self
                    .random
                    .choice([0, 1, -1, 7, -7, lowest, lowest + 1, !lowest, arbitrary])
                    .unwrap();
                self.constant(ty, value)
            }
            None if ty == "i1" => {
                let value = self.random.bool();
                self.op(1, &format!("index.bool.constant {value}"))
            }
            None => {
                let nan = if ty == "f32" {
                    "0x7FC00000"
                } else {
                    "0x7FF8000000000000"
                };
                let value = self
                    .random
                    .choice([
                        "0.0", "-0.0", "1.0", "-2.5", "0.1", "3.0e38", "1.0e-40", "1.0e999",
                        "-1.0e999", nan,
                    ])
                    .unwrap();
                self.constant(ty, value)
            }
        }
    }

    fn one_of(&mut self, ty: &'static str, values: &[i64]) -> String {
        let value = *self.random.choice(values).unwrap();
        self.constant(ty, value)
    }

    fn word_of(&mut self, words: &'static str) -> &'static str {
        self.random
            .choice(words.split(' ').collect::<Vec<_>>())
            .unwrap()
    }

    /// Applies each of three kinds of op, whose second operands may be anything, a divisor that
    /// cannot trap, and a shift that is in range.
    fn binaries(
        &mut self,
        dialect: &str,
        [plain, dividing, shifting]: [&str; 3],
        (ty, width): (&'static str, u32),
        suffix: &str,
    ) {
        let kinds: [(_, &[i64]); 3] = [
            (plain, &[]),
            (dividing, &[1, 2, 7, -2, -7, 127, -128]),
            (shifting, &[0, 1, i64::from(width) - 1]),
        ];
        for (names, choices) in kinds {
            for name in names.split(' ') {
                let mut lhs = self.any(ty);
                let rhs = if choices.is_empty() {
                    self.any(ty)
                } else {
                    self.one_of(ty, choices)
                };
                // MLIR negates this op's dividend, which is wrong for the lowest one.
                if name == "ceildivs" {
                    let one = self.constant(ty, 1);
                    lhs = self.op(1, &format!("index.or {lhs}, {one}"));
                }
                self.compute(&[ty], &format!("{dialect}.{name} {lhs}, {rhs}{suffix}"));
            }
        }
    }

    fn integer_arithmetic(&mut self, ty: &'static str, width: u32) {
        let names = [
            "addi subi muli andi ori xori maxsi maxui minsi minui",
            "divsi divui remsi remui ceildivsi ceildivui floordivsi",
            "shli shrsi shrui",
        ];
        self.binaries("arith", names, (ty, width), &format!(" : {ty}"));
        let lhs = self.any(ty);
        let rhs = self.any(ty);
        let predicate = self.word_of(PREDICATES);
        self.compute(
            &["i1"],
            &format!("arith.cmpi {predicate}, {lhs}, {rhs} : {ty}"),
        );
        if ty != "index" {
            self.compute(
                &[ty, "i1"],
                &format!("arith.addui_extended {lhs}, {rhs} : {ty}, i1"),
            );
        }
        self.compute(
            &[ty, ty],
            &format!("arith.mulsi_extended {lhs}, {rhs} : {ty}"),
        );
        self.compute(
            &[ty, ty],
            &format!("arith.mului_extended {lhs}, {rhs} : {ty}"),
        );
    }

    fn index_arithmetic(&mut self) {
        let names = [
            "add sub mul and or xor maxs maxu mins minu",
            "divs divu rems remu ceildivs ceildivu floordivs",
            "shl shrs shru",
        ];
        self.binaries("index", names, ("index", 64), "");
        let lhs = self.any("index");
        let rhs = self.any("index");
        let predicate = self.word_of(PREDICATES);
        let number = self.random.i64(..);
        self.compute(&["i1"], &format!("index.cmp {predicate}({lhs}, {rhs})"));
        self.compute(&["index"], "index.sizeof");
        self.compute(&["index"], &format!("index.constant {number}"));
    }

    fn float_arithmetic(&mut self, ty: &'static str) {
        for name in "addf subf mulf divf remf maximumf minimumf maxnumf minnumf".split(' ') {
            let lhs = self.any(ty);
            let rhs = self.any(ty);
            self.compute(&[ty], &format!("arith.{name} {lhs}, {rhs} : {ty}"));
        }
        for predicate in
            "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(' ')
        {
            let lhs = self.any(ty);
            let rhs = self.any(ty);
            self.compute(
                &["i1"],
                &format!("arith.cmpf {predicate}, {lhs}, {rhs} : {ty}"),
            );
        }
        let operand = self.any(ty);
        self.compute(&[ty], &format!("arith.negf {operand} : {ty}"));
    }

    fn casts(&mut self) {
        for (names, from, to) in [
            ("arith.extsi arith.extui", "i8", "i32"),
            ("arith.trunci", "i64", "i16"),
            ("arith.sitofp arith.uitofp", "i64", "f32"),
            ("arith.truncf", "f64", "f32"),
            (
                "arith.index_cast arith.index_castui index.casts index.castu",
                "i16",
                "index",
            ),
            (
                "arith.index_cast arith.index_castui index.casts index.castu",
                "index",
                "i8",
            ),
        ] {
            for name in names.split(' ') {
                let operand = self.any(from);
                self.compute(&[to], &format!("{name} {operand} : {from} to {to}"));
            }
        }
        for (name, values) in [
            ("fptosi", "-2.75 127.9 -128.9"),
            ("fptoui", "0.5 255.9 128.0"),
        ] {
            let value = self.word_of(values);
            let operand = self.constant("f64", value);
            self.compute(&["i8"], &format!("arith.{name} {operand} : f64 to i8"));
        }
    }

    fn structured_control(&mut self) {
        let a = self.any("index");
        let b = self.any("index");
        let flag = self.any("i1");
        let key = self.any("i8");
        let from = self.one_of("index", &[-3, 0, 5]);
        let to = self.one_of("index", &[-3, 4, 17]);
        let step = self.one_of("index", &[1, 3]);
        self.compute(
            &["index", "index"],
            &format!(
                "scf.for %_i = {from} to {to} step {step} iter_args(%_x = {a}, %_y = {b}) -> (index, index) {{
                   %_small = index.cmp slt(%_i, {step})
                   %_next = scf.if %_small -> index {{ scf.yield %_i : index }} else {{
                     %_sum = index.add %_x, %_y
                     scf.yield %_sum : index
                   }}
                   scf.yield %_y, %_next : index, index
                 }}"
            ),
        );
        self.compute(
            &["index", "i1"],
            &format!(
                "scf.while (%_n = {a}) : (index) -> (index, i1) {{
                   %_large = index.cmp ugt(%_n, {step})
                   scf.condition(%_large) %_n, {flag} : index, i1
                 }} do {{
                 ^body(%_m: index, %_unused: i1):
                   %_less = index.shru %_m, {step}
                   scf.yield %_less : index
                 }}"
            ),
        );
        let cases = format!(
            "case 0 {{ scf.yield {a} : index }} case -3 {{ scf.yield {b} : index }} default {{ scf.yield {to} : index }}"
        );
        self.compute(
            &["index"],
            &format!("scf.index_switch {from} -> index {cases}"),
        );
        let blocks = format!(
            "cf.cond_br {flag}, ^one, ^other\n^one: scf.yield {a} : index\n^other: scf.yield {b} : index"
        );
        self.compute(
            &["index"],
            &format!("scf.execute_region -> index {{ {blocks} }}"),
        );
        let function = self.op(
            1,
            "func.constant @branching : (i8, i1, index, index) -> index",
        );
        self.compute(&["index"], &format!("func.call_indirect {function}({key}, {flag}, {a}, {b}) : (i8, i1, index, index) -> index"));
        let holds = self.op(1, &format!("index.cmp eq({a}, {a})"));
        writeln!(self.text, "cf.assert {holds}, \"an index equals itself\"").unwrap();
    }

    fn buffers(&mut self) {
        const STATIC: &str = "memref<2x3xindex>";
        const DYNAMIC: &str = "memref<?x3xindex>";
        let rows = self.constant("index", 2);
        let value = self.any("index");
        let alignment = self.word_of("8 64 4096");
        let [row, other_row, axis] = [(); 3].map(|()| self.one_of("index", &[0, 1]));
        let [column, other_column] = [(); 2].map(|()| self.one_of("index", &[0, 1, 2]));
        let table = self.op(1, &format!("memref.get_global @table : {STATIC}"));
        let heap = self.op(
            1,
            &format!("memref.alloc({rows}) {{alignment = {alignment}}} : {DYNAMIC}"),
        );
        let stack = self.op(1, &format!("memref.alloca() : {STATIC}"));
        writeln!(
            self.text,
            "memref.store {value}, {table}[{row}, {column}] : {STATIC}"
        )
        .unwrap();
        writeln!(
            self.text,
            "memref.copy {table}, {heap} : {STATIC} to {DYNAMIC}"
        )
        .unwrap();
        let erased = self.op(2, &format!("func.call @erased({heap}, {value}) : ({DYNAMIC}, index) -> (memref<*xindex>, index)"));
        self.show("index", format!("{erased}#1"));
        self.compute(
            &["index"],
            &format!("memref.rank {erased}#0 : memref<*xindex>"),
        );
        self.compute(
            &["index"],
            &format!("memref.dim {erased}#0, {axis} : memref<*xindex>"),
        );
        let computed_axis = self.op(1, &format!("index.xor {axis}, {row}"));
        self.compute(
            &["index"],
            &format!("memref.dim {heap}, {computed_axis} : {DYNAMIC}"),
        );
        let restored = self.op(
            1,
            &format!("memref.cast {erased}#0 : memref<*xindex> to {STATIC}"),
        );
        writeln!(self.text, "memref.copy {restored}, {stack} : {STATIC} to {STATIC}\nmemref.dealloc {heap} : {DYNAMIC}").unwrap();
        self.compute(
            &["index"],
            &format!("memref.load {stack}[{row}, {column}] : {STATIC}"),
        );
        self.compute(
            &["index"],
            &format!("memref.load {stack}[{other_row}, {other_column}] : {STATIC}"),
        );
    }
}
