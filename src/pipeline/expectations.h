/* --verify-diagnostics: comments such as `// expected-error @+1 {{text}}` say which diagnostics an
 * input must cause. */
#ifndef RRC_PIPELINE_EXPECTATIONS_H
#define RRC_PIPELINE_EXPECTATIONS_H

#include "support/diag.h"

/* Compares `actual` with the comments between two offsets of `source`, and reports each difference
 * to `problems`. With `only_expected`, a diagnostic that no comment mentions is ignored. */
void check_expectations(Source *source, uint32_t start, uint32_t end, const DiagSink *actual,
                        bool only_expected, DiagSink *problems);

#endif
