/* Calls that a function has little or nothing left to do after. */
#ifndef RRC_LOWER_OWNERSHIP_LAST_CALLS_H
#define RRC_LOWER_OWNERSHIP_LAST_CALLS_H

#include "ir/symbols.h"

/* How a call's result, which has no other use, gets to be returned. */
typedef enum Route {
    ROUTE_NONE,
    ROUTE_AS_IT_IS,
    ROUTE_IN_A_BOX, /* In a field of a new box, which is the result or lies in it. */
} Route;

/* It may pass out of branches, and other ops may run on the way. If it is used only inside one
 * later branch, the best way through that counts. */
Route result_route(const Op *call);
/* The branch in `block` whose regions hold all uses of the value, or NULL. */
const Op *branch_of_all_uses(const Value *value, const Block *block);

/* Whether tail calls of other functions, or of closures, may lead from a function back to it. */
bool may_return_by_tail_calls(SymbolTables *symbols, const Op *function);

#endif
