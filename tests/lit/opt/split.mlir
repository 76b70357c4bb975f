// RUN: rrc-opt %s --split-input-file --verify-diagnostics | FileCheck %s
// RUN: not rrc-opt %s --split-input-file 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR < %t
// RUN: rrc-opt %s --split-input-file --verify-diagnostics --output-split-marker=CUT \
// RUN:   | FileCheck %s --check-prefix=MARKER
// MARKER-COUNT-3: {{^}}CUT

// CHECK: func.func private @same_name(i32)
func.func private @same_name(i32)

// -----

// expected-note @+1 {{previously defined here}}
func.func @broken(%a: i32) {
  // ERROR: split.mlir:[[@LINE+2]]:3: error: redefinition
  // expected-error-re @below {{redefinition of {{.*}} '%a'}}
  %a = arith.constant 0 : i32
  return
}

// -----

func.func @also_broken() -> i32 {
  return
  // expected-error @above {{has 0 operands}}
}

// -----

// CHECK-COUNT-3: {{^// -+$}}
// CHECK: func.func private @same_name(f32)
func.func private @same_name(f32)
