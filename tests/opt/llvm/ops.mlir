// Every core op prints as it is written, and survives the generic form.
// run: opt --mlir-print-op-generic | opt
// CHECK-UNCHANGED
#access_group = #llvm.access_group<id = distinct[0]<>>
#loop_unroll = #llvm.loop_unroll<count = 2 : i32>
#loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll, mustProgress = true, parallelAccesses = #access_group>
module {
  llvm.comdat @cd {
    llvm.comdat_selector @any any
  }
  llvm.mlir.global internal hidden thread_local unnamed_addr constant @g(1 : i32) comdat(@cd::@any) {addr_space = 0 : i32, alignment = 4 : i64, foo} : i32
  llvm.mlir.global external @s("abc") {addr_space = 0 : i32}
  llvm.mlir.global external @e() {addr_space = 0 : i32} : i32
  llvm.mlir.alias external hidden thread_local unnamed_addr @al {dso_local} : i32 {
    %0 = llvm.mlir.addressof @g : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc external hidden @ifn : !llvm.func<f32 (i64)>, !llvm.ptr @res {dso_local}
  llvm.func @res() -> !llvm.ptr {
    %0 = llvm.mlir.zero : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.linker_options ["a", "b"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @res, to = @res, count = 2>]>]
  llvm.func @pers(...) -> i32
  llvm.func @va(i32 {llvm.noundef}, ...) -> (i32 {llvm.noundef})
  llvm.func internal hidden unnamed_addr fastcc @f(%arg0: i32, %arg1: !llvm.ptr {llvm.range = #llvm.constant_range<i32, 0, -4>}, %arg2: vector<4xf32>, %arg3: f32, %arg4: i1) -> i32 vscale_range(1, 2) comdat(@cd::@any) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, function_entry_count = 3 : i64, no_infs_fp_math = true, personality = @pers, sym_visibility = "private", vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>} {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> {x} : i32
    %1 = llvm.alloca inalloca %arg0 x i32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %2 = llvm.cmpxchg weak volatile %arg1, %arg0, %arg0 syncscope("x") acq_rel monotonic {alignment = 4 : i64} : !llvm.ptr, i32
    %3 = llvm.atomicrmw volatile _and %arg1, %arg0 syncscope("x") monotonic : !llvm.ptr, i32
    %4 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
    %5 = llvm.call_intrinsic "llvm.abs"(%arg0, %arg4) ["x"(%arg0 : i32), "y"()] {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (i32 {llvm.noundef}, i1) -> (i32 {llvm.noundef})
    %6 = llvm.call fastcc tail %arg1(%arg0) vararg(!llvm.func<i32 (...)>) ["x"(%arg0, %arg0 : i32, i32)] {fastmathFlags = #llvm.fastmath<fast>} : !llvm.ptr, (i32) -> i32
    %7 = llvm.dso_local_equivalent @res : !llvm.ptr
    %8 = llvm.extractelement %arg2[%arg0 : i32] : vector<4xf32>
    %9 = llvm.insertelement %arg3, %arg2[%arg0 : i32] : vector<4xf32>
    %10 = llvm.extractvalue %2[0] : !llvm.struct<(i32, i1)> 
    %11 = llvm.fcmp "_false" %arg3, %arg3 {fastmathFlags = #llvm.fastmath<nnan>} : f32
    llvm.fence syncscope("a") seq_cst
    %12 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "nop", "=r,r" %arg0 : (i32) -> i32
    llvm.inline_asm "nop", ""  : () -> ()
    %13 = llvm.inttoptr %arg0 dereferenceable<bytes = 4, mayBeNull = true> : i32 to !llvm.ptr
    %14 = llvm.load volatile %arg1 atomic syncscope("a") acquire invariant invariant_group dereferenceable<bytes = 4> {alignment = 8 : i64, nontemporal} : !llvm.ptr -> !llvm.ptr
    llvm.store volatile %arg0, %arg1 atomic syncscope("a") release invariant_group {alignment = 4 : i64} : i32, !llvm.ptr
    %15 = llvm.mlir.zero : !llvm.ptr
    %16 = llvm.mlir.zero : !llvm.array<1 x i8>
    %17 = llvm.mlir.none : !llvm.token
    %18 = llvm.select %arg4, %arg3, %arg3 {fastmathFlags = #llvm.fastmath<nnan>} : i1, f32
    %19 = llvm.shufflevector %arg2, %arg2 [0, -1] : vector<4xf32> 
    %20 = llvm.va_arg %arg1 : (!llvm.ptr) -> i32
    %21 = llvm.uitofp nneg %arg0 : i32 to f32
    %22 = llvm.freeze %arg0 : i32
    %23 = llvm.getelementptr %arg1[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, i32)>
    %24 = llvm.mlir.constant(dense<[1.000000e+00, 2.500000e+10]> : vector<2xf32>) : vector<2xf32>
    %25 = llvm.mlir.constant(1.000000e-01 : f64) : f64
    %26 = llvm.mlir.constant(1 : i64) : i64
    %27 = llvm.mlir.undef : !llvm.struct<(target<"a", i32, 1>, struct<"o", opaque>, ptr<1>, vector<[2]x!llvm.ptr>, x86_amx, !llvm.ppc_fp128)>
    llvm.switch %arg0 : i32, ^bb1 [
      1: ^bb2(%arg0 : i32),
      -2: ^bb1
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb1:  // 2 preds: ^bb0, ^bb0
    llvm.blocktag <id = 1>
    llvm.indirectbr %arg1 : !llvm.ptr, [
    ^bb2(%arg0 : i32),
    ^bb3
    ]
  ^bb2(%28: i32):  // 3 preds: ^bb0, ^bb1, ^bb3
    llvm.cond_br %arg4 weights([1, 2]), ^bb3, ^bb6 {loop_annotation = #loop_annotation}
  ^bb3:  // 2 preds: ^bb1, ^bb2
    %29 = llvm.invoke @va(%arg0) to ^bb2(%arg0 : i32) unwind ^bb4 vararg(!llvm.func<i32 (i32, ...)>) ["x"()] : (i32) -> i32
  ^bb4:  // pred: ^bb3
    %30 = llvm.landingpad cleanup (catch %15 : !llvm.ptr) (filter %16 : !llvm.array<1 x i8>) : !llvm.struct<(ptr, i32)>
    llvm.resume %30 : !llvm.struct<(ptr, i32)>
  ^bb5:  // no predecessors
    llvm.unreachable
  ^bb6:  // pred: ^bb2
    llvm.switch %arg0 : i32, ^bb7 [
    ]
  ^bb7:  // pred: ^bb6
    llvm.return {a} %arg0 : i32
  }
}


// -----
// run: opt --allow-unregistered-dialect
// CHECK-UNCHANGED
llvm.func @f(%arg0: !llvm.target<"handle", !llvm.void, !llvm.ptr, 2>) {
  "t.loop"() ({
    %0 = llvm.mlir.addressof @f : !llvm.ptr
  }) : () -> ()
  llvm.return
}

// -----
// run: opt --mlir-print-op-generic
llvm.func @f(%count: i8) {
  // CHECK: <{elem_type = f32}>
  %0 = llvm.alloca %count x f32 {alignment = 0} : (i8) -> !llvm.ptr
  // CHECK: <{alignment = 0 : i64, elem_type = f32}>
  %1 = "llvm.alloca"(%count) <{alignment = 0, elem_type = f32}> : (i8) -> !llvm.ptr
  llvm.return
}

// -----
// run: opt
// CHECK-UNCHANGED
llvm.func @only_declared() attributes {always_inline, no_inline}
llvm.func @unoptimized_elsewhere() attributes {optimize_none}
