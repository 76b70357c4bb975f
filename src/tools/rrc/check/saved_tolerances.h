/* Measuring tolerances takes far longer than running a candidate, and depends only on which ops are
 * loose. So the candidates of one search, each in a process of its own, share them through a file.
 */
#ifndef RRC_TOOLS_RRC_CHECK_SAVED_TOLERANCES_H
#define RRC_TOOLS_RRC_CHECK_SAVED_TOLERANCES_H

#include "tools/rrc/check/compare.h"

/* Returns how many perturbed runs they come from; 0 if the file has none for these ops. */
size_t load_tolerances(const char *path, LooseOps loose, Tolerances *tolerances);
void save_tolerances(const char *path, LooseOps loose, const Tolerances *tolerances,
                     size_t samples);

#endif
