// A path of several steps is one instruction, even among structs with the same fields.
// run: translate
!point = !llvm.struct<"point", (f32, f32)>
!size = !llvm.struct<"size", (f32, f32)>
!boxes = !llvm.array<2 x struct<"box", (!point, !size)>>
llvm.func @nested(%boxes: !boxes) -> !boxes {
  // CHECK: %2 = extractvalue [2 x %box] %0, 0, 1
  %size = llvm.extractvalue %boxes[0, 1] : !boxes
  // CHECK: insertvalue [2 x %box] %0, %size %2, 1, 1
  %changed = llvm.insertvalue %size, %boxes[1, 1] : !boxes
  llvm.return %changed : !boxes
}

// -----
// run: translate
llvm.func @lanes(%fixed: vector<2xi8>, %scalable: vector<[2]xi8>, %lane: i32) {
  // CHECK: extractelement <2 x i8> %0, i32 %2
  %a = llvm.extractelement %fixed[%lane : i32] : vector<2xi8>
  // CHECK: insertelement <vscale x 2 x i8> %1, i8 %4, i32 %2
  %b = llvm.insertelement %a, %scalable[%lane : i32] : vector<[2]xi8>
  // CHECK: shufflevector <2 x i8> %0, <2 x i8> %0, <3 x i32> <i32 3, i32 poison, i32 0>
  %c = llvm.shufflevector %fixed, %fixed [3, -1, 0] : vector<2xi8>
  // CHECK: <vscale x 2 x i32> zeroinitializer
  %d = llvm.shufflevector %b, %b [0, 0] : vector<[2]xi8>
  llvm.return
}

// -----
// run: translate
llvm.func @missing_lane(%a: vector<2xi8>) {
  // expected-error @below {{picks lane 4}}
  %b = llvm.shufflevector %a, %a [4] : vector<2xi8>
  llvm.return
}
