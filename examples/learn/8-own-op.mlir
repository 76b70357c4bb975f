// Lesson 8: schedules that use the op of 8-own-op.c.
!op = !transform.any_op

func.func @scale(%x: i64) -> (i64, i64) {
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %double = arith.muli %x, %two : i64
  %triple = arith.muli %x, %three : i64
  return %double, %triple : i64, i64
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @first(%root: !op {transform.readonly}) {
    %products = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %double, %triple = transform.split_handle %products : (!op) -> (!op, !op)
    %sum = transform.learn.double_by_adding %double : (!op) -> !op
    %function = transform.get_parent_op %sum : (!op) -> !op
    transform.print %function : !op
    transform.yield
  }

  transform.named_sequence @both(%root: !op {transform.readonly}) {
    %products = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %sums = transform.learn.double_by_adding %products : (!op) -> !op
    transform.yield
  }
}
