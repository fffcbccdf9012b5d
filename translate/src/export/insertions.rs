//! Insertions of constants into constants, put off until their result is needed.
//!
//! A large initializer is written as a chain of `insertvalue`. LLVM's constants are immutable and
//! never freed, so making each link of the chain would take quadratic time and memory.

use foldhash::HashMap;
use opforge::{Result, Value, bail};
use smallvec::SmallVec;

use crate::llvm;

/// The indices that lead to a member of an aggregate.
pub(super) type Path = SmallVec<[u32; 4]>;

/// A constant aggregate.
#[derive(Clone, Copy)]
pub(super) enum Container<'a> {
    Made(llvm::Value<'a>),
    /// The result of the insertion at this position.
    Deferred(usize),
}

struct Insertion<'a> {
    container: Container<'a>,
    path: Path,
    member: llvm::Value<'a>,
}

/// The insertions that have been put off.
#[derive(Default)]
pub(super) struct Insertions<'a> {
    all: Vec<Insertion<'a>>,
    results: HashMap<Value, usize>,
}

impl<'a> Insertions<'a> {
    /// What `value` stands for, if it is the result of an insertion that has not been made.
    pub fn get(&self, value: Value) -> Option<Container<'a>> {
        self.results.get(&value).copied().map(Container::Deferred)
    }

    /// Notes that `result` is `container` with `member` at `path`, which exists.
    pub fn defer(
        &mut self,
        result: Value,
        container: Container<'a>,
        path: Path,
        member: llvm::Value<'a>,
    ) {
        self.results.insert(result, self.all.len());
        self.all.push(Insertion {
            container,
            path,
            member,
        });
    }

    /// Makes the constant for `value`, if that has been put off, and forgets that it was.
    pub fn make(&mut self, value: Value) -> Result<Option<llvm::Value<'a>>> {
        let Some(last) = self.results.remove(&value) else {
            return Ok(None);
        };
        let mut container = Container::Deferred(last);
        let mut chain = Vec::new();
        let mut draft = loop {
            match container {
                Container::Made(start) => break Draft::Finished(start),
                Container::Deferred(position) => {
                    chain.push(&self.all[position]);
                    container = self.all[position].container;
                }
            }
        };
        for insertion in chain.into_iter().rev() {
            draft.insert(&insertion.path, insertion.member)?;
        }
        // Chains that pass through here now start here.
        let made = draft.finish();

        self.all[last] = Insertion {
            container: Container::Made(made),
            path: Path::new(),
            member: made,
        };
        Ok(Some(made))
    }
}

/// A constant aggregate that can be changed in place.
enum Draft<'a> {
    Finished(llvm::Value<'a>),
    Open(llvm::Type<'a>, Vec<Draft<'a>>),
}

impl<'a> Draft<'a> {
    /// Replaces the member at `path`, which exists.
    fn insert(&mut self, path: &[u32], member: llvm::Value<'a>) -> Result<()> {
        let mut place = self;
        for &index in path {
            place = &mut place.open()?[index as usize];
        }
        *place = Self::Finished(member);
        Ok(())
    }

    fn open(&mut self) -> Result<&mut [Self]> {
        match *self {
            Self::Open(_, ref mut members) => Ok(members),
            Self::Finished(whole) => {
                let members = (0..whole.ty().listed_member_count()?)
                    .map(|index| whole.member(index).map(Self::Finished));
                let Some(members) = members.collect() else {
                    bail!("cannot take the constant '{whole}' apart");
                };
                *self = Self::Open(whole.ty(), members);
                self.open()
            }
        }
    }

    fn finish(self) -> llvm::Value<'a> {
        match self {
            Self::Finished(value) => value,
            Self::Open(ty, members) => {
                ty.aggregate(&Vec::from_iter(members.into_iter().map(Self::finish)))
            }
        }
    }
}
