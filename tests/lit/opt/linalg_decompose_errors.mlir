// What rrc-decompose-linalg cannot give a meaning.
// RUN: rrc-opt %s --rrc-decompose-linalg --split-input-file --verify-diagnostics

func.func @integers(%a: tensor<4xi32>) -> tensor<4xi32> {
  // expected-error @below {{can be compiled only for floats, in two tensors or in two memrefs}}
  %0 = linalg.softmax dimension(0) ins(%a : tensor<4xi32>) outs(%a : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

func.func @integers(%a: tensor<1x3x3x1xi32>, %b: tensor<4x4x1x1xi32>) -> tensor<4x4x1x1xi32> {
  // expected-error @below {{can be compiled only for floats}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%a : tensor<1x3x3x1xi32>)
      outs(%b : tensor<4x4x1x1xi32>) -> tensor<4x4x1x1xi32>
  return %0 : tensor<4x4x1x1xi32>
}

// -----

func.func @two_types(%a: tensor<8xf32>, %b: tensor<2x4xi32>) -> tensor<2x4xi32> {
  // expected-error @below {{have one element type}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

// -----

// With no elements there is nothing to do, and that is no error.
func.func @empty(%a: tensor<0x4xf32>, %b: tensor<0xf32>) -> tensor<0xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<0x4xf32> -> tensor<0xf32>
  return %0 : tensor<0xf32>
}
