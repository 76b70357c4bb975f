/* What every unit test program shares: a main(), and a fresh context for each test. */
#ifndef RRC_TESTS_UNIT_HARNESS_H
#define RRC_TESTS_UNIT_HARNESS_H

#include "ir/rewriter.h"

#include <check.h>

/* Each test program defines this. */
void add_tests(TCase *tests);

/* Has every dialect and pass. */
Context *fixture_context(void);
Rewriter *fixture_rewriter(void);

/* A verified module; otherwise the test fails with the diagnostic. */
Op *parse_or_fail(const char *text);
/* The one op of that kind in `root`; otherwise the test fails. */
Op *find_only(const Op *root, const OpDef *def);

#endif
