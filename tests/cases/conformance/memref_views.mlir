// Looking through the views of a buffer, and expanding arith ops.

// CASE: aliases
// ARGS: --fold-memref-alias-ops
// MATCH: canonical
func.func @masked(%m: memref<12x32xf32>, %i: index, %k: vector<8xi1>, %v: vector<8xf32>) -> vector<8xf32> {
  %s = memref.subview %m[%i, 4] [2, 16] [2, 1] : memref<12x32xf32> to memref<2x16xf32, strided<[64, 1], offset: ?>>
  vector.maskedstore %s[%i, %i], %k, %v : memref<2x16xf32, strided<[64, 1], offset: ?>>, vector<8xi1>, vector<8xf32>
  %r = vector.maskedload %s[%i, %i], %k, %v : memref<2x16xf32, strided<[64, 1], offset: ?>>, vector<8xi1>, vector<8xf32> into vector<8xf32>
  return %r : vector<8xf32>
}
func.func @transfers(%m: memref<?x?x?xf32>, %i: index, %p: f32, %k: vector<4x2xi1>) -> (vector<2x4xf32>, vector<4xf32>) {
  %s = memref.subview %m[%i, 3, 0] [8, 1, 8] [1, 1, 1] : memref<?x?x?xf32> to memref<8x8xf32, strided<[?, 1], offset: ?>>
  %a = vector.transfer_read %s[%i, %i], %p, %k {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (b, a)>}
    : memref<8x8xf32, strided<[?, 1], offset: ?>>, vector<2x4xf32>
  %b = vector.transfer_read %s[%i, %i], %p : memref<8x8xf32, strided<[?, 1], offset: ?>>, vector<4xf32>
  vector.transfer_write %a, %s[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, memref<8x8xf32, strided<[?, 1], offset: ?>>
  return %a, %b : vector<2x4xf32>, vector<4xf32>
}
func.func @expanded(%m: memref<?xf32>, %n: index, %i: index, %j: index, %p: f32) -> (f32, vector<4xf32>, vector<4xf32>) {
  %e = memref.expand_shape %m [[0, 1]] output_shape [%n, 8] : memref<?xf32> into memref<?x8xf32>
  %a = memref.load %e[%i, %j] {nontemporal = true} : memref<?x8xf32>
  %b = vector.load %e[%i, %j] : memref<?x8xf32>, vector<4xf32>
  %c = vector.transfer_read %e[%i, %j], %p {in_bounds = [true]} : memref<?x8xf32>, vector<4xf32>
  memref.store %a, %e[%j, %i] : memref<?x8xf32>
  vector.store %b, %e[%j, %i] : memref<?x8xf32>, vector<4xf32>
  return %a, %b, %c : f32, vector<4xf32>, vector<4xf32>
}
func.func @collapsed(%m: memref<2x?x8xf32>, %one: memref<1x1xf32>, %i: index) -> (f32, vector<4xf32>) {
  %c = memref.collapse_shape %m [[0], [1, 2]] : memref<2x?x8xf32> into memref<2x?xf32>
  %z = memref.collapse_shape %one [] : memref<1x1xf32> into memref<f32>
  %a = memref.load %z[] : memref<f32>
  %b = vector.load %c[%i, %i] : memref<2x?xf32>, vector<4xf32>
  memref.store %a, %c[%i, %i] : memref<2x?xf32>
  return %a, %b : f32, vector<4xf32>
}
func.func @nested(%m: memref<?x?xf32>, %i: index, %n: index) -> memref<?xf32, strided<[1], offset: ?>> {
  %a = memref.subview %m[%i, 2] [4, %n] [1, 1] : memref<?x?xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
  %b = memref.subview %a[1, %i] [1, %i] [1, 1] : memref<4x?xf32, strided<[?, 1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  return %b : memref<?xf32, strided<[1], offset: ?>>
}

// -----

// CASE: affine-aliases
// ARGS: --affine-fold-memref-alias-ops
// MATCH: canonical
func.func @f(%m: memref<12x32xf32>, %n: index) {
  %s = memref.subview %m[%n, 4] [4, 4] [2, %n] : memref<12x32xf32> to memref<4x4xf32, strided<[64, ?], offset: ?>>
  %c = memref.collapse_shape %m [[0, 1]] : memref<12x32xf32> into memref<384xf32>
  affine.for %i = 0 to 3 {
    %x = affine.load %s[%i + 1, %i] : memref<4x4xf32, strided<[64, ?], offset: ?>>
    affine.store %x, %c[%i * 50] : memref<384xf32>
  }
  return
}

// -----

// CASE: metadata
// ARGS: --expand-strided-metadata
// MATCH: canonical
memref.global "private" @g : memref<4x5xi8>
func.func @of_subview(%m: memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>, %a: index, %b: index, %c: index) -> (memref<f32>, index, index, index, index) {
  %s = memref.subview %m[%a, %b, %c] [%c, 1, 3] [%b, 1, %a] : memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>> to memref<?x3xf32, strided<[?, ?], offset: ?>>
  %base, %o, %n:2, %t:2 = memref.extract_strided_metadata %s : memref<?x3xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  return %base, %o, %n#0, %t#0, %t#1 : memref<f32>, index, index, index, index
}
func.func @of_allocation(%a: index, %b: index, %c: index) -> (memref<i8>, index, index, index) {
  %m = memref.alloc(%a, %b, %c) : memref<?x?x4x?xi8>
  %base, %o, %n:4, %t:4 = memref.extract_strided_metadata %m : memref<?x?x4x?xi8> -> memref<i8>, index, index, index, index, index, index, index, index, index
  return %base, %t#0, %t#1, %t#2 : memref<i8>, index, index, index
}
func.func @of_global() -> (memref<i8>, index) {
  %m = memref.get_global @g : memref<4x5xi8>
  %base, %o, %n:2, %t:2 = memref.extract_strided_metadata %m : memref<4x5xi8> -> memref<i8>, index, index, index, index, index
  return %base, %t#0 : memref<i8>, index
}
func.func @of_other_space(%m: memref<?xf32>) -> (memref<f32, 1>, index) {
  %c = memref.memory_space_cast %m : memref<?xf32> to memref<?xf32, 1>
  %base, %o, %n, %t = memref.extract_strided_metadata %c : memref<?xf32, 1> -> memref<f32, 1>, index, index, index
  return %base, %n : memref<f32, 1>, index
}
func.func @of_expansion(%m: memref<?xf32, strided<[?], offset: ?>>, %a: index) -> (index, index, index, index) {
  %e = memref.expand_shape %m [[0, 1, 2]] output_shape [2, %a, 3] : memref<?xf32, strided<[?], offset: ?>> into memref<2x?x3xf32, strided<[?, ?, ?], offset: ?>>
  %base, %o, %n:3, %t:3 = memref.extract_strided_metadata %e : memref<2x?x3xf32, strided<[?, ?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index, index, index
  return %n#1, %t#0, %t#1, %t#2 : index, index, index, index
}
func.func @collapsed_units(%m: memref<2x1xi32, strided<[?, ?], offset: ?>>, %u: memref<1x1xi32, strided<[?, ?], offset: ?>>)
    -> (memref<2xi32, strided<[?], offset: ?>>, memref<1xi32, strided<[?], offset: ?>>) {
  %a = memref.collapse_shape %m [[0, 1]] : memref<2x1xi32, strided<[?, ?], offset: ?>> into memref<2xi32, strided<[?], offset: ?>>
  %b = memref.collapse_shape %u [[0, 1]] : memref<1x1xi32, strided<[?, ?], offset: ?>> into memref<1xi32, strided<[?], offset: ?>>
  return %a, %b : memref<2xi32, strided<[?], offset: ?>>, memref<1xi32, strided<[?], offset: ?>>
}
func.func @pointer(%m: memref<?xf32>, %u: memref<*xf32>) -> (index, index) {
  %s = memref.subview %m[2] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: 2>>
  %r = memref.reinterpret_cast %u to offset: [0], sizes: [], strides: [] : memref<*xf32> to memref<f32>
  %p = memref.extract_aligned_pointer_as_index %s : memref<2xf32, strided<[1], offset: 2>> -> index
  %q = memref.extract_aligned_pointer_as_index %r : memref<f32> -> index
  return %p, %q : index, index
}

// -----

// CASE: canonical-views
// ARGS: --allow-unregistered-dialect --canonicalize=test-convergence
// MATCH: canonical
memref.global "private" constant @ones : memref<4xi32> = dense<1>
func.func @splat(%i: index) -> i32 {
  %g = memref.get_global @ones : memref<4xi32>
  %x = memref.load %g[%i] : memref<4xi32>
  return %x : i32
}
func.func @hoisted(%c: i1, %n: index) {
  scf.if %c {
    %k = "t.make"() : () -> index
    memref.alloca_scope {
      %a = memref.alloca(%n) : memref<?xi8>
      %b = memref.alloca(%k) : memref<?xi8>
      "t.use"(%a, %b) : (memref<?xi8>, memref<?xi8>) -> ()
    }
  }
  return
}
func.func @hoisted_from_unknown() {
  "t.region"() ({
    memref.alloca_scope {
      %a = memref.alloca() : memref<4xi8>
      "t.use"(%a) : (memref<4xi8>) -> ()
    }
    "t.end"() : () -> ()
  }) : () -> ()
  return
}
func.func @expansions(%m: memref<8x4xf32>, %n: index) -> (memref<?x?x4xf32>, memref<?x?x4xf32>, memref<2x4x?xf32>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c = memref.cast %m : memref<8x4xf32> to memref<?x4xf32>
  %d = memref.cast %m : memref<8x4xf32> to memref<8x?xf32>
  %a = memref.expand_shape %c [[0, 1], [2]] output_shape [%c2, %c4, 4] : memref<?x4xf32> into memref<?x?x4xf32>
  %b = memref.expand_shape %c [[0, 1], [2]] output_shape [%c2, %n, 4] : memref<?x4xf32> into memref<?x?x4xf32>
  %e = memref.expand_shape %d [[0, 1], [2]] output_shape [2, 4, %c4] : memref<8x?xf32> into memref<2x4x?xf32>
  return %a, %b, %e : memref<?x?x4xf32>, memref<?x?x4xf32>, memref<2x4x?xf32>
}
func.func @zero_stride(%m: memref<4xi8>) -> memref<2xi8, strided<[?]>> {
  %c0 = arith.constant 0 : index
  %s = memref.subview %m[0] [2] [%c0] : memref<4xi8> to memref<2xi8, strided<[?]>>
  return %s : memref<2xi8, strided<[?]>>
}
func.func @undone(%m: memref<?xi8, strided<[1]>>, %n: index) -> memref<?xi8> {
  %e = memref.expand_shape %m [[0, 1]] output_shape [%n, 2] : memref<?xi8, strided<[1]>> into memref<?x2xi8>
  %c = memref.collapse_shape %e [[0, 1]] : memref<?x2xi8> into memref<?xi8>
  return %c : memref<?xi8>
}
func.func @views(%m: memref<64xi8>, %n: index) -> (memref<?x?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c = memref.cast %m : memref<64xi8> to memref<?xi8>
  %v = memref.view %c[%c2][%n, %c2] : memref<?xi8> to memref<?x?xf32>
  %d = memref.dim %v, %c0 : memref<?x?xf32>
  return %v, %d : memref<?x?xf32>, index
}

// -----

// CASE: arith-expanded
// ARGS: '--arith-expand=include-bf16 include-f8e8m0'
// MATCH: canonical
func.func @integers(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %0 = arith.ceildivsi %a, %b : vector<2xi32>
  %1 = arith.ceildivui %0, %b : vector<2xi32>
  %2 = arith.floordivsi %1, %b : vector<2xi32>
  %3 = arith.maxui %2, %a : vector<2xi32>
  %4 = arith.minsi %3, %b : vector<2xi32>
  return %4 : vector<2xi32>
}
func.func @floats(%a: f32, %b: bf16, %c: f32, %t: f16) -> (bf16, f8E8M0FNU) {
  %0 = arith.extf %b : bf16 to f32
  %1 = arith.minimumf %a, %0 fastmath<nsz> : f32
  %3 = arith.maxnumf %1, %c fastmath<nsz> : f32
  %4 = arith.truncf %3 : f32 to bf16
  %5 = arith.truncf %t : f16 to f8E8M0FNU
  return %4, %5 : bf16, f8E8M0FNU
}

// -----

// CASE: arith-scaling-expanded
// ARGS: --arith-expand
// MATCH: canonical
func.func @scaled(%a: f4E2M1FN, %s: f8E8M0FNU, %t: f32) -> f4E2M1FN {
  %0 = arith.scaling_extf %a, %s : f4E2M1FN, f8E8M0FNU to f32
  %1 = arith.scaling_truncf %0, %t : f32, f32 to f4E2M1FN
  return %1 : f4E2M1FN
}
