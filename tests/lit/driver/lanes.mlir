// A schedule can ask how much the target's vector registers hold.
// DEFINE: %{rrc} = rrc %s -t mlir-scheduled -o /dev/null --target-triple
// RUN: %{rrc} x86_64-linux-gnu --target-cpu x86-64-v4 2>&1 | FileCheck %s -DN=32
// RUN: %{rrc} x86_64-linux-gnu --target-cpu x86-64-v3 2>&1 | FileCheck %s -DN=8
// RUN: %{rrc} x86_64-linux-gnu --target-features +avx512f,+avx2 2>&1 | FileCheck %s -DN=32
// RUN: %{rrc} x86_64-linux-gnu --target-cpu znver3 2>&1 | FileCheck %s -DN=8
// RUN: %{rrc} x86_64-linux-gnu --target-cpu skylake-avx512 2>&1 | FileCheck %s -DN=32
// RUN: %{rrc} x86_64-linux-gnu --target-cpu znver4 --target-features=-avx512f 2>&1 | FileCheck %s -DN=8
// RUN: %{rrc} x86_64-linux-gnu --target-cpu nehalem 2>&1 | FileCheck %s -DN=4
// RUN: %{rrc} x86_64-linux-gnu --target-features +fma 2>&1 | FileCheck %s -DN=8
// RUN: %{rrc} amd64-unknown-freebsd --target-cpu znver3 2>&1 | FileCheck %s -DN=8
// RUN: %{rrc} aarch64-linux-gnu 2>&1 | FileCheck %s -DN=8
// RUN: rrc-opt %s | rrc-opt --transform-interpreter 2>&1 | FileCheck %s -DN=4
// CHECK: remark: [[N]] : i64

// RUN: not %{rrc} x86_64-linux-gnu --target-cpu znver99 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN --implicit-check-not=znver99 --implicit-check-not=remark
// UNKNOWN: error: unknown --target-cpu `znver99`

// Where no schedule asks, LLVM is not asked about the processor, and so does not refuse this one.
// RUN: %{rrc} x86_64-linux-gnu --target-cpu i386 --no-schedules

// RUN: sed 's/lanes f64/lanes i7/' %s | not rrc-opt 2>&1 | FileCheck %s --check-prefix=ODD
// ODD: expects an integer or a float of 8, 16, 32 or 64 bits, but got i7
// RUN: sed 's/parts 8/parts 6/' %s | not rrc-opt 2>&1 | FileCheck %s --check-prefix=SIX
// SIX: expects the number of parts to be a power of two

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %width = transform.rrc.lanes f64 parts 8 -> !transform.any_param
    transform.debug.emit_param_as_remark %width : !transform.any_param
    transform.yield
  }
}
