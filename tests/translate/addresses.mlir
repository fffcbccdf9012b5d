// Each no-wrap flag reaches instructions and constant addresses.
// run: translate
// CHECK: @tail = global ptr getelementptr nusw nuw (i8, ptr @text, i64 2)
llvm.mlir.global @text("abcd")
llvm.mlir.global @tail() : !llvm.ptr {
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %two = llvm.mlir.constant(2 : i64) : i64
  %tail = llvm.getelementptr nusw|nuw %text[%two] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %tail : !llvm.ptr
}
llvm.func @flags(%base: !llvm.ptr, %step: i32) {
  // CHECK: getelementptr i16, ptr %0, i32 %1
  %plain = llvm.getelementptr %base[%step] : (!llvm.ptr, i32) -> !llvm.ptr, i16
  // CHECK: getelementptr inbounds i16
  %inside = llvm.getelementptr inbounds %base[%step] : (!llvm.ptr, i32) -> !llvm.ptr, i16
  // CHECK: getelementptr nusw i16
  %signed = llvm.getelementptr nusw %base[%step] : (!llvm.ptr, i32) -> !llvm.ptr, i16
  // CHECK: getelementptr nuw i16
  %unsigned = llvm.getelementptr nuw %base[%step] : (!llvm.ptr, i32) -> !llvm.ptr, i16
  // CHECK: getelementptr inbounds nuw i16
  %all = llvm.getelementptr nuw|inbounds %base[%step] : (!llvm.ptr, i32) -> !llvm.ptr, i16
  llvm.return
}

// -----
// The element type comes from an attribute, a typed base or a typed result.
// run: translate
llvm.func @element_types(%opaque: !llvm.ptr, %typed: !llvm.ptr<struct<(i8, f64)>>, %count: i32) -> f64 {
  // CHECK: getelementptr half, ptr %0, i32 3
  %a = llvm.getelementptr %opaque[3] {elem_type = f16} : (!llvm.ptr) -> !llvm.ptr
  // CHECK: getelementptr i64, ptr %0, i32 4
  %b = llvm.getelementptr %opaque[4] : (!llvm.ptr) -> !llvm.ptr<i64>
  // A field may be picked by a constant of any width.
  // CHECK: getelementptr { i8, double }, ptr %1, i32 %2, i32 1
  %one = llvm.mlir.constant(1 : i64) : i64
  %field = llvm.getelementptr %typed[%count, %one] : (!llvm.ptr<struct<(i8, f64)>>, i32, i64) -> !llvm.ptr<f64>
  // CHECK: alloca double, i32 %2, align 8
  %slot = llvm.alloca %count x f64 : (i32) -> !llvm.ptr<f64>
  // CHECK: load double, ptr
  %value = llvm.load %field : !llvm.ptr<f64>
  // CHECK: store double
  llvm.store %value, %slot : !llvm.ptr<f64>
  llvm.return %value : f64
}

// -----
// run: translate
llvm.func @vectors(%base: !llvm.ptr, %bases: vector<2x!llvm.ptr>, %steps: vector<2xi8>) {
  // CHECK: getelementptr i32, ptr %0, <2 x i8> %2
  %spread = llvm.getelementptr %base[%steps] : (!llvm.ptr, vector<2xi8>) -> vector<2x!llvm.ptr>, i32
  // CHECK: getelementptr i32, <2 x ptr> %1, i32 1
  %next = llvm.getelementptr %bases[1] : (vector<2x!llvm.ptr>) -> vector<2x!llvm.ptr>, i32
  llvm.return
}

// -----
// run: translate
llvm.func @other_space(%base: !llvm.ptr<3>) {
  // expected-error @below {{computes a 'ptr addrspace(3)' from its operands, not a 'ptr'}}
  %moved = llvm.getelementptr %base[1] : (!llvm.ptr<3>) -> !llvm.ptr, i32
  llvm.return
}

// -----
// run: translate
llvm.func @uneven(%bases: vector<2x!llvm.ptr>, %steps: vector<4xi8>) {
  // expected-error @below {{different numbers of lanes}}
  %moved = llvm.getelementptr %bases[%steps] : (vector<2x!llvm.ptr>, vector<4xi8>) -> vector<2x!llvm.ptr>, i32
  llvm.return
}

// -----
// run: translate
llvm.func @unsized(%base: !llvm.ptr) {
  // expected-error @below {{needs the size of '!llvm.struct<"hidden", opaque>'}}
  %moved = llvm.getelementptr %base[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<"hidden", opaque>
  llvm.return
}
