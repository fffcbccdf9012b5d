// run: opt --mlir-print-op-generic | opt
// CHECK: groups.nested (%0, %0), (), (%0) : (i32, i32), (), (i32)
// CHECK: groups.segments[%0 : i32]
// CHECK: %1 = groups.segments first %0[%0, %0 : i32, i32] -> f32
%0 = unrealized_conversion_cast to i32
groups.nested (%0, %0), (), (%0) : (i32, i32), (), (i32)
groups.segments[%0 : i32]
%1 = groups.segments first %0[%0, %0 : i32, i32] -> f32

// -----

// run: opt --mlir-print-op-generic | opt
// CHECK: formats.either fast
// CHECK: formats.either slow
// CHECK: formats.commas %0, low 1, high 2 : i32
// CHECK: formats.commas %0, high 2 : i32
// CHECK: %1 = formats.convert %0 : i32
// CHECK: %2 = formats.convert %0 : i32 to f32
%0 = unrealized_conversion_cast to i32
formats.either fast
formats.either slow
formats.commas %0, low 1, high 2 : i32
formats.commas %0, high 2 : i32
%1 = formats.convert %0 : i32
%2 = formats.convert %0 : i32 to f32

// -----

// run: opt --mlir-print-op-generic | opt
// CHECK: enums.open "<"
// CHECK: enums.open greater with data, run
// CHECK: %1 = definitions.make <start = 2, name = "a"> : !definitions.grid<2 x f32>
// CHECK: %2 = families.add %0, %0 : i32
// CHECK: %3 = names.match %0, %0, 1 : i32
// CHECK: %wide = hooks.widen %0 ** : i32
%0 = unrealized_conversion_cast to i32
enums.open "<"
enums.open greater with data, run
%1 = definitions.make <start = 2, name = "a"> : !definitions.grid<2 x f32>
%2 = families.add %0, %0 : i32
%3 = names.match %0, %0, 1 : i32
%wide = hooks.widen %0 ** : i32

// -----

// run: opt --mlir-print-op-generic | opt
// CHECK: groups.jump ^bb1(%0 : i32) or[^bb2, ^bb2]
// CHECK: } arms[{
// CHECK-NEXT: }, {
groups.cases {
  %0 = builtin.unrealized_conversion_cast to i32
  groups.jump ^bb1(%0 : i32) or [^bb2, ^bb2]
^bb1(%1: i32):
  groups.jump ^bb2 or []
^bb2:
  groups.jump ^bb2 or []
} arms [{}, {}]

// -----

// run: opt
// CHECK: defaults.all {level = 1 : ui32}
// CHECK: defaults.all {exact = false, level = 1 : ui32}
defaults.all {count = -3, exact = true, label = "none", side = 1 : i32, tags = []}
defaults.all {exact = false}

// -----

// run: opt
%0 = unrealized_conversion_cast to i32
// expected-error @+1 {{running needs an order from 'equal' up}}
enums.open "<" with run

// -----

// run: opt
%0 = unrealized_conversion_cast to i32
// expected-error @+1 {{a grid has rows}}
%1 = definitions.make <> : !definitions.grid<0 x f32>

// -----

// run: opt
%0 = unrealized_conversion_cast to i32
// expected-error @+1 {{'builder' must be the greater}}
%1 = names.match %0, %0, 1 {ir = 2 : i32} : i32

// -----

// run: opt
%0 = unrealized_conversion_cast to i32
// expected-error @+1 {{an even number}}
%1 = hooks.widen %0 * : i32

// -----

// run: opt
%0 = unrealized_conversion_cast to i32
// expected-error @+1 {{the step must be from 1 to 8}}
%1 = hooks.widen %0 : i32

// -----

// run: opt
%0 = unrealized_conversion_cast to i32
// expected-error @+1 {{only i32 can be doubled}}
%1 = hooks.widen %0 ** : i8

// -----

// Lists of unequal length have only the generic form, and so has an empty array.
// run: opt | opt
// CHECK: lists.bind with "a" = %0 : i32, "b" = %0 : i32
// CHECK-NEXT: "lists.bind"(%0) <{names = ["a", "b"]}> : (i32) -> ()
// CHECK-NEXT: "lists.bind"() <{names = []}> : () -> ()
// CHECK-NEXT: %1:2 = lists.make[1 : i32 -> f32, 2 : i32 -> i8]
// CHECK-NEXT: "lists.make"() <{sizes = []}> : () -> ()
%0 = unrealized_conversion_cast to i32
"lists.bind"(%0, %0) <{names = ["a", "b"]}> : (i32, i32) -> ()
"lists.bind"(%0) <{names = ["a", "b"]}> : (i32) -> ()
"lists.bind"() <{names = []}> : () -> ()
%1:2 = lists.make [1 : i32 -> f32, 2 : i32 -> i8]
"lists.make"() <{sizes = []}> : () -> ()

// -----

// run: opt
// expected-error @+1 {{'sizes' of 'lists.make' must be an array whose elements are each a number of type i32, but is [1]}}
%0 = lists.make [1 -> f32]

// -----

// run: opt
%0 = unrealized_conversion_cast to i1
hooks.vote (%0)
// expected-error @+1 {{could end in a tie}}
hooks.vote (%0, %0)

// -----

// run: opt
%0 = unrealized_conversion_cast to i1
// expected-error @+1 {{301 is passed to a function that takes i8}}
hooks.vote (%0) {rounds = 301}

// -----

// Flags that have no case for zero.
// run: opt | opt
// CHECK: enums.paint ""
"enums.paint"() <{colour = 0 : i32}> : () -> ()

// -----

// A space stays wherever two tokens would run together, and a type named like a builtin one
// keeps its prefix.
// run: opt | opt
// CHECK: spacing.touching of 4 3px !spacing.index ...
// CHECK-NEXT: spacing.skipped done {note = !spacing.open<- >}
spacing.touching of 4 3 px !spacing.index ...
spacing.skipped done {note = !spacing.open<- >}

// -----

// run: opt
// CHECK-UNCHANGED
endings.marked<rows = [[1], [2]]> #endings.mark {other = 1 : i32}
endings.marked<rows = 1 : i64, [2]> #endings.mark {other = !endings.named<"alone">}
endings.angled !endings.plain <1> {other = #endings<dashed 2 - >}
