func.func @kernel(%input: memref<?x8xf32>, %scale: f32, %column: index) -> (f32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %rows = memref.dim %input, %c0 : memref<?x8xf32>
  %sum = scf.for %row = %c0 to %rows step %c1 iter_args(%so_far = %zero) -> f32 {
    %value = memref.load %input[%row, %column] : memref<?x8xf32>
    %is_positive = arith.cmpf ogt, %value, %zero : f32
    %term = scf.if %is_positive -> f32 {
      %scaled = arith.mulf %value, %scale : f32
      memref.store %scaled, %input[%row, %c0] : memref<?x8xf32>
      scf.yield %scaled : f32
    } else {
      %negated = arith.negf %value : f32
      scf.yield %negated : f32
    }
    %next = arith.addf %so_far, %term : f32
    scf.yield %next : f32
  }
  %cells = index.mul %rows, %column
  %count = arith.index_cast %cells : index to i32
  return %sum, %count : f32, i32
}
