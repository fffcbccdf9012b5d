//! How each kind of value is written where a format says `$name`.

use crate::definition::Slot;
use crate::{
    ArrayOf, Attribute, AttributeKind, AttributeValue, DenseI32Array, DenseI64Array, Dictionary,
    Fields, Float, FloatKind, Location, Name, Parser, Printer, Result, Symbol, SymbolPath, Type,
    Unit,
};

/// A value that has a short form, which omits what its kind already says: `4` for `4 : i32`,
/// `<id = 1>` for `#llvm.blocktag<id = 1>`.
pub trait Syntax: AttributeValue {
    /// Whether a value comes next. Nothing is consumed.
    fn starts(parser: &mut Parser) -> bool;

    /// Reads a value.
    fn parse(parser: &mut Parser) -> Result<Self>;

    /// Prints the value.
    fn print(self, printer: &mut Printer);
}

/// Values that are written as they are in an attribute dictionary.
macro_rules! in_full {
    ($($value:ty, $noun:literal, |$parser:ident| $starts:expr;)*) => {$(
        impl Syntax for $value {
            fn starts($parser: &mut Parser) -> bool {
                $starts
            }

            fn parse(parser: &mut Parser) -> Result<Self> {
                if !Self::starts(parser) && !parser.at("#") {
                    return Err(parser.expected($noun));
                }
                parser.attribute_of($noun)
            }

            fn print(self, printer: &mut Printer) {
                printer.attribute(self.to_attribute(printer.context()));
            }
        }
    )*};
}

in_full! {
    Attribute, "an attribute", |parser| parser.at_attribute();
    Unit, "'unit'", |parser| parser.at_keyword("unit");
    bool, "'true' or 'false'", |parser| parser.at_keyword("true") || parser.at_keyword("false");
    Type, "a type", |parser| parser.at_type();
    Symbol, "a symbol such as '@name'", |parser| parser.at("@");
    SymbolPath, "a symbol such as '@name'", |parser| parser.at("@");
    Dictionary, "a dictionary", |parser| parser.at("{");
    Location, "a location", |parser| parser.at_keyword("loc") || parser.at("#");
}

impl Syntax for Name {
    fn starts(parser: &mut Parser) -> bool {
        parser.at("\"")
    }

    fn parse(parser: &mut Parser) -> Result<Self> {
        if parser.at("#") {
            parser.attribute_of("a string")
        } else {
            parser.name()
        }
    }

    fn print(self, printer: &mut Printer) {
        printer.string(self.bytes(printer.context()));
    }
}

impl<T: AttributeValue> Syntax for ArrayOf<T> {
    fn starts(parser: &mut Parser) -> bool {
        parser.at("[")
    }

    /// The field's constraint checks the elements, and has better words for a wrong one.
    fn parse(parser: &mut Parser) -> Result<Self> {
        let array: ArrayOf<Attribute> = parser.attribute_of("an array")?;
        Ok(Self::from_checked(
            parser.context(),
            array.to_attribute(parser.context()),
        ))
    }

    fn print(self, printer: &mut Printer) {
        printer.attribute(self.to_attribute(printer.context()));
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Syntax for $integer {
            fn starts(parser: &mut Parser) -> bool {
                parser.at_integer()
            }

            fn parse(parser: &mut Parser) -> Result<Self> {
                parser.integer()
            }

            fn print(self, printer: &mut Printer) {
                printer.number(self);
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, u32, u64);

impl Syntax for f64 {
    fn starts(parser: &mut Parser) -> bool {
        parser.at_integer()
    }

    fn parse(parser: &mut Parser) -> Result<Self> {
        if parser.at("#") {
            parser.attribute_of("an f64")
        } else {
            parser.double()
        }
    }

    fn print(self, printer: &mut Printer) {
        printer.text(&Float::from_bits(self.to_bits().into()).literal(FloatKind::F64));
    }
}

macro_rules! dense_arrays {
    ($($array:ty: $element:ty),*) => {$(
        impl Syntax for $array {
            fn starts(parser: &mut Parser) -> bool {
                parser.at("[")
            }

            fn parse(parser: &mut Parser) -> Result<Self> {
                if parser.at_keyword("array") || parser.at("#") {
                    return parser.attribute_of("a dense array of this element type");
                }
                let elements = parser.delimited("[", "]", Parser::integer::<$element>)?;
                Ok(Self::new(parser.context(), elements))
            }

            fn print(self, printer: &mut Printer) {
                printer.text("[");
                printer.separated(self.values(printer.context()), |printer, &element| printer.number(element));
                printer.text("]");
            }
        }
    )*};
}

dense_arrays!(DenseI32Array: i32, DenseI64Array: i64);

/// How one `name = value` of a `struct(...)` is read and printed.
#[doc(hidden)]
pub struct StructEntry {
    pub(super) slot: usize,
    pub(super) parse: fn(&mut Parser) -> Result<Attribute>,
    pub(super) print: fn(&mut Printer, Attribute),
}

impl<T: Syntax> Slot<T> {
    /// The entry for this slot.
    #[doc(hidden)]
    pub const fn entry(self) -> StructEntry {
        StructEntry {
            slot: self.index(),
            parse: |parser| Ok(T::parse(parser)?.to_attribute(parser.context())),
            print: |printer, value| T::from_checked(printer.context(), value).print(printer),
        }
    }
}

impl<T: Syntax> Slot<ArrayOf<T>> {
    /// The entry for this slot, which holds a `List`. It may be written in brackets.
    #[doc(hidden)]
    pub const fn list_entry(self) -> StructEntry {
        StructEntry {
            slot: self.index(),
            parse: |parser| {
                let has_brackets = parser.eat("[");
                let list = parser.elements(T::starts, T::parse)?;
                if has_brackets {
                    parser.expect("]")?;
                }
                Ok(list.to_attribute(parser.context()))
            },
            print: |printer, list| {
                let context = printer.context();
                // The bracket of a first element would be taken for that of the list.
                let first = ArrayOf::<Attribute>::from_checked(context, list).get(context, 0);
                let needs_brackets = first.is_some_and(|first| {
                    use AttributeKind::{Array, DenseArray};
                    matches!(first.kind(context), Array(_) | DenseArray(..))
                });
                printer.text(if needs_brackets { "[" } else { "" });
                printer.elements(ArrayOf::<T>::from_checked(context, list));
                printer.text(if needs_brackets { "]" } else { "" });
            },
        }
    }
}
