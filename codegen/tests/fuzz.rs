//! Mutates the project's own specs, and holds the generator to its promises on each mutant.
//!
//! By default a fixed number of mutants is tried. `OPFORGE_FUZZ_SECONDS` runs for that long
//! instead, and `OPFORGE_FUZZ_SEED` chooses other mutants.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use fastrand::Rng;
use opforge_codegen::{Specs, reformat};

const QUICK_MUTANTS: u64 = 400;

/// Far longer than any mutant takes, even on a busy machine: it only turns a hang into a report.
const PATIENCE: Duration = Duration::from_secs(120);

/// The stack of a program's main thread.
const STACK: usize = 8 << 20;

/// Awkward text that no seed has.
#[rustfmt::skip]
const NASTY: &[&str] = &[
    "each(", "self", "Self", "crate", "super", "gen", "r", "_", "__", "_1", "a1", "A", "rt", "is", "facts", "Option", "new", "create",
    "0", "-1", "255", "256", "0x", "4294967296", "18446744073709551616", "-170141183460469231731687303715884105728",
    "I0", "U1", "I16777215", "\"\"", "\"*/\"", "\"\\\"\\\\\"", "\"<script>\"", "\"\0\"", "\"é→𝛑\"", "\"a b\"", "``", "`\\n`", "`é`",
    "// kept\n", "//\n", "/// <script>\n", "/// ```\n", "/// [a](javascript:b)\n", "/// \u{202e}*/\n", "////\n",
    "\r\n", "\r", "\t", "\n\n", "\u{feff}", "\u{a0}", "é", "\0", "^", "?", "*", "**", "!", "|", "&", "::", "(", ")", "<", ">",
];

/// The text of each spec in the project.
fn seeds() -> Vec<String> {
    let folders = [
        "tests/features/opdefs",
        "tests/mistakes",
        "../opdefs",
        "../examples",
        "../bench",
    ];
    let entries = folders
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name());
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let specs = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ops"));
    let texts = specs.map(|path| fs::read_to_string(path).unwrap());
    let with_dialect = |text: String| {
        if text.contains("dialect ") {
            text
        } else {
            format!("dialect demo;\n{text}")
        }
    };
    texts.map(with_dialect).collect()
}

/// Words, strings, literals, comments and single characters, each with the white space after it.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_in_word = |next: char| next.is_alphanumeric() || "_$".contains(next);
        let length = match first {
            '"' | '`' => text[1..].find(first).map(|end| end + 2),
            '/' => text.find('\n'),
            _ if is_in_word(first) => text.find(|next| !is_in_word(next)),
            _ => Some(first.len_utf8()),
        };
        let rest = text[length.unwrap_or(text.len())..].trim_start();
        tokens.push(&text[..text.len() - rest.len()]);
        text = rest;
    }
    tokens
}

/// Tokens of one class can mostly stand for each other, which gets a mutant past the parser.
fn class(token: &str) -> char {
    match token.chars().next().unwrap_or(' ') {
        _ if matches!(token.trim(), "operand" | "result" | "attr" | "param") => 'f',
        _ if matches!(token.trim(), "op" | "family" | "attribute") => 'd',
        '?' | '*' => '?',
        'a'..='z' | '_' => 'a',
        'A'..='Z' => 'A',
        '0'..='9' => '0',
        first @ ('"' | '`' | '$' | '/') => first,
        _ => ' ',
    }
}

fn mutate(text: &str, donor: &str, random: &mut Rng) -> Option<String> {
    let by_line = random.usize(..3) == 0;
    let split = |text| {
        if by_line {
            str::split_inclusive(text, '\n').collect()
        } else {
            tokens(text)
        }
    };
    let (mut parts, foreign): (Vec<&str>, Vec<&str>) = (split(text), split(donor));
    let at = random.choice(0..parts.len())?;
    // Punctuation is most of a spec, and seldom has a valid substitute.
    let at = if class(parts[at]) == ' ' {
        random.usize(..parts.len())
    } else {
        at
    };
    let chosen = parts[at];
    let end = (at + random.usize(1..4)).min(parts.len());
    let alike = |pool: &[&str], random: &mut Rng| {
        let alike = pool.iter().filter(|part| class(part) == class(chosen));
        Some(format!("{} ", random.choice(Vec::from_iter(alike))?))
    };
    let replacement = match random.usize(..10) {
        0 => String::new(),
        1 => format!("{chosen}{}", random.choice(&foreign)?),
        2 => format!("{chosen}{}", random.choice(&parts)?),
        3 => format!("{chosen}{} ", random.choice(NASTY)?),
        4 => alike(NASTY, random)?,
        5 => alike(&foreign, random)?,
        6 => {
            parts[at..end]
                .concat()
                .repeat(random.choice([1, 2, 40, 300])?)
                + chosen
        }
        // A new name throughout keeps the spec valid, and so reaches the Rust.
        7 if !by_line => {
            let old = chosen.trim_end().trim_start_matches('$');
            let new = alike(NASTY, random)?;
            let renamed = |part: &&str| {
                if part.trim_end().trim_start_matches('$') == old {
                    part.replacen(old, new.trim_end(), 1)
                } else {
                    part.to_string()
                }
            };
            return Some(parts.iter().map(renamed).collect());
        }
        _ => alike(&parts, random)?,
    };
    parts[at] = &replacement;
    Some(parts.concat())
}

/// The comments of a spec that has no syntax error.
fn comments(text: &str) -> Vec<&str> {
    let mut comments = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(['/', '"', '`']) {
        let opener = rest.as_bytes()[start];
        let mut is_escaped = false;
        let closes = |next: char| {
            let was_escaped = is_escaped;
            is_escaped = opener == b'"' && next == '\\' && !was_escaped;
            next == if opener == b'/' { '\n' } else { opener.into() } && !was_escaped
        };
        let end = rest[start + 1..]
            .find(closes)
            .map_or(rest.len(), |end| start + end + 2);
        comments.extend((opener == b'/').then(|| rest[start..end].trim_end()));
        rest = &rest[end..];
    }
    comments
}

/// How far a mutant got.
#[derive(Clone, Copy)]
enum Stage {
    Refused,
    Parsed,
    Generated,
}

fn examine(path: &Path, text: &str) -> Stage {
    let load = || {
        Specs::load(&[path]).inspect_err(|error| assert!(error.to_string().starts_with("error: ")))
    };
    let specs = load();
    let changes = match reformat(&[path]) {
        Ok(changes) => changes,
        Err(error) => {
            assert_eq!(
                specs.err().map(|error| error.to_string()),
                Some(error.to_string())
            );
            return Stage::Refused;
        }
    };
    if let [change] = &changes[..] {
        change.write().unwrap();
        assert!(
            reformat(&[path]).unwrap().is_empty(),
            "fmt is not idempotent"
        );
        assert_eq!(comments(&fs::read_to_string(path).unwrap()), comments(text));
        assert_eq!(load().is_ok(), specs.is_ok(), "fmt changed the verdict");
    }
    let Ok(specs) = specs else {
        return Stage::Parsed;
    };
    for output in specs.rust() {
        syn::parse_file(&output.text).expect("the generated Rust parses");
    }
    specs.outline();
    serde_json::from_str::<serde_json::Value>(&specs.json()).unwrap();
    let site = path.with_file_name("site");
    specs.write_reference(&site).unwrap();
    for page in fs::read_dir(&site)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if page
            .extension()
            .is_some_and(|extension| extension == "html")
        {
            let html = fs::read_to_string(page).unwrap();
            assert_eq!(html.matches("<script").count(), 1);
            assert!(!html.contains("href=\"javascript:"));
        }
    }
    fs::remove_dir_all(site).unwrap();
    Stage::Generated
}

/// Examines a spec on a thread of its own. After a fault, the spec is left in `kept`.
fn survive(folder: &Path, text: String, kept: &Path) -> Stage {
    let path = folder.join("mutant.ops");
    let (sender, receiver) = mpsc::channel();
    fs::write(&path, &text).unwrap();
    fs::write(kept, &text).unwrap();
    let worker = thread::Builder::new().stack_size(STACK);
    worker
        .spawn(move || sender.send(examine(&path, &text)))
        .unwrap();
    let outcome = receiver.recv_timeout(PATIENCE);
    outcome.unwrap_or_else(|_| panic!("a panic or a hang on {}", kept.display()))
}

#[test]
fn no_mutant_of_a_spec_breaks_the_generator() {
    let setting = |name| {
        env::var(name)
            .ok()
            .map(|value| value.parse::<u64>().expect(name))
    };
    let seed = setting("OPFORGE_FUZZ_SEED").unwrap_or(1);
    let limit = setting("OPFORGE_FUZZ_SECONDS");
    let start = Instant::now();
    let is_wanted = |index: &u64| {
        limit.map_or(*index < QUICK_MUTANTS, |limit| {
            start.elapsed().as_secs() < limit
        })
    };

    let seeds = seeds();
    let folder = tempfile::tempdir().unwrap();
    let mut random = Rng::with_seed(seed);
    let kept = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("mutant-{seed}.ops"));
    // Most files of a large dialect need the others. Only whole specs get as far as the Rust.
    let is_whole = |text: &&String| {
        matches!(
            survive(folder.path(), text.to_string(), &kept),
            Stage::Generated
        )
    };
    let mut whole: Vec<_> = seeds.iter().filter(is_whole).cloned().collect();
    let originals = whole.len();
    let mut counts = [0; 3];
    for _ in (0..).take_while(is_wanted) {
        let pool = if random.usize(..5) == 0 {
            &seeds
        } else {
            &whole
        };
        let mut text = random.choice(pool).unwrap().clone();
        for _ in 0..random.choice([1, 1, 1, 2, 3]).unwrap() {
            let donor = random.choice(&seeds).unwrap();
            text = mutate(&text, donor, &mut random).unwrap_or(text);
        }
        // A path could lead out of the folder.
        if text
            .split("import")
            .skip(1)
            .any(|rest| rest.split(';').next().unwrap().contains('"'))
        {
            continue;
        }
        let stage = survive(folder.path(), text.clone(), &kept);
        counts[stage as usize] += 1;
        // Valid mutants are mutated further, each in the place of an earlier one.
        if matches!(stage, Stage::Generated) && text.len() < 4000 {
            if whole.len() == 4 * originals {
                whole.swap_remove(random.usize(originals..whole.len()));
            }
            whole.push(text);
        }
    }
    let [refused, parsed, generated] = counts;
    println!("seed {seed}: {refused} syntax errors, {parsed} with mistakes, {generated} generated");
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}
