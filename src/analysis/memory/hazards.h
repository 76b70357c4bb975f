/* Hazards: ops that can trap, such as a load or a division, and so may rely on an earlier guard. A
 * rewrite that moves code ahead of a guard must show that the code does not need it. */
#ifndef RRC_ANALYSIS_MEMORY_HAZARDS_H
#define RRC_ANALYSIS_MEMORY_HAZARDS_H

#include "analysis/analysis.h"

/* Whether both branches of an scf.if only compute and load, and are safe to speculate. */
bool branches_are_harmless(Ranges *ranges, const Op *conditional);
/* The same for one op in them, without those that it holds. */
bool op_is_harmless_in(Ranges *ranges, const Op *op, const Op *conditional);
/* Whether each branch, as a whole, is safe to run whatever the condition. It may hold counted
 * loops, and conditionals that protect a load. */
bool either_branch_may_run(Ranges *ranges, const Op *conditional);

/* An op in `root` that might trap if `root` were moved to `from`; NULL if there is none. The guards
 * and conditions inside `root` are taken into account. */
const Op *find_hazard(Analysis *analysis, const Op *root, const Op *from);

#endif
