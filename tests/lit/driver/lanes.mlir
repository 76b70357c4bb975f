// A schedule can ask how wide the target's vectors are.
// DEFINE: %{rrc} = rrc %s -t mlir-scheduled -o /dev/null --target-triple
// RUN: %{rrc} x86_64-linux-gnu --target-cpu x86-64-v4 2>&1 | FileCheck %s -DN=16
// RUN: %{rrc} x86_64-linux-gnu --target-cpu x86-64-v3 2>&1 | FileCheck %s -DN=8
// RUN: %{rrc} x86_64-linux-gnu --target-features +avx512f,+avx2 2>&1 | FileCheck %s -DN=16
// RUN: %{rrc} aarch64-linux-gnu 2>&1 | FileCheck %s -DN=4
// RUN: rrc-opt %s | rrc-opt --transform-interpreter 2>&1 | FileCheck %s -DN=4
// CHECK: remark: [[N]] : i64

// RUN: sed 's/lanes f64/lanes i7/' %s | not rrc-opt 2>&1 | FileCheck %s --check-prefix=ODD
// ODD: expects an integer or a float of 8, 16, 32 or 64 bits, but got i7

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %width = transform.rrc.lanes f64 registers 2 -> !transform.any_param
    transform.debug.emit_param_as_remark %width : !transform.any_param
    transform.yield
  }
}
