// CASE: arguments-that-overlap
// EXPECT: safe
// WHY: The caller passes one buffer twice.
memref.global "private" @table : memref<12xi64> = dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]>
func.func @filter(%in: memref<12xi64>, %out: memref<12xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %square = memref.alloc() : memref<12xi64>
  scf.for %c = %c0 to %c12 step %c1 {
    %v = memref.load %in[%c] : memref<12xi64>
    %w = arith.muli %v, %v : i64
    memref.store %w, %square[%c] : memref<12xi64>
  }
  scf.for %x = %c0 to %c10 step %c1 {
    %ahead = arith.addi %x, %c2 : index
    %p = memref.load %square[%x] : memref<12xi64>
    %q = memref.load %square[%ahead] : memref<12xi64>
    %sum = arith.addi %p, %q : i64
    memref.store %sum, %out[%ahead] : memref<12xi64>
  }
  memref.dealloc %square : memref<12xi64>
  return
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %table = memref.get_global @table : memref<12xi64>
  func.call @filter(%table, %table) : (memref<12xi64>, memref<12xi64>) -> ()
  %start = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %digest = scf.for %n = %c0 to %c10 step %c1 iter_args(%h = %start) -> i64 {
    %e = memref.load %table[%n] : memref<12xi64>
    %m = arith.muli %h, %prime : i64
    %next = arith.addi %m, %e : i64
    scf.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %stage = transform.rrc.stage "square" in %root
    %x = transform.rrc.loop "x" in %root
    transform.rrc.compute_at %stage in %x
    transform.yield
  }
}
// -----
// CASE: consumer-overwrites-the-input
// EXPECT: refused
// WHY: A later iteration would square what an earlier one wrote.
memref.global "private" @table : memref<12xi64> = dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %table = memref.get_global @table : memref<12xi64>
  %square = memref.alloc() : memref<12xi64>
  scf.for %c = %c0 to %c12 step %c1 {
    %v = memref.load %table[%c] : memref<12xi64>
    %w = arith.muli %v, %v : i64
    memref.store %w, %square[%c] : memref<12xi64>
  }
  scf.for %x = %c0 to %c10 step %c1 {
    %ahead = arith.addi %x, %c2 : index
    %p = memref.load %square[%x] : memref<12xi64>
    %q = memref.load %square[%ahead] : memref<12xi64>
    %sum = arith.addi %p, %q : i64
    memref.store %sum, %table[%ahead] : memref<12xi64>
  }
  memref.dealloc %square : memref<12xi64>
  %start = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %digest = scf.for %n = %c0 to %c10 step %c1 iter_args(%h = %start) -> i64 {
    %e = memref.load %table[%n] : memref<12xi64>
    %m = arith.muli %h, %prime : i64
    %next = arith.addi %m, %e : i64
    scf.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %stage = transform.rrc.stage "square" in %root
    %x = transform.rrc.loop "x" in %root
    transform.rrc.compute_at %stage in %x
    transform.yield
  }
}
// -----
// CASE: input-is-freed-before-the-reads
// EXPECT: applied
// WHY: The free has to wait for the last read.
memref.global "private" @table : memref<12xi64> = dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %table = memref.get_global @table : memref<12xi64>
  %copy = memref.alloc() : memref<12xi64>
  memref.copy %table, %copy : memref<12xi64> to memref<12xi64>
  %square = memref.alloc() : memref<12xi64>
  scf.for %c = %c0 to %c12 step %c1 {
    %v = memref.load %copy[%c] : memref<12xi64>
    %w = arith.muli %v, %v : i64
    memref.store %w, %square[%c] : memref<12xi64>
  }
  memref.dealloc %copy : memref<12xi64>
  scf.for %x = %c0 to %c10 step %c1 {
    %ahead = arith.addi %x, %c2 : index
    %p = memref.load %square[%x] : memref<12xi64>
    %q = memref.load %square[%ahead] : memref<12xi64>
    %sum = arith.addi %p, %q : i64
    memref.store %sum, %table[%ahead] : memref<12xi64>
  }
  memref.dealloc %square : memref<12xi64>
  %start = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %digest = scf.for %n = %c0 to %c10 step %c1 iter_args(%h = %start) -> i64 {
    %e = memref.load %table[%n] : memref<12xi64>
    %m = arith.muli %h, %prime : i64
    %next = arith.addi %m, %e : i64
    scf.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %stage = transform.rrc.stage "square" in %root
    %x = transform.rrc.loop "x" in %root
    transform.rrc.compute_at %stage in %x store_at %root
    transform.yield
  }
}
// -----
// CASE: lowered-linalg-with-an-update
// EXPECT: applied
// WHY: A fill and a sum make one stage, whose reduction loop runs whole.
memref.global "private" @table : memref<12xi64> = dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %table = memref.get_global @table : memref<12xi64>
  %zero = arith.constant 0 : i64
  %sums = memref.alloc() : memref<10xi64>
  %taps = memref.subview %table[4] [3] [1] : memref<12xi64> to memref<3xi64, strided<[1], offset: 4>>
  linalg.fill ins(%zero : i64) outs(%sums : memref<10xi64>)
  linalg.conv_1d ins(%table, %taps : memref<12xi64>, memref<3xi64, strided<[1], offset: 4>>) outs(%sums : memref<10xi64>)
  %start = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %digest = scf.for %n = %c0 to %c10 step %c1 iter_args(%h = %start) -> i64 {
    %e = memref.load %sums[%n] : memref<10xi64>
    %m = arith.muli %h, %prime : i64
    %next = arith.addi %m, %e : i64
    scf.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %loops = transform.structured.convert_to_loops %ops : (!transform.any_op) -> !transform.any_op
    %fill, %sum, %taps = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %n = transform.rrc.loop "n" in %root
    transform.rrc.compute_at %sum in %n
    transform.yield
  }
}
// -----
// CASE: buffer-from-outside-a-time-loop
// EXPECT: applied
// WHY: Each step fills all that it reads.
memref.global "private" @table : memref<12xi64> = dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]>
memref.global "private" @out : memref<10xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %table = memref.get_global @table : memref<12xi64>
  %out = memref.get_global @out : memref<10xi64>
  %kept = memref.alloca() : memref<12xi64>
  scf.for %t = %c0 to %c2 step %c1 {
    scf.for %c = %c0 to %c12 step %c1 {
      %v = memref.load %table[%c] : memref<12xi64>
      %step = arith.index_cast %t : index to i64
      %w = arith.addi %v, %step : i64
      memref.store %w, %kept[%c] : memref<12xi64>
    }
    scf.for %x = %c0 to %c10 step %c1 {
      %p = memref.load %kept[%x] : memref<12xi64>
      %old = memref.load %out[%x] : memref<10xi64>
      %new = arith.muli %old, %p : i64
      memref.store %new, %out[%x] : memref<10xi64>
    }
  }
  %start = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %digest = scf.for %n = %c0 to %c10 step %c1 iter_args(%h = %start) -> i64 {
    %e = memref.load %out[%n] : memref<10xi64>
    %m = arith.muli %h, %prime : i64
    %next = arith.addi %m, %e : i64
    scf.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %stage = transform.rrc.loop "c" in %root
    transform.rrc.inline %stage
    transform.yield
  }
}
// -----
// CASE: elements-left-by-an-earlier-step
// EXPECT: refused
// WHY: The second step reads an element that only the first has filled.
memref.global "private" @table : memref<12xi64> = dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]>
memref.global "private" @out : memref<10xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %table = memref.get_global @table : memref<12xi64>
  %out = memref.get_global @out : memref<10xi64>
  %kept = memref.alloca() : memref<12xi64>
  scf.for %t = %c0 to %c2 step %c1 {
    scf.for %c = %t to %c12 step %c1 {
      %v = memref.load %table[%c] : memref<12xi64>
      %step = arith.index_cast %t : index to i64
      %w = arith.addi %v, %step : i64
      memref.store %w, %kept[%c] : memref<12xi64>
    }
    scf.for %x = %c0 to %c10 step %c1 {
      %p = memref.load %kept[%x] : memref<12xi64>
      %old = memref.load %out[%x] : memref<10xi64>
      %new = arith.muli %old, %p : i64
      memref.store %new, %out[%x] : memref<10xi64>
    }
  }
  %start = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %digest = scf.for %n = %c0 to %c10 step %c1 iter_args(%h = %start) -> i64 {
    %e = memref.load %out[%n] : memref<10xi64>
    %m = arith.muli %h, %prime : i64
    %next = arith.addi %m, %e : i64
    scf.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %stage = transform.rrc.loop "c" in %root
    %x = transform.rrc.loop "x" in %root
    transform.rrc.compute_at %stage in %x
    transform.yield
  }
}
// -----
// CASE: loop-that-is-no-consumer
// EXPECT: refused
// WHY: The digest does not read the stage.
memref.global "private" @table : memref<12xi64> = dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]>
memref.global "private" @out : memref<12xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c12 = arith.constant 12 : index
  %table = memref.get_global @table : memref<12xi64>
  %out = memref.get_global @out : memref<12xi64>
  %square = memref.alloc() : memref<12xi64>
  scf.for %c = %c0 to %c12 step %c1 {
    %v = memref.load %table[%c] : memref<12xi64>
    %w = arith.muli %v, %v : i64
    memref.store %w, %square[%c] : memref<12xi64>
  }
  scf.for %x = %c0 to %c10 step %c1 {
    %ahead = arith.addi %x, %c2 : index
    %p = memref.load %square[%x] : memref<12xi64>
    %q = memref.load %square[%ahead] : memref<12xi64>
    %sum = arith.addi %p, %q : i64
    memref.store %sum, %out[%ahead] : memref<12xi64>
  }
  memref.dealloc %square : memref<12xi64>
  %start = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %digest = scf.for %n = %c0 to %c10 step %c1 iter_args(%h = %start) -> i64 {
    %e = memref.load %out[%n] : memref<12xi64>
    %m = arith.muli %h, %prime : i64
    %next = arith.addi %m, %e : i64
    scf.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %stage = transform.rrc.stage "square" in %root
    %x = transform.rrc.loop "n" in %root
    transform.rrc.compute_at %stage in %x
    transform.yield
  }
}
