//! A concurrent, append-only table that gives equal attributes one 32-bit handle.

use std::hash::BuildHasher;
use std::sync::Mutex;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::attribute::{Attribute, AttributeKind};

const SHARDS: usize = 16;

pub(crate) struct Entry {
    pub kind: AttributeKind,
    /// Whether the attribute or anything in it prints as an alias. Most do not, which lets the
    /// printer skip them when it collects aliases.
    pub holds_alias: bool,
}

/// Reads take no lock. Insertions lock one shard, chosen by the hash.
#[derive(Default)]
pub(crate) struct Interner {
    entries: boxcar::Vec<Entry>,
    shards: [Mutex<HashTable<(u32, Attribute)>>; SHARDS],
    hasher: RandomState,
}

impl Interner {
    #[inline]
    pub fn entry(&self, attribute: Attribute) -> &Entry {
        &self.entries[attribute.index()]
    }

    pub fn intern(&self, kind: AttributeKind) -> Attribute {
        if let AttributeKind::String(bytes) = &kind {
            return self.intern_string(bytes);
        }
        self.find_or_add(
            self.hasher.hash_one(&kind),
            kind,
            |kind, known| kind == known,
            |kind| kind,
        )
    }

    /// Allocates only for a string that is new.
    pub fn intern_string(&self, bytes: &[u8]) -> Attribute {
        self.find_or_add(
            self.hasher.hash_one(bytes),
            bytes,
            |bytes, known| matches!(known, AttributeKind::String(text) if **text == **bytes),
            |bytes| AttributeKind::String(bytes.into()),
        )
    }

    fn find_or_add<Key>(
        &self,
        hash: u64,
        key: Key,
        matches: impl Fn(&Key, &AttributeKind) -> bool,
        into_kind: impl FnOnce(Key) -> AttributeKind,
    ) -> Attribute {
        // The table keeps 32 bits of each hash, so that growing it reads no entries.
        let spread = |short: u32| u64::from(short) << 32 | u64::from(short);
        let short = hash as u32;
        let mut shard = self.shards[(hash >> 32) as usize % SHARDS]
            .lock()
            .expect("interning does not panic");
        let found = shard.find(spread(short), |&(known_hash, known)| {
            known_hash == short && matches(&key, &self.entry(known).kind)
        });
        if let Some(&(_, known)) = found {
            return known;
        }
        let kind = into_kind(key);
        let mut holds_alias = kind.alias_name().is_some();
        kind.for_each_child(|child| holds_alias |= self.entry(child).holds_alias);
        let attribute = Attribute::new(self.entries.push(Entry { kind, holds_alias }));
        shard.insert_unique(spread(short), (short, attribute), |&(short, _)| {
            spread(short)
        });
        attribute
    }
}
