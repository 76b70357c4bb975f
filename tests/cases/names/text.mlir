// CASE: names-in-mlir-text
module attributes {transform.with_named_sequence} {
  memref.global constant @weights : memref<4xi32> = dense<[1, 2, 3, 4]>

  func.func @f(%in: memref<6x4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c6 = arith.constant 6 : index
    %zero = arith.constant 0 : i32
    %table = memref.get_global @weights : memref<4xi32>
    %scaled = memref.alloca() : memref<6x4xi32>
    scf.for %i = %c0 to %c6 step %c1 {
      scf.for %j = %c0 to %c4 step %c1 {
        %x = memref.load %in[%i, %j] : memref<6x4xi32>
        %w = memref.load %table[%j] : memref<4xi32>
        %y = arith.muli %x, %w : i32
        memref.store %y, %scaled[%i, %j] : memref<6x4xi32>
      }
    }
    scf.for %column = %c0 to %c4 step %c1 {
      %sum = scf.for %row = %c0 to %c6 step %c1 iter_args(%j = %zero) -> i32 {
        %x = memref.load %scaled[%row, %column] : memref<6x4xi32>
        %next = arith.addi %j, %x : i32
        scf.yield %next : i32
      }
      memref.store %sum, %out[%column] : memref<4xi32>
    }
    return
  }

  transform.named_sequence @__reussir_inline_transform(%root: !transform.any_op {transform.readonly}) {
    %i = transform.rrc.loop "%i" in %root
    transform.rrc.interchange %i order [1, 0]
    %j = transform.rrc.loop "j" in %root
    %stage = transform.rrc.stage "scaled" in %root
    %sum = transform.rrc.stage "sum" in %root
    %out = transform.rrc.stage "out" in %root
    %weights = transform.rrc.array "weights" in %root
    %scaled = transform.rrc.array "scaled" in %root
    transform.rrc.pack %scaled before %out
    transform.rrc.show %j
    transform.rrc.show %stage
    transform.rrc.show %sum
    transform.yield
  }
}
// SHOWS: j: for 4 trips
// SHOWS:   i: for 6 trips, reads in[6x4xi32] weights[4xi32], writes scaled[6x4xi32]
// SHOWS: j: for 4 trips
// SHOWS:   i: for 6 trips, reads in[6x4xi32] weights[4xi32], writes scaled[6x4xi32]
// SHOWS: row: for 6 trips, carries 1, reads scaled.pack[4x6xi32]
