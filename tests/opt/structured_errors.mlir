// What the arith, index, cf, scf and memref dialects refuse.
// run: opt
func.func @f(%a: i8) {
  // expected-error @+1 {{'arith.extsi' op the result must be wider than the operand (8 and 8)}}
  %b = arith.extsi %a : i8 to i8
  return
}

// -----
// run: opt
func.func @f(%a: i8) {
  // expected-error @+1 {{'arith.index_cast' op converts between index and an integer type}}
  %b = arith.index_cast %a : i8 to i32
  return
}

// -----
// run: opt
func.func @f(%a: vector<2xi8>) {
  // expected-error @+1 {{'arith.sitofp' op must keep the shape of its operand}}
  %b = arith.sitofp %a : vector<2xi8> to f32
  return
}

// -----
// run: opt
func.func @f() {
  // expected-error @+1 {{'arith.constant' op an integer must be signless, unlike 1 : ui8}}
  %b = arith.constant 1 : ui8
  return
}

// -----
// run: opt
func.func @f(%c: vector<2xi1>, %a: i8) {
  // expected-error @+1 {{'arith.select' op the condition must be i1, or have the shape of the result}}
  %b = arith.select %c, %a, %a : vector<2xi1>, i8
  return
}

// -----
// run: opt
func.func @f(%a: index) {
  // expected-error @+1 {{'index.casts' op converts between index and an integer type}}
  %b = index.casts %a : index to index
  return
}

// -----
// run: opt
func.func @f(%n: index) {
  // expected-error @+1 {{'scf.for' op the yielded values () must match the results (index)}}
  %r = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
  }
  return
}

// -----
// run: opt
func.func @f(%c: i1) {
  // expected-error @+1 {{'scf.if' op must have an else region if it has results}}
  %r = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----
// run: opt
func.func @f() {
  // expected-error @+1 {{'scf.while' op expects a region with one block that ends in 'scf.condition'}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----
// run: opt
func.func @f(%n: index) {
  // expected-error @+1 {{'scf.index_switch' op has two cases for 1}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----
// run: opt
func.func @f() {
  // expected-error @+1 {{'memref.alloc' op has 0 operand(s) for the 1 '?' in the shape of memref<?xi8>}}
  %m = memref.alloc() : memref<?xi8>
  return
}

// -----
// run: opt
func.func @f(%m: memref<2xi8>) {
  // expected-error @+1 {{'memref.load' op needs one index for each dimension (0 and 1)}}
  %v = memref.load %m[] : memref<2xi8>
  return
}

// -----
// run: opt
func.func @f(%m: memref<2xi8>) {
  // expected-error @+1 {{'memref.cast' op cannot cast memref<2xi8> to memref<3xi8>: their shapes differ}}
  %v = memref.cast %m : memref<2xi8> to memref<3xi8>
  return
}

// -----
// run: opt
func.func @f(%m: memref<2xi8>, %n: memref<3xi8>) {
  // expected-error @+1 {{'memref.copy' op cannot copy memref<2xi8> to memref<3xi8>: their shapes differ}}
  memref.copy %m, %n : memref<2xi8> to memref<3xi8>
  return
}

// -----
// run: opt
// expected-error @+1 {{'type' of 'memref.global' must be a memref of known shape, but is memref<?xi8>}}
memref.global @g : memref<?xi8>

// -----
// run: opt
memref.global @g : memref<2xi8>
func.func @f() {
  // expected-error @+1 {{'memref.get_global' op result 'result' must be memref<2xi8> (the type of the global), but is memref<3xi8>}}
  %m = memref.get_global @g : memref<3xi8>
  return
}

// -----
// run: opt
func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.cond_br' op the branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}

// -----
// run: opt
// expected-error @+1 {{its initial value must be elements of type tensor<1xi8>}}
"memref.global"() <{sym_name = "g", type = memref<1xi8>, initial_value = dense<1> : tensor<1xi8, "packed">}> : () -> ()
