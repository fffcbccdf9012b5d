// run: translate
llvm.func @accesses(%at: !llvm.ptr, %value: i32, %count: i64) {
  // CHECK: alloca i8, i64 %2, align 32
  %a = llvm.alloca %count x i8 {alignment = 32} : (i64) -> !llvm.ptr
  // CHECK: alloca inalloca %pair, i64 %2, align 8, addrspace(5)
  %b = llvm.alloca inalloca %count x !llvm.struct<"pair", (i32, i32)> : (i64) -> !llvm.ptr<5>
  // CHECK: load atomic volatile i32, ptr %0 syncscope("agent") acquire, align 4
  %c = llvm.load volatile %at atomic syncscope("agent") acquire {alignment = 4} : !llvm.ptr -> i32
  // CHECK: load ptr, ptr %0, align 4294967296, !invariant.load !{{[0-9]+}}, !dereferenceable
  %d = llvm.load %at invariant dereferenceable<bytes = 8> {alignment = 4294967296} : !llvm.ptr -> !llvm.ptr
  // CHECK: store i32 %1, ptr %0, align 4, !nontemporal !{{[0-9]+}}, !invariant.group
  llvm.store %value, %at invariant_group {nontemporal} : i32, !llvm.ptr
  // CHECK: atomicrmw volatile usub_sat ptr %0, i32 %1 release, align 16
  %e = llvm.atomicrmw volatile usub_sat %at, %value release {alignment = 16} : !llvm.ptr, i32
  // CHECK: cmpxchg weak ptr %0, i32 %1, i32 %6 acq_rel monotonic, align 4
  %f = llvm.cmpxchg weak %at, %value, %c acq_rel monotonic : !llvm.ptr, i32
  // CHECK: fence syncscope("singlethread") seq_cst, !mmra
  llvm.fence syncscope("singlethread") seq_cst {llvm.mmra = #llvm.mmra_tag<"space":"local">}
  // CHECK: va_arg ptr %0, double
  %g = llvm.va_arg %at : (!llvm.ptr) -> f64
  llvm.return
}

// -----
// run: translate
llvm.func @misaligned(%at: !llvm.ptr) {
  // expected-error @below {{the alignment 12 is not a power of two}}
  %value = llvm.load %at {alignment = 12} : !llvm.ptr -> i32
  llvm.return
}
