// CASE: swapped-buffers-lie-apart
// EXPECT: applied
// WHY: Each may be either buffer, but never the same one as the other.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  %b = func.call @squares() : () -> memref<16xi64>
  %r:2 = scf.for %t = %c0 to %c5 step %c1 iter_args(%old = %a, %new = %b)
      -> (memref<16xi64>, memref<16xi64>) {
    scf.for %i = %c1 to %c15 step %c1 {
      %left = arith.subi %i, %c1 : index
      %right = arith.addi %i, %c1 : index
      %x = memref.load %old[%left] : memref<16xi64>
      %y = memref.load %old[%right] : memref<16xi64>
      %z = arith.subi %x, %y : i64
      memref.store %z, %new[%i] : memref<16xi64>
    }
    scf.yield %new, %old : memref<16xi64>, memref<16xi64>
  }
  %digest = func.call @digest(%r#0) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loop "i" in %root
    transform.rrc.vectorize %i width 4
    transform.yield
  }
}

// -----

// CASE: one-buffer-swapped-with-itself
// EXPECT: refused
// WHY: Both carried values start as one buffer.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  %r:2 = scf.for %t = %c0 to %c5 step %c1 iter_args(%old = %a, %new = %a)
      -> (memref<16xi64>, memref<16xi64>) {
    scf.for %i = %c1 to %c15 step %c1 {
      %left = arith.subi %i, %c1 : index
      %right = arith.addi %i, %c1 : index
      %x = memref.load %old[%left] : memref<16xi64>
      %y = memref.load %old[%right] : memref<16xi64>
      %z = arith.subi %x, %y : i64
      memref.store %z, %new[%i] : memref<16xi64>
    }
    scf.yield %new, %old : memref<16xi64>, memref<16xi64>
  }
  %digest = func.call @digest(%r#0) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loop "i" in %root
    transform.rrc.vectorize %i width 4
    transform.yield
  }
}

// -----

// CASE: swapped-buffers-that-merge
// EXPECT: refused
// WHY: From the second step on, both carried values are one buffer.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  %b = func.call @squares() : () -> memref<16xi64>
  %r:2 = scf.for %t = %c0 to %c5 step %c1 iter_args(%old = %a, %new = %b)
      -> (memref<16xi64>, memref<16xi64>) {
    scf.for %i = %c1 to %c15 step %c1 {
      %left = arith.subi %i, %c1 : index
      %right = arith.addi %i, %c1 : index
      %x = memref.load %old[%left] : memref<16xi64>
      %y = memref.load %old[%right] : memref<16xi64>
      %z = arith.subi %x, %y : i64
      memref.store %z, %new[%i] : memref<16xi64>
    }
    scf.yield %new, %new : memref<16xi64>, memref<16xi64>
  }
  %digest = func.call @digest(%r#0) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loop "i" in %root
    transform.rrc.vectorize %i width 4
    transform.yield
  }
}

// -----

// CASE: swapped-buffers-tiled-in-time
// EXPECT: applied
// WHY: An odd number of steps leaves the result in the second buffer.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  %b = func.call @squares() : () -> memref<16xi64>
  %r:2 = scf.for %t = %c0 to %c5 step %c1 iter_args(%old = %a, %new = %b)
      -> (memref<16xi64>, memref<16xi64>) {
    scf.for %i = %c1 to %c15 step %c1 {
      %left = arith.subi %i, %c1 : index
      %right = arith.addi %i, %c1 : index
      %x = memref.load %old[%left] : memref<16xi64>
      %y = memref.load %old[%right] : memref<16xi64>
      %z = arith.subi %x, %y : i64
      memref.store %z, %new[%i] : memref<16xi64>
    }
    scf.yield %new, %old : memref<16xi64>, memref<16xi64>
  }
  %digest = func.call @digest(%r#0) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    %i = transform.rrc.loop "i" in %root
    transform.rrc.skew %i by %t
    transform.rrc.tile %t sizes [4, 3]
    transform.yield
  }
}

// -----

// CASE: fresh-buffers-tiled-in-time
// EXPECT: applied
// WHY: Each step frees the buffer that the one before it allocated.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  %r = scf.for %t = %c0 to %c5 step %c1 iter_args(%old = %a) -> memref<16xi64> {
    %new = memref.alloc() : memref<16xi64>
    %first = memref.load %old[%c0] : memref<16xi64>
    memref.store %first, %new[%c0] : memref<16xi64>
    scf.for %i = %c1 to %c15 step %c1 {
      %left = arith.subi %i, %c1 : index
      %right = arith.addi %i, %c1 : index
      %x = memref.load %old[%left] : memref<16xi64>
      %y = memref.load %old[%right] : memref<16xi64>
      %z = arith.subi %x, %y : i64
      memref.store %z, %new[%i] : memref<16xi64>
    }
    %last = memref.load %old[%c15] : memref<16xi64>
    memref.store %last, %new[%c15] : memref<16xi64>
    memref.dealloc %old : memref<16xi64>
    scf.yield %new : memref<16xi64>
  }
  %digest = func.call @digest(%r) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    %i = transform.rrc.loop "i" in %root
    transform.rrc.skew %i by %t
    transform.rrc.tile %t sizes [4, 3]
    transform.yield
  }
}

// -----

// CASE: two-nests-tiled-in-time
// EXPECT: applied
// WHY: The second nest lags one place behind the first.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  %b = func.call @squares() : () -> memref<16xi64>
  scf.for %t = %c0 to %c5 step %c1 {
    scf.for %i = %c1 to %c15 step %c1 {
      %left = arith.subi %i, %c1 : index
      %right = arith.addi %i, %c1 : index
      %x = memref.load %a[%left] : memref<16xi64>
      %y = memref.load %a[%right] : memref<16xi64>
      %z = arith.subi %x, %y : i64
      memref.store %z, %b[%i] : memref<16xi64>
    }
    scf.for %k = %c1 to %c15 step %c1 {
      %left = arith.subi %k, %c1 : index
      %right = arith.addi %k, %c1 : index
      %x = memref.load %b[%left] : memref<16xi64>
      %y = memref.load %b[%right] : memref<16xi64>
      %z = arith.subi %x, %y : i64
      memref.store %z, %a[%k] : memref<16xi64>
    }
  }
  %digest = func.call @digest(%a) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    %i = transform.rrc.loop "i" in %root
    %k = transform.rrc.loop "k" in %root
    transform.rrc.skew %i by %t factor 2
    transform.rrc.skew %k by %t factor 2
    transform.rrc.tile %t sizes [4, 3]
    transform.yield
  }
}

// -----

// CASE: stack-buffer-between-tiled-loops
// EXPECT: safe
// WHY: Each tile would allocate the buffer anew, and lose what the others left in it.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  scf.for %t = %c0 to %c5 step %c1 {
    %b = memref.alloca() : memref<16xi64>
    scf.for %j = %c0 to %c15 step %c1 {
      %v = memref.load %a[%j] : memref<16xi64>
      memref.store %v, %b[%j] : memref<16xi64>
    }
    scf.for %i = %c1 to %c15 step %c1 {
      %left = arith.subi %i, %c1 : index
      %v = memref.load %b[%left] : memref<16xi64>
      memref.store %v, %a[%i] : memref<16xi64>
    }
  }
  %digest = func.call @digest(%a) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    transform.rrc.tile %t sizes [1, 3]
    transform.yield
  }
}

// -----

// CASE: distribute-around-a-stack-buffer
// EXPECT: safe
// WHY: The load must not be repeated ahead of the store, though each iteration has its own cell.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  scf.for %i = %c0 to %c15 step %c1 {
    %cell = memref.alloca() : memref<index>
    memref.store %i, %cell[] : memref<index>
    %back = memref.load %cell[] : memref<index>
    %v = arith.index_cast %back : index to i64
    memref.store %v, %a[%i] : memref<16xi64>
  }
  %digest = func.call @digest(%a) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loop "i" in %root
    transform.rrc.distribute %i
    transform.yield
  }
}

// -----

// CASE: fuse-equal-trips
// EXPECT: applied
// WHY: The second loop reads what the first wrote four iterations earlier.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  %c9 = arith.constant 9 : index
  %c13 = arith.constant 13 : index
  scf.for %i = %c5 to %c13 step %c1 {
    %v = arith.index_cast %i : index to i64
    memref.store %v, %a[%i] : memref<16xi64>
  }
  scf.for %k = %c1 to %c9 step %c1 {
    %v = memref.load %a[%k] : memref<16xi64>
    %w = arith.addi %v, %v : i64
    memref.store %w, %a[%k] : memref<16xi64>
  }
  %digest = func.call @digest(%a) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loop "i" in %root
    %k = transform.rrc.loop "k" in %root
    %fused = transform.loop.fuse_sibling %i into %k
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CASE: fuse-equal-trips-too-early
// EXPECT: refused
// WHY: The second loop would read four iterations ahead of the first.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c15 = arith.constant 15 : index
  %a = func.call @squares() : () -> memref<16xi64>
  %c9 = arith.constant 9 : index
  %c13 = arith.constant 13 : index
  scf.for %i = %c1 to %c9 step %c1 {
    %v = arith.index_cast %i : index to i64
    memref.store %v, %a[%i] : memref<16xi64>
  }
  scf.for %k = %c5 to %c13 step %c1 {
    %v = memref.load %a[%k] : memref<16xi64>
    %w = arith.addi %v, %v : i64
    memref.store %w, %a[%k] : memref<16xi64>
  }
  %digest = func.call @digest(%a) : (memref<16xi64>) -> i64
  return %digest : i64
}
func.func private @squares() -> memref<16xi64> {
  %m = memref.alloc() : memref<16xi64>
  affine.for %p = 0 to 16 {
    %v = arith.index_cast %p : index to i64
    %square = arith.muli %v, %v : i64
    affine.store %square, %m[%p] : memref<16xi64>
  }
  return %m : memref<16xi64>
}
func.func private @digest(%m: memref<16xi64>) -> i64 {
  %k = arith.constant 31 : i64
  %sum = affine.for %p = 0 to 16 iter_args(%h = %k) -> i64 {
    %v = affine.load %m[%p] : memref<16xi64>
    %scaled = arith.muli %h, %k : i64
    %next = arith.addi %scaled, %v : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loop "i" in %root
    %k = transform.rrc.loop "k" in %root
    %fused = transform.loop.fuse_sibling %i into %k
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
