// CASE: structured
// ARGS: --transform-interpreter
// MATCH: canonical
!any = !transform.any_op
func.func @masked(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %a2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%a2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @asserted_sizes(%a0: memref<8x4xf32>, %a1: memref<4x?xf32>, %a2: memref<8x?xf32>) {
  linalg.matmul ins(%a0, %a1 : memref<8x4xf32>, memref<4x?xf32>) outs(%a2 : memref<8x?xf32>)
  return
}
func.func @contraction(%a0: tensor<?x?xf16>, %a1: tensor<?x?xf16>, %a2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a0, %a1 : tensor<?x?xf16>, tensor<?x?xf16>) outs(%a2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @transposed_contraction(%a0: tensor<4x8xf32>, %a1: tensor<16x4xf32>, %a2: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %r = linalg.matmul indexing_maps = [affine_map<(m,n,k)->(k,m)>, affine_map<(m,n,k)->(n,k)>, affine_map<(m,n,k)->(m,n)>] ins(%a0, %a1 : tensor<4x8xf32>, tensor<16x4xf32>) outs(%a2 : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
func.func @size_from_param(%a0: tensor<?xf32>, %a1: tensor<?xf32>, %a2: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a0, %a1 : tensor<?xf32>, tensor<?xf32>) outs(%a2 : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @rank_zero(%a0: f32, %a1: tensor<f32>) -> tensor<f32> {
  %r = linalg.fill ins(%a0 : f32) outs(%a1 : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
func.func @permuted(%a0: tensor<5x1x3xf32>, %a1: tensor<f32>, %a2: tensor<4x5x3xf32>) -> tensor<4x5x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k) -> (k,0,i)>, affine_map<(i,j,k) -> ()>, affine_map<(i,j,k) -> (j,k,i)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%a0, %a1 : tensor<5x1x3xf32>, tensor<f32>) outs(%a2 : tensor<4x5x3xf32>) {
  ^bb0(%x0: f32, %x1: f32, %x2: f32):
    %y = arith.addf %x0, %x1 : f32
    linalg.yield %y : f32
  } -> tensor<4x5x3xf32>
  return %r : tensor<4x5x3xf32>
}
func.func @counters(%a0: tensor<3x4xindex>, %n: index) -> tensor<3x4xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<3x4xindex>) {
  ^bb0(%x0: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %y = affine.apply affine_map<(a,b)[s]->(a*2+b mod 3+s)>(%i,%j)[%n]
    linalg.yield %y : index
  } -> tensor<3x4xindex>
  return %r : tensor<3x4xindex>
}
func.func @broadcasts(%a0: memref<3x2xf32>, %a1: memref<5xf32>, %a2: memref<4x2x3xf32>, %a3: memref<2x3x4x5xf32>, %s: f32) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k,l) -> (j,i)>, affine_map<(i,j,k,l) -> (l)>, affine_map<(i,j,k,l) -> (k,i,j)>, affine_map<(i,j,k,l) -> (i,j,k,l)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%a0, %a1, %a2 : memref<3x2xf32>, memref<5xf32>, memref<4x2x3xf32>) outs(%a3 : memref<2x3x4x5xf32>) {
  ^bb0(%x0: f32, %x1: f32, %x2: f32, %x3: f32):
    %c = arith.constant 2.0 : f32
    %d = arith.addf %c, %s : f32
    %m = arith.mulf %x0, %d : f32
    %b = arith.cmpf ogt, %x1, %m : f32
    %e = math.exp %x2 : f32
    %y = arith.select %b, %e, %s : f32
    linalg.yield %y : f32
  }
  return
}
func.func @transposed_sum(%a0: tensor<3x2xf32>, %a1: tensor<5x4xf32>, %a2: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k,l) -> (j,k)>, affine_map<(i,j,k,l) -> (l,i)>, affine_map<(i,j,k,l) -> (l,i)>], iterator_types = ["parallel", "reduction", "reduction", "parallel"]} ins(%a0, %a1 : tensor<3x2xf32>, tensor<5x4xf32>) outs(%a2 : tensor<5x4xf32>) {
  ^bb0(%x0: f32, %x1: f32, %x2: f32):
    %e = math.exp %x0 : f32
    %f = math.exp %x1 : f32
    %m = arith.addf %e, %f : f32
    %y = arith.addf %m, %x2 : f32
    linalg.yield %y : f32
  } -> tensor<5x4xf32>
  return %r : tensor<5x4xf32>
}
func.func @kept_dimension(%a0: tensor<4x4xi32>, %a1: tensor<4x1xi32>) -> tensor<4x1xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>, affine_map<(i,j) -> (i,0)>], iterator_types = ["parallel", "reduction"]} ins(%a0 : tensor<4x4xi32>) outs(%a1 : tensor<4x1xi32>) {
  ^bb0(%x0: i32, %x1: i32):
    %y = arith.addi %x0, %x1 : i32
    linalg.yield %y : i32
  } -> tensor<4x1xi32>
  return %r : tensor<4x1xi32>
}
func.func @map(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.map { arith.addf } ins(%a, %a : tensor<8xf32>, tensor<8xf32>) outs(%b : tensor<8xf32>)
  return %r : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %size = transform.param.constant 4 : i64 -> !transform.param<i64>
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "masked"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.matmul"]} in %f0 : (!any) -> !any
    transform.structured.vectorize %op0 vector_sizes [8, [16], 4] : !any
    %f1 = transform.structured.match ops{["func.func"]} attributes{sym_name = "asserted_sizes"} in %root : (!any) -> !any
    %op1 = transform.structured.match ops{["linalg.matmul"]} in %f1 : (!any) -> !any
    transform.structured.vectorize %op1 vector_sizes [8, [16], 4] {assume_dynamic_dims_match_vec_sizes} : !any
    %f2 = transform.structured.match ops{["func.func"]} attributes{sym_name = "contraction"} in %root : (!any) -> !any
    %op2 = transform.structured.match ops{["linalg.matmul"]} in %f2 : (!any) -> !any
    transform.structured.vectorize %op2 vector_sizes [8, 16, 4] {create_named_contraction} : !any
    %f3 = transform.structured.match ops{["func.func"]} attributes{sym_name = "transposed_contraction"} in %root : (!any) -> !any
    %op3 = transform.structured.match ops{["linalg.matmul"]} in %f3 : (!any) -> !any
    transform.structured.vectorize %op3 {create_named_contraction} : !any
    %f4 = transform.structured.match ops{["func.func"]} attributes{sym_name = "size_from_param"} in %root : (!any) -> !any
    %op4 = transform.structured.match ops{["linalg.dot"]} in %f4 : (!any) -> !any
    transform.structured.vectorize %op4 vector_sizes [%size] : !any, !transform.param<i64>
    %f5 = transform.structured.match ops{["func.func"]} attributes{sym_name = "rank_zero"} in %root : (!any) -> !any
    %op5 = transform.structured.match ops{["linalg.fill"]} in %f5 : (!any) -> !any
    transform.structured.vectorize %op5 : !any
    %f6 = transform.structured.match ops{["func.func"]} attributes{sym_name = "permuted"} in %root : (!any) -> !any
    %op6 = transform.structured.match ops{["linalg.generic"]} in %f6 : (!any) -> !any
    transform.structured.vectorize %op6 vector_sizes [4,4,8] : !any
    %f7 = transform.structured.match ops{["func.func"]} attributes{sym_name = "counters"} in %root : (!any) -> !any
    %op7 = transform.structured.match ops{["linalg.generic"]} in %f7 : (!any) -> !any
    transform.structured.vectorize %op7 : !any
    %f8 = transform.structured.match ops{["func.func"]} attributes{sym_name = "broadcasts"} in %root : (!any) -> !any
    %op8 = transform.structured.match ops{["linalg.generic"]} in %f8 : (!any) -> !any
    transform.structured.vectorize %op8 : !any
    %f9 = transform.structured.match ops{["func.func"]} attributes{sym_name = "transposed_sum"} in %root : (!any) -> !any
    %op9 = transform.structured.match ops{["linalg.generic"]} in %f9 : (!any) -> !any
    transform.structured.vectorize %op9 : !any
    %f10 = transform.structured.match ops{["func.func"]} attributes{sym_name = "kept_dimension"} in %root : (!any) -> !any
    %op10 = transform.structured.match ops{["linalg.generic"]} in %f10 : (!any) -> !any
    transform.structured.vectorize %op10 : !any
    %f11 = transform.structured.match ops{["func.func"]} attributes{sym_name = "map"} in %root : (!any) -> !any
    %op11 = transform.structured.match ops{["linalg.map"]} in %f11 : (!any) -> !any
    transform.structured.vectorize %op11 : !any
    transform.yield
  }
}
// -----
// CASE: lookups
// ARGS: --transform-interpreter
// MATCH: canonical
!any = !transform.any_op
func.func @one_element(%a0: tensor<1x3xf32>, %t: tensor<80x16xf32>, %n: index) -> tensor<1x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<1x3xf32>) {
  ^bb0(%x0: f32):
    %y = tensor.extract %t[%n, %n] : tensor<80x16xf32>
    linalg.yield %y : f32
  } -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
func.func @masked_row(%a0: tensor<1x3xf32>, %t: tensor<80x16xf32>, %n: index) -> tensor<1x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<1x3xf32>) {
  ^bb0(%x0: f32):
    %j = linalg.index 1 : index
    %k = arith.addi %j, %n : index
    %y = tensor.extract %t[%n, %k] : tensor<80x16xf32>
    linalg.yield %y : f32
  } -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
func.func @row(%a0: tensor<1x4xf32>, %t: tensor<80x16xf32>, %n: index) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<1x4xf32>) {
  ^bb0(%x0: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.addi %i, %n : index
    %y = tensor.extract %t[%k, %j] : tensor<80x16xf32>
    linalg.yield %y : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @column(%a0: tensor<4x1xf32>, %t: tensor<80x16xf32>, %n: index) -> tensor<4x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<4x1xf32>) {
  ^bb0(%x0: f32):
    %i = linalg.index 0 : index
    %y = tensor.extract %t[%n, %i] : tensor<80x16xf32>
    linalg.yield %y : f32
  } -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}
func.func @masked_gather(%a0: tensor<?x?xf32>, %t: tensor<80x16xf32>, %n: index) -> tensor<?x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<?x?xf32>) {
  ^bb0(%x0: f32):
    %i = linalg.index 0 : index
    %y = tensor.extract %t[%i, %n] : tensor<80x16xf32>
    linalg.yield %y : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @indirect(%a0: tensor<4x3xi32>, %a1: tensor<4x3xf32>, %t: tensor<9xf32>) -> tensor<4x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>, affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} ins(%a0 : tensor<4x3xi32>) outs(%a1 : tensor<4x3xf32>) {
  ^bb0(%x0: i32, %x1: f32):
    %i = arith.index_cast %x0 : i32 to index
    %y = tensor.extract %t[%i] : tensor<9xf32>
    linalg.yield %y : f32
  } -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
func.func @rank_zero(%a0: tensor<2x4xf32>, %t: tensor<f32>) -> tensor<2x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<2x4xf32>) {
  ^bb0(%x0: f32):
    %y = tensor.extract %t[] : tensor<f32>
    linalg.yield %y : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "one_element"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.generic"]} in %f0 : (!any) -> !any
    transform.structured.vectorize %op0 vector_sizes [1,4] {vectorize_nd_extract} : !any
    %f1 = transform.structured.match ops{["func.func"]} attributes{sym_name = "masked_row"} in %root : (!any) -> !any
    %op1 = transform.structured.match ops{["linalg.generic"]} in %f1 : (!any) -> !any
    transform.structured.vectorize %op1 vector_sizes [1,4] {vectorize_nd_extract} : !any
    %f2 = transform.structured.match ops{["func.func"]} attributes{sym_name = "row"} in %root : (!any) -> !any
    %op2 = transform.structured.match ops{["linalg.generic"]} in %f2 : (!any) -> !any
    transform.structured.vectorize %op2 {vectorize_nd_extract} : !any
    %f3 = transform.structured.match ops{["func.func"]} attributes{sym_name = "column"} in %root : (!any) -> !any
    %op3 = transform.structured.match ops{["linalg.generic"]} in %f3 : (!any) -> !any
    transform.structured.vectorize %op3 {vectorize_nd_extract} : !any
    %f4 = transform.structured.match ops{["func.func"]} attributes{sym_name = "masked_gather"} in %root : (!any) -> !any
    %op4 = transform.structured.match ops{["linalg.generic"]} in %f4 : (!any) -> !any
    transform.structured.vectorize %op4 vector_sizes [2,4] {vectorize_nd_extract} : !any
    %f5 = transform.structured.match ops{["func.func"]} attributes{sym_name = "indirect"} in %root : (!any) -> !any
    %op5 = transform.structured.match ops{["linalg.generic"]} in %f5 : (!any) -> !any
    transform.structured.vectorize %op5 : !any
    %f6 = transform.structured.match ops{["func.func"]} attributes{sym_name = "rank_zero"} in %root : (!any) -> !any
    %op6 = transform.structured.match ops{["linalg.generic"]} in %f6 : (!any) -> !any
    transform.structured.vectorize %op6 {vectorize_nd_extract} : !any
    transform.yield
  }
}
// -----
// CASE: windows
// ARGS: --transform-interpreter
// MATCH: canonical
!any = !transform.any_op
func.func @strided(%a0: memref<4x6x3xi8>, %a1: memref<2x3x8xi8>, %a2: memref<4x2x8xi32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%a0, %a1 : memref<4x6x3xi8>, memref<2x3x8xi8>) outs(%a2 : memref<4x2x8xi32>)
  return
}
func.func @channels_first(%a0: tensor<4x3x3xf32>, %a1: tensor<8x3x2xf32>, %a2: tensor<4x8x2xf32>) -> tensor<4x8x2xf32> {
  %r = linalg.conv_1d_ncw_fcw {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%a0, %a1 : tensor<4x3x3xf32>, tensor<8x3x2xf32>) outs(%a2 : tensor<4x8x2xf32>) -> tensor<4x8x2xf32>
  return %r : tensor<4x8x2xf32>
}
func.func @plain(%a0: tensor<5xf32>, %a1: tensor<2xf32>, %a2: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.conv_1d ins(%a0, %a1 : tensor<5xf32>, tensor<2xf32>) outs(%a2 : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func @depthwise(%a0: memref<3x5x4xi8>, %a1: memref<2x4xi8>, %a2: memref<3x4x4xi32>) {
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%a0, %a1 : memref<3x5x4xi8>, memref<2x4xi8>) outs(%a2 : memref<3x4x4xi32>)
  return
}
func.func @masked_channels(%a0: tensor<1x8x?xf32>, %a1: tensor<1x?xf32>, %a2: tensor<1x8x?xf32>) -> tensor<1x8x?xf32> {
  %r = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%a0, %a1 : tensor<1x8x?xf32>, tensor<1x?xf32>) outs(%a2 : tensor<1x8x?xf32>) -> tensor<1x8x?xf32>
  return %r : tensor<1x8x?xf32>
}
func.func @sum(%a0: memref<4x3x6xi8>, %a1: memref<2xi8>, %a2: memref<4x3x2xi32>) {
  linalg.pooling_ncw_sum {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%a0, %a1 : memref<4x3x6xi8>, memref<2xi8>) outs(%a2 : memref<4x3x2xi32>)
  return
}
func.func @maximum(%a0: memref<4x3x3xf32>, %a1: memref<2xf32>, %a2: memref<4x2x3xf32>) {
  linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%a0, %a1 : memref<4x3x3xf32>, memref<2xf32>) outs(%a2 : memref<4x2x3xf32>)
  return
}
func.func @flattened(%a0: memref<3x5x4xi8>, %a1: memref<2x4xi8>, %a2: memref<3x4x4xi32>) {
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%a0, %a1 : memref<3x5x4xi8>, memref<2x4xi8>) outs(%a2 : memref<3x4x4xi32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "strided"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %f0 : (!any) -> !any
    transform.structured.vectorize %op0 : !any
    %f1 = transform.structured.match ops{["func.func"]} attributes{sym_name = "channels_first"} in %root : (!any) -> !any
    %op1 = transform.structured.match ops{["linalg.conv_1d_ncw_fcw"]} in %f1 : (!any) -> !any
    transform.structured.vectorize %op1 : !any
    %f2 = transform.structured.match ops{["func.func"]} attributes{sym_name = "plain"} in %root : (!any) -> !any
    %op2 = transform.structured.match ops{["linalg.conv_1d"]} in %f2 : (!any) -> !any
    transform.structured.vectorize %op2 : !any
    %f3 = transform.structured.match ops{["func.func"]} attributes{sym_name = "depthwise"} in %root : (!any) -> !any
    %op3 = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %f3 : (!any) -> !any
    transform.structured.vectorize %op3 : !any
    %f4 = transform.structured.match ops{["func.func"]} attributes{sym_name = "masked_channels"} in %root : (!any) -> !any
    %op4 = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %f4 : (!any) -> !any
    transform.structured.vectorize %op4 vector_sizes [1,8,[4],1] : !any
    %f5 = transform.structured.match ops{["func.func"]} attributes{sym_name = "sum"} in %root : (!any) -> !any
    %op5 = transform.structured.match ops{["linalg.pooling_ncw_sum"]} in %f5 : (!any) -> !any
    transform.structured.vectorize %op5 : !any
    %f6 = transform.structured.match ops{["func.func"]} attributes{sym_name = "maximum"} in %root : (!any) -> !any
    %op6 = transform.structured.match ops{["linalg.pooling_nwc_max"]} in %f6 : (!any) -> !any
    transform.structured.vectorize %op6 : !any
    %f7 = transform.structured.match ops{["func.func"]} attributes{sym_name = "flattened"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f7 {flatten_1d_depthwise_conv} : (!any) -> !any
    transform.yield
  }
}
// -----
// CASE: movement
// ARGS: --transform-interpreter
// MATCH: canonical
!any = !transform.any_op
func.func @pad(%a: tensor<?x?xf32>, %h: index) -> tensor<2x4xf32> {
  %c = arith.constant 4.0 : f32
  %r = tensor.pad %a low[0,0] high[%h,%h] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c : f32
  } : tensor<?x?xf32> to tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
func.func @dynamic_pad(%a: tensor<?x3xf32>, %h: index) -> tensor<?x4xf32> {
  %c = arith.constant 4.0 : f32
  %r = tensor.pad %a low[0,0] high[%h,1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c : f32
  } : tensor<?x3xf32> to tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
func.func @pack(%a: tensor<32x8x16xf32>, %d: tensor<4x1x32x16x2xf32>, %p: f32) -> tensor<4x1x32x16x2xf32> {
  %r = linalg.pack %a outer_dims_perm = [1,2,0] inner_dims_pos = [2,1] inner_tiles = [16,2] into %d : tensor<32x8x16xf32> -> tensor<4x1x32x16x2xf32>
  return %r : tensor<4x1x32x16x2xf32>
}
func.func @masked_pack(%a: tensor<?x?xf32>, %d: tensor<?x?x16x2xf32>, %p: f32) -> tensor<?x?x16x2xf32> {
  %r = linalg.pack %a inner_dims_pos = [1,0] inner_tiles = [16,2] into %d : tensor<?x?xf32> -> tensor<?x?x16x2xf32>
  return %r : tensor<?x?x16x2xf32>
}
func.func @unpack(%a: tensor<8x4x16x16xf32>, %d: tensor<64x127xf32>, %p: f32) -> tensor<64x127xf32> {
  %r = linalg.unpack %a outer_dims_perm = [1,0] inner_dims_pos = [0,1] inner_tiles = [16,16] into %d : tensor<8x4x16x16xf32> -> tensor<64x127xf32>
  return %r : tensor<64x127xf32>
}
func.func @masked_unpack(%a: tensor<?x?x16x2xf32>, %d: tensor<?x?xf32>, %p: f32) -> tensor<?x?xf32> {
  %r = linalg.unpack %a inner_dims_pos = [1,0] inner_tiles = [16,2] into %d : tensor<?x?x16x2xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @masked_insertion(%a: tensor<5x1xi32>, %d: tensor<5x3xi32>, %n: index) -> tensor<5x3xi32> {
  %r = tensor.insert_slice %a into %d[0,2][5,1][1,1] : tensor<5x1xi32> into tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}
func.func @insertion(%a: tensor<1x2x3xf32>, %d: tensor<9x8x7x1x2x3xf32>, %n: index) -> tensor<9x8x7x1x2x3xf32> {
  %r = tensor.insert_slice %a into %d[0,0,%n,0,0,0][1,1,1,1,2,3][1,1,1,1,1,1] : tensor<1x2x3xf32> into tensor<9x8x7x1x2x3xf32>
  return %r : tensor<9x8x7x1x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "pad"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["tensor.pad"]} in %f0 : (!any) -> !any
    transform.structured.vectorize %op0 vector_sizes [2,4] : !any
    %f1 = transform.structured.match ops{["func.func"]} attributes{sym_name = "dynamic_pad"} in %root : (!any) -> !any
    %op1 = transform.structured.match ops{["tensor.pad"]} in %f1 : (!any) -> !any
    transform.structured.vectorize %op1 vector_sizes [2,4] : !any
    %f2 = transform.structured.match ops{["func.func"]} attributes{sym_name = "pack"} in %root : (!any) -> !any
    %op2 = transform.structured.match ops{["linalg.pack"]} in %f2 : (!any) -> !any
    transform.structured.vectorize %op2 : !any
    %f3 = transform.structured.match ops{["func.func"]} attributes{sym_name = "masked_pack"} in %root : (!any) -> !any
    %op3 = transform.structured.match ops{["linalg.pack"]} in %f3 : (!any) -> !any
    transform.structured.vectorize %op3 vector_sizes [4,1,16,2] : !any
    %f4 = transform.structured.match ops{["func.func"]} attributes{sym_name = "unpack"} in %root : (!any) -> !any
    %op4 = transform.structured.match ops{["linalg.unpack"]} in %f4 : (!any) -> !any
    transform.structured.vectorize %op4 : !any
    %f5 = transform.structured.match ops{["func.func"]} attributes{sym_name = "masked_unpack"} in %root : (!any) -> !any
    %op5 = transform.structured.match ops{["linalg.unpack"]} in %f5 : (!any) -> !any
    transform.structured.vectorize %op5 vector_sizes [2,1,[16],2] : !any
    %f6 = transform.structured.match ops{["func.func"]} attributes{sym_name = "masked_insertion"} in %root : (!any) -> !any
    %op6 = transform.structured.match ops{["tensor.insert_slice"]} in %f6 : (!any) -> !any
    transform.structured.vectorize %op6 vector_sizes [8,1] : !any
    %f7 = transform.structured.match ops{["func.func"]} attributes{sym_name = "insertion"} in %root : (!any) -> !any
    %op7 = transform.structured.match ops{["tensor.insert_slice"]} in %f7 : (!any) -> !any
    transform.structured.vectorize %op7 : !any
    transform.yield
  }
}
// -----
// CASE: children
// ARGS: --transform-interpreter
// MATCH: canonical
!any = !transform.any_op
func.func @contraction(%a0: memref<8x4xf32>, %a1: memref<4x16xf32>, %a2: memref<8x16xf32>) {
  linalg.matmul ins(%a0, %a1 : memref<8x4xf32>, memref<4x16xf32>) outs(%a2 : memref<8x16xf32>)
  return
}
func.func @widening(%a0: tensor<8x4xi8>, %a1: tensor<4x16xi8>, %a2: tensor<8x16xi32>) -> tensor<8x16xi32> {
  %r = linalg.matmul ins(%a0, %a1 : tensor<8x4xi8>, tensor<4x16xi8>) outs(%a2 : tensor<8x16xi32>) -> tensor<8x16xi32>
  return %r : tensor<8x16xi32>
}
func.func @without_cleanups(%a0: memref<3x2xf32>, %a1: memref<5xf32>, %a2: memref<4x2x3xf32>, %a3: memref<2x3x4x5xf32>, %s: f32) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k,l) -> (j,i)>, affine_map<(i,j,k,l) -> (l)>, affine_map<(i,j,k,l) -> (k,i,j)>, affine_map<(i,j,k,l) -> (i,j,k,l)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%a0, %a1, %a2 : memref<3x2xf32>, memref<5xf32>, memref<4x2x3xf32>) outs(%a3 : memref<2x3x4x5xf32>) {
  ^bb0(%x0: f32, %x1: f32, %x2: f32, %x3: f32):
    %c = arith.constant 2.0 : f32
    %d = arith.addf %c, %s : f32
    %m = arith.mulf %x0, %d : f32
    %b = arith.cmpf ogt, %x1, %m : f32
    %e = math.exp %x2 : f32
    %y = arith.select %b, %e, %s : f32
    linalg.yield %y : f32
  }
  return
}
func.func @copies(%a: memref<4x3xf32>, %b: memref<4x3xf32>, %c: memref<f32>, %d: memref<f32>) {
  memref.copy %a, %b : memref<4x3xf32> to memref<4x3xf32>
  memref.copy %c, %d : memref<f32> to memref<f32>
  return
}
func.func @row(%a0: tensor<1x4xf32>, %t: tensor<80x16xf32>, %n: index) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<1x4xf32>) {
  ^bb0(%x0: f32):
    %c = arith.constant 79 : index
    %k = linalg.index 1 : index
    %l = affine.apply affine_map<(a,b)->(a+b)>(%k,%n)
    %y = tensor.extract %t[%c, %l] : tensor<80x16xf32>
    linalg.yield %y : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @padded(%a: tensor<2x3xf32>, %n: index, %p: f32) -> tensor<3x6xf32> {
  %0 = tensor.pad %a low[1,2] high[0,1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<2x3xf32> to tensor<3x6xf32>
  return %0 : tensor<3x6xf32>
}
func.func @generated(%a: tensor<2x3xf32>, %n: index, %p: f32) -> tensor<3x6xf32> {
  %0 = tensor.pad %a low[1,2] high[0,1] {
  ^bb0(%i: index, %j: index):
    %q = arith.index_cast %i : index to i32
    %w = arith.sitofp %q : i32 to f32
    tensor.yield %w : f32
  } : tensor<2x3xf32> to tensor<3x6xf32>
  return %0 : tensor<3x6xf32>
}
func.func @dynamic_source(%a: tensor<2x?xf32>, %n: index, %p: f32) -> tensor<3x6xf32> {
  %0 = tensor.pad %a low[0,0] high[1,%n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<2x?xf32> to tensor<3x6xf32>
  return %0 : tensor<3x6xf32>
}
func.func @padded_read(%a: tensor<5x6xf32>, %p: f32) -> vector<7x9xf32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0.0 : f32
  %0 = tensor.pad %a low[0,0] high[2,3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<5x6xf32> to tensor<7x9xf32>
  %1 = vector.transfer_read %0[%c0,%c0], %z {in_bounds=[true,true]} : tensor<7x9xf32>, vector<7x9xf32>
  return %1 : vector<7x9xf32>
}
func.func @padded_write(%a: tensor<5x6xf32>, %p: f32, %v: vector<7x9xf32>) -> tensor<5x6xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %a low[0,0] high[2,3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<5x6xf32> to tensor<7x9xf32>
  %1 = vector.transfer_write %v, %0[%c0,%c0] : vector<7x9xf32>, tensor<7x9xf32>
  %2 = tensor.extract_slice %1[0,0][5,6][1,1] : tensor<7x9xf32> to tensor<5x6xf32>
  return %2 : tensor<5x6xf32>
}
func.func @padded_insertion(%a: tensor<5x6xf32>, %p: f32, %d: tensor<1x12x13xf32>) -> tensor<1x12x13xf32> {
  %0 = tensor.pad %a low[0,0] high[2,3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<5x6xf32> to tensor<7x9xf32>
  %2 = tensor.insert_slice %0 into %d[0,0,0][1,7,9][1,1,1] : tensor<7x9xf32> into tensor<1x12x13xf32>
  return %2 : tensor<1x12x13xf32>
}
func.func @subsets(%a: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %a[%n, 2][1, 8][1, 1] : tensor<?x?xf32> to tensor<8xf32>
  %v = vector.transfer_read %0[%c0], %z {in_bounds=[true]} : tensor<8xf32>, vector<8xf32>
  %w = arith.mulf %v, %v : vector<8xf32>
  %1 = vector.transfer_write %w, %0[%c0] {in_bounds=[true]} : vector<8xf32>, tensor<8xf32>
  %2 = tensor.insert_slice %1 into %a[3, %n][1, 8][1, 1] : tensor<8xf32> into tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}
func.func @subsets_into_transfers(%a: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %a[%n, 2][1, 8][1, 1] : tensor<?x?xf32> to tensor<8xf32>
  %v = vector.transfer_read %0[%c0], %z {in_bounds=[true]} : tensor<8xf32>, vector<8xf32>
  %w = arith.mulf %v, %v : vector<8xf32>
  %1 = vector.transfer_write %w, %0[%c0] {in_bounds=[true]} : vector<8xf32>, tensor<8xf32>
  %2 = tensor.insert_slice %1 into %a[3, %n][1, 8][1, 1] : tensor<8xf32> into tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "contraction"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f0 {vectorize_nd_extract} : (!any) -> !any
    %f1 = transform.structured.match ops{["func.func"]} attributes{sym_name = "widening"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f1 {fold_type_extensions_into_contract} : (!any) -> !any
    %f2 = transform.structured.match ops{["func.func"]} attributes{sym_name = "without_cleanups"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f2 {disable_multi_reduction_to_contract_patterns, disable_transfer_permutation_map_lowering_patterns} : (!any) -> !any
    %f3 = transform.structured.match ops{["func.func"]} attributes{sym_name = "copies"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f3 {vectorize_nd_extract} : (!any) -> !any
    %f4 = transform.structured.match ops{["func.func"]} attributes{sym_name = "row"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f4 {vectorize_nd_extract} : (!any) -> !any
    %f5 = transform.structured.match ops{["func.func"]} attributes{sym_name = "padded"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f5 {vectorize_padding} : (!any) -> !any
    %f6 = transform.structured.match ops{["func.func"]} attributes{sym_name = "generated"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f6 {vectorize_padding} : (!any) -> !any
    %f7 = transform.structured.match ops{["func.func"]} attributes{sym_name = "dynamic_source"} in %root : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %f7 {vectorize_padding} : (!any) -> !any
    %f8 = transform.structured.match ops{["func.func"]} attributes{sym_name = "padded_read"} in %root : (!any) -> !any
    transform.apply_patterns to %f8 { transform.apply_patterns.linalg.pad_vectorization } : !any
    %f9 = transform.structured.match ops{["func.func"]} attributes{sym_name = "padded_write"} in %root : (!any) -> !any
    transform.apply_patterns to %f9 { transform.apply_patterns.linalg.pad_vectorization } : !any
    %f10 = transform.structured.match ops{["func.func"]} attributes{sym_name = "padded_insertion"} in %root : (!any) -> !any
    transform.apply_patterns to %f10 { transform.apply_patterns.linalg.pad_vectorization } : !any
    %f11 = transform.structured.match ops{["func.func"]} attributes{sym_name = "subsets"} in %root : (!any) -> !any
    transform.apply_patterns to %f11 { transform.apply_patterns.tensor.fold_tensor_subset_ops } : !any
    %f12 = transform.structured.match ops{["func.func"]} attributes{sym_name = "subsets_into_transfers"} in %root : (!any) -> !any
    transform.apply_patterns to %f12 { transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers } : !any
    transform.yield
  }
}
// -----
// CASE: hoisting
// ARGS: --transform-interpreter
// MATCH: canonical
!any = !transform.any_op
func.func @subsets(%a: tensor<16xf32>, %n: index) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %a) -> tensor<16xf32> {
    %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%t = %u) -> tensor<16xf32> {
      %0 = tensor.extract_slice %t[0][5][1] : tensor<16xf32> to tensor<5xf32>
      %1 = tensor.extract_slice %t[5][5][1] : tensor<16xf32> to tensor<5xf32>
      %v = vector.transfer_read %1[%c0], %z : tensor<5xf32>, vector<4xf32>
      %w = arith.addf %v, %v : vector<4xf32>
      %3 = vector.transfer_write %w, %1[%c0] : vector<4xf32>, tensor<5xf32>
      %2 = linalg.exp ins(%0 : tensor<5xf32>) outs(%0 : tensor<5xf32>) -> tensor<5xf32>
      %4 = tensor.insert_slice %2 into %t[0][5][1] : tensor<5xf32> into tensor<16xf32>
      %5 = tensor.insert_slice %3 into %4[5][5][1] : tensor<5xf32> into tensor<16xf32>
      scf.yield %5 : tensor<16xf32>
    }
    scf.yield %s : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}
func.func @transfers(%a: memref<16xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0.0 : f32
  %b = memref.alloc() : memref<16xf32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %l = vector.transfer_read %b[%c0], %z : memref<16xf32>, vector<4xf32>
      %v = vector.transfer_read %a[%c0], %z : memref<16xf32>, vector<4xf32>
      %u = vector.transfer_read %a[%c4], %z : memref<16xf32>, vector<4xf32>
      %w = arith.addf %v, %l : vector<4xf32>
      %x = arith.mulf %u, %l : vector<4xf32>
      vector.transfer_write %w, %a[%c0] : vector<4xf32>, memref<16xf32>
      vector.transfer_write %x, %a[%c4] : vector<4xf32>, memref<16xf32>
    }
  }
  return
}
func.func @may_not_run(%a: memref<16xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %z = arith.constant 0.0 : f32
  %b = memref.alloc() : memref<16xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %l = vector.transfer_read %b[%c0], %z : memref<16xf32>, vector<4xf32>
      %v = vector.transfer_read %a[%c0], %z : memref<16xf32>, vector<4xf32>
      %u = vector.transfer_read %a[%c4], %z : memref<16xf32>, vector<4xf32>
      %w = arith.addf %v, %l : vector<4xf32>
      %x = arith.mulf %u, %w : vector<4xf32>
      vector.transfer_write %w, %a[%c0] : vector<4xf32>, memref<16xf32>
      vector.transfer_write %x, %a[%c4] : vector<4xf32>, memref<16xf32>
    }
  }
  return
}
func.func @forwarded(%a: memref<16xf32>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0.0 : f32
  %b = memref.alloc() : memref<16xf32>
  vector.transfer_write %v, %b[%c0] {in_bounds=[true]} : vector<4xf32>, memref<16xf32>
  vector.transfer_write %v, %a[%c0] {in_bounds=[true]} : vector<4xf32>, memref<16xf32>
  %r = vector.transfer_read %b[%c0], %z {in_bounds=[true]} : memref<16xf32>, vector<4xf32>
  %s = arith.mulf %r, %r : vector<4xf32>
  vector.transfer_write %s, %a[%c0] {in_bounds=[true]} : vector<4xf32>, memref<16xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "subsets"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["scf.for"]} in %f0 : (!any) -> !any
    transform.loop.hoist_loop_invariant_subsets %op0 : !any
    %f1 = transform.structured.match ops{["func.func"]} attributes{sym_name = "transfers"} in %root : (!any) -> !any
    transform.structured.hoist_redundant_vector_transfers %f1 : (!any) -> !any
    %f2 = transform.structured.match ops{["func.func"]} attributes{sym_name = "may_not_run"} in %root : (!any) -> !any
    transform.structured.hoist_redundant_vector_transfers %f2 {verify_non_zero_trip} : (!any) -> !any
    %f3 = transform.structured.match ops{["func.func"]} attributes{sym_name = "forwarded"} in %root : (!any) -> !any
    transform.memref.erase_dead_alloc_and_stores %f3 : (!any) -> ()
    transform.yield
  }
}
// -----
// CASE: unbounded-size
// ARGS: --transform-interpreter
// MATCH: error
!any = !transform.any_op
func.func @f(%a0: tensor<?xf32>, %a1: tensor<?xf32>, %a2: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a0, %a1 : tensor<?xf32>, tensor<?xf32>) outs(%a2 : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.dot"]} in %f0 : (!any) -> !any
    transform.structured.vectorize %op0 : !any
    transform.yield
  }
}
// -----
// CASE: size-too-small
// ARGS: --transform-interpreter
// MATCH: error
!any = !transform.any_op
func.func @f(%a0: tensor<5x1x3xf32>, %a1: tensor<f32>, %a2: tensor<4x5x3xf32>) -> tensor<4x5x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k) -> (k,0,i)>, affine_map<(i,j,k) -> ()>, affine_map<(i,j,k) -> (j,k,i)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%a0, %a1 : tensor<5x1x3xf32>, tensor<f32>) outs(%a2 : tensor<4x5x3xf32>) {
  ^bb0(%x0: f32, %x1: f32, %x2: f32):
    %y = arith.addf %x0, %x1 : f32
    linalg.yield %y : f32
  } -> tensor<4x5x3xf32>
  return %r : tensor<4x5x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.generic"]} in %f0 : (!any) -> !any
    transform.structured.vectorize %op0 vector_sizes [4, 4, 4] : !any
    transform.yield
  }
}
// -----
// CASE: lookup-without-option
// ARGS: --transform-interpreter
// MATCH: error
!any = !transform.any_op
func.func @f(%a0: tensor<4x1xf32>, %t: tensor<80x16xf32>, %n: index) -> tensor<4x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j) -> (i,j)>], iterator_types = ["parallel", "parallel"]} outs(%a0 : tensor<4x1xf32>) {
  ^bb0(%x0: f32):
    %i = linalg.index 0 : index
    %y = tensor.extract %t[%n, %i] : tensor<80x16xf32>
    linalg.yield %y : f32
  } -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.generic"]} in %f0 : (!any) -> !any
    transform.structured.vectorize %op0 : !any
    transform.yield
  }
}
// -----
// CASE: no-vector-form
// ARGS: --transform-interpreter
// MATCH: error
!any = !transform.any_op
func.func @f(%a0: tensor<?xf32>, %a1: tensor<?xf32>, %a2: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a0, %a1 : tensor<?xf32>, tensor<?xf32>) outs(%a2 : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!any) -> !any
    transform.structured.vectorize %f0 : !any
    transform.yield
  }
}
// -----
// CASE: children-not-isolated
// ARGS: --transform-interpreter
// MATCH: error
!any = !transform.any_op
func.func @f(%a0: tensor<?xf32>, %a1: tensor<?xf32>, %a2: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a0, %a1 : tensor<?xf32>, tensor<?xf32>) outs(%a2 : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.dot"]} in %f0 : (!any) -> !any
    transform.structured.vectorize_children_and_apply_patterns %op0 : (!any) -> !any
    transform.yield
  }
}
// -----
// CASE: transfers-of-no-function
// ARGS: --transform-interpreter
// MATCH: error
!any = !transform.any_op
func.func @f(%a0: tensor<?xf32>, %a1: tensor<?xf32>, %a2: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a0, %a1 : tensor<?xf32>, tensor<?xf32>) outs(%a2 : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.dot"]} in %f0 : (!any) -> !any
    transform.structured.hoist_redundant_vector_transfers %op0 : (!any) -> !any
    transform.yield
  }
}
// -----
// CASE: subsets-of-no-loop
// ARGS: --transform-interpreter
// MATCH: error
!any = !transform.any_op
func.func @f(%a0: tensor<?xf32>, %a1: tensor<?xf32>, %a2: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a0, %a1 : tensor<?xf32>, tensor<?xf32>) outs(%a2 : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.dot"]} in %f0 : (!any) -> !any
    transform.loop.hoist_loop_invariant_subsets %op0 : !any
    transform.yield
  }
}
// -----
// CASE: scalable-reduction
// ARGS: --transform-interpreter
// MATCH: error
!any = !transform.any_op
func.func @f(%a0: tensor<?x?xf32>, %a1: tensor<?x?xf32>, %a2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a0, %a1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%a2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %f0 = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!any) -> !any
    %op0 = transform.structured.match ops{["linalg.matmul"]} in %f0 : (!any) -> !any
    transform.structured.vectorize %op0 vector_sizes [8, 16, [4]] : !any
    transform.yield
  }
}
// -----
// CASE: offsets-keep-their-dimensions
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @window(%t: tensor<?xf32>, %n: index, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %start = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
      %part = tensor.extract_slice %t[%start] [4] [1] : tensor<?xf32> to tensor<4xf32>
      %v = vector.transfer_read %part[%c1], %pad {in_bounds = [true]} : tensor<4xf32>, vector<2xf32>
      vector.print %v : vector<2xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: single-step-under-a-mask
// ARGS: --transform-interpreter --canonicalize
// MATCH: canonical
func.func @rank_one_update(%a: tensor<?x1xf32>, %b: tensor<1x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x1xf32>, tensor<1x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4, 8, 1] : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: size-without-a-type
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.structured.vectorize %root vector_sizes [3, %root] : !transform.any_op
    transform.yield
  }
}
