// Structs that hold each other stay so under their new names, though only one holds an index.
// run: opt --convert-func-to-llvm
// CHECK: @ring(!llvm.struct<"_Converted.a", (struct<"_Converted.b", packed (struct<"_Converted.a">, i64)>)>)
func.func private @ring(!llvm.struct<"a", (!llvm.struct<"b", packed (!llvm.struct<"a">, index)>)>)
// CHECK: @same(!llvm.struct<"list", (i8, struct<"list">)>, !llvm.struct<"hidden", opaque>)
func.func private @same(!llvm.struct<"list", (i8, !llvm.struct<"list">)>, !llvm.struct<"hidden", opaque>)

// -----
// A reserved name is reused only if its packing is the same too.
// run: opt --convert-func-to-llvm
func.func private @taken(!llvm.struct<"_Converted.s", packed (i64)>)
// expected-error @+1 {{it needs the body !llvm.struct<(i64)>, but exists as !llvm.struct<"_Converted.s", packed (i64)>}}
func.func private @clashes(!llvm.struct<"s", (index)>)

// -----
// run: opt --convert-func-to-llvm
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} {
  // CHECK: @scalars(i16, i7, i8, !llvm.ptr, !llvm.struct<(i8, i8)>)
  func.func private @scalars(index, si7, f8E5M2, () -> (), complex<ui8>)
  // CHECK: @vectors(vector<1xi16>, !llvm.array<2 x array<3 x vector<[4]xf32>>>)
  func.func private @vectors(vector<index>, vector<2x3x[4]xf32>)
  // CHECK: @memrefs(!llvm.ptr<3>, !llvm.ptr<3>, i16, i16, !llvm.ptr) -> !llvm.struct<(i16, ptr)>
  func.func private @memrefs(memref<f32, 3>, memref<*xi1>) -> memref<*xi1>
  // CHECK: func.func private @stays(tensor<2xf32>)
  func.func private @stays(tensor<2xf32>)
}

// -----
// A struct that is recursive through a typed pointer points to its new self.
// run: opt --convert-func-to-llvm
// CHECK: @list(!llvm.ptr<struct<"_Converted.node", (i64, ptr<struct<"_Converted.node">>)>>, !llvm.ptr<i8, 1>)
func.func private @list(!llvm.ptr<!llvm.struct<"node", (index, !llvm.ptr<!llvm.struct<"node">>)>>, !llvm.ptr<i8, 1>)

// -----
// What would become a type that LLVM does not allow is left as it is.
// run: opt --convert-to-llvm
// CHECK: func.func private @lanes
func.func private @lanes(vector<2x!llvm.struct<(index)>>)
// CHECK: func.func private @takes_code
func.func private @takes_code(!llvm.func<void ()>)
// CHECK: func.func private @gives_labels
func.func private @gives_labels() -> (!llvm.label, !llvm.label)
// CHECK: memref.global @nothing
memref.global @nothing : memref<2x!llvm.void>
// CHECK: arith.constant
%buffer = arith.constant dense<0> : memref<i32>
