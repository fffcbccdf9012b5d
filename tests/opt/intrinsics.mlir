// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @math(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: f64, %arg4: vector<4xf32>, %arg5: vector<4xf64>, %arg6: vector<[4]xf32>) {
    %0 = llvm.intr.fabs(%arg2) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32) -> f32
    %1 = llvm.intr.sqrt(%arg5) : (vector<4xf64>) -> vector<4xf64>
    %2 = llvm.intr.exp(%arg3) : (f64) -> f64
    %3 = llvm.intr.exp2(%arg6) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<[4]xf32>) -> vector<[4]xf32>
    %4 = llvm.intr.exp10(%arg2) : (f32) -> f32
    %5 = llvm.intr.log(%arg5) : (vector<4xf64>) -> vector<4xf64>
    %6 = llvm.intr.log2(%arg3) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f64) -> f64
    %7 = llvm.intr.log10(%arg6) : (vector<[4]xf32>) -> vector<[4]xf32>
    %8 = llvm.intr.sin(%arg2) : (f32) -> f32
    %9 = llvm.intr.cos(%arg5) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf64>) -> vector<4xf64>
    %10 = llvm.intr.tan(%arg3) : (f64) -> f64
    %11 = llvm.intr.asin(%arg6) : (vector<[4]xf32>) -> vector<[4]xf32>
    %12 = llvm.intr.acos(%arg2) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32) -> f32
    %13 = llvm.intr.atan(%arg5) : (vector<4xf64>) -> vector<4xf64>
    %14 = llvm.intr.sinh(%arg3) : (f64) -> f64
    %15 = llvm.intr.cosh(%arg6) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<[4]xf32>) -> vector<[4]xf32>
    %16 = llvm.intr.tanh(%arg2) : (f32) -> f32
    %17 = llvm.intr.floor(%arg5) : (vector<4xf64>) -> vector<4xf64>
    %18 = llvm.intr.ceil(%arg3) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f64) -> f64
    %19 = llvm.intr.trunc(%arg6) : (vector<[4]xf32>) -> vector<[4]xf32>
    %20 = llvm.intr.round(%arg2) : (f32) -> f32
    %21 = llvm.intr.roundeven(%arg5) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf64>) -> vector<4xf64>
    %22 = llvm.intr.rint(%arg3) : (f64) -> f64
    %23 = llvm.intr.nearbyint(%arg6) : (vector<[4]xf32>) -> vector<[4]xf32>
    %24 = llvm.intr.copysign(%arg2, %arg2) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32, f32) -> f32
    %25 = llvm.intr.minnum(%arg5, %arg5) : (vector<4xf64>, vector<4xf64>) -> vector<4xf64>
    %26 = llvm.intr.maxnum(%arg2, %arg2) : (f32, f32) -> f32
    %27 = llvm.intr.minimum(%arg5, %arg5) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf64>, vector<4xf64>) -> vector<4xf64>
    %28 = llvm.intr.maximum(%arg2, %arg2) : (f32, f32) -> f32
    %29 = llvm.intr.pow(%arg5, %arg5) : (vector<4xf64>, vector<4xf64>) -> vector<4xf64>
    %30 = llvm.intr.atan2(%arg2, %arg2) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32, f32) -> f32
    %31 = llvm.intr.fma(%arg2, %arg2, %arg2) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f32, f32, f32) -> f32
    %32 = llvm.intr.fmuladd(%arg5, %arg5, %arg5) : (vector<4xf64>, vector<4xf64>, vector<4xf64>) -> vector<4xf64>
    %33 = llvm.intr.powi(%arg4, %arg0) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf32>, i32) -> vector<4xf32>
    %34 = llvm.intr.ldexp(%arg3, %arg1) : (f64, i64) -> f64
    %35 = llvm.intr.lround(%arg4) : (vector<4xf32>) -> vector<4xi32>
    %36 = llvm.intr.llround(%arg3) : (f64) -> i64
    %37 = llvm.intr.lrint(%arg4) : (vector<4xf32>) -> vector<4xi32>
    %38 = llvm.intr.llrint(%arg3) : (f64) -> i64
    %39 = "llvm.intr.is.fpclass"(%arg4) <{bit = 519 : i32}> : (vector<4xf32>) -> vector<4xi1>
    %40 = llvm.intr.frexp(%arg3) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (f64) -> !llvm.struct<(f64, i32)>
    %41 = llvm.intr.sincos(%arg4) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @integers(%arg0: i32, %arg1: i64, %arg2: vector<4xi32>, %arg3: vector<4xi64>) {
    %0 = llvm.intr.smin(%arg0, %arg0) : (i32, i32) -> i32
    %1 = llvm.intr.smax(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
    %2 = llvm.intr.umin(%arg0, %arg0) : (i32, i32) -> i32
    %3 = llvm.intr.umax(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
    %4 = llvm.intr.sadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %5 = llvm.intr.uadd.sat(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
    %6 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %7 = llvm.intr.usub.sat(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
    %8 = llvm.intr.sshl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %9 = llvm.intr.ushl.sat(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> vector<4xi64>
    %10 = llvm.intr.scmp(%arg1, %arg1) : (i64, i64) -> i8
    %11 = llvm.intr.ucmp(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> vector<4xi32>
    %12 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %13 = "llvm.intr.uadd.with.overflow"(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> !llvm.struct<(vector<4xi64>, vector<4xi1>)>
    %14 = "llvm.intr.ssub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %15 = "llvm.intr.usub.with.overflow"(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> !llvm.struct<(vector<4xi64>, vector<4xi1>)>
    %16 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %17 = "llvm.intr.umul.with.overflow"(%arg3, %arg3) : (vector<4xi64>, vector<4xi64>) -> !llvm.struct<(vector<4xi64>, vector<4xi1>)>
    %18 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
    %19 = llvm.intr.bswap(%arg3) : (vector<4xi64>) -> vector<4xi64>
    %20 = llvm.intr.ctpop(%arg0) : (i32) -> i32
    %21 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %22 = llvm.intr.fshr(%arg3, %arg3, %arg3) : (vector<4xi64>, vector<4xi64>, vector<4xi64>) -> vector<4xi64>
    %23 = "llvm.intr.abs"(%arg2) <{is_int_min_poison = true}> : (vector<4xi32>) -> vector<4xi32>
    %24 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    %25 = "llvm.intr.cttz"(%arg3) <{is_zero_poison = true}> : (vector<4xi64>) -> vector<4xi64>
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @constrained(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: f64, %arg4: vector<4xi32>, %arg5: vector<4xi64>, %arg6: vector<4xf64>) {
    %0 = llvm.intr.experimental.constrained.fpext %arg2 ignore : f32 to f64
    %1 = llvm.intr.experimental.constrained.fptrunc %arg3 towardzero maytrap : f64 to f32
    %2 = llvm.intr.experimental.constrained.fptrunc %arg6 tonearest strict : vector<4xf64> to vector<4xf32>
    %3 = llvm.intr.experimental.constrained.sitofp %arg0 upward ignore : i32 to f32
    %4 = llvm.intr.experimental.constrained.sitofp %arg5 downward maytrap : vector<4xi64> to vector<4xf32>
    %5 = llvm.intr.experimental.constrained.uitofp %arg1 tonearestaway strict : i64 to f64
    %6 = llvm.intr.experimental.constrained.uitofp %arg4 dynamic strict : vector<4xi32> to vector<4xf64>
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @control(%arg0: !llvm.ptr, ...) {
    %0 = llvm.mlir.constant(8 : i32) : i32
    %1 = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
    llvm.intr.trap
    llvm.intr.debugtrap
    llvm.intr.ubsantrap <{failureKind = -56 : i8}>
    %2 = llvm.intr.eh.typeid.for %arg0 : (!llvm.ptr) -> i32
    llvm.intr.vastart %arg0 : !llvm.ptr
    llvm.intr.vacopy %arg0 to %1 : !llvm.ptr, !llvm.ptr
    llvm.intr.vaend %arg0 : !llvm.ptr
    %3 = llvm.intr.stacksave : !llvm.ptr
    llvm.intr.stackrestore %arg0 : !llvm.ptr
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @hints(%arg0: i1, %arg1: i32, %arg2: i64, %arg3: f64, %arg4: !llvm.ptr, %arg5: !llvm.ptr<3>, %arg6: vector<4xf32>) {
    %0 = llvm.mlir.constant(true) : i1
    llvm.intr.assume %arg0 : i1
    llvm.intr.assume %0 ["align"(%arg4, %arg2 : !llvm.ptr, i64), "nonnull"(%arg4 : !llvm.ptr)] : i1
    %1 = llvm.intr.expect %arg1, %arg1 : i32
    %2 = llvm.intr.expect.with.probability %arg2, %arg2, 2.500000e-01 : i64
    %3 = "llvm.intr.is.constant"(%arg6) : (vector<4xf32>) -> i1
    %4 = llvm.intr.ssa.copy %arg3 : f64
    %5 = "llvm.intr.annotation"(%arg2, %arg5, %arg5, %arg1) : (i64, !llvm.ptr<3>, !llvm.ptr<3>, i32) -> i64
    "llvm.intr.var.annotation"(%arg4, %arg5, %arg5, %arg1, %arg5) : (!llvm.ptr, !llvm.ptr<3>, !llvm.ptr<3>, i32, !llvm.ptr<3>) -> ()
    %6 = "llvm.intr.ptr.annotation"(%arg4, %arg5, %arg5, %arg1, %arg5) : (!llvm.ptr, !llvm.ptr<3>, !llvm.ptr<3>, i32, !llvm.ptr<3>) -> !llvm.ptr
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#tbaa_root = #llvm.tbaa_root<id = "C">
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
module {
  llvm.mlir.global external thread_local @counter() {addr_space = 0 : i32} : i32
  llvm.func @memory(%arg0: i8, %arg1: i32, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr<3>, %arg5: vector<4xi64>, %arg6: vector<4x!llvm.ptr>) {
    %0 = llvm.mlir.constant(8 : i32) : i32
    %1 = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
    %2 = llvm.mlir.addressof @counter : !llvm.ptr
    "llvm.intr.memcpy"(%arg3, %arg4, %arg2) <{alias_scopes = [#alias_scope], arg_attrs = [{llvm.align = 4 : i64}, {}, {llvm.noundef}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr<3>, i64) -> ()
    "llvm.intr.memmove"(%arg4, %arg3, %arg1) <{isVolatile = true, noalias_scopes = [#alias_scope]}> : (!llvm.ptr<3>, !llvm.ptr, i32) -> ()
    "llvm.intr.memcpy.inline"(%arg3, %arg4) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.noundef}], isVolatile = true, len = 24 : i32}> : (!llvm.ptr, !llvm.ptr<3>) -> ()
    "llvm.intr.memset"(%arg3, %arg0, %arg2) <{isVolatile = false, tbaa = [#tbaa_tag]}> : (!llvm.ptr, i8, i64) -> ()
    "llvm.intr.memset.inline"(%arg4, %arg0) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.noundef}], isVolatile = false, len = 4294967296 : i64}> : (!llvm.ptr<3>, i8) -> ()
    "llvm.intr.prefetch"(%arg4) <{cache = 0 : i32, hint = 3 : i32, rw = 1 : i32}> : (!llvm.ptr<3>) -> ()
    %3 = llvm.intr.ptrmask %arg3, %arg2 : (!llvm.ptr, i64) -> !llvm.ptr
    %4 = llvm.intr.ptrmask %arg6, %arg5 : (vector<4x!llvm.ptr>, vector<4xi64>) -> vector<4x!llvm.ptr>
    %5 = "llvm.intr.threadlocal.address"(%2) : (!llvm.ptr) -> !llvm.ptr
    llvm.intr.lifetime.start %1 : !llvm.ptr
    llvm.intr.lifetime.end %1 : !llvm.ptr
    %6 = llvm.intr.invariant.start -1, %arg4 : !llvm.ptr<3>
    llvm.intr.invariant.end %arg3, 8, %arg4 : !llvm.ptr<3>
    %7 = llvm.intr.launder.invariant.group %arg4 : !llvm.ptr<3>
    %8 = llvm.intr.strip.invariant.group %arg3 : !llvm.ptr
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @coroutines(%arg0: i1, %arg1: !llvm.ptr) {
    %0 = llvm.mlir.constant(8 : i32) : i32
    %1 = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
    %2 = llvm.mlir.constant(false) : i1
    %3 = llvm.mlir.zero : !llvm.ptr
    %4 = llvm.mlir.none : !llvm.token
    %5 = llvm.intr.coro.id %0, %1, %3, %3 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %6 = llvm.intr.coro.size : i64
    %7 = llvm.intr.coro.align : i32
    %8 = llvm.intr.coro.begin %4, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %9 = llvm.intr.coro.save %arg1 : (!llvm.ptr) -> !llvm.token
    %10 = llvm.intr.coro.suspend %4, %arg0 : i8
    %11 = llvm.intr.coro.end %arg1, %arg0, %4 : (!llvm.ptr, i1, !llvm.token) -> i1
    %12 = llvm.intr.coro.free %4, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    llvm.intr.coro.resume %arg1 : !llvm.ptr
    %13 = llvm.intr.coro.promise %arg1, %0, %2 : (!llvm.ptr, i32, i1) -> !llvm.ptr
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @vectors(%arg0: f32, %arg1: f64, %arg2: vector<4xi32>, %arg3: vector<4xi64>, %arg4: vector<4xf32>, %arg5: vector<4xf64>, %arg6: vector<[4]xf32>, %arg7: vector<6xf32>) {
    %0 = "llvm.intr.vscale"() : () -> i64
    %1 = llvm.intr.stepvector : vector<[2]xi16>
    %2 = llvm.intr.vector.insert %arg4, %arg6[4] : vector<4xf32> into vector<[4]xf32>
    %3 = llvm.intr.vector.extract %arg6[2] : vector<2xf32> from vector<[4]xf32>
    %4 = "llvm.intr.vector.interleave2"(%arg6, %arg6) : (vector<[4]xf32>, vector<[4]xf32>) -> vector<[8]xf32>
    %5 = "llvm.intr.vector.deinterleave2"(%arg7) : (vector<6xf32>) -> !llvm.struct<(vector<3xf32>, vector<3xf32>)>
    %6 = "llvm.intr.vector.reduce.add"(%arg2) : (vector<4xi32>) -> i32
    %7 = "llvm.intr.vector.reduce.mul"(%arg3) : (vector<4xi64>) -> i64
    %8 = "llvm.intr.vector.reduce.and"(%arg2) : (vector<4xi32>) -> i32
    %9 = "llvm.intr.vector.reduce.or"(%arg3) : (vector<4xi64>) -> i64
    %10 = "llvm.intr.vector.reduce.xor"(%arg2) : (vector<4xi32>) -> i32
    %11 = "llvm.intr.vector.reduce.smin"(%arg3) : (vector<4xi64>) -> i64
    %12 = "llvm.intr.vector.reduce.smax"(%arg2) : (vector<4xi32>) -> i32
    %13 = "llvm.intr.vector.reduce.umin"(%arg3) : (vector<4xi64>) -> i64
    %14 = "llvm.intr.vector.reduce.umax"(%arg2) : (vector<4xi32>) -> i32
    %15 = llvm.intr.vector.reduce.fmin(%arg6) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<[4]xf32>) -> f32
    %16 = llvm.intr.vector.reduce.fmax(%arg5) : (vector<4xf64>) -> f64
    %17 = llvm.intr.vector.reduce.fminimum(%arg6) : (vector<[4]xf32>) -> f32
    %18 = llvm.intr.vector.reduce.fmaximum(%arg5) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf64>) -> f64
    %19 = "llvm.intr.vector.reduce.fadd"(%arg0, %arg4) <{fastmathFlags = #llvm.fastmath<nnan, afn>}> : (f32, vector<4xf32>) -> f32
    %20 = "llvm.intr.vector.reduce.fmul"(%arg1, %arg5) <{fastmathFlags = #llvm.fastmath<none>}> : (f64, vector<4xf64>) -> f64
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @masked(%arg0: i64, %arg1: !llvm.ptr, %arg2: !llvm.ptr<3>, %arg3: vector<4xi1>, %arg4: vector<4xi32>, %arg5: vector<4xf32>, %arg6: vector<4x!llvm.ptr>, %arg7: vector<[4]xf32>, %arg8: vector<[4]xi1>) {
    %0 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i64, i64 to vector<[4]xi1>
    %1 = llvm.intr.masked.load %arg1, %arg3 {alignment = 1 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    %2 = llvm.intr.masked.load %arg2, %arg8, %arg7 {alignment = 16 : i32, nontemporal} : (!llvm.ptr<3>, vector<[4]xi1>, vector<[4]xf32>) -> vector<[4]xf32>
    llvm.intr.masked.store %arg6, %arg2, %arg3 {alignment = 8 : i32} : vector<4x!llvm.ptr>, vector<4xi1> into !llvm.ptr<3>
    %3 = llvm.intr.masked.gather %arg6, %arg3 {alignment = 8 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xi64>
    %4 = llvm.intr.masked.gather %arg6, %arg3, %arg5 {alignment = 2 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.scatter %arg4, %arg6, %arg3 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
    %5 = "llvm.intr.masked.expandload"(%arg1, %arg3, %arg5) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], res_attrs = [{llvm.noundef}]}> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "llvm.intr.masked.compressstore"(%arg5, %arg1, %arg3) <{arg_attrs = [{}, {llvm.align = 8 : i64}, {}]}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @matrices(%arg0: i32, %arg1: i64, %arg2: !llvm.ptr, %arg3: vector<4xf32>, %arg4: vector<6xf32>) {
    %0 = llvm.intr.matrix.column.major.load %arg2, <stride = %arg1> {columns = 2 : i32, isVolatile = true, rows = 2 : i32} : vector<4xf64> from !llvm.ptr stride i64
    %1 = llvm.intr.matrix.column.major.load %arg2, <stride = %arg0> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xi64> from !llvm.ptr stride i32
    llvm.intr.matrix.column.major.store %arg4, %arg2, <stride = %arg0> {columns = 3 : i32, isVolatile = false, rows = 2 : i32} : vector<6xf32> to !llvm.ptr stride i32
    %2 = llvm.intr.matrix.transpose %arg4 {columns = 3 : i32, rows = 2 : i32} : vector<6xf32> into vector<6xf32>
    %3 = llvm.intr.matrix.multiply %arg3, %arg4 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 3 : i32} : (vector<4xf32>, vector<6xf32>) -> vector<6xf32>
    llvm.return
  }
}

// -----
// run: opt --mlir-print-op-generic | opt | opt
// CHECK-UNCHANGED
module {
  llvm.func @predicated(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: !llvm.ptr, %arg4: !llvm.ptr<3>, %arg5: vector<4xi1>, %arg6: vector<4xi32>, %arg7: vector<4xi64>, %arg8: vector<4xf32>, %arg9: vector<4xf64>, %arg10: vector<4x!llvm.ptr>, %arg11: vector<[4]xf32>, %arg12: vector<[4]xi1>) {
    %0 = "llvm.intr.vp.add"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %1 = "llvm.intr.vp.sub"(%arg7, %arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
    %2 = "llvm.intr.vp.mul"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %3 = "llvm.intr.vp.sdiv"(%arg7, %arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
    %4 = "llvm.intr.vp.udiv"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %5 = "llvm.intr.vp.srem"(%arg7, %arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
    %6 = "llvm.intr.vp.urem"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %7 = "llvm.intr.vp.shl"(%arg7, %arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
    %8 = "llvm.intr.vp.lshr"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %9 = "llvm.intr.vp.ashr"(%arg7, %arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
    %10 = "llvm.intr.vp.and"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %11 = "llvm.intr.vp.or"(%arg7, %arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
    %12 = "llvm.intr.vp.xor"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %13 = "llvm.intr.vp.smin"(%arg7, %arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
    %14 = "llvm.intr.vp.smax"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %15 = "llvm.intr.vp.umin"(%arg7, %arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi64>, vector<4xi1>, i32) -> vector<4xi64>
    %16 = "llvm.intr.vp.umax"(%arg6, %arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %17 = "llvm.intr.vp.fneg"(%arg8, %arg5, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %18 = "llvm.intr.vp.fadd"(%arg8, %arg8, %arg5, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %19 = "llvm.intr.vp.fsub"(%arg11, %arg11, %arg12, %arg0) : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xf32>
    %20 = "llvm.intr.vp.fmul"(%arg8, %arg8, %arg5, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %21 = "llvm.intr.vp.fdiv"(%arg11, %arg11, %arg12, %arg0) : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xf32>
    %22 = "llvm.intr.vp.frem"(%arg8, %arg8, %arg5, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %23 = "llvm.intr.vp.fma"(%arg8, %arg8, %arg8, %arg5, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %24 = "llvm.intr.vp.fmuladd"(%arg8, %arg8, %arg8, %arg5, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %25 = "llvm.intr.vp.trunc"(%arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>
    %26 = "llvm.intr.vp.zext"(%arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %27 = "llvm.intr.vp.sext"(%arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %28 = "llvm.intr.vp.fptrunc"(%arg9, %arg5, %arg0) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>
    %29 = "llvm.intr.vp.fpext"(%arg8, %arg5, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
    %30 = "llvm.intr.vp.fptosi"(%arg8, %arg5, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi64>
    %31 = "llvm.intr.vp.fptoui"(%arg9, %arg5, %arg0) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xi32>
    %32 = "llvm.intr.vp.sitofp"(%arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xf32>
    %33 = "llvm.intr.vp.uitofp"(%arg6, %arg5, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf64>
    %34 = "llvm.intr.vp.ptrtoint"(%arg10, %arg5, %arg0) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
    %35 = "llvm.intr.vp.inttoptr"(%arg7, %arg5, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    %36 = "llvm.intr.vp.reduce.add"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %37 = "llvm.intr.vp.reduce.mul"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %38 = "llvm.intr.vp.reduce.and"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %39 = "llvm.intr.vp.reduce.or"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %40 = "llvm.intr.vp.reduce.xor"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %41 = "llvm.intr.vp.reduce.smin"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %42 = "llvm.intr.vp.reduce.smax"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %43 = "llvm.intr.vp.reduce.umin"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %44 = "llvm.intr.vp.reduce.umax"(%arg1, %arg7, %arg5, %arg0) : (i64, vector<4xi64>, vector<4xi1>, i32) -> i64
    %45 = "llvm.intr.vp.reduce.fadd"(%arg2, %arg8, %arg5, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %46 = "llvm.intr.vp.reduce.fmul"(%arg2, %arg8, %arg5, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %47 = "llvm.intr.vp.reduce.fmin"(%arg2, %arg8, %arg5, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %48 = "llvm.intr.vp.reduce.fmax"(%arg2, %arg8, %arg5, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %49 = "llvm.intr.vp.select"(%arg5, %arg8, %arg8, %arg0) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %50 = "llvm.intr.vp.merge"(%arg5, %arg10, %arg10, %arg0) : (vector<4xi1>, vector<4x!llvm.ptr>, vector<4x!llvm.ptr>, i32) -> vector<4x!llvm.ptr>
    %51 = "llvm.intr.vp.load"(%arg4, %arg5, %arg0) : (!llvm.ptr<3>, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.vp.store"(%arg10, %arg3, %arg5, %arg0) : (vector<4x!llvm.ptr>, !llvm.ptr, vector<4xi1>, i32) -> ()
    %52 = "llvm.intr.experimental.vp.strided.load"(%arg3, %arg1, %arg5, %arg0) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.experimental.vp.strided.store"(%arg8, %arg4, %arg0, %arg5, %arg0) : (vector<4xf32>, !llvm.ptr<3>, i32, vector<4xi1>, i32) -> ()
    llvm.return
  }
}
