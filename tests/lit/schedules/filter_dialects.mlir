// RUN: rrc-opt %s --transform-interpreter=entry-point=only_arith | FileCheck %s --check-prefix=ARITH
// RUN: rrc-opt %s --transform-interpreter=entry-point=only_scf | FileCheck %s --check-prefix=SCF
// RUN: rrc-opt %s --transform-interpreter=entry-point=scf_and_more | FileCheck %s --check-prefix=BOTH
// RUN: rrc-opt %s --transform-interpreter=entry-point=with_dashes | FileCheck %s --check-prefix=BOTH
// RUN: sed 's/\["arith"\]/["arithmetic"]/' %s | not rrc-opt 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// ARITH:      arith.addi %arg0, %c3_i32
// ARITH:      scf.if
// SCF-COUNT-2: arith.addi
// SCF-NOT:    scf.if
// BOTH:       arith.addi %arg0, %c3_i32
// BOTH-NOT:   scf.if
// UNKNOWN:    error: unknown dialect 'arithmetic' in filter-dialects; the known ones are {{.*}}arith
module attributes {transform.with_named_sequence} {
  func.func @f(%x: i32, %cell: memref<i32>) {
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %true = arith.constant true
    %a = arith.addi %x, %one : i32
    %b = arith.addi %a, %two : i32
    scf.if %true {
      memref.store %b, %cell[] : memref<i32>
    }
    return
  }
  transform.named_sequence @only_arith(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization {filter_dialects = ["arith"]}
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @only_scf(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization {filter_dialects = ["scf"]}
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @scf_and_more(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization {filter_dialects = ["scf"], include_dependencies}
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @with_dashes(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization {"filter-dialects" = ["scf"], "include-dependencies" = true}
    } : !transform.any_op
    transform.yield
  }
}
