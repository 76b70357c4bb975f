#include "ir/builtin.h"
#include "ir/parser.h"
#include "ir/verifier.h"
#include "passes/pass.h"

/* Either a pass, or a pipeline to run on some of the ops directly inside the root. */
typedef struct PipelineEntry {
    const Pass *pass;
    const Attr *options;
    Pipeline *nested;
} PipelineEntry;

struct Pipeline {
    Context *context;
    const char *anchor;
    unsigned depth;
    const char *text; /* The start of what is being read into it. */
    VEC(PipelineEntry) stages;
};

/* ---- Building ---- */

Pipeline *pipeline_create(Context *context, const char *anchor)
{
    Pipeline *pipeline = ARENA_NEW(context_arena(context), Pipeline);
    *pipeline = (Pipeline){context, .anchor = context_intern(context, str(anchor))};
    return pipeline;
}

Pipeline *pipeline_nest(Pipeline *outer, Str anchor)
{
    Pipeline *inner = pipeline_create(outer->context, context_intern(outer->context, anchor));
    inner->depth = outer->depth + 1;
    inner->text = outer->text;
    vec_push_in(context_arena(outer->context), &outer->stages, (PipelineEntry){.nested = inner});
    return inner;
}

static bool runs_on_any(const Pipeline *pipeline)
{
    return strcmp(pipeline->anchor, "any") == 0;
}

bool pipeline_add_pass(Pipeline *pipeline, const Pass *pass, Str options)
{
    PipelineEntry stage = {pass, pass_parse_options(pipeline->context, pass, options), NULL};
    if (!stage.options)
        return false;
    if (pass->anchor && !runs_on_any(pipeline) && strcmp(pass->anchor, pipeline->anchor) != 0) {
        if (strcmp(pass->anchor, BUILTIN_MODULE->name) == 0) {
            error_at(
                pipeline->context, UNKNOWN_LOCATION,
                "Can't add pass '%s' restricted to '%s' on a PassManager intended to run on '%s'",
                pass->name, pass->anchor, pipeline->anchor);
            return false;
        }
        pipeline = pipeline_nest(pipeline, str(pass->anchor));
    }
    vec_push_in(context_arena(pipeline->context), &pipeline->stages, stage);
    return true;
}

static bool reject(const Pipeline *pipeline, const char *problem)
{
    error_at(pipeline->context, UNKNOWN_LOCATION, "%s", problem);
    return false;
}

static Place place_of(const Pipeline *pipeline, Str part)
{
    return (Place){"<pipeline>", 1, .column = (uint32_t)(part.data - pipeline->text) + 1};
}

static bool reject_at(const Pipeline *pipeline, Str part, const char *problem)
{
    diag_error(context_sink(pipeline->context), place_of(pipeline, part), "%s", problem);
    return false;
}

static bool take(Str *text, const char *token)
{
    *text = str_trim(*text);
    return str_accept(text, token);
}

static Str take_name(Str *text)
{
    Str name = {text->data, 0};
    while (name.length < text->length && !strchr(",(){", text->data[name.length]))
        name.length++;
    *text = str_drop(*text, name.length);
    return str_trim(name);
}

static bool read_pass(Pipeline *pipeline, Str name, Str *text)
{
    Str options = take(text, "{") ? pass_text_split(text, "}") : (Str){0};
    if (options.data && !take(text, "}"))
        return reject_at(pipeline, str_drop(name, name.length),
                         "missing closing '}' while processing pass options");
    const Pass *pass = pass_find(pipeline->context, name);
    if (!pass)
        diag_error(context_sink(pipeline->context), place_of(pipeline, name),
                   "'%.*s' does not refer to a registered pass or pass pipeline", STR_ARG(name));
    return pass && pipeline_add_pass(pipeline, pass, options.data ? options : str(""));
}

/* Reads up to the end of the text, or to a `)`. */
static bool read_stages(Pipeline *pipeline, Str *text)
{
    *text = str_trim(*text);
    if (pipeline->depth > MAX_NESTING)
        return reject(pipeline,
                      arena_format(context_arena(pipeline->context),
                                   "the pipeline is nested more than %d deep", MAX_NESTING));
    if (text->length == 0 || text->data[0] == ')')
        return true;
    do {
        Str name = take_name(text);
        if (!take(text, "(")) {
            if (!read_pass(pipeline, name, text))
                return false;
        } else if (!read_stages(pipeline_nest(pipeline, name), text)) {
            return false;
        } else if (!take(text, ")")) {
            return reject_at(pipeline, *text,
                             "encountered unbalanced parentheses while parsing pipeline");
        }
    } while (take(text, ","));
    return true;
}

bool pipeline_add_text(Pipeline *pipeline, Str text)
{
    pipeline->text = text.data;
    if (!read_stages(pipeline, &text))
        return false;
    return text.length == 0 ||
           reject_at(pipeline, text,
                     text.data[0] == ')'
                         ? "encountered extra closing ')' creating unbalanced parentheses "
                           "while parsing pipeline"
                         : "expected ',' after parsing pipeline");
}

Pipeline *pipeline_parse(Context *context, Str text)
{
    Str anchor = take_name(&text);
    Pipeline *pipeline = pipeline_create(context, context_intern(context, anchor));
    if (anchor.length == 0 || !take(&text, "(") || !str_ends_with(text, ")")) {
        reject(pipeline, "expected pass pipeline to be wrapped with the anchor operation type, "
                         "e.g. 'builtin.module(...)'");
        return NULL;
    }
    text.length--;
    return pipeline_add_text(pipeline, text) ? pipeline : NULL;
}

/* ---- Running ---- */

/* A conversion may replace the very function that it was told to run inside. */
static bool check_root_survived(const PassRun *run)
{
    return !op_is_erased(run->root) ||
           op_fail(run->root, "was replaced by '%s'; run that pass on the module", run->pass->name);
}

static bool verify_after(const PassRun *run, const PipelineHooks *hooks)
{
    if (!verify(run->root))
        return false;
    if (!hooks->verify_more || hooks->verify_more(run->root))
        return true;
    diag_note(vec_last(&context_sink(run->context)->diags), (Place){0}, "found after '%s'",
              run->pass->name);
    return false;
}

static bool run_pass(const PipelineEntry *stage, Op *root, const PipelineHooks *hooks)
{
    const Pass *pass = stage->pass;
    if (!root->info->dialect)
        return op_fail(root, "trying to schedule a pass on an unregistered operation");
    if (!op_has_trait(root, ISOLATED))
        return op_fail(root, "trying to schedule a pass on an operation not marked as "
                             "'IsolatedFromAbove'");
    if (pass->anchor && strcmp(pass->anchor, op_name(root)) != 0)
        return op_fail(root, "trying to schedule a pass on an unsupported operation");

    Rewriter rw = {op_context(root), .location = root->location, .listener = hooks->listener};
    PassRun run = {pass, rw.context, root, &rw, stage->options, hooks->may_recycle};
    if (hooks->before_pass)
        hooks->before_pass(hooks->data, &run);
    bool succeeded = pass->run(&run) && check_root_survived(&run) &&
                     (!hooks->verify_each || verify_after(&run, hooks));
    if (hooks->after_pass)
        hooks->after_pass(hooks->data, &run, succeeded);
    return succeeded;
}

static bool applies_to(const Pipeline *pipeline, const Op *op)
{
    if (!runs_on_any(pipeline))
        return strcmp(pipeline->anchor, op_name(op)) == 0;
    for (size_t i = 0; i < pipeline->stages.count; i++) {
        const Pass *pass = pipeline->stages.items[i].pass;
        if (pass && pass->anchor && strcmp(pass->anchor, op_name(op)) != 0)
            return false;
    }
    return op_has_trait(op, ISOLATED);
}

static bool run_nested(const Pipeline *pipeline, const Op *root, PipelineHooks hooks)
{
    bool succeeded = true;
    for (Op *op = op_next_preorder(root, root), *next; op; op = next) {
        next = op_next_skipping(op, root);
        if (applies_to(pipeline, op))
            succeeded &= pipeline_run(pipeline, op, hooks);
    }
    return succeeded;
}

bool pipeline_run(const Pipeline *pipeline, Op *root, PipelineHooks hooks)
{
    if (!runs_on_any(pipeline) && !applies_to(pipeline, root))
        return op_fail_plain(root, "can't run '%s' pass manager on '%s' op", pipeline->anchor,
                             op_name(root));
    for (size_t i = 0; i < pipeline->stages.count; i++) {
        const PipelineEntry *stage = &pipeline->stages.items[i];
        if (!(stage->pass ? run_pass(stage, root, &hooks) : run_nested(stage->nested, root, hooks)))
            return false;
    }
    return true;
}
