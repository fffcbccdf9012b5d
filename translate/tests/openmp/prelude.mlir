// What the cases of `constructs.mlir` call and refer to.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @omp_get_thread_num() -> i32
llvm.func @omp_get_num_threads() -> i32
llvm.func @omp_in_final() -> i32
llvm.func @omp_fulfill_event(i64)
llvm.mlir.global private constant @format("%d %d\0A\00")
llvm.mlir.global internal @sum(0 : i32) : i32
llvm.mlir.global internal @own(0 : i32) : i32

llvm.func @add(%amount: i32) {
  %sum = llvm.mlir.addressof @sum : !llvm.ptr
  %old = llvm.atomicrmw add %sum, %amount seq_cst : !llvm.ptr, i32
  llvm.return
}

llvm.func @add_content(%cell: !llvm.ptr) {
  %amount = llvm.load %cell : !llvm.ptr -> i32
  llvm.call @add(%amount) : (i32) -> ()
  llvm.return
}

// Adds `amount` times the number of the thread.
llvm.func @add_by_thread(%amount: i32) {
  %thread = llvm.call @omp_get_thread_num() : () -> i32
  %product = llvm.mul %amount, %thread : i32
  llvm.call @add(%product) : (i32) -> ()
  llvm.return
}

// Not atomic.
llvm.func @increase(%cell: !llvm.ptr, %amount: i32) {
  %old = llvm.load %cell : !llvm.ptr -> i32
  %new = llvm.add %old, %amount : i32
  llvm.store %new, %cell : i32, !llvm.ptr
  llvm.return
}

// Takes steps 0, 1, 2 and 3 in turn, and adds one for each that comes when it is due.
llvm.func @step(%next: !llvm.ptr, %step: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %three = llvm.mlir.constant(3 : i32) : i32
  %due = llvm.load %next : !llvm.ptr -> i32
  %is_due = llvm.icmp "eq" %due, %step : i32
  %score = llvm.zext %is_due : i1 to i32
  llvm.call @add(%score) : (i32) -> ()
  %after = llvm.add %step, %one : i32
  %wrapped = llvm.and %after, %three : i32
  llvm.store %wrapped, %next : i32, !llvm.ptr
  llvm.return
}

llvm.func @assign(%to: !llvm.ptr, %from: !llvm.ptr) {
  %value = llvm.load %from : !llvm.ptr -> i32
  llvm.store %value, %to : i32, !llvm.ptr
  llvm.return
}

omp.critical.declare @lock hint(contended)

// A copy starts as 3.
omp.private {type = private} @fresh : i32 init {
^start(%original: !llvm.ptr, %copy: !llvm.ptr):
  %three = llvm.mlir.constant(3 : i32) : i32
  llvm.store %three, %copy : i32, !llvm.ptr
  omp.yield(%copy : !llvm.ptr)
}

// A copy adds what it holds when it ends.
omp.private {type = firstprivate} @copied : i32 copy {
^start(%original: !llvm.ptr, %copy: !llvm.ptr):
  llvm.call @assign(%copy, %original) : (!llvm.ptr, !llvm.ptr) -> ()
  omp.yield(%copy : !llvm.ptr)
} dealloc {
^start(%copy: !llvm.ptr):
  llvm.call @add_content(%copy) : (!llvm.ptr) -> ()
  omp.yield
}

omp.declare_reduction @plus : i32 init {
^start(%original: i32):
  %zero = llvm.mlir.constant(0 : i32) : i32
  omp.yield(%zero : i32)
} combiner {
^start(%left: i32, %right: i32):
  %both = llvm.add %left, %right : i32
  omp.yield(%both : i32)
}

// Each partial result adds 100 when it ends.
omp.declare_reduction @plus_in_place : !llvm.ptr alloc {
  %one = llvm.mlir.constant(1 : i32) : i32
  %cell = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  omp.yield(%cell : !llvm.ptr)
} init {
^start(%original: !llvm.ptr, %cell: !llvm.ptr):
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.store %zero, %cell : i32, !llvm.ptr
  omp.yield(%cell : !llvm.ptr)
} combiner {
^start(%left: !llvm.ptr, %right: !llvm.ptr):
  %amount = llvm.load %right : !llvm.ptr -> i32
  llvm.call @increase(%left, %amount) : (!llvm.ptr, i32) -> ()
  omp.yield(%left : !llvm.ptr)
} cleanup {
^start(%cell: !llvm.ptr):
  %hundred = llvm.mlir.constant(100 : i32) : i32
  llvm.call @add(%hundred) : (i32) -> ()
  omp.yield
}
