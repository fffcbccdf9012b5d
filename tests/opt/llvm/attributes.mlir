// Attributes that no op has a field for.
// run: opt --allow-unregistered-dialect
"t.llvm"() {a = #llvm.mmra_tag<"a":"b">,
  b = #llvm.address_space<3>,
  c = #llvm<comdat any>,
  d = #llvm.overflow<nuw, nsw>,
  e = #llvm.target<triple = "x", chip = "y", features = <["+a"]>>,
  f = #llvm.mlir.workgroup_attribution<4 : i64, f32>,
  g = #llvm.dependent_libraries<"a", "b">,
  h = #llvm.tbaa_root,
  i = #llvm.constant_range<i1, 0, 1>,
  j = #llvm.linkage<"internal">,
  k = #llvm.vscale_range<minRange = 1 : i32, maxRange = 2 : i32>,
  l = #llvm<dso_local_equivalent @f>,
  m = #llvm.fastmath<none>,
  n = #llvm.undef, o= #llvm.cconv<cc_10>} : () -> ()
// CHECK: #mmra_tag = #llvm.mmra_tag<"a":"b">
// CHECK: #tbaa_root = #llvm.tbaa_root
// CHECK: "t.llvm"() {a = #mmra_tag
// CHECK: b = #llvm.address_space<3>
// CHECK: c = #llvm<comdat any>
// CHECK: d = #llvm.overflow<nsw, nuw>
// CHECK: e = #llvm.target<triple = "x", chip = "y", features = <["+a"]>>
// CHECK: f = #llvm.mlir.workgroup_attribution<4 : i64, f32>
// CHECK: g = #llvm.dependent_libraries<"a", "b">
// CHECK: h = #tbaa_root
// CHECK: i = #llvm.constant_range<i1, 0, -1>
// CHECK: j = #llvm.linkage<internal>
// CHECK: k = #llvm.vscale_range<minRange = 1 : i32, maxRange = 2 : i32>
// CHECK: l = #llvm<dso_local_equivalent @f>
// CHECK: m = #llvm.fastmath<none>
// CHECK: n = #llvm.undef
// CHECK: o = #llvm.cconv<cc_10>} : () -> ()

// -----
// Switch cases print as signed, and a struct may contain its own name.
// run: opt
llvm.func @s(%a: i1, %w: i8) {
  llvm.switch %a : i1, ^b [ 1: ^c, 0: ^b ]
^b:
  llvm.switch %w : i8, ^c [ 200: ^c, -1: ^c ]
^c:
  %p = llvm.mlir.zero : !llvm.struct<"r", packed (ptr, struct<"s", (array<2 x struct<"r">>)>)>
  %q = llvm.mlir.zero : !llvm.struct<packed ()>
  llvm.return
}
// CHECK: llvm.func @s(%arg0: i1, %arg1: i8) {
// CHECK: llvm.switch %arg0 : i1, ^bb1 [
// CHECK: -1: ^bb2,
// CHECK: 0: ^bb1
// CHECK: ]
// CHECK: ^bb1:  // 2 preds: ^bb0, ^bb0
// CHECK: llvm.switch %arg1 : i8, ^bb2 [
// CHECK: -56: ^bb2,
// CHECK: -1: ^bb2
// CHECK: ]
// CHECK: ^bb2:  // 4 preds: ^bb0, ^bb1, ^bb1, ^bb1
// CHECK: %0 = llvm.mlir.zero : !llvm.struct<"r", packed (ptr, struct<"s", (array<2 x struct<"r">>)>)>
// CHECK: %1 = llvm.mlir.zero : !llvm.struct<packed ()>
// CHECK: llvm.return
