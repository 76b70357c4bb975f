// RUN: rrc-opt %s --transform-interpreter | FileCheck %s

// A tile size above the height of the small matrix takes all of it, with a constant size.
// CHECK: linalg.winograd_filter_transform {{.*}} : tensor<1x3x3x5xf32>) {{.*}} -> tensor<6x6x5x1xf32>
// CHECK: linalg.winograd_input_transform {{.*}} -> tensor<6x6x1x1x2x5xf32>
// CHECK: linalg.winograd_output_transform {{.*}} : tensor<6x6x1x1x2x5xf32>) {{.*}} -> tensor<2x4x4x5xf32>
func.func @f(%filter: tensor<2x3x3x5xf32>, %weights: tensor<6x6x5x2xf32>, %image: tensor<2x6x6x5xf32>,
    %tiles: tensor<6x6x1x1x2x5xf32>, %out: tensor<2x4x4x5xf32>) -> (tensor<6x6x5x2xf32>, tensor<2x4x4x5xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x3x3x5xf32>) outs(%weights : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<2x6x6x5xf32>) outs(%tiles : tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%1 : tensor<6x6x1x1x2x5xf32>) outs(%out : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return %0, %2 : tensor<6x6x5x2xf32>, tensor<2x4x4x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %filter = transform.structured.match ops{["linalg.winograd_filter_transform"]} in %root : (!transform.any_op) -> !transform.any_op
    %a:3 = transform.structured.tile_using_for %filter tile_sizes [1, 64] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %others = transform.structured.match ops{["linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %root : (!transform.any_op) -> !transform.any_op
    %b:2 = transform.structured.tile_using_for %others tile_sizes [64] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
