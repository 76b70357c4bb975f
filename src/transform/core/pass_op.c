/* transform.apply_registered_pass. Where an option's value is a parameter, the dictionary of
 * options holds a `#transform.param_operand` that says which operand it is. */
#include "passes/buffer_views.h"
#include "passes/pass.h"
#include "rewrites/loops/conditions.h"
#include "transform/core/core.h"
#include "transform/interpreter/loop_outcome.h"
#include "transform/interpreter/syntax.h"

static const AttrDef param_operand_attr;

static bool is_param_operand(const Attr *attr)
{
    return attr->def == &param_operand_attr;
}

static const Attr *parse_param_operand(Parser *parser)
{
    int64_t index;
    const Type *type;
    if (!parse_token(parser, "<") || !parse_token(parser, "index") || !parse_token(parser, "=") ||
        !parse_integer(parser, &index) ||
        (accept_token(parser, ":") && !parse_type(parser, &type)) || !parse_token(parser, ">"))
        return NULL;
    return attr_enum(parser_context(parser), &param_operand_attr, (uint64_t)index);
}

static void print_param_operand(Printer *printer, const Attr *attr)
{
    print_format(printer, "<index = %lld : i64>", (long long)attr->bits);
}

static const AttrDef param_operand_attr = {"transform.param_operand", .parse = parse_param_operand,
                                           .print = print_param_operand};

/* ---- Syntax ---- */

static bool parse_single_value(Parser *parser, OperandNames *params, const Attr **value)
{
    if (parser_at_prefix(parser, '%')) {
        *value = attr_enum(parser_context(parser), &param_operand_attr, params->count);
        return parse_one_operand(parser, params);
    }
    Location location = parser_location(parser);
    return parse_attr(parser, value) &&
           (!is_param_operand(*value) ||
            parser_fail(parser, location,
                        "the param_operand attribute is a marker reserved for indicating a value "
                        "will be passed via params and is only used in the generic print format"));
}

static bool parse_option_value(Parser *parser, OperandNames *params, const Attr **value)
{
    if (!accept_token(parser, "["))
        return parse_single_value(parser, params, value);
    AttrVec elements = {0};
    while (!accept_token(parser, "]")) {
        if ((elements.count != 0 && !parse_token(parser, ",")) ||
            !parse_single_value(parser, params, value))
            return false;
        vec_push_in(parser_arena(parser), &elements, *value);
    }
    *value = attr_array(parser_context(parser), LIST_OF(AttrList, elements));
    return true;
}

static bool parse_options(Parser *parser, OpDraft *draft, OperandNames *params)
{
    Context *context = parser_context(parser);
    NamedAttrVec options = {0};
    if (!parse_token(parser, "options") || !parse_token(parser, "=") || !parse_token(parser, "{"))
        return false;
    while (!accept_token(parser, "}")) {
        Str key;
        const Attr *value;
        if (options.count != 0 && !parse_token(parser, ","))
            return false;
        if (!(parser_at_prefix(parser, '"') ? parse_quoted_name(parser, &key)
                                            : parse_keyword(parser, &key)) ||
            !parse_token(parser, "=") || !parse_option_value(parser, params, &value))
            return false;
        vec_push_in(parser_arena(parser), &options,
                    (NamedAttr){context_intern(context, key), value});
    }
    const Attr *dictionary = attr_dictionary(context, LIST_OF(NamedAttrList, options));
    if (dictionary->entries.count != options.count)
        return parser_fail(parser, parser_location(parser),
                           "duplicate keys found in options dictionary");
    draft_add_attr(draft, "options", options.count != 0 ? dictionary : NULL);
    return true;
}

static bool parse_pass(Parser *parser, OpDraft *draft)
{
    Str name;
    OperandNames params = {0}, operands = {0};
    if (!parse_string(parser, &name) ||
        (accept_token(parser, "with") && !parse_options(parser, draft, &params)) ||
        !parse_token(parser, "to") || !parse_one_operand(parser, &operands))
        return false;
    draft_add_attr(draft, "pass_name", attr_string(parser_context(parser), name));
    for (size_t i = 0; i < params.count; i++)
        vec_push_in(parser_arena(parser), &operands, params.items[i]);
    return parse_functional_tail(parser, draft, operands);
}

static void print_option_value(Printer *printer, const Op *op, const Attr *value)
{
    if (is_param_operand(value)) {
        print_value(printer, op_operand(op, value->bits + 1));
    } else if (value->kind == ATTR_ARRAY) {
        print_text(printer, "[");
        for (size_t i = 0; i < value->elements.count; i++) {
            print_text(printer, i != 0 ? ", " : "");
            print_option_value(printer, op, value->elements.items[i]);
        }
        print_text(printer, "]");
    } else {
        print_attr(printer, value);
    }
}

static void print_pass(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_attr(printer, op_attr(op, "pass_name"));
    NamedAttrList options = op_attr(op, "options")->entries;
    for (size_t i = 0; i < options.count; i++) {
        print_text(printer, i == 0 ? " with options = {" : ", ");
        print_string(printer, str(options.items[i].name));
        print_text(printer, " = ");
        print_option_value(printer, op, options.items[i].value);
    }
    print_text(printer, options.count != 0 ? "} to " : " to ");
    print_value(printer, op_operand(op, 0));
    print_functional_tail(printer, op, "pass_name options");
}

static bool verify_option_value(const Op *op, const Attr *value, Map *used)
{
    for (size_t i = 0; value->kind == ATTR_ARRAY && i < value->elements.count; i++)
        if (!verify_option_value(op, value->elements.items[i], used))
            return false;
    if (!is_param_operand(value))
        return true;
    if (value->bits >= op->operand_count - 1)
        return op_fail(op,
                       "dynamic option index %lld is out of bounds for the number of dynamic "
                       "options: %u",
                       (long long)value->bits, op->operand_count - 1);
    return map_add(used, value) ||
           op_fail(op, "dynamic option index %lld is already used in options",
                   (long long)value->bits);
}

static bool verify_pass(const Op *op)
{
    NamedAttrList options = op_attr(op, "options")->entries;
    Map used = {0};
    bool holds = true;
    for (size_t i = 0; i < options.count && holds; i++)
        holds = verify_option_value(op, options.items[i].value, &used);
    if (holds && used.count != op->operand_count - 1)
        holds = op_fail(op, "a param operand does not have a corresponding param_operand attr in "
                            "the options dict");
    map_free(&used);
    return holds;
}

/* ---- Running ---- */

/* Writes a value as it would stand on a command line. `self` is NULL inside a parameter. */
static void spell_value(Interp *interp, const Op *self, const Attr *value, Text *out)
{
    if (self && is_param_operand(value)) {
        EntityList params = interp_operand(interp, self, value->bits + 1);
        for (size_t i = 0; i < params.count; i++) {
            text_append(out, i != 0 ? "," : "");
            spell_value(interp, NULL, params.items[i].param, out);
        }
    } else if (value->kind == ATTR_ARRAY) {
        for (size_t i = 0; i < value->elements.count; i++) {
            text_append(out, i != 0 ? "," : "");
            spell_value(interp, self, value->elements.items[i], out);
        }
    } else if (value->kind == ATTR_STRING) {
        text_append_str(out, value->text);
    } else {
        Str text = str(attr_text(value));
        text_append_str(out, value->type ? str_split(&text, ' ') : text);
    }
}

static Pipeline *build_pipeline(Interp *interp, const Op *self)
{
    const char *name = op_string_attr(self, "pass_name");
    const Pass *pass = pass_find(interp_context(interp), str(name));
    if (!pass) {
        fail_definitely(interp, self, "unknown pass or pass pipeline: %s", name);
        return NULL;
    }
    Text options = {0};
    NamedAttrList entries = op_attr(self, "options")->entries;
    for (size_t i = 0; i < entries.count; i++) {
        text_format(&options, "%s%s=", i != 0 ? " " : "", entries.items[i].name);
        spell_value(interp, self, entries.items[i].value, &options);
    }
    Pipeline *pipeline = pipeline_create(interp_context(interp), "any");
    DiagSink *sink = context_sink(interp_context(interp));
    size_t earlier = sink->diags.count;
    bool added = pipeline_add_pass(pipeline, pass, text_str(&options));
    text_free(&options);
    if (added)
        return pipeline;
    for (size_t i = earlier; i < sink->diags.count; i++)
        sink->diags.items[i]->place = op_place(self);
    fail_definitely(interp, self, "failed to add pass or pass pipeline to pipeline: %s", name);
    return NULL;
}

/* These leave each function its own code, its signature and its dialects, and erase no symbol. */
static bool preserves_functions(const Op *self)
{
    return str_in_words(str(op_string_attr(self, "pass_name")),
                        "canonicalize cse loop-invariant-code-motion lower-affine "
                        "reussir-cancel-counts");
}

static bool run_keeping_reads(Interp *interp, const Pipeline *pipeline, Op *target)
{
    Rewriter *rw = interp_rewriter(interp);
    PipelineHooks hooks = {.verify_each = true, .listener = interp_listener(interp)};
    OpVec snapshots = take_snapshots(*rw, interp_editor(interp)->analysis, target);
    bool succeeded = pipeline_run(pipeline, target, hooks);
    release_snapshots(rw, snapshots);
    return succeeded;
}

static Outcome apply_pass(Interp *interp, const Op *self)
{
    const Pipeline *pipeline = build_pipeline(interp, self);
    if (!pipeline)
        return OUTCOME_DEFINITE;
    EntityList targets = interp_operand(interp, self, 0);
    for (size_t i = 0; i < targets.count; i++) {
        Op *target = targets.items[i].op;
        if (op_is_erased(target))
            continue;
        if (require_separate_payload(interp, self, target) != OUTCOME_SUCCESS ||
            (!preserves_functions(self) && add_run_time_tests(interp, target) != OUTCOME_SUCCESS))
            return OUTCOME_DEFINITE;
        note_tensor_arguments(interp_editor(interp), target);
        if (!op_has_trait(target, ISOLATED))
            op_error(target,
                     "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'");
        if (!op_has_trait(target, ISOLATED) || !run_keeping_reads(interp, pipeline, target)) {
            /* The pass has reported its error and may have left anything behind. */
            fail_definitely(interp, self, "pass pipeline failed");
            failure_note(interp, op_place(target), "target op");
            return OUTCOME_DEFINITE;
        }
        interp_add_op(interp, self, 0, target);
    }
    return OUTCOME_SUCCESS;
}

#define OPS_FILE "transform/core/pass_op.def"
#include "ir/define_ops.h"

static const AttrDef *const attrs[] = {&param_operand_attr, NULL};

const Dialect pass_extension = {TRANSFORM_EXTENSION, .ops = ops, .attrs = attrs};
