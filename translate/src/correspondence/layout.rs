//! The parts of LLVM's layout string that are not about a type, and the `dlti` entry for each.

/// What follows a part's prefix, and how the entry holds it.
#[derive(Clone, Copy)]
pub enum Form {
    /// Nothing. The entry is this string.
    Word(&'static str),
    /// A colon and a letter, which the entry holds as a string.
    Letter,
    /// An address space. LLVM assumes zero.
    AddressSpace,
    /// An alignment in bits. Zero says nothing.
    Bits,
    /// The same, in a `#dlti.function_pointer_alignment` with this flag.
    FunctionAlignment { function_dependent: bool },
    /// Widths with colons between them, which the entry holds as an array.
    Widths,
}

/// Each part's prefix, its entry's key, and its form.
#[rustfmt::skip]
pub const NAMED_PARTS: &[(&str, &str, Form)] = &[
    ("e", "dlti.endianness", Form::Word("little")),
    ("E", "dlti.endianness", Form::Word("big")),
    ("m", "dlti.mangling_mode", Form::Letter),
    ("P", "dlti.program_memory_space", Form::AddressSpace),
    ("G", "dlti.global_memory_space", Form::AddressSpace),
    ("A", "dlti.alloca_memory_space", Form::AddressSpace),
    ("S", "dlti.stack_alignment", Form::Bits),
    ("Fi", "dlti.function_pointer_alignment", Form::FunctionAlignment { function_dependent: false }),
    ("Fn", "dlti.function_pointer_alignment", Form::FunctionAlignment { function_dependent: true }),
    ("n", "dlti.legal_int_widths", Form::Widths),
];
