// An integer may be wider than any constant, though its ops are lowered with constants.
// RUN: rrc %s -o %t.o
// RUN: echo 'int run(int, int); int main(void) { return run(-7, 2) != -334; }' > %t.c
// RUN: %cc %t.c %t.o -o %t
// RUN: %t

// The digits are -3 (the quotient rounded up), -3 (-3 to the power 1) and -4 (rounded down).
func.func @run(%dividend: i32, %divisor: i32) -> i32 {
  %a = arith.extsi %dividend : i32 to i600
  %b = arith.extsi %divisor : i32 to i600
  %up = arith.ceildivsi %a, %b : i600
  %down = arith.floordivsi %a, %b : i600
  %one = arith.subi %up, %down : i600
  %hundreds = arith.trunci %up : i600 to i32
  %base = arith.sitofp %hundreds : i32 to f32
  %power = math.fpowi %base, %one : f32, i600
  %tens = arith.fptosi %power : f32 to i32
  %units = arith.trunci %down : i600 to i32
  %ten = arith.constant 10 : i32
  %0 = arith.muli %hundreds, %ten : i32
  %1 = arith.addi %0, %tens : i32
  %2 = arith.muli %1, %ten : i32
  %3 = arith.addi %2, %units : i32
  return %3 : i32
}
