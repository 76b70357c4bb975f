// RUN: rrc-opt %s --reussir-trmc --reussir-verify-ownership=complete | FileCheck %s

// `here` is borrowed, and `next` is released after the call that reads it. So that call stays.
// CHECK-NOT: reussir.hole
!gauge = !reussir.rc<!reussir.record<compound "Gauge" {i64}>>
!log = !reussir.rc<!reussir.record<variant "Log" {
  !reussir.record<compound "End" [value] {}>,
  !reussir.record<compound "Line" [value] {!reussir.record<variant "Log">}>}>>
func.func private @record(%steps: i64, %here: !gauge) -> !log {
  %one = arith.constant 1 : i64
  %is_done = arith.cmpi slt, %steps, %one : i64
  %log = scf.if %is_done -> !log {
    %end = reussir.rc.tagged tag(0) : !log
    scf.yield %end : !log
  } else {
    %next = reussir.rc.create_compound(%steps : i64) : !gauge
    %left = arith.subi %steps, %one : i64
    %later = func.call @record(%left, %next) : (i64, !gauge) -> !log
    reussir.rc.dec(%next : !gauge)
    %line = reussir.rc.create_variant[1] (%later : !log) : !log
    scf.yield %line : !log
  }
  return %log : !log
}
