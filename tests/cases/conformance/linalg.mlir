// CASE: linalg-syntax
// ARGS:
// MATCH: exact
#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d0)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>, %arg2: memref<4x4xf32>, %arg3: tensor<1x4x4xf32>, %arg4: tensor<1xf32>, %arg5: f32, %arg6: tensor<4x4xi1>, %arg7: memref<4x4xcomplex<f32>>, %arg8: tensor<2x2x2x2xf32>) {
    %0 = linalg.matmul {foo} ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = linalg.matmul indexing_maps = [#map, #map1, #map2] {cast = #linalg.type_fn<cast_signed>} ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = linalg.contract indexing_maps = [#map, #map1, #map2] ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %3 = linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> {foo} ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %4 = linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [#map3, #map4] ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) {foo}
    %mapped_0 = linalg.map ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) {foo}
      (%in: f32, %init: f32) {
        linalg.yield %in : f32
      }
    %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1]  {foo}
    %reduced_1:2 = linalg.reduce ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg1, %arg1 : tensor<4xf32>, tensor<4xf32>) dimensions = [1] 
      (%in: f32, %in_5: f32, %init: f32, %init_6: f32) {
        linalg.yield %in, %in_5 : f32, f32
      }
    %transposed = linalg.transpose ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) permutation = [1, 0]  {foo}
    %broadcasted = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) dimensions = [1] 
    %5 = linalg.generic {doc = "x", indexing_maps = [#map3, #map4], iterator_types = ["parallel", "reduction"]} ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) attrs =  {foo} {
    ^bb0(%in: f32, %out: f32):
      %11 = linalg.index 0 : index
      linalg.yield %in {bar} : f32
    } -> tensor<4x4xf32>
    linalg.fill ins(%arg5 : f32) outs(%arg2 : memref<4x4xf32>)
    linalg.copy ins(%arg2 : memref<4x4xf32>) outs(%arg2 : memref<4x4xf32>)
    %6 = linalg.pooling_nwc_sum ins(%arg3, %arg4 : tensor<1x4x4xf32>, tensor<1xf32>) outs(%arg3 : tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %7 = linalg.batch_reduce_matmul ins(%arg3, %arg3 : tensor<1x4x4xf32>, tensor<1x4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %8 = linalg.batch_matmul ins(%arg3, %arg3 : tensor<1x4x4xf32>, tensor<1x4x4xf32>) outs(%arg3 : tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %9 = linalg.softmax {foo} dimension(1) ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    linalg.softmax dimension(1) ins(%arg2 : memref<4x4xf32>) outs(%arg2 : memref<4x4xf32>)
    %pack = linalg.pack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg8 : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
    %unpack = linalg.unpack %arg8 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg0 : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
    %10 = linalg.matmul ins(%arg6, %arg6 : tensor<4x4xi1>, tensor<4x4xi1>) outs(%arg6 : tensor<4x4xi1>) -> tensor<4x4xi1>
    %mapped_2 = linalg.map outs(%arg0 : tensor<4x4xf32>)
      (%init: f32) {
        linalg.yield %arg5 : f32
      }
    %mapped_3 = linalg.map ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>)
      (%in: f32, %init: f32) {
        %11 = arith.addf %in, %init : f32
        linalg.yield %11 : f32
      }
    %mapped_4 = linalg.map { arith.negf } ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>)
    linalg.matmul ins(%arg7, %arg7 : memref<4x4xcomplex<f32>>, memref<4x4xcomplex<f32>>) outs(%arg7 : memref<4x4xcomplex<f32>>)
    return
  }
}

// -----

// CASE: linalg-generic-form
// ARGS: --mlir-print-op-generic
// MATCH: exact
#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d0)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>, %arg2: memref<4x4xf32>, %arg3: tensor<1x4x4xf32>, %arg4: tensor<1xf32>, %arg5: f32, %arg6: tensor<4x4xi1>, %arg7: memref<4x4xcomplex<f32>>, %arg8: tensor<2x2x2x2xf32>) {
    %0 = linalg.matmul {foo} ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = linalg.matmul indexing_maps = [#map, #map1, #map2] {cast = #linalg.type_fn<cast_signed>} ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = linalg.contract indexing_maps = [#map, #map1, #map2] ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %3 = linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> {foo} ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %4 = linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [#map3, #map4] ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) {foo}
    %mapped_0 = linalg.map ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) {foo}
      (%in: f32, %init: f32) {
        linalg.yield %in : f32
      }
    %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1]  {foo}
    %reduced_1:2 = linalg.reduce ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg1, %arg1 : tensor<4xf32>, tensor<4xf32>) dimensions = [1] 
      (%in: f32, %in_5: f32, %init: f32, %init_6: f32) {
        linalg.yield %in, %in_5 : f32, f32
      }
    %transposed = linalg.transpose ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) permutation = [1, 0]  {foo}
    %broadcasted = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) dimensions = [1] 
    %5 = linalg.generic {doc = "x", indexing_maps = [#map3, #map4], iterator_types = ["parallel", "reduction"]} ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) attrs =  {foo} {
    ^bb0(%in: f32, %out: f32):
      %11 = linalg.index 0 : index
      linalg.yield %in {bar} : f32
    } -> tensor<4x4xf32>
    linalg.fill ins(%arg5 : f32) outs(%arg2 : memref<4x4xf32>)
    linalg.copy ins(%arg2 : memref<4x4xf32>) outs(%arg2 : memref<4x4xf32>)
    %6 = linalg.pooling_nwc_sum ins(%arg3, %arg4 : tensor<1x4x4xf32>, tensor<1xf32>) outs(%arg3 : tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %7 = linalg.batch_reduce_matmul ins(%arg3, %arg3 : tensor<1x4x4xf32>, tensor<1x4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %8 = linalg.batch_matmul ins(%arg3, %arg3 : tensor<1x4x4xf32>, tensor<1x4x4xf32>) outs(%arg3 : tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %9 = linalg.softmax {foo} dimension(1) ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    linalg.softmax dimension(1) ins(%arg2 : memref<4x4xf32>) outs(%arg2 : memref<4x4xf32>)
    %pack = linalg.pack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg8 : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
    %unpack = linalg.unpack %arg8 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg0 : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
    %10 = linalg.matmul ins(%arg6, %arg6 : tensor<4x4xi1>, tensor<4x4xi1>) outs(%arg6 : tensor<4x4xi1>) -> tensor<4x4xi1>
    %mapped_2 = linalg.map outs(%arg0 : tensor<4x4xf32>)
      (%init: f32) {
        linalg.yield %arg5 : f32
      }
    %mapped_3 = linalg.map ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>)
      (%in: f32, %init: f32) {
        %11 = arith.addf %in, %init : f32
        linalg.yield %11 : f32
      }
    %mapped_4 = linalg.map { arith.negf } ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>)
    linalg.matmul ins(%arg7, %arg7 : memref<4x4xcomplex<f32>>, memref<4x4xcomplex<f32>>) outs(%arg7 : memref<4x4xcomplex<f32>>)
    return
  }
}

// -----

// CASE: linalg-from-generic-form
// ARGS:
// MATCH: exact
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0) -> ()>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 3, d2)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d3)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d0 + d2, d1 + d3)>
#map9 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?x?xf32>, memref<?x4xf32, strided<[?, 1], offset: ?>>, memref<?x4xf32>, memref<?xf32>, memref<f32>) -> (), sym_name = "products"}> ({
  ^bb0(%arg10: memref<?x?xf32>, %arg11: memref<?x4xf32, strided<[?, 1], offset: ?>>, %arg12: memref<?x4xf32>, %arg13: memref<?xf32>, %arg14: memref<f32>):
    "linalg.matmul"(%arg10, %arg11, %arg12) <{indexing_maps = [#map, #map1, #map2], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg20: f32, %arg21: f32, %arg22: f32):
      %5 = "arith.mulf"(%arg20, %arg21) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %6 = "arith.addf"(%arg22, %5) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%6) : (f32) -> ()
    }) : (memref<?x?xf32>, memref<?x4xf32, strided<[?, 1], offset: ?>>, memref<?x4xf32>) -> ()
    "linalg.dot"(%arg13, %arg13, %arg14) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg17: f32, %arg18: f32, %arg19: f32):
      %3 = "arith.mulf"(%arg17, %arg18) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %4 = "arith.addf"(%arg19, %3) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%4) : (f32) -> ()
    }) {linalg.memoized_indexing_maps = [#map3, #map3, #map4]} : (memref<?xf32>, memref<?xf32>, memref<f32>) -> ()
    "linalg.copy"(%arg14, %arg14) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg15: f32, %arg16: f32):
      "linalg.yield"(%arg15) : (f32) -> ()
    }) : (memref<f32>, memref<f32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<?x?x?xf32>, memref<?xf32>, memref<?x?x?xf32>, memref<?x?xf32>) -> (), sym_name = "windows"}> ({
  ^bb0(%arg0: memref<?x?x?xf32>, %arg1: memref<?xf32>, %arg2: memref<?x?x?xf32>, %arg3: memref<?x?xf32>):
    "linalg.pooling_nwc_max"(%arg0, %arg1, %arg2) <{dilations = dense<3> : tensor<1xi64>, operandSegmentSizes = array<i32: 2, 1>, strides = dense<2> : tensor<1xi64>}> ({
    ^bb0(%arg7: f32, %arg8: f32, %arg9: f32):
      %2 = "arith.maximumf"(%arg9, %arg7) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%2) : (f32) -> ()
    }) {linalg.memoized_indexing_maps = [#map5, #map6, #map7]} : (memref<?x?x?xf32>, memref<?xf32>, memref<?x?x?xf32>) -> ()
    "linalg.conv_2d"(%arg3, %arg3, %arg3) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg4: f32, %arg5: f32, %arg6: f32):
      %0 = "arith.mulf"(%arg4, %arg5) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %1 = "arith.addf"(%arg6, %0) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1) : (f32) -> ()
    }) {linalg.memoized_indexing_maps = [#map8, #map9, #map10]} : (memref<?x?xf32>, memref<?x?xf32>, memref<?x?xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----

// CASE: linalg-canonicalize
// ARGS: --canonicalize=test-convergence
// MATCH: canonical
func.func @absorb_casts(%a: tensor<4x8xf32>, %b: tensor<?x?xf32>, %c: tensor<4x?xf32>) -> (tensor<?x?xf32>) {
  %x = tensor.cast %a : tensor<4x8xf32> to tensor<?x?xf32>
  %y = tensor.cast %c : tensor<4x?xf32> to tensor<?x?xf32>
  %r = linalg.matmul ins(%x, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%y : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @absorb_result_cast(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<4x8xf32>) {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %s = tensor.cast %r : tensor<?x?xf32> to tensor<4x8xf32>
  return %r, %s : tensor<?x?xf32>, tensor<4x8xf32>
}

func.func @cast_through_transpose(%a: tensor<4x8xf32>, %b: tensor<?x?xf32>) -> (tensor<?x?xf32>) {
  %x = tensor.cast %a : tensor<4x8xf32> to tensor<?x?xf32>
  %r = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

func.func @cast_into_convolution(%a: tensor<9xf32>, %b: tensor<?xf32>, %c: tensor<?xf32>) -> (tensor<?xf32>) {
  %x = tensor.cast %a : tensor<9xf32> to tensor<?xf32>
  %r = linalg.conv_1d ins(%x, %b : tensor<?xf32>, tensor<?xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @cast_into_softmax(%a: tensor<9xf32>, %c: tensor<9xf32>) -> (tensor<?xf32>) {
  %x = tensor.cast %a : tensor<9xf32> to tensor<?xf32>
  %y = tensor.cast %c : tensor<9xf32> to tensor<?xf32>
  %r = linalg.softmax dimension(0) ins(%x : tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @buffer_casts(%a: memref<4x4xf32>, %c: memref<?x?xf32>) {
  %x = memref.cast %a : memref<4x4xf32> to memref<?x?xf32>
  linalg.matmul ins(%x, %x : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  linalg.softmax dimension(0) ins(%x : memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  linalg.transpose ins(%x : memref<?x?xf32>) outs(%c : memref<?x?xf32>) permutation = [1, 0]
  return
}

func.func @empty_buffers(%a: memref<0xf32>, %t: tensor<0xf32>, %s: f32) -> (tensor<0xf32>) {
  linalg.fill ins(%s : f32) outs(%a : memref<0xf32>)
  %r = linalg.fill ins(%s : f32) outs(%t : tensor<0xf32>) -> tensor<0xf32>
  return %r : tensor<0xf32>
}

func.func @identity(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %r, %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c, %c : tensor<?x?xf32>, tensor<?x?xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32, %e3: f32):
    linalg.yield %e1, %e0 : f32, f32
  } -> (tensor<?x?xf32>, tensor<?x?xf32>)
  return %r, %s : tensor<?x?xf32>, tensor<?x?xf32>
}

func.func @identity_of_other_type(%a: tensor<?x3xf32>, %c: tensor<2x?xf32>) -> (tensor<2x?xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x3xf32>) outs(%c : tensor<2x?xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    linalg.yield %e0 : f32
  } -> (tensor<2x?xf32>)
  return %r : tensor<2x?xf32>
}

func.func @not_an_identity(%a: tensor<3x3xf32>, %s: f32) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x3xf32>) outs(%a : tensor<3x3xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    linalg.yield %e0 : f32
  } -> (tensor<3x3xf32>)
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x3xf32>) outs(%a : tensor<3x3xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    linalg.yield %s : f32
  } -> (tensor<3x3xf32>)
  return %r, %t : tensor<3x3xf32>, tensor<3x3xf32>
}

func.func @scalar_into_tensor(%a: tensor<f32>, %s: f32) -> (tensor<f32>) {
  %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%s : f32) outs(%a : tensor<f32>) {
  ^bb0(%e0: f32, %e1: f32):
    linalg.yield %e0 : f32
  } -> (tensor<f32>)
  return %r : tensor<f32>
}

func.func @self_copies(%a: tensor<3xf32>, %m: memref<3xf32>, %n: memref<3xf32>) -> (tensor<3xf32>) {
  %r = linalg.copy ins(%a : tensor<3xf32>) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  linalg.copy ins(%m : memref<3xf32>) outs(%m : memref<3xf32>)
  linalg.copy ins(%m : memref<3xf32>) outs(%n : memref<3xf32>)
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : memref<3xf32>) outs(%n : memref<3xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    linalg.yield %e1 : f32
  }
  return %r : tensor<3xf32>
}

func.func @counter_of_one_trip(%a: tensor<1x4xindex>) -> (tensor<1x4xindex>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%a : tensor<1x4xindex>) {
  ^bb0(%e0: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.addi %i, %j : index
    linalg.yield %k : index
  } -> (tensor<1x4xindex>)
  return %r : tensor<1x4xindex>
}

func.func @reshaped_fills(%s: f32, %a: tensor<?x4x?xf32>, %n: index, %b: tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?x4xf32>, f32) {
  %f = linalg.fill ins(%s : f32) outs(%a : tensor<?x4x?xf32>) -> tensor<?x4x?xf32>
  %r = tensor.collapse_shape %f [[0, 1], [2]] : tensor<?x4x?xf32> into tensor<?x?xf32>
  %g = linalg.fill ins(%s : f32) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  %t = tensor.expand_shape %g [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %e = tensor.extract %g[%n] : tensor<?xf32>
  return %r, %t, %e : tensor<?x?xf32>, tensor<?x4xf32>, f32
}

func.func @concatenated_fills(%s: f32, %u: f32, %a: tensor<?x4xf32>, %b: tensor<3x4xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>) {
  %f = linalg.fill ins(%s : f32) outs(%a : tensor<?x4xf32>) -> tensor<?x4xf32>
  %g = linalg.fill ins(%s : f32) outs(%b : tensor<3x4xf32>) -> tensor<3x4xf32>
  %h = linalg.fill ins(%u : f32) outs(%b : tensor<3x4xf32>) -> tensor<3x4xf32>
  %r = tensor.concat dim(0) %f, %g : (tensor<?x4xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  %t = tensor.concat dim(0) %f, %h : (tensor<?x4xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  return %r, %t : tensor<?x4xf32>, tensor<?x4xf32>
}

func.func @padded_fill(%s: f32, %u: f32, %a: tensor<?x4xf32>, %n: index) -> (tensor<?x?xf32>, tensor<?x8xf32>) {
  %f = linalg.fill ins(%s : f32) outs(%a : tensor<?x4xf32>) -> tensor<?x4xf32>
  %r = tensor.pad %f low[%n, 1] high[2, %n] { ^bb0(%i: index, %j: index): tensor.yield %s : f32 } : tensor<?x4xf32> to tensor<?x?xf32>
  %t = tensor.pad %f low[0, 1] high[2, 3] { ^bb0(%i: index, %j: index): tensor.yield %u : f32 } : tensor<?x4xf32> to tensor<?x8xf32>
  return %r, %t : tensor<?x?xf32>, tensor<?x8xf32>
}

func.func @padding_already_there(%s: f32, %a: tensor<?x?xf32>, %b: tensor<7x3xf32>, %d: tensor<16x16xf32>, %n: index) -> (tensor<16x16xf32>) {
  %f = linalg.fill ins(%s : f32) outs(%d : tensor<16x16xf32>) -> tensor<16x16xf32>
  %p = tensor.pad %a low[%n, 1] high[2, %n] { ^bb0(%i: index, %j: index): tensor.yield %s : f32 } : tensor<?x?xf32> to tensor<8x4xf32>
  %q = tensor.pad %b low[1, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %s : f32 } : tensor<7x3xf32> to tensor<8x4xf32>
  %x = tensor.insert_slice %q into %f[0, %n] [8, 4] [1, 1] : tensor<8x4xf32> into tensor<16x16xf32>
  %y = tensor.insert_slice %p into %x[8, %n] [8, 4] [1, 1] : tensor<8x4xf32> into tensor<16x16xf32>
  %z = tensor.insert_slice %q into %y[4, 0] [8, 4] [1, 1] : tensor<8x4xf32> into tensor<16x16xf32>
  return %z : tensor<16x16xf32>
}

func.func @packed_fill(%s: f32, %u: f32, %a: tensor<7xf32>, %d: tensor<2x4xf32>, %e: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %f = linalg.fill ins(%s : f32) outs(%a : tensor<7xf32>) -> tensor<7xf32>
  %r = linalg.pack %f padding_value(%s : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  %t = linalg.pack %f padding_value(%u : f32) inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<7xf32> -> tensor<2x4xf32>
  return %r, %t : tensor<2x4xf32>, tensor<2x4xf32>
}

func.func @transposes(%a: tensor<2x3x4xf32>, %b: tensor<3x2x4xf32>, %c: tensor<4x3x2xf32>, %v: tensor<2xf32>, %w: tensor<2xf32>) -> (tensor<4x3x2xf32>, tensor<2xf32>) {
  %x = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x2x4xf32>) permutation = [1, 0, 2]
  %y = linalg.transpose ins(%x : tensor<3x2x4xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [2, 0, 1]
  %z = linalg.transpose ins(%v : tensor<2xf32>) outs(%w : tensor<2xf32>) permutation = [0]
  return %y, %z : tensor<4x3x2xf32>, tensor<2xf32>
}

func.func @broadcasts(%a: tensor<3xf32>, %b: tensor<2x3xf32>, %c: tensor<2x4x3x5xf32>, %d: tensor<3xf32>) -> (tensor<2x4x3x5xf32>, tensor<3xf32>) {
  %x = linalg.broadcast ins(%a : tensor<3xf32>) outs(%b : tensor<2x3xf32>) dimensions = [0]
  %y = linalg.broadcast ins(%x : tensor<2x3xf32>) outs(%c : tensor<2x4x3x5xf32>) dimensions = [3, 1]
  %z = linalg.broadcast ins(%a : tensor<3xf32>) outs(%d : tensor<3xf32>) dimensions = []
  return %y, %z : tensor<2x4x3x5xf32>, tensor<3xf32>
}

func.func @transposed_broadcast(%a: tensor<?x4x?xf32>, %b: tensor<?x3x4x5x?xf32>, %c: tensor<5x?x3x?x4xf32>, %v: tensor<2xf32>, %m: tensor<2x4xf32>, %n: tensor<4x2xf32>) -> (tensor<5x?x3x?x4xf32>, tensor<4x2xf32>) {
  %x = linalg.broadcast ins(%a : tensor<?x4x?xf32>) outs(%b : tensor<?x3x4x5x?xf32>) dimensions = [1, 3]
  %y = linalg.transpose ins(%x : tensor<?x3x4x5x?xf32>) outs(%c : tensor<5x?x3x?x4xf32>) permutation = [3, 4, 1, 0, 2]
  %p = linalg.broadcast ins(%v : tensor<2xf32>) outs(%m : tensor<2x4xf32>) dimensions = [1]
  %q = linalg.transpose ins(%p : tensor<2x4xf32>) outs(%n : tensor<4x2xf32>) permutation = [1, 0]
  return %y, %q : tensor<5x?x3x?x4xf32>, tensor<4x2xf32>
}

func.func @packed_splats(%d: tensor<2x4xf32>, %e: tensor<?x4xf32>, %p: tensor<7xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<?x4xf32>, tensor<7xf32>) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %a = arith.constant dense<1.0> : tensor<7xf32>
  %b = arith.constant dense<1.0> : tensor<2x4xf32>
  %r = linalg.pack %a padding_value(%one : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  %s = linalg.pack %a padding_value(%two : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  %t = linalg.pack %a padding_value(%one : f32) inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<7xf32> -> tensor<?x4xf32>
  %u = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<2x4xf32> -> tensor<7xf32>
  return %r, %s, %t, %u : tensor<2x4xf32>, tensor<2x4xf32>, tensor<?x4xf32>, tensor<7xf32>
}

func.func @needless_padding(%s: f32, %n: index, %a: tensor<8xf32>, %d: tensor<2x4xf32>, %e: tensor<?x?xf32>) -> (tensor<2x4xf32>, tensor<?x?xf32>) {
  %r = linalg.pack %a padding_value(%s : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  %t = linalg.pack %a padding_value(%s : f32) inner_dims_pos = [0] inner_tiles = [%n] into %e : tensor<8xf32> -> tensor<?x?xf32>
  return %r, %t : tensor<2x4xf32>, tensor<?x?xf32>
}

func.func @untiled_sizes(%s: f32, %a: tensor<?x5x?xf32>, %d: tensor<7x?x?x4xf32>) -> (tensor<7x?x?x4xf32>, tensor<?x5x?xf32>) {
  %r = linalg.pack %a padding_value(%s : f32) outer_dims_perm = [2, 0, 1] inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?x5x?xf32> -> tensor<7x?x?x4xf32>
  %t = linalg.unpack %d outer_dims_perm = [2, 0, 1] inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<7x?x?x4xf32> -> tensor<?x5x?xf32>
  return %r, %t : tensor<7x?x?x4xf32>, tensor<?x5x?xf32>
}

func.func @tile_from_cast(%s: f32, %a: tensor<7x?xi32>, %d: tensor<1x1x8x1xi32>, %z: i32) -> (tensor<1x1x?x1xi32>, tensor<7x?xi32>) {
  %c8 = arith.constant 8 : index
  %x = tensor.cast %d : tensor<1x1x8x1xi32> to tensor<1x1x?x1xi32>
  %r = linalg.pack %a padding_value(%z : i32) inner_dims_pos = [0, 1] inner_tiles = [%c8, 1] into %x : tensor<7x?xi32> -> tensor<1x1x?x1xi32>
  %t = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [%c8, 1] into %a : tensor<1x1x?x1xi32> -> tensor<7x?xi32>
  return %r, %t : tensor<1x1x?x1xi32>, tensor<7x?xi32>
}

func.func @round_trips(%n: index, %a: tensor<8x8xf32>, %d: tensor<2x2x4x4xf32>, %e: tensor<?x8x?xf32>, %o: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) {
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %e : tensor<8x8xf32> -> tensor<?x8x?xf32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [%n] into %o : tensor<?x8x?xf32> -> tensor<8x8xf32>
  %u = linalg.unpack %d inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %o : tensor<2x2x4x4xf32> -> tensor<8x8xf32>
  %s = linalg.pack %u outer_dims_perm = [0, 1] inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %d : tensor<8x8xf32> -> tensor<2x2x4x4xf32>
  %t = linalg.pack %u inner_dims_pos = [1, 0] inner_tiles = [4, 4] into %d : tensor<8x8xf32> -> tensor<2x2x4x4xf32>
  %v = linalg.pack %u outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %d : tensor<8x8xf32> -> tensor<2x2x4x4xf32>
  return %r, %s, %t, %v : tensor<8x8xf32>, tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>
}

func.func @sliced_unpacks(%d: tensor<3x2x4xf32>, %o: tensor<3x8xf32>, %n: index) -> (tensor<3x5xf32>, tensor<3x4xf32>, tensor<3x7xf32>) {
  %a = linalg.unpack %d inner_dims_pos = [1] inner_tiles = [4] into %o : tensor<3x2x4xf32> -> tensor<3x8xf32>
  %r = tensor.extract_slice %a[0, 0] [3, 5] [1, 1] : tensor<3x8xf32> to tensor<3x5xf32>
  %b = linalg.unpack %d inner_dims_pos = [1] inner_tiles = [4] into %o : tensor<3x2x4xf32> -> tensor<3x8xf32>
  %s = tensor.extract_slice %b[0, 0] [3, 4] [1, 1] : tensor<3x8xf32> to tensor<3x4xf32>
  %e = linalg.unpack %d inner_dims_pos = [1] inner_tiles = [4] into %o : tensor<3x2x4xf32> -> tensor<3x8xf32>
  %u = tensor.extract_slice %e[0, 1] [3, 7] [1, 1] : tensor<3x8xf32> to tensor<3x7xf32>
  return %r, %s, %u : tensor<3x5xf32>, tensor<3x4xf32>, tensor<3x7xf32>
}

func.func @size_of_result(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %s: f32) -> (index) {
  %c0 = arith.constant 0 : index
  %f = linalg.fill ins(%s : f32) outs(%b : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.matmul ins(%a, %a : tensor<?x?xf32>, tensor<?x?xf32>) outs(%f : tensor<?x?xf32>) -> tensor<?x?xf32>
  %d = tensor.dim %r, %c0 : tensor<?x?xf32>
  return %d : index
}

// -----

// CASE: linalg-fuse
// ARGS: --linalg-fuse-elementwise-ops
// MATCH: canonical
func.func @tidies_up(%a: tensor<6x4xf32>, %b: tensor<24xf32>) -> (tensor<24xf32>, tensor<24xf32>) {
  %cut = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %flat = tensor.collapse_shape %cut [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %empty = tensor.empty() : tensor<24xf32>
  %same = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%b : tensor<24xf32>) outs(%empty : tensor<24xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    linalg.yield %e0 : f32
  } -> tensor<24xf32>
  return %flat, %same : tensor<24xf32>, tensor<24xf32>
}
func.func @chain(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?xf32>) -> (tensor<?xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = arith.addf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<?x?xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%c, %x, %a : tensor<?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32, %e3: f32):
    %v = arith.mulf %e0, %e1 : f32
    %w = arith.subf %v, %e2 : f32
    linalg.yield %w : f32
  } -> (tensor<?x?xf32>)
  %z = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%y : tensor<?x?xf32>) outs(%c : tensor<?xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.addf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<?xf32>)
  return %z : tensor<?xf32>
}

func.func @two_uses(%a: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = math.exp %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.negf %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  return %x, %y : tensor<4xf32>, tensor<4xf32>
}

func.func @used_twice_by_one(%a: tensor<4xf32>) -> (tensor<4xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = math.exp %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = arith.mulf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  return %y : tensor<4xf32>
}

func.func @reduction_stays(%a: tensor<4x4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.addf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.negf %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  return %y : tensor<4xf32>
}

func.func @counters(%a: tensor<3x4xindex>, %b: tensor<4x5x3xindex>) -> (tensor<4x5x3xindex>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x4xindex>) outs(%a : tensor<3x4xindex>) {
  ^bb0(%e0: index, %e1: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %v = arith.addi %e0, %i : index
    %w = arith.muli %v, %j : index
    linalg.yield %w : index
  } -> (tensor<3x4xindex>)
  %y = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<3x4xindex>) outs(%b : tensor<4x5x3xindex>) {
  ^bb0(%e0: index, %e1: index):
    %j = linalg.index 1 : index
    %v = arith.subi %e0, %j : index
    linalg.yield %v : index
  } -> (tensor<4x5x3xindex>)
  return %y : tensor<4x5x3xindex>
}

func.func @window(%a: tensor<8xindex>, %w: tensor<3xindex>, %b: tensor<6xindex>) -> (tensor<6xindex>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<8xindex>) outs(%a : tensor<8xindex>) {
  ^bb0(%e0: index, %e1: index):
    %i = linalg.index 0 : index
    %v = arith.addi %e0, %i : index
    linalg.yield %v : index
  } -> (tensor<8xindex>)
  %y = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<8xindex>, tensor<3xindex>) outs(%b : tensor<6xindex>) {
  ^bb0(%e0: index, %e1: index, %e2: index):
    %v = arith.muli %e0, %e1 : index
    %u = arith.addi %v, %e2 : index
    linalg.yield %u : index
  } -> (tensor<6xindex>)
  return %y : tensor<6xindex>
}

func.func @only_source_of_a_range(%s: f32, %a: tensor<4x5xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%s : f32) outs(%a : tensor<4x5xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = math.exp %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<4x5xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x5xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.addf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  return %y : tensor<4xf32>
}

func.func @init_gives_a_range(%a: tensor<4xindex>, %b: tensor<5xindex>) -> (tensor<5xindex>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%a : tensor<4xindex>) {
  ^bb0(%e0: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> (tensor<4xindex>)
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xindex>) outs(%b : tensor<5xindex>) {
  ^bb0(%e0: index, %e1: index):
    %v = arith.muli %e0, %e0 : index
    linalg.yield %v : index
  } -> (tensor<5xindex>)
  return %y : tensor<5xindex>
}

func.func @init_is_read(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.addf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.negf %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  return %y : tensor<4xf32>
}

func.func @second_result(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>) {
  %x, %z = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%b, %a : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = math.exp %e0 : f32
    %w = math.log %e0 : f32
    linalg.yield %v, %w : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%z : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.negf %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  return %y : tensor<4xf32>
}

func.func @rank_zero(%a: tensor<f32>, %t: tensor<4xf32>, %i: index) -> (tensor<4xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%a : tensor<f32>) outs(%a : tensor<f32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = tensor.extract %t[%i] : tensor<4xf32>
    %w = arith.addf %v, %e0 : f32
    linalg.yield %w : f32
  } -> (tensor<f32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %t : tensor<f32>, tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = arith.mulf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  return %y : tensor<4xf32>
}

func.func @constants(%a: tensor<?xf32>, %n: tensor<4xi32>) -> (tensor<?xf32>, tensor<4xi32>) {
  %c = arith.constant dense<2.0> : tensor<f32>
  %d = arith.constant 3.0 : f32
  %k = arith.constant dense<7> : tensor<4xi32>
  %x = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%c, %a, %d : tensor<f32>, tensor<?xf32>, f32) outs(%a : tensor<?xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32, %e3: f32):
    %v = arith.mulf %e0, %e1 : f32
    %w = arith.addf %v, %e2 : f32
    linalg.yield %w : f32
  } -> (tensor<?xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%k, %n : tensor<4xi32>, tensor<4xi32>) outs(%n : tensor<4xi32>) {
  ^bb0(%e0: i32, %e1: i32, %e2: i32):
    %v = arith.muli %e0, %e1 : i32
    linalg.yield %v : i32
  } -> (tensor<4xi32>)
  return %x, %y : tensor<?xf32>, tensor<4xi32>
}

func.func @fills(%s: f32, %a: tensor<?x?xf32>, %b: tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?xf32>) {
  %f = linalg.fill ins(%s : f32) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%f, %a : tensor<?x?xf32>, tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = arith.mulf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<?x?xf32>)
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%f : tensor<?x?xf32>) outs(%b : tensor<?xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.addf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<?xf32>)
  return %x, %y : tensor<?x?xf32>, tensor<?xf32>
}

func.func @unused_operands(%a: tensor<4xf32>, %b: tensor<4xf32>, %m: memref<4xf32>, %n: memref<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %x, %y, %z, %u = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a, %b, %a : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) outs(%b, %b, %a, %a : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32, %e3: f32, %e4: f32, %e5: f32, %e6: f32):
    %v = arith.mulf %e0, %e2 : f32
    %w = arith.addf %e5, %v : f32
    linalg.yield %v, %v, %w, %e6 : f32, f32, f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m, %m : memref<4xf32>, memref<4xf32>) outs(%n : memref<4xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = arith.mulf %e0, %e1 : f32
    linalg.yield %v : f32
  }
  return %x, %y : tensor<4xf32>, tensor<4xf32>
}

func.func @repeated_result(%a: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %x, %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%e, %e : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = arith.negf %e0 : f32
    linalg.yield %v, %v : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %x, %y : tensor<4xf32>, tensor<4xf32>
}

func.func @constant_transposes(%a: tensor<3x2xi32>, %b: tensor<2x1x3xf32>) -> (tensor<3x2xi32>, tensor<2x1x3xf32>) {
  %c = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = arith.constant dense<[[[1.0], [2.0]], [[3.0], [4.0]], [[5.0], [6.0]]]> : tensor<3x2x1xf32>
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%c : tensor<2x3xi32>) outs(%a : tensor<3x2xi32>) {
  ^bb0(%e0: i32, %e1: i32):
    linalg.yield %e0 : i32
  } -> (tensor<3x2xi32>)
  %y = linalg.transpose ins(%d : tensor<3x2x1xf32>) outs(%b : tensor<2x1x3xf32>) permutation = [1, 2, 0]
  return %x, %y : tensor<3x2xi32>, tensor<2x1x3xf32>
}

func.func @collapse_sinks(%a: tensor<?x4x?xf32>, %b: tensor<?x?xf32>, %s: f32) -> (tensor<?x?xf32>) {
  %c = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x4x?xf32> into tensor<?x?xf32>
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%c, %b, %s : tensor<?x?xf32>, tensor<?x?xf32>, f32) outs(%b : tensor<?x?xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32, %e3: f32):
    %v = arith.mulf %e0, %e1 : f32
    %w = arith.addf %v, %e2 : f32
    linalg.yield %w : f32
  } -> (tensor<?x?xf32>)
  return %x : tensor<?x?xf32>
}

func.func @collapse_into_reduction(%a: tensor<2x3x5xindex>, %b: tensor<5xindex>) -> (tensor<5xindex>) {
  %c = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x5xindex> into tensor<6x5xindex>
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%c : tensor<6x5xindex>) outs(%b : tensor<5xindex>) {
  ^bb0(%e0: index, %e1: index):
    %i = linalg.index 0 : index
    %v = arith.muli %e0, %i : index
    %w = arith.addi %v, %e1 : index
    linalg.yield %w : index
  } -> (tensor<5xindex>)
  return %x : tensor<5xindex>
}

func.func @collapse_into_named_ops(%a: tensor<2x3x5xf32>, %b: tensor<5x6xf32>, %c: tensor<6x6xf32>, %o: tensor<2x3x5xf32>, %d: tensor<6x5xf32>, %e: tensor<2x3x5xf32>) -> (tensor<6x6xf32>, tensor<5x6xf32>, tensor<6x5xf32>) {
  %x = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x5xf32> into tensor<6x5xf32>
  %r = linalg.matmul ins(%x, %b : tensor<6x5xf32>, tensor<5x6xf32>) outs(%c : tensor<6x6xf32>) -> tensor<6x6xf32>
  %y = tensor.collapse_shape %o [[0, 1], [2]] : tensor<2x3x5xf32> into tensor<6x5xf32>
  %s = linalg.transpose ins(%y : tensor<6x5xf32>) outs(%b : tensor<5x6xf32>) permutation = [1, 0]
  %z = tensor.collapse_shape %e [[0, 1], [2]] : tensor<2x3x5xf32> into tensor<6x5xf32>
  %t = linalg.copy ins(%z : tensor<6x5xf32>) outs(%d : tensor<6x5xf32>) -> tensor<6x5xf32>
  return %r, %s, %t : tensor<6x6xf32>, tensor<5x6xf32>, tensor<6x5xf32>
}

func.func @expand_rises(%a: tensor<?x?xindex>, %n: index, %m: index) -> (tensor<?x4x?x5xindex>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xindex>) outs(%a : tensor<?x?xindex>) {
  ^bb0(%e0: index, %e1: index):
    %j = linalg.index 1 : index
    %v = arith.addi %e0, %j : index
    linalg.yield %v : index
  } -> (tensor<?x?xindex>)
  %k = arith.addi %n, %m : index
  %r = tensor.expand_shape %x [[0], [1, 2, 3]] output_shape [%n, 4, %k, 5] : tensor<?x?xindex> into tensor<?x4x?x5xindex>
  return %r : tensor<?x4x?x5xindex>
}

func.func @across_a_reshape(%a: tensor<2x6xf32>, %b: tensor<12xf32>, %c: tensor<4x3xf32>) -> (tensor<12xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x6xf32>) outs(%a : tensor<2x6xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = math.exp %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<2x6xf32>)
  %y = tensor.collapse_shape %x [[0, 1]] : tensor<2x6xf32> into tensor<12xf32>
  %z = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%y, %b : tensor<12xf32>, tensor<12xf32>) outs(%b : tensor<12xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = arith.mulf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<12xf32>)
  return %z : tensor<12xf32>
}

func.func @two_reshapes(%a: tensor<2x3x?xf32>, %n: index) -> (tensor<6x?x4xf32>) {
  %y = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x?xf32> into tensor<6x?xf32>
  %z = tensor.expand_shape %y [[0], [1, 2]] output_shape [6, %n, 4] : tensor<6x?xf32> into tensor<6x?x4xf32>
  return %z : tensor<6x?x4xf32>
}

func.func @collapse_then_pad(%a: tensor<2x3x?xf32>, %s: f32, %n: index) -> (tensor<6x?xf32>) {
  %y = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x?xf32> into tensor<6x?xf32>
  %p = tensor.pad %y low[0, %n] high[0, 2] { ^bb0(%i: index, %j: index): tensor.yield %s : f32 } : tensor<6x?xf32> to tensor<6x?xf32>
  return %p : tensor<6x?xf32>
}

func.func @pad_then_expand(%b: tensor<6x5xf32>, %s: f32) -> (tensor<2x3x8xf32>) {
  %q = tensor.pad %b low[0, 1] high[0, 2] { ^bb0(%i: index, %j: index): tensor.yield %s : f32 } : tensor<6x5xf32> to tensor<6x8xf32>
  %z = tensor.expand_shape %q [[0, 1], [2]] output_shape [2, 3, 8] : tensor<6x8xf32> into tensor<2x3x8xf32>
  return %z : tensor<2x3x8xf32>
}

func.func @unit_dimensions(%a: tensor<1x1xf32>, %b: tensor<5xf32>) -> (tensor<5xf32>) {
  %y = tensor.collapse_shape %a [] : tensor<1x1xf32> into tensor<f32>
  %z = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%y, %b : tensor<f32>, tensor<5xf32>) outs(%b : tensor<5xf32>) {
  ^bb0(%e0: f32, %e1: f32, %e2: f32):
    %v = arith.mulf %e0, %e1 : f32
    linalg.yield %v : f32
  } -> (tensor<5xf32>)
  return %z : tensor<5xf32>
}

// -----

// CASE: linalg-loops
// ARGS: --convert-linalg-to-loops
// MATCH: canonical
func.func @products(%a: memref<?x?xf32>, %b: memref<?x4xf32, strided<[?, 1], offset: ?>>, %c: memref<?x4xf32>, %v: memref<?xf32>, %s: memref<f32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x4xf32, strided<[?, 1], offset: ?>>) outs(%c : memref<?x4xf32>)
  linalg.dot ins(%v, %v : memref<?xf32>, memref<?xf32>) outs(%s : memref<f32>)
  linalg.copy ins(%s : memref<f32>) outs(%s : memref<f32>)
  return
}

func.func @windows(%a: memref<?x?x?xf32>, %w: memref<?xf32>, %c: memref<?x?x?xf32>, %v: memref<?x?xf32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>} ins(%a, %w : memref<?x?x?xf32>, memref<?xf32>) outs(%c : memref<?x?x?xf32>)
  linalg.conv_2d ins(%v, %v : memref<?x?xf32>, memref<?x?xf32>) outs(%v : memref<?x?xf32>)
  return
}

func.func @counters(%a: memref<?x?xindex>, %b: memref<?x?x?xindex>, %s: index) {
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> ()>, affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (2, k, i + j)>], iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%a, %s : memref<?x?xindex>, index) outs(%b, %b : memref<?x?x?xindex>, memref<?x?x?xindex>) {
  ^bb0(%e0: index, %e1: index, %e2: index, %e3: index):
    %j = linalg.index 1 : index
    %v = arith.addi %e0, %j : index
    %w = arith.muli %e3, %e1 : index
    linalg.yield %v, %w : index, index
  }
  return
}

func.func @rearrangements(%a: memref<?x3xf32>, %b: memref<3x?xf32>, %v: memref<3xf32>, %s: f32, %t: tensor<3xf32>) -> (tensor<3xf32>) {
  linalg.transpose ins(%a : memref<?x3xf32>) outs(%b : memref<3x?xf32>) permutation = [1, 0]
  linalg.broadcast ins(%v : memref<3xf32>) outs(%a : memref<?x3xf32>) dimensions = [0]
  linalg.reduce { arith.addf } ins(%b : memref<3x?xf32>) outs(%v : memref<3xf32>) dimensions = [1]
  linalg.map { math.exp } ins(%v : memref<3xf32>) outs(%v : memref<3xf32>)
  %r = linalg.fill ins(%s : f32) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

func.func @views(%m: memref<?xi8>, %n: index, %s: f32) {
  %c0 = arith.constant 0 : index
  %v = memref.view %m[%c0][%n, %n] : memref<?xi8> to memref<?x?xf32>
  linalg.fill ins(%s : f32) outs(%v : memref<?x?xf32>)
  return
}

// -----

// CASE: linalg-parallel-loops
// ARGS: --convert-linalg-to-parallel-loops
// MATCH: canonical
func.func @counters(%a: memref<?x?xindex>, %b: memref<?x?x?xindex>, %s: index) {
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> ()>, affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (2, k, i + j)>], iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%a, %s : memref<?x?xindex>, index) outs(%b, %b : memref<?x?x?xindex>, memref<?x?x?xindex>) {
  ^bb0(%e0: index, %e1: index, %e2: index, %e3: index):
    %j = linalg.index 1 : index
    %v = arith.addi %e0, %j : index
    %w = arith.muli %e3, %e1 : index
    linalg.yield %v, %w : index, index
  }
  return
}

// -----

// CASE: linalg-generalize
// ARGS: --linalg-generalize-named-ops
// MATCH: canonical
func.func @rearrangements(%a: memref<?x3xf32>, %b: memref<3x?xf32>, %v: memref<3xf32>, %s: f32, %t: tensor<3xf32>) -> (tensor<3xf32>) {
  linalg.transpose ins(%a : memref<?x3xf32>) outs(%b : memref<3x?xf32>) permutation = [1, 0]
  linalg.broadcast ins(%v : memref<3xf32>) outs(%a : memref<?x3xf32>) dimensions = [0]
  linalg.reduce { arith.addf } ins(%b : memref<3x?xf32>) outs(%v : memref<3xf32>) dimensions = [1]
  linalg.map { math.exp } ins(%v : memref<3xf32>) outs(%v : memref<3xf32>)
  %r = linalg.fill ins(%s : f32) outs(%t : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CASE: linalg-elementwise
// ARGS: --allow-unregistered-dialect --convert-elementwise-to-linalg
// MATCH: canonical
func.func @arithmetic(%a: tensor<?x3xf32>, %b: tensor<?x3xf32>, %z: tensor<f32>, %c: i1, %i: tensor<?xi8>, %u: tensor<*xf32>) -> (tensor<?x3xf32>, tensor<f32>, tensor<?x3xf32>, tensor<?xi32>, tensor<?xindex>, tensor<?xi8>, tensor<*xf32>) {
  %x = arith.addf %a, %b fastmath<fast> : tensor<?x3xf32>
  %y = math.exp %z : tensor<f32>
  %p = arith.cmpf olt, %a, %b : tensor<?x3xf32>
  %s = arith.select %c, %a, %b : tensor<?x3xf32>
  %e = arith.extsi %i : tensor<?xi8> to tensor<?xi32>
  %k = arith.index_cast %i : tensor<?xi8> to tensor<?xindex>
  %l, %h = arith.mulsi_extended %i, %i : tensor<?xi8>
  %n = arith.negf %u : tensor<*xf32>
  "use"(%p, %h) : (tensor<?x3xi1>, tensor<?xi8>) -> ()
  return %x, %y, %s, %e, %k, %l, %n : tensor<?x3xf32>, tensor<f32>, tensor<?x3xf32>, tensor<?xi32>, tensor<?xindex>, tensor<?xi8>, tensor<*xf32>
}
