// CASE: integer-identities
// ARGS: --canonicalize
// MATCH: canonical
func.func @addi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.addi %h, %k0_i8 : i8
  %r1 = arith.addi %h, %k1_i8 : i8
  %r2 = arith.addi %h, %k-1_i8 : i8
  %r3 = arith.addi %h, %k-128_i8 : i8
  %r4 = arith.addi %h, %k127_i8 : i8
  %r5 = arith.addi %h, %h : i8
  %rl0 = arith.addi %k0_i8, %h : i8
  %rl1 = arith.addi %k1_i8, %h : i8
  %rl2 = arith.addi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @subi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.subi %h, %k0_i8 : i8
  %r1 = arith.subi %h, %k1_i8 : i8
  %r2 = arith.subi %h, %k-1_i8 : i8
  %r3 = arith.subi %h, %k-128_i8 : i8
  %r4 = arith.subi %h, %k127_i8 : i8
  %r5 = arith.subi %h, %h : i8
  %rl0 = arith.subi %k0_i8, %h : i8
  %rl1 = arith.subi %k1_i8, %h : i8
  %rl2 = arith.subi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @muli(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.muli %h, %k0_i8 : i8
  %r1 = arith.muli %h, %k1_i8 : i8
  %r2 = arith.muli %h, %k-1_i8 : i8
  %r3 = arith.muli %h, %k-128_i8 : i8
  %r4 = arith.muli %h, %k127_i8 : i8
  %r5 = arith.muli %h, %h : i8
  %rl0 = arith.muli %k0_i8, %h : i8
  %rl1 = arith.muli %k1_i8, %h : i8
  %rl2 = arith.muli %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @divsi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.divsi %h, %k0_i8 : i8
  %r1 = arith.divsi %h, %k1_i8 : i8
  %r2 = arith.divsi %h, %k-1_i8 : i8
  %r3 = arith.divsi %h, %k-128_i8 : i8
  %r4 = arith.divsi %h, %k127_i8 : i8
  %r5 = arith.divsi %h, %h : i8
  %rl0 = arith.divsi %k0_i8, %h : i8
  %rl1 = arith.divsi %k1_i8, %h : i8
  %rl2 = arith.divsi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @divui(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.divui %h, %k0_i8 : i8
  %r1 = arith.divui %h, %k1_i8 : i8
  %r2 = arith.divui %h, %k-1_i8 : i8
  %r3 = arith.divui %h, %k-128_i8 : i8
  %r4 = arith.divui %h, %k127_i8 : i8
  %r5 = arith.divui %h, %h : i8
  %rl0 = arith.divui %k0_i8, %h : i8
  %rl1 = arith.divui %k1_i8, %h : i8
  %rl2 = arith.divui %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @ceildivsi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.ceildivsi %h, %k0_i8 : i8
  %r1 = arith.ceildivsi %h, %k1_i8 : i8
  %r2 = arith.ceildivsi %h, %k-1_i8 : i8
  %r3 = arith.ceildivsi %h, %k-128_i8 : i8
  %r4 = arith.ceildivsi %h, %k127_i8 : i8
  %r5 = arith.ceildivsi %h, %h : i8
  %rl0 = arith.ceildivsi %k0_i8, %h : i8
  %rl1 = arith.ceildivsi %k1_i8, %h : i8
  %rl2 = arith.ceildivsi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @ceildivui(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.ceildivui %h, %k0_i8 : i8
  %r1 = arith.ceildivui %h, %k1_i8 : i8
  %r2 = arith.ceildivui %h, %k-1_i8 : i8
  %r3 = arith.ceildivui %h, %k-128_i8 : i8
  %r4 = arith.ceildivui %h, %k127_i8 : i8
  %r5 = arith.ceildivui %h, %h : i8
  %rl0 = arith.ceildivui %k0_i8, %h : i8
  %rl1 = arith.ceildivui %k1_i8, %h : i8
  %rl2 = arith.ceildivui %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @floordivsi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.floordivsi %h, %k0_i8 : i8
  %r1 = arith.floordivsi %h, %k1_i8 : i8
  %r2 = arith.floordivsi %h, %k-1_i8 : i8
  %r3 = arith.floordivsi %h, %k-128_i8 : i8
  %r4 = arith.floordivsi %h, %k127_i8 : i8
  %r5 = arith.floordivsi %h, %h : i8
  %rl0 = arith.floordivsi %k0_i8, %h : i8
  %rl1 = arith.floordivsi %k1_i8, %h : i8
  %rl2 = arith.floordivsi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @remsi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.remsi %h, %k0_i8 : i8
  %r1 = arith.remsi %h, %k1_i8 : i8
  %r2 = arith.remsi %h, %k-1_i8 : i8
  %r3 = arith.remsi %h, %k-128_i8 : i8
  %r4 = arith.remsi %h, %k127_i8 : i8
  %r5 = arith.remsi %h, %h : i8
  %rl0 = arith.remsi %k0_i8, %h : i8
  %rl1 = arith.remsi %k1_i8, %h : i8
  %rl2 = arith.remsi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @remui(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.remui %h, %k0_i8 : i8
  %r1 = arith.remui %h, %k1_i8 : i8
  %r2 = arith.remui %h, %k-1_i8 : i8
  %r3 = arith.remui %h, %k-128_i8 : i8
  %r4 = arith.remui %h, %k127_i8 : i8
  %r5 = arith.remui %h, %h : i8
  %rl0 = arith.remui %k0_i8, %h : i8
  %rl1 = arith.remui %k1_i8, %h : i8
  %rl2 = arith.remui %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @andi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.andi %h, %k0_i8 : i8
  %r1 = arith.andi %h, %k1_i8 : i8
  %r2 = arith.andi %h, %k-1_i8 : i8
  %r3 = arith.andi %h, %k-128_i8 : i8
  %r4 = arith.andi %h, %k127_i8 : i8
  %r5 = arith.andi %h, %h : i8
  %rl0 = arith.andi %k0_i8, %h : i8
  %rl1 = arith.andi %k1_i8, %h : i8
  %rl2 = arith.andi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @ori(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.ori %h, %k0_i8 : i8
  %r1 = arith.ori %h, %k1_i8 : i8
  %r2 = arith.ori %h, %k-1_i8 : i8
  %r3 = arith.ori %h, %k-128_i8 : i8
  %r4 = arith.ori %h, %k127_i8 : i8
  %r5 = arith.ori %h, %h : i8
  %rl0 = arith.ori %k0_i8, %h : i8
  %rl1 = arith.ori %k1_i8, %h : i8
  %rl2 = arith.ori %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @xori(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.xori %h, %k0_i8 : i8
  %r1 = arith.xori %h, %k1_i8 : i8
  %r2 = arith.xori %h, %k-1_i8 : i8
  %r3 = arith.xori %h, %k-128_i8 : i8
  %r4 = arith.xori %h, %k127_i8 : i8
  %r5 = arith.xori %h, %h : i8
  %rl0 = arith.xori %k0_i8, %h : i8
  %rl1 = arith.xori %k1_i8, %h : i8
  %rl2 = arith.xori %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @shli(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.shli %h, %k0_i8 : i8
  %r1 = arith.shli %h, %k1_i8 : i8
  %r2 = arith.shli %h, %k-1_i8 : i8
  %r3 = arith.shli %h, %k-128_i8 : i8
  %r4 = arith.shli %h, %k127_i8 : i8
  %r5 = arith.shli %h, %h : i8
  %rl0 = arith.shli %k0_i8, %h : i8
  %rl1 = arith.shli %k1_i8, %h : i8
  %rl2 = arith.shli %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @shrsi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.shrsi %h, %k0_i8 : i8
  %r1 = arith.shrsi %h, %k1_i8 : i8
  %r2 = arith.shrsi %h, %k-1_i8 : i8
  %r3 = arith.shrsi %h, %k-128_i8 : i8
  %r4 = arith.shrsi %h, %k127_i8 : i8
  %r5 = arith.shrsi %h, %h : i8
  %rl0 = arith.shrsi %k0_i8, %h : i8
  %rl1 = arith.shrsi %k1_i8, %h : i8
  %rl2 = arith.shrsi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @shrui(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.shrui %h, %k0_i8 : i8
  %r1 = arith.shrui %h, %k1_i8 : i8
  %r2 = arith.shrui %h, %k-1_i8 : i8
  %r3 = arith.shrui %h, %k-128_i8 : i8
  %r4 = arith.shrui %h, %k127_i8 : i8
  %r5 = arith.shrui %h, %h : i8
  %rl0 = arith.shrui %k0_i8, %h : i8
  %rl1 = arith.shrui %k1_i8, %h : i8
  %rl2 = arith.shrui %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @maxsi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.maxsi %h, %k0_i8 : i8
  %r1 = arith.maxsi %h, %k1_i8 : i8
  %r2 = arith.maxsi %h, %k-1_i8 : i8
  %r3 = arith.maxsi %h, %k-128_i8 : i8
  %r4 = arith.maxsi %h, %k127_i8 : i8
  %r5 = arith.maxsi %h, %h : i8
  %rl0 = arith.maxsi %k0_i8, %h : i8
  %rl1 = arith.maxsi %k1_i8, %h : i8
  %rl2 = arith.maxsi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @maxui(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.maxui %h, %k0_i8 : i8
  %r1 = arith.maxui %h, %k1_i8 : i8
  %r2 = arith.maxui %h, %k-1_i8 : i8
  %r3 = arith.maxui %h, %k-128_i8 : i8
  %r4 = arith.maxui %h, %k127_i8 : i8
  %r5 = arith.maxui %h, %h : i8
  %rl0 = arith.maxui %k0_i8, %h : i8
  %rl1 = arith.maxui %k1_i8, %h : i8
  %rl2 = arith.maxui %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @minsi(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.minsi %h, %k0_i8 : i8
  %r1 = arith.minsi %h, %k1_i8 : i8
  %r2 = arith.minsi %h, %k-1_i8 : i8
  %r3 = arith.minsi %h, %k-128_i8 : i8
  %r4 = arith.minsi %h, %k127_i8 : i8
  %r5 = arith.minsi %h, %h : i8
  %rl0 = arith.minsi %k0_i8, %h : i8
  %rl1 = arith.minsi %k1_i8, %h : i8
  %rl2 = arith.minsi %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @minui(%h: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k0_i8 = arith.constant 0 : i8
  %k1_i8 = arith.constant 1 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k127_i8 = arith.constant 127 : i8
  %r0 = arith.minui %h, %k0_i8 : i8
  %r1 = arith.minui %h, %k1_i8 : i8
  %r2 = arith.minui %h, %k-1_i8 : i8
  %r3 = arith.minui %h, %k-128_i8 : i8
  %r4 = arith.minui %h, %k127_i8 : i8
  %r5 = arith.minui %h, %h : i8
  %rl0 = arith.minui %k0_i8, %h : i8
  %rl1 = arith.minui %k1_i8, %h : i8
  %rl2 = arith.minui %k-1_i8, %h : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %rl0, %rl1, %rl2 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// -----
// CASE: integer-constants
// ARGS: --canonicalize
// MATCH: canonical
func.func @divsi() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.divsi %k7_i8, %k2_i8 : i8
  %r1 = arith.divsi %k-7_i8, %k2_i8 : i8
  %r2 = arith.divsi %k7_i8, %k-2_i8 : i8
  %r3 = arith.divsi %k-7_i8, %k-2_i8 : i8
  %r4 = arith.divsi %k-128_i8, %k-1_i8 : i8
  %r5 = arith.divsi %k-128_i8, %k3_i8 : i8
  %r6 = arith.divsi %k127_i8, %k-128_i8 : i8
  %r7 = arith.divsi %k0_i8, %k0_i8 : i8
  %r8 = arith.divsi %k-1_i8, %k7_i8 : i8
  %r9 = arith.divsi %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @divui() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.divui %k7_i8, %k2_i8 : i8
  %r1 = arith.divui %k-7_i8, %k2_i8 : i8
  %r2 = arith.divui %k7_i8, %k-2_i8 : i8
  %r3 = arith.divui %k-7_i8, %k-2_i8 : i8
  %r4 = arith.divui %k-128_i8, %k-1_i8 : i8
  %r5 = arith.divui %k-128_i8, %k3_i8 : i8
  %r6 = arith.divui %k127_i8, %k-128_i8 : i8
  %r7 = arith.divui %k0_i8, %k0_i8 : i8
  %r8 = arith.divui %k-1_i8, %k7_i8 : i8
  %r9 = arith.divui %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @ceildivsi() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.ceildivsi %k7_i8, %k2_i8 : i8
  %r1 = arith.ceildivsi %k-7_i8, %k2_i8 : i8
  %r2 = arith.ceildivsi %k7_i8, %k-2_i8 : i8
  %r3 = arith.ceildivsi %k-7_i8, %k-2_i8 : i8
  %r4 = arith.ceildivsi %k-128_i8, %k-1_i8 : i8
  %r5 = arith.ceildivsi %k-128_i8, %k3_i8 : i8
  %r6 = arith.ceildivsi %k127_i8, %k-128_i8 : i8
  %r7 = arith.ceildivsi %k0_i8, %k0_i8 : i8
  %r8 = arith.ceildivsi %k-1_i8, %k7_i8 : i8
  %r9 = arith.ceildivsi %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @ceildivui() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.ceildivui %k7_i8, %k2_i8 : i8
  %r1 = arith.ceildivui %k-7_i8, %k2_i8 : i8
  %r2 = arith.ceildivui %k7_i8, %k-2_i8 : i8
  %r3 = arith.ceildivui %k-7_i8, %k-2_i8 : i8
  %r4 = arith.ceildivui %k-128_i8, %k-1_i8 : i8
  %r5 = arith.ceildivui %k-128_i8, %k3_i8 : i8
  %r6 = arith.ceildivui %k127_i8, %k-128_i8 : i8
  %r7 = arith.ceildivui %k0_i8, %k0_i8 : i8
  %r8 = arith.ceildivui %k-1_i8, %k7_i8 : i8
  %r9 = arith.ceildivui %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @floordivsi() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.floordivsi %k7_i8, %k2_i8 : i8
  %r1 = arith.floordivsi %k-7_i8, %k2_i8 : i8
  %r2 = arith.floordivsi %k7_i8, %k-2_i8 : i8
  %r3 = arith.floordivsi %k-7_i8, %k-2_i8 : i8
  %r4 = arith.floordivsi %k-128_i8, %k-1_i8 : i8
  %r5 = arith.floordivsi %k-128_i8, %k3_i8 : i8
  %r6 = arith.floordivsi %k127_i8, %k-128_i8 : i8
  %r7 = arith.floordivsi %k0_i8, %k0_i8 : i8
  %r8 = arith.floordivsi %k-1_i8, %k7_i8 : i8
  %r9 = arith.floordivsi %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @remsi() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.remsi %k7_i8, %k2_i8 : i8
  %r1 = arith.remsi %k-7_i8, %k2_i8 : i8
  %r2 = arith.remsi %k7_i8, %k-2_i8 : i8
  %r3 = arith.remsi %k-7_i8, %k-2_i8 : i8
  %r4 = arith.remsi %k-128_i8, %k-1_i8 : i8
  %r5 = arith.remsi %k-128_i8, %k3_i8 : i8
  %r6 = arith.remsi %k127_i8, %k-128_i8 : i8
  %r7 = arith.remsi %k0_i8, %k0_i8 : i8
  %r8 = arith.remsi %k-1_i8, %k7_i8 : i8
  %r9 = arith.remsi %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @remui() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.remui %k7_i8, %k2_i8 : i8
  %r1 = arith.remui %k-7_i8, %k2_i8 : i8
  %r2 = arith.remui %k7_i8, %k-2_i8 : i8
  %r3 = arith.remui %k-7_i8, %k-2_i8 : i8
  %r4 = arith.remui %k-128_i8, %k-1_i8 : i8
  %r5 = arith.remui %k-128_i8, %k3_i8 : i8
  %r6 = arith.remui %k127_i8, %k-128_i8 : i8
  %r7 = arith.remui %k0_i8, %k0_i8 : i8
  %r8 = arith.remui %k-1_i8, %k7_i8 : i8
  %r9 = arith.remui %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @shli() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.shli %k7_i8, %k2_i8 : i8
  %r1 = arith.shli %k-7_i8, %k2_i8 : i8
  %r2 = arith.shli %k7_i8, %k-2_i8 : i8
  %r3 = arith.shli %k-7_i8, %k-2_i8 : i8
  %r4 = arith.shli %k-128_i8, %k-1_i8 : i8
  %r5 = arith.shli %k-128_i8, %k3_i8 : i8
  %r6 = arith.shli %k127_i8, %k-128_i8 : i8
  %r7 = arith.shli %k0_i8, %k0_i8 : i8
  %r8 = arith.shli %k-1_i8, %k7_i8 : i8
  %r9 = arith.shli %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @shrsi() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %k7_i8 = arith.constant 7 : i8
  %k2_i8 = arith.constant 2 : i8
  %k-7_i8 = arith.constant -7 : i8
  %k-2_i8 = arith.constant -2 : i8
  %k-128_i8 = arith.constant -128 : i8
  %k-1_i8 = arith.constant -1 : i8
  %k3_i8 = arith.constant 3 : i8
  %k127_i8 = arith.constant 127 : i8
  %k0_i8 = arith.constant 0 : i8
  %k5_i8 = arith.constant 5 : i8
  %k8_i8 = arith.constant 8 : i8
  %r0 = arith.shrsi %k7_i8, %k2_i8 : i8
  %r1 = arith.shrsi %k-7_i8, %k2_i8 : i8
  %r2 = arith.shrsi %k7_i8, %k-2_i8 : i8
  %r3 = arith.shrsi %k-7_i8, %k-2_i8 : i8
  %r4 = arith.shrsi %k-128_i8, %k-1_i8 : i8
  %r5 = arith.shrsi %k-128_i8, %k3_i8 : i8
  %r6 = arith.shrsi %k127_i8, %k-128_i8 : i8
  %r7 = arith.shrsi %k0_i8, %k0_i8 : i8
  %r8 = arith.shrsi %k-1_i8, %k7_i8 : i8
  %r9 = arith.shrsi %k5_i8, %k8_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// -----
// CASE: float-identities
// ARGS: --canonicalize
// MATCH: canonical
func.func @addf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.addf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.addf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.addf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.addf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.addf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.addf %x, %z5 : f32
  %r6 = arith.addf %x, %x : f32
  %r7 = arith.addf %x, %z0 fastmath<fast> : f32
  %r10 = arith.addf %z1, %z0 : f32
  %r34 = arith.addf %z3, %z4 : f32
  %r30 = arith.addf %z3, %z0 : f32
  %r52 = arith.addf %z5, %z2 : f32
  %r25 = arith.addf %z2, %z5 : f32
  %r23 = arith.addf %z2, %z3 : f32
  %rz = arith.addf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @subf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.subf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.subf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.subf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.subf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.subf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.subf %x, %z5 : f32
  %r6 = arith.subf %x, %x : f32
  %r7 = arith.subf %x, %z0 fastmath<fast> : f32
  %r10 = arith.subf %z1, %z0 : f32
  %r34 = arith.subf %z3, %z4 : f32
  %r30 = arith.subf %z3, %z0 : f32
  %r52 = arith.subf %z5, %z2 : f32
  %r25 = arith.subf %z2, %z5 : f32
  %r23 = arith.subf %z2, %z3 : f32
  %rz = arith.subf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @mulf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.mulf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.mulf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.mulf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.mulf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.mulf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.mulf %x, %z5 : f32
  %r6 = arith.mulf %x, %x : f32
  %r7 = arith.mulf %x, %z0 fastmath<fast> : f32
  %r10 = arith.mulf %z1, %z0 : f32
  %r34 = arith.mulf %z3, %z4 : f32
  %r30 = arith.mulf %z3, %z0 : f32
  %r52 = arith.mulf %z5, %z2 : f32
  %r25 = arith.mulf %z2, %z5 : f32
  %r23 = arith.mulf %z2, %z3 : f32
  %rz = arith.mulf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @divf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.divf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.divf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.divf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.divf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.divf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.divf %x, %z5 : f32
  %r6 = arith.divf %x, %x : f32
  %r7 = arith.divf %x, %z0 fastmath<fast> : f32
  %r10 = arith.divf %z1, %z0 : f32
  %r34 = arith.divf %z3, %z4 : f32
  %r30 = arith.divf %z3, %z0 : f32
  %r52 = arith.divf %z5, %z2 : f32
  %r25 = arith.divf %z2, %z5 : f32
  %r23 = arith.divf %z2, %z3 : f32
  %rz = arith.divf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @remf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.remf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.remf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.remf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.remf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.remf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.remf %x, %z5 : f32
  %r6 = arith.remf %x, %x : f32
  %r7 = arith.remf %x, %z0 fastmath<fast> : f32
  %r10 = arith.remf %z1, %z0 : f32
  %r34 = arith.remf %z3, %z4 : f32
  %r30 = arith.remf %z3, %z0 : f32
  %r52 = arith.remf %z5, %z2 : f32
  %r25 = arith.remf %z2, %z5 : f32
  %r23 = arith.remf %z2, %z3 : f32
  %rz = arith.remf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @maximumf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.maximumf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.maximumf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.maximumf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.maximumf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.maximumf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.maximumf %x, %z5 : f32
  %r6 = arith.maximumf %x, %x : f32
  %r7 = arith.maximumf %x, %z0 fastmath<fast> : f32
  %r10 = arith.maximumf %z1, %z0 : f32
  %r34 = arith.maximumf %z3, %z4 : f32
  %r30 = arith.maximumf %z3, %z0 : f32
  %r52 = arith.maximumf %z5, %z2 : f32
  %r25 = arith.maximumf %z2, %z5 : f32
  %r23 = arith.maximumf %z2, %z3 : f32
  %rz = arith.maximumf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @minimumf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.minimumf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.minimumf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.minimumf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.minimumf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.minimumf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.minimumf %x, %z5 : f32
  %r6 = arith.minimumf %x, %x : f32
  %r7 = arith.minimumf %x, %z0 fastmath<fast> : f32
  %r10 = arith.minimumf %z1, %z0 : f32
  %r34 = arith.minimumf %z3, %z4 : f32
  %r30 = arith.minimumf %z3, %z0 : f32
  %r52 = arith.minimumf %z5, %z2 : f32
  %r25 = arith.minimumf %z2, %z5 : f32
  %r23 = arith.minimumf %z2, %z3 : f32
  %rz = arith.minimumf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @maxnumf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.maxnumf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.maxnumf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.maxnumf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.maxnumf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.maxnumf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.maxnumf %x, %z5 : f32
  %r6 = arith.maxnumf %x, %x : f32
  %r7 = arith.maxnumf %x, %z0 fastmath<fast> : f32
  %r10 = arith.maxnumf %z1, %z0 : f32
  %r34 = arith.maxnumf %z3, %z4 : f32
  %r30 = arith.maxnumf %z3, %z0 : f32
  %r52 = arith.maxnumf %z5, %z2 : f32
  %r25 = arith.maxnumf %z2, %z5 : f32
  %r23 = arith.maxnumf %z2, %z3 : f32
  %rz = arith.maxnumf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @minnumf(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z0 = arith.constant 0.0 : f32
  %r0 = arith.minnumf %x, %z0 : f32
  %z1 = arith.constant -0.0 : f32
  %r1 = arith.minnumf %x, %z1 : f32
  %z2 = arith.constant 1.0 : f32
  %r2 = arith.minnumf %x, %z2 : f32
  %z3 = arith.constant 0x7F800000 : f32
  %r3 = arith.minnumf %x, %z3 : f32
  %z4 = arith.constant 0xFF800000 : f32
  %r4 = arith.minnumf %x, %z4 : f32
  %z5 = arith.constant 0x7FC00000 : f32
  %r5 = arith.minnumf %x, %z5 : f32
  %r6 = arith.minnumf %x, %x : f32
  %r7 = arith.minnumf %x, %z0 fastmath<fast> : f32
  %r10 = arith.minnumf %z1, %z0 : f32
  %r34 = arith.minnumf %z3, %z4 : f32
  %r30 = arith.minnumf %z3, %z0 : f32
  %r52 = arith.minnumf %z5, %z2 : f32
  %r25 = arith.minnumf %z2, %z5 : f32
  %r23 = arith.minnumf %z2, %z3 : f32
  %rz = arith.minnumf %z0, %z1 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r10, %r34, %r30, %r52, %r25, %r23, %rz : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// -----
// CASE: math-constants
// ARGS: --canonicalize
// MATCH: canonical
func.func @absf() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.absf %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.absf %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.absf %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.absf %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @ceil() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.ceil %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.ceil %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.ceil %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.ceil %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @floor() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.floor %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.floor %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.floor %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.floor %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @round() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.round %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.round %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.round %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.round %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @roundeven() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.roundeven %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.roundeven %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.roundeven %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.roundeven %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @trunc() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.trunc %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.trunc %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.trunc %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.trunc %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @sqrt() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.sqrt %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.sqrt %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.sqrt %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.sqrt %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @rsqrt() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.rsqrt %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.rsqrt %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.rsqrt %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.rsqrt %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @cbrt() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.cbrt %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.cbrt %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.cbrt %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.cbrt %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @exp() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.exp %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.exp %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.exp %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.exp %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @exp2() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.exp2 %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.exp2 %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.exp2 %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.exp2 %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @expm1() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.expm1 %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.expm1 %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.expm1 %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.expm1 %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @log() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.log %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.log %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.log %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.log %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @log2() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.log2 %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.log2 %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.log2 %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.log2 %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @log10() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.log10 %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.log10 %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.log10 %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.log10 %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @log1p() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.log1p %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.log1p %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.log1p %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.log1p %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @sin() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.sin %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.sin %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.sin %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.sin %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @cos() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.cos %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.cos %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.cos %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.cos %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @tan() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.tan %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.tan %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.tan %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.tan %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @asin() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.asin %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.asin %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.asin %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.asin %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @acos() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.acos %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.acos %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.acos %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.acos %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @atan() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.atan %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.atan %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.atan %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.atan %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @sinh() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.sinh %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.sinh %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.sinh %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.sinh %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @cosh() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.cosh %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.cosh %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.cosh %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.cosh %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @tanh() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.tanh %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.tanh %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.tanh %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.tanh %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @asinh() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.asinh %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.asinh %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.asinh %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.asinh %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @acosh() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.acosh %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.acosh %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.acosh %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.acosh %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @atanh() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.atanh %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.atanh %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.atanh %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.atanh %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @erf() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.erf %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.erf %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.erf %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.erf %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @erfc() -> (f32, f64, f32, f16) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.erfc %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.erfc %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.erfc %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.erfc %z3 : f16
  return %r0, %r1, %r2, %r3 : f32, f64, f32, f16
}
func.func @isnan() -> (i1, i1, i1, i1) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.isnan %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.isnan %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.isnan %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.isnan %z3 : f16
  return %r0, %r1, %r2, %r3 : i1, i1, i1, i1
}
func.func @isinf() -> (i1, i1, i1, i1) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.isinf %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.isinf %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.isinf %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.isinf %z3 : f16
  return %r0, %r1, %r2, %r3 : i1, i1, i1, i1
}
func.func @isfinite() -> (i1, i1, i1, i1) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.isfinite %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.isfinite %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.isfinite %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.isfinite %z3 : f16
  return %r0, %r1, %r2, %r3 : i1, i1, i1, i1
}
func.func @isnormal() -> (i1, i1, i1, i1) {
  %z0 = arith.constant 0.75 : f32
  %r0 = math.isnormal %z0 : f32
  %z1 = arith.constant -2.5 : f64
  %r1 = math.isnormal %z1 : f64
  %z2 = arith.constant -0.0 : f32
  %r2 = math.isnormal %z2 : f32
  %z3 = arith.constant 1.5 : f16
  %r3 = math.isnormal %z3 : f16
  return %r0, %r1, %r2, %r3 : i1, i1, i1, i1
}
func.func @powers(%a: i32, %x: f32) -> (f32, f32, f32, f32, f32, i32, i32, i32, i32, i32, f32, f32, i32, i32, i8) {
  %k2_i32 = arith.constant 2 : i32
  %k3_i32 = arith.constant 3 : i32
  %k21_i32 = arith.constant 21 : i32
  %k-1_i32 = arith.constant -1 : i32
  %k-3_i32 = arith.constant -3 : i32
  %k0_i32 = arith.constant 0 : i32
  %k-128_i8 = arith.constant -128 : i8
  %p = arith.constant 2.5 : f32
  %z = arith.constant 0.0 : f32
  %r0 = math.powf %p, %p : f32
  %r1 = math.atan2 %p, %p : f32
  %r2 = math.atan2 %z, %p : f32
  %r3 = math.fma %p, %p, %p : f32
  %r4 = math.fpowi %p, %k2_i32 : f32, i32
  %r5 = math.ipowi %k3_i32, %k21_i32 : i32
  %r6 = math.ipowi %k-1_i32, %k-3_i32 : i32
  %r7 = math.ipowi %k0_i32, %k-3_i32 : i32
  %r8 = math.ipowi %k2_i32, %k-3_i32 : i32
  %r9 = math.ipowi %a, %k0_i32 : i32
  %ra = math.powf %x, %z : f32
  %rb = math.clampf %p to [%z, %z] : f32
  %rc = math.ctlz %k0_i32 : i32
  %rd = math.cttz %k0_i32 : i32
  %re = math.absi %k-128_i8 : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %ra, %rb, %rc, %rd, %re : f32, f32, f32, f32, f32, i32, i32, i32, i32, i32, f32, f32, i32, i32, i8
}

// -----
// CASE: arith-patterns
// ARGS: --canonicalize
// MATCH: canonical
func.func @offsets(%a: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32) {
  %k3_i32 = arith.constant 3 : i32
  %k7_i32 = arith.constant 7 : i32
  %p = arith.addi %a, %k3_i32 : i32
  %q = arith.subi %a, %k3_i32 : i32
  %u = arith.subi %k3_i32, %a : i32
  %r0 = arith.addi %u, %k7_i32 : i32
  %r1 = arith.subi %p, %k7_i32 : i32
  %r2 = arith.subi %q, %k7_i32 : i32
  %r3 = arith.subi %u, %k7_i32 : i32
  %r4 = arith.subi %k7_i32, %p : i32
  %r5 = arith.subi %k7_i32, %q : i32
  %r6 = arith.subi %k7_i32, %u : i32
  %r7 = arith.subi %p, %k3_i32 : i32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : i32, i32, i32, i32, i32, i32, i32, i32
}
func.func @offset_flags(%a: i32) -> (i32, i32, i32) {
  %k3_i32 = arith.constant 3 : i32
  %k7_i32 = arith.constant 7 : i32
  %p = arith.addi %a, %k3_i32 overflow<nsw, nuw> : i32
  %r0 = arith.addi %p, %k7_i32 overflow<nsw> : i32
  %r1 = arith.addi %p, %k7_i32 : i32
  %q = arith.muli %a, %k3_i32 overflow<nuw> : i32
  %r2 = arith.muli %q, %k7_i32 overflow<nsw, nuw> : i32
  return %r0, %r1, %r2 : i32, i32, i32
}
func.func @vector_offsets(%vi: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi1>) {
  %z = arith.constant dense<2> : vector<4xi32>
  %p = arith.addi %vi, %z : vector<4xi32>
  %r0 = arith.addi %p, %z : vector<4xi32>
  %r1 = arith.subi %vi, %vi : vector<4xi32>
  %r2 = arith.cmpi ule, %vi, %vi : vector<4xi32>
  %r3 = arith.cmpi slt, %z, %vi : vector<4xi32>
  return %r0, %r1, %r2, %r3 : vector<4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi1>
}
func.func @cancellations(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %k-1_i32 = arith.constant -1 : i32
  %p = arith.addi %a, %b : i32
  %q = arith.subi %a, %b : i32
  %u = arith.muli %b, %k-1_i32 : i32
  %r0 = arith.subi %p, %a : i32
  %r1 = arith.subi %p, %b : i32
  %r2 = arith.subi %q, %a : i32
  %r3 = arith.subi %a, %q : i32
  %r4 = arith.addi %b, %q : i32
  %r5 = arith.addi %a, %u : i32
  %r6 = arith.addi %u, %a : i32
  %r7 = arith.subi %a, %p : i32
  %r8 = arith.subi %a, %u : i32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : i32, i32, i32, i32, i32, i32, i32, i32, i32
}
func.func @divided_products(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32, i32, i32) {
  %p = arith.muli %a, %b overflow<nsw> : i32
  %q = arith.muli %a, %b overflow<nuw> : i32
  %r0 = arith.divsi %p, %b : i32
  %r1 = arith.divsi %p, %a : i32
  %r2 = arith.divui %p, %b : i32
  %r3 = arith.divui %q, %b : i32
  %r4 = arith.remsi %p, %b : i32
  %r5 = arith.floordivsi %p, %b : i32
  %r6 = arith.ceildivsi %p, %b : i32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : i32, i32, i32, i32, i32, i32, i32
}
func.func @bitwise(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %k-1_i32 = arith.constant -1 : i32
  %k5_i32 = arith.constant 5 : i32
  %p = arith.xori %a, %k-1_i32 : i32
  %q = arith.andi %a, %b : i32
  %u = arith.ori %a, %b : i32
  %z = arith.xori %a, %b : i32
  %r0 = arith.andi %p, %a : i32
  %r1 = arith.ori %a, %p : i32
  %r2 = arith.andi %b, %q : i32
  %r3 = arith.ori %b, %u : i32
  %r4 = arith.xori %z, %a : i32
  %r5 = arith.xori %b, %z : i32
  %r6 = arith.xori %p, %k-1_i32 : i32
  %r7 = arith.xori %p, %k5_i32 : i32
  %r8 = arith.maxsi %q, %q : i32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : i32, i32, i32, i32, i32, i32, i32, i32, i32
}
func.func @extensions(%h: i8, %h2: i8) -> (i32, i32, i32, i1, i1, i64, i64, i16, i4, index, index, index, f32, f32, f32) {
  %p = arith.extsi %h : i8 to i32
  %q = arith.extsi %h2 : i8 to i32
  %u = arith.extui %h : i8 to i32
  %z = arith.extui %h2 : i8 to i32
  %r0 = arith.andi %p, %q : i32
  %r1 = arith.ori %u, %z : i32
  %r2 = arith.xori %p, %z : i32
  %r3 = arith.cmpi eq, %p, %q : i32
  %r4 = arith.cmpi ult, %u, %z : i32
  %r5 = arith.extsi %u : i32 to i64
  %r6 = arith.extui %p : i32 to i64
  %r7 = arith.trunci %p : i32 to i16
  %r8 = arith.trunci %u : i32 to i4
  %r9 = arith.index_cast %p : i32 to index
  %ra = arith.index_castui %u : i32 to index
  %rb = arith.index_cast %u : i32 to index
  %rc = arith.sitofp %p : i32 to f32
  %rd = arith.uitofp %u : i32 to f32
  %re = arith.sitofp %u : i32 to f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %ra, %rb, %rc, %rd, %re : i32, i32, i32, i1, i1, i64, i64, i16, i4, index, index, index, f32, f32, f32
}
func.func @truncations(%a: i32, %w: i64) -> (i8, i32, i32, i64, f32, i8, i128) {
  %k32_i64 = arith.constant 32 : i64
  %k-1 = arith.constant -1 : index
  %p = arith.trunci %w : i64 to i32
  %r0 = arith.trunci %p : i32 to i8
  %q = arith.shrsi %w, %k32_i64 : i64
  %r1 = arith.trunci %q : i64 to i32
  %u = arith.index_cast %a : i32 to index
  %r2 = arith.index_cast %u : index to i32
  %r3 = arith.index_cast %u : index to i64
  %z = arith.bitcast %a : i32 to f32
  %r4 = arith.bitcast %z : f32 to f32
  %r5 = arith.index_castui %k-1 : index to i8
  %r6 = arith.index_cast %k-1 : index to i128
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : i8, i32, i32, i64, f32, i8, i128
}
func.func @float_casts(%a: i32, %x: f32, %dd: f64) -> (f32, f16, f64, f64, f32, f16, bf16, f32, f16, i1, f64) {
  %k9007199791611905_i64 = arith.constant 9007199791611905 : i64
  %k-1_i64 = arith.constant -1 : i64
  %p = arith.extf %x : f32 to f64
  %r0 = arith.truncf %p : f64 to f32
  %r1 = arith.truncf %p : f64 to f16
  %q = arith.truncf %dd fastmath<contract> : f64 to f32
  %r2 = arith.extf %q fastmath<contract> : f32 to f64
  %r3 = arith.extf %q : f32 to f64
  %u = arith.sitofp %a : i32 to f64
  %r4 = arith.truncf %u : f64 to f32
  %r5 = arith.truncf %q : f32 to f16
  %z = arith.constant 0.5 : f64
  %r6 = arith.truncf %z upward : f64 to bf16
  %r7 = arith.sitofp %k9007199791611905_i64 : i64 to f32
  %r8 = arith.uitofp %k-1_i64 : i64 to f16
  %r9 = arith.fptoui %z : f64 to i1
  %e = arith.truncf %x : f32 to f16
  %f = arith.extf %e : f16 to f32
  %ra = arith.extf %f : f32 to f64
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %ra : f32, f16, f64, f64, f32, f16, bf16, f32, f16, i1, f64
}
func.func @float_to_integer() -> (i8, i128, i8, i8, vector<2xi8>, vector<2xi32>, vector<2xf64>) {
  %p = arith.constant -0.5 : f64
  %q = arith.constant 1.0e25 : f64
  %u = arith.constant 128.0 : f32
  %z = arith.constant dense<[1.5, -128.9]> : vector<2xf32>
  %r0 = arith.fptoui %p : f64 to i8
  %r1 = arith.fptosi %q : f64 to i128
  %r2 = arith.fptosi %u : f32 to i8
  %r3 = arith.fptoui %u : f32 to i8
  %r4 = arith.fptosi %z : vector<2xf32> to vector<2xi8>
  %r5 = arith.bitcast %z : vector<2xf32> to vector<2xi32>
  %r6 = arith.extf %z : vector<2xf32> to vector<2xf64>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : i8, i128, i8, i8, vector<2xi8>, vector<2xi32>, vector<2xf64>
}
func.func @negations(%x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %p = arith.negf %x : f32
  %q = arith.negf %y : f32
  %r0 = arith.mulf %p, %q fastmath<nnan> : f32
  %r1 = arith.divf %p, %q : f32
  %r2 = arith.subf %x, %q : f32
  %r3 = arith.addf %x, %q : f32
  return %r0, %r1, %r2, %r3 : f32, f32, f32, f32
}
func.func @extended(%a: i32, %b: i32) -> (i32, i32, i1, i32, i32, i32, i32, i32, i32) {
  %k0_i32 = arith.constant 0 : i32
  %k1_i32 = arith.constant 1 : i32
  %p:2 = arith.addui_extended %a, %b : i32, i1
  %q:2 = arith.mulsi_extended %a, %b : i32
  %r0 = arith.subi %p#0, %q#0 : i32
  %r1:2 = arith.addui_extended %k0_i32, %a : i32, i1
  %r2:2 = arith.mulsi_extended %a, %k1_i32 : i32
  %r3:2 = arith.mului_extended %k1_i32, %a : i32
  %r4:2 = arith.mului_extended %a, %k0_i32 : i32
  return %r0, %r1#0, %r1#1, %r2#0, %r2#1, %r3#0, %r3#1, %r4#0, %r4#1 : i32, i32, i1, i32, i32, i32, i32, i32, i32
}
func.func @booleans(%a: i32, %c: i1, %x: f32, %y: f32) -> (i1, i1, i1, i1, i1, i1, i1, i1) {
  %k0_i32 = arith.constant 0 : i32
  %k5_i32 = arith.constant 5 : i32
  %true = arith.constant true
  %false = arith.constant false
  %p = arith.extui %c : i1 to i32
  %r0 = arith.cmpi ne, %p, %k0_i32 : i32
  %r1 = arith.cmpi eq, %p, %k0_i32 : i32
  %r2 = arith.cmpi eq, %c, %true : i1
  %r3 = arith.cmpi ne, %c, %false : i1
  %r4 = arith.cmpi ult, %a, %k0_i32 : i32
  %r5 = arith.cmpi sgt, %k5_i32, %a : i32
  %r6 = arith.cmpi slt, %true, %false : i1
  %q = arith.cmpf olt, %x, %y : f32
  %r7 = arith.xori %q, %true : i1
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : i1, i1, i1, i1, i1, i1, i1, i1
}
func.func @selects(%a: i32, %b: i32, %d: i32, %c: i1, %c2: i1) -> (i32, i32, i1, index, i32, i32, i32, i32, i1, i1) {
  %k1_i32 = arith.constant 1 : i32
  %k0_i32 = arith.constant 0 : i32
  %k1 = arith.constant 1 : index
  %k0 = arith.constant 0 : index
  %true = arith.constant true
  %false = arith.constant false
  %r0 = arith.select %c, %k1_i32, %k0_i32 : i32
  %r1 = arith.select %c, %k0_i32, %k1_i32 : i32
  %r2 = arith.select %c, %false, %true : i1
  %r3 = arith.select %c, %k1, %k0 : index
  %p = arith.xori %c, %true : i1
  %r4 = arith.select %p, %a, %b : i32
  %q = arith.select %c, %a, %b : i32
  %r5 = arith.select %c, %q, %d : i32
  %r6 = arith.select %c, %d, %q : i32
  %u = arith.cmpi ne, %a, %b : i32
  %r7 = arith.select %u, %b, %a : i32
  %r8 = arith.select %c, %c2, %false : i1
  %r9 = arith.select %c, %true, %c2 : i1
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i32, i32, i1, index, i32, i32, i32, i32, i1, i1
}
func.func @vector_selects() -> (vector<2xi8>, vector<2xi1>, vector<2xi1>) {
  %p = arith.constant dense<[true, false]> : vector<2xi1>
  %q = arith.constant dense<[1, 2]> : vector<2xi8>
  %u = arith.constant dense<7> : vector<2xi8>
  %z = arith.constant dense<1.0> : vector<2xf32>
  %r0 = arith.select %p, %q, %u : vector<2xi1>, vector<2xi8>
  %r1 = arith.cmpi ult, %q, %u : vector<2xi8>
  %r2 = arith.cmpf oeq, %z, %z : vector<2xf32>
  return %r0, %r1, %r2 : vector<2xi8>, vector<2xi1>, vector<2xi1>
}
func.func @poison(%a: i32, %b: i32, %x: f32) -> (i32, i32, i64, f32, i1, i32, i1, f32, i1, i32, index) {
  %k1_i32 = arith.constant 1 : i32
  %p = ub.poison : i32
  %q = ub.poison : f32
  %u = ub.poison : i1
  %r0 = arith.addi %a, %p : i32
  %r1 = arith.divsi %p, %a : i32
  %r2 = arith.extsi %p : i32 to i64
  %r3 = math.sqrt %q : f32
  %r4 = arith.cmpi eq, %p, %a : i32
  %r5 = arith.select %u, %a, %b : i32
  %r6 = arith.cmpf oeq, %q, %x : f32
  %r7 = arith.mulf %q, %x : f32
  %r8 = arith.cmpi eq, %k1_i32, %p : i32
  %r9 = arith.bitcast %q : f32 to i32
  %ra = arith.index_cast %p : i32 to index
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %ra : i32, i32, i64, f32, i1, i32, i1, f32, i1, i32, index
}
func.func @converted_comparisons(%w: i64, %h: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %p = arith.sitofp %h : i8 to f32
  %q = arith.uitofp %h : i8 to f32
  %u = arith.sitofp %w : i64 to f32
  %z0 = arith.constant 4.5 : f32
  %z1 = arith.constant -4.5 : f32
  %z2 = arith.constant 3.0 : f32
  %z3 = arith.constant 1.0e9 : f32
  %r0 = arith.cmpf olt, %p, %z0 : f32
  %r1 = arith.cmpf uge, %p, %z1 : f32
  %r2 = arith.cmpf oeq, %p, %z0 : f32
  %r3 = arith.cmpf one, %p, %z2 : f32
  %r4 = arith.cmpf ogt, %q, %z1 : f32
  %r5 = arith.cmpf ole, %q, %z3 : f32
  %r6 = arith.cmpf olt, %u, %z3 : f32
  %r7 = arith.cmpf ord, %p, %z2 : f32
  %r8 = arith.cmpf oge, %q, %z0 : f32
  %r9 = arith.cmpf ole, %p, %z1 : f32
  %ra = arith.cmpf ogt, %u, %z2 : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %ra : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

// -----
// CASE: affine
// ARGS: --canonicalize
// MATCH: canonical
func.func private @usei(index)
func.func @sums(%i: index, %j: index, %n: index) -> (index, index, index, index, index, index, index) {
  %k5 = arith.constant 5 : index
  %r0 = affine.apply affine_map<(p, q) -> (p + q - p)>(%i, %j)
  %r1 = affine.apply affine_map<(p, q) -> (p * 2 + q)>(%i, %i)
  %r2 = affine.apply affine_map<(p, q)[u] -> ((p + u) * 3 - q * 2 + 4)>(%i, %k5)[%n]
  %r3 = affine.apply affine_map<(p) -> ((p * 4 + 6) floordiv 2 + (p * 6) mod 4)>(%i)
  %r4 = affine.apply affine_map<(p) -> (p floordiv 4 * 4 + p mod 4)>(%i)
  %r5 = affine.apply affine_map<(p) -> ((p * 2 + 4) ceildiv 8)>(%i)
  %r6 = affine.apply affine_map<(p) -> (p floordiv 2 floordiv 4)>(%i)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : index, index, index, index, index, index, index
}
func.func @products(%i: index, %j: index, %n: index) -> (index, index, index, index, index) {
  %k7 = arith.constant 7 : index
  %k0 = arith.constant 0 : index
  %k4 = arith.constant 4 : index
  %r0 = affine.apply affine_map<(p)[u] -> ((p * u) floordiv u)>(%i)[%n]
  %r1 = affine.apply affine_map<(p, q)[u] -> (q + p * u + u + 1)>(%i, %j)[%n]
  %r2 = affine.apply affine_map<(p)[u] -> (p mod u)>(%k7)[%k0]
  %r3 = affine.apply affine_map<(p)[u] -> (p ceildiv u)>(%i)[%k4]
  %r4 = affine.apply affine_map<(p)[u] -> (p floordiv u + p)>(%i)[%n]
  return %r0, %r1, %r2, %r3, %r4 : index, index, index, index, index
}
func.func @in_loop(%i: index, %j: index, %n: index, %mx: memref<?xindex>) {
  scf.for %q = %i to %n step %j {
    %p = affine.apply affine_map<(p)[u] -> (p * 4 + u)>(%q)[%n]
    %u = affine.apply affine_map<(p, q) -> (p + q - 2)>(%p, %i)
    %z = affine.min affine_map<(p, q) -> (8, q - p)>(%q, %n)
    %e = arith.addi %n, %n : index
    %f = affine.apply affine_map<(p, q) -> (p + q)>(%e, %q)
    memref.store %u, %mx[%z] : memref<?xindex>
    func.call @usei(%f) : (index) -> ()
  }
  return
}
func.func @extrema(%i: index, %j: index) -> (index, index, index, index, index, index) {
  %k3 = arith.constant 3 : index
  %r0 = affine.min affine_map<(p) -> (p, p, 4, 9)>(%i)
  %p = affine.max affine_map<(p) -> (p + 1, 0)>(%i)
  %r1 = affine.max affine_map<(p, q) -> (p, q * 2)>(%p, %j)
  %r2 = affine.min affine_map<(p) -> (p + 3)>(%i)
  %r3 = affine.min affine_map<(p) -> (p + 3, p)>(%i)
  %r4 = affine.min affine_map<(p, q) -> (p, q)>(%k3, %i)
  %r5 = affine.min affine_map<(p, q) -> (p mod 3, q)>(%p, %j)
  return %r0, %r1, %r2, %r3, %r4, %r5 : index, index, index, index, index, index
}
func.func @delinearize(%i: index, %n: index) -> (index, index, index, index, index, index, index, index, index, index, index) {
  %k-37 = arith.constant -37 : index
  %k4 = arith.constant 4 : index
  %r0:3 = affine.delinearize_index %k-37 into (2, 3, 5) : index, index, index
  %r1:3 = affine.delinearize_index %i into (%k4, 1, %n) : index, index, index
  %r2 = affine.delinearize_index %i into (8) : index
  %r3:2 = affine.delinearize_index %i into (1) : index, index
  %r4:2 = affine.delinearize_index %i into (1, 1) : index, index
  return %r0#0, %r0#1, %r0#2, %r1#0, %r1#1, %r1#2, %r2, %r3#0, %r3#1, %r4#0, %r4#1 : index, index, index, index, index, index, index, index, index, index, index
}

// -----
// CASE: branches
// ARGS: --canonicalize
// MATCH: canonical
func.func private @use(i32)
func.func private @cond() -> i1
func.func private @useb(i1)
func.func @same_target(%a: i32, %b: i32, %d: i32, %c: i1) {
  cf.cond_br %c, ^join(%a, %d : i32, i32), ^join(%b, %d : i32, i32)
^join(%p: i32, %q: i32):
  func.call @use(%p) : (i32) -> ()
  func.call @use(%q) : (i32) -> ()
  return
}
func.func @diamond(%a: i32, %b: i32, %c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%a : i32)
^right:
  cf.br ^join(%b : i32)
^join(%p: i32):
  func.call @use(%p) : (i32) -> ()
  return
}
func.func @repeated_test(%a: i32, %c: i1) {
  cf.cond_br %c, ^again, ^out
^again:
  func.call @useb(%c) : (i1) -> ()
  cf.cond_br %c, ^yes, ^out
^yes:
  func.call @use(%a) : (i32) -> ()
  cf.br ^out
^out:
  func.call @useb(%c) : (i1) -> ()
  return
}
func.func @negated_test(%a: i32, %c: i1) {
  %true = arith.constant true
  %p = arith.xori %c, %true : i1
  cf.cond_br %p, ^yes, ^out
^yes:
  func.call @use(%a) : (i32) -> ()
  cf.br ^out
^out:
  return
}
func.func @dead_cycle(%a: i32, %b: i32) {
  cf.br ^loop(%a, %b : i32, i32)
^loop(%p: i32, %q: i32):
  %u = arith.addi %p, %p : i32
  func.call @use(%q) : (i32) -> ()
  %z = func.call @cond() : () -> i1
  cf.cond_br %z, ^loop(%u, %q : i32, i32), ^out
^out:
  return
}
func.func @endless(%c: i1) {
  cf.cond_br %c, ^ping, ^out
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
^out:
  return
}
func.func @never(%a: i32, %c: i1) {
  cf.cond_br %c, ^bad, ^out
^bad:
  ub.unreachable
^out:
  func.call @use(%a) : (i32) -> ()
  return
}
func.func @twins(%a: i32, %c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  func.call @use(%a) : (i32) -> ()
  return
^right:
  func.call @use(%a) : (i32) -> ()
  return
}
func.func @switch_cases(%a: i32, %b: i32, %d: i32) {
  cf.switch %a : i32, [default: ^out(%a : i32), 1: ^out(%a : i32), 2: ^hop, 3: ^work]
^hop:
  cf.br ^out(%b : i32)
^work:
  func.call @use(%d) : (i32) -> ()
  cf.br ^out(%d : i32)
^out(%p: i32):
  func.call @use(%p) : (i32) -> ()
  return
}
func.func @switch_twice(%a: i32, %b: i32, %d: i32) {
  cf.switch %a : i32, [default: ^rest, 1: ^one]
^one:
  func.call @use(%b) : (i32) -> ()
  cf.switch %a : i32, [default: ^out, 1: ^work]
^rest:
  func.call @use(%d) : (i32) -> ()
  cf.switch %a : i32, [default: ^out, 1: ^work, 2: ^work]
^work:
  func.call @use(%a) : (i32) -> ()
  cf.br ^out
^out:
  return
}
func.func @switch_dead_argument(%a: i32, %b: i32, %d: i32) {
  %false = arith.constant false
  cf.switch %a : i32, [default: ^out, 1: ^work(%a, %b : i32, i32), 2: ^work(%b, %d : i32, i32)]
^work(%p: i32, %q: i32):
  func.call @use(%q) : (i32) -> ()
  cf.br ^out
^out:
  cf.assert %false, "kept"
  return
}

// -----
// CASE: conditionals
// ARGS: --canonicalize
// MATCH: canonical
func.func private @use(i32)
func.func private @get() -> i32
func.func private @useb(i1)
func.func @negated(%a: i32, %b: i32, %d: i32, %c: i1) {
  %true = arith.constant true
  %p = arith.xori %c, %true : i1
  scf.if %p {
    func.call @use(%a) : (i32) -> ()
  } else {
    func.call @use(%b) : (i32) -> ()
  }
  func.call @use(%d) : (i32) -> ()
  scf.if %p {
    func.call @use(%a) : (i32) -> ()
  }
  return
}
func.func @empty_then(%b: i32, %c: i1) {
  scf.if %c {
  } else {
    func.call @use(%b) : (i32) -> ()
  }
  return
}
func.func @known_inside(%a: i32, %b: i32, %c: i1) {
  scf.if %c {
    func.call @useb(%c) : (i1) -> ()
    scf.if %c {
      func.call @use(%a) : (i32) -> ()
    } else {
      func.call @use(%b) : (i32) -> ()
    }
  } else {
    func.call @useb(%c) : (i1) -> ()
  }
  return
}
func.func @yields_booleans(%a: i32, %c: i1) -> (i1, i1, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %r:3 = scf.if %c -> (i1, i1, i32) {
    %p = func.call @get() : () -> i32
    scf.yield %true, %false, %p : i1, i1, i32
  } else {
    scf.yield %false, %true, %a : i1, i1, i32
  }
  return %r#0, %r#1, %r#2 : i1, i1, i32
}
func.func @partly_outer(%a: i32, %b: i32, %c: i1) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %p = func.call @get() : () -> i32
    scf.yield %p, %a : i32, i32
  } else {
    scf.yield %a, %b : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
func.func @repeated_result(%a: i32, %c: i1) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %p = func.call @get() : () -> i32
    scf.yield %p, %p : i32, i32
  } else {
    scf.yield %a, %a : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
func.func @chained(%a: i32, %b: i32, %c: i1) -> (i32, i32) {
  %r0 = scf.if %c -> i32 {
    %p = func.call @get() : () -> i32
    scf.yield %p : i32
  } else {
    scf.yield %a : i32
  }
  %r1 = scf.if %c -> i32 {
    func.call @use(%r0) : (i32) -> ()
    scf.yield %b : i32
  } else {
    %p = arith.addi %r0, %b : i32
    scf.yield %p : i32
  }
  return %r0, %r1 : i32, i32
}
func.func @opposite(%a: i32, %b: i32, %c: i1) {
  %true = arith.constant true
  %p = arith.xori %c, %true : i1
  scf.if %c {
    func.call @use(%a) : (i32) -> ()
  }
  scf.if %p {
    func.call @use(%b) : (i32) -> ()
  }
  return
}
func.func @opposite_first(%a: i32, %b: i32, %c: i1) {
  %true = arith.constant true
  %p = arith.xori %c, %true : i1
  scf.if %p {
    func.call @use(%a) : (i32) -> ()
  }
  scf.if %c {
    func.call @use(%b) : (i32) -> ()
  }
  return
}
func.func @nested_results(%a: i32, %b: i32, %d: i32, %c: i1, %c2: i1) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %q = scf.if %c2 -> i32 {
      %p = func.call @get() : () -> i32
      scf.yield %p : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %q, %b : i32, i32
  } else {
    scf.yield %a, %d : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
func.func @nested_differing(%a: i32, %b: i32, %c: i1, %c2: i1) -> (i32) {
  %r = scf.if %c -> i32 {
    %q = scf.if %c2 -> i32 {
      %p = func.call @get() : () -> i32
      scf.yield %p : i32
    } else {
      scf.yield %b : i32
    }
    scf.yield %q : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
func.func @switch_results(%a: i32, %b: i32, %i: index) -> (i32, i32, i32) {
  %k9 = arith.constant 9 : index
  %r:3 = scf.index_switch %i -> i32, i32, i32 case 1 {
    %p = func.call @get() : () -> i32
    scf.yield %a, %p, %p : i32, i32, i32
  } default {
    scf.yield %a, %b, %b : i32, i32, i32
  }
  scf.index_switch %k9 case 1 {
    func.call @use(%a) : (i32) -> ()
    scf.yield
  } default {
    func.call @use(%b) : (i32) -> ()
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}
func.func @region_blocks(%a: i32, %c: i1) -> (i32) {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^one, ^two
  ^one:
    %p = func.call @get() : () -> i32
    scf.yield %p : i32
  ^two:
    scf.yield %a : i32
  }
  return %r : i32
}
func.func @region_in_loop(%a: i32, %b: i32, %c: i1, %i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
    %u = scf.execute_region -> i32 {
      cf.cond_br %c, ^one, ^two
    ^one:
      func.call @use(%b) : (i32) -> ()
      scf.yield %a : i32
    ^two:
      scf.yield %a : i32
    }
    func.call @use(%u) : (i32) -> ()
  }
  return
}
func.func @region_pinned(%a: i32, %b: i32) -> (i32) {
  %r = scf.execute_region -> i32 no_inline {
    func.call @use(%b) : (i32) -> ()
    scf.yield %a : i32
  }
  return %r : i32
}

// -----
// CASE: loops
// ARGS: --canonicalize
// MATCH: canonical
func.func private @use(i32)
func.func private @get() -> i32
func.func private @cond() -> i1
func.func private @usei(index)
func.func private @useb(i1)
func.func @carried(%a: i32, %b: i32, %n: index) -> (i32, i32, i32, i32, i32) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %r:5 = scf.for %z = %k0 to %n step %k1 iter_args(%p = %a, %q = %a, %u = %b, %e = %a, %f = %a) -> (i32, i32, i32, i32, i32) {
    %g = func.call @get() : () -> i32
    func.call @use(%p) : (i32) -> ()
    func.call @use(%q) : (i32) -> ()
    %l = arith.addi %u, %g : i32
    scf.yield %g, %g, %l, %b, %a : i32, i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4 : i32, i32, i32, i32, i32
}
func.func @swapped(%a: i32, %b: i32, %n: index) -> (i32, i32) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %r:2 = scf.for %z = %k0 to %n step %k1 iter_args(%p = %a, %q = %b) -> (i32, i32) {
    scf.yield %q, %p : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
func.func @unused_carried(%a: i32, %b: i32, %n: index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %u:2 = scf.for %z = %k0 to %n step %k1 iter_args(%p = %a, %q = %b) -> (i32, i32) {
    %g = func.call @get() : () -> i32
    %l = arith.addi %q, %g : i32
    scf.yield %g, %l : i32, i32
  }
  return
}
func.func @empty_bodies(%a: i32, %b: i32, %i: index, %n: index) -> (i32, i32, index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k5 = arith.constant 5 : index
  %r0 = scf.for %z = %k0 to %n step %k1 iter_args(%p = %a) -> i32 {
    scf.yield %b : i32
  }
  %r1 = scf.for %z = %k0 to %k5 step %k1 iter_args(%p = %a) -> i32 {
    scf.yield %b : i32
  }
  %r2 = scf.for %z = %k0 to %k5 step %k1 iter_args(%p = %i) -> index {
    scf.yield %z : index
  }
  return %r0, %r1, %r2 : i32, i32, index
}
func.func @symbolic_trips(%i: index, %n: index) {
  %k1 = arith.constant 1 : index
  %k3 = arith.constant 3 : index
  %k4 = arith.constant 4 : index
  %k0 = arith.constant 0 : index
  %p = arith.addi %n, %k1 : index
  scf.for %z = %n to %p step %k1 {
    func.call @usei(%z) : (index) -> ()
  }
  %q = arith.addi %i, %k3 overflow<nsw> : index
  scf.for %z = %i to %q step %k4 {
    func.call @usei(%z) : (index) -> ()
  }
  scf.for %z = %k4 to %k0 step %n {
    func.call @usei(%z) : (index) -> ()
  }
  scf.for %z = %k0 to %k1 step %n {
    func.call @usei(%z) : (index) -> ()
  }
  scf.for %z = %k0 to %n step %n {
    func.call @usei(%z) : (index) -> ()
  }
  return
}
func.func @bad_steps(%n: index) {
  %k0 = arith.constant 0 : index
  %k4 = arith.constant 4 : index
  %k-1 = arith.constant -1 : index
  scf.for %z = %k0 to %k4 step %k0 {
    func.call @usei(%z) : (index) -> ()
  }
  scf.for %z = %k0 to %k4 step %k-1 {
    func.call @usei(%z) : (index) -> ()
  }
  scf.for %z = %k0 to %n step %k0 {
    func.call @usei(%z) : (index) -> ()
  }
  return
}
func.func @while_arguments(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %r:4 = scf.while (%p = %a, %q = %b, %u = %a) : (i32, i32, i32) -> (i32, i32, i32, i32) {
    %z = func.call @cond() : () -> i1
    scf.condition(%z) %q, %p, %p, %b : i32, i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %e: i32, %f: i32):
    func.call @use(%f) : (i32) -> ()
    %g = arith.addi %p, %e : i32
    %l = arith.subi %p, %q : i32
    scf.yield %g, %l, %g : i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3 : i32, i32, i32, i32
}
func.func @while_knowledge(%a: i32) -> (i32, i1) {
  %r:2 = scf.while () : () -> (i32, i1) {
    %g = func.call @get() : () -> i32
    %z = arith.cmpi slt, %g, %a : i32
    scf.condition(%z) %g, %z : i32, i1
  } do {
  ^bb0(%p: i32, %q: i1):
    %e = arith.cmpi sge, %p, %a : i32
    func.call @useb(%e) : (i1) -> ()
    func.call @useb(%q) : (i1) -> ()
    scf.yield
  }
  return %r#0, %r#1 : i32, i1
}
func.func @while_if(%a: i32) -> (i32) {
  %r = scf.while () : () -> i32 {
    %g = func.call @get() : () -> i32
    %z = func.call @cond() : () -> i1
    %u = scf.if %z -> i32 {
      %l = arith.addi %g, %g : i32
      func.call @use(%l) : (i32) -> ()
      scf.yield %l : i32
    } else {
      scf.yield %a : i32
    }
    scf.condition(%z) %u : i32
  } do {
  ^bb0(%p: i32):
    func.call @use(%p) : (i32) -> ()
    scf.yield
  }
  return %r : i32
}
func.func @while_false(%a: i32) -> (i32) {
  %false = arith.constant false
  %r = scf.while (%p = %a) : (i32) -> i32 {
    func.call @use(%p) : (i32) -> ()
    scf.condition(%false) %p : i32
  } do {
  ^bb0(%p: i32):
    %g = arith.addi %p, %p : i32
    scf.yield %g : i32
  }
  return %r : i32
}
func.func @while_pure(%a: i32, %c: i1) {
  %u = scf.while (%p = %a) : (i32) -> i32 {
    scf.condition(%c) %p : i32
  } do {
  ^bb0(%p: i32):
    scf.yield %p : i32
  }
  return
}
func.func @parallel_dimensions(%a: i32, %n: index) -> (i32) {
  %k2 = arith.constant 2 : index
  %k0 = arith.constant 0 : index
  %k3 = arith.constant 3 : index
  %k1 = arith.constant 1 : index
  scf.parallel (%p, %q) = (%k2, %k0) to (%k3, %n) step (%k1, %k1) {
    func.call @usei(%p) : (index) -> ()
    func.call @usei(%q) : (index) -> ()
  }
  scf.parallel (%p, %q) = (%k2, %k0) to (%k2, %n) step (%k1, %k1) {
    func.call @usei(%q) : (index) -> ()
  }
  %r = scf.parallel (%p) = (%k0) to (%k1) step (%k1) init (%a) -> i32 {
    %g = func.call @get() : () -> i32
    scf.reduce(%g : i32) {
    ^bb0(%u: i32, %z: i32):
      %l = arith.subi %u, %z : i32
      scf.reduce.return %l : i32
    }
  }
  return %r : i32
}
func.func @parallel_nest(%i: index, %n: index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  scf.parallel (%p) = (%k0) to (%n) step (%k1) {
    scf.parallel (%q) = (%k0) to (%i) step (%k1) {
      func.call @usei(%p) : (index) -> ()
      func.call @usei(%q) : (index) -> ()
    }
  }
  scf.parallel (%p) = (%k0) to (%n) step (%k1) {
    scf.parallel (%q) = (%k0) to (%p) step (%k1) {
      func.call @usei(%q) : (index) -> ()
    }
  }
  return
}
func.func @forall_dimensions(%n: index) {
  %k1 = arith.constant 1 : index
  %k8 = arith.constant 8 : index
  scf.forall (%p, %q) in (%k1, %k8) {
    func.call @usei(%p) : (index) -> ()
    func.call @usei(%q) : (index) -> ()
  }
  scf.forall (%p) = (3) to (5) step (4) {
    func.call @usei(%p) : (index) -> ()
  }
  scf.forall (%p, %q) in (0, %n) {
    func.call @usei(%q) : (index) -> ()
  }
  return
}

// -----
// CASE: memrefs
// ARGS: --canonicalize
// MATCH: canonical
func.func private @use(i32)
func.func @constant_sizes(%i: index, %n: index, %mb: memref<64xi8>) -> (memref<?x?xf32>, memref<?xf32>, memref<?xi32>, f32) {
  %k4 = arith.constant 4 : index
  %k-1 = arith.constant -1 : index
  %k2 = arith.constant 2 : index
  %k8 = arith.constant 8 : index
  %r0 = memref.alloc(%k4, %n) {alignment = 16} : memref<?x?xf32>
  %r1 = memref.alloca(%k-1) : memref<?xf32>
  %r2 = memref.view %mb[%i][%k2] : memref<64xi8> to memref<?xi32>
  %p = memref.alloc(%k8) : memref<?xf32>
  %r3 = memref.load %p[%i] : memref<?xf32>
  memref.dealloc %p : memref<?xf32>
  return %r0, %r1, %r2, %r3 : memref<?x?xf32>, memref<?xf32>, memref<?xi32>, f32
}
func.func @unread(%i: index, %v: vector<4xf32>, %m8: memref<8xf32>) {
  %p = memref.alloc() : memref<8xf32>
  memref.copy %m8, %p : memref<8xf32> to memref<8xf32>
  %q = memref.alloc() : memref<8xf32>
  vector.store %v, %q[%i] : memref<8xf32>, vector<4xf32>
  %u = memref.alloc() : memref<8xf32>
  %z = memref.realloc %u : memref<8xf32> to memref<4xf32>
  memref.dealloc %z : memref<4xf32>
  return
}
func.func @casts(%i: index, %x: f32, %m1: memref<?xf32>, %m8: memref<8xf32>) -> (memref<8xf32>, memref<*xf32>, index, index, index, vector<4xf32>, memref<?xf32>, memref<?xf32>, index, memref<8xf32>) {
  %k0 = arith.constant 0 : index
  %p = memref.cast %m8 : memref<8xf32> to memref<?xf32>
  %r0 = memref.cast %p : memref<?xf32> to memref<8xf32>
  %r1 = memref.cast %p : memref<?xf32> to memref<*xf32>
  %q = memref.cast %m1 : memref<?xf32> to memref<8xf32>
  memref.copy %p, %q : memref<?xf32> to memref<8xf32>
  memref.store %x, %q[%i] : memref<8xf32>
  %r2 = memref.dim %q, %k0 : memref<8xf32>
  %r3 = memref.rank %r1 : memref<*xf32>
  %r4 = memref.dim %r1, %k0 : memref<*xf32>
  %r5 = vector.load %p[%i] : memref<?xf32>, vector<4xf32>
  %r6 = memref.assume_alignment %p, 8 : memref<?xf32>
  %r7 = memref.assume_alignment %r6, 8 : memref<?xf32>
  %r8 = memref.extract_aligned_pointer_as_index %p : memref<?xf32> -> index
  %r9 = memref.cast %r1 : memref<*xf32> to memref<8xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : memref<8xf32>, memref<*xf32>, index, index, index, vector<4xf32>, memref<?xf32>, memref<?xf32>, index, memref<8xf32>
}
func.func @subviews(%i: index, %j: index, %n: index, %m: memref<4x4xf32>, %md: memref<?x?xf32>, %m8: memref<8xf32>) -> (memref<?xf32, strided<[?], offset: ?>>, memref<2x2xf32, strided<[?, 1], offset: ?>>, memref<8xf32, strided<[1]>>, memref<2xf32, strided<[1], offset: ?>>, index, memref<?xf32, strided<[1], offset: ?>>, f32) {
  %k1 = arith.constant 1 : index
  %k2 = arith.constant 2 : index
  %k9 = arith.constant 9 : index
  %k0 = arith.constant 0 : index
  %r0 = memref.subview %m[%k1, %i] [%k2, 1] [%k1, 1] : memref<4x4xf32> to memref<?xf32, strided<[?], offset: ?>>
  %p = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  %r1 = memref.subview %p[1, 1] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  %r2 = memref.subview %m8[0] [8] [1] : memref<8xf32> to memref<8xf32, strided<[1]>>
  %r3 = memref.subview %m8[%k9] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  %q = memref.subview %md[0, %i] [1, %n] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %r4 = memref.dim %q, %k0 : memref<?xf32, strided<[1], offset: ?>>
  %r5 = memref.subview %q[0] [%n] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  %r6 = memref.load %q[%j] : memref<?xf32, strided<[1], offset: ?>>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : memref<?xf32, strided<[?], offset: ?>>, memref<2x2xf32, strided<[?, 1], offset: ?>>, memref<8xf32, strided<[1]>>, memref<2xf32, strided<[1], offset: ?>>, index, memref<?xf32, strided<[1], offset: ?>>, f32
}
func.func @reinterpretations(%n: index, %m8: memref<8xf32>) -> (memref<8xf32>, memref<2x2xf32>, index, memref<?xf32>) {
  %k0 = arith.constant 0 : index
  %k4 = arith.constant 4 : index
  %r0 = memref.reinterpret_cast %m8 to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32>
  %p = memref.reinterpret_cast %m8 to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<?xf32>
  %r1 = memref.reinterpret_cast %p to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<?xf32> to memref<2x2xf32>
  %r2 = memref.dim %p, %k0 : memref<?xf32>
  %r3 = memref.reinterpret_cast %m8 to offset: [0], sizes: [%k4], strides: [1] : memref<8xf32> to memref<?xf32>
  return %r0, %r1, %r2, %r3 : memref<8xf32>, memref<2x2xf32>, index, memref<?xf32>
}
func.func @metadata(%m: memref<4x4xf32>, %m1: memref<?xf32>) -> (memref<?xf32, strided<[?], offset: ?>>, memref<f32>, index, index, index, index, index) {
  %p:4 = memref.extract_strided_metadata %m1 : memref<?xf32> -> memref<f32>, index, index, index
  %r0 = memref.reinterpret_cast %p#0 to offset: [%p#1], sizes: [%p#2], strides: [%p#3] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  %q = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  %r1:6 = memref.extract_strided_metadata %q : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  return %r0, %r1#0, %r1#1, %r1#2, %r1#3, %r1#4, %r1#5 : memref<?xf32, strided<[?], offset: ?>>, memref<f32>, index, index, index, index, index
}
func.func @reshapes(%m: memref<4x4xf32>, %m8: memref<8xf32>) -> (memref<2x2x2xf32>, memref<4x2xf32>, memref<4x4xf32>, memref<2x8xf32>, memref<4x2x2xf32>, memref<?xf32>) {
  %p = memref.expand_shape %m8 [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  %r0 = memref.expand_shape %p [[0], [1, 2]] output_shape [2, 2, 2] : memref<2x4xf32> into memref<2x2x2xf32>
  %r1 = memref.collapse_shape %r0 [[0, 1], [2]] : memref<2x2x2xf32> into memref<4x2xf32>
  %q = memref.collapse_shape %m [[0, 1]] : memref<4x4xf32> into memref<16xf32>
  %r2 = memref.expand_shape %q [[0, 1]] output_shape [4, 4] : memref<16xf32> into memref<4x4xf32>
  %r3 = memref.expand_shape %q [[0, 1]] output_shape [2, 8] : memref<16xf32> into memref<2x8xf32>
  %r4 = memref.expand_shape %q [[0, 1, 2]] output_shape [4, 2, 2] : memref<16xf32> into memref<4x2x2xf32>
  %u = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  %r5 = memref.collapse_shape %u [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5 : memref<2x2x2xf32>, memref<4x2xf32>, memref<4x4xf32>, memref<2x8xf32>, memref<4x2x2xf32>, memref<?xf32>
}
func.func @dynamic_reshapes(%i: index, %n: index, %m1: memref<?xf32>, %m8: memref<8xf32>, %sh: memref<2xindex>) -> (memref<?xf32>, index, memref<?x4xf32>, index) {
  %k0 = arith.constant 0 : index
  %k2 = arith.constant 2 : index
  %p = memref.expand_shape %m1 [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  %r0 = memref.collapse_shape %p [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %r1 = memref.dim %p, %k0 : memref<?x4xf32>
  %r2 = memref.expand_shape %m1 [[0, 1]] output_shape [%k2, 4] : memref<?xf32> into memref<?x4xf32>
  %q = memref.reshape %m8(%sh) : (memref<8xf32>, memref<2xindex>) -> memref<?x?xf32>
  %r3 = memref.dim %q, %i : memref<?x?xf32>
  return %r0, %r1, %r2, %r3 : memref<?xf32>, index, memref<?x4xf32>, index
}
func.func @transposes(%m: memref<4x4xf32>, %m8: memref<8xf32>) -> (memref<4x4xf32>, memref<8xf32>) {
  %p = memref.transpose %m (p, q) -> (q, p) : memref<4x4xf32> to memref<4x4xf32, strided<[1, 4]>>
  %r0 = memref.transpose %p (p, q) -> (q, p) : memref<4x4xf32, strided<[1, 4]>> to memref<4x4xf32>
  %q = memref.memory_space_cast %m8 : memref<8xf32> to memref<8xf32, 1>
  %r1 = memref.memory_space_cast %q : memref<8xf32, 1> to memref<8xf32>
  return %r0, %r1 : memref<4x4xf32>, memref<8xf32>
}
func.func @scopes(%a: i32, %b: i32, %mi: memref<i32>) -> (i32) {
  %r = memref.alloca_scope -> i32 {
    %p = arith.addi %a, %b : i32
    memref.alloca_scope.return %p : i32
  }
  memref.alloca_scope {
    %p = memref.alloca() : memref<i32>
    memref.copy %p, %mi : memref<i32> to memref<i32>
  }
  func.call @use(%a) : (i32) -> ()
  return %r : i32
}
func.func @stored_then_loaded(%a: i32, %mi: memref<i32>) -> (i32) {
  memref.store %a, %mi[] : memref<i32>
  %r = memref.load %mi[] : memref<i32>
  memref.store %r, %mi[] : memref<i32>
  %p = memref.atomic_rmw addi %a, %mi[] : (i32, memref<i32>) -> i32
  return %r : i32
}
memref.global "private" constant @g : memref<2xi32> = dense<7>
memref.global "private" constant @g2 : memref<2xi32> = dense<[1, 2]>
func.func @constant_global(%i: index) -> (i32, i32) {
  %z = arith.constant 1 : index
  %g = memref.get_global @g : memref<2xi32>
  %v = memref.load %g[%i] : memref<2xi32>
  %h = memref.get_global @g2 : memref<2xi32>
  %w = memref.load %h[%z] : memref<2xi32>
  return %v, %w : i32, i32
}

// -----
// CASE: vectors
// ARGS: --canonicalize
// MATCH: canonical
func.func @extracts(%i: index, %x: f32, %v: vector<4xf32>, %vv: vector<2x4xf32>) -> (f32, f32, vector<4xf32>, f32, vector<4xf32>, f32, f32, vector<3x4xf32>) {
  %k2 = arith.constant 2 : index
  %k7 = arith.constant 7 : index
  %p = vector.extract %vv[1] : vector<4xf32> from vector<2x4xf32>
  %r0 = vector.extract %p[%k2] : f32 from vector<4xf32>
  %q = vector.insert %v, %vv[0] : vector<4xf32> into vector<2x4xf32>
  %r1 = vector.extract %q[0, 3] : f32 from vector<2x4xf32>
  %r2 = vector.extract %q[1] : vector<4xf32> from vector<2x4xf32>
  %u = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
  %r3 = vector.extract %u[%i, 1] : f32 from vector<2x4xf32>
  %z = vector.broadcast %x : f32 to vector<2x4xf32>
  %r4 = vector.extract %z[1] : vector<4xf32> from vector<2x4xf32>
  %r5 = vector.extract %v[-1] : f32 from vector<4xf32>
  %r6 = vector.extract %v[%k7] : f32 from vector<4xf32>
  %r7 = vector.broadcast %r4 : vector<4xf32> to vector<3x4xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : f32, f32, vector<4xf32>, f32, vector<4xf32>, f32, f32, vector<3x4xf32>
}
func.func @inserts(%a: i32, %b: i32, %d: i32, %x: f32, %y: f32, %v: vector<4xf32>) -> (vector<3xi32>, vector<4xf32>, vector<4xf32>, vector<3xi32>, vector<4xf32>, vector<3xi32>) {
  %k9_i32 = arith.constant 9 : i32
  %z = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %r0 = vector.insert %k9_i32, %z[1] : i32 into vector<3xi32>
  %p = vector.insert %x, %v[1] : f32 into vector<4xf32>
  %r1 = vector.insert %y, %p[1] : f32 into vector<4xf32>
  %q = vector.broadcast %x : f32 to vector<4xf32>
  %r2 = vector.insert %x, %q[1] : f32 into vector<4xf32>
  %u = vector.insert %a, %z[0] : i32 into vector<3xi32>
  %e = vector.insert %b, %u[1] : i32 into vector<3xi32>
  %r3 = vector.insert %d, %e[2] : i32 into vector<3xi32>
  %f = vector.extract %v[2] : f32 from vector<4xf32>
  %r4 = vector.insert %f, %v[2] : f32 into vector<4xf32>
  %g = ub.poison : vector<3xi32>
  %r5 = vector.insert %k9_i32, %g[1] : i32 into vector<3xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5 : vector<3xi32>, vector<4xf32>, vector<4xf32>, vector<3xi32>, vector<4xf32>, vector<3xi32>
}
func.func @elements(%a: i32, %b: i32) -> (vector<2xi32>, vector<2xi32>, i32, vector<4xindex>, index) {
  %k1_i32 = arith.constant 1 : i32
  %k2_i32 = arith.constant 2 : i32
  %r0 = vector.from_elements %k1_i32, %k2_i32 : vector<2xi32>
  %r1 = vector.from_elements %a, %a : vector<2xi32>
  %p = vector.from_elements %a, %b : vector<2xi32>
  %r2 = vector.extract %p[1] : i32 from vector<2xi32>
  %r3 = vector.step : vector<4xindex>
  %r4 = vector.extract %r3[2] : index from vector<4xindex>
  return %r0, %r1, %r2, %r3, %r4 : vector<2xi32>, vector<2xi32>, i32, vector<4xindex>, index
}
func.func @shuffles(%v: vector<4xf32>, %v2: vector<4xf32>) -> (vector<4xf32>, f32, vector<3xi32>) {
  %r0 = vector.shuffle %v, %v2 [4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
  %p = vector.shuffle %v, %v2 [5, 0] : vector<4xf32>, vector<4xf32>
  %r1 = vector.extract %p[0] : f32 from vector<2xf32>
  %z = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %r2 = vector.shuffle %z, %z [5, 0, -1] : vector<3xi32>, vector<3xi32>
  return %r0, %r1, %r2 : vector<4xf32>, f32, vector<3xi32>
}
func.func @reductions(%x: f32, %y: f32) -> (f32, i32, vector<4xf32>) {
  %p = vector.broadcast %x : f32 to vector<1xf32>
  %r0 = vector.reduction <add>, %p, %y fastmath<nnan> : vector<1xf32> into f32
  %z = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %r1 = vector.reduction <mul>, %z : vector<3xi32> into i32
  %q = vector.broadcast %x : f32 to vector<4xf32>
  %r2 = arith.addf %q, %q : vector<4xf32>
  return %r0, %r1, %r2 : f32, i32, vector<4xf32>
}
