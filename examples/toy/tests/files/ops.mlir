// run: opt --mlir-print-op-generic | opt
// CHECK-UNCHANGED
func.func @triple(%arg0: i32, %arg1: !toy.buffer<4 x i32>) -> i32 {
  %0 = toy.constant 3 : i32
  %1 = toy.mul %arg0, %0 : i32
  return %1 : i32
}

// -----

// run: opt
func.func @floats(%x: f32) {
  // expected-error @+1 {{signless integer}}
  %0 = toy.add %x, %x : f32
  return
}

// -----

// run: opt
%two = toy.constant 2 : i32
// expected-error @+1 {{the exponent must be from 1 to 64}}
%one = toy.power %two to 0 : i32

// -----

// run: opt
%zero = toy.constant 0 : i32
// expected-error @+1 {{divides by zero}}
%quotient = toy.div %zero, %zero : i32
