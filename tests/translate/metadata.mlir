// run: translate
#root = #llvm.tbaa_root<id = "language">
#byte = #llvm.tbaa_type_desc<id = "byte", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #byte, access_type = #byte, offset = 0, constant = true>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "copy">
#source = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#target = #llvm.alias_scope<id = "target", domain = #domain>
#body = #llvm.access_group<id = distinct[2]<>>
#loop = #llvm.loop_annotation<mustProgress = true, vectorize = <disable = false, width = 8 : i32>,
                              unroll = <disable = true>, parallelAccesses = #body>
llvm.func @copy(%at: !llvm.ptr) {
  // CHECK: call void @llvm.experimental.noalias.scope.decl(metadata !1)
  llvm.intr.experimental.noalias.scope.decl #source
  llvm.br ^again
^again:
  // CHECK: load i8, ptr %0, align 1, !tbaa !4, !alias.scope !1, !noalias !7, !llvm.access.group !9
  %byte = llvm.load %at {tbaa = [#tag], alias_scopes = [#source], noalias_scopes = [#target], access_groups = [#body]}
      : !llvm.ptr -> i8
  // CHECK: br label %2, !llvm.loop !10
  llvm.br ^again {loop_annotation = #loop}
}
// CHECK: !1 = !{!2}
// CHECK: !2 = distinct !{!2, !3}
// CHECK: !3 = distinct !{!3, !"copy"}
// CHECK: !4 = !{!5, !5, i64 0, i64 1}
// CHECK: !5 = !{!"byte", !6, i64 0}
// CHECK: !6 = !{!"language"}
// CHECK: !8 = !{!"target", !3}
// CHECK: !9 = distinct !{}
// CHECK: !10 = distinct !{!10, !11, !12, !13, !14, !15}
// CHECK: !11 = !{!"llvm.loop.mustprogress"}
// CHECK: !12 = !{!"llvm.loop.vectorize.enable", i1 true}
// CHECK: !13 = !{!"llvm.loop.vectorize.width", i32 8}
// CHECK: !14 = !{!"llvm.loop.unroll.disable"}
// CHECK: !15 = !{!"llvm.loop.parallel_accesses", !9}
