//! `// CHECK` comments.

use regex_lite::Regex;

/// Holds `output` to the checks in `case`, and returns how many there were.
pub fn run(case: &str, output: &str) -> Result<usize, String> {
    let mut position = 0;
    let mut count = 0;
    let mut forbidden = Vec::new();
    for (index, line) in case.lines().enumerate() {
        let Some((_, directive)) = line.split_once("// CHECK") else {
            continue;
        };
        let (kind, text) = directive.split_once(':').unwrap_or((directive, ""));
        let miss = |what: &str| format!("line {}: {what}: {}", index + 1, text.trim());
        count += 1;
        if kind == "-UNCHANGED" {
            unchanged(case, output)?;
            continue;
        }
        let pattern = pattern(text.trim()).map_err(|cause| miss(&cause.to_string()))?;
        let rest = &output[position..];
        let lines_ahead = match kind {
            "-NOT" => {
                forbidden.push((pattern, miss("found what must not be there")));
                continue;
            }
            "" => None,
            "-SAME" => Some(0),
            "-NEXT" => Some(1),
            _ => return Err(miss("unknown kind of check")),
        };
        let is_in_place = |start: usize| {
            lines_ahead.is_none_or(|ahead| rest[..start].matches('\n').count() == ahead)
        };
        let found = pattern
            .find_iter(rest)
            .find(|found| is_in_place(found.start()))
            .ok_or_else(|| miss("not found"))?;
        absent(std::mem::take(&mut forbidden), &rest[..found.start()])?;
        position += found.end();
    }
    absent(forbidden, &output[position..]).map(|()| count)
}

fn absent(forbidden: Vec<(Regex, String)>, text: &str) -> Result<(), String> {
    forbidden
        .into_iter()
        .find(|(pattern, _)| pattern.is_match(text))
        .map_or(Ok(()), |(_, miss)| Err(miss))
}

fn pattern(mut text: &str) -> Result<Regex, regex_lite::Error> {
    let plain = |text: &str| {
        regex_lite::escape(text)
            .split(' ')
            .collect::<Vec<_>>()
            .join("[ \t]+")
            .replace("[ \t]+[ \t]+", "[ \t]+")
    };
    let mut pattern = String::new();
    while let Some((before, (expression, after))) = text
        .split_once("{{")
        .and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
    {
        pattern += &format!("{}(?m:{expression})", plain(before));
        text = after;
    }
    Regex::new(&(pattern + &plain(text)))
}

fn unchanged(case: &str, output: &str) -> Result<(), String> {
    fn significant(text: &str) -> Vec<&str> {
        text.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with("//"))
            .collect()
    }
    let written = significant(case);
    let mut printed = significant(output);
    // The printer wraps ops in a module, which the case need not spell out.
    if !written.iter().any(|line| line.starts_with("module"))
        && let Some(opening) = printed.iter().position(|&line| line == "module {")
        && let Some(closing) = printed.iter().rposition(|&line| line == "}")
    {
        printed.remove(closing);
        printed.remove(opening);
    }
    match (0..written.len().max(printed.len()))
        .find(|&index| written.get(index) != printed.get(index))
    {
        Some(index) => Err(format!(
            "written: {}\nprinted: {}",
            written.get(index).unwrap_or(&""),
            printed.get(index).unwrap_or(&"")
        )),
        None => Ok(()),
    }
}
