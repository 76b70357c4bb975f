// What rrc lacks of the gpu dialect counts as unregistered.
// RUN: rrc-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: not rrc-opt %s 2>&1 | FileCheck %s --check-prefix=STRICT

// CHECK: !gpu.async.token
// CHECK: "gpu.thread_id"() {dimension = #gpu<dim x>, known = #gpu.thread<x>}
// STRICT: error: unknown type `async.token` in dialect `gpu`
func.func @f(%token: !gpu.async.token) {
  %0 = "gpu.thread_id"() {dimension = #gpu<dim x>, known = #gpu<thread<x>>} : () -> index
  return
}
