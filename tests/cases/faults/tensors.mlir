// CASE: c-passes-any-strides-and-keeps-its-arguments
// HOLDS: rrc $S --allocator system -o f.o && cc hosts/tensors.c f.o $RT -lm -pthread -o host
// HOLDS: prints '2 4 6 8 / 1 2 3 4 / 2 4 6 8 / 1 2 3 4 /' watched ./host copy
// HOLDS: prints '2 4 6 8 / 2 4 6 8 / 2 4 6 8 / 2 4 6 8 /' ./host write
// HOLDS: prints '1 2 3 4 / 1 2 3 4 / 1 2 3 4 / 1 2 3 4 /' ./host return
// HOLDS: rrc $S -o f.mlir-kernel && rrc --from mlir f.mlir-kernel -o f.c && cc hosts/tensors.c f.c $RT -lm -pthread -o host
// HOLDS: prints '2 4 6 8 / 1 2 3 4 / 2 4 6 8 / 1 2 3 4 /' ./host copy
func.func private @twice(%t: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.add ins(%t, %t : tensor<?x?xi32>, tensor<?x?xi32>) outs(%t : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
func.func @doubled(%t: tensor<?x?xi32>) -> tensor<?x?xi32> attributes {llvm.emit_c_interface} {
  %r = func.call @twice(%t) : (tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
func.func @doubled_in_place(%t: tensor<?x?xi32> {bufferization.writable = true}) -> tensor<?x?xi32>
    attributes {llvm.emit_c_interface} {
  %r = func.call @twice(%t) : (tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
func.func @unchanged(%t: tensor<2x2xi32>) -> tensor<2x2xi32> attributes {llvm.emit_c_interface} {
  return %t : tensor<2x2xi32>
}
// -----
// CASE: results-of-a-call-are-constant-or-share-a-buffer
// HOLDS: runs '9 1 9 5'
// HOLDS: bufferized '9 1 9 5'
func.func private @make(%x: i32) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %constant = arith.constant dense<[1, 2]> : tensor<2xi32>
  %new = tensor.from_elements %x, %x : tensor<2xi32>
  return %constant, %new, %new : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}
func.func private @show(%t: tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : tensor<2xi32>
  vector.print %x : i32
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %five = arith.constant 5 : i32
  %nine = arith.constant 9 : i32
  %a:3 = func.call @make(%five) : (i32) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)
  %u = tensor.insert %nine into %a#0[%c0] : tensor<2xi32>
  %v = tensor.insert %nine into %a#1[%c0] : tensor<2xi32>
  %b:3 = func.call @make(%five) : (i32) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)
  func.call @show(%u) : (tensor<2xi32>) -> ()
  func.call @show(%b#0) : (tensor<2xi32>) -> ()
  func.call @show(%v) : (tensor<2xi32>) -> ()
  func.call @show(%a#2) : (tensor<2xi32>) -> ()
  return
}
// -----
// CASE: a-loop-carries-its-own-scratch-or-one-tensor-twice
// HOLDS: runs '7 8 8 9 9 10 10'
// HOLDS: bufferized '7 8 8 9 9 10 10'
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %empty = tensor.empty() : tensor<1xi32>
  %start = linalg.fill ins(%seven : i32) outs(%empty : tensor<1xi32>) -> tensor<1xi32>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %start, %b = %start) -> (tensor<1xi32>, tensor<1xi32>) {
    %ones = linalg.fill ins(%one : i32) outs(%empty : tensor<1xi32>) -> tensor<1xi32>
    %sum = linalg.add ins(%a, %ones : tensor<1xi32>, tensor<1xi32>) outs(%a : tensor<1xi32>) -> tensor<1xi32>
    %old = tensor.extract %b[%c0] : tensor<1xi32>
    %new = tensor.extract %sum[%c0] : tensor<1xi32>
    vector.print %old : i32
    vector.print %new : i32
    %fresh = tensor.from_elements %new : tensor<1xi32>
    scf.yield %fresh, %fresh : tensor<1xi32>, tensor<1xi32>
  }
  %last = tensor.extract %r#1[%c0] : tensor<1xi32>
  vector.print %last : i32
  return
}
// -----
// CASE: iterations-see-a-shared-output-as-it-was
// HOLDS: runs '( 4, 3, 2, 1 ) ( 0, 1, 2, 4 )'
// HOLDS: bufferized '( 4, 3, 2, 1 ) ( 0, 1, 2, 4 )'
func.func private @show(%t: tensor<4xindex>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %c0 : tensor<4xindex>, vector<4xindex>
  vector.print %v : vector<4xindex>
  return
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xindex>
  %reversed = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xindex> {
    %j = arith.subi %c3, %i : index
    %mirror = tensor.extract_slice %o[%j] [1] [1] : tensor<4xindex> to tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %mirror into %o[%i] [1] [1] : tensor<1xindex> into tensor<4xindex>
    }
  }
  func.call @show(%reversed) : (tensor<4xindex>) -> ()
  %counted = scf.forall (%i) in (3) shared_outs(%o = %t) -> tensor<4xindex> {
    %all = linalg.fill ins(%i : index) outs(%o : tensor<4xindex>) -> tensor<4xindex>
    %own = tensor.extract_slice %all[%i] [1] [1] : tensor<4xindex> to tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %own into %o[%i] [1] [1] : tensor<1xindex> into tensor<4xindex>
    }
  }
  func.call @show(%counted) : (tensor<4xindex>) -> ()
  return
}
// -----
// CASE: an-init-keeps-the-elements-that-are-not-written
// HOLDS: runs '( ( 0, 2 ), ( 3, 0 ) )'
// HOLDS: bufferized '( ( 0, 2 ), ( 3, 0 ) )'
func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      outs(%t : tensor<2x2xi32>) {
  ^bb0(%old: i32):
    linalg.yield %zero : i32
  } -> tensor<2x2xi32>
  %v = vector.transfer_read %r[%c0, %c0], %zero : tensor<2x2xi32>, vector<2x2xi32>
  vector.print %v : vector<2x2xi32>
  return
}
// -----
// CASE: a-corner-of-a-matrix-is-not-dense
// HOLDS: runs '( 1, 2, 4, 5 )'
// HOLDS: bufferized '( 1, 2, 4, 5 )' function-boundary-type-conversion=identity-layout-map
func.func private @show(%t: tensor<?x?xi32>) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %row = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %v = vector.transfer_read %row[%c0], %zero : tensor<?xi32>, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}
func.func private @show_corner(%t: tensor<?x?xi32>, %n: index) attributes {no_inline} {
  %corner = tensor.extract_slice %t[0, 0] [%n, %n] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
  func.call @show(%corner) : (tensor<?x?xi32>) -> ()
  return
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %open = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  func.call @show_corner(%open, %c2) : (tensor<?x?xi32>, index) -> ()
  return
}
// -----
// CASE: buffers-and-tensors-do-not-change-each-other
// HOLDS: runs '1 2 3 3 1'
// HOLDS: frees_all '1 2 3 3 1'
func.func @main() {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %empty = tensor.empty() : tensor<i32>
  %ones = linalg.fill ins(%one : i32) outs(%empty : tensor<i32>) -> tensor<i32>
  %buffer = bufferization.to_buffer %ones : tensor<i32> to memref<i32>
  %twos = linalg.fill ins(%two : i32) outs(%empty : tensor<i32>) -> tensor<i32>
  %a = memref.load %buffer[] : memref<i32>
  %b = tensor.extract %twos[] : tensor<i32>
  %own = memref.alloc() : memref<i32>
  memref.store %three, %own[] : memref<i32>
  %before = bufferization.to_tensor %own : memref<i32> to tensor<i32>
  %clone = bufferization.clone %own : memref<i32> to memref<i32>
  bufferization.materialize_in_destination %ones in writable %own : (tensor<i32>, memref<i32>) -> ()
  %c = tensor.extract %before[] : tensor<i32>
  %d = memref.load %clone[] : memref<i32>
  %e = memref.load %own[] : memref<i32>
  %true = arith.constant true
  %is_kept = bufferization.dealloc (%own, %clone, %own : memref<i32>, memref<i32>, memref<i32>)
      if (%true, %true, %true) retain (%clone : memref<i32>)
  bufferization.dealloc (%clone : memref<i32>) if (%is_kept)
  memref.dealloc %buffer : memref<i32>
  bufferization.dealloc_tensor %twos : tensor<i32>
  vector.print %a : i32
  vector.print %b : i32
  vector.print %c : i32
  vector.print %d : i32
  vector.print %e : i32
  return
}
// -----
// CASE: gather-scatter-and-bitcast
// HOLDS: runs '( ( 5, 6 ), ( 1, 2 ) ) ( ( 5, 6 ), ( 3, 4 ), ( 1, 2 ) ) ( 1065353216, 1073741824 )'
func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %t = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xi8>
  %to = arith.constant dense<[[0], [2]]> : tensor<2x1xindex>
  %rows = tensor.gather %t[%from] gather_dims([0]) : (tensor<3x2xi32>, tensor<2x1xi8>) -> tensor<2x2xi32>
  %units = tensor.gather %t[%from] gather_dims([0]) : (tensor<3x2xi32>, tensor<2x1xi8>) -> tensor<2x1x2xi32>
  %swapped = tensor.scatter %units into %t[%to] scatter_dims([0]) unique
      : (tensor<2x1x2xi32>, tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<3x2xi32>
  %floats = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %unsigned = tensor.bitcast %floats : tensor<2xf32> to tensor<2xui32>
  %bits = tensor.bitcast %unsigned : tensor<2xui32> to tensor<2xi32>
  %a = vector.transfer_read %rows[%c0, %c0], %zero : tensor<2x2xi32>, vector<2x2xi32>
  %b = vector.transfer_read %swapped[%c0, %c0], %zero : tensor<3x2xi32>, vector<3x2xi32>
  %c = vector.transfer_read %bits[%c0], %zero : tensor<2xi32>, vector<2xi32>
  vector.print %a : vector<2x2xi32>
  vector.print %b : vector<3x2xi32>
  vector.print %c : vector<2xi32>
  return
}
// -----
// CASE: temporaries-are-freed-as-the-program-goes
// WHY: Each tensor takes 64 MiB, and each of the 20 iterations makes two.
// HOLDS: rrc $S -O none -t executable -o program && (ulimit -v 1400000; prints 40 ./program)
func.func private @next(%t: tensor<?xi8>) -> tensor<?xi8> attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i8
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %old = tensor.extract %t[%c0] : tensor<?xi8>
  %new = arith.addi %old, %one : i8
  %empty = tensor.empty(%n) : tensor<?xi8>
  %r = tensor.insert %new into %empty[%c0] : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %n = arith.constant 67108864 : index
  %zero = arith.constant 0 : i8
  %empty = tensor.empty(%n) : tensor<?xi8>
  %start = tensor.insert %zero into %empty[%c0] : tensor<?xi8>
  %r = scf.for %i = %c0 to %c20 step %c1 iter_args(%t = %start) -> tensor<?xi8> {
    %u = func.call @next(%t) : (tensor<?xi8>) -> tensor<?xi8>
    %v = func.call @next(%u) : (tensor<?xi8>) -> tensor<?xi8>
    scf.yield %v : tensor<?xi8>
  }
  %x = tensor.extract %r[%c0] : tensor<?xi8>
  vector.print %x : i8
  return
}
// -----
// CASE: a-kernel-script-schedules-lowered-linalg
// HOLDS: rrc $S --transform-script hosts/tile.mlir -t mlir-scheduled -o - | grep -q 'vector<8xf32>'
// HOLDS: rrc check $S --transform-script hosts/tile.mlir --extent 37 > report
// HOLDS: grep -q 'product: the same result, bit for bit' report && grep -q 'update: the same result' report
func.func @product(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @update(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
// -----
// CASE: check-compares-the-buffers-that-a-function-writes
// HOLDS: rrc check $S --schedule-checks off 2>&1 | grep -q 'changes .shift.: %arg1\[2\] is'
func.func @shift(%n: index, %m: memref<?xf32, strided<[1], offset: 3>>) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %left = arith.subi %i, %c1 : index
    %x = memref.load %m[%left] : memref<?xf32, strided<[1], offset: 3>>
    memref.store %x, %m[%i] : memref<?xf32, strided<[1], offset: 3>>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.rrc.vectorize %loop width 4
    transform.yield
  }
}
// -----
// CASE: a-leaked-buffer-is-freed-unless-other-code-may-have-it
// HOLDS: frees_all '1 7'
// HOLDS: rrc $S -t mlir-kernel -o - | grep -c 'memref.dealloc' | grep -qx 2
func.func private @printMemrefI32(memref<*xi32>)
func.func private @release(%m: memref<i32>) attributes {no_inline} {
  memref.dealloc %m : memref<i32>
  return
}
func.func @lend() {
  %m = memref.alloc() : memref<i32>
  %any = memref.cast %m : memref<i32> to memref<*xi32>
  func.call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}
func.func @main() {
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %leaked = memref.alloc() : memref<i32>
  %released = memref.alloc() : memref<i32>
  linalg.fill ins(%one : i32) outs(%leaked : memref<i32>)
  linalg.fill ins(%seven : i32) outs(%released : memref<i32>)
  %a = memref.load %leaked[] : memref<i32>
  %b = memref.load %released[] : memref<i32>
  func.call @release(%released) : (memref<i32>) -> ()
  vector.print %a : i32
  vector.print %b : i32
  return
}
// -----
// CASE: an-unknown-rank-hides-no-strides-and-no-update
// HOLDS: runs '5 9'
func.func private @ranked(%t: tensor<*xi32>) -> tensor<2xi32> {
  %r = tensor.cast %t : tensor<*xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func private @set(%t: tensor<2xi32>, %i: index) -> tensor<2xi32> {
  %nine = arith.constant 9 : i32
  %r = tensor.insert %nine into %t[%i] : tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func private @set_after_casts(%t: tensor<2xi32>, %i: index) -> tensor<2xi32> {
  %unranked = tensor.cast %t : tensor<2xi32> to tensor<*xi32>
  %again = tensor.cast %unranked : tensor<*xi32> to tensor<2xi32>
  %r = call @set(%again, %i) : (tensor<2xi32>, index) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %all = arith.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
  %odd = tensor.extract_slice %all[2] [2] [2] : tensor<6xi32> to tensor<2xi32>
  %unranked = tensor.cast %odd : tensor<2xi32> to tensor<*xi32>
  %same = call @ranked(%unranked) : (tensor<*xi32>) -> tensor<2xi32>
  %five = tensor.extract %same[%c1] : tensor<2xi32>
  vector.print %five : i32
  %updated = call @set_after_casts(%odd, %c1) : (tensor<2xi32>, index) -> tensor<2xi32>
  %nine = tensor.extract %updated[%c1] : tensor<2xi32>
  vector.print %nine : i32
  return
}
// -----
// CASE: tensors-that-meet-the-program-s-own-buffers-are-freed
// HOLDS: frees_all '7 8'
func.func private @filled(%x: i32) -> tensor<2xi32> {
  %buffer = memref.alloc() : memref<2xi32>
  linalg.fill ins(%x : i32) outs(%buffer : memref<2xi32>)
  %t = bufferization.to_tensor %buffer restrict writable : memref<2xi32> to tensor<2xi32>
  return %t : tensor<2xi32>
}
func.func @either(%flag: i1, %i: index) attributes {no_inline} {
  %seven = arith.constant 7 : i32
  %eight = arith.constant 8 : i32
  %buffer = memref.alloc() : memref<2xi32>
  linalg.fill ins(%seven : i32) outs(%buffer : memref<2xi32>)
  %own = bufferization.to_tensor %buffer restrict : memref<2xi32> to tensor<2xi32>
  %t = scf.if %flag -> tensor<2xi32> {
    %new = func.call @filled(%eight) : (i32) -> tensor<2xi32>
    scf.yield %new : tensor<2xi32>
  } else {
    scf.yield %own : tensor<2xi32>
  }
  %x = tensor.extract %t[%i] : tensor<2xi32>
  vector.print %x : i32
  memref.dealloc %buffer : memref<2xi32>
  return
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %true = arith.constant true
  call @either(%false, %c1) : (i1, index) -> ()
  call @either(%true, %c1) : (i1, index) -> ()
  return
}
// -----
// CASE: sparse-constants-and-resources-have-machine-code
// HOLDS: runs '( ( 1.5, 0, 0 ), ( 0, 0, -2 ) ) ( 1, -2, 772 )'
// HOLDS: sed 's/0403"/"/' $S > short.mlir && ! rrc short.mlir -o short.o 2>said && grep -q "no data of the size.*'weights'" said
func.func @main() {
  %c0 = arith.constant 0 : index
  %float = arith.constant 0.0 : f32
  %integer = arith.constant 0 : i16
  %sparse = arith.constant sparse<[[1, 2], [0, 0]], [-2.0, 1.5]> : tensor<2x3xf32>
  %rows = vector.transfer_read %sparse[%c0, %c0], %float : tensor<2x3xf32>, vector<2x3xf32>
  vector.print %rows : vector<2x3xf32>
  %stored = arith.constant dense_resource<weights> : tensor<3xi16>
  %row = vector.transfer_read %stored[%c0], %integer : tensor<3xi16>, vector<3xi16>
  vector.print %row : vector<3xi16>
  return
}
{-# dialect_resources: {builtin: {weights: "0x020000000100FEFF0403"}} #-}
// -----
// CASE: large-splats-stay-out-of-the-object-file
// HOLDS: runs '3 5 2'
// HOLDS: rrc $S -O none -o splats.o && (( $(wc -c < splats.o) < 20000 ))
func.func @show(%i: index, %j: index) {
  %five = arith.constant 5 : i32
  %vast = arith.constant dense<3> : tensor<1000000x1000000xi32>
  %corner = tensor.extract_slice %vast[%i, %j] [2, 2] [1, 1] : tensor<1000000x1000000xi32> to tensor<2x2xi32>
  %a = tensor.extract %corner[%i, %j] : tensor<2x2xi32>
  vector.print %a : i32
  %init = arith.constant dense<1> : tensor<50000xi32>
  %updated = tensor.insert %five into %init[%i] : tensor<50000xi32>
  %b = tensor.extract %updated[%j] : tensor<50000xi32>
  vector.print %b : i32
  %input = arith.constant dense<2> : tensor<500000xi32>
  %empty = tensor.empty() : tensor<500000xi32>
  %copy = linalg.copy ins(%input : tensor<500000xi32>) outs(%empty : tensor<500000xi32>) -> tensor<500000xi32>
  %c = tensor.extract %copy[%j] : tensor<500000xi32>
  vector.print %c : i32
  return
}
func.func @main() {
  %c1 = arith.constant 1 : index
  call @show(%c1, %c1) : (index, index) -> ()
  return
}
// -----
// CASE: a-tensor-that-cannot-be-allocated-stops-the-program
// HOLDS: sed 's/ROWS/4/; s/COLUMNS/4/' $S > small.mlir && S=small.mlir runs 4
// HOLDS: sed 's/ROWS/0/; s/COLUMNS/4611686018427387904/' $S > none.mlir && S=none.mlir runs 0
// HOLDS: sed 's/ROWS/4294967296/; s/COLUMNS/4294967296/' $S > wraps.mlir && ! rrc run wraps.mlir -O none >said && grep -qx 'out of memory' said
// HOLDS: sed 's/ROWS/4294967296/; s/COLUMNS/4194304/' $S > vast.mlir && ! rrc run vast.mlir -O none >said && grep -qx 'out of memory' said
func.func @make(%rows: index, %columns: index) -> tensor<?x?xf32> {
  %t = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  return %t : tensor<?x?xf32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %rows = arith.constant ROWS : index
  %columns = arith.constant COLUMNS : index
  %t = call @make(%rows, %columns) : (index, index) -> tensor<?x?xf32>
  %n = tensor.dim %t, %c0 : tensor<?x?xf32>
  vector.print %n : index
  return
}
// -----
// CASE: check-compares-all-of-the-result-of-main-and-calls-private-functions
// HOLDS: exits 3 rrc check $S
// HOLDS: sed 's/@main/private @hidden/' $S > private.mlir && exits 3 rrc check private.mlir
// HOLDS: sed '/transform.annotate/d' $S > same.mlir && rrc check same.mlir | grep -q 'main: the same result'
module attributes {transform.with_named_sequence} {
  func.func @main() -> i64 {
    %number = arith.constant 256 : i64
    return %number : i64
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %constant = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
    %other = transform.param.constant 512 : i64 -> !transform.any_param
    transform.annotate %constant "value" = %other : !transform.any_op, !transform.any_param
    transform.yield
  }
}
// -----
// CASE: a-tile-is-in-place-though-its-offset-is-computed-twice
// HOLDS: runs '( 2, 4, 6, 8 ) ( 1, 2, 3, 4 )'
// HOLDS: rrc-opt $S --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize | sed -n '/@twice(%arg/,/return/p' > twice.mlir
// HOLDS: grep -q linalg.add twice.mlir && ! grep -q 'memref.alloc\|memref.copy' twice.mlir
func.func private @twice(%t: tensor<4xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%shared = %t) -> tensor<4xi32> {
    %from = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %tile = tensor.extract_slice %shared[%from] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %sum = linalg.add ins(%tile, %tile : tensor<2xi32>, tensor<2xi32>) outs(%tile : tensor<2xi32>) -> tensor<2xi32>
    %to = affine.apply affine_map<(i) -> (i * 2)>(%i)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %shared[%to] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %r = call @twice(%t) : (tensor<4xi32>) -> tensor<4xi32>
  %new = vector.transfer_read %r[%c0], %zero : tensor<4xi32>, vector<4xi32>
  %old = vector.transfer_read %t[%c0], %zero : tensor<4xi32>, vector<4xi32>
  vector.print %new : vector<4xi32>
  vector.print %old : vector<4xi32>
  return
}
// -----
// CASE: a-public-function-materializes-in-a-copy-of-its-argument
// HOLDS: runs '7 2'
func.func @overwritten(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %source = tensor.splat %x : tensor<2xi32>
  %r = bufferization.materialize_in_destination %source in %t : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %r = call @overwritten(%t, %seven) : (tensor<2xi32>, i32) -> tensor<2xi32>
  %new = tensor.extract %r[%c1] : tensor<2xi32>
  %old = tensor.extract %t[%c1] : tensor<2xi32>
  vector.print %new : i32
  vector.print %old : i32
  return
}
// -----
// CASE: a-function-on-tensors-is-no-value
// HOLDS: ! rrc $S -o f.o 2>said && grep -q 'can only be called by its name' said
func.func private @same(%t: tensor<2xf32>) -> tensor<2xf32> {
  return %t : tensor<2xf32>
}
func.func @callback() -> ((tensor<2xf32>) -> tensor<2xf32>) {
  %f = func.constant @same : (tensor<2xf32>) -> tensor<2xf32>
  return %f : (tensor<2xf32>) -> tensor<2xf32>
}
// -----
// CASE: constant-zeros-stay-out-of-the-object-file
// HOLDS: rrc $S -O none -o zeros.o && (( $(wc -c < zeros.o) < 20000 ))
memref.global "private" constant @zeros : memref<1000x1000xf32> = dense<0.0>
func.func @at(%i: index) -> f32 {
  %zeros = memref.get_global @zeros : memref<1000x1000xf32>
  %x = memref.load %zeros[%i, %i] : memref<1000x1000xf32>
  return %x : f32
}
