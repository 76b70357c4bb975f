// CASE: vector-patterns-permutation-maps
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @read_rotated(%b: memref<?x?x?xf32>, %i: index, %p: f32, %m: vector<[4]x3x2xi1>) -> vector<2x[4]x3xf32> {
  %r = vector.transfer_read %b[%i, %i, %i], %p, %m {in_bounds = [true, false, true], permutation_map = affine_map<(a, b, c) -> (c, a, b)>} : memref<?x?x?xf32>, vector<2x[4]x3xf32>
  return %r : vector<2x[4]x3xf32>
}
func.func @write_rotated(%b: memref<?x?x?xf32>, %i: index, %v: vector<2x[4]x3xf32>, %m: vector<[4]x3x2xi1>) {
  vector.transfer_write %v, %b[%i, %i, %i], %m {in_bounds = [true, false, true], permutation_map = affine_map<(a, b, c) -> (c, a, b)>} : vector<2x[4]x3xf32>, memref<?x?x?xf32>
  return
}
func.func @read_mixed(%b: memref<?x?x?x?xf32>, %i: index, %p: f32) -> vector<2x3x4x5xf32> {
  %r = vector.transfer_read %b[%i, %i, %i, %i], %p {in_bounds = [true, true, true, false], permutation_map = affine_map<(a, b, c, d) -> (0, b, 0, d)>} : memref<?x?x?x?xf32>, vector<2x3x4x5xf32>
  return %r : vector<2x3x4x5xf32>
}
func.func @read_far(%b: memref<?x?x?x?xf32>, %i: index, %p: f32, %m: vector<3x2xi1>) -> vector<2x3x4x5xf32> {
  %r = vector.transfer_read %b[%i, %i, %i, %i], %p, %m {in_bounds = [false, false, true, true], permutation_map = affine_map<(a, b, c, d) -> (b, a, 0, 0)>} : memref<?x?x?x?xf32>, vector<2x3x4x5xf32>
  return %r : vector<2x3x4x5xf32>
}
func.func @read_splat(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (0, 0)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @read_leading(%b: memref<?x?x?xf32>, %i: index, %p: f32, %m: vector<4x3xi1>) -> vector<2x3x4xf32> {
  %r = vector.transfer_read %b[%i, %i, %i], %p, %m {in_bounds = [true, false, false], permutation_map = affine_map<(a, b, c) -> (0, c, b)>} : memref<?x?x?xf32>, vector<2x3x4xf32>
  return %r : vector<2x3x4xf32>
}
func.func @read_column(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {permutation_map = affine_map<(a, b) -> (a)>} : memref<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @write_skipping(%b: memref<?x?x?xf32>, %i: index, %v: vector<4xf32>, %m: vector<4xi1>) {
  vector.transfer_write %v, %b[%i, %i, %i], %m {in_bounds = [false], permutation_map = affine_map<(a, b, c) -> (a)>} : vector<4xf32>, memref<?x?x?xf32>
  return
}
func.func @write_gap(%b: tensor<?x?x?x?xf32>, %i: index, %v: vector<4x2xf32>) -> tensor<?x?x?x?xf32> {
  %r = vector.transfer_write %v, %b[%i, %i, %i, %i] {permutation_map = affine_map<(a, b, c, d) -> (d, b)>} : vector<4x2xf32>, tensor<?x?x?x?xf32>
  return %r : tensor<?x?x?x?xf32>
}
func.func @read_wrapped(%b: memref<?x?xf32>, %i: index, %p: f32, %m: vector<3x2xi1>) -> vector<2x3xf32> {
  %r = vector.mask %m { vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (b, a)>} : memref<?x?xf32>, vector<2x3xf32> } : vector<3x2xi1> -> vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @write_wrapped(%b: memref<?x?xf32>, %i: index, %v: vector<2x3xf32>, %m: vector<3x2xi1>) {
  vector.mask %m { vector.transfer_write %v, %b[%i, %i] {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (b, a)>} : vector<2x3xf32>, memref<?x?xf32> } : vector<3x2xi1>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-forming-contractions
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: vector<2x4xf32>, %b: vector<4x3xf32>, %c: vector<2x3xf32>, %m: vector<2x3x4xi1>) -> vector<2x3xf32> {
  %0 = vector.broadcast %a : vector<2x4xf32> to vector<3x2x4xf32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<3x2x4xf32> to vector<2x3x4xf32>
  %2 = vector.broadcast %b : vector<4x3xf32> to vector<2x4x3xf32>
  %3 = vector.transpose %2, [0, 2, 1] : vector<2x4x3xf32> to vector<2x3x4xf32>
  %4 = arith.mulf %1, %3 : vector<2x3x4xf32>
  %r = vector.mask %m { vector.multi_reduction <add>, %4, %c [2] : vector<2x3x4xf32> to vector<2x3xf32> } : vector<2x3x4xi1> -> vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @maximum(%a: vector<2x4xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %0 = arith.muli %a, %a : vector<2x4xi32>
  %r = vector.multi_reduction <maxsi>, %0, %c [1] : vector<2x4xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
func.func @parallel(%s: vector<3x2xf32>, %b: vector<2x3x2xf32>, %c: vector<2x3xf32>, %m: vector<2x3x2xi1>) -> vector<2x3xf32> {
  %a = vector.broadcast %s : vector<3x2xf32> to vector<2x3x2xf32>
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, n, k)>, affine_map<(m, n, k) -> (m, n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3x2xf32>, vector<2x3x2xf32> into vector<2x3xf32> } : vector<2x3x2xi1> -> vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @repeated_term(%s: vector<2x2xf32>, %b: vector<3x2x2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %a = vector.broadcast %s : vector<2x2xf32> to vector<3x2x2xf32>
  %r = vector.contract {indexing_maps = [affine_map<(l, m, k) -> (l, m, k)>, affine_map<(l, m, k) -> (l, m, k)>, affine_map<(l, m, k) -> (m)>], iterator_types = ["reduction", "parallel", "reduction"]} %a, %b, %c : vector<3x2x2xf32>, vector<3x2x2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @stretched(%s: vector<1x2xf32>, %b: vector<2x3x2xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> {
  %a = vector.broadcast %s : vector<1x2xf32> to vector<2x3x2xf32>
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, n, k)>, affine_map<(m, n, k) -> (m, n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3x2xf32>, vector<2x3x2xf32> into vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @one_sided(%s: vector<2x2xf32>, %b: vector<1x2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %a = vector.broadcast %s : vector<2x2xf32> to vector<1x2x2xf32>
  %r = vector.contract {indexing_maps = [affine_map<(u, m, k) -> (u, m, k)>, affine_map<(u, m, k) -> (u, k)>, affine_map<(u, m, k) -> (m)>], iterator_types = ["reduction", "parallel", "reduction"]} %a, %b, %c : vector<1x2x2xf32>, vector<1x2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @unit_reduction(%s: vector<2x2xf32>, %t: vector<3x2xf32>, %c: vector<2x3xf32>, %m: vector<1x2x3x2xi1>) -> vector<2x3xf32> {
  %a = vector.broadcast %s : vector<2x2xf32> to vector<1x2x2xf32>
  %b = vector.broadcast %t : vector<3x2xf32> to vector<1x3x2xf32>
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(u, m, n, k) -> (u, m, k)>, affine_map<(u, m, n, k) -> (u, n, k)>, affine_map<(u, m, n, k) -> (m, n)>], iterator_types = ["reduction", "parallel", "parallel", "reduction"]} %a, %b, %c : vector<1x2x2xf32>, vector<1x3x2xf32> into vector<2x3xf32> } : vector<1x2x3x2xi1> -> vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @only_reduction(%s: vector<2xf32>, %t: vector<3xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> {
  %a = vector.broadcast %s : vector<2xf32> to vector<1x2xf32>
  %b = vector.broadcast %t : vector<3xf32> to vector<1x3xf32>
  %r = vector.contract {indexing_maps = [affine_map<(u, m, n) -> (u, m)>, affine_map<(u, m, n) -> (u, n)>, affine_map<(u, m, n) -> (m, n)>], iterator_types = ["reduction", "parallel", "parallel"]} %a, %b, %c : vector<1x2xf32>, vector<1x3xf32> into vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @unused(%s: vector<2xf32>, %t: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %a = vector.broadcast %s : vector<2xf32> to vector<2x2xf32>
  %b = vector.broadcast %t : vector<2xf32> to vector<2x2xf32>
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @result(%a: vector<2x2xf32>, %b: vector<2x3xf32>, %s: vector<3x2xf32>) -> vector<3x2xf32> {
  %c = vector.transpose %s, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %0 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x3xf32> into vector<2x3xf32>
  %r = vector.transpose %0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}
func.func @extsi(%s: vector<2xi8>, %c: i32) -> i32 {
  %a = arith.extsi %s : vector<2xi8> to vector<2xi32>
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<2xi32>, vector<2xi32> into i32
  return %r : i32
}
func.func @extui(%s: vector<2xi8>, %c: i32) -> i32 {
  %a = arith.extui %s : vector<2xi8> to vector<2xi32>
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<2xi32>, vector<2xi32> into i32
  return %r : i32
}
func.func @outer(%a: vector<2xf32>, %b: vector<3xf32>) -> vector<2x3xf32> {
  %0 = vector.broadcast %a : vector<2xf32> to vector<3x2xf32>
  %1 = vector.transpose %0, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %2 = vector.broadcast %b : vector<3xf32> to vector<2x3xf32>
  %r = arith.mulf %2, %1 : vector<2x3xf32>
  return %r : vector<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.vector.fold_arith_extension
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-sinking
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @splat(%a: index) -> vector<1x[4]xindex> {
  %0 = vector.broadcast %a : index to vector<1x[4]xindex>
  %1 = arith.constant dense<2> : vector<1x[4]xindex>
  %r = arith.subi %1, %0 : vector<1x[4]xindex>
  return %r : vector<1x[4]xindex>
}
func.func @unlike(%a: i32, %b: vector<4xi32>) -> vector<2x4xi32> {
  %0 = vector.broadcast %a : i32 to vector<2x4xi32>
  %1 = vector.broadcast %b : vector<4xi32> to vector<2x4xi32>
  %r = arith.addi %1, %0 : vector<2x4xi32>
  return %r : vector<2x4xi32>
}
func.func @compare(%a: vector<4xf32>) -> vector<2x4xi1> {
  %0 = vector.broadcast %a : vector<4xf32> to vector<2x4xf32>
  %1 = math.exp %0 : vector<2x4xf32>
  %r = arith.cmpf olt, %1, %0 : vector<2x4xf32>
  return %r : vector<2x4xi1>
}
func.func @fma_of_scalar(%a: f32) -> vector<2x4xf32> {
  %0 = vector.broadcast %a : f32 to vector<2x4xf32>
  %r = vector.fma %0, %0, %0 : vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @fma_of_row(%a: vector<4xf32>) -> vector<2x4xf32> {
  %0 = vector.broadcast %a : vector<4xf32> to vector<2x4xf32>
  %r = vector.fma %0, %0, %0 : vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @transposed(%a: vector<2x3x4xi8>, %m: vector<2x3x4xi1>) -> vector<3x4x2xi32> {
  %0 = vector.transpose %a, [1, 2, 0] : vector<2x3x4xi8> to vector<3x4x2xi8>
  %1 = vector.transpose %m, [1, 2, 0] : vector<2x3x4xi1> to vector<3x4x2xi1>
  %2 = arith.constant dense<5> : vector<3x4x2xi8>
  %3 = arith.select %1, %0, %2 : vector<3x4x2xi1>, vector<3x4x2xi8>
  %r = arith.extsi %3 : vector<3x4x2xi8> to vector<3x4x2xi32>
  return %r : vector<3x4x2xi32>
}
func.func @extract_row(%a: vector<2x4xf32>, %b: vector<2x4xf32>, %i: index) -> vector<4xf32> {
  %0 = arith.addf %a, %b : vector<2x4xf32>
  %r = vector.extract %0[1] : vector<4xf32> from vector<2x4xf32>
  return %r : vector<4xf32>
}
func.func @extract_anywhere(%a: vector<2x4xf32>, %b: vector<2x4xf32>, %i: index) -> f32 {
  %0 = arith.addf %a, %b : vector<2x4xf32>
  %r = vector.extract %0[1, %i] : f32 from vector<2x4xf32>
  return %r : f32
}
func.func @load_row(%b: memref<?x?x?xf32>, %i: index) -> vector<4xf32> {
  %0 = vector.load %b[%i, %i, %i] : memref<?x?x?xf32>, vector<2x4xf32>
  %r = vector.extract %0[1] : vector<4xf32> from vector<2x4xf32>
  return %r : vector<4xf32>
}
func.func @load_lane(%b: memref<?x?x?xf32>, %i: index) -> f32 {
  %0 = vector.load %b[%i, %i, %i] : memref<?x?x?xf32>, vector<2x4xf32>
  %r = vector.extract %0[0, %i] : f32 from vector<2x4xf32>
  return %r : f32
}
func.func @load_bit(%b: memref<?x?x?xi1>, %i: index) -> i1 {
  %0 = vector.load %b[%i, %i, %i] : memref<?x?x?xi1>, vector<2x4xi1>
  %r = vector.extract %0[1, 1] : i1 from vector<2x4xi1>
  return %r : i1
}
func.func @store_1(%b: memref<?xf32>, %i: index, %a: f32) {
  %0 = vector.broadcast %a : f32 to vector<1xf32>
  vector.store %0, %b[%i] : memref<?xf32>, vector<1xf32>
  return
}
func.func @store_2(%b: memref<?xf32>, %i: index, %a: f32) {
  %0 = vector.broadcast %a : f32 to vector<2xf32>
  vector.store %0, %b[%i] : memref<?xf32>, vector<2xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.sink_ops
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-contractions-by-outer-products
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @mnk_mk_nk_mn_f32(%a: vector<2x2xf32>, %b: vector<3x2xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<3x2xf32> into vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @mnk_mk_nk_nm_f32(%a: vector<2x2xf32>, %b: vector<3x2xf32>, %c: vector<3x2xf32>) -> vector<3x2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (n, m)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<3x2xf32> into vector<3x2xf32>
  return %r : vector<3x2xf32>
}
func.func @mk_k_mk_m_f32(%a: vector<2xf32>, %b: vector<2x2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2xf32>, vector<2x2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @km_km_k_m_f32(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(k, m) -> (k, m)>, affine_map<(k, m) -> (k)>, affine_map<(k, m) -> (m)>], iterator_types = ["reduction", "parallel"]} %a, %b, %c : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @mnk_mk_kn_mn_f32_masked(%a: vector<2x2xf32>, %b: vector<2x[3]xf32>, %c: vector<2x[3]xf32>, %m: vector<2x[3]x2xi1>) -> vector<2x[3]xf32> {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x[3]xf32> into vector<2x[3]xf32> } : vector<2x[3]x2xi1> -> vector<2x[3]xf32>
  return %r : vector<2x[3]xf32>
}
func.func @mnk_mk_kn_mn_f16(%a: vector<2x2xf16>, %b: vector<2x3xf16>, %c: vector<2x3xf32>) -> vector<2x3xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf16>, vector<2x3xf16> into vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @mk_mk_k_m_i8_maxsi_masked(%a: vector<2x2xi8>, %b: vector<2xi8>, %c: vector<2xi32>, %m: vector<2x2xi1>) -> vector<2xi32> {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>} %a, %b, %c : vector<2x2xi8>, vector<2xi8> into vector<2xi32> } : vector<2x2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
func.func @mk_mk_k_m_f32_scalable(%a: vector<2x[2]xf32>, %b: vector<[2]xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x[2]xf32>, vector<[2]xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-contractions-by-dot-products
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @mnk_km_kn_mn_f32(%a: vector<2x2xf32>, %b: vector<2x3xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x3xf32> into vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @mnk_km_kn_nm_f32(%a: vector<2x2xf32>, %b: vector<2x3xf32>, %c: vector<3x2xf32>) -> vector<3x2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x3xf32> into vector<3x2xf32>
  return %r : vector<3x2xf32>
}
func.func @mk_k_km_m_f32(%a: vector<2xf32>, %b: vector<2x2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (k, m)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2xf32>, vector<2x2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @kl_kl_lk_scalar_f32_masked(%a: vector<2x3xf32>, %b: vector<3x2xf32>, %c: f32, %m: vector<2x3xi1>) -> f32 {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(k, l) -> (k, l)>, affine_map<(k, l) -> (l, k)>, affine_map<(k, l) -> ()>], iterator_types = ["reduction", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x2xf32> into f32 } : vector<2x3xi1> -> f32
  return %r : f32
}
func.func @bmnk_bmk_bkn_bmn_f32_masked(%a: vector<2x2x2xf32>, %b: vector<2x2x3xf32>, %c: vector<2x2x3xf32>, %m: vector<2x2x3x2xi1>) -> vector<2x2x3xf32> {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2x2xf32>, vector<2x2x3xf32> into vector<2x2x3xf32> } : vector<2x2x3x2xi1> -> vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}
func.func @mk_km_mk_m_i32(%a: vector<2x2xi32>, %b: vector<2x2xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (k, m)>, affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x2xi32>, vector<2x2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @mku_muk_k_m_f32(%a: vector<2x1x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k, u) -> (m, u, k)>, affine_map<(m, k, u) -> (k)>, affine_map<(m, k, u) -> (m)>], iterator_types = ["parallel", "reduction", "reduction"]} %a, %b, %c : vector<2x1x2xf32>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @mk_mk_k_m_f32_masked(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>, %m: vector<2x2xi1>) -> vector<2xf32> {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2xf32> into vector<2xf32> } : vector<2x2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
func.func @mk_mk_k_m_f32_mul(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<mul>} %a, %b, %c : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @mk_mk_k_m_f32_scalable(%a: vector<2x[2]xf32>, %b: vector<[2]xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x[2]xf32>, vector<[2]xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-contractions-by-arithmetic
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @muw_muw_muw_m_f32(%a: vector<2x1x1xf32>, %b: vector<2x1x1xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, u, w) -> (m, u, w)>, affine_map<(m, u, w) -> (m, u, w)>, affine_map<(m, u, w) -> (m)>], iterator_types = ["parallel", "reduction", "reduction"]} %a, %b, %c : vector<2x1x1xf32>, vector<2x1x1xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @muw_uw_wmu_m_f32(%a: vector<1x1xf32>, %b: vector<1x2x1xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, u, w) -> (u, w)>, affine_map<(m, u, w) -> (w, m, u)>, affine_map<(m, u, w) -> (m)>], iterator_types = ["parallel", "reduction", "reduction"]} %a, %b, %c : vector<1x1xf32>, vector<1x2x1xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @mnu_um_nu_nm_i32(%a: vector<1x2xi32>, %b: vector<3x1xi32>, %c: vector<3x2xi32>) -> vector<3x2xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, n, u) -> (u, m)>, affine_map<(m, n, u) -> (n, u)>, affine_map<(m, n, u) -> (n, m)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<1x2xi32>, vector<3x1xi32> into vector<3x2xi32>
  return %r : vector<3x2xi32>
}
func.func @uw_uw_uw_scalar_f32(%a: vector<1x1xf32>, %b: vector<1x1xf32>, %c: f32) -> f32 {
  %r = vector.contract {indexing_maps = [affine_map<(u, w) -> (u, w)>, affine_map<(u, w) -> (u, w)>, affine_map<(u, w) -> ()>], iterator_types = ["reduction", "reduction"]} %a, %b, %c : vector<1x1xf32>, vector<1x1xf32> into f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = parallelarith
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-arithmetic-on-rows
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @fused(%a: vector<2xf32>, %b: vector<[3]xf32>, %c: vector<2x[3]xf32>, %m: vector<2x[3]xi1>) -> vector<2x[3]xf32> {
  %r = vector.mask %m { vector.outerproduct %a, %b, %c {kind = #vector.kind<add>} : vector<2xf32>, vector<[3]xf32> } : vector<2x[3]xi1> -> vector<2x[3]xf32>
  return %r : vector<2x[3]xf32>
}
func.func @bare(%a: vector<2xi32>, %b: vector<3xi32>, %c: vector<2x3xi32>, %m: vector<2x3xi1>) -> vector<2x3xi32> {
  %r = vector.outerproduct %a, %b {kind = #vector.kind<add>} : vector<2xi32>, vector<3xi32>
  return %r : vector<2x3xi32>
}
func.func @axpy(%a: vector<2xf32>, %b: f32, %c: vector<2xf32>, %m: vector<2xi1>) -> vector<2xf32> {
  %r = vector.mask %m { vector.outerproduct %a, %b, %c {kind = #vector.kind<maxnumf>} : vector<2xf32>, f32 } : vector<2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
func.func @both_scalable(%a: vector<[2]xf32>, %b: vector<[3]xf32>, %c: vector<[2]x[3]xf32>, %m: vector<[2]x[3]xi1>) -> vector<[2]x[3]xf32> {
  %r = vector.outerproduct %a, %b, %c {kind = #vector.kind<add>} : vector<[2]xf32>, vector<[3]xf32>
  return %r : vector<[2]x[3]xf32>
}
func.func @rows(%a: vector<2x4xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <add>, %a, %c [1] : vector<2x4xf32> to vector<2xf32>
  return %r : vector<2xf32>
}
func.func @columns(%a: vector<2x4xi32>, %c: vector<4xi32>, %m: vector<2x4xi1>) -> vector<4xi32> {
  %r = vector.mask %m { vector.multi_reduction <minui>, %a, %c [0] : vector<2x4xi32> to vector<4xi32> } : vector<2x4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}
func.func @all(%a: vector<2x3xf32>, %c: f32, %m: vector<2x3xi1>) -> f32 {
  %r = vector.mask %m { vector.multi_reduction <mul>, %a, %c [0, 1] : vector<2x3xf32> to f32 } : vector<2x3xi1> -> f32
  return %r : f32
}
func.func @scattered(%a: vector<2x3x2x2xi32>, %c: vector<3x2xi32>, %m: vector<2x3x2x2xi1>) -> vector<3x2xi32> {
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [0, 2] : vector<2x3x2x2xi32> to vector<3x2xi32> } : vector<2x3x2x2xi1> -> vector<3x2xi32>
  return %r : vector<3x2xi32>
}
func.func @row(%a: vector<4xf32>, %c: f32, %m: vector<4xi1>) -> f32 {
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [0] : vector<4xf32> to f32 } : vector<4xi1> -> f32
  return %r : f32
}
func.func @scalable(%a: vector<2x3x[2]xf32>, %c: vector<3x[2]xf32>) -> vector<3x[2]xf32> {
  %r = vector.multi_reduction <add>, %a, %c [0] : vector<2x3x[2]xf32> to vector<3x[2]xf32>
  return %r : vector<3x[2]xf32>
}
func.func @unit(%a: vector<1x3x1xf32>, %c: vector<3xf32>) -> vector<3xf32> {
  %r = vector.multi_reduction <add>, %a, %c [0, 2] : vector<1x3x1xf32> to vector<3xf32>
  return %r : vector<3xf32>
}
func.func @inclusive(%a: vector<2x3xi32>, %c: vector<2xi32>) -> vector<2x3xi32> {
  %r, %s = vector.scan <add>, %a, %c {inclusive = true, reduction_dim = 1 : i64} : vector<2x3xi32>, vector<2xi32>
  vector.print %s : vector<2xi32>
  return %r : vector<2x3xi32>
}
func.func @exclusive(%a: vector<3xf32>, %c: vector<f32>) -> vector<3xf32> {
  %r, %s = vector.scan <add>, %a, %c {inclusive = false, reduction_dim = 0 : i64} : vector<3xf32>, vector<f32>
  vector.print %s : vector<f32>
  return %r : vector<3xf32>
}
func.func @outer(%a: vector<3x2xf32>, %c: vector<2xf32>) -> vector<3x2xf32> {
  %r, %s = vector.scan <add>, %a, %c {inclusive = false, reduction_dim = 0 : i64} : vector<3x2xf32>, vector<2xf32>
  vector.print %s : vector<2xf32>
  return %r : vector<3x2xf32>
}
func.func @outer_scalable(%a: vector<3x[2]xf32>, %c: vector<[2]xf32>) -> vector<3x[2]xf32> {
  %r, %s = vector.scan <add>, %a, %c {inclusive = true, reduction_dim = 0 : i64} : vector<3x[2]xf32>, vector<[2]xf32>
  vector.print %s : vector<[2]xf32>
  return %r : vector<3x[2]xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_outerproduct
      transform.apply_patterns.vector.lower_multi_reduction
      transform.apply_patterns.vector.lower_scan
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-reductions-along-rows
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @columns(%a: vector<2x4xi32>, %c: vector<4xi32>, %m: vector<2x4xi1>) -> vector<4xi32> {
  %r = vector.mask %m { vector.multi_reduction <minui>, %a, %c [0] : vector<2x4xi32> to vector<4xi32> } : vector<2x4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}
func.func @all(%a: vector<2x3xf32>, %c: f32, %m: vector<2x3xi1>) -> f32 {
  %r = vector.mask %m { vector.multi_reduction <mul>, %a, %c [0, 1] : vector<2x3xf32> to f32 } : vector<2x3xi1> -> f32
  return %r : f32
}
func.func @scattered(%a: vector<2x3x2x2xi32>, %c: vector<3x2xi32>, %m: vector<2x3x2x2xi1>) -> vector<3x2xi32> {
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [0, 2] : vector<2x3x2x2xi32> to vector<3x2xi32> } : vector<2x3x2x2xi1> -> vector<3x2xi32>
  return %r : vector<3x2xi32>
}
func.func @row(%a: vector<4xf32>, %c: f32, %m: vector<4xi1>) -> f32 {
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %c [0] : vector<4xf32> to f32 } : vector<4xi1> -> f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-unrolling
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @broadcast_stretch(%a: vector<2x1xf32>) -> vector<2x2x3xf32> {
  %r = vector.broadcast %a : vector<2x1xf32> to vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}
func.func @broadcast_first(%a: vector<1x[2]xf32>) -> vector<2x[2]xf32> {
  %r = vector.broadcast %a : vector<1x[2]xf32> to vector<2x[2]xf32>
  return %r : vector<2x[2]xf32>
}
func.func @broadcast_scalar(%a: f32) -> vector<2x2xf32> {
  %r = vector.broadcast %a : f32 to vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @broadcast_zero_rank(%a: vector<f32>) -> vector<2x2xf32> {
  %r = vector.broadcast %a : vector<f32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @bitcast(%a: vector<2x1x4xi32>) -> vector<2x1x2xi64> {
  %r = vector.bitcast %a : vector<2x1x4xi32> to vector<2x1x2xi64>
  return %r : vector<2x1x2xi64>
}
func.func @bitcast_scalable(%a: vector<2x[1]x4xi32>) -> vector<2x[1]x2xi64> {
  %r = vector.bitcast %a : vector<2x[1]x4xi32> to vector<2x[1]x2xi64>
  return %r : vector<2x[1]x2xi64>
}
func.func @bitcast_row(%a: vector<4xi32>) -> vector<2xi64> {
  %r = vector.bitcast %a : vector<4xi32> to vector<2xi64>
  return %r : vector<2xi64>
}
func.func @interleave(%a: vector<2x[2]xi8>, %b: vector<2x[2]xi8>) -> vector<2x[4]xi8> {
  %r = vector.interleave %a, %b : vector<2x[2]xi8> -> vector<2x[4]xi8>
  return %r : vector<2x[4]xi8>
}
func.func @deinterleave(%a: vector<2x4xi8>) -> vector<2x2xi8> {
  %0, %1 = vector.deinterleave %a : vector<2x4xi8> -> vector<2x2xi8>
  %r = arith.subi %0, %1 : vector<2x2xi8>
  return %r : vector<2x2xi8>
}
func.func @gather(%b: memref<?xf32>, %i: index, %x: vector<2x2x3xindex>, %m: vector<2x2x3xi1>, %p: vector<2x2x3xf32>) -> vector<2x2x3xf32> {
  %r = vector.gather %b[%i] [%x], %m, %p {alignment = 8} : memref<?xf32>, vector<2x2x3xindex>, vector<2x2x3xi1>, vector<2x2x3xf32> into vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}
func.func @gather_scalable(%b: tensor<?xf32>, %i: index, %x: vector<[2]x3xindex>, %m: vector<[2]x3xi1>, %p: vector<[2]x3xf32>) -> vector<[2]x3xf32> {
  %r = vector.gather %b[%i] [%x], %m, %p {alignment = 8} : tensor<?xf32>, vector<[2]x3xindex>, vector<[2]x3xi1>, vector<[2]x3xf32> into vector<[2]x3xf32>
  return %r : vector<[2]x3xf32>
}
func.func @elements(%a: vector<2x1x2xf32>) -> vector<2x1x2xf32> {
  %0:4 = vector.to_elements %a : vector<2x1x2xf32>
  %r = vector.from_elements %0#3, %0#0, %0#2, %0#1 : vector<2x1x2xf32>
  return %r : vector<2x1x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.vector.lower_bitcast
      transform.apply_patterns.vector.lower_interleave
      transform.apply_patterns.vector.lower_gather
      transform.apply_patterns.vector.unroll_from_elements
      transform.apply_patterns.vector.unroll_to_elements
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-shape-casts
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @cast_flatten(%a: vector<2x3xf32>) -> vector<6xf32> {
  %r = vector.shape_cast %a : vector<2x3xf32> to vector<6xf32>
  return %r : vector<6xf32>
}
func.func @cast_split(%a: vector<12xf32>) -> vector<2x2x3xf32> {
  %r = vector.shape_cast %a : vector<12xf32> to vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}
func.func @cast_coprime(%a: vector<3x2xf32>) -> vector<2x3xf32> {
  %r = vector.shape_cast %a : vector<3x2xf32> to vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @cast_common(%a: vector<3x4x2xf32>) -> vector<2x6x2xf32> {
  %r = vector.shape_cast %a : vector<3x4x2xf32> to vector<2x6x2xf32>
  return %r : vector<2x6x2xf32>
}
func.func @cast_units(%a: vector<1x1x4xf32>) -> vector<1x4xf32> {
  %r = vector.shape_cast %a : vector<1x1x4xf32> to vector<1x4xf32>
  return %r : vector<1x4xf32>
}
func.func @cast_trailing(%a: vector<3xf32>) -> vector<3x1xf32> {
  %r = vector.shape_cast %a : vector<3xf32> to vector<3x1xf32>
  return %r : vector<3x1xf32>
}
func.func @cast_zero_rank(%a: vector<f32>) -> vector<1x1xf32> {
  %r = vector.shape_cast %a : vector<f32> to vector<1x1xf32>
  return %r : vector<1x1xf32>
}
func.func @cast_scalable_flat(%a: vector<2x1x[4]xi32>) -> vector<[8]xi32> {
  %r = vector.shape_cast %a : vector<2x1x[4]xi32> to vector<[8]xi32>
  return %r : vector<[8]xi32>
}
func.func @cast_scalable_split(%a: vector<[8]xi32>) -> vector<2x[4]xi32> {
  %r = vector.shape_cast %a : vector<[8]xi32> to vector<2x[4]xi32>
  return %r : vector<2x[4]xi32>
}
func.func @cast_scalable_join(%a: vector<4x[2]xf32>) -> vector<2x[4]xf32> {
  %r = vector.shape_cast %a : vector<4x[2]xf32> to vector<2x[4]xf32>
  return %r : vector<2x[4]xf32>
}
func.func @cast_scalable_cut(%a: vector<2x[4]xf32>) -> vector<4x[2]xf32> {
  %r = vector.shape_cast %a : vector<2x[4]xf32> to vector<4x[2]xf32>
  return %r : vector<4x[2]xf32>
}
func.func @cast_scalable_rows(%a: vector<3x2x[2]xf32>) -> vector<6x[2]xf32> {
  %r = vector.shape_cast %a : vector<3x2x[2]xf32> to vector<6x[2]xf32>
  return %r : vector<6x[2]xf32>
}
func.func @cast_scalable_outer(%a: vector<[2]x2xf32>) -> vector<[4]xf32> {
  %r = vector.shape_cast %a : vector<[2]x2xf32> to vector<[4]xf32>
  return %r : vector<[4]xf32>
}
func.func @interleave_row(%a: vector<3xi8>, %b: vector<3xi8>) -> vector<6xi8> {
  %r = vector.interleave %a, %b : vector<3xi8> -> vector<6xi8>
  return %r : vector<6xi8>
}
func.func @interleave_scalable(%a: vector<[2]xi8>, %b: vector<[2]xi8>) -> vector<[4]xi8> {
  %r = vector.interleave %a, %b : vector<[2]xi8> -> vector<[4]xi8>
  return %r : vector<[4]xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_shape_cast
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-transposes
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matrix(%a: vector<2x3xf32>) -> vector<3x2xf32> {
  %r = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}
func.func @rows(%a: vector<2x2x4xf32>) -> vector<2x2x4xf32> {
  %r = vector.transpose %a, [1, 0, 2] : vector<2x2x4xf32> to vector<2x2x4xf32>
  return %r : vector<2x2x4xf32>
}
func.func @padded(%a: vector<2x1x3xf32>) -> vector<3x1x2xf32> {
  %r = vector.transpose %a, [2, 1, 0] : vector<2x1x3xf32> to vector<3x1x2xf32>
  return %r : vector<3x1x2xf32>
}
func.func @column(%a: vector<[4]x1xf32>) -> vector<1x[4]xf32> {
  %r = vector.transpose %a, [1, 0] : vector<[4]x1xf32> to vector<1x[4]xf32>
  return %r : vector<1x[4]xf32>
}
func.func @row(%a: vector<1x4xf32>) -> vector<4x1xf32> {
  %r = vector.transpose %a, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
  return %r : vector<4x1xf32>
}
func.func @units(%a: vector<1x1x3x2xf32>) -> vector<1x1x3x2xf32> {
  %r = vector.transpose %a, [1, 0, 2, 3] : vector<1x1x3x2xf32> to vector<1x1x3x2xf32>
  return %r : vector<1x1x3x2xf32>
}
func.func @scalable(%a: vector<[4]x2xf32>) -> vector<2x[4]xf32> {
  %r = vector.transpose %a, [1, 0] : vector<[4]x2xf32> to vector<2x[4]xf32>
  return %r : vector<2x[4]xf32>
}
func.func @cube(%a: vector<2x2x2xi8>) -> vector<2x2x2xi8> {
  %r = vector.transpose %a, [2, 0, 1] : vector<2x2x2xi8> to vector<2x2x2xi8>
  return %r : vector<2x2x2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-transposes-by-shuffles
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @padded(%a: vector<2x1x3xf32>) -> vector<3x1x2xf32> {
  %r = vector.transpose %a, [2, 1, 0] : vector<2x1x3xf32> to vector<3x1x2xf32>
  return %r : vector<3x1x2xf32>
}
func.func @large(%a: vector<16x1x16xf32>) -> vector<16x1x16xf32> {
  %r = vector.transpose %a, [2, 1, 0] : vector<16x1x16xf32> to vector<16x1x16xf32>
  return %r : vector<16x1x16xf32>
}
func.func @wide(%a: vector<4x8xf32>) -> vector<8x4xf32> {
  %r = vector.transpose %a, [1, 0] : vector<4x8xf32> to vector<8x4xf32>
  return %r : vector<8x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true lowering_strategy = shuffle_16x16
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-masks
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @created(%i: index, %j: index) -> vector<2x1x[3]xi1> {
  %r = vector.create_mask %i, %j, %i : vector<2x1x[3]xi1>
  return %r : vector<2x1x[3]xi1>
}
func.func @scalable(%i: index, %j: index) -> vector<[2]x3xi1> {
  %r = vector.create_mask %i, %j : vector<[2]x3xi1>
  return %r : vector<[2]x3xi1>
}
func.func @constant() -> vector<3x4xi1> {
  %r = vector.constant_mask [2, 3] : vector<3x4xi1>
  return %r : vector<3x4xi1>
}
func.func @constant_scalable() -> vector<3x[4]xi1> {
  %r = vector.constant_mask [2, 4] : vector<3x[4]xi1>
  return %r : vector<3x[4]xi1>
}
func.func @outer_scalable() -> vector<[3]x4xi1> {
  %r = vector.constant_mask [3, 2] : vector<[3]x4xi1>
  return %r : vector<[3]x4xi1>
}
func.func @row() -> vector<4xi1> {
  %r = vector.constant_mask [3] : vector<4xi1>
  return %r : vector<4xi1>
}
func.func @read_wrapped(%b: tensor<?x?xf32>, %i: index, %p: f32, %m: vector<3x2xi1>) -> vector<2x3xf32> {
  %r = vector.mask %m { vector.transfer_read %b[%i, %i], %p {in_bounds = [true, false], permutation_map = affine_map<(a, b) -> (b, a)>} : tensor<?x?xf32>, vector<2x3xf32> } : vector<3x2xi1> -> vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @write_wrapped(%b: tensor<?x?xf32>, %i: index, %v: vector<2x3xf32>, %m: vector<3x2xi1>) -> tensor<?x?xf32> {
  %r = vector.mask %m { vector.transfer_write %v, %b[%i, %i] {in_bounds = [true, false], permutation_map = affine_map<(a, b) -> (b, a)>} : vector<2x3xf32>, tensor<?x?xf32> } : vector<3x2xi1> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @write_buffer(%b: memref<?x?xf32>, %i: index, %v: vector<4xf32>, %m: vector<4xi1>) {
  vector.mask %m { vector.transfer_write %v, %b[%i, %i] : vector<4xf32>, memref<?x?xf32> } : vector<4xi1>
  return
}
func.func @gather(%b: tensor<?xf32>, %i: index, %x: vector<4xindex>, %m: vector<4xi1>) -> vector<4xf32> {
  %all = arith.constant dense<true> : vector<4xi1>
  %p = arith.constant dense<0.0> : vector<4xf32>
  %r = vector.mask %m { vector.gather %b[%i] [%x], %all, %p : tensor<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_masks
      transform.apply_patterns.vector.lower_create_mask
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-accesses
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @row(%i: index, %j: index) -> vector<4xi1> {
  %r = vector.create_mask %i : vector<4xi1>
  return %r : vector<4xi1>
}
func.func @zero_rank(%i: index, %j: index) -> vector<i1> {
  %r = vector.create_mask %i : vector<i1>
  return %r : vector<i1>
}
func.func @scalable(%i: index, %j: index) -> vector<[4]xi1> {
  %r = vector.create_mask %i : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
func.func @read_partial(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p : memref<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @write_partial(%b: memref<?x?xf32>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %b[%i, %i] : vector<4xf32>, memref<?x?xf32>
  return
}
func.func @read_masked(%b: memref<?x?xf32>, %i: index, %p: f32, %m: vector<[4]xi1>) -> vector<[4]xf32> {
  %r = vector.transfer_read %b[%i, %i], %p, %m : memref<?x?xf32>, vector<[4]xf32>
  return %r : vector<[4]xf32>
}
func.func @read_whole(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @write_whole(%b: memref<?x?xf32>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %b[%i, %i] {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
  return
}
func.func @read_matrix(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true]} : memref<?x?xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @write_matrix(%b: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>) {
  vector.transfer_write %v, %b[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, memref<?x?xf32>
  return
}
func.func @read_splat(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true], permutation_map = affine_map<(a, b) -> (0)>} : memref<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @read_zero_rank(%b: memref<f32>, %i: index, %p: f32) -> vector<f32> {
  %r = vector.transfer_read %b[], %p : memref<f32>, vector<f32>
  return %r : vector<f32>
}
func.func @write_zero_rank(%b: memref<f32>, %i: index, %v: vector<f32>) {
  vector.transfer_write %v, %b[] : vector<f32>, memref<f32>
  return
}
func.func @read_strided(%b: memref<?xf32, strided<[2]>>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %b[%i], %p {in_bounds = [true]} : memref<?xf32, strided<[2]>>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @read_vectors(%b: memref<?x vector<4xf32>>, %i: index, %p: vector<4xf32>) -> vector<4xf32> {
  %r = vector.transfer_read %b[%i], %p : memref<?x vector<4xf32>>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @write_vectors(%b: memref<?x vector<4xf32>>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<?x vector<4xf32>>
  return
}
func.func @read_tensor(%b: tensor<?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %b[%i], %p : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @select(%c: i1) -> vector<1xi1> {
  %0 = arith.constant dense<true> : vector<1xi1>
  %1 = arith.constant dense<false> : vector<1xi1>
  %r = arith.select %c, %0, %1 : vector<1xi1>
  return %r : vector<1xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.materialize_masks
      transform.apply_patterns.vector.lower_transfer
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-transfers-in-loops
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @read_partial(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p : memref<?x?xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @write_partial(%b: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>) {
  vector.transfer_write %v, %b[%i, %i] : vector<2x4xf32>, memref<?x?xf32>
  return
}
func.func @read_masked(%b: memref<?x?xf32>, %i: index, %p: f32, %m: vector<2x4xi1>) -> vector<2x4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p, %m {in_bounds = [true, false]} : memref<?x?xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @write_masked(%b: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>, %m: vector<2x4xi1>) {
  vector.transfer_write %v, %b[%i, %i], %m {in_bounds = [true, false]} : vector<2x4xf32>, memref<?x?xf32>
  return
}
func.func @read_transposed(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (b, a)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @write_transposed(%b: memref<?x?xf32>, %i: index, %v: vector<2x3xf32>) {
  vector.transfer_write %v, %b[%i, %i] {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (b, a)>} : vector<2x3xf32>, memref<?x?xf32>
  return
}
func.func @read_repeated(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, false], permutation_map = affine_map<(a, b) -> (0, b)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @read_stretched(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [false, true], permutation_map = affine_map<(a, b) -> (a, 0)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @read_tensor(%b: tensor<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p : tensor<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-transfers-unrolled
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @read_partial(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p : memref<?x?xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @write_partial(%b: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>) {
  vector.transfer_write %v, %b[%i, %i] : vector<2x4xf32>, memref<?x?xf32>
  return
}
func.func @read_masked(%b: memref<?x?xf32>, %i: index, %p: f32, %m: vector<2x4xi1>) -> vector<2x4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p, %m {in_bounds = [true, false]} : memref<?x?xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @write_masked(%b: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>, %m: vector<2x4xi1>) {
  vector.transfer_write %v, %b[%i, %i], %m {in_bounds = [true, false]} : vector<2x4xf32>, memref<?x?xf32>
  return
}
func.func @read_transposed(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (b, a)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @write_transposed(%b: memref<?x?xf32>, %i: index, %v: vector<2x3xf32>) {
  vector.transfer_write %v, %b[%i, %i] {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (b, a)>} : vector<2x3xf32>, memref<?x?xf32>
  return
}
func.func @read_repeated(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, false], permutation_map = affine_map<(a, b) -> (0, b)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @read_stretched(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [false, true], permutation_map = affine_map<(a, b) -> (a, 0)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @read_tensor(%b: tensor<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %b[%i, %i], %p : tensor<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true max_transfer_rank = 1
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-full-and-partial
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @read_partial(%b: memref<?x8xf32>, %i: index, %p: f32) -> vector<4x8xf32> {
  %r = vector.transfer_read %b[%i, %i], %p : memref<?x8xf32>, vector<4x8xf32>
  return %r : vector<4x8xf32>
}
func.func @write_partial(%b: memref<?x8xf32>, %i: index, %v: vector<4x8xf32>) {
  vector.transfer_write %v, %b[%i, %i] : vector<4x8xf32>, memref<?x8xf32>
  return
}
func.func @read_strided(%b: memref<7x8xf32, strided<[?, 1], offset: ?>>, %i: index, %p: f32) -> vector<4x8xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [false, true]} : memref<7x8xf32, strided<[?, 1], offset: ?>>, vector<4x8xf32>
  return %r : vector<4x8xf32>
}
func.func @read_masked(%b: memref<?x?xf32>, %i: index, %p: f32, %m: vector<2x4xi1>) -> vector<2x4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p, %m : memref<?x?xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-leading-units
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @slices(%a: vector<1x8x8xf16>, %b: vector<1x1x8x8xf16>) -> vector<1x1x8x8xf16> {
  %0 = vector.extract_strided_slice %a {offsets = [0, 4], sizes = [1, 1], strides = [1, 1]} : vector<1x8x8xf16> to vector<1x1x8xf16>
  %r = vector.insert_strided_slice %0, %b {offsets = [0, 0, 3, 0], strides = [1, 1, 1]} : vector<1x1x8xf16> into vector<1x1x8x8xf16>
  return %r : vector<1x1x8x8xf16>
}
func.func @insert_0(%a: f32, %b: vector<1x1x4xf32>) -> vector<1x1x4xf32> {
  %r = vector.insert %a, %b[0, 0, 2] : f32 into vector<1x1x4xf32>
  return %r : vector<1x1x4xf32>
}
func.func @insert_1(%a: vector<1x[4]xf32>, %b: vector<1x2x1x[4]xf32>) -> vector<1x2x1x[4]xf32> {
  %r = vector.insert %a, %b[0, 1] : vector<1x[4]xf32> into vector<1x2x1x[4]xf32>
  return %r : vector<1x2x1x[4]xf32>
}
func.func @insert_2(%a: vector<4xf32>, %b: vector<1x1x4xf32>) -> vector<1x1x4xf32> {
  %r = vector.insert %a, %b[0, 0] : vector<4xf32> into vector<1x1x4xf32>
  return %r : vector<1x1x4xf32>
}
func.func @insert_3(%a: vector<1x4xf32>, %b: vector<3x1x4xf32>) -> vector<3x1x4xf32> {
  %r = vector.insert %a, %b[2] : vector<1x4xf32> into vector<3x1x4xf32>
  return %r : vector<3x1x4xf32>
}
func.func @mask() -> vector<1x1x4x2xi1> {
  %r = vector.constant_mask [1, 1, 3, 2] : vector<1x1x4x2xi1>
  return %r : vector<1x1x4x2xi1>
}
func.func @read_masked(%b: memref<?x?xf32>, %i: index, %p: f32, %m: vector<1x4xi1>) -> vector<1x4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p, %m {in_bounds = [true, false]} : memref<?x?xf32>, vector<1x4xf32>
  return %r : vector<1x4xf32>
}
func.func @write_masked(%b: memref<?x?xf32>, %i: index, %v: vector<1x4xf32>, %m: vector<1x4xi1>) {
  vector.transfer_write %v, %b[%i, %i], %m {in_bounds = [true, false]} : vector<1x4xf32>, memref<?x?xf32>
  return
}
func.func @read_permuted(%b: memref<?x?x?xf32>, %i: index, %p: f32, %m: vector<1x4x1xi1>) -> vector<1x1x4xf32> {
  %r = vector.transfer_read %b[%i, %i, %i], %p, %m {in_bounds = [true, true, true], permutation_map = affine_map<(a, b, c) -> (c, a, b)>} : memref<?x?x?xf32>, vector<1x1x4xf32>
  return %r : vector<1x1x4xf32>
}
func.func @write_permuted(%b: memref<?x?x?xf32>, %i: index, %v: vector<1x1x4xf32>, %m: vector<1x4x1xi1>) {
  vector.transfer_write %v, %b[%i, %i, %i], %m {in_bounds = [true, true, true], permutation_map = affine_map<(a, b, c) -> (c, a, b)>} : vector<1x1x4xf32>, memref<?x?x?xf32>
  return
}
func.func @read_single(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<1x1xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true]} : memref<?x?xf32>, vector<1x1xf32>
  return %r : vector<1x1xf32>
}
func.func @write_single(%b: memref<?x?xf32>, %i: index, %v: vector<1x1xf32>) {
  vector.transfer_write %v, %b[%i, %i] {in_bounds = [true, true]} : vector<1x1xf32>, memref<?x?xf32>
  return
}
func.func @read_wrapped(%b: memref<?x?xf32>, %i: index, %p: f32, %m: vector<1x4xi1>) -> vector<1x4xf32> {
  %r = vector.mask %m { vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true]} : memref<?x?xf32>, vector<1x4xf32> } : vector<1x4xi1> -> vector<1x4xf32>
  return %r : vector<1x4xf32>
}
func.func @lanewise(%a: vector<1x1x4xf32>, %b: vector<1x1x4xf32>, %c: i1) -> vector<1x1x4xi1> {
  %0 = arith.addf %a, %b : vector<1x1x4xf32>
  %1 = arith.select %c, %0, %b : vector<1x1x4xf32>
  %r = arith.cmpf ogt, %1, %a : vector<1x1x4xf32>
  return %r : vector<1x1x4xi1>
}
func.func @umnk_umk_ukn_umn_f32_masked(%a: vector<1x2x2xf32>, %b: vector<1x2x3xf32>, %c: vector<1x2x3xf32>, %m: vector<1x2x3x2xi1>) -> vector<1x2x3xf32> {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(u, m, n, k) -> (u, m, k)>, affine_map<(u, m, n, k) -> (u, k, n)>, affine_map<(u, m, n, k) -> (u, m, n)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} %a, %b, %c : vector<1x2x2xf32>, vector<1x2x3xf32> into vector<1x2x3xf32> } : vector<1x2x3x2xi1> -> vector<1x2x3xf32>
  return %r : vector<1x2x3xf32>
}
func.func @unk_ku_nk_un_f32_mul(%a: vector<2x1xf32>, %b: vector<3x2xf32>, %c: vector<1x3xf32>) -> vector<1x3xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(u, n, k) -> (k, u)>, affine_map<(u, n, k) -> (n, k)>, affine_map<(u, n, k) -> (u, n)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<mul>} %a, %b, %c : vector<2x1xf32>, vector<3x2xf32> into vector<1x3xf32>
  return %r : vector<1x3xf32>
}
func.func @wumk_muk_wkm_uwm_f32(%a: vector<2x1x2xf32>, %b: vector<1x2x2xf32>, %c: vector<1x1x2xf32>) -> vector<1x1x2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(w, u, m, k) -> (m, u, k)>, affine_map<(w, u, m, k) -> (w, k, m)>, affine_map<(w, u, m, k) -> (u, w, m)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x1x2xf32>, vector<1x2x2xf32> into vector<1x1x2xf32>
  return %r : vector<1x1x2xf32>
}
func.func @uwnk_wuk_kn_uwn_f32(%a: vector<1x1x2xf32>, %b: vector<2x3xf32>, %c: vector<1x1x3xf32>) -> vector<1x1x3xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(u, w, n, k) -> (w, u, k)>, affine_map<(u, w, n, k) -> (k, n)>, affine_map<(u, w, n, k) -> (u, w, n)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} %a, %b, %c : vector<1x1x2xf32>, vector<2x3xf32> into vector<1x1x3xf32>
  return %r : vector<1x1x3xf32>
}
func.func @uk_uk_k_u_f32(%a: vector<1x2xf32>, %b: vector<2xf32>, %c: vector<1xf32>) -> vector<1xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(u, k) -> (u, k)>, affine_map<(u, k) -> (k)>, affine_map<(u, k) -> (u)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<1x2xf32>, vector<2xf32> into vector<1xf32>
  return %r : vector<1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-unit-dimensions
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @lanewise(%a: vector<1x[4]x1xf16>, %b: vector<1x[4]x1xf16>) -> vector<1x[4]x1xf32> {
  %0 = arith.mulf %a, %b : vector<1x[4]x1xf16>
  %r = arith.extf %0 : vector<1x[4]x1xf16> to vector<1x[4]x1xf32>
  return %r : vector<1x[4]x1xf32>
}
func.func @single(%a: vector<1x1xi8>, %b: vector<1x1xi8>) -> vector<1x1xi8> {
  %r = arith.addi %a, %b : vector<1x1xi8>
  return %r : vector<1x1xi8>
}
func.func @scalable_unit(%a: vector<[1]x2xi8>, %b: vector<[1]x2xi8>) -> vector<[1]x2xi8> {
  %r = arith.addi %a, %b : vector<[1]x2xi8>
  return %r : vector<[1]x2xi8>
}
func.func @transpose(%a: vector<1x2x1x[4]xf32>) -> vector<[4]x1x1x2xf32> {
  %r = vector.transpose %a, [3, 2, 0, 1] : vector<1x2x1x[4]xf32> to vector<[4]x1x1x2xf32>
  return %r : vector<[4]x1x1x2xf32>
}
func.func @units(%a: vector<1x1x1xf32>) -> vector<1x1x1xf32> {
  %r = vector.transpose %a, [2, 0, 1] : vector<1x1x1xf32> to vector<1x1x1xf32>
  return %r : vector<1x1x1xf32>
}
func.func @loop(%a: vector<4x1xf32>, %i: index, %n: index) -> vector<4x1xf32> {
  %r = scf.for %j = %i to %n step %i iter_args(%x = %a) -> vector<4x1xf32> {
    %0 = math.sqrt %x : vector<4x1xf32>
    scf.yield %0 : vector<4x1xf32>
  }
  return %r : vector<4x1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-inner-units
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @read_inner(%b: memref<?x8x1x1xf32>, %i: index, %p: f32) -> vector<[4]x1x1xf32> {
  %r = vector.transfer_read %b[%i, %i, %i, %i], %p {in_bounds = [false, true, true]} : memref<?x8x1x1xf32>, vector<[4]x1x1xf32>
  return %r : vector<[4]x1x1xf32>
}
func.func @write_inner(%b: memref<?x8x1x1xf32>, %i: index, %v: vector<[4]x1x1xf32>) {
  vector.transfer_write %v, %b[%i, %i, %i, %i] {in_bounds = [false, true, true]} : vector<[4]x1x1xf32>, memref<?x8x1x1xf32>
  return
}
func.func @read_offset(%b: memref<1x8x1xf32, strided<[64, 1, 1], offset: ?>>, %i: index, %p: f32) -> vector<1x8x1xf32> {
  %z = arith.constant 0 : index
  %r = vector.transfer_read %b[%z, %z, %z], %p : memref<1x8x1xf32, strided<[64, 1, 1], offset: ?>>, vector<1x8x1xf32>
  return %r : vector<1x8x1xf32>
}
func.func @write_offset(%b: memref<1x8x1xf32, strided<[64, 1, 1], offset: ?>>, %i: index, %v: vector<1x8x1xf32>) {
  %z = arith.constant 0 : index
  vector.transfer_write %v, %b[%z, %z, %z] : vector<1x8x1xf32>, memref<1x8x1xf32, strided<[64, 1, 1], offset: ?>>
  return
}
func.func @read_outside(%b: memref<8x1xf32>, %i: index, %p: f32) -> vector<4x1xf32> {
  %r = vector.transfer_read %b[%i, %i], %p : memref<8x1xf32>, vector<4x1xf32>
  return %r : vector<4x1xf32>
}
func.func @read_strided(%b: memref<8x1xf32, strided<[4, 2]>>, %i: index, %p: f32) -> vector<4x1xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true]} : memref<8x1xf32, strided<[4, 2]>>, vector<4x1xf32>
  return %r : vector<4x1xf32>
}
func.func @read_all(%b: memref<1x1xf32>, %i: index, %p: f32) -> vector<1x1xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true]} : memref<1x1xf32>, vector<1x1xf32>
  return %r : vector<1x1xf32>
}
func.func @write_all(%b: memref<1x1xf32>, %i: index, %v: vector<1x1xf32>) {
  vector.transfer_write %v, %b[%i, %i] {in_bounds = [true, true]} : vector<1x1xf32>, memref<1x1xf32>
  return
}
func.func @read_two(%b: memref<1x1x1xf32>, %i: index, %p: f32) -> vector<1x1xf32> {
  %r = vector.transfer_read %b[%i, %i, %i], %p {in_bounds = [true, true]} : memref<1x1x1xf32>, vector<1x1xf32>
  return %r : vector<1x1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-rank-reducing-views
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @read_strided(%b: memref<1x1x3x2xf32, strided<[6, 6, 2, 1], offset: ?>>, %i: index, %p: f32) -> vector<3x2xf32> {
  %z = arith.constant 0 : index
  %r = vector.transfer_read %b[%z, %z, %z, %z], %p : memref<1x1x3x2xf32, strided<[6, 6, 2, 1], offset: ?>>, vector<3x2xf32>
  return %r : vector<3x2xf32>
}
func.func @write_strided(%b: memref<1x1x3x2xf32, strided<[6, 6, 2, 1], offset: ?>>, %i: index, %v: vector<3x2xf32>) {
  %z = arith.constant 0 : index
  vector.transfer_write %v, %b[%z, %z, %z, %z] : vector<3x2xf32>, memref<1x1x3x2xf32, strided<[6, 6, 2, 1], offset: ?>>
  return
}
func.func @read_both(%b: memref<1x3x1x2xf32>, %i: index, %p: f32) -> vector<3x1x2xf32> {
  %z = arith.constant 0 : index
  %r = vector.transfer_read %b[%z, %z, %z, %z], %p : memref<1x3x1x2xf32>, vector<3x1x2xf32>
  return %r : vector<3x1x2xf32>
}
func.func @write_both(%b: memref<1x3x1x2xf32>, %i: index, %v: vector<3x1x2xf32>) {
  %z = arith.constant 0 : index
  vector.transfer_write %v, %b[%z, %z, %z, %z] : vector<3x1x2xf32>, memref<1x3x1x2xf32>
  return
}
func.func @read_all(%b: memref<1x1xf32>, %i: index, %p: f32) -> vector<1x1xf32> {
  %z = arith.constant 0 : index
  %r = vector.transfer_read %b[%z, %z], %p : memref<1x1xf32>, vector<1x1xf32>
  return %r : vector<1x1xf32>
}
func.func @write_all(%b: memref<1x1xf32>, %i: index, %v: vector<1x1xf32>) {
  %z = arith.constant 0 : index
  vector.transfer_write %v, %b[%z, %z] : vector<1x1xf32>, memref<1x1xf32>
  return
}
func.func @read_wrapped(%b: memref<1x?x1xf32>, %i: index, %p: f32, %m: vector<[4]x1xi1>) -> vector<[4]x1xf32> {
  %z = arith.constant 0 : index
  %r = vector.mask %m { vector.transfer_read %b[%z, %z, %z], %p {in_bounds = [true, true]} : memref<1x?x1xf32>, vector<[4]x1xf32> } : vector<[4]x1xi1> -> vector<[4]x1xf32>
  return %r : vector<[4]x1xf32>
}
func.func @write_wrapped(%b: memref<1x?x1xf32>, %i: index, %v: vector<[4]x1xf32>, %m: vector<[4]x1xi1>) {
  %z = arith.constant 0 : index
  vector.mask %m { vector.transfer_write %v, %b[%z, %z, %z] {in_bounds = [true, true]} : vector<[4]x1xf32>, memref<1x?x1xf32> } : vector<[4]x1xi1>
  return
}
func.func @read_masked(%b: memref<?x1xf32, strided<[?, ?], offset: ?>>, %i: index, %p: f32) -> vector<[4]x1xf32> {
  %z = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = vector.create_mask %i, %one : vector<[4]x1xi1>
  %r = vector.transfer_read %b[%z, %z], %p, %m {in_bounds = [true, true]} : memref<?x1xf32, strided<[?, ?], offset: ?>>, vector<[4]x1xf32>
  return %r : vector<[4]x1xf32>
}
func.func @write_masked(%b: memref<?x1xf32, strided<[?, ?], offset: ?>>, %i: index, %v: vector<[4]x1xf32>) {
  %z = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = vector.create_mask %i, %one : vector<[4]x1xi1>
  vector.transfer_write %v, %b[%z, %z], %m {in_bounds = [true, true]} : vector<[4]x1xf32>, memref<?x1xf32, strided<[?, ?], offset: ?>>
  return
}
func.func @read_moved(%b: memref<1x8xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true]} : memref<1x8xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
func.func @read_unknown_mask(%b: memref<8x1xf32>, %i: index, %p: f32, %m: vector<4x1xi1>) -> vector<4x1xf32> {
  %z = arith.constant 0 : index
  %r = vector.transfer_read %b[%z, %z], %p, %m : memref<8x1xf32>, vector<4x1xf32>
  return %r : vector<4x1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-narrow-types
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @pack(%a: vector<8xi32>) -> vector<3xi8> {
  %0 = arith.trunci %a : vector<8xi32> to vector<8xi3>
  %r = vector.bitcast %0 : vector<8xi3> to vector<3xi8>
  return %r : vector<3xi8>
}
func.func @unpack(%a: vector<3xi8>) -> vector<4xi16> {
  %0 = vector.bitcast %a : vector<3xi8> to vector<4xi6>
  %r = arith.extui %0 : vector<4xi6> to vector<4xi16>
  return %r : vector<4xi16>
}
func.func @signed(%a: vector<2x4xi2>) -> vector<2x4xf32> {
  %r = arith.sitofp %a : vector<2x4xi2> to vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @unsigned(%a: vector<4xi2>) -> vector<4xi8> {
  %r = arith.extui %a : vector<4xi2> to vector<4xi8>
  return %r : vector<4xi8>
}
func.func @odd(%a: vector<3xi4>) -> vector<3xi8> {
  %r = arith.extsi %a : vector<3xi4> to vector<3xi8>
  return %r : vector<3xi8>
}
func.func @transpose(%a: vector<2x4xi4>) -> vector<4x2xi4> {
  %r = vector.transpose %a, [1, 0] : vector<2x4xi4> to vector<4x2xi4>
  return %r : vector<4x2xi4>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-patterns-generic-form
// ARGS: --mlir-print-op-generic
// MATCH: exact
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  transform.apply_patterns to %root {
    transform.apply_patterns.vector.lower_contraction
    transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
    transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true
    transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = none
    transform.apply_patterns.vector.transfer_to_scf full_unroll = false max_transfer_rank = 2
  } : !transform.any_op
}
// -----
// CASE: vector-patterns-repeated-option
// ARGS:
// MATCH: error
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  transform.apply_patterns to %root {
    transform.apply_patterns.vector.transfer_to_scf full_unroll = true full_unroll = true
  } : !transform.any_op
}
// -----
// CASE: vector-patterns-near-misses
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: exact
// Nothing here may change.
func.func @simplified(%a: vector<2x3xf32>, %b: vector<3xf32>, %c: vector<2xf32>, %half: vector<2x3xf16>, %m: memref<5x3xf32>, %i: index, %x: f32)
    -> (vector<2xf32>, vector<2xf32>, vector<2x3xf32>, vector<3xf32>, f32) {
  %wide = arith.extf %half : vector<2x3xf16> to vector<2x3xf32>
  %one_extended = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %wide, %b, %c : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  %rows = vector.broadcast %b : vector<3xf32> to vector<2x3xf32>
  %scaled = arith.mulf %rows, %a : vector<2x3xf32>
  %largest = vector.multi_reduction <maximumf>, %scaled, %c [1] : vector<2x3xf32> to vector<2xf32>
  %read = vector.transfer_read %m[%i, %i], %x : memref<5x3xf32>, vector<2x3xf32>
  %loaded = vector.load %m[%i, %i] : memref<5x3xf32>, vector<3xf32>
  %lane = vector.extract %loaded[1] : f32 from vector<3xf32>
  return %one_extended, %largest, %read, %loaded, %lane
      : vector<2xf32>, vector<2xf32>, vector<2x3xf32>, vector<3xf32>, f32
}
func.func @rows(%a: vector<4xi32>, %s: vector<[4]xi32>, %mask: vector<4xi1>, %m: memref<?xi32>, %i: index, %x: i32)
    -> (vector<4xi32>, vector<16xi8>, vector<4xi16>, vector<4xi32>, vector<[8]xi32>, vector<4xi1>, i32, vector<4xi32>, vector<2xi32>) {
  %splat = vector.broadcast %x : i32 to vector<4xi32>
  %bytes = vector.bitcast %a : vector<4xi32> to vector<16xi8>
  %narrow = arith.trunci %a : vector<4xi32> to vector<4xi16>
  %gathered = vector.gather %m[%i] [%a], %mask, %a : memref<?xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %zipped = vector.interleave %s, %s : vector<[4]xi32> -> vector<[8]xi32>
  %first = vector.create_mask %i : vector<4xi1>
  %sum = vector.mask %mask { vector.reduction <add>, %a : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %read = vector.transfer_read %m[%i], %x : memref<?xi32>, vector<4xi32>
  %parts:4 = vector.to_elements %a : vector<4xi32>
  %pair = vector.from_elements %parts#2, %x : vector<2xi32>
  return %splat, %bytes, %narrow, %gathered, %zipped, %first, %sum, %read, %pair
      : vector<4xi32>, vector<16xi8>, vector<4xi16>, vector<4xi32>, vector<[8]xi32>, vector<4xi1>, i32, vector<4xi32>, vector<2xi32>
}
func.func @fitting(%m: memref<?xi32>, %i: index, %x: i32, %s: vector<2x[4]xi32>)
    -> (vector<4xi32>, vector<[4]x2xi32>) {
  %read = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<?xi32>, vector<4xi32>
  %turned = vector.transpose %s, [1, 0] : vector<2x[4]xi32> to vector<[4]x2xi32>
  return %read, %turned
      : vector<4xi32>, vector<[4]x2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %simplified = transform.structured.match attributes {sym_name = "simplified"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %simplified {
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.vector.fold_arith_extension
      transform.apply_patterns.vector.elementwise_to_vector
      transform.apply_patterns.vector.sink_ops
      transform.apply_patterns.vector.sink_mem_ops
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    %rows = transform.structured.match attributes {sym_name = "rows"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %rows {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.vector.lower_bitcast
      transform.apply_patterns.vector.rewrite_narrow_types
      transform.apply_patterns.vector.lower_gather
      transform.apply_patterns.vector.lower_interleave
      transform.apply_patterns.vector.interleave_to_shuffle
      transform.apply_patterns.vector.lower_masks
      transform.apply_patterns.vector.lower_create_mask
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.lower_transfer
      transform.apply_patterns.vector.transfer_to_scf
      transform.apply_patterns.vector.unroll_from_elements
      transform.apply_patterns.vector.unroll_to_elements
    } : !transform.any_op
    %fitting = transform.structured.match attributes {sym_name = "fitting"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %fitting {
      transform.apply_patterns.vector.materialize_masks
      transform.apply_patterns.vector.split_transfer_full_partial
      transform.apply_patterns.vector.lower_transpose
    } : !transform.any_op
    transform.yield
  }
}
