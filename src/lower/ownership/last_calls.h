/* Tail calls modulo constructors: calls whose result is returned, directly or in a new box. */
#ifndef RRC_LOWER_OWNERSHIP_LAST_CALLS_H
#define RRC_LOWER_OWNERSHIP_LAST_CALLS_H

#include "ir/symbols.h"

/* How a call's result, which has no other use, reaches the function's return. */
typedef enum Route {
    ROUTE_NONE,
    ROUTE_DIRECT,
    ROUTE_IN_BOX, /* In a field of a new box, which is the result or lies in it. */
} Route;

/* The result may be yielded out of branches, and other ops may run on the way. If all its uses are
 * inside one later branch, this is the greatest route through any region of that branch. */
Route result_route(const Op *call);
/* The branch in `block` whose regions hold all uses of the value, or NULL. */
const Op *branch_of_all_uses(const Value *value, const Block *block);

/* Whether tail calls of other functions, or of closures, may lead from a function back to it. */
bool may_return_by_tail_calls(SymbolTables *symbols, const Op *function);

#endif
