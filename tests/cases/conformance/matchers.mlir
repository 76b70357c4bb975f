// CASE: bodies
// ARGS: --transform-interpreter
// MATCH: exact
!op = !transform.any_op
!int = !transform.param<i64>
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
func.func @fhwc(%a: tensor<1x9x12x4xi8>, %b: tensor<6x3x2x4xi8>, %o: tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x4xi8>, tensor<6x3x2x4xi8>) outs(%o : tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32>
  return %r : tensor<1x4x11x6xi32>
}
func.func @depthwise(%a: tensor<1x9x12x5xf32>, %b: tensor<3x2x5xf32>, %o: tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x5xf32>, tensor<3x2x5xf32>) outs(%o : tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32>
  return %r : tensor<1x4x11x5xf32>
}
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
func.func @chain(%v: f16, %o: tensor<4x4xf16>) -> tensor<4x4xf16> {
  %a = linalg.fill ins(%v : f16) outs(%o : tensor<4x4xf16>) -> tensor<4x4xf16>
  %b = linalg.transpose ins(%a : tensor<4x4xf16>) outs(%o : tensor<4x4xf16>) permutation = [1, 0]
  %r = linalg.mul ins(%b, %b : tensor<4x4xf16>, tensor<4x4xf16>) outs(%o : tensor<4x4xf16>) -> tensor<4x4xf16>
  return %r : tensor<4x4xf16>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_reduction(%c: !op {transform.readonly}) -> (!op) {
    %r:1 = transform.match.structured %c : (!op) -> (!op) {
    ^bb0(%op: !op):
      transform.match.structured.body %op {reduction_position = 0} : !op
      transform.match.structured.yield %op : !op
    }
    transform.yield %r#0 : !op
  }
  transform.named_sequence @show_reduction(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "reduction" : !op
    transform.yield
  }
  transform.named_sequence @is_copy(%c: !op {transform.readonly}) -> (!op) {
    %r:1 = transform.match.structured %c : (!op) -> (!op) {
    ^bb0(%op: !op):
      transform.match.structured.body %op {passthrough} : !op
      transform.match.structured.yield %op : !op
    }
    transform.yield %r#0 : !op
  }
  transform.named_sequence @show_copy(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "copy" : !op
    transform.yield
  }
  transform.named_sequence @is_elementwise(%c: !op {transform.readonly}) -> (!op) {
    %r:1 = transform.match.structured %c : (!op) -> (!op) {
    ^bb0(%op: !op):
      transform.match.structured.body %op {elementwise} : !op
      transform.match.structured.yield %op : !op
    }
    transform.yield %r#0 : !op
  }
  transform.named_sequence @show_elementwise(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "elementwise" : !op
    transform.yield
  }
  transform.named_sequence @is_contraction(%c: !op {transform.readonly}) -> (!op) {
    %r:1 = transform.match.structured %c : (!op) -> (!op) {
    ^bb0(%op: !op):
      transform.match.structured.body %op {contraction = ["arith.muli", "arith.addi"]} : !op
      transform.match.structured.yield %op : !op
    }
    transform.yield %r#0 : !op
  }
  transform.named_sequence @show_contraction(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "contraction" : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %after0 = transform.foreach_match in %root @is_reduction -> @show_reduction : (!op) -> !op
    %after1 = transform.foreach_match in %after0 @is_copy -> @show_copy : (!op) -> !op
    %after2 = transform.foreach_match in %after1 @is_elementwise -> @show_elementwise : (!op) -> !op
    %after3 = transform.foreach_match in %after2 @is_contraction -> @show_contraction : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: loops
// ARGS: --transform-interpreter
// MATCH: exact
!op = !transform.any_op
!int = !transform.param<i64>
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
func.func @fhwc(%a: tensor<1x9x12x4xi8>, %b: tensor<6x3x2x4xi8>, %o: tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x4xi8>, tensor<6x3x2x4xi8>) outs(%o : tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32>
  return %r : tensor<1x4x11x6xi32>
}
func.func @depthwise(%a: tensor<1x9x12x5xf32>, %b: tensor<3x2x5xf32>, %o: tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x5xf32>, tensor<3x2x5xf32>) outs(%o : tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32>
  return %r : tensor<1x4x11x5xf32>
}
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
func.func @chain(%v: f16, %o: tensor<4x4xf16>) -> tensor<4x4xf16> {
  %a = linalg.fill ins(%v : f16) outs(%o : tensor<4x4xf16>) -> tensor<4x4xf16>
  %b = linalg.transpose ins(%a : tensor<4x4xf16>) outs(%o : tensor<4x4xf16>) permutation = [1, 0]
  %r = linalg.mul ins(%b, %b : tensor<4x4xf16>, tensor<4x4xf16>) outs(%o : tensor<4x4xf16>) -> tensor<4x4xf16>
  return %r : tensor<4x4xf16>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_counts(%c: !op {transform.readonly}) -> (!op, !int, !int, !int, !int) {
    %r:5 = transform.match.structured %c : (!op) -> (!op, !int, !int, !int, !int) {
    ^bb0(%op: !op):
      %rank = transform.match.structured.rank %op : (!op) -> !int
      %inputs = transform.match.structured.num_inputs %op : (!op) -> !int
      %inits = transform.match.structured.num_inits %op : (!op) -> !int
      %ranges = transform.match.structured.dim %op[all] : (!op) -> !int
      transform.match.structured.yield %op, %rank, %inputs, %inits, %ranges : !op, !int, !int, !int, !int
    }
    transform.yield %r#0, %r#1, %r#2, %r#3, %r#4 : !op, !int, !int, !int, !int
  }
  transform.named_sequence @show_counts(%op: !op {transform.readonly}, %rank: !int {transform.readonly}, %inputs: !int {transform.readonly}, %inits: !int {transform.readonly}, %ranges: !int {transform.readonly}) {
    transform.debug.emit_param_as_remark %rank, "counts rank" at %op : !int, !op
    transform.debug.emit_param_as_remark %inputs, "counts inputs" at %op : !int, !op
    transform.debug.emit_param_as_remark %inits, "counts inits" at %op : !int, !op
    transform.debug.emit_param_as_remark %ranges, "counts ranges" at %op : !int, !op
    transform.yield
  }
  transform.named_sequence @is_inner_sum(%c: !op {transform.readonly}) -> (!op, !int) {
    %r:2 = transform.match.structured %c : (!op) -> (!op, !int) {
    ^bb0(%op: !op):
      transform.match.structured.dim %op[except(-1)] {parallel} : !op
      %terms = transform.match.structured.dim %op[-1] {reduction} : (!op) -> !int
      transform.match.structured.yield %op, %terms : !op, !int
    }
    transform.yield %r#0, %r#1 : !op, !int
  }
  transform.named_sequence @show_inner_sum(%op: !op {transform.readonly}, %terms: !int {transform.readonly}) {
    transform.debug.emit_param_as_remark %terms, "inner_sum terms" at %op : !int, !op
    transform.yield
  }
  transform.named_sequence @is_product(%c: !op {transform.readonly}) -> (!op, !int, !int, !int, !int) {
    %r:5 = transform.match.structured %c : (!op) -> (!op, !int, !int, !int, !int) {
    ^bb0(%op: !op):
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %op : (!op) -> (!int, !int, !int, !int)
      transform.match.structured.yield %op, %batch, %m, %n, %k : !op, !int, !int, !int, !int
    }
    transform.yield %r#0, %r#1, %r#2, %r#3, %r#4 : !op, !int, !int, !int, !int
  }
  transform.named_sequence @show_product(%op: !op {transform.readonly}, %batch: !int {transform.readonly}, %m: !int {transform.readonly}, %n: !int {transform.readonly}, %k: !int {transform.readonly}) {
    transform.debug.emit_param_as_remark %batch, "product batch" at %op : !int, !op
    transform.debug.emit_param_as_remark %m, "product m" at %op : !int, !op
    transform.debug.emit_param_as_remark %n, "product n" at %op : !int, !op
    transform.debug.emit_param_as_remark %k, "product k" at %op : !int, !op
    transform.yield
  }
  transform.named_sequence @is_convolution(%c: !op {transform.readonly}) -> (!op, !int, !int, !int, !int, !int, !int, !int, !int) {
    %r:9 = transform.match.structured %c : (!op) -> (!op, !int, !int, !int, !int, !int, !int, !int, !int) {
    ^bb0(%op: !op):
      %batch, %image, %out, %window, %in, %depth, %strides, %dilations = transform.match.structured.classify_convolution_dims %op
        : (!op) -> (!int, !int, !int, !int, !int, !int, !int, !int)
      transform.match.structured.yield %op, %batch, %image, %out, %window, %in, %depth, %strides, %dilations : !op, !int, !int, !int, !int, !int, !int, !int, !int
    }
    transform.yield %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7, %r#8 : !op, !int, !int, !int, !int, !int, !int, !int, !int
  }
  transform.named_sequence @show_convolution(%op: !op {transform.readonly}, %batch: !int {transform.readonly}, %image: !int {transform.readonly}, %out: !int {transform.readonly}, %window: !int {transform.readonly}, %in: !int {transform.readonly}, %depth: !int {transform.readonly}, %strides: !int {transform.readonly}, %dilations: !int {transform.readonly}) {
    transform.debug.emit_param_as_remark %batch, "convolution batch" at %op : !int, !op
    transform.debug.emit_param_as_remark %image, "convolution image" at %op : !int, !op
    transform.debug.emit_param_as_remark %out, "convolution out" at %op : !int, !op
    transform.debug.emit_param_as_remark %window, "convolution window" at %op : !int, !op
    transform.debug.emit_param_as_remark %in, "convolution in" at %op : !int, !op
    transform.debug.emit_param_as_remark %depth, "convolution depth" at %op : !int, !op
    transform.debug.emit_param_as_remark %strides, "convolution strides" at %op : !int, !op
    transform.debug.emit_param_as_remark %dilations, "convolution dilations" at %op : !int, !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %after0 = transform.foreach_match in %root @is_counts -> @show_counts : (!op) -> !op
    %after1 = transform.foreach_match in %after0 @is_inner_sum -> @show_inner_sum : (!op) -> !op
    %after2 = transform.foreach_match in %after1 @is_product -> @show_product : (!op) -> !op
    %after3 = transform.foreach_match in %after2 @is_convolution -> @show_convolution : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: operands
// ARGS: --transform-interpreter
// MATCH: exact
!op = !transform.any_op
!int = !transform.param<i64>
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
func.func @fhwc(%a: tensor<1x9x12x4xi8>, %b: tensor<6x3x2x4xi8>, %o: tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x4xi8>, tensor<6x3x2x4xi8>) outs(%o : tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32>
  return %r : tensor<1x4x11x6xi32>
}
func.func @depthwise(%a: tensor<1x9x12x5xf32>, %b: tensor<3x2x5xf32>, %o: tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x5xf32>, tensor<3x2x5xf32>) outs(%o : tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32>
  return %r : tensor<1x4x11x5xf32>
}
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
func.func @chain(%v: f16, %o: tensor<4x4xf16>) -> tensor<4x4xf16> {
  %a = linalg.fill ins(%v : f16) outs(%o : tensor<4x4xf16>) -> tensor<4x4xf16>
  %b = linalg.transpose ins(%a : tensor<4x4xf16>) outs(%o : tensor<4x4xf16>) permutation = [1, 0]
  %r = linalg.mul ins(%b, %b : tensor<4x4xf16>, tensor<4x4xf16>) outs(%o : tensor<4x4xf16>) -> tensor<4x4xf16>
  return %r : tensor<4x4xf16>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_plain(%c: !op {transform.readonly}) -> (!op, !transform.affine_map) {
    %r:2 = transform.match.structured %c : (!op) -> (!op, !transform.affine_map) {
    ^bb0(%op: !op):
      transform.match.structured.input %op[all] {projected_permutation} : !op
      %map = transform.match.structured.init %op[0] {permutation} : (!op) -> !transform.affine_map
      transform.match.structured.yield %op, %map : !op, !transform.affine_map
    }
    transform.yield %r#0, %r#1 : !op, !transform.affine_map
  }
  transform.named_sequence @show_plain(%op: !op {transform.readonly}, %map: !transform.affine_map {transform.readonly}) {
    transform.debug.emit_param_as_remark %map, "plain map" at %op : !transform.affine_map, !op
    transform.yield
  }
  transform.named_sequence @is_produced(%c: !op {transform.readonly}) -> (!op, !op, !int) {
    %r:3 = transform.match.structured %c : (!op) -> (!op, !op, !int) {
    ^bb0(%op: !op):
      %producer = transform.match.structured.input %op[0] : (!op) -> !op
      %init = transform.match.structured.init %op[-1] : (!op) -> !transform.any_value
      %bits = transform.match.structured.elemental_bitwidth %init : (!transform.any_value) -> !int
      transform.match.structured.yield %op, %producer, %bits : !op, !op, !int
    }
    transform.yield %r#0, %r#1, %r#2 : !op, !op, !int
  }
  transform.named_sequence @show_produced(%op: !op {transform.readonly}, %producer: !op {transform.readonly}, %bits: !int {transform.readonly}) {
    transform.debug.emit_remark_at %producer, "produced producer" : !op
    transform.debug.emit_param_as_remark %bits, "produced bits" at %op : !int, !op
    transform.yield
  }
  transform.named_sequence @is_used_once(%c: !op {transform.readonly}) -> (!op, !op) {
    %r:2 = transform.match.structured %c : (!op) -> (!op, !op) {
    ^bb0(%op: !op):
      %user = transform.match.structured.result %op[0] single : (!op) -> !op
      transform.match.structured.yield %op, %user : !op, !op
    }
    transform.yield %r#0, %r#1 : !op, !op
  }
  transform.named_sequence @show_used_once(%op: !op {transform.readonly}, %user: !op {transform.readonly}) {
    transform.debug.emit_remark_at %user, "used_once user" : !op
    transform.yield
  }
  transform.named_sequence @is_used(%c: !op {transform.readonly}) -> (!op, !transform.any_value) {
    %r:2 = transform.match.structured %c : (!op) -> (!op, !transform.any_value) {
    ^bb0(%op: !op):
      %result = transform.match.structured.result %op[-1] : (!op) -> !transform.any_value
      %user = transform.match.structured.result %op[0] any : (!op) -> !op
      transform.match.structured.yield %op, %result : !op, !transform.any_value
    }
    transform.yield %r#0, %r#1 : !op, !transform.any_value
  }
  transform.named_sequence @show_used(%op: !op {transform.readonly}, %result: !transform.any_value {transform.readonly}) {
    transform.debug.emit_remark_at %result, "used result" : !transform.any_value
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %after0 = transform.foreach_match in %root @is_plain -> @show_plain : (!op) -> !op
    %after1 = transform.foreach_match in %after0 @is_produced -> @show_produced : (!op) -> !op
    %after2 = transform.foreach_match in %after1 @is_used_once -> @show_used_once : (!op) -> !op
    %after3 = transform.foreach_match in %after2 @is_used -> @show_used : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: optional
// ARGS: --transform-interpreter --mlir-print-op-generic
// MATCH: exact
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %rank, %second = transform.match.structured failures(suppress) %ops
        : (!op) -> (!transform.any_param, !transform.any_value) {
    ^bb0(%op: !op):
      %loops = transform.match.structured.rank %op : (!op) -> !transform.any_param
      %init = transform.match.structured.init %op[1] : (!op) -> !transform.any_value
      transform.match.structured.yield %loops, %init : !transform.any_param, !transform.any_value
    }
    transform.debug.emit_param_as_remark %rank : !transform.any_param
    transform.debug.emit_remark_at %second, "no such init" : !transform.any_value
    transform.yield
  }
}
// -----
// CASE: not-a-contraction
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.match.structured %ops : !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {contraction = ["arith.muli", "arith.addi"]} : !op
    }
    transform.yield
  }
}
// -----
// CASE: not-parallel
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.match.structured %ops : !op {
    ^bb0(%op: !op):
      transform.match.structured.dim %op[all] {parallel} : !op
    }
    transform.yield
  }
}
// -----
// CASE: two-conditions
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.match.structured %ops : !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {passthrough, elementwise} : !op
    }
    transform.yield
  }
}
// -----
// CASE: two-kinds-of-map
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.match.structured %ops : !op {
    ^bb0(%op: !op):
      transform.match.structured.input %op[0] {permutation, projected_permutation} : !op
    }
    transform.yield
  }
}
// -----
// CASE: another-handle
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.match.structured %ops : !op {
    ^bb0(%op: !op):
      transform.match.structured.dim %ops[0] : !op
    }
    transform.yield
  }
}
// -----
// CASE: no-contraction
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<4x6xf32>)
    -> (tensor<4x6xf32>) {
  %power = linalg.exp ins(%a : tensor<4x6xf32>) outs(%a : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %power
      : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %power = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured failures(propagate) %power : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.match.structured.classify_contraction_dims %op : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
      transform.match.structured.yield
    }
    transform.yield
  }
}
// -----
// CASE: no-convolution
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<4x6xf32>)
    -> (tensor<4x6xf32>) {
  %power = linalg.exp ins(%a : tensor<4x6xf32>) outs(%a : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %power
      : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %power = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured failures(propagate) %power : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.match.structured.classify_convolution_dims %op
          : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
      transform.match.structured.yield
    }
    transform.yield
  }
}
// -----
// CASE: no-such-input
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<4x6xf32>)
    -> (tensor<4x6xf32>) {
  %power = linalg.exp ins(%a : tensor<4x6xf32>) outs(%a : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %power
      : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %power = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured failures(propagate) %power : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.match.structured.input %op[2] : !transform.any_op
      transform.match.structured.yield
    }
    transform.yield
  }
}
// -----
// CASE: no-such-result
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<4x6xf32>)
    -> (tensor<4x6xf32>) {
  %power = linalg.exp ins(%a : tensor<4x6xf32>) outs(%a : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %power
      : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %power = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured failures(propagate) %power : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.match.structured.result %op[1] : (!transform.any_op) -> !transform.any_value
      transform.match.structured.yield
    }
    transform.yield
  }
}
