// Folds always apply. Patterns apply only if their dialect is chosen.
// RUN: rrc-opt %s --canonicalize | FileCheck %s --check-prefixes=CHECK,ARITH,SCF
// RUN: rrc-opt %s --canonicalize=filter-dialects=arith,scf | FileCheck %s --check-prefixes=CHECK,ARITH,SCF
// RUN: rrc-opt %s --canonicalize=filter-dialects=arith | FileCheck %s --check-prefixes=CHECK,ARITH,NO-SCF
// RUN: rrc-opt %s --canonicalize=filter-dialects=scf | FileCheck %s --check-prefixes=CHECK,NO-ARITH,SCF
// RUN: rrc-opt %s --canonicalize=filter-dialects=func | FileCheck %s --check-prefixes=CHECK,NO-ARITH,NO-SCF

// scf depends on arith, but not the other way round.
// RUN: rrc-opt %s --canonicalize='filter-dialects=scf include-dependencies' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ARITH,SCF
// RUN: rrc-opt %s --canonicalize='filter-dialects=arith include-dependencies' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ARITH,NO-SCF

// RUN: not rrc-opt %s --canonicalize=filter-dialects=arith,scg 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: unknown dialect 'scg' in filter-dialects; the known ones are affine, arith, bufferization, builtin,

// CHECK-LABEL: @fold
// CHECK-NEXT:    return %arg0
func.func @fold(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}

// CHECK-LABEL: @arith_pattern
// ARITH:              arith.addi %arg0, %c2_i32
// NO-ARITH-COUNT-2:   arith.addi {{.*}}, %c1_i32
func.func @arith_pattern(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %next = arith.addi %a, %one : i32
  %sum = arith.addi %next, %one : i32
  return %sum : i32
}

// CHECK-LABEL: @scf_pattern
// SCF-NEXT: arith.select
// NO-SCF-NEXT: scf.if
func.func @scf_pattern(%c: i1, %a: i32, %b: i32) -> i32 {
  %chosen = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %chosen : i32
}
