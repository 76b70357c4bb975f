// RUN: rrc-opt %s --scf-forall-to-for | FileCheck %s
// RUN: not rrc-opt %s --scf-forall-to-parallel 2>&1 | FileCheck %s --check-prefix=PARALLEL

// PARALLEL: error: 'scf.forall' op has shared outputs

// CHECK: scf.for %[[I:.*]] = {{.*}} iter_args(%[[OUTER:.*]] = %arg0)
// CHECK:   scf.for %[[J:.*]] = {{.*}} iter_args(%[[INNER:.*]] = %[[OUTER]])
// CHECK:     %[[OLD:.*]] = tensor.extract_slice %[[INNER]][%[[I]], %[[J]], 0]
// CHECK:     %[[FIRST:.*]] = tensor.insert_slice %arg1 into %[[INNER]][%[[I]], %[[J]], 0]
// CHECK:     %[[SECOND:.*]] = tensor.insert_slice %[[OLD]] into %[[FIRST]][%[[I]], %[[J]], 1]
// CHECK:     scf.yield %[[SECOND]]
func.func @shift(%t: tensor<3x4x2xf32>, %new: tensor<f32>) -> tensor<3x4x2xf32> {
  %0 = scf.forall (%i, %j) in (3, 4) shared_outs(%o = %t) -> (tensor<3x4x2xf32>) {
    %old = tensor.extract_slice %o[%i, %j, 0] [1, 1, 1] [1, 1, 1] : tensor<3x4x2xf32> to tensor<f32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %o[%i, %j, 0] [1, 1, 1] [1, 1, 1] : tensor<f32> into tensor<3x4x2xf32>
      tensor.parallel_insert_slice %old into %o[%i, %j, 1] [1, 1, 1] [1, 1, 1] : tensor<f32> into tensor<3x4x2xf32>
    }
  }
  return %0 : tensor<3x4x2xf32>
}
