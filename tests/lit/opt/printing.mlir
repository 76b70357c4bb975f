// RUN: rrc-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: rrc-opt %s --allow-unregistered-dialect --mlir-print-op-generic=false | FileCheck %s
// CHECK: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK: func.func @f() {
// CHECK:   "other.op"() {map = #map} : () -> (){{$}}

// RUN: rrc-opt %s --allow-unregistered-dialect --mlir-print-op-generic \
// RUN:   | FileCheck %s --check-prefix=GENERIC
// GENERIC: "func.func"() <{function_type = () -> (), sym_name = "f"}>

// RUN: rrc-opt %s --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | FileCheck %s --check-prefix=ALIASED
// ALIASED: "other.op"{{.*}} loc([[PLACE:#loc[0-9]*]])
// ALIASED: [[PLACE]] = loc("elsewhere":3:4)

// RUN: rrc-opt %s --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=LOCAL
// LOCAL: {map = affine_map<(d0) -> (d0 + 1)>} : () -> () loc("elsewhere":3:4)

// RUN: rrc-opt %s --allow-unregistered-dialect --mlir-print-skip-regions \
// RUN:   | FileCheck %s --check-prefix=SKIPPED
// SKIPPED: module {...}

// RUN: not rrc-opt %s 2>&1 | FileCheck %s --check-prefix=UNREGISTERED
// UNREGISTERED: printing.mlir:[[@LINE+2]]:{{.*}} unregistered dialect
func.func @f() {
  "other.op"() {map = affine_map<(i) -> (i + 1)>} : () -> () loc("elsewhere":3:4)
  return
}
