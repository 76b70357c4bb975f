/*
 * Decides conservatively whether linear constraints have a solution in the integers.
 *
 * Equalities are solved exactly, with Euclid's algorithm. Inequalities go through Fourier-Motzkin
 * elimination, and each derived one is rounded to the integers. A constraint that grows too large
 * is dropped, which can only add solutions. So "no" is a proof, and "yes" means "perhaps".
 */
#ifndef RRC_ANALYSIS_INTEGERS_SOLVER_H
#define RRC_ANALYSIS_INTEGERS_SOLVER_H

#include "analysis/integers/linear.h"
#include "support/vec.h"

/* form >= 0, or form == 0. */
typedef struct Constraint {
    Linear form;
    bool is_equality;
} Constraint;

typedef struct System {
    VEC(Interval) variables;
    VEC(Constraint) constraints;
} System;

bool system_may_have_solution(const System *system);
void system_free(System *system);

#endif
