// CASE: linalg-add-parsenamedstructuredopregion-ods-gen-generated-region-expe
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.add ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-add-cannot-build-binary-linalg-operation-expects
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xi32>, %a2: memref<4xf32>) {
  linalg.add ins(%a0, %a1 : memref<4xf32>, memref<4xi32>) outs(%a2 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-add-expected-operand-rank-to-match-the
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4x4xf32>, %a2: memref<4xf32>) {
  linalg.add ins(%a0, %a1 : memref<4xf32>, memref<4x4xf32>) outs(%a2 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-exp-unsupported-non-numeric-type
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xi32>, %a1: memref<4xi32>) {
  linalg.exp ins(%a0 : memref<4xi32>) outs(%a1 : memref<4xi32>)
  return
}

// -----

// CASE: linalg-sub-unsupported-operation-sub-with-bools
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xi1>, %a1: memref<4xi1>, %a2: memref<4xi1>) {
  linalg.sub ins(%a0, %a1 : memref<4xi1>, memref<4xi1>) outs(%a2 : memref<4xi1>)
  return
}

// -----

// CASE: linalg-div-unsigned-unsupported-operation-unsigned-div-not-on
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>, %a2: memref<4xf32>) {
  linalg.div_unsigned ins(%a0, %a1 : memref<4xf32>, memref<4xf32>) outs(%a2 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-fill-expected-fill-value-type-to-match
// ARGS:
// MATCH: error
func.func @f(%a0: i32, %a1: memref<4xf32>) {
  linalg.fill ins(%a0 : i32) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-fill-expected-op-with-scalar-input
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>, %a1: memref<4xf32>) {
  linalg.fill ins(%a0 : memref<f32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-fill-expected-the-number-of-tensor-results
// ARGS:
// MATCH: error
func.func @f(%a0: f32, %a1: tensor<4xf32>) {
  linalg.fill ins(%a0 : f32) outs(%a1 : tensor<4xf32>)
  return
}

// -----

// CASE: linalg-fill-expected-type-of-operand-to-match
// ARGS:
// MATCH: error
func.func @f(%a0: f32, %a1: tensor<4xf32>) {
  %0 = linalg.fill ins(%a0 : f32) outs(%a1 : tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

// CASE: linalg-copy-expected-to-have-pure-tensor-or
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<4xf32>, %a1: memref<4xf32>) {
  linalg.copy ins(%a0 : tensor<4xf32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-copy-inferred-input-output-operand-has-shape
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<5xf32>) {
  linalg.copy ins(%a0 : memref<4xf32>) outs(%a1 : memref<5xf32>)
  return
}

// -----

// CASE: linalg-matmul-invalid-broadcast-requested-should-be
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4x4xf32>, %a2: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(a,b,c)->(a)>,affine_map<(a,b,c)->(c,b)>,affine_map<(a,b,c)->(a,b)>] ins(%a0, %a1 : memref<4xf32>, memref<4x4xf32>) outs(%a2 : memref<4x4xf32>)
  return
}

// -----

// CASE: linalg-matmul-unexpected-dim-expression-in-map-result
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<4x4xf32>, %a2: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(a,b,c)->(a,b)>,affine_map<(a,b,c)->(c,b)>,affine_map<(a,b,c)->(a,b)>] ins(%a0, %a1 : memref<4x4xf32>, memref<4x4xf32>) outs(%a2 : memref<4x4xf32>)
  return
}

// -----

// CASE: linalg-matmul-expected-the-number-of-indexing-map
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<4x4xf32>, %a2: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(a,b,c)->(a,c)>,affine_map<(a,b,c)->(c,b)>] ins(%a0, %a1 : memref<4x4xf32>, memref<4x4xf32>) outs(%a2 : memref<4x4xf32>)
  return
}

// -----

// CASE: linalg-matmul-element-of-indexing-maps-array-is
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<4x4xf32>, %a2: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [1] ins(%a0, %a1 : memref<4x4xf32>, memref<4x4xf32>) outs(%a2 : memref<4x4xf32>)
  return
}

// -----

// CASE: linalg-matmul-expected-attribute-value
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<4x4xf32>, %a2: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [,affine_map<(a,b,c)->(a,c)>] ins(%a0, %a1 : memref<4x4xf32>, memref<4x4xf32>) outs(%a2 : memref<4x4xf32>)
  return
}

// -----

// CASE: linalg-batch-matmul-expected-affine-map-attribute
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<4x4xf32>, %a2: memref<4x4xf32>) {
  linalg.batch_matmul indexing_maps = [1] ins(%a0, %a1 : memref<4x4xf32>, memref<4x4xf32>) outs(%a2 : memref<4x4xf32>)
  return
}

// -----

// CASE: linalg-contract-expected-attribute
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<4x4xf32>, %a2: memref<4x4xf32>) {
  linalg.contract ins(%a0, %a1 : memref<4x4xf32>, memref<4x4xf32>) outs(%a2 : memref<4x4xf32>)
  return
}

// -----

// CASE: linalg-conv-1d-nwc-wcf-op-attribute-failed-to-satisfy-constraint
// ARGS:
// MATCH: error
func.func @f(%a0: memref<1x4x1xf32>, %a1: memref<1x1x1xf32>, %a2: memref<1x4x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%a0, %a1 : memref<1x4x1xf32>, memref<1x1x1xf32>) outs(%a2 : memref<1x4x1xf32>)
  return
}

// -----

// CASE: linalg-conv-1d-nwc-wcf-unexpected-loop-dimension-for-convolution-op
// ARGS:
// MATCH: error
func.func @f(%a0: memref<1x4x1xf32>, %a1: memref<1x1x1xf32>, %a2: memref<1x4x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%a0, %a1 : memref<1x4x1xf32>, memref<1x1x1xf32>) outs(%a2 : memref<1x4x1xf32>)
  return
}

// -----

// CASE: linalg-conv-1d-nwc-wcf-unexpected-result-less-than-at-expression
// ARGS:
// MATCH: error
func.func @f(%a0: memref<1x4x1xf32>, %a1: memref<1x1x1xf32>, %a2: memref<1x4x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<-1> : tensor<1xi64>} ins(%a0, %a1 : memref<1x4x1xf32>, memref<1x1x1xf32>) outs(%a2 : memref<1x4x1xf32>)
  return
}

// -----

// CASE: linalg-elementwise-return-type-needs-to-be-shaped
// ARGS:
// MATCH: error
func.func @f(%a0: f32, %a1: f32) {
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a0 : f32) outs(%a1 : f32)
  return
}

// -----

// CASE: linalg-elementwise-expected-elementwisekind-attribute
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.elementwise kind=1 ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-elementwise-expected-mlir-linalg-elementwisekind-to-be
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<foo> ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-elementwise-expected
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.elementwise ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-generic-expected-iterator-types-array-attribute
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>]} outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-requires-attribute
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-unexpected-iterator-type
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = ["x"]} outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-expects-to-have-region-with-block
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { }
  return
}

// -----

// CASE: linalg-generic-expects-a-non-empty-block
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0: }
  return
}

// -----

// CASE: linalg-generic-expected-number-of-yield-values-to
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield }
  return
}

// -----

// CASE: linalg-generic-expected-as-many-non-induction-variable
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-type-of-yield-operand-doesnf
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: i32): linalg.yield %x : i32 }
  return
}

// -----

// CASE: linalg-generic-expected-type-of-bb-argument-to
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>, %s: f32) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: i32): linalg.yield %s : f32 }
  return
}

// -----

// CASE: linalg-generic-unexpected-symbols-in-indexing-map
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()[s]->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-invalid-indexing-maps-are-non-invertible
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(a)->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-type-of-yield-operand-doesnvector-xf
// ARGS:
// MATCH: error
func.func @f(%a0: vector<5xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a)->(a)>], iterator_types = ["parallel"]} outs(%a0 : vector<5xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-expected-to-begin-a-region
// ARGS:
// MATCH: error
func.func @f() {
  linalg.generic {indexing_maps = [], iterator_types = []} { linalg.yield }
  return
}

// -----

// CASE: linalg-map-unregistered-operation-found-in-dialect-that
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.map {arith.foo} ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-map-expected-operands-but-found
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.map {arith.addf} ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-map-expected-shape-of-input-to-match
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<5xf32>) {
  linalg.map {arith.negf} ins(%a0 : memref<4xf32>) outs(%a1 : memref<5xf32>)
  return
}

// -----

// CASE: linalg-map-expects-number-of-operands-to-match
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.map ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>) (%x: f32) { linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-map-expected-element-type-of-input-to
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.map ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>) (%x: i32, %y: f32) { linalg.yield %y : f32 }
  return
}

// -----

// CASE: linalg-map-requires-a-single-operand
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>) {
  linalg.map {arith.negf} ins(%a0 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-reduce-dimensions-for-reduction-should-be-in
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<4xf32>) {
  linalg.reduce {arith.addf} ins(%a0 : memref<4x4xf32>) outs(%a1 : memref<4xf32>) dimensions = [2]
  return
}

// -----

// CASE: linalg-transpose-dim-doesn-t-match-dim
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x5xf32>, %a1: memref<4x5xf32>) {
  linalg.transpose ins(%a0 : memref<4x5xf32>) outs(%a1 : memref<4x5xf32>) permutation = [1,0]
  return
}

// -----

// CASE: linalg-transpose-type-of-yield-operand-doesni
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x5xf32>, %a1: memref<5x4xi32>) {
  linalg.transpose ins(%a0 : memref<4x5xf32>) outs(%a1 : memref<5x4xi32>) permutation = [1,0]
  return
}

// -----

// CASE: linalg-broadcast-input-dim-should-match-init-dim
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<5x4xf32>) {
  linalg.broadcast ins(%a0 : memref<4xf32>) outs(%a1 : memref<5x4xf32>) dimensions = [1]
  return
}

// -----

// CASE: linalg-softmax-incorrect-dimension-specified
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>) {
  linalg.softmax dimension(1) ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf32>)
  return
}

// -----

// CASE: linalg-pack-mismatch-in-inner-tile-sizes-specified
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8xf32>, %d: tensor<2x4xf32>, %n: index) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-expected-for-the-packed-domain-value
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8xf32>, %d: tensor<3x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<3x4xf32>
  return
}

// -----

// CASE: linalg-pack-invalid-tile-factor-or-output-size
// ARGS:
// MATCH: error
func.func @f(%a: tensor<7xf32>, %d: tensor<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-expected-padding-value-has-but-got
// ARGS:
// MATCH: error
func.func @f(%a: tensor<7xf32>, %d: tensor<2x4xf32>, %p: i32) {
  %0 = linalg.pack %a padding_value(%p : i32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-invalid-zero-tile-factor
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8xf32>, %d: tensor<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-invalid-inner-dims-pos-vector
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8xf32>, %d: tensor<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-invalid-outer-dims-perm-vector
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8xf32>, %d: tensor<2x4xf32>) {
  %0 = linalg.pack %a outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-outer-dims-perm-must-be-a
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8x1xf32>, %d: tensor<2x4xf32>) {
  %0 = linalg.pack %a outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8x1xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-packed-rank-got
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8x1xf32>, %d: tensor<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8x1xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-tiling-factors-must-equal-the-number
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8x1xf32>, %d: tensor<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4, 1] into %d : tensor<8x1xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-tiling-factors-must-be-less-than
// ARGS:
// MATCH: error
func.func @f(%a: tensor<8xf32>, %d: tensor<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4, 1] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

// CASE: linalg-pack-invalid-kind-of-type-specified-expected
// ARGS:
// MATCH: error
func.func @f(%a: memref<8xf32>, %d: memref<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : memref<8xf32> -> memref<2x4xf32>
  return
}

// -----

// CASE: linalg-winograd-filter-transform-expect-filter-height-either-equals-to
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<2x4x3x5xf32>, %a1: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a0 : tensor<2x4x3x5xf32>) outs(%a1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

// CASE: linalg-winograd-filter-transform-expect-filter-width-either-equals-to
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<2x3x?x5xf32>, %a1: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a0 : tensor<2x3x?x5xf32>) outs(%a1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

// CASE: linalg-winograd-filter-transform-expect-either-filter-height-or-width
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<2x1x1x5xf32>, %a1: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a0 : tensor<2x1x1x5xf32>) outs(%a1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

// CASE: linalg-winograd-filter-transform-the-output-shape-is-not-expected
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<2x3x3x5xf32>, %a1: tensor<6x5x?x?xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a0 : tensor<2x3x3x5xf32>) outs(%a1 : tensor<6x5x?x?xf32>) -> tensor<6x5x?x?xf32>
  return
}

// -----

// CASE: linalg-winograd-filter-transform-failed-to-verify-that-all-of
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<2x3x3x5xf32>, %a1: tensor<6x6x5x2xf16>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a0 : tensor<2x3x3x5xf32>) outs(%a1 : tensor<6x6x5x2xf16>) -> tensor<6x6x5x2xf16>
  return
}

// -----

// CASE: linalg-winograd-filter-transform-expected-string-or-keyword-containing-one
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<2x3x3x5xf32>, %a1: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_4) ins(%a0 : tensor<2x3x3x5xf32>) outs(%a1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

// CASE: linalg-winograd-filter-transform-operand-must-be-d-tensor-of
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<3x3x5xf32>, %a1: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a0 : tensor<3x3x5xf32>) outs(%a1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

// CASE: linalg-winograd-output-transform-expect-input-height-equals-to-input
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<5x6x3x3x2x2xf32>, %a1: tensor<2x12x12x2xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a0 : tensor<5x6x3x3x2x2xf32>) outs(%a1 : tensor<2x12x12x2xf32>) -> tensor<2x12x12x2xf32>
  return
}

// -----

// CASE: linalg-softmax-incompatible-output-shape
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<5xf32>) {
  linalg.softmax dimension(0) ins(%a0 : memref<4xf32>) outs(%a1 : memref<5xf32>)
  return
}

// -----

// CASE: linalg-softmax-failed-to-verify-that-input-and
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf16>) {
  linalg.softmax dimension(0) ins(%a0 : memref<4xf32>) outs(%a1 : memref<4xf16>)
  return
}

// -----

// CASE: linalg-yield-must-be-the-last-operation-in
// ARGS:
// MATCH: error
func.func @f() {
  linalg.yield
  return
}

// -----

// CASE: linalg-index-expected-parent-op-with-linalgop-interface
// ARGS:
// MATCH: error
func.func @f() {
  %0 = linalg.index 0 : index
  return
}

// -----

// CASE: linalg-generic-expected-dim-to-be-lower-than
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): %i = linalg.index 0 : index
  linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-attribute-failed-to-satisfy-constraint-bit
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): %i = linalg.index -1 : index
  linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-block-with-no-terminator-has-arith
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): %i = arith.negf %x : f32 }
  return
}

// -----

// CASE: linalg-generic-expects-region-to-have-or-blocks
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield %x : f32
  ^bb1: linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-expected-indexing-map-to-have-dim
// ARGS:
// MATCH: error
func.func @f(%a0: memref<3xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a)->(a)>], iterator_types = []} outs(%a0 : memref<3xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-op-attribute-failed-to-satisfy-constraint
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic {indexing_maps = [1], iterator_types = []} outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-invalid-kind-of-attribute-specified
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>) {
  linalg.generic 1 outs(%a0 : memref<f32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-operand-must-be-variadic-of-shaped
// ARGS:
// MATCH: error
func.func @f(%a0: f32) {
  linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : f32) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

// CASE: linalg-generic-result-must-be-variadic-of-ranked
// ARGS:
// MATCH: error
func.func @f(%a0: tensor<f32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<()->()>], iterator_types = []} outs(%a0 : tensor<f32>) { ^bb0(%x: f32): linalg.yield %x : f32 } -> f32
  return
}

// -----

// CASE: linalg-copy-number-of-operands-and-types-do
// ARGS:
// MATCH: error
func.func @f(%m: memref<f32>) {
  linalg.copy ins(%m, %m : memref<f32>) outs(%m : memref<f32>)
  return
}

// -----

// CASE: linalg-copy-attribute-not-supported-by-the-linalg
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>, %a1: memref<f32>) {
  linalg.copy {linalg.foo} ins(%a0 : memref<f32>) outs(%a1 : memref<f32>)
  return
}

// -----

// CASE: linalg-copy-op-attribute-failed-to-satisfy-constraint
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>, %a1: memref<f32>) {
  linalg.copy {cast = 1} ins(%a0 : memref<f32>) outs(%a1 : memref<f32>)
  return
}

// -----

// CASE: linalg-copy-expected-mlir-linalg-typefn-to-be
// ARGS:
// MATCH: error
func.func @f(%a0: memref<f32>, %a1: memref<f32>) {
  linalg.copy {cast = #linalg.type_fn<x>} ins(%a0 : memref<f32>) outs(%a1 : memref<f32>)
  return
}

// -----

// CASE: linalg-pooling-nwc-max-unsigned-unsupported-operation-unsigned-max-not-on
// ARGS:
// MATCH: error
func.func @f(%a0: memref<1x1x1xf32>, %a1: memref<1xf32>, %a2: memref<1x1x1xf32>) {
  linalg.pooling_nwc_max_unsigned ins(%a0, %a1 : memref<1x1x1xf32>, memref<1xf32>) outs(%a2 : memref<1x1x1xf32>)
  return
}

// -----

// CASE: linalg-pooling-nwc-min-unsigned-unsupported-operation-unsigned-min-not-on
// ARGS:
// MATCH: error
func.func @f(%a0: memref<1x1x1xi1>, %a1: memref<1xf32>, %a2: memref<1x1x1xi1>) {
  linalg.pooling_nwc_min_unsigned ins(%a0, %a1 : memref<1x1x1xi1>, memref<1xf32>) outs(%a2 : memref<1x1x1xi1>)
  return
}

// -----

// CASE: linalg-matmul-is-unknown
// ARGS:
// MATCH: error
func.func @f(%a0: memref<2x2xf32>, %a1: memref<2x2xf32>, %a2: memref<2x2xf32>) {
  linalg.matmul ins(%a0, %a1 : memref<2x2xf32>, memref<2x2xf32>) outs(%a2 : memref<2x2xf32>) indexing_maps = []
  return
}

// -----

// CASE: linalg-matmul-expected-indexing-maps-to-be-projected
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<4x4xf32>, %a2: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(a,b,c)->(c,c)>,affine_map<(a,b,c)->(c,b)>,affine_map<(a,b,c)->(a,b)>] ins(%a0, %a1 : memref<4x4xf32>, memref<4x4xf32>) outs(%a2 : memref<4x4xf32>)
  return
}

// -----

// CASE: linalg-batch-matmul-indexing-map-attribute-must-have-affine
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?x?x?xf32>, %a1: memref<?x?x?xf32>, %a2: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a,b,c,d)->(a,b,d)>,affine_map<(a,b,c,d)->(a,d,c)>] ins(%a0, %a1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a2 : memref<?x?x?xf32>)
  return
}

// -----

// CASE: linalg-batch-matmul-unexpected-result-dim-expression
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?x?x?xf32>, %a1: memref<?x?x?xf32>, %a2: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a,b,c,d)->(a,b,c)>,affine_map<(a,b,c,d)->(a,d,c)>,affine_map<(a,b,c,d)->(a,b,c)>] ins(%a0, %a1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a2 : memref<?x?x?xf32>)
  return
}

// -----

// CASE: linalg-batch-matmul-invalid-broadcast-requested
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?xf32>, %a1: memref<?x?x?xf32>, %a2: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a,b,c,d)->(a)>,affine_map<(a,b,c,d)->(a,d,c)>,affine_map<(a,b,c,d)->(a,b,c)>] ins(%a0, %a1 : memref<?xf32>, memref<?x?x?xf32>) outs(%a2 : memref<?x?x?xf32>)
  return
}

// -----

// CASE: linalg-batch-matmul-invalid-batch-dimension-expression
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?x?x?xf32>, %a1: memref<?x?x?xf32>, %a2: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a,b,c,d)->(b,a,d)>,affine_map<(a,b,c,d)->(a,d,c)>,affine_map<(a,b,c,d)->(a,b,c)>] ins(%a0, %a1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a2 : memref<?x?x?xf32>)
  return
}

// -----

// CASE: linalg-batch-matmul-no-of-result-dim-expressions-exceeds
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?x?x?xf32>, %a1: memref<?x?x?xf32>, %a2: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a,b,c,d)->(a,b,d,d)>,affine_map<(a,b,c,d)->(a,d,c)>,affine_map<(a,b,c,d)->(a,b,c)>] ins(%a0, %a1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a2 : memref<?x?x?xf32>)
  return
}

// -----

// CASE: linalg-batch-matmul-expects-dims-but-got
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?x?x?xf32>, %a1: memref<?x?x?xf32>, %a2: memref<?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a,b,c,d)->(a,b,d)>,affine_map<(a,b,c,d)->(a,d,c)>,affine_map<(a,b,c,d)->(a,b)>] ins(%a0, %a1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a2 : memref<?x?xf32>)
  return
}

// -----

// CASE: linalg-batch-matmul-invalid-output-map-result-dimension
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?x?x?xf32>, %a1: memref<?x?x?xf32>, %a2: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a,b,c,d)->(a,b,d)>,affine_map<(a,b,c,d)->(a,d,c)>,affine_map<(a,b,c,d)->(a,c,b)>] ins(%a0, %a1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a2 : memref<?x?x?xf32>)
  return
}

// -----

// CASE: linalg-contract-provided-affine-map-is-not-a
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?xf32>, %a1: memref<?xf32>, %a2: memref<?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a,b)->(a+b)>,affine_map<(a,b)->(b)>,affine_map<(a,b)->(a)>] ins(%a0, %a1 : memref<?xf32>, memref<?xf32>) outs(%a2 : memref<?xf32>)
  return
}

// -----

// CASE: linalg-contract-ranks-of-shaped-operand-and-results
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?xf32>, %a1: memref<?xf32>, %a2: memref<?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a,b)->(a,b)>,affine_map<(a,b)->(b)>,affine_map<(a,b)->(a)>] ins(%a0, %a1 : memref<?xf32>, memref<?xf32>) outs(%a2 : memref<?xf32>)
  return
}

// -----

// CASE: linalg-contract-affine-map-specifies-shaped-access-while
// ARGS:
// MATCH: error
func.func @f(%a0: f32, %a1: memref<?xf32>, %a2: memref<?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a,b)->(b)>,affine_map<(a,b)->(b)>,affine_map<(a,b)->(a)>] ins(%a0, %a1 : f32, memref<?xf32>) outs(%a2 : memref<?xf32>)
  return
}

// -----

// CASE: linalg-contract-iteration-spaces-of-provided-affine-maps
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?xf32>, %a1: memref<?xf32>, %a2: memref<?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a,b)->(b)>,affine_map<(a,b,c)->(b)>,affine_map<(a,b)->(a)>] ins(%a0, %a1 : memref<?xf32>, memref<?xf32>) outs(%a2 : memref<?xf32>)
  return
}

// -----

// CASE: linalg-contract-iteration-space-dim-at-index-not
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?xf32>, %a1: memref<?xf32>, %a2: memref<?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a,b,c)->(b)>,affine_map<(a,b,c)->(b)>,affine_map<(a,b,c)->(a)>] ins(%a0, %a1 : memref<?xf32>, memref<?xf32>) outs(%a2 : memref<?xf32>)
  return
}

// -----

// CASE: linalg-contract-iteration-space-dim-at-index-is
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?xf32>, %a1: memref<?xf32>, %a2: memref<?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a,b)->(a)>,affine_map<(a,b)->(b)>,affine_map<(a,b)->(a)>] ins(%a0, %a1 : memref<?xf32>, memref<?xf32>) outs(%a2 : memref<?xf32>)
  return
}

// -----

// CASE: linalg-contract-do-not-specify-a-contracting-dimension
// ARGS:
// MATCH: error
func.func @f(%a0: memref<?xf32>, %a1: memref<?xf32>, %a2: memref<?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a)->(a)>,affine_map<(a)->(a)>,affine_map<(a)->(a)>] ins(%a0, %a1 : memref<?xf32>, memref<?xf32>) outs(%a2 : memref<?xf32>)
  return
}

// -----

// CASE: linalg-reduce-attribute-failed-to-satisfy-constraint-i
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x4xf32>, %a1: memref<f32>) {
  linalg.reduce {arith.addf} ins(%a0 : memref<4x4xf32>) outs(%a1 : memref<f32>) dimensions = [1, 0]
  return
}

// -----

// CASE: linalg-reduce-init-dimensions-doesn-t-match-input
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x5xf32>, %a1: memref<4xf32>) {
  linalg.reduce {arith.addf} ins(%a0 : memref<4x5xf32>) outs(%a1 : memref<4xf32>) dimensions = [0]
  return
}

// -----

// CASE: linalg-reduce-expects-all-inputs-to-have-the
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<5xf32>, %a2: memref<f32>, %a3: memref<f32>) {
  linalg.reduce ins(%a0, %a1 : memref<4xf32>, memref<5xf32>) outs(%a2, %a3 : memref<f32>, memref<f32>) dimensions = [0] (%a: f32) { linalg.yield }
  return
}

// -----

// CASE: linalg-reduce-expects-all-outputs-to-have-the
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<4xf32>, %a2: memref<f32>, %a3: memref<1xf32>) {
  linalg.reduce ins(%a0, %a1 : memref<4xf32>, memref<4xf32>) outs(%a2, %a3 : memref<f32>, memref<1xf32>) dimensions = [0] (%a: f32) { linalg.yield }
  return
}

// -----

// CASE: linalg-reduce-mismatching-number-of-operands-and-block
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<f32>) {
  linalg.reduce ins(%a0 : memref<4xf32>) outs(%a1 : memref<f32>) dimensions = [0] (%a: f32) { linalg.yield }
  return
}

// -----

// CASE: linalg-reduce-input-element-type-does-not-match
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<f32>) {
  linalg.reduce ins(%a0 : memref<4xf32>) outs(%a1 : memref<f32>) dimensions = [0] (%a: f64, %b: f32) { linalg.yield }
  return
}

// -----

// CASE: linalg-reduce-output-element-type-does-not-match
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<f32>) {
  linalg.reduce ins(%a0 : memref<4xf32>) outs(%a1 : memref<f32>) dimensions = [0] (%a: f32, %b: f64) { linalg.yield }
  return
}

// -----

// CASE: linalg-transpose-permutation-is-not-valid
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x5xf32>, %a1: memref<5x4xf32>) {
  linalg.transpose ins(%a0 : memref<4x5xf32>) outs(%a1 : memref<5x4xf32>) permutation = [1,1]
  return
}

// -----

// CASE: linalg-transpose-input-rank-does-not-match-init
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x5xf32>, %a1: memref<5xf32>) {
  linalg.transpose ins(%a0 : memref<4x5xf32>) outs(%a1 : memref<5xf32>) permutation = [1,0]
  return
}

// -----

// CASE: linalg-transpose-size-of-permutation-does-not-match
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4x5xf32>, %a1: memref<5x4xf32>) {
  linalg.transpose ins(%a0 : memref<4x5xf32>) outs(%a1 : memref<5x4xf32>) permutation = [0]
  return
}

// -----

// CASE: linalg-broadcast-dimension-is-out-of-range-expected
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<5x4xf32>) {
  linalg.broadcast ins(%a0 : memref<4xf32>) outs(%a1 : memref<5x4xf32>) dimensions = [2]
  return
}

// -----

// CASE: linalg-broadcast-input-rank-plus-added-dimensions-does
// ARGS:
// MATCH: error
func.func @f(%a0: memref<4xf32>, %a1: memref<5x4xf32>) {
  linalg.broadcast ins(%a0 : memref<4xf32>) outs(%a1 : memref<5x4xf32>) dimensions = []
  return
}

// -----

// CASE: linalg-dot-expected-add-mul-op-in-the
// ARGS:
// MATCH: error
func.func @f(%m: memref<2xf32>, %s: memref<f32>) {
  "linalg.dot"(%m, %m, %s) <{operandSegmentSizes = array<i32: 2, 1>}> ({ ^bb0(%x: f32, %y: f32, %z: f32): "linalg.yield"(%x) : (f32) -> () }) : (memref<2xf32>, memref<2xf32>, memref<f32>) -> ()
  return
}

// -----

// CASE: linalg-property-of-wrong-kind
// ARGS:
// MATCH: error
func.func @f(%m: memref<1x4x1xf32>) {
  linalg.conv_1d_nwc_wcf <{strides = dense<1.0> : tensor<1xf32>}> ins(%m, %m : memref<1x4x1xf32>, memref<1x4x1xf32>) outs(%m : memref<1x4x1xf32>)
  return
}

// -----

// CASE: linalg-more-inits-than-types
// ARGS:
// MATCH: error
func.func @f(%m: memref<2xf32>) {
  linalg.abs ins(%m : memref<2xf32>) outs(%m, %m : memref<2xf32>)
  return
}

// -----

// CASE: linalg-unranked-operand
// ARGS:
// MATCH: error
func.func @f(%t: tensor<*xf32>) {
  %r = linalg.sqrt ins(%t : tensor<*xf32>) outs(%t : tensor<*xf32>)
  return
}

// -----

// CASE: linalg-too-many-segments
// ARGS:
// MATCH: error
func.func @f(%m: memref<2xf32>) {
  "linalg.copy"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1, 0>}> ({}) : (memref<2xf32>, memref<2xf32>) -> ()
  return
}
