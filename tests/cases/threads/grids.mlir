// Parallel loops as MLIR writes them. `@main` hashes all that they compute.
memref.global "private" @table : memref<64xi64> = dense<3>

func.func private @mix(%hash: i64, %word: i64) -> i64 {
  %factor = arith.constant 1000003 : i64
  %scaled = arith.muli %hash, %factor : i64
  %mixed = arith.xori %scaled, %word : i64
  return %mixed : i64
}

// Not inlined, and with a stack buffer.
func.func private @harmonic(%n: index) -> f64 attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c50 = arith.constant 50 : index
  %one = arith.constant 1.0 : f64
  %sum = memref.alloca() : memref<f64>
  memref.store %one, %sum[] : memref<f64>
  scf.for %k = %c1 to %c50 step %c1 {
    %place = arith.addi %k, %n : index
    %integer = arith.index_cast %place : index to i64
    %float = arith.sitofp %integer : i64 to f64
    %term = arith.divf %one, %float : f64
    %old = memref.load %sum[] : memref<f64>
    %new = arith.addf %old, %term : f64
    memref.store %new, %sum[] : memref<f64>
  }
  %result = memref.load %sum[] : memref<f64>
  return %result : f64
}

// A strided grid whose points have buffers of their own, on the stack and on the heap.
func.func private @fill(%out: memref<?x?xi64>, %lanes: vector<2x3xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %rows = memref.dim %out, %c0 : memref<?x?xi64>
  %columns = memref.dim %out, %c1 : memref<?x?xi64>
  %table = memref.get_global @table : memref<64xi64>
  scf.forall (%y, %x) = (1, 0) to (%rows, %columns) step (2, 3) {
    %stack = memref.alloca() : memref<64xi64>
    %heap = memref.alloc(%columns) : memref<?xi64>
    scf.for %k = %c0 to %c64 step %c1 {
      %scale = memref.load %table[%k] : memref<64xi64>
      %place = affine.apply affine_map<(y, x, k) -> (y * 100 + x + k)>(%y, %x, %k)
      %word = arith.index_cast %place : index to i64
      %scaled = arith.muli %word, %scale : i64
      memref.store %scaled, %stack[%k] : memref<64xi64>
    }
    %k = arith.remui %x, %c64 : index
    %picked = memref.load %stack[%k] : memref<64xi64>
    memref.store %picked, %heap[%x] : memref<?xi64>
    %kept = memref.load %heap[%x] : memref<?xi64>
    %lane = vector.extract %lanes[1, 2] : i64 from vector<2x3xi64>
    %sum = arith.addi %kept, %lane : i64
    memref.store %sum, %out[%y, %x] : memref<?x?xi64>
    memref.dealloc %heap : memref<?xi64>
  }
  return
}

func.func private @integer_sum(%in: memref<?x?xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %in, %c0 : memref<?x?xi64>
  %columns = memref.dim %in, %c1 : memref<?x?xi64>
  %sum = scf.parallel (%y, %x) = (%c0, %c0) to (%rows, %columns) step (%c1, %c1) init (%start) -> i64 {
    %element = memref.load %in[%y, %x] : memref<?x?xi64>
    %place = arith.index_cast %x : index to i64
    %term = arith.muli %element, %place : i64
    scf.reduce(%term : i64) {
    ^bb0(%a: i64, %b: i64):
      %both = arith.addi %a, %b : i64
      scf.reduce.return %both : i64
    }
  }
  return %sum : i64
}

// Neither reduction may be regrouped.
func.func private @ordered_sums(%n: index, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f64
  %sum, %last = scf.parallel (%y, %x) = (%c0, %c1) to (%c3, %n) step (%c1, %c1) init (%zero, %c0) -> (f64, index) {
    %place = arith.muli %x, %y : index
    %term = func.call @harmonic(%place) : (index) -> f64
    scf.reduce(%term, %x : f64, index) {
    ^bb0(%a: f64, %b: f64):
      %both = arith.addf %a, %b : f64
      scf.reduce.return %both : f64
    }, {
    ^bb0(%a: index, %b: index):
      %scaled = arith.muli %a, %c3 : index
      %both = arith.subi %b, %scaled : index
      scf.reduce.return %both : index
    }
  }
  %bits = arith.bitcast %sum : f64 to i64
  %word = arith.index_cast %last : index to i64
  %first = call @mix(%start, %bits) : (i64, i64) -> i64
  %second = call @mix(%first, %word) : (i64, i64) -> i64
  return %second : i64
}

// A marked loop whose narrow, unsigned counter passes the largest signed number.
func.func private @narrow(%upper: i16, %start: i64) -> i64 {
  %lower = arith.constant 5 : i16
  %step = arith.constant 7 : i16
  %sum = scf.for unsigned %i = %lower to %upper step %step iter_args(%so_far = %start) -> i64 : i16 {
    %wide = arith.extui %i : i16 to i64
    %square = arith.muli %wide, %wide : i64
    %next = arith.addi %so_far, %square : i64
    scf.yield %next : i64
  } {rrc.parallel}
  return %sum : i64
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c13 = arith.constant 13 : index
  %seed = arith.constant 1 : i64
  %lanes = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi64>
  %hash = scf.for %size = %c0 to %c5 step %c1 iter_args(%h0 = %seed) -> i64 {
    %rows = arith.muli %size, %size : index
    %columns = arith.muli %rows, %c13 : index
    %grid = memref.alloc(%rows, %columns) : memref<?x?xi64>
    linalg.fill ins(%seed : i64) outs(%grid : memref<?x?xi64>)
    func.call @fill(%grid, %lanes) : (memref<?x?xi64>, vector<2x3xi64>) -> ()
    %h1 = func.call @integer_sum(%grid, %h0) : (memref<?x?xi64>, i64) -> i64
    memref.dealloc %grid : memref<?x?xi64>
    %terms = arith.muli %columns, %c13 : index
    %h2 = func.call @ordered_sums(%terms, %h1) : (index, i64) -> i64
    %bound = affine.apply affine_map<(size) -> (size * 16000)>(%size)
    %upper = arith.index_cast %bound : index to i16
    %h3 = func.call @narrow(%upper, %h2) : (i16, i64) -> i64
    scf.yield %h3 : i64
  }
  vector.print %hash : i64
  // Output keeps its order.
  %count = arith.constant 3000 : index
  scf.parallel (%i) = (%c0) to (%count) step (%c1) {
    vector.print %i : index
  }
  return
}
