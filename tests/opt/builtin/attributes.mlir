// Strings, symbols, distinct attributes and those of unknown dialects.
// run: opt --allow-unregistered-dialect
"t.misc"() {a = "a\n\"\\\00é",
  b = @a::@"b c",
  c = unit,
  d = [unit, {x, "y z" = 1}],
  e = "s" : i32,
  f = (i32) -> ((i32) -> ()),
  g = strided<[?, 1], offset: ?>,
  h = #t.x<"a>", [1] -> b>,
  i = #t<"x">,
  j = #t<foo<1>>,
  k = #t.y : i32, "a-b" = !t<"q">,
  l = distinct[7]<42 : i32>,
  m = distinct[7]<42 : i32>,
  n = distinct[3]<>,
  o = @"1",
  p = [distinct[4]<"x">],
  q = #t.a_b.c} : () -> ()
// CHECK: #distinct = distinct[0]<42 : i32>
// CHECK: #distinct1 = distinct[1]<"x">
// CHECK: "t.misc"() {a = "a\0A\22\\\00\C3\A9", "a-b" = !t<"q">
// CHECK: b = @a::@"b c", c
// CHECK: d = [unit, {x, "y z" = 1 : i64}]
// CHECK: e = "s" : i32
// CHECK: f = (i32) -> ((i32) -> ())
// CHECK: g = strided<[?, 1], offset: ?>
// CHECK: h = #t.x<"a>", [1] -> b>
// CHECK: i = #t<"x">
// CHECK: j = #t.foo<1>
// CHECK: k = #t.y : i32
// CHECK: l = #distinct
// CHECK: m = #distinct
// CHECK: n = distinct[2]<>
// CHECK: o = @"1"
// CHECK: p = [#distinct1]
// CHECK: q = #t.a_b.c} : () -> ()

// -----
// Builtin types, and ops with several results.
// run: opt --allow-unregistered-dialect
%0:9 = "t.types"() : () -> (memref<2x?xf32, strided<[?, 1], offset: 4>, 3>, memref<*xf32, "x">, tensor<*xi1>, tensor<?x0xf32, "enc">, vector<2x[4]xindex>, vector<f32>, tuple<>, complex<f64>, memref<4xi8, 0>)
"t.use"(%0#3, %0) : (tensor<?x0xf32, "enc">, memref<2x?xf32, strided<[?, 1], offset: 4>, 3>) -> tuple<i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1>
%a, %b:2 = "t.many"() <[1]> : () -> (i1, si8, none)
// CHECK: !tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
// CHECK: %0:9 = "t.types"() : () -> (memref<2x?xf32, strided<[?, 1], offset: 4>, 3>, memref<*xf32, "x">, tensor<*xi1>, tensor<?x0xf32, "enc">, vector<2x[4]xindex>, vector<f32>, tuple<>, complex<f64>, memref<4xi8>)
// CHECK: %1 = "t.use"(%0#3, %0#0) : (tensor<?x0xf32, "enc">, memref<2x?xf32, strided<[?, 1], offset: 4>, 3>) -> !tuple
// CHECK: %2:3 = "t.many"() <[1]> : () -> (i1, si8, none)

// -----
// The dlti dialect.
// run: opt --allow-unregistered-dialect
"t.dlti"() {a = #dlti.map<"a" = 1, i32 = 2>,
  b = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"x" = 1 : i32>>,
  c = #dlti.dl_entry<"k", 1>,
  d = #dlti.function_pointer_alignment<32, function_dependent = true>,
  e = #dlti.dl_spec<>} : () -> ()
// CHECK: "t.dlti"() {a = #dlti.map<"a" = 1 : i64, i32 = 2 : i64>
// CHECK: b = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"x" = 1 : i32>>
// CHECK: c = #dlti.dl_entry<"k", 1 : i64>
// CHECK: d = #dlti.function_pointer_alignment<32, function_dependent = true>
// CHECK: e = #dlti.dl_spec<>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect | opt --allow-unregistered-dialect
// CHECK: tensor<2x!t.s->
"t.op"() : () -> tensor<2x!t.s->
