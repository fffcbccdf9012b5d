//! The ways in which a seed is changed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::seeds::Seeds;
use super::tokens::{Class, Piece, list_items, pieces};

const NUMBERS: &str = "0 1 -1 2 3 7 8 12 16 63 64 65 127 128 255 256 -128 65535 65536 8388609 \
    16777215 16777216 2147483647 2147483648 -2147483648 4294967295 4294967296 1099511627776 \
    9223372036854775807 9223372036854775808 -9223372036854775808 18446744073709551615 \
    18446744073709551616 340282366920938463463374607431768211456 0.0 -0.0 1.0e400 4.9e-324 \
    0x7FC00001 0xFFFFFFFFFFFFFFFF";

const TYPES: &str = "i0; i1; i7; i8; i64; i65; i128; i4096; si32; ui8; index; f16; bf16; f80; f128; \
    tf32; f8E5M2; f4E2M1FN; none; complex<f32>; complex<i1>; tuple<>; () -> (); vector<f32>; \
    vector<1xi1>; vector<3xi7>; vector<[4]xi32>; vector<[2]xf32>; vector<2x2xi32>; \
    vector<2x[2]xf32>; vector<2xindex>; vector<2x!llvm.ptr>; tensor<0xi8>; tensor<?xf32>; \
    memref<f32>; memref<0xi1>; memref<?x?xindex>; memref<*xf32>; memref<2xmemref<?xi8>>; \
    memref<4xf32, 3>; memref<2x3xf32, strided<[?, 2], offset: ?>>; !llvm.ptr; !llvm.ptr<7>; \
    !llvm.ptr<i32>; !llvm.void; !llvm.token; !llvm.label; !llvm.metadata; !llvm.x86_amx; \
    !llvm.ppc_fp128; !llvm.func<void ()>; !llvm.struct<()>; !llvm.struct<(index, f32)>; \
    !llvm.struct<\"hidden\", opaque>; !llvm.struct<\"self\", (struct<\"self\">)>; \
    !llvm.struct<(vector<[2]xi8>)>; !llvm.array<0 x i8>; !llvm.array<4294967297 x i8>; \
    !llvm.array<2 x vector<[2]xi8>>; !llvm.target<\"spirv.Image\", i8, 1>; \
    !llvm.target<\"aarch64.svcount\">; !llvm.target<\"unknown\">; !other.type";

const TEXTS: &str = r#""" "\00" "a\00b" "\22" "\\" "\0A" "\FF" "é" "0" "\22\0A@x\20=\20global\20i8\200;"
    "%0" "\01a" "llvm.memcpy" "llvm.used" "llvm.global_ctors" "llvm.dbg.value" "malloc" "main""#;

const CONSTANTS: [&str; 3] = ["llvm.mlir.undef", "llvm.mlir.poison", "llvm.mlir.zero"];

/// How many mutants are kept to be mutated further, and how long they may be.
const KEPT: usize = 2000;
const MAX_KEPT_BYTES: usize = 4000;

pub struct Mutator {
    random: fastrand::Rng,
    seeds: Seeds,
    kept: Vec<String>,
    /// The pieces of all seeds.
    pool: BTreeMap<Class, Vec<String>>,
}

impl Mutator {
    pub fn new(seeds: Seeds, random: fastrand::Rng) -> Self {
        let mut pool = BTreeMap::<_, BTreeSet<_>>::new();
        for text in seeds.iter().flatten() {
            for Piece { class, range } in pieces(text) {
                if range.len() < 300 {
                    pool.entry(class).or_default().insert(&text[range]);
                }
            }
        }
        let owned = |all: BTreeSet<&str>| all.into_iter().map(String::from).collect();
        let pool = pool.into_iter().map(|(class, all)| (class, owned(all)));
        Self {
            random,
            pool: pool.collect(),
            seeds,
            kept: Vec::new(),
        }
    }

    /// Lets later mutants build on one that was accepted.
    pub fn keep(&mut self, mutant: String) {
        if mutant.len() <= MAX_KEPT_BYTES {
            if self.kept.len() == KEPT {
                self.kept.swap_remove(self.random.usize(..KEPT));
            }
            self.kept.push(mutant);
        }
    }

    pub fn mutant(&mut self) -> String {
        let mut text = match self.random.choice(&self.kept) {
            Some(kept) if self.random.u8(..3) == 0 => kept.clone(),
            _ => self.seed(),
        };
        loop {
            let changed = match self.random.u8(..10) {
                0..7 => self.change_piece(&text),
                7 => self.make_constant(&text),
                _ => self.change_ops(&text),
            };
            text = changed.unwrap_or(text);
            if self.random.u8(..3) > 0 {
                return text;
            }
        }
    }

    fn seed(&mut self) -> String {
        let sort = self.random.choice(&self.seeds).unwrap();
        self.random.choice(sort).unwrap().clone()
    }

    fn change_piece(&mut self, text: &str) -> Option<String> {
        let mut all = pieces(text);
        // Most changes of punctuation end in the same few syntax errors.
        if self.random.u8(..10) > 0 {
            all.retain(|piece| piece.class != Class::Punctuation);
        }
        let Piece { class, range } = self.random.choice(&all)?.clone();
        let old = &text[range.clone()];
        let alike = Vec::from_iter(all.iter().filter(|piece| piece.class == class));
        let new = match self.random.u8(..20) {
            0 => String::new(),
            1 => format!("{old} {}", &text[self.random.choice(&all)?.range.clone()]),
            2 if self.random.bool() => return Some(text[..range.end].into()),
            2..6 => text[self.random.choice(&alike)?.range.clone()].into(),
            _ => self.other_piece(&class, old)?,
        };
        // A type or a name that changes everywhere often leaves the module valid.
        let places = match self.random.u8(..3) {
            0 => vec![range],
            _ => alike
                .iter()
                .map(|piece| piece.range.clone())
                .filter(|place| &text[place.clone()] == old)
                .collect(),
        };
        Some(replaced(text, &places, &new))
    }

    fn other_piece(&mut self, class: &Class, old: &str) -> Option<String> {
        let mut pick = |all: Vec<&'static str>| self.random.choice(all).map(str::trim);
        let number = pick(NUMBERS.split(' ').collect())?;
        let ty = pick(TYPES.split(';').collect())?;
        let hostile = pick(TEXTS.split_whitespace().collect())?;
        let pooled = self.random.choice(self.pool.get(class)?)?;
        Some(match (class, self.random.u8(..8)) {
            (Class::Number, 0..6) => number.into(),
            (Class::Text, 0..4) => hostile.into(),
            (Class::Sigil(b'@'), 0..4) => format!("@{hostile}"),
            (Class::Type, 0..4) => ty.into(),
            (Class::Type, 4) => {
                let shapes = [
                    "vector<4xT>",
                    "vector<[2]xT>",
                    "memref<?xT>",
                    "!llvm.array<2 x T>",
                ];
                self.random.choice(shapes)?.replace('T', old)
            }
            (Class::Group(_), 0..6) if old.len() > 1 && old.is_char_boundary(old.len() - 1) => {
                let pooled = pooled.clone();
                self.change_list(old, &pooled)?
            }
            (Class::Entry(_), 0) => {
                let sorts = self
                    .pool
                    .iter()
                    .filter(|sort| matches!(sort.0, Class::Entry(_)));
                let (_, values) = self.random.choice(Vec::from_iter(sorts))?;
                self.random.choice(values)?.clone()
            }
            _ => pooled.clone(),
        })
    }

    /// Drops or repeats an item in brackets, or adds one from `donor`.
    fn change_list(&mut self, group: &str, donor: &str) -> Option<String> {
        let inside = |group| list_items(str::get(group, 1..group.len() - 1).unwrap_or_default());
        let mut items = inside(group);
        let place = self.random.usize(..=items.len());
        match self.random.u8(..4) {
            0 if place < items.len() => _ = items.remove(place),
            1 => items.insert(place, self.random.choice(items.clone())?),
            _ => items.insert(place, self.random.choice(inside(donor))?),
        }
        let open = &group[..1];
        let close = &group[group.len() - 1..];
        Some(format!("{open}{}{close}", items.join(", ")))
    }

    /// Makes the uses of an argument those of a constant, which LLVM folds.
    fn make_constant(&mut self, text: &str) -> Option<String> {
        let all = pieces(text);
        let declarations = all.windows(3).filter(|three| {
            let classes = [&three[0].class, &three[2].class];
            classes == [&Class::Sigil(b'%'), &Class::Type] && &text[three[1].range.clone()] == ":"
        });
        let three = self.random.choice(Vec::from_iter(declarations))?;
        let [name, ty] = [0, 2].map(|index| &text[three[index].range.clone()]);
        let op = match self.random.choice(CONSTANTS).filter(|_| self.random.bool()) {
            Some(op) => op.into(),
            None => {
                let number = self.other_piece(&Class::Number, "")?;
                format!("llvm.mlir.constant({number} : {ty})")
            }
        };
        let Range { start, end } = three[0].range;
        let (header, body) = text[end..].split_once('\n')?;
        let before = &text[..start];
        Some(format!(
            "{before}{name}_{header}\n{name} = {op} : {ty}\n{body}"
        ))
    }

    /// Drops, repeats, moves or replaces an op, or brings one in from another seed.
    fn change_ops(&mut self, text: &str) -> Option<String> {
        let mut lines = Vec::from_iter(text.lines());
        let donor = self.seed();
        let donor = Vec::from_iter(donor.lines());
        let own = self.some_op(&lines)?;
        let foreign = &donor[self.some_op(&donor)?];
        let (dropped, added) = match self.random.u8(..6) {
            0 => (own, Vec::new()),
            1 => (0..0, lines[own].to_vec()),
            2 => (own.clone(), lines[own].to_vec()),
            3 => (own, foreign.to_vec()),
            4 => (0..0, foreign.to_vec()),
            _ => return Some([lines, donor].concat().join("\n")),
        };
        lines.drain(dropped);
        let place = self.random.usize(..=lines.len());
        lines.splice(place..place, added);
        Some(lines.join("\n"))
    }

    /// A line, and mostly also those of the regions that it opens.
    fn some_op(&mut self, lines: &[&str]) -> Option<Range<usize>> {
        let start = self.random.choice(0..lines.len())?;
        let mut depth = 0;
        let length = lines[start..].iter().position(|line| {
            depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
            depth <= 0
        });
        let length = length.filter(|_| self.random.u8(..8) > 0);
        Some(start..start + length.unwrap_or(0) + 1)
    }
}

/// `text` with `new` in each of `places`, which are in order.
fn replaced(text: &str, places: &[Range<usize>], new: &str) -> String {
    let mut result = String::new();
    let mut done = 0;
    for place in places {
        if place.start >= done {
            result.extend([&text[done..place.start], new]);
            done = place.end;
        }
    }
    result + &text[done..]
}
