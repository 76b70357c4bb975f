/* Pieces of op definitions that arith shares with the dialects built on it. */
#ifndef RRC_DIALECT_ARITH_SIGNATURES_H
#define RRC_DIALECT_ARITH_SIGNATURES_H

#define FASTMATH_ATTR "fastmath: fastmath = #arith.fastmath<none>"
#define FASTMATH_FORMAT "(? fastmath$fastmath ?)"
#define MASK_MISMATCH \
    "failed to verify that result type has i1 element type and same shape as operands"

/* All of a definition but its operands, for an op whose operands and result have one type. */
#define INTEGER_RESULT(syntax, more_traits)                                           \
    .results = "result: integer_like", .format = syntax " attr-dict : type($result)", \
    .traits = SAME_TYPES | ELEMENTWISE | (more_traits)
#define FLOAT_RESULT(syntax, more_traits)                              \
    .results = "result: float_like", .attrs = FASTMATH_ATTR,           \
    .format = syntax " " FASTMATH_FORMAT " attr-dict : type($result)", \
    .traits = SAME_TYPES | ELEMENTWISE | (more_traits)

#define INTEGER_PAIR "lhs: integer_like, rhs: integer_like"
#define INTEGER_UNARY .operands = "operand: integer_like", INTEGER_RESULT("$operand", PURE)
#define INTEGER_BINARY(traits) .operands = INTEGER_PAIR, INTEGER_RESULT("$lhs, $rhs", traits)
#define FLOAT_UNARY .operands = "operand: float_like", FLOAT_RESULT("$operand", PURE)
#define FLOAT_BINARY(traits) \
    .operands = "lhs: float_like, rhs: float_like", FLOAT_RESULT("$lhs, $rhs", traits)

#endif
