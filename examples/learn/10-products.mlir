// Four ops. Two of them are matrix products, though only one says so.
!op = !transform.any_op
!int = !transform.param<i64>
!square = tensor<8x8xf32>
#ij = affine_map<(k, i, j) -> (i, j)>
#ki = affine_map<(k, i, j) -> (k, i)>
#kj = affine_map<(k, i, j) -> (k, j)>

func.func @f(%a: !square, %b: !square) -> !square {
  %named = linalg.matmul ins(%a, %b : !square, !square) outs(%a : !square) -> !square
  %each = linalg.mul ins(%named, %b : !square, !square) outs(%a : !square) -> !square
  %spelt = linalg.generic {indexing_maps = [#ki, #kj, #ij],
                           iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%each, %b : !square, !square) outs(%a : !square) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %y, %x : f32
    %next = arith.addf %product, %sum : f32
    linalg.yield %next : f32
  } -> !square
  %paths = linalg.generic {indexing_maps = [#ki, #kj, #ij],
                           iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%spelt, %b : !square, !square) outs(%a : !square) {
  ^bb0(%x: f32, %y: f32, %shortest: f32):
    %length = arith.addf %x, %y : f32
    %next = arith.minimumf %length, %shortest : f32
    linalg.yield %next : f32
  } -> !square
  return %paths : !square
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_product(%candidate: !op {transform.readonly}) -> (!op, !int) {
    %terms = transform.match.structured %candidate : (!op) -> !int {
    ^bb0(%op: !op):
      transform.match.structured.input %op[all] {projected_permutation} : !op
      transform.match.structured.body %op {contraction = ["arith.mulf", "arith.addf"]} : !op
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %op
        : (!op) -> (!int, !int, !int, !int)
      transform.match.structured.yield %k : !int
    }
    %count = transform.num_associations %terms : (!int) -> !int
    %one = transform.param.constant 1 : i64 -> !int
    transform.match.param.cmpi eq %count, %one : !int
    transform.yield %candidate, %terms : !op, !int
  }

  transform.named_sequence @report(%product: !op {transform.readonly}, %k: !int {transform.readonly}) {
    transform.debug.emit_param_as_remark %k, "a product, which sums along loop" at %product : !int, !op
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %done = transform.foreach_match in %root @is_product -> @report : (!op) -> !op
    transform.yield
  }
}
