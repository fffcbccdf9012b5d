// Constructor lists keep the form in which they were written.
// run: opt | opt --mlir-print-op-generic | opt
// CHECK-UNCHANGED
llvm.func @start() {
  llvm.return
}
llvm.mlir.global_ctors {ctors = [@start, @start], priorities = [7 : i32, 7 : i32]}
llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [@start]
llvm.mlir.global_dtors {dtors = [], priorities = []}

// -----
// Typed pointers are kept, and the types that they imply are spelt out.
// run: opt | opt
llvm.func @typed(%count: i32, %value: f32, %opaque: !llvm.ptr) {
  // CHECK: llvm.alloca %arg0 x f32 : (i32) -> !llvm.ptr<f32, 5>
  %slot = llvm.alloca %count x f32 : (i32) -> !llvm.ptr<f32, 5>
  // CHECK-NEXT: llvm.store %arg1, %0 : f32, !llvm.ptr<f32, 5>
  llvm.store %value, %slot : !llvm.ptr<f32, 5>
  // CHECK-NEXT: llvm.load %0 : !llvm.ptr<f32, 5> -> f32
  %loaded = llvm.load %slot : !llvm.ptr<f32, 5>
  // CHECK-NEXT: llvm.getelementptr %arg2[3] : (!llvm.ptr) -> !llvm.ptr, i16
  %near = llvm.getelementptr %opaque[3] {elem_type = i16} : (!llvm.ptr) -> !llvm.ptr
  // CHECK-NEXT: llvm.getelementptr %arg2[3] : (!llvm.ptr) -> !llvm.ptr<i16>{{$}}
  %far = llvm.getelementptr %opaque[3] : (!llvm.ptr) -> !llvm.ptr<i16>
  llvm.return
}

// -----
// Positions and weights may be any list of integers.
// run: opt
llvm.func @lists(%pair: !llvm.struct<(i8, i1)>) {
  // CHECK: llvm.extractvalue %arg0[1]
  %flag = llvm.extractvalue %pair[1 : i32] : !llvm.struct<(i8, i1)>
  // CHECK: weights([3, 3])
  llvm.cond_br %flag weights(dense<3> : vector<2xi32>), ^end, ^end
^end:
  llvm.return
}

// -----
// A group of flags prints in preference to its bits.
// run: opt
llvm.func @flags(%base: !llvm.ptr) {
  // CHECK: llvm.getelementptr inbounds|nuw %arg0
  %all = llvm.getelementptr nuw | inbounds_flag | nusw %base[1] : (!llvm.ptr) -> !llvm.ptr, i8
  // CHECK-NEXT: llvm.getelementptr nusw|nuw %arg0
  %some = llvm.getelementptr nuw | nusw %base[1] : (!llvm.ptr) -> !llvm.ptr, i8
  // CHECK-NEXT: llvm.getelementptr %arg0
  %none = llvm.getelementptr none %base[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----
// run: opt --allow-unregistered-dialect
llvm.func @f(%x: i8) {
  // CHECK: llvm.mul %arg0, %arg0 overflow<nuw> : i8
  %0 = "llvm.mul"(%x, %x) <{overflowFlags = #llvm.overflow<nuw>}> : (i8, i8) -> i8
  llvm.return
}
