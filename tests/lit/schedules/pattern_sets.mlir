// What the pattern sets for linalg and tensor ops leave alone, where MLIR is no reference.
// RUN: rrc-opt %s --transform-interpreter | FileCheck %s
// RUN: not rrc-opt %s --transform-interpreter --schedule-checks=strict 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not rrc-opt %s --lower-vector-multi-reduction=lowering-strategy=rows 2>&1 | FileCheck %s --check-prefix=OPTION

// OPTION: 'lowering-strategy' is 'rows', but must be 'inner-parallel' or 'inner-reduction'

// The body would divide by zero if it ran for the source's elements too.
// CHECK-LABEL: @dividing_pad
// CHECK: tensor.pad
func.func @dividing_pad(%a: tensor<2xindex>, %n: index) -> tensor<4xindex> {
  %r = tensor.pad %a low[0] high[2] {
  ^bb0(%i: index):
    %q = arith.divui %n, %i : index
    tensor.yield %q : index
  } : tensor<2xindex> to tensor<4xindex>
  return %r : tensor<4xindex>
}

// CHECK-LABEL: @too_large_to_list
// CHECK: linalg.fill
func.func @too_large_to_list() -> tensor<4000000002xi32> {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %zero = arith.constant 0 : i32
  %r = tensor.pad %a low[0] high[4000000000] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<2xi32> to tensor<4000000002xi32>
  return %r : tensor<4000000002xi32>
}

// STRICT: these floats would round differently
// CHECK-LABEL: @regrouped
// CHECK-NEXT: linalg.matmul {{.*}} outs(%arg1 :
// CHECK-NEXT: return
func.func @regrouped(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = arith.constant dense<0.0> : tensor<4x4xf32>
  %p = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zero : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = linalg.add ins(%p, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.rewrite_as_constant
      transform.apply_patterns.linalg.decompose_pad
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield
  }
}
