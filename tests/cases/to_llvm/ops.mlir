// Each @main runs under rrc and under MLIR's runner, unless RESULT says what it must give.
// The suite adds @mix, which folds a value into a hash.
// CASE: subview
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %v = memref.subview %t[%c1, 1] [%c2, 3] [2, %c2] : memref<4x6xi64> to memref<?x3xi64, strided<[12, ?], offset: ?>>
  %any = memref.cast %v : memref<?x3xi64, strided<[12, ?], offset: ?>> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}

// -----
// CASE: subview-drops-a-dimension-then-expands
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %column = memref.subview %t[0, 2] [4, 1] [1, 1] : memref<4x6xi64> to memref<4xi64, strided<[6], offset: 2>>
  %v = memref.expand_shape %column [[0, 1]] output_shape [2, 2] : memref<4xi64, strided<[6], offset: 2>> into memref<2x2xi64, strided<[12, 6], offset: 2>>
  %any = memref.cast %v : memref<2x2xi64, strided<[12, 6], offset: 2>> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}

// -----
// CASE: collapse-and-expand
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %loose = memref.cast %t : memref<4x6xi64> to memref<?x?xi64>
  %flat = memref.collapse_shape %loose [[0, 1]] : memref<?x?xi64> into memref<?xi64>
  %v = memref.expand_shape %flat [[0, 1]] output_shape [%c2, 12] : memref<?xi64> into memref<?x12xi64>
  %any = memref.cast %v : memref<?x12xi64> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}

// -----
// CASE: transpose
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %v = memref.transpose %t (i, j) -> (j, i) : memref<4x6xi64> to memref<6x4xi64, strided<[1, 6]>>
  %any = memref.cast %v : memref<6x4xi64, strided<[1, 6]>> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}

// -----
// CASE: metadata
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %t : memref<4x6xi64> -> memref<i64>, index, index, index, index, index
  %v = memref.reinterpret_cast %base to offset: [%c1], sizes: [%sizes#0, 2], strides: [%strides#0, 3] : memref<i64> to memref<?x2xi64, strided<[?, 3], offset: ?>>
  %any = memref.cast %v : memref<?x2xi64, strided<[?, 3], offset: ?>> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}

// -----
// CASE: reshape
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c2, %shape[%c0] : memref<2xindex>
  %c12 = arith.constant 12 : index
  memref.store %c12, %shape[%c1] : memref<2xindex>
  %v = memref.reshape %t(%shape) : (memref<4x6xi64>, memref<2xindex>) -> memref<?x?xi64>
  %any = memref.cast %v : memref<?x?xi64> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}

// -----
// CASE: copy-into-a-view-of-bytes
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %bytes = memref.alloc() {alignment = 256} : memref<256xi8>
  %c64 = arith.constant 64 : index
  %v = memref.view %bytes[%c64][] : memref<256xi8> to memref<4x6xi64>
  memref.copy %t, %v : memref<4x6xi64> to memref<4x6xi64>
  %any = memref.cast %v : memref<4x6xi64> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}

// -----
// CASE: strided-copy
// RESULT: -2541248412336536107
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %part = memref.subview %t[1, 1] [2, 2] [1, 2] : memref<4x6xi64> to memref<2x2xi64, strided<[6, 2], offset: 7>>
  %v = memref.alloc(%c2) : memref<?x2xi64>
  memref.copy %part, %v : memref<2x2xi64, strided<[6, 2], offset: 7>> to memref<?x2xi64>
  %any = memref.cast %v : memref<?x2xi64> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}

// -----
// CASE: unranked-through-a-call
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>
memref.global "private" constant @table : memref<4x6xi64> = dense<[
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
  [12, 13, 14, 15, 16, 17],
  [18, 19, 20, 21, 22, 23]]>
func.func private @hash(%start: i64, %m: !grid) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n0 = memref.dim %m, %c0 : !grid
  %n1 = memref.dim %m, %c1 : !grid
  %r0 = scf.for %i0 = %c0 to %n0 step %c1 iter_args(%h0 = %start) -> i64 {
    %r1 = scf.for %i1 = %c0 to %n1 step %c1 iter_args(%h1 = %h0) -> i64 {
      %x = memref.load %m[%i0, %i1] : !grid
      %r2 = func.call @mix(%h1, %x) : (i64, i64) -> i64
      scf.yield %r2 : i64
    }
    scf.yield %r1 : i64
  }
  return %r0 : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %t = memref.get_global @table : memref<4x6xi64>
  %u = memref.cast %t : memref<4x6xi64> to memref<*xi64>
  %f = constant @measure : (memref<*xi64>) -> (memref<*xi64>, index, index)
  %same, %rank, %size = call_indirect %f(%u) : (memref<*xi64>) -> (memref<*xi64>, index, index)
  %v = memref.reinterpret_cast %same to offset: [0], sizes: [%rank, %size], strides: [7, 1] : memref<*xi64> to memref<?x?xi64, strided<[7, 1]>>
  %any = memref.cast %v : memref<?x?xi64, strided<[7, 1]>> to !grid
  %h = call @hash(%one, %any) : (i64, !grid) -> i64
  return %h : i64
}
func.func @measure(%u: memref<*xi64>) -> (memref<*xi64>, index, index) attributes {no_inline} {
  %c1 = arith.constant 1 : index
  %rank = memref.rank %u : memref<*xi64>
  %size = memref.dim %u, %c1 : memref<*xi64>
  return %u, %rank, %size : memref<*xi64>, index, index
}

// -----
// CASE: realloc-scope-and-atomics
// RESULT: 61
memref.global @count : memref<i64> = uninitialized
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i64
  %five = arith.constant 5 : i64
  %small = memref.alloc() : memref<1xi64>
  memref.store %five, %small[%c0] : memref<1xi64>
  %large = memref.realloc %small(%c2) : memref<1xi64> to memref<?xi64>
  %aligned = memref.assume_alignment %large, 8 : memref<?xi64>
  memref.prefetch %aligned[%c1], write, locality<3>, data : memref<?xi64>
  %old = memref.atomic_rmw muli %five, %aligned[%c0] : (i64, memref<?xi64>) -> i64
  %count = memref.get_global @count : memref<i64>
  %sum = memref.alloca_scope -> i64 {
    %cell = memref.alloca() : memref<i64>
    memref.store %old, %cell[] : memref<i64>
    scf.for %i = %c0 to %c2 step %c1 {
      %x = memref.load %aligned[%c0] : memref<?xi64>
      %before = memref.atomic_rmw addi %x, %cell[] : (i64, memref<i64>) -> i64
    }
    %total = memref.load %cell[] : memref<i64>
    memref.alloca_scope.return %total : i64
  }
  memref.dealloc %large : memref<?xi64>
  %six = arith.addi %five, %one : i64
  memref.store %six, %count[] : memref<i64>
  %stored = memref.load %count[] : memref<i64>
  %result = arith.addi %sum, %stored : i64
  return %result : i64
}

// -----
// CASE: extended-arithmetic-and-branches
func.func @f(%a: i64, %b: i64) -> i64 attributes {no_inline} {
  %sum, %carry = arith.addui_extended %a, %b : i64, i1
  %low, %high = arith.mulsi_extended %a, %b : i64
  %ulow, %uhigh = arith.mului_extended %a, %b : i64
  cf.assert %carry, "no carry"
  cf.switch %b : i64, [default: ^join(%low : i64), 7: ^join(%sum : i64), 9: ^pick]
^pick:
  cf.cond_br %carry, ^join(%high : i64), ^join(%ulow : i64)
^join(%x: i64):
  %h = call @mix(%x, %uhigh) : (i64, i64) -> i64
  return %h : i64
}
func.func @main() -> i64 {
  %a = arith.constant -3 : i64
  %seven = arith.constant 7 : i64
  %nine = arith.constant 9 : i64
  %x = call @f(%a, %seven) : (i64, i64) -> i64
  %y = call @f(%a, %nine) : (i64, i64) -> i64
  %z = call @f(%a, %a) : (i64, i64) -> i64
  %xy = call @mix(%x, %y) : (i64, i64) -> i64
  %xyz = call @mix(%xy, %z) : (i64, i64) -> i64
  return %xyz : i64
}

// -----
// CASE: vectors
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) -> i64 attributes {no_inline} {
  %v = vector.load %m[%i] : memref<8xf32>, vector<4xf32>
  %b = vector.broadcast %x : f32 to vector<4xf32>
  %w = vector.fma %v, %b, %v : vector<4xf32>
  %pair = vector.from_elements %x, %x : vector<2xf32>
  %s = vector.shuffle %pair, %w [5, 0, 2, 3, 4, 1] : vector<2xf32>, vector<4xf32>
  %e = vector.extract %w[%i] : f32 from vector<4xf32>
  %t = vector.insert %e, %s[4] : f32 into vector<6xf32>
  vector.store %t, %m[%i] : memref<8xf32>, vector<6xf32>
  %c0 = arith.constant 0 : index
  %all = vector.load %m[%c0] : memref<8xf32>, vector<8xf32>
  %tan = math.tan %all : vector<8xf32>
  %sum = vector.reduction <add>, %tan, %x : vector<8xf32> into f32
  %bits = arith.bitcast %sum : f32 to i32
  %wide = arith.extui %bits : i32 to i64
  %steps = vector.step : vector<6xindex>
  %numbers = arith.index_cast %steps : vector<6xindex> to vector<6xi64>
  %whole = arith.fptosi %t : vector<6xf32> to vector<6xi64>
  %scaled = arith.muli %numbers, %whole : vector<6xi64>
  %total = vector.reduction <add>, %scaled : vector<6xi64> into i64
  %least = vector.reduction <minsi>, %scaled : vector<6xi64> into i64
  %h = call @mix(%wide, %total) : (i64, i64) -> i64
  %result = call @mix(%h, %least) : (i64, i64) -> i64
  return %result : i64
}
memref.global "private" @data : memref<8xf32> = dense<[1.0, -2.0, 3.5, 4.0, 5.0, 6.0, 7.0, 8.0]>
func.func @main() -> i64 {
  %m = memref.get_global @data : memref<8xf32>
  %i = arith.constant 1 : index
  %x = arith.constant 1.5 : f32
  %h = call @f(%m, %i, %x) : (memref<8xf32>, index, f32) -> i64
  return %h : i64
}

// -----
// CASE: float classes
// RESULT: 2110
func.func @class(%x: f64) -> i64 attributes {no_inline} {
  %two = arith.constant 2 : i64
  %is_infinite = math.isinf %x : f64
  %is_finite = math.isfinite %x : f64
  %one_or_zero = arith.extui %is_infinite : i1 to i64
  %class = arith.select %is_finite, %two, %one_or_zero : i64
  return %class : i64
}
func.func @main() -> i64 {
  %table = arith.constant dense<[-2.5, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]>
    : vector<4xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %all = scf.for %i = %c0 to %c4 step %c1 iter_args(%digits = %zero) -> i64 {
    %x = vector.extract %table[%i] : f64 from vector<4xf64>
    %class = func.call @class(%x) : (f64) -> i64
    %shifted = arith.muli %digits, %ten : i64
    %next = arith.addi %shifted, %class : i64
    scf.yield %next : i64
  }
  return %all : i64
}
// -----
// CASE: affine-reductions
func.func @main() -> i64 {
  %n = arith.constant 5 : index
  %r:5 = affine.parallel (%i, %j) = (1, max(0, symbol(%n) - 3)) to (4, min(9, symbol(%n) * 2)) step (1, 3)
      reduce ("addf", "mulf", "maximumf", "minimumf", "addi") -> (f64, f64, f64, f64, i64) {
    %k = affine.linearize_index [%i, %j] by (10) : index
    %x = arith.index_cast %k : index to i64
    %f = arith.sitofp %x : i64 to f64
    %g = arith.negf %f : f64
    affine.yield %f, %f, %g, %f, %x : f64, f64, f64, f64, i64
  }
  %a = arith.addf %r#0, %r#1 : f64
  %b = arith.mulf %r#2, %r#3 : f64
  %c = arith.addf %a, %b : f64
  %d = arith.fptosi %c : f64 to i64
  %h = func.call @mix(%d, %r#4) : (i64, i64) -> i64
  return %h : i64
}
// -----
// CASE: affine-grid-of-one-point
// RESULT: 7
func.func @main() -> i64 {
  %r = affine.parallel () = () to () reduce ("muli") -> i64 {
    %x = arith.constant 7 : i64
    affine.yield %x : i64
  }
  return %r : i64
}
// -----
// CASE: dma-copies
// RESULT: 2356789014
memref.global "private" constant @digits : memref<3x4xi64> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 0, 1]]>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %from = memref.get_global @digits : memref<3x4xi64>
  %to = memref.alloca() : memref<10xi64>
  %tag = memref.alloca() : memref<1xi32>
  // Two of every three elements; then a run that crosses the end of a row; then one element.
  affine.dma_start %from[0, 2], %to[0], %tag[0], %c4, %c3, %c2 : memref<3x4xi64>, memref<10xi64>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  affine.dma_start %from[1, 3], %to[symbol(%c4)], %tag[0], %c5 : memref<3x4xi64>, memref<10xi64>, memref<1xi32>
  affine.dma_wait %tag[0], %c5 : memref<1xi32>
  %last = arith.addi %c4, %c5 : index
  memref.dma_start %from[%c1, %c0], %to[%last], %c1, %tag[%c0] : memref<3x4xi64>, memref<10xi64>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c1 : memref<1xi32>
  %r = affine.for %i = 0 to 10 iter_args(%sum = %zero) -> i64 {
    affine.prefetch %to[%i], read, locality<3>, data : memref<10xi64>
    %digit = affine.load %to[%i] : memref<10xi64>
    %shifted = arith.muli %sum, %ten : i64
    %next = arith.addi %shifted, %digit : i64
    affine.yield %next : i64
  }
  return %r : i64
}
// -----
// CASE: affine-loops-carry-tensors
// RESULT: 461
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %ones = arith.constant dense<1> : tensor<6xi64>
  %r = affine.for %i = 0 to min affine_map<()[s0] -> (s0 + 2, 9)>()[%c4] iter_args(%t = %ones) -> tensor<6xi64> {
    %next = affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%i) -> tensor<6xi64> {
      %k = arith.index_cast %i : index to i64
      %hundred = arith.constant 100 : i64
      %sixty = arith.constant 60 : i64
      %scaled = arith.muli %k, %hundred : i64
      %x = arith.addi %scaled, %sixty : i64
      %u = tensor.insert %x into %t[%i] : tensor<6xi64>
      affine.yield %u : tensor<6xi64>
    } else {
      affine.yield %t : tensor<6xi64>
    }
    affine.yield %next : tensor<6xi64>
  }
  %a = tensor.extract %r[%c4] : tensor<6xi64>
  %b = tensor.extract %ones[%c4] : tensor<6xi64>
  %sum = arith.addi %a, %b : i64
  return %sum : i64
}
