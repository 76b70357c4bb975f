// A 3x3 convolution of a 58x58 image with 64 channels, added to `out`. A block of 4 pixels and
// 16 channels of the result stays in registers while its 576 terms are summed.
//
// From C, call _mlir_ciface_convolve with pointers to three memref descriptors.
!op = !transform.any_op
!image = tensor<1x58x58x64xf32>
!filter = tensor<3x3x64x64xf32>
!result = tensor<1x56x56x64xf32>

func.func @convolve(%in: memref<1x58x58x64xf32>, %weights: memref<3x3x64x64xf32>,
                    %out: memref<1x56x56x64xf32>) attributes {llvm.emit_c_interface} {
  %image = bufferization.to_tensor %in restrict : memref<1x58x58x64xf32> to !image
  %filter = bufferization.to_tensor %weights restrict : memref<3x3x64x64xf32> to !filter
  %sums = bufferization.to_tensor %out restrict writable : memref<1x56x56x64xf32> to !result
  %r = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : !image, !filter) outs(%sums : !result) -> !result
  bufferization.materialize_in_destination %r in writable %out : (!result, memref<1x56x56x64xf32>) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %fn : (!op) -> !op

    // The loops are the batch, the rows, the columns and the channels of the result, and then the
    // rows, the columns and the channels of the filter.
    %block, %blocks:3 = transform.structured.tile_using_for %conv tile_sizes [0, 1, 4, 16]
      : (!op) -> (!op, !op, !op, !op)
    %step, %steps:3 = transform.structured.tile_using_for %block tile_sizes [0, 0, 0, 0, 1, 1, 4]
      : (!op) -> (!op, !op, !op, !op)

    // One row of the filter on one row of the image is a convolution in one dimension.
    %row = transform.structured.decompose %step : (!op) -> !op
    transform.structured.vectorize %row : !op

    // Read and write the whole tensors, so that the loops over the filter can carry the block.
    transform.apply_patterns to %fn {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
      transform.apply_patterns.canonicalization
    } : !op
    transform.apply_cse to %fn : !op
    %loops = transform.structured.match ops{["scf.for"]} in %fn : (!op) -> !op
    transform.loop.hoist_loop_invariant_subsets %loops : !op

    %buffers = transform.bufferization.one_shot_bufferize %fn : (!op) -> !op
    transform.apply_patterns to %buffers {
      transform.apply_patterns.canonicalization
    } : !op
    transform.apply_cse to %buffers : !op

    // Without its batch dimension, the contraction is a sum of outer products, and each of those is
    // one fused multiply-add for each pixel.
    transform.apply_patterns to %buffers {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
      transform.apply_patterns.canonicalization
    } : !op
    transform.apply_patterns to %buffers {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
      transform.apply_patterns.vector.lower_outerproduct
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 1 full_unroll = true
    } : !op
    transform.apply_patterns to %buffers {
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 1
      transform.apply_patterns.vector.lower_transpose
      transform.apply_patterns.vector.lower_shape_cast
    } : !op
    transform.yield
  }
}
