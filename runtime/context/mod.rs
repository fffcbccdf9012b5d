//! The [`Context`]: the registered dialects and the interned attributes and types.

mod interner;
mod spelling;

pub(crate) use spelling::Spelling;

use std::any::Any;
use std::sync::atomic::{AtomicU32, Ordering};

use foldhash::HashMap;

use crate::attribute::{Attribute, AttributeKind, Name};
use crate::definition::{DefinitionInfo, DialectInfo, OpInfo};
use interner::Interner;

/// What modules share: the dialects they may use, and every attribute and type made so far.
///
/// Interning takes `&self` and is safe across threads. Nothing is freed before the context is.
/// A handle means nothing in another context: using it there panics or names something else.
pub struct Context {
    pub(crate) interner: Interner,
    dialects: Vec<&'static DialectInfo>,
    ops: HashMap<Spelling<'static>, &'static OpInfo>,
    types: HashMap<&'static [u8], &'static DefinitionInfo>,
    attributes: HashMap<&'static [u8], &'static DefinitionInfo>,
    next_identity: AtomicU32,
    caches: boxcar::Vec<Box<dyn Any + Send + Sync>>,
    /// Whether ops, types and attributes of unknown dialects are accepted.
    pub allow_unregistered_dialects: bool,
    /// Whether large modules are read, verified and printed on all cores. The results are the same.
    pub allow_threads: bool,
}

impl Context {
    /// Makes a context that knows `builtin` and the given dialects.
    pub fn new(dialects: &[&'static DialectInfo]) -> Self {
        let mut context = Self {
            interner: Interner::default(),
            dialects: Vec::new(),
            ops: HashMap::default(),
            types: HashMap::default(),
            attributes: HashMap::default(),
            next_identity: AtomicU32::new(0),
            caches: boxcar::Vec::new(),
            allow_unregistered_dialects: false,
            allow_threads: true,
        };
        crate::attribute::intern_constants(&context);
        context.register(&crate::dialects::builtin::DIALECT);
        for dialect in dialects {
            context.register(dialect);
        }
        context
    }

    fn register(&mut self, dialect: &'static DialectInfo) {
        if let Some(known) = self.dialect(dialect.name.as_bytes()) {
            assert!(
                std::ptr::eq(known, dialect),
                "two dialects are called `{}`",
                dialect.name
            );
            return;
        }
        self.dialects.push(dialect);
        let by_name = |info: &&'static DefinitionInfo| (info.name.as_bytes(), *info);
        self.ops.extend(
            dialect
                .ops
                .iter()
                .map(|info| (Spelling(info.name.as_bytes()), *info)),
        );
        self.types.extend(dialect.types.iter().map(by_name));
        self.attributes
            .extend(dialect.attributes.iter().map(by_name));
    }

    /// The registered dialects, `builtin` first.
    pub fn dialects(&self) -> &[&'static DialectInfo] {
        &self.dialects
    }

    /// Finds a dialect by its name.
    pub fn dialect(&self, name: &[u8]) -> Option<&'static DialectInfo> {
        self.dialects
            .iter()
            .copied()
            .find(|dialect| dialect.name.as_bytes() == name)
    }

    /// Finds the dialect of a name such as `llvm.add`.
    pub fn dialect_of(&self, qualified_name: &[u8]) -> Option<&'static DialectInfo> {
        self.dialect(&qualified_name[..memchr::memchr(b'.', qualified_name)?])
    }

    /// Finds an op by its full name.
    #[inline]
    pub fn op_info(&self, name: &[u8]) -> Option<&'static OpInfo> {
        let ops: &HashMap<Spelling, _> = &self.ops;
        ops.get(&Spelling(name)).copied()
    }

    /// Finds a dialect's type by its full name, without the `!`.
    pub fn type_info(&self, name: &[u8]) -> Option<&'static DefinitionInfo> {
        self.types.get(name).copied()
    }

    /// Finds a dialect's attribute by its full name, without the `#`.
    pub fn attribute_info(&self, name: &[u8]) -> Option<&'static DefinitionInfo> {
        self.attributes.get(name).copied()
    }

    /// Returns the one handle for `kind`, which must keep the rules that its variant documents.
    pub fn intern(&self, kind: AttributeKind) -> Attribute {
        self.interner.intern(kind)
    }

    /// Interns a string.
    pub fn name(&self, text: impl AsRef<[u8]>) -> Name {
        Name(self.interner.intern_string(text.as_ref()))
    }

    /// Whether any fused location so far has metadata. If none has, no op is in a debug-info scope.
    #[doc(hidden)]
    pub fn has_location_metadata(&self) -> bool {
        self.interner.has_location_metadata()
    }

    /// The context's own `T`, made on first use. A dialect keeps there what it has worked out
    /// about types and attributes. Threads that race for the first use may each get their own.
    pub fn cache<T: Any + Default + Send + Sync>(&self) -> &T {
        let known = self
            .caches
            .iter()
            .find_map(|(_, cache)| cache.downcast_ref());
        known.unwrap_or_else(|| {
            let made = &self.caches[self.caches.push(Box::new(T::default()))];
            made.downcast_ref().expect("it was made a moment ago")
        })
    }

    /// Makes an attribute that equals no other, whatever it refers to.
    pub fn distinct(&self, referenced: Attribute) -> Attribute {
        let identity = self.next_identity.fetch_add(1, Ordering::Relaxed);
        self.intern(AttributeKind::Distinct {
            identity,
            referenced,
        })
    }
}
