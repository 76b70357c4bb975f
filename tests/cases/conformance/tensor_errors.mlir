// CASE: tensor-cast-shape
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.cast %v : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

// CASE: tensor-cast-kind
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.cast %v : tensor<4xf32> to memref<4xf32>
  return
}

// -----

// CASE: tensor-bitcast-width
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.bitcast %v : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

// CASE: tensor-bitcast-index
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.bitcast %v : tensor<4xf32> to tensor<4xindex>
  return
}

// -----

// CASE: tensor-dim-of-scalar
// ARGS:
// MATCH: error
func.func @f(%s: tensor<f32>, %i: index) {
  %0 = tensor.dim %s, %i : tensor<f32>
  return
}

// -----

// CASE: tensor-dim-of-number
// ARGS:
// MATCH: error
func.func @f(%i: index, %x: f32) {
  %0 = tensor.dim %x, %i : f32
  return
}

// -----

// CASE: tensor-rank-of-number
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = "tensor.rank"(%x) : (f32) -> index
  return
}

// -----

// CASE: tensor-empty-sizes
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = tensor.empty(%i) : tensor<4xf32>
  return
}

// -----

// CASE: tensor-empty-unranked
// ARGS:
// MATCH: error
func.func @f() {
  %0 = tensor.empty() : tensor<*xf32>
  return
}

// -----

// CASE: tensor-splat-sizes
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.splat %x : tensor<?xf32>
  return
}

// -----

// CASE: tensor-splat-element
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = "tensor.splat"(%i) : (index) -> tensor<4xf32>
  return
}

// -----

// CASE: tensor-splat-kind
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.splat %x : memref<4xf32>
  return
}

// -----

// CASE: tensor-elements-count
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

// CASE: tensor-elements-dynamic
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

// CASE: tensor-elements-unranked
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.from_elements %x : tensor<*xf32>
  return
}

// -----

// CASE: tensor-elements-type
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = "tensor.from_elements"(%i) : (index) -> tensor<1xf32>
  return
}

// -----

// CASE: tensor-generate-sizes
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.generate { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<?xf32>
  return
}

// -----

// CASE: tensor-generate-rank
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.generate { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<2x2xf32>
  return
}

// -----

// CASE: tensor-generate-argument
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.generate { ^bb0(%j: i32): tensor.yield %x : f32 } : tensor<2xf32>
  return
}

// -----

// CASE: tensor-generate-element
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = tensor.generate { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<2xi32>
  return
}

// -----

// CASE: tensor-generate-no-yield
// ARGS:
// MATCH: error
func.func @f() {
  %0 = tensor.generate { ^bb0(%j: index): } : tensor<2xf32>
  return
}

// -----

// CASE: tensor-generate-terminator
// ARGS:
// MATCH: error
func.func @f() {
  %0 = tensor.generate { ^bb0(%j: index): func.return } : tensor<2xf32>
  return
}

// -----

// CASE: tensor-extract-indices
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.extract %v[] : tensor<4xf32>
  return
}

// -----

// CASE: tensor-extract-unranked
// ARGS:
// MATCH: error
func.func @f(%u: tensor<*xf32>) {
  %0 = tensor.extract %u[] : tensor<*xf32>
  return
}

// -----

// CASE: tensor-insert-indices
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %x: f32) {
  %0 = tensor.insert %x into %v[] : tensor<4xf32>
  return
}

// -----

// CASE: tensor-insert-result
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %i: index, %x: f32) {
  %0 = "tensor.insert"(%x, %v, %i) : (f32, tensor<4xf32>, index) -> tensor<?xf32>
  return
}

// -----

// CASE: tensor-insert-scalar
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %i: index) {
  %0 = "tensor.insert"(%i, %v, %i) : (index, tensor<4xf32>, index) -> tensor<4xf32>
  return
}

// -----

// CASE: tensor-slice-rank
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.extract_slice %v[0] [4] [1] : tensor<4xf32> to tensor<4x1xf32>
  return
}

// -----

// CASE: tensor-slice-size
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %i: index) {
  %0 = tensor.extract_slice %v[0] [%i] [1] : tensor<4xf32> to tensor<4xf32>
  return
}

// -----

// CASE: tensor-slice-static-size
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.extract_slice %v[0] [2] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

// CASE: tensor-slice-element
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.extract_slice %v[0] [2] [1] : tensor<4xf32> to tensor<2xi8>
  return
}

// -----

// CASE: tensor-slice-lists
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.extract_slice %m[0] [2] [1] : tensor<4x5xf32> to tensor<2xf32>
  return
}

// -----

// CASE: tensor-slice-uneven-lists
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.extract_slice %m[0, 0] [2] [1] : tensor<4x5xf32> to tensor<2xf32>
  return
}

// -----

// CASE: tensor-slice-negative
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.extract_slice %v[-1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

// CASE: tensor-slice-offset
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.extract_slice %v[4] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

// CASE: tensor-slice-end
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  %0 = tensor.insert_slice %v into %m[0, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x5xf32>
  return
}

// -----

// CASE: tensor-insertion-size
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  %0 = tensor.insert_slice %v into %m[0, 0] [2, 2] [1, 1] : tensor<4xf32> into tensor<4x5xf32>
  return
}

// -----

// CASE: tensor-insertion-rank
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  %0 = tensor.insert_slice %m into %v[0] [2] [1] : tensor<4x5xf32> into tensor<4xf32>
  return
}

// -----

// CASE: tensor-insertion-alone
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  tensor.parallel_insert_slice %v into %v[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

// CASE: tensor-insertion-elsewhere
// ARGS:
// MATCH: error
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>) {
  %0 = scf.forall (%j) in (2) shared_outs(%o = %v) -> (tensor<4xf32>) { scf.forall.in_parallel { tensor.parallel_insert_slice %s into %v[%j] [1] [1] : tensor<f32> into tensor<4xf32> } }
  return
}

// -----

// CASE: tensor-insertion-in-body
// ARGS:
// MATCH: error
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>) {
  %0 = scf.forall (%j) in (2) shared_outs(%o = %v) -> (tensor<4xf32>) { tensor.parallel_insert_slice %s into %o[%j] [1] [1] : tensor<f32> into tensor<4xf32> }
  return
}

// -----

// CASE: tensor-mapping-rank
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%j) in (2) { } {mapping = [#gpu.block<x>, #gpu.block<y>]}
  return
}

// -----

// CASE: tensor-mapping-masks
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%j) in (2) { } {mapping = [#gpu.block<x>, #gpu.mask<1>, #gpu.mask<2>]}
  return
}

// -----

// CASE: tensor-mapping-kind
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%j) in (2) { } {mapping = [#gpu.address_space<global>]}
  return
}

// -----

// CASE: tensor-mapping-axis
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%j) in (2) { } {mapping = [#gpu.block<w>]}
  return
}

// -----

// CASE: tensor-gather-no-dims
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.gather %m[%at] gather_dims([]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

// CASE: tensor-gather-many-dims
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %at2: tensor<3x2xindex>) {
  %0 = tensor.gather %v[%at2] gather_dims([0, 1]) : (tensor<4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

// CASE: tensor-gather-coordinates
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>, %at2: tensor<3x2xindex>) {
  %0 = tensor.gather %m[%at2] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x2xindex>) -> tensor<3x5xf32>
  return
}

// -----

// CASE: tensor-gather-negative
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.gather %m[%at] gather_dims([-1]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

// CASE: tensor-gather-beyond
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.gather %m[%at] gather_dims([2]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----

// CASE: tensor-gather-order
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>, %at2: tensor<3x2xindex>) {
  %0 = tensor.gather %m[%at2] gather_dims([1, 0]) : (tensor<4x5xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

// CASE: tensor-gather-result
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.gather %m[%at] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
  return
}

// -----

// CASE: tensor-gather-indices
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  %0 = tensor.gather %m[%v] gather_dims([0]) : (tensor<4x5xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  return
}

// -----

// CASE: tensor-scatter-unique
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.scatter %v into %m[%at] scatter_dims([0]) : (tensor<4xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----

// CASE: tensor-scatter-source
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.scatter %v into %m[%at] scatter_dims([0]) unique : (tensor<4xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----

// CASE: tensor-scatter-beyond
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.scatter %v into %m[%at] scatter_dims([2]) unique : (tensor<4xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----

// CASE: tensor-concat-nothing
// ARGS:
// MATCH: error
func.func @f() {
  %0 = tensor.concat dim(0) : () -> tensor<4xf32>
  return
}

// -----

// CASE: tensor-concat-rank
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  %0 = tensor.concat dim(0) %v, %m : (tensor<4xf32>, tensor<4x5xf32>) -> tensor<8xf32>
  return
}

// -----

// CASE: tensor-concat-element
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.concat dim(0) %v : (tensor<4xf32>) -> tensor<4xi32>
  return
}

// -----

// CASE: tensor-concat-dim
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.concat dim(1) %v : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// CASE: tensor-concat-sizes
// ARGS:
// MATCH: error
func.func @f(%at: tensor<3x1xindex>, %at2: tensor<3x2xindex>) {
  %0 = tensor.concat dim(0) %at, %at2 : (tensor<3x1xindex>, tensor<3x2xindex>) -> tensor<6x?xindex>
  return
}

// -----

// CASE: tensor-concat-result
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.concat dim(0) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<7xf32>
  return
}

// -----

// CASE: tensor-pad-result
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %v low[1] high[1] { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----

// CASE: tensor-pad-dynamic-result
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %v low[1] high[1] { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

// CASE: tensor-pad-result-rank
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %v low[1] high[1] { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<6x1xf32>
  return
}

// -----

// CASE: tensor-pad-amounts
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %v low[1, 1] high[1] { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

// CASE: tensor-pad-arguments
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>, %x: f32) {
  %0 = tensor.pad %m low[0, 0] high[0, 0] { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<4x5xf32> to tensor<4x5xf32>
  return
}

// -----

// CASE: tensor-pad-argument
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %v low[1] high[1] { ^bb0(%j: i32): tensor.yield %x : f32 } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

// CASE: tensor-pad-element
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.pad %v low[1] high[1] { ^bb0(%j: index): tensor.yield %j : index } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

// CASE: tensor-collapse-rank
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.collapse_shape %v [[0], [1]] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

// CASE: tensor-collapse-groups
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.collapse_shape %m [[0], [1]] : tensor<4x5xf32> into tensor<20xf32>
  return
}

// -----

// CASE: tensor-collapse-coverage
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.collapse_shape %m [[0]] : tensor<4x5xf32> into tensor<20xf32>
  return
}

// -----

// CASE: tensor-collapse-order
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.collapse_shape %m [[1, 0]] : tensor<4x5xf32> into tensor<20xf32>
  return
}

// -----

// CASE: tensor-collapse-empty-group
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.collapse_shape %m [[0, 1], []] : tensor<4x5xf32> into tensor<20x1xf32>
  return
}

// -----

// CASE: tensor-collapse-size
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.collapse_shape %m [[0, 1]] : tensor<4x5xf32> into tensor<21xf32>
  return
}

// -----

// CASE: tensor-collapse-to-dynamic
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.collapse_shape %m [[0, 1]] : tensor<4x5xf32> into tensor<?xf32>
  return
}

// -----

// CASE: tensor-collapse-element
// ARGS:
// MATCH: error
func.func @f(%m: tensor<4x5xf32>) {
  %0 = tensor.collapse_shape %m [[0, 1]] : tensor<4x5xf32> into tensor<20xi32>
  return
}

// -----

// CASE: tensor-expand-to-dynamic
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %i: index) {
  %0 = tensor.expand_shape %v [[0, 1]] output_shape [%i, 2] : tensor<4xf32> into tensor<?x2xf32>
  return
}

// -----

// CASE: tensor-expand-size-count
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.expand_shape %v [[0, 1]] output_shape [2] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

// CASE: tensor-reshape-element
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %sh: tensor<2xi32>) {
  %0 = tensor.reshape %v(%sh) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x2xi32>
  return
}

// -----

// CASE: tensor-reshape-count
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %sh: tensor<2xi32>) {
  %0 = tensor.reshape %v(%sh) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

// -----

// CASE: tensor-reshape-rank
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %sh: tensor<2xi32>) {
  %0 = tensor.reshape %v(%sh) : (tensor<4xf32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

// CASE: tensor-reshape-dynamic-rank
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>, %ds: tensor<?xi32>) {
  %0 = tensor.reshape %v(%ds) : (tensor<4xf32>, tensor<?xi32>) -> tensor<?xf32>
  return
}

// -----

// CASE: tensor-reshape-shape
// ARGS:
// MATCH: error
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.reshape %v(%v) : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  return
}
