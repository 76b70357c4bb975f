// CASE: syntax-tour
// ARGS:
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %s = transform.select "arith.addi" in %add : (!transform.any_op) -> !transform.any_op
    %p = transform.get_parent_op %add {isolated_from_above, nth_parent = 1, op_name = "func.func", deduplicate} : (!transform.any_op) -> !transform.any_op
    %v = transform.get_operand %add[except(0)] : (!transform.any_op) -> !transform.any_value
    %w = transform.get_result %add[all] : (!transform.any_op) -> !transform.any_value
    %y = transform.get_type elemental %v : (!transform.any_value) -> !transform.type
    %k = transform.param.constant 3 : i64 -> !transform.param<i64>
    %k2 = transform.param.constant affine_map<(d0) -> (d0)> -> !transform.affine_map
    %h:2 = transform.split_handle %add {fail_on_payload_too_small = false, overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %g:2 = transform.replicate num(%f) %add, %k : !transform.any_op, !transform.any_op, !transform.param<i64>
    %m = transform.merge_handles deduplicate %add, %s : !transform.any_op
    %c = transform.cast %add : !transform.any_op to !transform.op<"arith.addi">
    transform.match.param.cmpi le %k, %k : !transform.param<i64>
    transform.annotate %add "k" = %k : !transform.any_op, !transform.param<i64>
    transform.debug.emit_param_as_remark %k at %add : !transform.param<i64>, !transform.any_op
    transform.print %add {name = "x", skip_regions, use_local_scope, assume_verified} : !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.memref.alloc_to_alloca size_limit(64)
      transform.apply_patterns.scf.for_loop_canonicalization
    } {apply_cse, max_iterations = 3} : !transform.any_op
    transform.apply_patterns to %f {
    } : !transform.any_op
    %r = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false, "max-iterations" = %k, list = [1, %k]} to %f : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %q = transform.tune.knob<"a"> = 2 from options = [1, 2] -> !transform.param<i64>
    %q2 = transform.tune.knob<"b"> options = [true, false] -> !transform.any_param
    %t = transform.tune.alternatives<"c"> selected_region = %q : !transform.param<i64> -> !transform.any_op {
      transform.yield %r : !transform.any_op
    }, {
      transform.yield %r : !transform.any_op
    }
    transform.tune.alternatives<"d"> selected_region = 0 attributes {note} {
    }
    transform.foreach %add, %k with_zip_shortest : !transform.any_op, !transform.param<i64> {
    ^bb0(%x: !transform.any_op, %z: !transform.param<i64>):
    } {note}
    %o = transform.sequence %add, %v : (!transform.any_op, !transform.any_value) -> !transform.any_op failures(suppress) attributes {note} {
    ^bb0(%x: !transform.any_op, %z: !transform.any_value):
      transform.sequence %x : !transform.any_op failures(propagate) {
      ^bb0(%u: !transform.any_op):
        transform.print
      }
      transform.yield %x : !transform.any_op
    }
    %call = transform.func.cast_and_call @calc(%v) -> %w before %add : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    %call2 = transform.func.cast_and_call %r after %add : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.scf.take_assumed_branch %add take_else_branch : (!transform.any_op) -> ()
    %z = transform.structured.match interface{LoopLikeInterface} attributes {a = 1} filter_result_type = i32 filter_operand_types = [i32, f32] in %r : (!transform.any_op) -> !transform.any_op
    transform.alternatives %r : !transform.any_op attributes {note} {
    ^bb0(%x: !transform.any_op):
    }, {
    ^bb0(%x: !transform.any_op):
    }
    transform.yield
  }
}
// -----
// CASE: syntax-tour-generic
// ARGS: --mlir-print-op-generic
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %s = transform.select "arith.addi" in %add : (!transform.any_op) -> !transform.any_op
    %p = transform.get_parent_op %add {isolated_from_above, nth_parent = 1, op_name = "func.func", deduplicate} : (!transform.any_op) -> !transform.any_op
    %v = transform.get_operand %add[except(0)] : (!transform.any_op) -> !transform.any_value
    %w = transform.get_result %add[all] : (!transform.any_op) -> !transform.any_value
    %y = transform.get_type elemental %v : (!transform.any_value) -> !transform.type
    %k = transform.param.constant 3 : i64 -> !transform.param<i64>
    %k2 = transform.param.constant affine_map<(d0) -> (d0)> -> !transform.affine_map
    %h:2 = transform.split_handle %add {fail_on_payload_too_small = false, overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %g:2 = transform.replicate num(%f) %add, %k : !transform.any_op, !transform.any_op, !transform.param<i64>
    %m = transform.merge_handles deduplicate %add, %s : !transform.any_op
    %c = transform.cast %add : !transform.any_op to !transform.op<"arith.addi">
    transform.match.param.cmpi le %k, %k : !transform.param<i64>
    transform.annotate %add "k" = %k : !transform.any_op, !transform.param<i64>
    transform.debug.emit_param_as_remark %k at %add : !transform.param<i64>, !transform.any_op
    transform.print %add {name = "x", skip_regions, use_local_scope, assume_verified} : !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.memref.alloc_to_alloca size_limit(64)
      transform.apply_patterns.scf.for_loop_canonicalization
    } {apply_cse, max_iterations = 3} : !transform.any_op
    transform.apply_patterns to %f {
    } : !transform.any_op
    %r = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false, "max-iterations" = %k, list = [1, %k]} to %f : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %q = transform.tune.knob<"a"> = 2 from options = [1, 2] -> !transform.param<i64>
    %q2 = transform.tune.knob<"b"> options = [true, false] -> !transform.any_param
    %t = transform.tune.alternatives<"c"> selected_region = %q : !transform.param<i64> -> !transform.any_op {
      transform.yield %r : !transform.any_op
    }, {
      transform.yield %r : !transform.any_op
    }
    transform.tune.alternatives<"d"> selected_region = 0 attributes {note} {
    }
    transform.foreach %add, %k with_zip_shortest : !transform.any_op, !transform.param<i64> {
    ^bb0(%x: !transform.any_op, %z: !transform.param<i64>):
    } {note}
    %o = transform.sequence %add, %v : (!transform.any_op, !transform.any_value) -> !transform.any_op failures(suppress) attributes {note} {
    ^bb0(%x: !transform.any_op, %z: !transform.any_value):
      transform.sequence %x : !transform.any_op failures(propagate) {
      ^bb0(%u: !transform.any_op):
        transform.print
      }
      transform.yield %x : !transform.any_op
    }
    %call = transform.func.cast_and_call @calc(%v) -> %w before %add : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    %call2 = transform.func.cast_and_call %r after %add : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.scf.take_assumed_branch %add take_else_branch : (!transform.any_op) -> ()
    %z = transform.structured.match interface{LoopLikeInterface} attributes {a = 1} filter_result_type = i32 filter_operand_types = [i32, f32] in %r : (!transform.any_op) -> !transform.any_op
    transform.alternatives %r : !transform.any_op attributes {note} {
    ^bb0(%x: !transform.any_op):
    }, {
    ^bb0(%x: !transform.any_op):
    }
    transform.yield
  }
}
// -----
// CASE: top-level-sequence
// ARGS:
// MATCH: exact
transform.sequence failures(propagate) {
^bb0(%a: !transform.any_op):
  %b = transform.select "x" in %a : (!transform.any_op) -> !transform.any_op
}
// -----
// CASE: erase-schedule
// ARGS: --transform-interpreter --test-transform-dialect-erase-schedule
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: nested-sequence-without-operand
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence failures(propagate) {
    ^bb0(%a: !transform.any_op):
      %f = transform.structured.match ops{["func.func"]} in %a : (!transform.any_op) -> !transform.any_op
      transform.debug.emit_remark_at %f, "f" : !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: match-default-attribute
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %x = transform.structured.match ops{["arith.addi"]} attributes{overflowFlags = #arith.overflow<none>} in %root : (!transform.any_op) -> !transform.any_op
    %n_x = transform.num_associations %x : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_x, "x" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: match-other-interface
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %x = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %n_x = transform.num_associations %x : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_x, "x" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: match-the-schedule-itself
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %x = transform.structured.match ops{["transform.yield"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %x, "x" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: match-no-names
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %x = transform.structured.match ops{[]} in %f : (!transform.any_op) -> !transform.any_op
    %n_x = transform.num_associations %x : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_x, "x" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: parent-of-the-root
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %p = transform.get_parent_op %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: parent-count-zero
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %p = transform.get_parent_op %root {nth_parent = 0} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: producer-out-of-range
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.get_producer_of_operand %add[7] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: position-underflow
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.get_operand %add[-3] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}
// -----
// CASE: position-repeated-from-the-end
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.get_operand %add[1, -1] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}
// -----
// CASE: position-repeated-apart
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.get_operand %add[1, 0, 1] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}
// -----
// CASE: positions-in-given-order
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.get_operand %add[-1, 0] : (!transform.any_op) -> !transform.any_value
    transform.debug.emit_remark_at %p, "p" : !transform.any_value
    transform.yield
  }
}
// -----
// CASE: result-position-overflow
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.get_result %add[1] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}
// -----
// CASE: split-a-block-argument
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a, %b = transform.split_handle %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: split-empty-not-passed
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.split_handle %l {pass_through_empty_handle = false} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: split-overflow-index
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.split_handle %root {overflow_result = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: split-into-other-kind
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.split_handle %root : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}
// -----
// CASE: split-values-and-params
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_operand %add[all] : (!transform.any_op) -> !transform.any_value
    %a, %b = transform.split_handle %v : (!transform.any_value) -> (!transform.any_value, !transform.any_value)
    transform.debug.emit_remark_at %b, "b" : !transform.any_value
    %y = transform.get_type %v : (!transform.any_value) -> !transform.any_param
    %c, %d = transform.split_handle %y : (!transform.any_param) -> (!transform.any_param, !transform.any_param)
    transform.debug.emit_param_as_remark %d : !transform.any_param
    transform.yield
  }
}
// -----
// CASE: count-as-i32
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %n = transform.num_associations %root : (!transform.any_op) -> !transform.param<i32>
    transform.yield
  }
}
// -----
// CASE: param-of-float-type
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %n = transform.param.constant 1.0 : f32 -> !transform.param<f32>
    transform.yield
  }
}
// -----
// CASE: param-not-an-integer
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %n = transform.param.constant "a" -> !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: param-not-a-map
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %n = transform.param.constant 1 -> !transform.affine_map
    transform.yield
  }
}
// -----
// CASE: cmpi-lengths
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.param.constant 1 -> !transform.param<i64>
    %b = transform.merge_handles %a, %a : !transform.param<i64>
    transform.match.param.cmpi eq %a, %b : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: cmpi-of-strings
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.param.constant "a" -> !transform.any_param
    transform.match.param.cmpi eq %a, %a : !transform.any_param
    transform.yield
  }
}
// -----
// CASE: cmpi-of-two-widths
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.param.constant 1 : i32 -> !transform.any_param
    %b = transform.param.constant 1 -> !transform.any_param
    transform.match.param.cmpi eq %a, %b : !transform.any_param
    transform.yield
  }
}
// -----
// CASE: cmpi-negative
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.param.constant -1 -> !transform.param<i64>
    %b = transform.param.constant 1 -> !transform.param<i64>
    transform.match.param.cmpi gt %a, %b : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: cmpi-unknown-predicate
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.param.constant -1 -> !transform.param<i64>
    transform.match.param.cmpi about %a, %a : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: unknown-failure-mode
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(ignore) {
    ^bb0(%a: !transform.any_op):
    }
    transform.yield
  }
}
// -----
// CASE: empty-needs-at-most-one
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %all = transform.structured.match in %f : (!transform.any_op) -> !transform.any_op
    transform.match.operation_empty %all : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: value-handle-for-ops
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
    transform.apply_cse to %v : !transform.any_value
    transform.yield
  }
}
// -----
// CASE: op-handle-for-values
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %v = transform.get_defining_op %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: foreach-lengths
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %all = transform.structured.match in %f : (!transform.any_op) -> !transform.any_op
    transform.foreach %f, %all : !transform.any_op, !transform.any_op {
    ^bb0(%a: !transform.any_op, %b: !transform.any_op):
    }
    transform.yield
  }
}
// -----
// CASE: foreach-argument-count
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.foreach %root : !transform.any_op {
    ^bb0(%a: !transform.any_op, %b: !transform.any_op):
    }
    transform.yield
  }
}
// -----
// CASE: foreach-yield-count
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.foreach %root : !transform.any_op -> !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.yield
    }
    transform.yield
  }
}
// -----
// CASE: foreach-over-nothing
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach %l : !transform.any_op -> !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.yield %a : !transform.any_op
    }
    %n_r = transform.num_associations %r : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_r, "r" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: foreach-unrolls-each
// ARGS: --transform-interpreter
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}func.func @other(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %l : !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.loop.unroll %a {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: foreach-consumes-an-outer-handle-twice
// ARGS: --transform-interpreter
// MATCH: error
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %two = transform.merge_handles %f, %f : !transform.any_op
    transform.foreach %two : !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.loop.unroll %l {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: sequence-yield-types
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.sequence %root : !transform.any_op -> !transform.any_op failures(propagate) {
    ^bb0(%a: !transform.any_op):
    }
    transform.yield
  }
}
// -----
// CASE: sequence-argument-type
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(propagate) {
    ^bb0(%a: !transform.op<"scf.for">):
    }
    transform.yield
  }
}
// -----
// CASE: sequence-without-arguments
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(propagate) {
    }
    transform.yield
  }
}
// -----
// CASE: sequence-holds-payload
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(propagate) {
    ^bb0(%a: !transform.any_op):
      %c = arith.constant 1 : i32
    }
    transform.yield
  }
}
// -----
// CASE: sequence-argument-consumed-twice
// ARGS: --transform-interpreter
// MATCH: error
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %l : !transform.any_op failures(propagate) {
    ^bb0(%a: !transform.any_op):
      transform.loop.unroll %a {factor = 2} : !transform.any_op
      transform.loop.unroll %a {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: nested-sequence-needs-operands
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(propagate) {
    ^bb0(%a: !transform.any_op):
      transform.sequence failures(propagate) {
      ^bb0(%b: !transform.any_op):
      }
    }
    transform.yield
  }
}
// -----
// CASE: each-goes-on-after-a-failure
// ARGS: --transform-interpreter
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.merge_handles %f, %l : !transform.any_op
    transform.sequence %both : !transform.any_op failures(suppress) {
    ^bb0(%a: !transform.any_op):
      transform.apply_licm to %a : !transform.any_op
      transform.debug.emit_remark_at %a, "a" : !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: consumed-twice-in-a-named-sequence
// ARGS: --transform-interpreter
// MATCH: error
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %l {factor = 2} : !transform.any_op
    transform.loop.unroll %l {factor = 2} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: stale-after-a-pass
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.apply_registered_pass "cse" to %f : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %add, "add" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: stale-after-alternatives
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.alternatives %f : !transform.any_op {
    ^bb0(%a: !transform.any_op):
    }
    transform.debug.emit_remark_at %add, "add" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: stale-merged-handle
// ARGS: --transform-interpreter
// MATCH: error
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.merge_handles %f, %l : !transform.any_op
    transform.loop.unroll %l {factor = 2} : !transform.any_op
    transform.debug.emit_remark_at %both, "both" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: stale-loop-result-operand
// ARGS: --transform-interpreter
// MATCH: error
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %k = transform.cast %l : !transform.any_op to !transform.any_op
    %r = transform.loop.fuse_sibling %l into %k : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: value-defined-outside-survives
// ARGS: --transform-interpreter
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_operand %l[0] : (!transform.any_op) -> !transform.any_value
    transform.loop.unroll %l {factor = 2} : !transform.any_op
    transform.debug.emit_remark_at %v, "v" : !transform.any_value
    transform.yield
  }
}
// -----
// CASE: declaration-needs-marks
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @d(%v: !transform.any_op)
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: both-marks
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @d(%v: !transform.any_op {transform.consumed, transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: other-argument-marks
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @d(%v: !transform.any_op {transform.borrowed}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: yield-type
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @d(%v: !transform.any_op {transform.readonly}) -> !transform.op<"scf.for"> {
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: mutual-recursion
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%v: !transform.any_op {transform.readonly}) {
    transform.include @b failures(propagate) (%v) : (!transform.any_op) -> ()
    transform.yield
  }
  transform.named_sequence @b(%v: !transform.any_op {transform.readonly}) {
    transform.include @a failures(propagate) (%v) : (!transform.any_op) -> ()
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: include-operand-count
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @id(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.include @id failures(propagate) () : () -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: include-result-count
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @id(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.include @id failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
// -----
// CASE: include-result-kind
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @id(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.include @id failures(propagate) (%root) : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}
// -----
// CASE: include-result-is-checked
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @id(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.include @id failures(propagate) (%root) : (!transform.any_op) -> !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: include-from-a-nested-module
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  module @lib attributes {transform.with_named_sequence} {
    transform.named_sequence @id(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
      transform.yield %v : !transform.any_op
    }
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.include @lib::@id failures(propagate) (%root) : (!transform.any_op) -> !transform.any_op
    %n_r = transform.num_associations %r : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_r, "r" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: tag-is-no-string
// ARGS: --transform-interpreter
// MATCH: error
func.func @f() attributes {transform.target_tag = 1} {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: tag-twice
// ARGS: --transform-interpreter=debug-payload-root-tag=a
// MATCH: error
func.func @f() attributes {transform.target_tag = "a"} {
  return
}
func.func @g() attributes {transform.target_tag = "a"} {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: module-attribute-on-a-function
// ARGS: --transform-interpreter
// MATCH: error
func.func @f() attributes {transform.with_named_sequence} {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: too-many-bindings
// ARGS: --transform-interpreter=debug-bind-trailing-args=arith.addi
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
// -----
// CASE: binding-of-the-wrong-kind
// ARGS: --transform-interpreter=debug-bind-trailing-args=arith.addi
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op, %p: !transform.param<i64>) {
    transform.yield
  }
}
// -----
// CASE: binding-is-no-integer
// ARGS: --transform-interpreter=debug-bind-trailing-args=#x
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.any_op, %p: !transform.param<i64>) {
    transform.yield
  }
}
// -----
// CASE: entry-argument-is-checked
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%r: !transform.op<"func.func">) {
    transform.yield
  }
}
// -----
// CASE: entry-is-a-declaration
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @__transform_main(%r: !transform.any_op {transform.readonly})
}
// -----
// CASE: schedule-beside-the-payload
// ARGS: --transform-interpreter
// MATCH: exact
module attributes {transform.with_named_sequence} {
  func.func @row(%m: memref<6xindex>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    scf.for %i = %c0 to %c6 step %c1 {
      memref.store %i, %m[%i] : memref<6xindex>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %l {factor = 3} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: matcher-is-unknown
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @say(%v: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %v, "v" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f @no -> @say : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: action-is-unknown
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f @is_add -> @no : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: action-argument-count
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @two(%a: !transform.any_op {transform.readonly}, %b: !transform.any_op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f @is_add -> @two : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: action-argument-kind
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @val(%a: !transform.any_value {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f @is_add -> @val : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: action-result-count
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @id(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f @is_add -> @id : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: action-without-marks
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @bare(%a: !transform.any_op) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f @is_add -> @bare : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: matcher-argument-count
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @say(%v: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %v, "v" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f, %root @is_add -> @say : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: matcher-is-a-declaration
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @say(%v: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %v, "v" : !transform.any_op
    transform.yield
  }
  transform.named_sequence private @d(%a: !transform.any_op {transform.readonly}) -> !transform.any_op
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f @d -> @say : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: action-needs-flattening
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @twice(%a: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %b = transform.merge_handles %a, %a : !transform.any_op
    transform.yield %b : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r, %s = transform.foreach_match in %f @is_add -> @twice : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: action-results-several
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @pair(%a: !transform.any_op {transform.readonly}) -> (!transform.any_op, !transform.any_op) {
    transform.yield %a, %a : !transform.any_op, !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r, %s, %u = transform.foreach_match in %f @is_add -> @pair : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %r, "r" : !transform.any_op
    transform.debug.emit_remark_at %u, "u" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: action-unrolls
// ARGS: --transform-interpreter
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_for(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["scf.for"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @unroll(%a: !transform.any_op {transform.consumed}) {
    transform.loop.unroll %a {factor = 6} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.foreach_match in %f @is_for -> @unroll : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %r, "r" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: collect-matcher-is-unknown
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.collect_matching @no in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: collect-result-count
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r:2 = transform.collect_matching @is_add in %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: collect-result-kind
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_add(%v: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %v ["arith.addi"] : !transform.any_op
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.collect_matching @is_add in %root : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}
// -----
// CASE: collect-needs-readonly
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @m(%v: !transform.any_op) -> !transform.any_op {
    transform.yield %v : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %r = transform.collect_matching @m in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: alternatives-yield-types
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.alternatives %f : !transform.any_op -> !transform.any_op {
    ^bb0(%a: !transform.any_op):
    }
    transform.yield
  }
}
// -----
// CASE: alternatives-on-two-functions
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.alternatives %f : !transform.any_op -> !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.annotate %a "first" : !transform.any_op
      %p = transform.get_parent_op %a : (!transform.any_op) -> !transform.any_op
      transform.yield %p : !transform.any_op
    }, {
    ^bb0(%a: !transform.any_op):
      transform.annotate %a "second" : !transform.any_op
      transform.yield %a : !transform.any_op
    }
    transform.debug.emit_remark_at %r, "r" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: alternatives-print-the-copy
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.alternatives %f : !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.print %a : !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: alternatives-pass-a-definite-failure-on
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.alternatives %f : !transform.any_op {
    ^bb0(%a: !transform.any_op):
      %c = transform.cast %a : !transform.any_op to !transform.op<"scf.for">
    }, {
    ^bb0(%a: !transform.any_op):
    }
    transform.yield
  }
}
// -----
// CASE: print-nothing-and-locally
// ARGS: --transform-interpreter
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %add : !transform.any_op
    transform.print %l {use_local_scope} : !transform.any_op
    transform.print %l {skip_regions, name = "a b"} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: remark-with-empty-param
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_operand %l[0] : (!transform.any_op) -> !transform.any_value
    %y = transform.get_type %v : (!transform.any_value) -> !transform.any_param
    transform.debug.emit_param_as_remark %y, "none" : !transform.any_param
    transform.yield
  }
}
// -----
// CASE: annotate-replaces-and-nests
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %k = transform.param.constant {a = [1, 2]} -> !transform.any_param
    transform.annotate %add "hot" = %k : !transform.any_op, !transform.any_param
    transform.yield
  }
}
// -----
// CASE: annotate-an-inherent-attribute
// ARGS: --transform-interpreter
// MATCH: exact
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %k = transform.param.constant #arith.overflow<nsw> -> !transform.any_param
    transform.annotate %add "overflowFlags" = %k : !transform.any_op, !transform.any_param
    transform.yield
  }
}
// -----
// CASE: dce-erases-chains-and-loads
// ARGS: --transform-interpreter
// MATCH: exact
func.func @dup(%a: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a {second} : i32
  %dead = arith.subi %x, %y : i32
  %unread = memref.load %m[] : memref<i32>
  %s = arith.addi %x, %zero : i32
  %r = arith.xori %s, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %f : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: value-handle-follows-a-fold
// ARGS: --transform-interpreter
// MATCH: exact
func.func @dup(%a: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a {second} : i32
  %dead = arith.subi %x, %y : i32
  %unread = memref.load %m[] : memref<i32>
  %s = arith.addi %x, %zero : i32
  %r = arith.xori %s, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.debug.emit_remark_at %v, "v" : !transform.any_value
    transform.yield
  }
}
// -----
// CASE: tracking-failure-silenced
// ARGS: --transform-interpreter
// MATCH: exact
func.func @dup(%a: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a {second} : i32
  %dead = arith.subi %x, %y : i32
  %unread = memref.load %m[] : memref<i32>
  %s = arith.addi %x, %zero : i32
  %r = arith.xori %s, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {transform.silence_tracking_failures} : !transform.any_op
    %n_add = transform.num_associations %add : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_add, "add" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: tracking-ignores-a-dead-handle
// ARGS: --transform-interpreter
// MATCH: exact
func.func @dup(%a: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a {second} : i32
  %dead = arith.subi %x, %y : i32
  %unread = memref.load %m[] : memref<i32>
  %s = arith.addi %x, %zero : i32
  %r = arith.xori %s, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %n_add = transform.num_associations %add : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_add, "add" : !transform.param<i64>
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: tracking-sees-a-use-in-a-later-region
// ARGS: --transform-interpreter
// MATCH: error
func.func @dup(%a: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a {second} : i32
  %dead = arith.subi %x, %y : i32
  %unread = memref.load %m[] : memref<i32>
  %s = arith.addi %x, %zero : i32
  %r = arith.xori %s, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.foreach %f : !transform.any_op {
    ^bb0(%a: !transform.any_op):
      %n_add = transform.num_associations %add : (!transform.any_op) -> !transform.param<i64>
      transform.debug.emit_param_as_remark %n_add, "add" : !transform.param<i64>
    }
    transform.yield
  }
}
// -----
// CASE: patterns-without-descriptors
// ARGS: --transform-interpreter
// MATCH: exact
func.func @dup(%a: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a {second} : i32
  %dead = arith.subi %x, %y : i32
  %unread = memref.load %m[] : memref<i32>
  %s = arith.addi %x, %zero : i32
  %r = arith.xori %s, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: patterns-inside-a-loop
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    %j = arith.addi %i, %c0 : index
    memref.store %j, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %l {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: cse-on-own-ancestor
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.apply_cse to %root : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: dce-on-own-ancestor
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.apply_dce to %root : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pass-on-own-ancestor
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %r = transform.apply_registered_pass "cse" to %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pass-on-a-loop
// ARGS: --transform-interpreter
// MATCH: error
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.apply_registered_pass "cse" to %l : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pass-on-a-nested-module
// ARGS: --transform-interpreter
// MATCH: exact
module @inner {
  func.func @dup(%a: i32, %m: memref<i32>) -> i32 {
    %zero = arith.constant 0 : i32
    %x = arith.muli %a, %a : i32
    %y = arith.muli %a, %a {second} : i32
    %dead = arith.subi %x, %y : i32
    %unread = memref.load %m[] : memref<i32>
    %s = arith.addi %x, %zero : i32
    %r = arith.xori %s, %y : i32
    return %r : i32
  }
  func.func private @unused()
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %m = transform.get_parent_op %f {deduplicate} : (!transform.any_op) -> !transform.any_op
    %r = transform.apply_registered_pass "symbol-dce" to %m : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %r, "r" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pass-option-from-params
// ARGS: --transform-interpreter
// MATCH: exact
func.func @dup(%a: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a {second} : i32
  %dead = arith.subi %x, %y : i32
  %unread = memref.load %m[] : memref<i32>
  %s = arith.addi %x, %zero : i32
  %r = arith.xori %s, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %k = transform.param.constant 2 -> !transform.param<i64>
    %b = transform.param.constant true -> !transform.any_param
    %r = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %k, "top-down" = %b} to %f : (!transform.any_op, !transform.param<i64>, !transform.any_param) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pass-option-twice
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.apply_registered_pass "cse" with options = {a = 1, a = 2} to %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: choice-out-of-range
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.tune.alternatives<"a"> selected_region = 2 {
    }
    transform.yield
  }
}
// -----
// CASE: choice-param-out-of-range
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %k = transform.param.constant 2 -> !transform.param<i64>
    transform.tune.alternatives<"a"> selected_region = %k : !transform.param<i64> {
    }
    transform.yield
  }
}
// -----
// CASE: choice-param-is-no-integer
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %k = transform.param.constant "x" -> !transform.any_param
    transform.tune.alternatives<"a"> selected_region = %k : !transform.any_param {
    }
    transform.yield
  }
}
// -----
// CASE: knob-type
// ARGS: --transform-interpreter
// MATCH: error
func.func @calc(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %a, %b {hot} : i32
  %prod = arith.muli %sum, %two : i32
  %diff = arith.subi %prod, %sum : i32
  return %diff : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %k = transform.tune.knob<"a"> = 1 : i32 from options = [1 : i32] -> !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: check-uses-of-an-argument
// ARGS: --transform-dialect-check-uses
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    transform.loop.unroll %root {factor = 2} : !transform.any_op
    transform.debug.emit_remark_at %root, "root" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: check-uses-inside-a-sequence
// ARGS: --transform-dialect-check-uses
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %root : !transform.any_op failures(propagate) {
    ^bb0(%a: !transform.any_op):
      transform.loop.unroll %l {factor = 2} : !transform.any_op
      transform.debug.emit_remark_at %l, "l" : !transform.any_op
    }
    transform.debug.emit_remark_at %l, "l" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: check-uses-after-in-a-region
// ARGS: --transform-dialect-check-uses
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %l {factor = 2} : !transform.any_op
    transform.foreach %root : !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.debug.emit_remark_at %l, "l" : !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: check-uses-both-operands
// ARGS: --transform-dialect-check-uses
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %l into %l : (!transform.any_op, !transform.any_op) -> !transform.any_op
    %m = transform.merge_handles %l, %l : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: infer-effects-through-containers
// ARGS: --transform-infer-effects
// MATCH: exact
func.func @row(%m: memref<6xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c6 step %c1 {
    memref.store %i, %m[%i] : memref<6xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @other(%a: !transform.any_op, %p: !transform.param<i64>) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op ) {
    transform.foreach %root : !transform.any_op {
    ^bb0(%a: !transform.any_op):
      transform.loop.unroll %a {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}
