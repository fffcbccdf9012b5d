// run: translate
#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#tbaa_root = #llvm.tbaa_root<id = "C">
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
llvm.mlir.global external thread_local @counter() {addr_space = 0 : i32} : i32
llvm.func @memory(%byte: i8, %int: i32, %long: i64, %near: !llvm.ptr, %far: !llvm.ptr<3>, %longs: vector<4xi64>, %pointers: vector<4x!llvm.ptr>) {
  %0 = llvm.mlir.constant(8 : i32) : i32
  %1 = llvm.alloca %0 x i64 : (i32) -> !llvm.ptr
  %2 = llvm.mlir.addressof @counter : !llvm.ptr
  // CHECK: call void @llvm.memcpy.p0.p3.i64(ptr align 4 %3, ptr addrspace(3) %4, i64 noundef %2, i1 false), !alias.scope !{{[0-9]+}}
  "llvm.intr.memcpy"(%near, %far, %long) <{alias_scopes = [#alias_scope], arg_attrs = [{llvm.align = 4 : i64}, {}, {llvm.noundef}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr<3>, i64) -> ()
  // CHECK: call void @llvm.memmove.p3.p0.i32(ptr addrspace(3) %4, ptr %3, i32 %1, i1 true), !noalias !{{[0-9]+}}
  "llvm.intr.memmove"(%far, %near, %int) <{isVolatile = true, noalias_scopes = [#alias_scope]}> : (!llvm.ptr<3>, !llvm.ptr, i32) -> ()
  // CHECK: call void @llvm.memcpy.inline.p0.p3.i32(ptr align 4 %3, ptr addrspace(3) noundef %4, i32 24, i1 true)
  "llvm.intr.memcpy.inline"(%near, %far) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.noundef}], isVolatile = true, len = 24 : i32}> : (!llvm.ptr, !llvm.ptr<3>) -> ()
  // CHECK: call void @llvm.memset.p0.i64(ptr %3, i8 %0, i64 %2, i1 false), !tbaa !{{[0-9]+}}
  "llvm.intr.memset"(%near, %byte, %long) <{isVolatile = false, tbaa = [#tbaa_tag]}> : (!llvm.ptr, i8, i64) -> ()
  // CHECK: call void @llvm.memset.inline.p3.i64(ptr addrspace(3) align 4 %4, i8 noundef %0, i64 4294967296, i1 false)
  "llvm.intr.memset.inline"(%far, %byte) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.noundef}], isVolatile = false, len = 4294967296 : i64}> : (!llvm.ptr<3>, i8) -> ()
  // CHECK: call void @llvm.prefetch.p3(ptr addrspace(3) %4, i32 1, i32 3, i32 0)
  "llvm.intr.prefetch"(%far) <{cache = 0 : i32, hint = 3 : i32, rw = 1 : i32}> : (!llvm.ptr<3>) -> ()
  // CHECK: call ptr @llvm.ptrmask.p0.i64(ptr %3, i64 %2)
  %3 = llvm.intr.ptrmask %near, %long : (!llvm.ptr, i64) -> !llvm.ptr
  // CHECK: call <4 x ptr> @llvm.ptrmask.v4p0.v4i64(<4 x ptr> %6, <4 x i64> %5)
  %4 = llvm.intr.ptrmask %pointers, %longs : (vector<4x!llvm.ptr>, vector<4xi64>) -> vector<4x!llvm.ptr>
  // CHECK: call ptr @llvm.threadlocal.address.p0(ptr @counter)
  %5 = "llvm.intr.threadlocal.address"(%2) : (!llvm.ptr) -> !llvm.ptr
  // CHECK: call void @llvm.lifetime.start.p0(ptr %8)
  llvm.intr.lifetime.start %1 : !llvm.ptr
  // CHECK: call void @llvm.lifetime.end.p0(ptr %8)
  llvm.intr.lifetime.end %1 : !llvm.ptr
  // CHECK: call ptr @llvm.invariant.start.p3(i64 -1, ptr addrspace(3) %4)
  %6 = llvm.intr.invariant.start -1, %far : !llvm.ptr<3>
  // CHECK: call void @llvm.invariant.end.p3(ptr %3, i64 8, ptr addrspace(3) %4)
  llvm.intr.invariant.end %near, 8, %far : !llvm.ptr<3>
  // CHECK: call ptr addrspace(3) @llvm.launder.invariant.group.p3(ptr addrspace(3) %4)
  %7 = llvm.intr.launder.invariant.group %far : !llvm.ptr<3>
  // CHECK: call ptr @llvm.strip.invariant.group.p0(ptr %3)
  %8 = llvm.intr.strip.invariant.group %near : !llvm.ptr
  // CHECK: call void @llvm.experimental.noalias.scope.decl(metadata !{{[0-9]+}})
  llvm.intr.experimental.noalias.scope.decl #alias_scope
  llvm.return
}
