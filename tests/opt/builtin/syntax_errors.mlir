// Each mistake in the text is reported where it is.
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{256 is out of range for i8}}
"t.op"() {a = 256 : i8} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{-1 is out of range for ui8}}
"t.op"() {a = -1 : ui8} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{a float needs a decimal point}}
"t.op"() {a = 1 : f32} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{expected an integer, not a float}}
"t.op"() {a = 1.5 : i32} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{there are more bits here than the float type has}}
"t.op"() {a = 0x1FFFF : f16} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the string has no closing '"' on this line}}
"t.op"() {a = "open} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{unknown escape in a string}}
"t.op"() {a = "\q"} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the alias '#missing' is not defined}}
"t.op"() {a = #missing} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{duplicate key 'a' in a dictionary}}
"t.op"() {a = 1, a = 2} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{an integer type has at most 16777215 bits}}
"t.op"() {a = i16777216} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{a vector's dimensions must be above zero}}
"t.op"() {a = vector<0xi8>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{a complex type cannot hold index}}
"t.op"() {a = complex<index>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{a strided layout needs one stride for each dimension}}
"t.op"() {a = memref<2xi8, strided<[1, 1]>>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the elements do not have the shape of tensor<3xi8>}}
"t.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{expected a vector or tensor type of static shape, found tensor<?xi8>}}
"t.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{tensor<2xi8> needs 2 bytes, but the string has 3}}
"t.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{a dense array holds integers or floats of one bit or of whole bytes}}
"t.op"() {a = array<i4: 1>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{distinct[0] already refers to 1 : i64}}
"t.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{unbalanced '>'}}
"t.op"() {a = #t.x<(>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{opforge has no 'affine_map' attributes}}
"t.op"() {a = affine_map<(d0) -> (d0)>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{'inner' is not a value of Linkage; expected one of external, available_externally, linkonce, linkonce_odr, weak, weak_odr, appending, internal, private, extern_weak, common}}
"t.op"() {a = #llvm.linkage<inner>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the 'llvm' dialect has no type 'llvm.pointer'}}
"t.op"() {a = !llvm.pointer} : () -> ()

// -----
// run: opt
#a = 1
// expected-error @+1 {{redefinition of the alias '#a'}}
#a = 2

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{'#never' is never defined as a location}}
"t.op"() : () -> () loc(#never)

// -----
// run: opt --allow-unregistered-dialect
%a = "t.op"() : () -> i32
// expected-error @+1 {{redefinition of '%a'}}
%a = "t.op"() : () -> i32

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the value '%none' is not defined}}
"t.op"(%none) : (i32) -> ()

// -----
// run: opt --allow-unregistered-dialect
%a = "t.op"() : () -> i32
// expected-error @+1 {{'%a' is used as i64, but has the type i32}}
"t.op"(%a) : (i64) -> ()

// -----
// run: opt --allow-unregistered-dialect
"t.op"(%a) : (i64) -> ()
// expected-error @+1 {{'%a' is defined as i32, but was used as i64}}
%a = "t.op"() : () -> i32

// -----
// run: opt --allow-unregistered-dialect
%a = "t.op"() : () -> i32
// expected-error @+1 {{'%a' names 1 value(s), so there is no #1}}
"t.op"(%a#1) : (i32) -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the op has 1 result(s), but 2 are named}}
%a, %b = "t.op"() : () -> i32

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{the block '^nowhere' is not defined in this region}}
  llvm.br ^nowhere
}

// -----
// run: opt
llvm.func @f() {
  llvm.br ^a
^a:
  llvm.br ^a
// expected-error @+1 {{redefinition of the block '^a'}}
^a:
  llvm.return
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{unknown op 'llvm.retrun'; did you mean 'llvm.return'?}}
  llvm.retrun
}

// -----
// run: opt
llvm.func @f(%a: i32) {
  // expected-error @+1 {{expected ':', found 'i32'}}
  %b = llvm.add %a, %a i32
}

// -----
// run: opt
llvm.func @f(%a: i32) {
  // expected-error @+1 {{'nwu' is not a value of IntegerOverflowFlags; expected one of none, nsw, nuw}}
  %b = llvm.add %a, %a overflow<nsw, nwu> : i32
}

// -----
// run: opt
// expected-error @+1 {{unknown op 't.custom': its dialect is not registered, so it needs the generic form and --allow-unregistered-dialect}}
t.custom 1

// -----
// run: opt
// expected-error @+1 {{'llvm.intr.memcpy' requires 'isVolatile'}}
"llvm.intr.memcpy"() : () -> ()

// -----
// run: opt
llvm.func @f(%a: i8) {
  // expected-error @+1 {{'llvm.udiv' op has no property 'exact'}}
  %b = "llvm.udiv"(%a, %a) <{exact}> : (i8, i8) -> i8
  llvm.return
}

// -----
// run: opt
llvm.func @f(%a: i1) {
  // expected-error @+1 {{'llvm.cond_br' op 'operandSegmentSizes' must be an array<i32> of sizes that add up to 1, but is [1, 1, 0]}}
  "llvm.cond_br"(%a)[^b, ^b] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> ()
^b:
  llvm.return
}

// -----
// run: opt
// expected-error @+1 {{either every argument has a name, or none has}}
llvm.func @f(%a: i32, i32)

// -----
// run: opt
// expected-error @+1 {{'...' must be the last argument}}
llvm.func @f(..., i32)

// -----
// run: opt
// expected-error @+1 {{the body of a function cannot be empty}}
func.func @f() {}

// -----
// run: opt --allow-unregistered-dialect
"t.op"() : () -> ()
// expected-error @+1 {{a resource starts with its alignment: four bytes that hold a power of two}}
{-# dialect_resources: { builtin: { key: "0x03000000" } } #-}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{an integer has no negative zero}}
"t.op"() {a = -0 : i8} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{expected 'true' or 'false'}}
"t.op"() {a = array<i1: 1>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{this attribute cannot be a memory space}}
"t.op"() : () -> memref<f32, #t.space>

// -----
// run: opt
// expected-error @+1 {{'memref.alloc' op 'operandSegmentSizes' must be an array<i32>, but is array<i64: 0, 0>}}
%0 = "memref.alloc"() <{operandSegmentSizes = array<i64: 0, 0>}> : () -> memref<f32>
