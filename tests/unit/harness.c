#include "harness.h"

#include "ir/parser.h"
#include "ir/verifier.h"
#include "pipeline/registry.h"

static Rewriter rewriter;

static void set_up(void)
{
    rewriter = (Rewriter){.context = context_create()};
    register_everything(rewriter.context);
}

static void tear_down(void)
{
    context_destroy(rewriter.context);
}

Context *fixture_context(void)
{
    return rewriter.context;
}

Rewriter *fixture_rewriter(void)
{
    return &rewriter;
}

Op *parse_or_fail(const char *text)
{
    Op *module = parse_module_text(rewriter.context, "test.mlir", str(text));
    if (!module || !verify(module))
        ck_abort_msg("%s", text_string(&context_sink(rewriter.context)->diags.items[0]->message));
    return module;
}

Op *find_only(const Op *root, const OpDef *def)
{
    OpVec found = {0};
    op_collect(root, def, &found);
    ck_assert_uint_eq(found.count, 1);
    Op *only = found.items[0];
    vec_free(&found);
    return only;
}

int main(int argc, char **argv)
{
    const char *name = argc > 0 ? argv[0] : "unit";
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 60);
    add_tests(tests);

    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
