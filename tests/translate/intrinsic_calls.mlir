// Overloads are found from the types of a call.
// run: translate
llvm.func @overloads(%x: f32, %lanes: vector<2xi16>, %at: !llvm.ptr<1>, %byte: i8, %record: !llvm.struct<"record", (i8)>) {
  // CHECK: call nnan float @llvm.fabs.f32(float %0)
  %0 = llvm.intr.fabs(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32
  // CHECK: call <2 x i16> @llvm.cttz.v2i16(<2 x i16> %1, i1 true)
  %1 = "llvm.intr.cttz"(%lanes) <{is_zero_poison = true}> : (vector<2xi16>) -> vector<2xi16>
  // CHECK: call void @llvm.memset.p1.i8(ptr addrspace(1) align 4 %2, i8 %3, i8 %3, i1 false)
  "llvm.intr.memset"(%at, %byte, %byte) <{isVolatile = false, arg_attrs = [{llvm.align = 4}, {}, {}]}>
      : (!llvm.ptr<1>, i8, i8) -> ()
  // CHECK: call void @llvm.assume(i1 true) [ "nonnull"(ptr addrspace(1) %2) ]
  %true = llvm.mlir.constant(true) : i1
  llvm.intr.assume %true ["nonnull"(%at : !llvm.ptr<1>)] : i1
  // CHECK: call float @llvm.canonicalize.f32(float %0)
  %2 = llvm.call_intrinsic "llvm.canonicalize"(%x) : (f32) -> f32
  // CHECK: call i1 @llvm.is.constant.s_records(%record %4)
  %3 = llvm.call_intrinsic "llvm.is.constant"(%record) : (!llvm.struct<"record", (i8)>) -> i1
  // CHECK: call void (...) @llvm.fake.use(float %0, i8 %3)
  llvm.call_intrinsic "llvm.fake.use"(%x, %byte) : (f32, i8) -> ()
  llvm.return
}

// -----
// run: translate
llvm.func @unknown() {
  // expected-error @below {{LLVM has no intrinsic called "llvm.teleport"}}
  llvm.call_intrinsic "llvm.teleport"() : () -> ()
  llvm.return
}

// -----
// run: translate
llvm.func @no_overload(%scalar: i32) {
  // expected-error @below {{"llvm.vector.reduce.add" has no overload of type 'i32 (i32)'}}
  %sum = llvm.call_intrinsic "llvm.vector.reduce.add"(%scalar) : (i32) -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @extra_argument(%code: i32) {
  // expected-error @below {{"llvm.trap" has type 'void ()', not 'void (i32)'}}
  llvm.call_intrinsic "llvm.trap"(%code) : (i32) -> ()
  llvm.return
}

// -----
// What only LLVM's verifier finds is reported at the op.
// run: translate
llvm.func @fine() {
  llvm.return
}
llvm.func @not_immediate(%value: i32, %flag: i1) {
  %fine = llvm.add %value, %value : i32
  // expected-error @below {{is refused by LLVM's verifier: immarg operand has non-immediate parameter}}
  %zeros = llvm.call_intrinsic "llvm.ctlz"(%value, %flag) : (i32, i1) -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @token_overload() {
  %none = llvm.mlir.none : !llvm.token
  // expected-error @below {{"llvm.is.constant" has no overload for a token}}
  %known = llvm.call_intrinsic "llvm.is.constant"(%none) : (!llvm.token) -> i1
  llvm.return
}
