func.func private @report(memref<?x?xi32, strided<[?, ?], offset: ?>>) attributes {llvm.emit_c_interface}

// Adds up a strided view, and copies its first column into a new buffer.
func.func @summarize(%view: memref<?x?xi32, strided<[?, ?], offset: ?>>) -> (i32, memref<?xi32>)
    attributes {llvm.emit_c_interface} {
  call @report(%view) : (memref<?x?xi32, strided<[?, ?], offset: ?>>) -> ()
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %rows = memref.dim %view, %c0 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %column = memref.alloc(%rows) : memref<?xi32>
  %sum = scf.for %row = %c0 to %rows step %c1 iter_args(%so_far = %zero) -> i32 {
    %first = memref.load %view[%row, %c0] : memref<?x?xi32, strided<[?, ?], offset: ?>>
    %second = memref.load %view[%row, %c1] : memref<?x?xi32, strided<[?, ?], offset: ?>>
    memref.store %first, %column[%row] : memref<?xi32>
    %pair = arith.addi %first, %second : i32
    %next = arith.addi %so_far, %pair : i32
    scf.yield %next : i32
  }
  return %sum, %column : i32, memref<?xi32>
}
