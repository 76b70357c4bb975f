/* Calls that a function has little or nothing left to do after. */
#ifndef RRC_LOWER_OWNERSHIP_LAST_CALLS_H
#define RRC_LOWER_OWNERSHIP_LAST_CALLS_H

#include "ir/op.h"

/* How a call's result, which has no other use, gets to be returned. */
typedef enum Route {
    ROUTE_NONE,
    ROUTE_AS_IT_IS,
    ROUTE_IN_A_BOX, /* In a field of a new box, which is the result or lies in it. */
} Route;

/* It may pass out of branches. Other ops may run on the way. */
Route result_route(const Op *call);

/* Whether the function returns the call's results, and does nothing else after it. */
bool is_tail_call(const Op *call);

#endif
