// Sums that are kept in memory, as a lowered linalg.matmul keeps them, and a float sum whose
// remainder may run under a mask.
module attributes {transform.with_named_sequence} {

func.func @product(%a: memref<?xi8>, %b: memref<?x37xi8>, %c: memref<?xi32>, %depth: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = arith.constant 37 : index
  scf.for %i = %c0 to %columns step %c1 {
    scf.for %k = %c0 to %depth step %c1 {
      %x = memref.load %a[%k] : memref<?xi8>
      %y = memref.load %b[%k, %i] : memref<?x37xi8>
      %sum = memref.load %c[%i] : memref<?xi32>
      %wide_x = arith.extsi %x : i8 to i32
      %wide_y = arith.extsi %y : i8 to i32
      %term = arith.muli %wide_x, %wide_y : i32
      %next = arith.addi %sum, %term : i32
      memref.store %next, %c[%i] : memref<?xi32>
    }
  }
  return
}

// A factor comes from the sum, which therefore has to stay in memory.
func.func @feedback(%a: memref<?xi8>, %c: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %depth = arith.constant 9 : index
  %columns = arith.constant 37 : index
  scf.for %i = %c0 to %columns step %c1 {
    scf.for %k = %c0 to %depth step %c1 {
      %sum = memref.load %c[%i] : memref<?xi32>
      %x = memref.load %a[%k] : memref<?xi8>
      %again = memref.load %c[%i] : memref<?xi32>
      %y = arith.trunci %again : i32 to i8
      %wide_x = arith.extsi %x : i8 to i32
      %wide_y = arith.extsi %y : i8 to i32
      %term = arith.muli %wide_x, %wide_y : i32
      %next = arith.addi %sum, %term : i32
      memref.store %next, %c[%i] : memref<?xi32>
    }
  }
  return
}

// Its terms are small integers, so every order gives the same sum.
func.func @total(%c: memref<?xi32>, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = arith.constant 3.0 : f32
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> f32 {
    %x = memref.load %c[%i] : memref<?xi32>
    %byte = arith.trunci %x : i32 to i8
    %real = arith.sitofp %byte : i8 to f32
    %term = arith.addf %real, %start : f32
    %next = arith.addf %sum, %term : f32
    scf.yield %next : f32
  }
  return %total : f32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 37 : index
  %factor = arith.constant 7919 : index
  %a = memref.alloc(%size) : memref<?xi8>
  %b = memref.alloc(%size) : memref<?x37xi8>
  %c = memref.alloc(%size) : memref<?xi32>
  %none = memref.alloc(%c0) : memref<?xi32>
  scf.for %p = %c0 to %size step %c1 {
    %row = arith.muli %p, %factor : index
    %x = arith.index_cast %row : index to i8
    %z = arith.index_cast %row : index to i32
    memref.store %x, %a[%p] : memref<?xi8>
    memref.store %z, %c[%p] : memref<?xi32>
    scf.for %q = %c0 to %size step %c1 {
      %cell = arith.muli %row, %q : index
      %y = arith.index_cast %cell : index to i8
      memref.store %y, %b[%p, %q] : memref<?x37xi8>
    }
  }
  func.call @product(%a, %b, %none, %c0) : (memref<?xi8>, memref<?x37xi8>, memref<?xi32>, index) -> ()
  scf.for %n = %c0 to %size step %c1 {
    func.call @product(%a, %b, %c, %n) : (memref<?xi8>, memref<?x37xi8>, memref<?xi32>, index) -> ()
    func.call @feedback(%a, %c) : (memref<?xi8>, memref<?xi32>) -> ()
    %total = func.call @total(%c, %n) : (memref<?xi32>, index) -> f32
    %all = vector.load %c[%c0] : memref<?xi32>, vector<37xi32>
    vector.print %all : vector<37xi32>
    vector.print %total : f32
  }
  return
}

transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %i = transform.rrc.loop "i" in %root
  transform.rrc.vectorize %i width 8 reassociate
  transform.yield
}

}
