//! A concurrent, append-only table that gives equal attributes one 32-bit handle.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Spelling;
use crate::attribute::{Attribute, AttributeKind, LocationKind};

const SHARDS: usize = 16;

const RECENT_SLOTS: usize = 1 << 13;

pub(crate) struct Entry {
    pub kind: AttributeKind,
    /// Whether the attribute or anything in it prints as an alias. Most do not, which lets the
    /// printer skip them when it collects aliases.
    pub holds_alias: bool,
    /// How many parts it prints as. An identified type counts as one until it has its body.
    pub size: AtomicU32,
}

/// Reads take no lock, nor does finding what was asked for lately. All else locks one shard.
pub(crate) struct Interner {
    entries: boxcar::Vec<Entry>,
    shards: [Mutex<HashTable<(u32, Attribute)>>; SHARDS],
    /// Half of a hash, and the index of an attribute that has it. The other half picks the slot.
    recent: Box<[AtomicU64]>,
    hasher: RandomState,
    has_aliased_type: AtomicBool,
    has_location_metadata: AtomicBool,
    stored_bytes: AtomicUsize,
}

impl Default for Interner {
    fn default() -> Self {
        Self {
            entries: boxcar::Vec::new(),
            shards: Default::default(),
            recent: (0..RECENT_SLOTS).map(|_| AtomicU64::new(0)).collect(),
            hasher: RandomState::default(),
            has_aliased_type: AtomicBool::new(false),
            has_location_metadata: AtomicBool::new(false),
            stored_bytes: AtomicUsize::new(0),
        }
    }
}

impl Interner {
    /// Whether any type so far prints with an alias in it, which is rare.
    pub fn has_aliased_type(&self) -> bool {
        self.has_aliased_type.load(Ordering::Relaxed)
    }

    pub fn has_location_metadata(&self) -> bool {
        self.has_location_metadata.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn entry(&self, attribute: Attribute) -> &Entry {
        &self.entries[attribute.index()]
    }

    /// About how many bytes all attributes take.
    pub fn stored_bytes(&self) -> usize {
        self.stored_bytes.load(Ordering::Relaxed)
    }

    fn add_size(&self, size: u32, child: Attribute) -> u32 {
        let child = self.entry(child);
        let written_out = || child.size.load(Ordering::Relaxed);
        size.saturating_add(child.kind.alias_name().map_or_else(written_out, |_| 1))
    }

    /// Counts the body that an identified type is being given towards its size.
    pub fn measure_body(&self, identified: Attribute, body: &[Option<Attribute>]) {
        let size = body
            .iter()
            .flatten()
            .fold(1, |size, &child| self.add_size(size, child));
        self.entry(identified).size.store(size, Ordering::Relaxed);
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
            |bytes, known| match known {
                AttributeKind::String(text) => Spelling(text) == Spelling(bytes),
                _ => false,
            },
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
        let slot = &self.recent[(hash >> 32) as usize % RECENT_SLOTS];
        let recent = slot.load(Ordering::Acquire);
        let index = (recent >> 32) as usize;
        if recent as u32 == hash as u32
            && self
                .entries
                .get(index)
                .is_some_and(|entry| matches(&key, &entry.kind))
        {
            return Attribute::new(index);
        }

        // The table keeps 32 bits of each hash, so that growing it reads no entries.
        let spread = |short: u32| u64::from(short) << 32 | u64::from(short);
        let short = hash as u32;
        let mut shard = self.shards[(hash >> 32) as usize % SHARDS]
            .lock()
            .expect("interning does not panic");
        let found = shard.find(spread(short), |&(known_hash, known)| {
            known_hash == short && matches(&key, &self.entry(known).kind)
        });
        let attribute = found.map(|&(_, known)| known).unwrap_or_else(|| {
            let new = Attribute::new(self.entries.push(self.new_entry(into_kind(key))));
            shard.insert_unique(spread(short), (short, new), |&(short, _)| spread(short));
            new
        });
        slot.store(
            (attribute.index() as u64) << 32 | u64::from(short),
            Ordering::Release,
        );
        attribute
    }

    fn new_entry(&self, kind: AttributeKind) -> Entry {
        let mut holds_alias = kind.alias_name().is_some();
        let mut bytes = kind.payload_size();
        let mut size = 1 + bytes.min(1 << 20) as u32 / 16;
        kind.for_each_child(|child| {
            holds_alias |= self.entry(child).holds_alias;
            size = self.add_size(size, child);
            bytes += size_of::<Attribute>();
        });
        self.stored_bytes.fetch_add(bytes, Ordering::Relaxed);
        if holds_alias && matches!(kind, AttributeKind::Type(_)) {
            self.has_aliased_type.store(true, Ordering::Relaxed);
        }
        if let AttributeKind::Location(LocationKind::Fused { metadata, .. }) = &kind
            && metadata.is_some()
            && !self.has_location_metadata()
        {
            self.has_location_metadata.store(true, Ordering::Relaxed);
        }
        Entry {
            kind,
            holds_alias,
            size: size.into(),
        }
    }
}
