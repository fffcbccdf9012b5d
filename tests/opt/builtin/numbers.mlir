// A float prints in the shortest spelling that reads back as the same bits.
// run: opt --allow-unregistered-dialect
"t.floats"() {a = 0.1 : f16,
  b = 0.1 : bf16,
  c = 0.1 : f32,
  d = 0.1,
  e = 3.14159265358979 : f64,
  f = 16777216.0 : f32,
  g = 1.0e100,
  h = 0x7FF0000000000000 : f64,
  i = 0x7FC00001 : f32,
  j = -0.0,
  k = 123456789.0 : f64,
  l = 1.17549435E-38 : f32,
  m = 0.5 : f80,
  n = 0.5 : f128,
  o = 4.9e-324,
  p = 1.0e400,
  q = 0.3 : tf32,
  r = 0.00012345678,
  s = 1234567.875 : f32, t= 1.0e39 : f32,
  u = 0x4000C90FDAA22168C235 : f80,
  v = 65504.0 : f16,
  w = 100000000000000000000.0} : () -> ()
// CHECK: "t.floats"() {a = 9.997550e-02 : f16
// CHECK: b = 1.000980e-01 : bf16
// CHECK: c = 1.000000e-01 : f32
// CHECK: d = 1.000000e-01 : f64
// CHECK: e = 3.14159265358979 : f64
// CHECK: f = 0x4B800000 : f32
// CHECK: g = 1.000000e+100 : f64
// CHECK: h = 0x7FF0000000000000 : f64
// CHECK: i = 0x7FC00001 : f32
// CHECK: j = -0.000000e+00 : f64
// CHECK: k = 0x419D6F3454000000 : f64
// CHECK: l = 1.17549435E-38 : f32
// CHECK: m = 5.000000e-01 : f80
// CHECK: n = 5.000000e-01 : f128
// CHECK: o = 4.940660e-324 : f64
// CHECK: p = 0x7FF0000000000000 : f64
// CHECK: q = 3.000490e-01 : tf32
// CHECK: r = 1.2345678000000001E-4 : f64
// CHECK: s = 1234567.88 : f32
// CHECK: t = 0x7F800000 : f32
// CHECK: u = 3.14159265358979323851 : f80
// CHECK: v = 6.550400e+04 : f16
// CHECK: w = 1.000000e+20 : f64} : () -> ()

// -----
// The small formats round, overflow and lose their signs each in their own way.
// run: opt --allow-unregistered-dialect
"t.tiny"() {a = 1.3 : f4E2M1FN,
  b = 100.0 : f4E2M1FN,
  c = 0.3 : f6E2M3FN,
  d = -0.3 : f6E3M2FN,
  e = 0.3 : f8E3M4,
  f = 0.3 : f8E4M3,
  g = 448.0 : f8E4M3FN,
  h = 1000.0 : f8E4M3FN,
  i = -0.0 : f8E4M3FNUZ,
  j = 0.3 : f8E4M3B11FNUZ,
  k = 1.0e9 : f8E5M2,
  l = 0.3 : f8E5M2FNUZ,
  m = 0.25 : f8E8M0FNU,
  n = 3.0 : f8E8M0FNU,
  o = 0.001 : f8E4M3FN,
  p = 1.0e9 : f8E5M2FNUZ,
  q = 0xFF : f8E8M0FNU} : () -> ()
// CHECK: "t.tiny"() {a = 1.500000e+00 : f4E2M1FN
// CHECK: b = 6.000000e+00 : f4E2M1FN
// CHECK: c = 2.500000e-01 : f6E2M3FN
// CHECK: d = -3.125000e-01 : f6E3M2FN
// CHECK: e = 2.968750e-01 : f8E3M4
// CHECK: f = 3.125000e-01 : f8E4M3
// CHECK: g = 4.480000e+02 : f8E4M3FN
// CHECK: h = 0x7F : f8E4M3FN
// CHECK: i = 0.000000e+00 : f8E4M3FNUZ
// CHECK: j = 3.125000e-01 : f8E4M3B11FNUZ
// CHECK: k = 0x7C : f8E5M2
// CHECK: l = 3.125000e-01 : f8E5M2FNUZ
// CHECK: m = 2.500000e-01 : f8E8M0FNU
// CHECK: n = 4.000000e+00 : f8E8M0FNU
// CHECK: o = 1.953130e-03 : f8E4M3FN
// CHECK: p = 0x80 : f8E5M2FNUZ
// CHECK: q = 0xFF : f8E8M0FNU} : () -> ()

// -----
// Integers of any width print in the range of their type.
// run: opt --allow-unregistered-dialect
"t.integers"() {a = 255 : i8,
  b = 255 : ui8,
  c = -128 : si8,
  d = 1 : i1,
  e = -1 : i1,
  f = 0 : i0,
  g = 340282366920938463463374607431768211455 : i128,
  h = 18446744073709551615 : ui64,
  i = 0xFF : index,
  j = [1, 2 : i32, 1.0, 2.0 : f32, 0x7FF0000000000000 : f64],
  k = 1 : ui1,
  l = -1 : si1,
  m = 18446744073709551615,
  n = -9223372036854775808} : () -> ()
// CHECK: "t.integers"() {a = -1 : i8
// CHECK: b = 255 : ui8
// CHECK: c = -128 : si8
// CHECK: d = true
// CHECK: e = true
// CHECK: f = 0 : i0
// CHECK: g = -1 : i128
// CHECK: h = 18446744073709551615 : ui64
// CHECK: i = 255 : index
// CHECK: j = [1, 2 : i32, 1.000000e+00, 2.000000e+00 : f32, 0x7FF0000000000000 : f64]
// CHECK: k = 1 : ui1
// CHECK: l = -1 : si1
// CHECK: m = -1 : i64
// CHECK: n = -9223372036854775808 : i64} : () -> ()

// -----
// A wide literal is rounded once, to its own format, and never through a double.
// run: opt --allow-unregistered-dialect
// CHECK: a = 3.000000e-01 : f128, b = 1.000000e-01 : f80, c = 1.000000e+1000 : f80
"t.wide"() {a = 0.3 : f128, b = 0.1 : f80, c = 1.0e1000 : f80} : () -> ()
