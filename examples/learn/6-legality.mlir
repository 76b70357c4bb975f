// Lesson 6: rewrites that would change the result, and one that might.
!op = !transform.any_op

func.func @skew(%grid: memref<16x16xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c14 = arith.constant 14 : index
  scf.for %i = %c2 to %c14 step %c1 {
    scf.for %j = %c0 to %c14 step %c1 {
      %up = arith.subi %i, %c2 : index
      %right = arith.addi %j, %c1 : index
      %x = memref.load %grid[%up, %right] : memref<16x16xi64>
      memref.store %x, %grid[%i, %j] : memref<16x16xi64>
    }
  }
  return
}

func.func @transpose(%from: memref<16x16xi64>, %to: memref<16x16xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c1 {
    scf.for %j = %c0 to %c16 step %c1 {
      %x = memref.load %from[%j, %i] : memref<16x16xi64>
      memref.store %x, %to[%i, %j] : memref<16x16xi64>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @jam_by_4(%root: !op {transform.readonly}) {
    %function = transform.structured.match attributes {sym_name = "skew"} in %root : (!op) -> !op
    %i = transform.rrc.loop "i" in %function
    transform.loop.unroll_and_jam %i {factor = 4} : !op
    transform.yield
  }

  transform.named_sequence @jam_by_2(%root: !op {transform.readonly}) {
    %function = transform.structured.match attributes {sym_name = "skew"} in %root : (!op) -> !op
    %i = transform.rrc.loop "i" in %function
    transform.loop.unroll_and_jam %i {factor = 2} : !op
    transform.yield
  }

  transform.named_sequence @jam_transpose(%root: !op {transform.readonly}) {
    %function = transform.structured.match attributes {sym_name = "transpose"} in %root : (!op) -> !op
    %i = transform.rrc.loop "i" in %function
    transform.loop.unroll_and_jam %i {factor = 2} : !op
    transform.yield
  }
}
