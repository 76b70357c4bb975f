/* Whether a subscript is the same number in 64-bit arithmetic as over the integers, which is how
 * READ_SUBSCRIPT reads it.
 *
 * The two differ by a multiple of 2^64, and the computed one is in bounds. So they are equal if the
 * exact one stays well short of 2^64. They are also equal if that holds in the first iteration, the
 * access runs in every iteration, and no iteration moves it that far. */
#ifndef RRC_ANALYSIS_DEPENDENCE_WRAPPING_H
#define RRC_ANALYSIS_DEPENDENCE_WRAPPING_H

#include "analysis/integers/ranges.h"
#include "ir/index_expr.h"

/* In each function, `access` is an op in `scope` that reads or writes memrefs. The iterations of
 * `scope` are being compared. */

/* `subscript` is one of the access's own, or an offset of a view that it goes through. */
bool subscript_is_exact(Ranges *ranges, const Op *access, IndexExpr subscript, const Op *scope);
/* The same for all of those. */
bool subscripts_are_exact(Ranges *ranges, const Op *access, const Op *scope);
/* Whether the subscripts of two accesses, if they wrap, always do so by the same amount. */
bool subscripts_wrap_alike(Ranges *ranges, const Op *first, const Op *second, const Op *scope);

/* Finds values to test before `place`, or on entry to the function if that is NULL, such that every
 * subscript is exact if each value lies from -2^bits to 2^bits - 1. Appends the values and returns
 * `bits`, or returns 0 if no such test suffices. */
unsigned find_limits_for_exactness(Ranges *ranges, const Op *access, const Op *scope,
                                   const Op *place, ValueVec *values);

#endif
