// Folding knows the data layout.
// run: translate
module attributes {llvm.data_layout = "E-p:16:16"} {
  // CHECK: @half_of_six_pointers = global i32 6
  llvm.mlir.global @half_of_six_pointers() : i32 {
    %null = llvm.mlir.zero : !llvm.ptr
    %end = llvm.getelementptr %null[6] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
    %size = llvm.ptrtoint %end : !llvm.ptr to i32
    %two = llvm.mlir.constant(2 : i32) : i32
    %half = llvm.udiv %size, %two : i32
    llvm.return %half : i32
  }
  // CHECK: @high_byte_first = global i32 258
  llvm.mlir.global @high_byte_first() : i32 {
    %bytes = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<2xi8>
    %word = llvm.bitcast %bytes : vector<2xi8> to i16
    %wide = llvm.zext %word : i16 to i32
    llvm.return %wide : i32
  }
}

// -----
// A step of a chain of insertions keeps its own value when it is used again.
// run: translate
// CHECK: @ring = global [2 x { ptr, i8 }] [{ ptr, i8 } { ptr @ring, i8 0 }, { ptr, i8 } { ptr @ring, i8 5 }]
!node = !llvm.struct<(ptr, i8)>
llvm.mlir.global @ring() : !llvm.array<2 x !node> {
  %self = llvm.mlir.addressof @ring : !llvm.ptr
  %five = llvm.mlir.constant(5 : i8) : i8
  %blank = llvm.mlir.zero : !node
  %first = llvm.insertvalue %self, %blank[0] : !node
  %second = llvm.insertvalue %five, %first[1] : !node
  %0 = llvm.mlir.undef : !llvm.array<2 x !node>
  %1 = llvm.insertvalue %first, %0[0] : !llvm.array<2 x !node>
  %2 = llvm.insertvalue %second, %1[1] : !llvm.array<2 x !node>
  %3 = llvm.insertvalue %self, %2[1, 0] : !llvm.array<2 x !node>
  llvm.return %3 : !llvm.array<2 x !node>
}

// -----
// run: translate
llvm.mlir.global @anchor(0 : i8) : i8
llvm.mlir.global @squared() : i64 {
  %anchor = llvm.mlir.addressof @anchor : !llvm.ptr
  %number = llvm.ptrtoint %anchor : !llvm.ptr to i64
  // expected-error @below {{does not give a constant that LLVM can express}}
  %square = llvm.mul %number, %number : i64
  llvm.return %square : i64
}

// -----
// run: translate
llvm.mlir.global constant @limit(9 : i8) : i8
llvm.mlir.global @current() : i8 {
  %limit = llvm.mlir.addressof @limit : !llvm.ptr
  // expected-error @below {{initializer}}
  %value = llvm.load %limit : !llvm.ptr -> i8
  llvm.return %value : i8
}
