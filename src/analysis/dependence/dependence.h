/*
 * Dependences: when two accesses, each in an iteration of its own, touch the same element.
 *
 * The answer is a model whose solutions include every such pair of iterations. A rewrite adds the
 * constraints under which it would swap the two, and is legal if no solution is left. Whatever
 * cannot be computed adds no constraint, and so counts as a dependence.
 */
#ifndef RRC_ANALYSIS_DEPENDENCE_DEPENDENCE_H
#define RRC_ANALYSIS_DEPENDENCE_DEPENDENCE_H

#include "analysis/integers/model.h"
#include "analysis/memory/accesses.h"

/* Assumes that `first` runs in the model's first iteration and `second` in its second, and that
 * they access the same element. Returns whether their subscripts could be compared. */
bool model_assume_same_element(Model *model, Analysis *analysis, const Access *first,
                               const Access *second);

/* How far one induction variable in the second iteration is ahead of one in the first. */
Linear model_distance(Model *model, const Value *first, const Value *second);

/* Derives constraints on products such as `i * n`. Call it after assuming the iterations' order. */
void model_relate_products(Model *model);

/* Whether each iteration of `loop` allocates anew the memory that the access touches. */
bool access_is_private(const Access *access, const Op *loop);

#endif
