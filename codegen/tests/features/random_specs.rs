//! Small random ops, whose formats name every field but may well be ambiguous.

use fastrand::Rng;

pub const HEADER: &str = "dialect random;
enum Side: u32 { left, right, up \"^\" }
flags Bits: u32 separator \", \" { none = 0, low = bit 0, high = bit 1 }
type cell { param size: U32 = 1; format (`<` $size^ `>`)?; }
attribute pair { param left: I32?; param right: Type?; format `<` struct(params) `>`; }
";

const LITERALS: &[&str] = &[
    ",", ",", ",", ":", "->", "=", "(", "[", "<", "{", "-", "to", "left", "low", "index",
];

const ATTRIBUTES: &[&str] = &[
    "I32",
    "I64?",
    "I32 = 1",
    "F64?",
    "Bool?",
    "String?",
    "Unit",
    "Any",
    "Any?",
    "Integer",
    "Type?",
    "Side",
    "Side = left",
    "Bits",
    "Bits = none",
    "Pair?",
    "FlatSymbolRef?",
    "Dictionary?",
    "I32Array?",
    "DenseI64Array",
    "List<I32>",
    "List<Type>",
];

/// The op that `seed` stands for.
pub fn op(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut fields = String::new();
    let mut pieces = Vec::new();
    for index in 0..random.usize(1..5) {
        let (declaration, elements) = field(random, &format!("f{index}"));
        fields += &format!("    {declaration};\n");
        pieces.extend(elements);
    }
    random.shuffle(&mut pieces);
    let mut format = Vec::new();
    while let Some(piece) = pieces.pop() {
        let lead = literals(random);
        format.push(match random.usize(..6) {
            0 | 1 => format!("({lead} {piece}^)?"),
            2 => format!("({lead} {piece}^ {})?", pieces.pop().unwrap_or_default()),
            3 => format!("({lead} {piece}^):({})?", literals(random)),
            _ => format!("{lead} {piece}"),
        });
    }
    let dictionary = pick(random, &["attr-dict", "attr-dict-with-keyword"]);
    format.insert(random.usize(..=format.len()), dictionary.to_owned());
    format!(
        "op op{seed} {{\n{fields}    format {};\n}}\n",
        format.join(" ")
    )
}

/// A field's declaration, and the elements that a format needs for it.
fn field(random: &mut Rng, name: &str) -> (String, Vec<String>) {
    let value = format!("${name}");
    let types = format!("type(${name})");
    let arity = pick(random, &["", "?", "*"]);
    match random.usize(..11) {
        0 => (format!("operand {name}: I32{arity}"), vec![value]),
        1 | 2 => (format!("operand {name}: Any{arity}"), vec![value, types]),
        3 => (
            format!("operand {name}: Any** sized by {name}_sizes"),
            vec![value, types],
        ),
        4 => (format!("result {name}: Any{arity}"), vec![types]),
        5 => (
            format!("region {name}{}", pick(random, &["", "*"])),
            vec![value],
        ),
        6 => {
            let element = pick(random, &["I32", "Any", "Type", "Side", "Bits", "Pair"]);
            let mut parts = [value, types, format!("${name}_tags")];
            random.shuffle(&mut parts);
            let item = parts.map(|part| literals(random) + &part).join(" ");
            (
                format!("operand {name}: Any*; attr {name}_tags: Array<{element}>?"),
                vec![format!("each({item})")],
            )
        }
        _ => (
            format!("attr {name}: {}", pick(random, ATTRIBUTES)),
            vec![value],
        ),
    }
}

fn literals(random: &mut Rng) -> String {
    (0..random.usize(..3))
        .map(|_| format!("`{}` ", pick(random, LITERALS)))
        .collect()
}

fn pick(random: &mut Rng, options: &[&'static str]) -> &'static str {
    options[random.usize(..options.len())]
}
