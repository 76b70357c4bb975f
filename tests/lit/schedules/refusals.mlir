// RUN: rrc-opt %s --split-input-file --transform-interpreter --verify-diagnostics

// A jam names the dependence, and the factor that it allows.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  // expected-note @below {{a factor of at most 3 would be legal}}
  scf.for %i = %c3 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %up = arith.subi %i, %c3 : index
      %right = arith.addi %j, %c1 : index
      // expected-note @below {{iteration (i, j) reads what iteration (i-3, j+1) wrote}}
      %v = memref.load %a[%up, %right] : memref<8x8xf32>
      // expected-note @below {{that write is here}}
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @below {{failed to unroll and jam}}
    %u = transform.rrc.unroll_and_jam %i factor 4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// Tiling would break the same kind of dependence.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    // expected-note @below {{skewing `j` by `i`}}
    scf.for %j = %c0 to %c7 step %c1 {
      %up = arith.subi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      // expected-note @below {{iteration (i, j) reads what iteration (i-1, j+1) wrote, and would come to run before it}}
      %v = memref.load %a[%up, %right] : memref<8x8xf32>
      // expected-note @below {{that write is here}}
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @below {{failed to tile}}
    %t:3 = transform.rrc.tile %i sizes [0, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// So would an interchange.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %up = arith.subi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      // expected-note @below {{iteration (i, j) reads what iteration (i-1, j+1) wrote, and would come to run before it}}
      %v = memref.load %a[%up, %right] : memref<8x8xf32>
      // expected-note @below {{that write is here}}
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @below {{failed to interchange}}
    %t:2 = transform.rrc.interchange %i order [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// So would lanes along the outer loop.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %up = arith.subi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      // expected-note @below {{iteration (i, j) reads what iteration (i-1, j+1) wrote, and would come to run before it}}
      %v = memref.load %a[%up, %right] : memref<8x8xf32>
      // expected-note @below {{that write is here}}
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @below {{failed to vectorize}}
    %v = transform.rrc.vectorize %i width 4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A width is a power of two.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    // expected-note @below {{power of two}}
    scf.for %j = %c0 to %c7 step %c1 {
      %v = memref.load %b[%i, %j] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-error @below {{failed to vectorize}}
    %v = transform.rrc.vectorize %j width 3 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A float sum keeps its order.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %zero) -> f32 {
    %v = memref.load %a[%c0, %i] : memref<8x8xf32>
    // expected-note @below {{`reassociate` allows that}}
    %t = arith.addf %s, %v : f32
    scf.yield %t : f32
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loops %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to vectorize}}
    %v = transform.rrc.vectorize %i width 4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A buffer that the loop writes cannot be packed.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %up = arith.subi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      // expected-note @below {{the load to be packed is here}}
      %v = memref.load %a[%up, %right] : memref<8x8xf32>
      // expected-note @below {{this may write the buffer while the loop runs}}
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %load = transform.structured.match ops{["memref.load"]} in %j : (!transform.any_op) -> !transform.any_op
    %buffer = transform.get_operand %load[0] : (!transform.any_op) -> !transform.any_value
    // expected-error @below {{failed to pack}}
    transform.rrc.pack %buffer before %i : !transform.any_value, !transform.any_op
    transform.yield
  }
}

// -----

// Only a loop can be split.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      // expected-note @below {{this is 'memref.load', not 'scf.for'}}
      %v = memref.load %b[%i, %j] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %load = transform.structured.match ops{["memref.load"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to split}}
    %s:2 = transform.rrc.split %load at 1 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// An absurd factor is answered at once.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @below {{would pass the schedule's budget}}
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %a[%c0, %i] : memref<8x8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loops %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to unroll}}
    transform.loop.unroll %i {factor = 1000000000} : !transform.any_op
    transform.yield
  }
}

// -----

// An empty handle is a mistake.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %v = memref.load %b[%i, %j] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @below {{the handle comes from here}}
    %none = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{got an empty handle}}
    transform.rrc.fastmath %none [contract] : !transform.any_op
    transform.yield
  }
}

// -----

// A handle can demand a normal form.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @below {{known only at run time}}
  scf.for %i = %c0 to %n step %c1 {
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loops %root : (!transform.any_op) -> !transform.any_op
    %plain = transform.cast %i : !transform.any_op to !transform.normalized_op<#transform.no_guards>
    // expected-error @below {{is not in the normal form #transform.constant_loop_bounds}}
    %known = transform.cast %i
        : !transform.any_op to !transform.normalized_op<#transform.constant_loop_bounds>
    transform.yield
  }
}

// -----

// A small buffer can have a vast copy.
func.func @f(%a: memref<?xf32>, %zero: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 40000 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %k = arith.addi %i, %j : index
      // expected-note @below {{would pass the limit of 4 GiB}}
      %v = memref.load %a[%k] : memref<?xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %load = transform.structured.match ops{["memref.load"]} in %j : (!transform.any_op) -> !transform.any_op
    %buffer = transform.get_operand %load[0] : (!transform.any_op) -> !transform.any_value
    // expected-error @below {{failed to pack}}
    transform.rrc.pack %buffer before %i : !transform.any_value, !transform.any_op
    transform.yield
  }
}
