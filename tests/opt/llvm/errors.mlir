// What the specs and hooks of the LLVM dialect refuse.
// run: opt
llvm.func @f(%a: f32) {
  // expected-error @+1 {{'llvm.add' op operand 'lhs' must be a signless integer or a vector of them, but is f32}}
  %b = llvm.add %a, %a : f32
  llvm.return
}

// -----
// run: opt
llvm.func @f(%a: i32, %b: i64) {
  // expected-error @+1 {{'llvm.add' op operand 'rhs' must be i32 (the type of 'lhs'), but is i64}}
  %c = "llvm.add"(%a, %b) : (i32, i64) -> i32
  llvm.return
}

// -----
// run: opt
llvm.func @f(%a: i32) {
  // expected-error @+1 {{'llvm.zext' op the result must be wider than the operand (8 and 32)}}
  %b = llvm.zext %a : i32 to i8
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op casts pointers only to pointers (!llvm.ptr to i64)}}
  %b = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----
// run: opt
llvm.func @f(%a: !llvm.struct<(i8, i8)>) {
  // expected-error @+1 {{position 2 is out of bounds for !llvm.struct<(i8, i8)>}}
  %b = llvm.extractvalue %a[2] : !llvm.struct<(i8, i8)>
  llvm.return
}

// -----
// run: opt
llvm.func @f(%a: vector<[4]xi8>) {
  // expected-error @+1 {{'llvm.shufflevector' op can only repeat the first lane of a scalable vector, with a mask of zeros}}
  %b = llvm.shufflevector %a, %a [1] : vector<[4]xi8>
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op expected alignment for atomic access}}
  %b = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected '->', found 'llvm.return'}}
  %b = llvm.load %p : !llvm.ptr
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'alignment' of 'llvm.load' must be a number of type i64, but is "wide"}}
  %b = llvm.load %p {alignment = "wide"} : !llvm.ptr -> i32
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error @+1 {{'llvm.atomicrmw' op operand 'val' must be a float or a fixed vector of them for 'fadd', but is i32}}
  %b = llvm.atomicrmw fadd %p, %a monotonic : !llvm.ptr, i32
  llvm.return
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.fence' op the ordering must be 'acquire', 'release', 'acq_rel' or 'seq_cst'}}
  llvm.fence monotonic
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op 'inbounds_flag' cannot be used on its own: write 'inbounds'}}
  %q = llvm.getelementptr inbounds_flag|nuw %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{'llvm.getelementptr' op index 1 picks a field of a struct, and so must be constant}}
  %q = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op index 1 is 1, which is out of bounds for !llvm.struct<(i8)>}}
  %q = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op expected 'elem_type' attribute if opaque pointer type is used}}
  %q = llvm.getelementptr %p[2] : (!llvm.ptr) -> !llvm.ptr
  llvm.return
}

// -----
// run: opt
llvm.func @f(%p: !llvm.ptr<f32>) {
  // expected-error @+1 {{'llvm.getelementptr' op unexpected 'elem_type' attribute when non-opaque pointer type is used}}
  %q = llvm.getelementptr %p[2] : (!llvm.ptr<f32>) -> !llvm.ptr, f32
  llvm.return
}

// -----
// run: opt
llvm.func @f(%n: i32) {
  // expected-error @+1 {{'llvm.alloca' op expected 'elem_type' attribute if opaque pointer type is used}}
  %q = "llvm.alloca"(%n) : (i32) -> !llvm.ptr
  llvm.return
}

// -----
// run: opt
llvm.func @f(%n: i32) {
  // expected-error @+1 {{'llvm.alloca' op unexpected 'elem_type' attribute when non-opaque pointer type is used}}
  %q = llvm.alloca %n x i8 : (i32) -> !llvm.ptr<f32>
  llvm.return
}

// -----
// run: opt
llvm.func @f(%a: i8) {
  // expected-error @+1 {{256 is out of range for i8}}
  llvm.switch %a : i8, ^b [ 256: ^b ]
^b:
  llvm.return
}

// -----
// run: opt
llvm.func @f(%a: i1) {
  // expected-error @+1 {{'llvm.cond_br' op expected one branch weight for each successor}}
  llvm.cond_br %a weights([1]), ^b, ^b
^b:
  llvm.return
}

// -----
// run: opt
llvm.func @f(%a: i8) -> i32 {
  // expected-error @+1 {{'llvm.return' op operand 'arg' must be i32 (what the function returns), but is i8}}
  llvm.return %a : i8
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op 'g' does not reference a valid LLVM function}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----
// run: opt
llvm.func @g() {
  llvm.return
}
llvm.func @f(%a: i8) {
  // expected-error @+1 {{'llvm.call' op has 1 argument(s), but the callee takes 0}}
  llvm.call @g(%a) : (i8) -> ()
  llvm.return
}

// -----
// run: opt
llvm.func @g(...)
llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op calls a variadic function, and so needs 'vararg(!llvm.func<void (...)>)'}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.landingpad' op must be in a function that has a personality}}
  %a = llvm.landingpad cleanup : i32
  llvm.return
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op a float needs its own type, or an integer type as wide, but 1.000000e+00 : f32 is given the type f64}}
  %a = llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op the numbers of elements differ: the value is a vector<2xi8>, and the result a vector<3xi8>}}
  %a = llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<3xi8>
  llvm.return
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.addressof' op 'g' does not reference a valid global, function, alias or ifunc}}
  %a = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----
// run: opt
llvm.mlir.global @g() {addr_space = 1 : i32} : i8
llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.addressof' op gives a pointer into address space 0, but the global is in 1}}
  %a = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.blockaddress' op 'f' has no block with the tag 1}}
  %a = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----
// run: opt
// expected-error @+1 {{'llvm.func' op external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----
// run: opt
// expected-error @+1 {{an LLVM function cannot take or return index}}
llvm.func @f(index)

// -----
// run: opt
// expected-error @+1 {{'llvm.func' op 'llvm.nonnull' describes a pointer, not i32}}
llvm.func @f(i32 {llvm.nonnull})

// -----
// run: opt
// expected-error @+1 {{'llvm.func' op 'llvm.byval' cannot describe a result}}
llvm.func @f() -> (!llvm.ptr {llvm.byval = i8})

// -----
// run: opt
// expected-error @+1 {{'llvm.mlir.global' op holds a string of type !llvm.array<2 x i8>, but its type is !llvm.array<3 x i8>}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----
// run: opt
// expected-error @+1 {{'llvm.mlir.global' op with 'common' linkage, the value must be zero}}
llvm.mlir.global common @g(1 : i8) : i8

// -----
// run: opt
// expected-error @+1 {{'llvm.mlir.global' op the alignment 3 is not a power of two}}
llvm.mlir.global @g(1 : i8) {alignment = 3} : i8

// -----
// run: opt
// expected-error @+1 {{'llvm.mlir.global' op its initializer gives i32, but its type is i8}}
llvm.mlir.global @g() : i8 {
  %a = llvm.mlir.undef : i32
  llvm.return %a : i32
}

// -----
// run: opt
// expected-error @+1 {{'llvm.mlir.global' op 'c::any' does not reference a valid comdat selector}}
llvm.mlir.global @g(1 : i8) comdat(@c::@any) : i8

// -----
// run: opt
llvm.func @g() {
  llvm.return
}
// expected-error @+1 {{'llvm.mlir.global_ctors' op mismatch between the number of ctors and the number of priorities (2 and 1)}}
llvm.mlir.global_ctors {ctors = [@g, @g], priorities = [1 : i32]}

// -----
// run: opt
llvm.func @g() {
  llvm.return
}
// expected-error @+1 {{'llvm.mlir.global_dtors' op mismatch between the number of dtors and the number of data entries (1 and 0)}}
llvm.mlir.global_dtors dtors = [@g], priorities = [1 : i32], data = []

// -----
// run: opt
llvm.func @g()
// expected-error @+1 {{'llvm.mlir.global_dtors' op 'g' does not have a definition}}
llvm.mlir.global_dtors {dtors = [@g], priorities = [1 : i32]}

// -----
// run: opt
llvm.mlir.global @g() : i8
// expected-error @+1 {{'llvm.mlir.global_ctors' op 'g' does not reference a valid LLVM function}}
llvm.mlir.global_ctors {ctors = [@g], priorities = [1 : i32]}

// -----
// run: opt
llvm.func @g() {
  llvm.return
}
// expected-error @+1 {{'priorities' of 'llvm.mlir.global_ctors' must be an array whose elements are each a number of type i32, but is [1]}}
llvm.mlir.global_ctors {ctors = [@g], priorities = [1]}

// -----
// run: opt
// expected-error @+1 {{this name already identifies a type with another body: !llvm.struct<"s", (i8)>}}
llvm.func @f(!llvm.struct<"s", (i8)>, !llvm.struct<"s", (i32)>)

// -----
// run: opt
// expected-error @+1 {{the type "s" has no body here, and does not enclose this place}}
llvm.func @f(!llvm.struct<"s">)

// -----
// run: opt
// expected-error @+1 {{'element' of 'llvm.array' must be a type that an aggregate can hold, but is !llvm.void}}
llvm.func @f(!llvm.array<2 x void>)

// -----
// run: opt
// expected-error @+1 {{the module flag "key" must be an integer or a string, but is 1.000000e+00 : f64}}
llvm.module_flags [#llvm.mlir.module_flag<error, "key", 1.0>]

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{'llvm.tbaa_tag' has no parameter 'ofset'; did you mean 'offset'?}}
"t.op"() {a = #llvm.tbaa_tag<ofset = 0>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{a target feature starts with '+' or '-' and has no comma, unlike "sse"}}
"t.op"() {a = #llvm.target_features<["sse"]>} : () -> ()

// -----
// run: opt --allow-unregistered-dialect
"t.op"() ({
// expected-error @+1 {{must be directly inside a module}}
llvm.mlir.global @inner() : i8
}) : () -> ()

// -----
// run: opt --allow-unregistered-dialect
llvm.func available_externally @pick() -> !llvm.ptr {
  llvm.unreachable
}
// expected-error @+1 {{its resolver must be defined here}}
llvm.mlir.ifunc external @f : !llvm.func<void ()>, !llvm.ptr @pick

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{'llvm.nonnull' describes a pointer, not i8}}
func.func private @f(i8 {llvm.nonnull})

// -----
// The custom form could not be read back.
// run: opt
// expected-error @+1 {{cannot return tf32, which is not an LLVM-compatible type}}
"llvm.func"() <{function_type = !llvm.func<tf32 ()>, sym_name = "f"}> ({}) : () -> ()

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{has 0 argument(s), but attributes for more}}
  "llvm.call"() <{callee = @f, arg_attrs = [{llvm.noundef}], op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}

// -----
// What is known of one type is reused for those that hold it.
// run: opt
llvm.func @good(!llvm.struct<(vector<2x!llvm.ppc_fp128>)>)
// expected-error @+1 {{cannot take or return}}
llvm.func @bad(!llvm.struct<(struct<(vector<2x!llvm.ppc_fp128>)>, array<2 x index>)>)
