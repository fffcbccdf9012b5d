// run: translate
llvm.func @masked(%long: i64, %near: !llvm.ptr, %far: !llvm.ptr<3>, %mask: vector<4xi1>, %ints: vector<4xi32>, %floats: vector<4xf32>, %pointers: vector<4x!llvm.ptr>, %scalable: vector<[4]xf32>, %scalable_mask: vector<[4]xi1>) {
  // CHECK: call <vscale x 4 x i1> @llvm.get.active.lane.mask.nxv4i1.i64(i64 %0, i64 %0)
  %0 = llvm.intr.get.active.lane.mask %long, %long : i64, i64 to vector<[4]xi1>
  // CHECK: call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 1 %1, <4 x i1> %3, <4 x float> poison)
  %1 = llvm.intr.masked.load %near, %mask {alignment = 1 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  // CHECK: call <vscale x 4 x float> @llvm.masked.load.nxv4f32.p3(ptr addrspace(3) align 16 %2, <vscale x 4 x i1> %8, <vscale x 4 x float> %7), !nontemporal !{{[0-9]+}}
  %2 = llvm.intr.masked.load %far, %scalable_mask, %scalable {alignment = 16 : i32, nontemporal} : (!llvm.ptr<3>, vector<[4]xi1>, vector<[4]xf32>) -> vector<[4]xf32>
  // CHECK: call void @llvm.masked.store.v4p0.p3(<4 x ptr> %6, ptr addrspace(3) align 8 %2, <4 x i1> %3)
  llvm.intr.masked.store %pointers, %far, %mask {alignment = 8 : i32} : vector<4x!llvm.ptr>, vector<4xi1> into !llvm.ptr<3>
  // CHECK: call <4 x i64> @llvm.masked.gather.v4i64.v4p0(<4 x ptr> align 8 %6, <4 x i1> %3, <4 x i64> poison)
  %3 = llvm.intr.masked.gather %pointers, %mask {alignment = 8 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xi64>
  // CHECK: call <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr> align 2 %6, <4 x i1> %3, <4 x float> %5)
  %4 = llvm.intr.masked.gather %pointers, %mask, %floats {alignment = 2 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  // CHECK: call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %4, <4 x ptr> align 4 %6, <4 x i1> %3)
  llvm.intr.masked.scatter %ints, %pointers, %mask {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
  // CHECK: call noundef <4 x float> @llvm.masked.expandload.v4f32(ptr align 8 %1, <4 x i1> %3, <4 x float> %5)
  %5 = "llvm.intr.masked.expandload"(%near, %mask, %floats) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], res_attrs = [{llvm.noundef}]}> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  // CHECK: call void @llvm.masked.compressstore.v4f32(<4 x float> %5, ptr align 8 %1, <4 x i1> %3)
  "llvm.intr.masked.compressstore"(%floats, %near, %mask) <{arg_attrs = [{}, {llvm.align = 8 : i64}, {}]}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  llvm.return
}
