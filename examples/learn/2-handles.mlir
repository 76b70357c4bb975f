// Lesson 2: handles to ops, handles to values, and parameters.
!op = !transform.any_op

func.func @fill(%grid: memref<4x6xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c6 step %c1 {
      memref.store %x, %grid[%i, %j] : memref<4x6xf32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @lists(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %inner, %outer = transform.split_handle %loops : (!op) -> (!op, !op)
    %calls = transform.structured.match ops{["func.call"]} in %root : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @kinds(%root: !op {transform.readonly}) {
    %store = transform.structured.match ops{["memref.store"]} in %root : (!op) -> !op
    %loop = transform.get_parent_op %store {op_name = "scf.for"} : (!op) -> !op
    %buffer = transform.get_operand %store[1] : (!op) -> !transform.any_value
    %count = transform.num_associations %loop : (!op) -> !transform.param<i64>
    transform.yield
  }

  transform.named_sequence @typed(%root: !op {transform.readonly}) {
    %store = transform.structured.match ops{["memref.store"]} in %root : (!op) -> !op
    %loop = transform.cast %store : !op to !transform.op<"scf.for">
    transform.yield
  }

  transform.named_sequence @names(%root: !op {transform.readonly}) {
    %j = transform.rrc.loop "j" in %root
    %nest = transform.rrc.stage "grid" in %root
    %grid = transform.rrc.array "grid" in %root
    transform.yield
  }
}
