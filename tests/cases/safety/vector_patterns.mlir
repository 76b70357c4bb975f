// CASE: vector-products-keep-masks-and-kinds
// EXPECT: applied
// WHY: A transposed result needs its mask transposed alike, and a maximum must not become a sum.
// VALUE: -5309845002106595888
func.func @mnk_mk_kn_nm_f32_masked(%a: vector<2x2xf32>, %b: vector<2x2xf32>, %c: vector<2x2xf32>, %m: vector<2x2x2xi1>) -> vector<2x2xf32> attributes {subject} {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32> } : vector<2x2x2xi1> -> vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @try_mnk_mk_kn_nm_f32_masked() -> i64 {
  %a0 = arith.constant dense<[[1.0, -2.0], [2.0, -4.0]]> : vector<2x2xf32>
  %a1 = arith.constant dense<[[-3.0, 4.0], [-3.0, 1.0]]> : vector<2x2xf32>
  %a2 = arith.constant dense<[[5.0, -4.0], [4.0, -1.0]]> : vector<2x2xf32>
  %a3 = arith.constant dense<[[[true, true], [true, true]], [[true, true], [true, false]]]> : vector<2x2x2xi1>
  %r = call @mnk_mk_kn_nm_f32_masked(%a0, %a1, %a2, %a3) : (vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x2x2xi1>) -> vector<2x2xf32>
  %flat = vector.shape_cast %r : vector<2x2xf32> to vector<4xf32>
  %ints = arith.fptosi %flat : vector<4xf32> to vector<4xi64>
  %weights = arith.constant dense<[1, 11, 35, 73]> : vector<4xi64>
  %terms = arith.muli %ints, %weights : vector<4xi64>
  %sum = vector.reduction <add>, %terms : vector<4xi64> into i64
  return %sum : i64
}
func.func @nuk_ku_nk_un_i32_masked(%a: vector<2x1xi32>, %b: vector<3x2xi32>, %c: vector<1x3xi32>, %m: vector<3x1x2xi1>) -> vector<1x3xi32> attributes {subject} {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(n, u, k) -> (k, u)>, affine_map<(n, u, k) -> (n, k)>, affine_map<(n, u, k) -> (u, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x1xi32>, vector<3x2xi32> into vector<1x3xi32> } : vector<3x1x2xi1> -> vector<1x3xi32>
  return %r : vector<1x3xi32>
}
func.func @try_nuk_ku_nk_un_i32_masked() -> i64 {
  %a0 = arith.constant dense<[[5], [-7]]> : vector<2x1xi32>
  %a1 = arith.constant dense<[[-5, -1], [-7, 4], [-7, -1]]> : vector<3x2xi32>
  %a2 = arith.constant dense<[[-7, -4, 1]]> : vector<1x3xi32>
  %a3 = arith.constant dense<[[[true, true]], [[false, true]], [[false, true]]]> : vector<3x1x2xi1>
  %r = call @nuk_ku_nk_un_i32_masked(%a0, %a1, %a2, %a3) : (vector<2x1xi32>, vector<3x2xi32>, vector<1x3xi32>, vector<3x1x2xi1>) -> vector<1x3xi32>
  %flat = vector.shape_cast %r : vector<1x3xi32> to vector<3xi32>
  %ints = arith.extsi %flat : vector<3xi32> to vector<3xi64>
  %weights = arith.constant dense<[1, 11, 35]> : vector<3xi64>
  %terms = arith.muli %ints, %weights : vector<3xi64>
  %sum = vector.reduction <add>, %terms : vector<3xi64> into i64
  return %sum : i64
}
func.func @maximum(%s: vector<2x2xi32>, %b: vector<2xi32>, %c: vector<2xi32>) -> vector<2xi32> attributes {subject} {
  %a = vector.transpose %s, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>} %a, %b, %c : vector<2x2xi32>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @try_maximum() -> i64 {
  %a0 = arith.constant dense<[[-3, -5], [-2, 3]]> : vector<2x2xi32>
  %a1 = arith.constant dense<[-5, -6]> : vector<2xi32>
  %a2 = arith.constant dense<[-7, -2]> : vector<2xi32>
  %r = call @maximum(%a0, %a1, %a2) : (vector<2x2xi32>, vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  %flat = vector.shape_cast %r : vector<2xi32> to vector<2xi32>
  %ints = arith.extsi %flat : vector<2xi32> to vector<2xi64>
  %weights = arith.constant dense<[1, 11]> : vector<2xi64>
  %terms = arith.muli %ints, %weights : vector<2xi64>
  %sum = vector.reduction <add>, %terms : vector<2xi64> into i64
  return %sum : i64
}
func.func @mk_mk_km_m_i32_masked(%a: vector<2x2xi32>, %b: vector<2x2xi32>, %c: vector<2xi32>, %m: vector<2x2xi1>) -> vector<2xi32> attributes {subject} {
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k, m)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x2xi32>, vector<2x2xi32> into vector<2xi32> } : vector<2x2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
func.func @try_mk_mk_km_m_i32_masked() -> i64 {
  %a0 = arith.constant dense<[[7, 5], [2, 6]]> : vector<2x2xi32>
  %a1 = arith.constant dense<[[6, 3], [1, -1]]> : vector<2x2xi32>
  %a2 = arith.constant dense<[-3, -1]> : vector<2xi32>
  %a3 = arith.constant dense<[[true, false], [true, false]]> : vector<2x2xi1>
  %r = call @mk_mk_km_m_i32_masked(%a0, %a1, %a2, %a3) : (vector<2x2xi32>, vector<2x2xi32>, vector<2xi32>, vector<2x2xi1>) -> vector<2xi32>
  %flat = vector.shape_cast %r : vector<2xi32> to vector<2xi32>
  %ints = arith.extsi %flat : vector<2xi32> to vector<2xi64>
  %weights = arith.constant dense<[1, 11]> : vector<2xi64>
  %terms = arith.muli %ints, %weights : vector<2xi64>
  %sum = vector.reduction <add>, %terms : vector<2xi64> into i64
  return %sum : i64
}
func.func @main() -> i64 {
  %prime = arith.constant 1000003 : i64
  %hash0 = call @try_mnk_mk_kn_nm_f32_masked() : () -> i64
  %part1 = call @try_nuk_ku_nk_un_i32_masked() : () -> i64
  %moved1 = arith.muli %hash0, %prime : i64
  %hash1 = arith.addi %moved1, %part1 : i64
  %part2 = call @try_maximum() : () -> i64
  %moved2 = arith.muli %hash1, %prime : i64
  %hash2 = arith.addi %moved2, %part2 : i64
  %part3 = call @try_mk_mk_km_m_i32_masked() : () -> i64
  %moved3 = arith.muli %hash2, %prime : i64
  %hash3 = arith.addi %moved3, %part3 : i64
  return %hash3 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {subject} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
      transform.apply_patterns.vector.lower_contraction
      transform.apply_patterns.vector.lower_outerproduct
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-transfers-keep-bounds-and-masks
// EXPECT: applied
// WHY: A mask is in the order of the memref, and the bound to test is that of the dimension read.
// VALUE: 1218007306013713
func.func @read_transposed(%b: memref<?x?xf32>, %i: index, %p: f32, %m: vector<3x2xi1>) -> vector<2x3xf32> attributes {subject} {
  %r = vector.transfer_read %b[%i, %i], %p, %m {permutation_map = affine_map<(a, b) -> (b, a)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @try_read_transposed() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<4x4xf32>
  %d0 = arith.constant dense<[[3.0, 1.0, 3.0, 0.0], [5.0, -3.0, -3.0, 4.0], [2.0, -2.0, 1.0, -2.0], [3.0, 2.0, -4.0, -3.0]]> : vector<4x4xf32>
  vector.transfer_write %d0, %s0[%z, %z] : vector<4x4xf32>, memref<4x4xf32>
  %a0 = memref.cast %s0 : memref<4x4xf32> to memref<?x?xf32>
  %a1 = arith.constant 2 : index
  %a2 = arith.constant 4.0 : f32
  %a3 = arith.constant dense<[[false, true], [true, false], [true, false]]> : vector<3x2xi1>
  %r = call @read_transposed(%a0, %a1, %a2, %a3) : (memref<?x?xf32>, index, f32, vector<3x2xi1>) -> vector<2x3xf32>
  %flat = vector.shape_cast %r : vector<2x3xf32> to vector<6xf32>
  %ints = arith.fptosi %flat : vector<6xf32> to vector<6xi64>
  %weights = arith.constant dense<[1, 11, 35, 73, 125, 191]> : vector<6xi64>
  %terms = arith.muli %ints, %weights : vector<6xi64>
  %sum = vector.reduction <add>, %terms : vector<6xi64> into i64
  return %sum : i64
}
func.func @read_column(%b: memref<3x8xf32>, %i: index, %p: f32) -> vector<3xf32> attributes {subject} {
  %r = vector.transfer_read %b[%i, %i], %p {permutation_map = affine_map<(a, b) -> (a)>} : memref<3x8xf32>, vector<3xf32>
  return %r : vector<3xf32>
}
func.func @try_read_column() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<3x8xf32>
  %d0 = arith.constant dense<[[3.0, 5.0, 3.0, -3.0, -3.0, 0.0, 3.0, -3.0], [-4.0, 0.0, 5.0, 3.0, 0.0, 2.0, 1.0, -4.0], [3.0, 1.0, -2.0, 5.0, -3.0, 3.0, -4.0, -1.0]]> : vector<3x8xf32>
  vector.transfer_write %d0, %s0[%z, %z] : vector<3x8xf32>, memref<3x8xf32>
  %a0 = memref.cast %s0 : memref<3x8xf32> to memref<3x8xf32>
  %a1 = arith.constant 2 : index
  %a2 = arith.constant 0.0 : f32
  %r = call @read_column(%a0, %a1, %a2) : (memref<3x8xf32>, index, f32) -> vector<3xf32>
  %flat = vector.shape_cast %r : vector<3xf32> to vector<3xf32>
  %ints = arith.fptosi %flat : vector<3xf32> to vector<3xi64>
  %weights = arith.constant dense<[1, 11, 35]> : vector<3xi64>
  %terms = arith.muli %ints, %weights : vector<3xi64>
  %sum = vector.reduction <add>, %terms : vector<3xi64> into i64
  return %sum : i64
}
func.func @write_transposed(%b: memref<?x?xf32>, %i: index, %v: vector<3x3xf32>, %m: vector<3x3xi1>) attributes {subject} {
  vector.transfer_write %v, %b[%i, %i], %m {permutation_map = affine_map<(a, b) -> (b, a)>} : vector<3x3xf32>, memref<?x?xf32>
  return
}
func.func @try_write_transposed() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<4x4xf32>
  %d0 = arith.constant dense<[[-2.0, -1.0, 2.0, 2.0], [3.0, -3.0, -2.0, 3.0], [2.0, 4.0, 0.0, -2.0], [2.0, 4.0, 0.0, 2.0]]> : vector<4x4xf32>
  vector.transfer_write %d0, %s0[%z, %z] : vector<4x4xf32>, memref<4x4xf32>
  %a0 = memref.cast %s0 : memref<4x4xf32> to memref<?x?xf32>
  %a1 = arith.constant 2 : index
  %a2 = arith.constant dense<[[1.0, 2.0, -1.0], [-2.0, -3.0, -2.0], [-2.0, -1.0, -1.0]]> : vector<3x3xf32>
  %a3 = arith.constant dense<[[true, true, false], [true, true, true], [true, true, true]]> : vector<3x3xi1>
  call @write_transposed(%a0, %a1, %a2, %a3) : (memref<?x?xf32>, index, vector<3x3xf32>, vector<3x3xi1>) -> ()
  %pad = arith.constant 4.0 : f32
  %all = vector.transfer_read %a0[%z, %z], %pad : memref<?x?xf32>, vector<4x4xf32>
  %flat = vector.shape_cast %all : vector<4x4xf32> to vector<16xf32>
  %ints = arith.fptosi %flat : vector<16xf32> to vector<16xi64>
  %weights = arith.constant dense<[1, 11, 35, 73, 125, 191, 271, 365, 473, 595, 731, 881, 36, 214, 406, 612]> : vector<16xi64>
  %terms = arith.muli %ints, %weights : vector<16xi64>
  %sum = vector.reduction <add>, %terms : vector<16xi64> into i64
  return %sum : i64
}
func.func @main() -> i64 {
  %prime = arith.constant 1000003 : i64
  %hash0 = call @try_read_transposed() : () -> i64
  %part1 = call @try_read_column() : () -> i64
  %moved1 = arith.muli %hash0, %prime : i64
  %hash1 = arith.addi %moved1, %part1 : i64
  %part2 = call @try_write_transposed() : () -> i64
  %moved2 = arith.muli %hash1, %prime : i64
  %hash2 = arith.addi %moved2, %part2 : i64
  return %hash2 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {subject} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-unit-dimension-outside
// EXPECT: applied
// WHY: The one row of the first read lies past the end, so it is all padding.
// VALUE: 36000201999880
func.func @read_past_end(%b: memref<2x4xf32>, %i: index, %p: f32) -> vector<1x2xf32> attributes {subject} {
  %r = vector.transfer_read %b[%i, %i], %p : memref<2x4xf32>, vector<1x2xf32>
  return %r : vector<1x2xf32>
}
func.func @try_read_past_end() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<2x4xf32>
  %d0 = arith.constant dense<[[1.0, 5.0, 5.0, 1.0], [-2.0, 4.0, 5.0, -4.0]]> : vector<2x4xf32>
  vector.transfer_write %d0, %s0[%z, %z] : vector<2x4xf32>, memref<2x4xf32>
  %a0 = memref.cast %s0 : memref<2x4xf32> to memref<2x4xf32>
  %a1 = arith.constant 2 : index
  %a2 = arith.constant 3.0 : f32
  %r = call @read_past_end(%a0, %a1, %a2) : (memref<2x4xf32>, index, f32) -> vector<1x2xf32>
  %flat = vector.shape_cast %r : vector<1x2xf32> to vector<2xf32>
  %ints = arith.fptosi %flat : vector<2xf32> to vector<2xi64>
  %weights = arith.constant dense<[1, 11]> : vector<2xi64>
  %terms = arith.muli %ints, %weights : vector<2xi64>
  %sum = vector.reduction <add>, %terms : vector<2xi64> into i64
  return %sum : i64
}
func.func @read_inside(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<1x2xf32> attributes {subject} {
  %r = vector.transfer_read %b[%i, %i], %p {in_bounds = [true, true]} : memref<?x?xf32>, vector<1x2xf32>
  return %r : vector<1x2xf32>
}
func.func @try_read_inside() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<4x4xf32>
  %d0 = arith.constant dense<[[4.0, 2.0, 2.0, 2.0], [2.0, -3.0, 3.0, 2.0], [-4.0, -1.0, -3.0, -1.0], [3.0, -2.0, -3.0, 1.0]]> : vector<4x4xf32>
  vector.transfer_write %d0, %s0[%z, %z] : vector<4x4xf32>, memref<4x4xf32>
  %a0 = memref.cast %s0 : memref<4x4xf32> to memref<?x?xf32>
  %a1 = arith.constant 2 : index
  %a2 = arith.constant 5.0 : f32
  %r = call @read_inside(%a0, %a1, %a2) : (memref<?x?xf32>, index, f32) -> vector<1x2xf32>
  %flat = vector.shape_cast %r : vector<1x2xf32> to vector<2xf32>
  %ints = arith.fptosi %flat : vector<2xf32> to vector<2xi64>
  %weights = arith.constant dense<[1, 11]> : vector<2xi64>
  %terms = arith.muli %ints, %weights : vector<2xi64>
  %sum = vector.reduction <add>, %terms : vector<2xi64> into i64
  return %sum : i64
}
func.func @gather(%b: memref<8xf32>, %i: index, %x: vector<8xindex>, %own: vector<8xi1>, %m: vector<8xi1>, %p: vector<8xf32>) -> vector<8xf32> attributes {subject} {
  %r = vector.mask %m { vector.gather %b[%i] [%x], %own, %p : memref<8xf32>, vector<8xindex>, vector<8xi1>, vector<8xf32> into vector<8xf32> } : vector<8xi1> -> vector<8xf32>
  return %r : vector<8xf32>
}
func.func @try_gather() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<8xf32>
  %d0 = arith.constant dense<[-4.0, -3.0, -4.0, 5.0, -2.0, 4.0, -3.0, 1.0]> : vector<8xf32>
  vector.transfer_write %d0, %s0[%z] : vector<8xf32>, memref<8xf32>
  %a0 = memref.cast %s0 : memref<8xf32> to memref<8xf32>
  %a1 = arith.constant 2 : index
  %a2 = arith.constant dense<[0, 0, 1, 3, 1, 2, 2, 2]> : vector<8xindex>
  %a3 = arith.constant dense<[true, true, true, true, true, true, true, true]> : vector<8xi1>
  %a4 = arith.constant dense<[true, true, true, false, true, false, true, true]> : vector<8xi1>
  %a5 = arith.constant dense<[-2.0, 4.0, -4.0, -1.0, 4.0, 1.0, -2.0, 4.0]> : vector<8xf32>
  %r = call @gather(%a0, %a1, %a2, %a3, %a4, %a5) : (memref<8xf32>, index, vector<8xindex>, vector<8xi1>, vector<8xi1>, vector<8xf32>) -> vector<8xf32>
  %flat = vector.shape_cast %r : vector<8xf32> to vector<8xf32>
  %ints = arith.fptosi %flat : vector<8xf32> to vector<8xi64>
  %weights = arith.constant dense<[1, 11, 35, 73, 125, 191, 271, 365]> : vector<8xi64>
  %terms = arith.muli %ints, %weights : vector<8xi64>
  %sum = vector.reduction <add>, %terms : vector<8xi64> into i64
  return %sum : i64
}
func.func @main() -> i64 {
  %prime = arith.constant 1000003 : i64
  %hash0 = call @try_read_past_end() : () -> i64
  %part1 = call @try_read_inside() : () -> i64
  %moved1 = arith.muli %hash0, %prime : i64
  %hash1 = arith.addi %moved1, %part1 : i64
  %part2 = call @try_gather() : () -> i64
  %moved2 = arith.muli %hash1, %prime : i64
  %hash2 = arith.addi %moved2, %part2 : i64
  return %hash2 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {subject} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-partial-copies
// EXPECT: applied
// WHY: A partial write goes to its own indices, and a read that starts past the end copies nothing.
// VALUE: 5792035822054978
func.func @write_corner(%b: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>) attributes {subject} {
  vector.transfer_write %v, %b[%i, %i] : vector<2x4xf32>, memref<?x?xf32>
  return
}
func.func @try_write_corner() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<4x4xf32>
  %d0 = arith.constant dense<[[-4.0, 4.0, 0.0, -3.0], [0.0, 4.0, 1.0, -2.0], [1.0, -1.0, 4.0, 4.0], [4.0, 1.0, -1.0, 5.0]]> : vector<4x4xf32>
  vector.transfer_write %d0, %s0[%z, %z] : vector<4x4xf32>, memref<4x4xf32>
  %a0 = memref.cast %s0 : memref<4x4xf32> to memref<?x?xf32>
  %a1 = arith.constant 3 : index
  %a2 = arith.constant dense<[[-1.0, -1.0, 2.0, -1.0], [-1.0, 4.0, 3.0, 1.0]]> : vector<2x4xf32>
  call @write_corner(%a0, %a1, %a2) : (memref<?x?xf32>, index, vector<2x4xf32>) -> ()
  %pad = arith.constant -4.0 : f32
  %all = vector.transfer_read %a0[%z, %z], %pad : memref<?x?xf32>, vector<4x4xf32>
  %flat = vector.shape_cast %all : vector<4x4xf32> to vector<16xf32>
  %ints = arith.fptosi %flat : vector<16xf32> to vector<16xi64>
  %weights = arith.constant dense<[1, 11, 35, 73, 125, 191, 271, 365, 473, 595, 731, 881, 36, 214, 406, 612]> : vector<16xi64>
  %terms = arith.muli %ints, %weights : vector<16xi64>
  %sum = vector.reduction <add>, %terms : vector<16xi64> into i64
  return %sum : i64
}
func.func @read_corner(%b: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x4xf32> attributes {subject} {
  %r = vector.transfer_read %b[%i, %i], %p : memref<?x?xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @try_read_corner() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<4x4xf32>
  %d0 = arith.constant dense<[[-4.0, 0.0, 3.0, 0.0], [-1.0, 5.0, 1.0, 3.0], [1.0, 1.0, -3.0, -1.0], [-3.0, -1.0, 3.0, -1.0]]> : vector<4x4xf32>
  vector.transfer_write %d0, %s0[%z, %z] : vector<4x4xf32>, memref<4x4xf32>
  %a0 = memref.cast %s0 : memref<4x4xf32> to memref<?x?xf32>
  %a1 = arith.constant 3 : index
  %a2 = arith.constant 1.0 : f32
  %r = call @read_corner(%a0, %a1, %a2) : (memref<?x?xf32>, index, f32) -> vector<2x4xf32>
  %flat = vector.shape_cast %r : vector<2x4xf32> to vector<8xf32>
  %ints = arith.fptosi %flat : vector<8xf32> to vector<8xi64>
  %weights = arith.constant dense<[1, 11, 35, 73, 125, 191, 271, 365]> : vector<8xi64>
  %terms = arith.muli %ints, %weights : vector<8xi64>
  %sum = vector.reduction <add>, %terms : vector<8xi64> into i64
  return %sum : i64
}
func.func @read_past_end(%b: memref<2x4xf32>, %i: index, %p: f32) -> vector<2x2xf32> attributes {subject} {
  %r = vector.transfer_read %b[%i, %i], %p : memref<2x4xf32>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @try_read_past_end() -> i64 {
  %z = arith.constant 0 : index
  %s0 = memref.alloca() : memref<2x4xf32>
  %d0 = arith.constant dense<[[-1.0, 3.0, 5.0, 5.0], [-4.0, 3.0, 1.0, -3.0]]> : vector<2x4xf32>
  vector.transfer_write %d0, %s0[%z, %z] : vector<2x4xf32>, memref<2x4xf32>
  %a0 = memref.cast %s0 : memref<2x4xf32> to memref<2x4xf32>
  %a1 = arith.constant 3 : index
  %a2 = arith.constant -3.0 : f32
  %r = call @read_past_end(%a0, %a1, %a2) : (memref<2x4xf32>, index, f32) -> vector<2x2xf32>
  %flat = vector.shape_cast %r : vector<2x2xf32> to vector<4xf32>
  %ints = arith.fptosi %flat : vector<4xf32> to vector<4xi64>
  %weights = arith.constant dense<[1, 11, 35, 73]> : vector<4xi64>
  %terms = arith.muli %ints, %weights : vector<4xi64>
  %sum = vector.reduction <add>, %terms : vector<4xi64> into i64
  return %sum : i64
}
func.func @main() -> i64 {
  %prime = arith.constant 1000003 : i64
  %hash0 = call @try_write_corner() : () -> i64
  %part1 = call @try_read_corner() : () -> i64
  %moved1 = arith.muli %hash0, %prime : i64
  %hash1 = arith.addi %moved1, %part1 : i64
  %part2 = call @try_read_past_end() : () -> i64
  %moved2 = arith.muli %hash1, %prime : i64
  %hash2 = arith.addi %moved2, %part2 : i64
  return %hash2 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {subject} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vector-narrow-lanes
// EXPECT: applied
// WHY: Lanes keep their sign, and may be wider than those that they are made of.
// VALUE: -6664421974177969572
func.func @signed(%a: vector<2xi24>) -> vector<8xi16> attributes {subject} {
  %0 = vector.bitcast %a : vector<2xi24> to vector<8xi6>
  %r = arith.extsi %0 : vector<8xi6> to vector<8xi16>
  return %r : vector<8xi16>
}
func.func @try_signed() -> i64 {
  %a0 = arith.constant dense<[-1, 100]> : vector<2xi24>
  %r = call @signed(%a0) : (vector<2xi24>) -> vector<8xi16>
  %flat = vector.shape_cast %r : vector<8xi16> to vector<8xi16>
  %ints = arith.extsi %flat : vector<8xi16> to vector<8xi64>
  %weights = arith.constant dense<[1, 11, 35, 73, 125, 191, 271, 365]> : vector<8xi64>
  %terms = arith.muli %ints, %weights : vector<8xi64>
  %sum = vector.reduction <add>, %terms : vector<8xi64> into i64
  return %sum : i64
}
func.func @wider(%a: vector<8xi16>) -> vector<1xi32> attributes {subject} {
  %0 = arith.trunci %a : vector<8xi16> to vector<8xi4>
  %r = vector.bitcast %0 : vector<8xi4> to vector<1xi32>
  return %r : vector<1xi32>
}
func.func @try_wider() -> i64 {
  %a0 = arith.constant dense<[-2, 7, -3, 5, 2, -6, 4, 6]> : vector<8xi16>
  %r = call @wider(%a0) : (vector<8xi16>) -> vector<1xi32>
  %flat = vector.shape_cast %r : vector<1xi32> to vector<1xi32>
  %ints = arith.extsi %flat : vector<1xi32> to vector<1xi64>
  %weights = arith.constant dense<[1]> : vector<1xi64>
  %terms = arith.muli %ints, %weights : vector<1xi64>
  %sum = vector.reduction <add>, %terms : vector<1xi64> into i64
  return %sum : i64
}
func.func @nothing_reduced(%a: vector<2x2xi32>, %c: vector<2x2xi32>, %m: vector<2x2xi1>) -> vector<2x2xi32> attributes {subject} {
  %r = vector.mask %m { vector.multi_reduction <xor>, %a, %c [] : vector<2x2xi32> to vector<2x2xi32> } : vector<2x2xi1> -> vector<2x2xi32>
  return %r : vector<2x2xi32>
}
func.func @try_nothing_reduced() -> i64 {
  %a0 = arith.constant dense<[[4, -6], [-3, -3]]> : vector<2x2xi32>
  %a1 = arith.constant dense<[[-4, -8], [-4, 6]]> : vector<2x2xi32>
  %a2 = arith.constant dense<[[false, true], [false, false]]> : vector<2x2xi1>
  %r = call @nothing_reduced(%a0, %a1, %a2) : (vector<2x2xi32>, vector<2x2xi32>, vector<2x2xi1>) -> vector<2x2xi32>
  %flat = vector.shape_cast %r : vector<2x2xi32> to vector<4xi32>
  %ints = arith.extsi %flat : vector<4xi32> to vector<4xi64>
  %weights = arith.constant dense<[1, 11, 35, 73]> : vector<4xi64>
  %terms = arith.muli %ints, %weights : vector<4xi64>
  %sum = vector.reduction <add>, %terms : vector<4xi64> into i64
  return %sum : i64
}
func.func @square(%a: vector<8x8xf32>) -> vector<8x8xf32> attributes {subject} {
  %r = vector.transpose %a, [1, 0] : vector<8x8xf32> to vector<8x8xf32>
  return %r : vector<8x8xf32>
}
func.func @try_square() -> i64 {
  %a0 = arith.constant dense<[[3.0, 1.0, -2.0, 4.0, 4.0, -2.0, -4.0, -4.0], [-3.0, 4.0, -2.0, 2.0, -1.0, -1.0, -4.0, 0.0], [-1.0, 0.0, 4.0, -1.0, 5.0, 1.0, 0.0, 4.0], [2.0, -2.0, -4.0, 1.0, 3.0, 5.0, 4.0, 2.0], [4.0, -2.0, 4.0, -2.0, 4.0, 4.0, -4.0, 3.0], [-2.0, 5.0, -4.0, -2.0, -2.0, -2.0, 3.0, 5.0], [-3.0, 4.0, -4.0, 1.0, 4.0, 4.0, 4.0, 3.0], [-3.0, 4.0, -4.0, -1.0, -1.0, 0.0, -4.0, -3.0]]> : vector<8x8xf32>
  %r = call @square(%a0) : (vector<8x8xf32>) -> vector<8x8xf32>
  %flat = vector.shape_cast %r : vector<8x8xf32> to vector<64xf32>
  %ints = arith.fptosi %flat : vector<64xf32> to vector<64xi64>
  %weights = arith.constant dense<[1, 11, 35, 73, 125, 191, 271, 365, 473, 595, 731, 881, 36, 214, 406, 612, 832, 57, 305, 567, 843, 124, 428, 746, 69, 415, 775, 140, 528, 930, 337, 767, 202, 660, 123, 609, 100, 614, 133, 675, 222, 792, 367, 965, 568, 185, 825, 470, 129, 811, 498, 199, 923, 652, 395, 152, 932, 717, 516, 329, 156, 1006, 861, 730]> : vector<64xi64>
  %terms = arith.muli %ints, %weights : vector<64xi64>
  %sum = vector.reduction <add>, %terms : vector<64xi64> into i64
  return %sum : i64
}
func.func @main() -> i64 {
  %prime = arith.constant 1000003 : i64
  %hash0 = call @try_signed() : () -> i64
  %part1 = call @try_wider() : () -> i64
  %moved1 = arith.muli %hash0, %prime : i64
  %hash1 = arith.addi %moved1, %part1 : i64
  %part2 = call @try_nothing_reduced() : () -> i64
  %moved2 = arith.muli %hash1, %prime : i64
  %hash2 = arith.addi %moved2, %part2 : i64
  %part3 = call @try_square() : () -> i64
  %moved3 = arith.muli %hash2, %prime : i64
  %hash3 = arith.addi %moved3, %part3 : i64
  return %hash3 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {subject} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rewrite_narrow_types
      transform.apply_patterns.vector.lower_multi_reduction
      transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true
    } : !transform.any_op
    transform.yield
  }
}
