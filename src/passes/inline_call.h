/* Inlining one call. inline.c chooses the calls. */
#ifndef RRC_PASSES_INLINE_CALL_H
#define RRC_PASSES_INLINE_CALL_H

#include "ir/rewriter.h"

/* Whether the body of `callee` is valid at `call`, and nothing forbids inlining it. */
bool can_inline(const Op *call, const Op *callee);

/* Puts a copy of the body before the call, which the caller then replaces by `results`. Appends
 * each new op to `copies`. */
void copy_body(Rewriter *rw, Op *call, const Op *callee, ValueVec *results, OpVec *copies);

#endif
