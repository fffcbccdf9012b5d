// run: translate
llvm.func @wrong_result(%i: i32) {
  // expected-error @below {{has no overload of type 'i64 (i32, i1)'}}
  %0 = "llvm.intr.abs"(%i) <{is_int_min_poison = false}> : (i32) -> i64
  llvm.return
}

// -----
// run: translate
llvm.func @wrong_fixed_result(%p: !llvm.ptr) {
  // expected-error @below {{has type 'token (ptr)', not 'i32 (ptr)'}}
  %0 = llvm.intr.coro.save %p : (!llvm.ptr) -> i32
  llvm.return
}

// -----
// run: translate
llvm.func @short_mask(%m: vector<2xi1>, %p: !llvm.ptr) {
  // expected-error @below {{has no overload}}
  %0 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<2xi1>) -> vector<4xf32>
  llvm.return
}

// -----
// run: translate
llvm.func @odd_alignment(%m: vector<4xi1>, %p: !llvm.ptr) {
  // expected-error @below {{the alignment 12 is not a power of two}}
  %0 = llvm.intr.masked.load %p, %m {alignment = 12 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.return
}

// -----
// run: translate
llvm.func @wrong_dimensions(%v: vector<4xf32>) {
  // expected-error @below {{needs 3 by 2 elements for a matrix, but has vector<4xf32>}}
  %0 = llvm.intr.matrix.transpose %v {rows = 3 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  llvm.return
}

// -----
// run: translate
llvm.func @index_length(%p: !llvm.ptr) {
  // expected-error @below {{index}}
  "llvm.intr.memcpy.inline"(%p, %p) <{len = 8 : index, isVolatile = false}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----
// run: translate
llvm.func @used_end(%p: !llvm.ptr, %b: i1) {
  %t = llvm.mlir.none : !llvm.token
  // expected-error @below {{has a result that is used}}
  %0 = llvm.intr.coro.end %p, %b, %t : (!llvm.ptr, i1, !llvm.token) -> i1
  llvm.intr.assume %0 : i1
  llvm.return
}

// -----
// run: translate
llvm.func @overlapping_columns(%p: !llvm.ptr) {
  %stride = llvm.mlir.constant(1 : i64) : i64
  // expected-error @below {{is refused by LLVM's verifier: Stride must be}}
  %0 = llvm.intr.matrix.column.major.load %p, <stride = %stride> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
  llvm.return
}

// -----
// run: translate
llvm.func @misaligned_part(%v: vector<8xf32>) {
  // expected-error @below {{a multiple of the part's 4 lanes, not 2}}
  %0 = llvm.intr.vector.extract %v[2] : vector<4xf32> from vector<8xf32>
  llvm.return
}

// -----
// run: translate
llvm.func @overrun(%part: vector<4xf32>, %whole: vector<6xf32>) {
  // expected-error @below {{at position 4, which runs past the end of vector<6xf32>}}
  %0 = llvm.intr.vector.insert %part, %whole[4] : vector<4xf32> into vector<6xf32>
  llvm.return
}

// -----
// run: translate
llvm.func @not_a_variable(%p: !llvm.ptr) {
  // expected-error @below {{must be a GlobalValue}}
  %0 = "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr
  llvm.return
}
