//! The grammar of LLVM's data layout strings, checked here because this crate has no LLVM to ask.

use crate::{Error, Result, bail};

/// Checks a layout such as `e-p:64:64-i64:64-n8:16:32:64`.
pub(super) fn verify(layout: &str) -> Result<()> {
    if layout.is_empty() {
        return Ok(());
    }
    layout.split('-').try_for_each(|part| {
        verify_part(part).map_err(|error| {
            Error::new(format!(
                "the data layout \"{layout}\" is invalid: in \"{part}\", {}",
                error.message()
            ))
        })
    })
}

fn verify_part(part: &str) -> Result<()> {
    if let Some(spaces) = part.strip_prefix("ni:") {
        return spaces
            .split(':')
            .try_for_each(|space| number(space, 1).map(drop));
    }
    let (letter, rest) = part.split_at_checked(1).unwrap_or_default();
    match (letter, &Vec::from_iter(rest.split(':'))[..]) {
        // `s` is obsolete, and LLVM skips whatever follows it.
        ("e" | "E", [""]) | ("s", _) | ("m", ["", "a" | "e" | "l" | "m" | "o" | "w" | "x"]) => {}
        ("A" | "G" | "P", [space]) => drop(number(space, 0)?),
        ("S", [bits]) => drop(alignment(bits)?),
        ("F", [rule]) if rule.starts_with(['i', 'n']) => drop(alignment(&rule[1..])?),
        ("n", widths) => widths
            .iter()
            .try_for_each(|width| number(width, 1).map(drop))?,
        ("a", ["" | "0", "0"]) => {}
        ("a", ["" | "0", "0", preferred]) => drop(alignment(preferred)?),
        ("a", ["" | "0", alignments @ ..]) => drop(required_alignment(alignments)?),
        ("i" | "f" | "v", [width, alignments @ ..]) => {
            let width = number(width, 1)?;
            let required = required_alignment(alignments)?;
            if (letter, width) == ("i", 8) && required != 8 {
                bail!("i8 must be aligned to 8 bits");
            }
        }
        ("p", [space, width, rest @ ..]) if rest.len() <= 3 => {
            verify_pointer_space(space)?;
            let width = number(width, 1)?;
            required_alignment(rest.get(..2).unwrap_or(rest))?;
            if let Some(index) = rest.get(2)
                && number(index, 1)? > width
            {
                bail!("the index cannot be wider than the pointer");
            }
        }
        _ => bail!("the letter is unknown, or has the wrong fields after it"),
    }
    Ok(())
}

/// Checks what follows `p`: flags, a number and a name in parentheses, each of them optional.
fn verify_pointer_space(text: &str) -> Result<()> {
    let unnamed = text
        .strip_suffix(')')
        .and_then(|text| text.split_once('('))
        .map_or(text, |(before, _)| before);
    let digits = unnamed.trim_start_matches(['e', 'u']);
    let has_flags = digits != unnamed;
    if has_flags || !digits.is_empty() {
        number(digits, has_flags.into())?;
    }
    Ok(())
}

/// Reads a required alignment, and checks the preferred one that may follow it.
fn required_alignment(alignments: &[&str]) -> Result<u32> {
    let ([required, preferred] | [required @ preferred]) = *alignments else {
        bail!("expected an alignment, and perhaps a preferred one");
    };
    let required = alignment(required)?;
    if alignment(preferred)? < required {
        bail!("the preferred alignment is below the required one");
    }
    Ok(required)
}

fn alignment(text: &str) -> Result<u32> {
    match number(text, 0)? {
        bits @ 8..0x1_0000 if bits.is_power_of_two() => Ok(bits),
        bits => bail!("the alignment {bits} is not a power of two from 8 to 32768"),
    }
}

/// Reads a width or an address space, both of which LLVM keeps in 24 bits.
fn number(text: &str, least: u32) -> Result<u32> {
    match text.parse() {
        Ok(number) if (least..1 << 24).contains(&number) && !text.starts_with('+') => Ok(number),
        _ => bail!("\"{text}\" is not a number from {least} to 2^24 - 1"),
    }
}
