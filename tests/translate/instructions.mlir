// run: translate
// The instructions whose translation is no more than a choice of opcode.
llvm.func @integers(%a: i32, %b: i32) {
  // CHECK: mul i32 %0, %1
  %0 = llvm.mul %a, %b : i32
  // CHECK-NEXT: srem i32 %0, %1
  %1 = llvm.srem %a, %b : i32
  // CHECK-NEXT: and i32 %0, %1
  %2 = llvm.and %a, %b : i32
  // CHECK-NEXT: xor i32 %0, %1
  %3 = llvm.xor %a, %b : i32
  // CHECK-NEXT: shl i32 %0, %1
  %4 = llvm.shl %a, %b : i32
  %poison = llvm.mlir.poison : i32
  // CHECK-NEXT: lshr i32 %0, poison
  %5 = llvm.lshr %a, %poison : i32
  // CHECK-NEXT: unreachable
  llvm.unreachable
}

llvm.func @floats(%a: f64, %b: f64) {
  // CHECK: fadd double %0, %1
  %0 = llvm.fadd %a, %b : f64
  // CHECK-NEXT: fsub double %0, %1
  %1 = llvm.fsub %a, %b : f64
  // CHECK-NEXT: fdiv double %0, %1
  %2 = llvm.fdiv %a, %b : f64
  // CHECK-NEXT: frem double %0, %1
  %3 = llvm.frem %a, %b : f64
  // CHECK-NEXT: fneg double %0
  %4 = llvm.fneg %a : f64
  llvm.return
}

llvm.func @casts(%integer: i32, %float: f64, %pointer: !llvm.ptr) {
  // CHECK: sext i32 %0 to i64
  %0 = llvm.sext %integer : i32 to i64
  // CHECK-NEXT: sitofp i32 %0 to half
  %1 = llvm.sitofp %integer : i32 to f16
  // CHECK-NEXT: inttoptr i32 %0 to ptr
  %2 = llvm.inttoptr %integer : i32 to !llvm.ptr
  // CHECK-NEXT: fptosi double %1 to i8
  %3 = llvm.fptosi %float : f64 to i8
  // CHECK-NEXT: fptoui double %1 to i16
  %4 = llvm.fptoui %float : f64 to i16
  // CHECK-NEXT: fptrunc double %1 to float
  %5 = llvm.fptrunc %float : f64 to f32
  // CHECK-NEXT: addrspacecast ptr %2 to ptr addrspace(3)
  %6 = llvm.addrspacecast %pointer : !llvm.ptr to !llvm.ptr<3>
  llvm.return
}
