// A schedule alone takes a module all the way down, and the result runs.
// RUN: rrc-opt %s --transform-interpreter --test-transform-dialect-erase-schedule -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=unrealized --implicit-check-not=scf. < %t.mlir
// RUN: rrc-opt %s --transform-interpreter=entry-point=keep_loops | FileCheck %s --check-prefix=KEPT
// RUN: not rrc-opt %s --transform-interpreter=entry-point=too_few 2>&1 | FileCheck %s --check-prefix=FEW
// RUN: rrc run %t.mlir | FileCheck %s --check-prefix=OUT

// CHECK: llvm.func @main() -> i32
// OUT: ABCD
module attributes {transform.with_named_sequence} {
  func.func private @putchar(i32) -> i32
  func.func @main() -> i32 attributes {entry} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %letters = arith.constant dense<[65, 66, 67, 68]> : vector<4xi32>
    %text = memref.alloca() : memref<4xi32>
    vector.store %letters, %text[%c0] : memref<4xi32>, vector<4xi32>
    scf.for %i = %c0 to %c4 step %c1 {
      %letter = memref.load %text[%i] : memref<4xi32>
      %written = func.call @putchar(%letter) : (i32) -> i32
    }
    %zero = arith.constant 0 : i32
    return %zero : i32
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %functions {
      transform.apply_conversion_patterns.scf.scf_to_control_flow
      transform.apply_conversion_patterns.func.func_to_llvm
      transform.apply_conversion_patterns.vector.vector_to_llvm
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
      transform.apply_conversion_patterns.dialect_to_llvm "cf"
      transform.apply_conversion_patterns.dialect_to_llvm "memref"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield
  }

  // KEPT: func.func @main
  // KEPT: scf.for {{.*}} : i64 {
  // KEPT: unrealized_conversion_cast {{.*}} : i64 to index
  // KEPT: memref.load
  transform.named_sequence @keep_loops(%root: !transform.any_op {transform.readonly}) {
    %main = transform.structured.match attributes {entry} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %main {
      transform.apply_conversion_patterns.scf.structural_conversions
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], partial_conversion, preserve_handles} : !transform.any_op
    transform.verify %main : !transform.any_op
    transform.yield
  }

  // FEW: error: failed to legalize operation 'memref.alloca' that was explicitly marked illegal
  // FEW: error: dialect conversion failed
  transform.named_sequence @too_few(%root: !transform.any_op {transform.readonly}) {
    %main = transform.structured.match attributes {entry} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %main {
    } {illegal_dialects = ["memref"], partial_conversion} : !transform.any_op
    transform.yield
  }
}
