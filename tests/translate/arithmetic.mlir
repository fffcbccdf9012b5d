// run: translate
llvm.func @promises(%a: i64, %b: i64, %x: f32) {
  // CHECK: sub nuw nsw i64 %0, %1
  %0 = llvm.sub %a, %b overflow<nsw, nuw> : i64
  // CHECK: ashr exact i64
  %1 = llvm.ashr exact %a, %b : i64
  // CHECK: or disjoint i64
  %2 = llvm.or disjoint %a, %b : i64
  // CHECK: trunc nsw i64 %0 to i8
  %3 = llvm.trunc %a overflow<nsw> : i64 to i8
  // CHECK: uitofp nneg i64 %0 to float
  %4 = llvm.uitofp nneg %a : i64 to f32
  // CHECK: fmul reassoc nsz afn float
  %5 = llvm.fmul %x, %4 {fastmathFlags = #llvm.fastmath<nsz, afn, reassoc>} : f32
  // CHECK: fcmp fast ule float
  %6 = llvm.fcmp "ule" %x, %5 {fastmathFlags = #llvm.fastmath<fast>} : f32
  // CHECK: fpext ninf arcp float %2 to double
  %7 = llvm.fpext %x {fastmathFlags = #llvm.fastmath<ninf, arcp>} : f32 to f64
  // Fast-math flags mean nothing for integers.
  // CHECK: select i1 %{{[0-9]+}}, i64 %0, i64 %1
  %8 = llvm.select %6, %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : i1, i64
  llvm.return
}

// -----
// A flag does not land on a folded constant, or on the operand of a cast that does nothing.
// run: translate
llvm.func @folded(%a: i16) -> i16 {
  // CHECK: %2 = add i16 %0, 3
  // CHECK: ret i16 %2
  %six = llvm.mlir.constant(6 : i16) : i16
  %two = llvm.mlir.constant(2 : i16) : i16
  %three = llvm.sdiv exact %six, %two : i16
  %sum = llvm.add %a, %three : i16
  %same = llvm.trunc %sum overflow<nuw> : i16 to i16
  llvm.return %same : i16
}

// -----
// run: translate
llvm.func @widening_fptrunc() -> f64 {
  %one = llvm.mlir.constant(1.0 : f32) : f32
  // expected-error @below {{cannot convert 'f32' to 'f64': the result must be narrower}}
  %wide = llvm.fptrunc %one : f32 to f64
  llvm.return %wide : f64
}

// -----
// run: translate
llvm.func @resizing_bitcast(%a: vector<3xi8>) {
  // expected-error @below {{both must have the same number of bits}}
  %b = llvm.bitcast %a : vector<3xi8> to i32
  llvm.return
}

// -----
// run: translate
llvm.func @uneven_select(%mask: vector<2xi1>, %a: vector<4xi8>) {
  // expected-error @below {{cannot pick lanes of '<4 x i8>'}}
  %b = llvm.select %mask, %a, %a : vector<2xi1>, vector<4xi8>
  llvm.return
}
