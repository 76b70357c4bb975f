// CASE: every-op
// ARGS:
// MATCH: exact
func.func private @outside(tensor<4xf32> {bufferization.access = "read"})
func.func @all(%t: tensor<?xf32> {bufferization.writable = false}, %n: index, %c: i1,
               %m: memref<?xf32>, %u: memref<*xf32>) -> i1 {
  %a = bufferization.alloc_tensor(%n) {memory_space = 1} : tensor<3x?xf32>
  %b = bufferization.alloc_tensor() copy(%t) size_hint = %n : tensor<?xf32>
  %d = bufferization.materialize_in_destination %t in %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %d in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.dealloc_tensor %a : tensor<3x?xf32>
  %e = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %f = bufferization.to_tensor %u : memref<*xf32> to tensor<*xf32>
  %g = bufferization.to_buffer %e read_only : tensor<?xf32> to memref<?xf32, strided<[2]>>
  %h = bufferization.clone %m {bufferization.manual_deallocation} : memref<?xf32> to memref<?xf32>
  %k:2 = bufferization.dealloc (%h, %u : memref<?xf32>, memref<*xf32>) if (%c, %c)
      retain (%m, %g : memref<?xf32>, memref<?xf32, strided<[2]>>)
  bufferization.dealloc
  return %k#1 : i1
}
// -----
// CASE: every-op-in-generic-form
// ARGS: --mlir-print-op-generic
// MATCH: exact
func.func private @outside(tensor<4xf32> {bufferization.access = "read"})
func.func @all(%t: tensor<?xf32> {bufferization.writable = false}, %n: index, %c: i1,
               %m: memref<?xf32>, %u: memref<*xf32>) -> i1 {
  %a = bufferization.alloc_tensor(%n) {memory_space = 1} : tensor<3x?xf32>
  %b = bufferization.alloc_tensor() copy(%t) size_hint = %n : tensor<?xf32>
  %d = bufferization.materialize_in_destination %t in %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %d in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.dealloc_tensor %a : tensor<3x?xf32>
  %e = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %f = bufferization.to_tensor %u : memref<*xf32> to tensor<*xf32>
  %g = bufferization.to_buffer %e read_only : tensor<?xf32> to memref<?xf32, strided<[2]>>
  %h = bufferization.clone %m {bufferization.manual_deallocation} : memref<?xf32> to memref<?xf32>
  %k:2 = bufferization.dealloc (%h, %u : memref<?xf32>, memref<*xf32>) if (%c, %c)
      retain (%m, %g : memref<?xf32>, memref<?xf32, strided<[2]>>)
  bufferization.dealloc
  return %k#1 : i1
}
// -----
// CASE: too-few-sizes
// ARGS:
// MATCH: error
func.func @f(%n: index) {
  %0 = bufferization.alloc_tensor(%n) : tensor<?x?xf32>
  return
}
// -----
// CASE: sizes-and-a-copy
// ARGS:
// MATCH: error
func.func @f(%n: index, %t: tensor<?xf32>) {
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}
// -----
// CASE: tensor-of-another-shape
// ARGS:
// MATCH: error
func.func @f(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
  return
}
// -----
// CASE: buffer-of-other-elements
// ARGS:
// MATCH: error
func.func @f(%t: tensor<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32>
  return
}
// -----
// CASE: buffer-that-is-a-vector
// ARGS:
// MATCH: error
func.func @f(%t: tensor<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to vector<4xf32>
  return
}
// -----
// CASE: destination-of-another-rank
// ARGS:
// MATCH: error
func.func @f(%a: tensor<4xf32>, %b: memref<4x1xf32>) {
  bufferization.materialize_in_destination %a in writable %b : (tensor<4xf32>, memref<4x1xf32>) -> ()
  return
}
// -----
// CASE: destination-not-writable
// ARGS:
// MATCH: error
func.func @f(%a: tensor<4xf32>, %b: memref<4xf32>) {
  bufferization.materialize_in_destination %a in %b : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
// -----
// CASE: too-many-conditions
// ARGS:
// MATCH: error
func.func @f(%m: memref<4xf32>, %c: i1) {
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  return
}
// -----
// CASE: writable-is-a-number
// ARGS:
// MATCH: error
func.func @f(%t: tensor<4xf32> {bufferization.writable = 1}) {
  
  return
}
// -----
// CASE: unknown-access
// ARGS:
// MATCH: error
func.func @f(%t: tensor<4xf32> {bufferization.access = "peek"}) {
  
  return
}
// -----
// CASE: patterns
// ARGS: --canonicalize
// MATCH: canonical
func.func @sizes(%n: index, %m: memref<?xf32>, %t: tensor<?xf32>) -> (tensor<?x?xf32>, index, index, index) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %a = bufferization.alloc_tensor(%n, %c5) : tensor<?x?xf32>
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %view = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %length = tensor.dim %view, %c0 : tensor<?xf32>
  %buffer = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %size = memref.dim %buffer, %c0 : memref<?xf32>
  return %a, %rows, %length, %size : tensor<?x?xf32>, index, index, index
}
func.func @round_trips(%dense: memref<4xf32>, %open: memref<4xf32, strided<[?], offset: ?>>, %t: tensor<4xf32>)
    -> (memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>, tensor<4xf32>, memref<?xf32>) {
  %a = bufferization.to_tensor %dense : memref<4xf32> to tensor<4xf32>
  %cast = bufferization.to_buffer %a : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>>
  %b = bufferization.to_tensor %open : memref<4xf32, strided<[?], offset: ?>> to tensor<4xf32>
  %copied = bufferization.to_buffer %b : tensor<4xf32> to memref<4xf32>
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %same = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %late = bufferization.to_buffer %vague : tensor<?xf32> to memref<?xf32>
  return %cast, %copied, %same, %late : memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>, tensor<4xf32>, memref<?xf32>
}
func.func @loads(%t: tensor<4xf32>, %i: index) -> (f32, f32) {
  %fixed = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
  %x = memref.load %fixed[%i] : memref<4xf32>
  %free = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %y = memref.load %free[%i] : memref<4xf32>
  return %x, %y : f32, f32
}
func.func @clones(%m: memref<4xf32>, %n: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>) {
  %unused = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %kept = bufferization.clone %n : memref<4xf32> to memref<4xf32>
  %moved = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return %kept, %moved : memref<4xf32>, memref<4xf32>
}
func.func @deallocs(%m: memref<4xf32>, %n: memref<4xf32>, %c: i1, %d: i1) -> (i1, i1, i1) {
  %false = arith.constant false
  %idle = memref.alloc() : memref<4xf32>
  %r:2 = bufferization.dealloc (%m, %m, %n, %idle : memref<4xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>)
      if (%c, %d, %false, %c) retain (%n, %n : memref<4xf32>, memref<4xf32>)
  %s = bufferization.dealloc (%m : memref<4xf32>) if (%false) retain (%n : memref<4xf32>)
  return %r#0, %r#1, %s : i1, i1, i1
}
// -----
// CASE: in-place-where-nothing-conflicts
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries'
// MATCH: canonical
func.func private @scale(%t: tensor<?xf32>, %k: f32) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.mulf %x, %k : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func private @first(%t: tensor<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : tensor<?xf32>
  return %x : f32
}
func.func @tiles_in_place(%t: tensor<?xf32>, %n: index, %k: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.for %i = %c0 to %n step %n iter_args(%whole = %t) -> tensor<?xf32> {
    %tile = tensor.extract_slice %whole[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    %x = func.call @first(%tile) : (tensor<?xf32>) -> f32
    %scaled = func.call @scale(%tile, %x) : (tensor<?xf32>, f32) -> tensor<?xf32>
    %next = tensor.insert_slice %scaled into %whole[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
func.func @read_after_a_call(%t: tensor<?xf32>, %k: f32) -> (tensor<?xf32>, f32) {
  %r = func.call @scale(%t, %k) : (tensor<?xf32>, f32) -> tensor<?xf32>
  %x = func.call @first(%t) : (tensor<?xf32>) -> f32
  return %r, %x : tensor<?xf32>, f32
}
func.func @constant_is_copied(%i: index, %k: f32) -> tensor<2xf32> {
  %t = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %r = tensor.insert %k into %t[%i] : tensor<2xf32>
  return %r : tensor<2xf32>
}
func.func @one_empty_for_two(%a: f32, %b: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%a : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %y = linalg.fill ins(%b : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  return %x, %y : tensor<4xf32>, tensor<4xf32>
}
func.func @branches_exclude_each_other(%t: tensor<4xf32>, %c: i1, %i: index, %k: f32) -> tensor<4xf32> {
  %r = scf.if %c -> tensor<4xf32> {
    %u = tensor.insert %k into %t[%i] : tensor<4xf32>
    scf.yield %u : tensor<4xf32>
  } else {
    scf.yield %t : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
func.func @masked(%t: tensor<?xf32>, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> tensor<?xf32> {
  %r = vector.mask %m { vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @padded(%t: tensor<?x2xf32>, %n: index, %k: f32) -> tensor<?x3xf32> {
  %r = tensor.pad %t low[%n, 0] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %k : f32
  } : tensor<?x2xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// -----
// CASE: dense-boundaries
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map buffer-alignment=16'
// MATCH: canonical
func.func private @scale(%t: tensor<?xf32>, %k: f32) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.mulf %x, %k : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func private @first(%t: tensor<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : tensor<?xf32>
  return %x : f32
}
func.func @read_after_a_call(%t: tensor<?xf32>, %k: f32) -> (tensor<?xf32>, f32) {
  %r = func.call @scale(%t, %k) : (tensor<?xf32>, f32) -> tensor<?xf32>
  %x = func.call @first(%t) : (tensor<?xf32>) -> f32
  return %r, %x : tensor<?xf32>, f32
}
func.func @constant_is_copied(%i: index, %k: f32) -> tensor<2xf32> {
  %t = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %r = tensor.insert %k into %t[%i] : tensor<2xf32>
  return %r : tensor<2xf32>
}
func.func @one_empty_for_two(%a: f32, %b: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%a : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %y = linalg.fill ins(%b : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  return %x, %y : tensor<4xf32>, tensor<4xf32>
}
func.func @branches_exclude_each_other(%t: tensor<4xf32>, %c: i1, %i: index, %k: f32) -> tensor<4xf32> {
  %r = scf.if %c -> tensor<4xf32> {
    %u = tensor.insert %k into %t[%i] : tensor<4xf32>
    scf.yield %u : tensor<4xf32>
  } else {
    scf.yield %t : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
func.func @masked(%t: tensor<?xf32>, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> tensor<?xf32> {
  %r = vector.mask %m { vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @padded(%t: tensor<?x2xf32>, %n: index, %k: f32) -> tensor<?x3xf32> {
  %r = tensor.pad %t low[%n, 0] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %k : f32
  } : tensor<?x2xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// -----
// CASE: signatures-keep-their-tensors
// ARGS: --one-shot-bufferize --cse
// MATCH: canonical
func.func @constant_is_copied(%i: index, %k: f32) -> tensor<2xf32> {
  %t = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %r = tensor.insert %k into %t[%i] : tensor<2xf32>
  return %r : tensor<2xf32>
}
func.func @one_empty_for_two(%a: f32, %b: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%a : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %y = linalg.fill ins(%b : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  return %x, %y : tensor<4xf32>, tensor<4xf32>
}
func.func @branches_exclude_each_other(%t: tensor<4xf32>, %c: i1, %i: index, %k: f32) -> tensor<4xf32> {
  %r = scf.if %c -> tensor<4xf32> {
    %u = tensor.insert %k into %t[%i] : tensor<4xf32>
    scf.yield %u : tensor<4xf32>
  } else {
    scf.yield %t : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
func.func @padded(%t: tensor<?x2xf32>, %n: index, %k: f32) -> tensor<?x3xf32> {
  %r = tensor.pad %t low[%n, 0] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %k : f32
  } : tensor<?x2xf32> to tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// -----
// CASE: loop-hands-on-another-buffer
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries'
// MATCH: error
func.func @f(%t: tensor<8xf32>, %u: tensor<8xf32>, %m: memref<8xf32>, %n: index) -> tensor<8xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<8xf32> {
    scf.yield %u : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
// -----
// CASE: op-that-cannot-be-bufferized
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries'
// MATCH: error
func.func @f(%t: tensor<8xf32>, %u: tensor<8xf32>, %m: memref<8xf32>, %n: index) -> tensor<8xf32> {
  %r = arith.addf %t, %u : tensor<8xf32>
  return %r : tensor<8xf32>
}
// -----
// CASE: buffer-without-restrict
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries'
// MATCH: error
func.func @f(%t: tensor<8xf32>, %u: tensor<8xf32>, %m: memref<8xf32>, %n: index) -> tensor<8xf32> {
  %r = bufferization.to_tensor %m : memref<8xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
// -----
// CASE: destination-is-still-needed
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries'
// MATCH: error
func.func @f(%t: tensor<8xf32>, %u: tensor<8xf32>, %m: memref<8xf32>, %n: index) -> tensor<8xf32> {
  %s = bufferization.materialize_in_destination %t in %u : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %r = linalg.add ins(%s, %u : tensor<8xf32>, tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// -----
// CASE: eliminate-empty-tensors
// ARGS: --eliminate-empty-tensors
// MATCH: canonical
func.func @in_its_slice(%t: tensor<?xf32>, %i: index, %k: f32) -> tensor<?xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%k : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @offset_comes_late(%t: tensor<?xf32>, %i: index, %k: f32) -> tensor<?xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%k : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %j = arith.muli %i, %i : index
  %r = tensor.insert_slice %x into %t[%j] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @offset_depends_on_the_result(%t: tensor<?xindex>, %i: index) -> tensor<?xindex> {
  %e = tensor.empty() : tensor<4xindex>
  %x = linalg.fill ins(%i : index) outs(%e : tensor<4xindex>) -> tensor<4xindex>
  %j = tensor.extract %x[%i] : tensor<4xindex>
  %r = tensor.insert_slice %x into %t[%j] [4] [1] : tensor<4xindex> into tensor<?xindex>
  return %r : tensor<?xindex>
}
func.func @in_a_buffer(%m: memref<4xf32>, %k: f32) {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%k : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %x in restrict writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
// -----
// CASE: empty-tensor-to-alloc-tensor
// ARGS: --empty-tensor-to-alloc-tensor
// MATCH: canonical
func.func @in_its_slice(%t: tensor<?xf32>, %i: index, %k: f32) -> tensor<?xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%k : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %x into %t[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @offset_comes_late(%t: tensor<?xf32>, %i: index, %k: f32) -> tensor<?xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%k : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %j = arith.muli %i, %i : index
  %r = tensor.insert_slice %x into %t[%j] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @in_a_buffer(%m: memref<4xf32>, %k: f32) {
  %e = tensor.empty() : tensor<4xf32>
  %x = linalg.fill ins(%k : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %x in restrict writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
