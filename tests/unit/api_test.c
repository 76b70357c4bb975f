/* librrc, through its public headers alone. */
#include "harness.h"

#include <rrc/rrc.h>

static const char payload_text[] = "func.func @f(%a: i32) -> i32 {\n"
                                   "  %s = arith.addi %a, %a : i32\n"
                                   "  return %s : i32\n"
                                   "}\n";

static Text messages;

static void record(const RrcDiagnostic *diagnostic, void *data)
{
    text_format(data, "%u:%u: %s\n", diagnostic->line, diagnostic->column, diagnostic->message);
}

static RrcContext *open_context(void)
{
    RrcContext *context = rrc_context_create();
    rrc_on_diagnostic(context, record, &messages);
    return context;
}

/* `expected` is part of the diagnostics, or NULL if there must be none. */
static void close_context(RrcContext *context, const char *expected)
{
    ck_assert_msg(expected ? strstr(text_string(&messages), expected) != NULL
                           : messages.length == 0,
                  "%s", text_string(&messages));
    text_free(&messages);
    rrc_context_destroy(context);
}

static bool prints(RrcOp *op, const char *part)
{
    char *text = rrc_print(op, 0);
    bool is_there = strstr(text, part) != NULL;
    free(text);
    return is_there;
}

static RrcOp *schedule_of(RrcContext *context, const char *body)
{
    Text text = {0};
    text_format(&text,
                "module attributes {transform.with_named_sequence} {\n"
                "transform.named_sequence @__transform_main(%%root: !transform.any_op) {\n"
                "%%f = transform.structured.match ops{[\"func.func\"]} in %%root"
                " : (!transform.any_op) -> !transform.any_op\n"
                "%s\ntransform.yield\n}}",
                body);
    RrcOp *library = rrc_parse_string(context, "schedule", text_string(&text));
    text_free(&text);
    ck_assert_ptr_nonnull(library);
    return library;
}

START_TEST(a_parse_error_reaches_the_handler_with_its_place)
{
    RrcContext *context = open_context();
    ck_assert_ptr_null(rrc_parse_string(context, "bad", "\n  arith.frob"));
    close_context(context, "2:3: custom op 'arith.frob' is unknown");
}
END_TEST

/* x + x becomes x * x, which is wrong but easy to see. */
static bool square_instead(RrcRewriter *rewriter, RrcOp *op, void *count)
{
    RrcValue *operands[] = {rrc_op_operand(op, 0), rrc_op_operand(op, 1)};
    const RrcType *type = rrc_value_type(operands[0]);
    RrcOpParts parts = {"arith.muli", operands, 2, &type, 1, NULL};
    RrcValue *product = rrc_op_result(rrc_build_op(rewriter, op, &parts), 0);
    ++*(int *)count;
    return rrc_replace_op(rewriter, op, &product, 1);
}

START_TEST(a_pattern_runs_as_a_pass_and_in_a_schedule)
{
    RrcContext *context = open_context();
    int count = 0;
    ck_assert(rrc_register_pattern(context, "square", "arith.addi", square_instead, &count));
    RrcOp *first = rrc_parse_string(context, "first", payload_text);
    RrcOp *second = rrc_parse_string(context, "second", payload_text);
    RrcOp *library = schedule_of(
        context,
        "transform.apply_patterns to %f { transform.apply_patterns.square } : !transform.any_op");
    ck_assert(rrc_run_pipeline(first, "func.func(square),cse"));
    ck_assert(rrc_apply_schedule(&(RrcSchedule){.payload = second, .library = library}));
    ck_assert(prints(first, "arith.muli") && prints(second, "arith.muli"));
    ck_assert_int_eq(count, 2);
    close_context(context, NULL);
}
END_TEST

static bool misbehave(RrcRewriter *rewriter, RrcOp *op, void *data)
{
    (void)data;
    RrcValue *own = rrc_op_result(op, 0);
    ck_assert(!rrc_erase_op(rewriter, op));
    ck_assert(!rrc_replace_op(rewriter, op, &own, 1));
    ck_assert(!rrc_set_attr(rewriter, op, "overflowFlags", rrc_attr_int(rrc_op_context(op), 1)));
    ck_assert_ptr_null(rrc_build_op(rewriter, op, &(RrcOpParts){.name = "arith.muli"}));
    return false;
}

START_TEST(a_wrong_rewrite_is_refused_and_changes_nothing)
{
    RrcContext *context = open_context();
    RrcOp *module = rrc_parse_string(context, "payload", payload_text);
    ck_assert(rrc_register_pattern(context, "misbehave", "arith.addi", misbehave, NULL));
    ck_assert(rrc_run_pipeline(module, "misbehave"));
    ck_assert(prints(module, "arith.addi %arg0, %arg0 : i32\n    return"));
    close_context(context, "'arith.addi' cannot be erased while it is used");
}
END_TEST

typedef struct Attempts {
    int begun, kept, dropped, copies, destroyed;
} Attempts;

static void attempt_begins(void *state)
{
    ((Attempts *)state)->begun++;
}

static void copied(void *state, RrcOp *original, RrcOp *copy)
{
    ck_assert_str_eq(rrc_op_name(original), rrc_op_name(copy));
    ((Attempts *)state)->copies++;
}

static void attempt_ends(void *state, bool is_kept)
{
    ++*(is_kept ? &((Attempts *)state)->kept : &((Attempts *)state)->dropped);
}

static void destroy(void *state)
{
    ((Attempts *)state)->destroyed++;
}

static const RrcStateKind attempts_kind = {"attempts", NULL,         NULL,   attempt_begins,
                                           copied,     attempt_ends, destroy};

static void attach(RrcInterpreter *interpreter, void *state)
{
    rrc_attach_state(interpreter, &attempts_kind, state);
}

static RrcOutcome fail_the_first_time(RrcInterpreter *interpreter, const RrcOp *self, void *data)
{
    (void)data;
    const Attempts *attempts = rrc_require_state(interpreter, self, &attempts_kind);
    if (!attempts)
        return RRC_DEFINITE;
    return attempts->dropped ? RRC_SUCCESS
                             : rrc_fail(interpreter, self, RRC_SILENCEABLE, "not yet");
}

static RrcSchedule two_attempts(RrcContext *context)
{
    RrcTransformOp op = {"transform.test.try", "target: op_handle",
                         .format = "$target attr-dict : type($target)",
                         .apply = fail_the_first_time};
    ck_assert(rrc_register_transform_op(context, &op));
    return (RrcSchedule){
        rrc_parse_string(context, "payload", payload_text),
        .library = schedule_of(
            context, "transform.alternatives %f : !transform.any_op {\n"
                     "^bb0(%a: !transform.any_op): transform.test.try %a : !transform.any_op }, {\n"
                     "^bb0(%b: !transform.any_op): transform.test.try %b : !transform.any_op }")};
}

START_TEST(state_hears_of_a_rollback_and_the_dropped_failure_stays_quiet)
{
    RrcContext *context = open_context();
    Attempts attempts = {0};
    RrcSchedule schedule = two_attempts(context);
    schedule.initialize = attach;
    schedule.data = &attempts;
    ck_assert(rrc_apply_schedule(&schedule));
    ck_assert(attempts.begun == 2 && attempts.dropped == 1 && attempts.kept == 1);
    ck_assert(attempts.copies >= 4 && attempts.destroyed == 1);
    close_context(context, NULL);
}
END_TEST

START_TEST(an_op_fails_without_the_state_that_it_needs)
{
    RrcContext *context = open_context();
    RrcSchedule schedule = two_attempts(context);
    ck_assert(!rrc_apply_schedule(&schedule));
    close_context(context, "attempts");
}
END_TEST

START_TEST(a_bad_definition_is_refused)
{
    RrcContext *context = open_context();
    RrcTransformOp op = {"transform.yield", "target: op_handel", .apply = fail_the_first_time};
    ck_assert(!rrc_register_transform_op(context, &op));
    op.name = "transform.test.typo";
    ck_assert(!rrc_register_transform_op(context, &op));
    close_context(context, "unknown constraint: 'op_handel'");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_parse_error_reaches_the_handler_with_its_place);
    tcase_add_test(tests, a_pattern_runs_as_a_pass_and_in_a_schedule);
    tcase_add_test(tests, a_wrong_rewrite_is_refused_and_changes_nothing);
    tcase_add_test(tests, state_hears_of_a_rollback_and_the_dropped_failure_stays_quiet);
    tcase_add_test(tests, an_op_fails_without_the_state_that_it_needs);
    tcase_add_test(tests, a_bad_definition_is_refused);
}
