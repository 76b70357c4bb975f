/* Hazards: ops that can crash, such as a load or a division, and so may rely on an earlier guard.
 * A rewrite that moves code ahead of a guard must show that the code does not need it. */
#ifndef RRC_ANALYSIS_MEMORY_HAZARDS_H
#define RRC_ANALYSIS_MEMORY_HAZARDS_H

#include "analysis/analysis.h"

/* Whether both branches of an scf.if only compute and load, and may run whatever its condition. */
bool branches_are_harmless(Ranges *ranges, const Op *conditional);

/* An op in `root` that might crash if `root` ran where `from` does; NULL if there is none. The
 * guards and conditions inside `root` count. */
const Op *find_hazard(Analysis *analysis, const Op *root, const Op *from);

#endif
