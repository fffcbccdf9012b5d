// run: opt
llvm.func @wrong_kind(%i: i32) {
  // expected-error @below {{a float or a vector of them}}
  %0 = llvm.intr.sqrt(%i) : (i32) -> i32
  llvm.return
}

// -----
// run: opt
llvm.func @mixed_widths(%i: i32, %l: i64) {
  // expected-error @below {{needs operands with one element type}}
  %0 = "llvm.intr.sadd.with.overflow"(%i, %l) : (i32, i64) -> !llvm.struct<(i32, i1)>
  llvm.return
}

// -----
// run: opt
llvm.func @uneven_pair(%f: f32) {
  // expected-error @below {{must give a struct with two fields}}
  %0 = llvm.intr.sincos(%f) : (f32) -> !llvm.struct<(f32, f64)>
  llvm.return
}

// -----
// run: opt
llvm.func @missing_code() {
  // expected-error @below {{failureKind}}
  llvm.intr.ubsantrap
  llvm.return
}

// -----
// run: opt
llvm.func @single_precision(%i: i32) {
  // expected-error @below {{prob}}
  %0 = "llvm.intr.expect.with.probability"(%i, %i) <{prob = 0.5 : f32}> : (i32, i32) -> i32
  llvm.return
}

// -----
// run: opt
llvm.func @unknown_rounding(%d: f64) {
  // expected-error @below {{sideways}}
  %0 = llvm.intr.experimental.constrained.fptrunc %d sideways strict : f64 to f32
  llvm.return
}

// -----
// run: opt
llvm.func @other_element(%v: vector<4xf32>) {
  // expected-error @below {{must give the element type of its vector}}
  %0 = llvm.intr.vector.reduce.fmin(%v) : (vector<4xf32>) -> f64
  llvm.return
}

// -----
// run: opt
llvm.func @other_start(%v: vector<4xf32>, %d: f64) {
  // expected-error @below {{must start from the element type}}
  %0 = "llvm.intr.vector.reduce.fmul"(%d, %v) : (f64, vector<4xf32>) -> f32
  llvm.return
}

// -----
// run: opt
llvm.func @scalable_into_fixed(%v: vector<4xf32>, %s: vector<[2]xf32>) {
  // expected-error @below {{cannot put a scalable vector}}
  %0 = llvm.intr.vector.insert %s, %v[0] : vector<[2]xf32> into vector<4xf32>
  llvm.return
}

// -----
// run: opt
llvm.func @scalable_out_of_fixed(%v: vector<4xf32>) {
  // expected-error @below {{cannot take a scalable vector}}
  %0 = llvm.intr.vector.extract %v[0] : vector<[2]xf32> from vector<4xf32>
  llvm.return
}

// -----
// run: opt
llvm.func @too_long(%v: vector<2049xi64>) {
  // expected-error @below {{too many bits (131136 and 131072)}}
  %0 = llvm.intr.vector.extract %v[0] : vector<2xi64> from vector<2049xi64>
  llvm.return
}

// -----
// run: opt
llvm.func @not_doubled(%v: vector<4xf32>) {
  // expected-error @below {{vector<8xf32>}}
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<[8]xf32>
  llvm.return
}

// -----
// run: opt
llvm.func @too_few_addresses(%p: vector<2x!llvm.ptr>, %m: vector<4xi1>) {
  // expected-error @below {{needs one address for each lane}}
  %0 = llvm.intr.masked.gather %p, %m {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.return
}
