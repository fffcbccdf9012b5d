// The structured dialects print as they are written, and survive the generic form.
// run: opt --mlir-print-op-generic | opt
// CHECK-UNCHANGED
module {
  memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
  memref.global @scratch : memref<f32> = uninitialized
  func.func @f(%arg0: index, %arg1: f32, %arg2: memref<?xf32>, %arg3: i32) {
    %c-1_i32 = arith.constant -1 : i32
    %c-1_i32_0 = arith.constant -1 : i32
    %true = arith.constant true
    %idx3 = index.constant 3
    %sum, %overflow = arith.addui_extended %c-1_i32, %arg3 : i32, i1
    %0 = arith.truncf %arg1 upward fastmath<nnan,nsz> : f32 to f16
    %1 = index.cmp slt(%arg0, %idx3)
    %2 = scf.for unsigned %arg4 = %c-1_i32 to %arg3 step %c-1_i32_0 iter_args(%arg5 = %arg1) -> (f32)  : i32 {
      scf.yield %arg5 : f32
    }
    scf.if %1 {
      %alloc = memref.alloc(%arg0) : memref<?xf32>
    } else {
      %dim = memref.dim %arg2, %idx3 : memref<?xf32>
    }
    %3 = scf.while (%arg4 = %arg1) : (f32) -> f32 {
      scf.condition(%true) %arg4 : f32
    } do {
    ^bb0(%arg4: f32):
      scf.yield %arg4 : f32
    }
    scf.index_switch %arg0 
    case 2 {
      scf.yield
    }
    default {
    }
    %4 = scf.execute_region -> f32 no_inline {
      scf.yield %arg1 : f32
    }
    cf.switch %arg3 : i32, [
      default: ^bb1,
      4294967295: ^bb2(%arg1 : f32)
    ]
  ^bb1:  // pred: ^bb0
    cf.switch %arg3 : i32, [
      default: ^bb2(%arg1 : f32)]
  ^bb2(%5: f32):  // 2 preds: ^bb0, ^bb1
    return
  }
}
