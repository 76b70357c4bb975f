// RUN: rrc-opt %s | rrc-opt | FileCheck %s
// RUN: rrc-opt %s | mlir-opt-22 -o /dev/null

// There must be an index for each value, even if they are all the same.
// CHECK: x.a = sparse<[1, 1], [1, 0]> : tensor<2xi8>
// CHECK-SAME: x.b = sparse<{{\[}}[0, 0], [0, 0]], [1, 2]> : tensor<2x2xi8>
// CHECK-SAME: x.c = sparse<1, 3> : tensor<2xi8>
module attributes {
  x.a = sparse<[1, 1], [1, 0]> : tensor<2xi8>,
  x.b = sparse<[[0, 0], [0, 0]], [1, 2]> : tensor<2x2xi8>,
  x.c = sparse<[1, 1], [3, 3]> : tensor<2xi8>
} {}
