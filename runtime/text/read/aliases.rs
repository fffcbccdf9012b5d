//! The aliases that a text has defined.

use foldhash::HashMap;

use crate::Attribute;
use crate::context::Spelling;

/// How many empty places in the tables each alias may account for, on average.
const SPARE_PLACES: usize = 64;

/// Attributes by their aliases, sigil included.
///
/// Debug info has hundreds of thousands, nearly all a stem and the next number, as in `#loc12`.
/// Tables of those are a fraction of the size of a hash map, and so stay in the cache.
#[derive(Clone, Default)]
pub(super) struct Aliases<'a> {
    numbered: HashMap<Spelling<'a>, Vec<Option<Attribute>>>,
    others: HashMap<Spelling<'a>, Attribute>,
    spare_places: usize,
}

/// The stem and the number of a name that ends in one.
#[inline]
fn split(name: &[u8]) -> Option<(Spelling<'_>, usize)> {
    let digits = name
        .iter()
        .rev()
        .take(8)
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let (stem, digits) = name.split_at(name.len() - digits);
    let number = || {
        digits
            .iter()
            .fold(0, |number, digit| number * 10 + usize::from(digit - b'0'))
    };
    matches!(digits, [b'1'..=b'9', ..]).then(|| (Spelling(stem), number()))
}

impl<'a> Aliases<'a> {
    #[inline]
    pub fn get(&self, name: &'a [u8]) -> Option<Attribute> {
        split(name)
            .and_then(|(stem, number)| *self.numbered.get(&stem)?.get(number)?)
            .or_else(|| self.others.get(&Spelling(name)).copied())
    }

    /// Defines a name that is not defined yet.
    pub fn insert(&mut self, name: &'a [u8], value: Attribute) {
        self.spare_places += SPARE_PLACES;
        if let Some((stem, number)) = split(name)
            && let table = self.numbered.entry(stem).or_default()
            && number < table.len() + self.spare_places
        {
            self.spare_places -= number.saturating_sub(table.len());
            table.resize(table.len().max(number + 1), None);
            table[number] = Some(value);
        } else {
            self.others.insert(Spelling(name), value);
        }
    }
}
