/* Dependences: when two accesses, each in an iteration of its own, touch the same element.
 *
 * The answer is a model whose solutions include every such pair of iterations. A rewrite adds what
 * it would take for it to swap the two, and is legal if no solution is left. Whatever cannot be
 * computed adds no constraint, and so counts as a dependence. */
#ifndef RRC_ANALYSIS_DEPENDENCE_DEPENDENCE_H
#define RRC_ANALYSIS_DEPENDENCE_DEPENDENCE_H

#include "analysis/integers/model.h"
#include "analysis/memory/accesses.h"

/* Assumes that `first` runs in the model's first iteration and `second` in its second, and that
 * they meet. Returns whether it could say anything about where. */
bool model_assume_meeting(Model *model, Analysis *analysis, const Access *first,
                          const Access *second);

/* How far one induction variable in the second iteration is ahead of one in the first. */
Linear model_distance(Model *model, const Value *first, const Value *second);

/* Draws what follows for products such as `i * n`, once the order of the iterations is assumed. */
void model_relate_products(Model *model);

/* Whether each iteration of `loop` allocates anew the memory that the access touches. */
bool access_is_private(const Access *access, const Op *loop);

#endif
