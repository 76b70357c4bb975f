#include "passes/conversion.h"

#include "dialect/ub/ub.h"
#include "ir/builtin.h"
#include "ir/symbols.h"

typedef struct ConversionState {
    Listener listener;
    const ConversionPlan *plan;
    SymbolTables symbols;
    Map patterns;  /* From an op definition to its first pattern. */
    Map owners;    /* The ConversionRules that each of those patterns belongs to. */
    Map types;     /* From a type to its converted type. */
    OpVec pending; /* A stack, so that what a pattern builds is converted next. */
    OpVec built;   /* The ops that the running pattern has built. */
    ValueVec operands;
} ConversionState;

/* ---- Types ---- */

const Type *convert_type(Conversion *conversion, const Type *type)
{
    ConversionState *state = conversion->state;
    const ConversionPlan *plan = state->plan;
    const Type *converted = map_get(&state->types, type);
    if (converted)
        return converted;
    for (size_t i = 0; !converted && i < plan->rules.count + plan->type_rules.count; i++) {
        const ConversionRules *rules = i < plan->rules.count
                                           ? plan->rules.items[i]
                                           : plan->type_rules.items[i - plan->rules.count];
        converted = rules->convert_type ? rules->convert_type(conversion, type) : NULL;
    }
    map_put(&state->types, type, converted ? converted : type);
    return converted ? converted : type;
}

TypeList convert_types(Conversion *conversion, TypeList types)
{
    TypeVec converted = {0};
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = convert_type(conversion, types.items[i]);
        vec_push(&converted, type);
    }
    TypeList kept = type_tuple(conversion->context, LIST_OF(TypeList, converted))->members;
    vec_free(&converted);
    return kept;
}

/* ---- Casts ---- */

static bool is_simple_cast(const Op *op)
{
    return op_is(op, BUILTIN_CAST) && op->operand_count == 1 && op->result_count == 1;
}

/* The value of `type` that some chain of casts made `value` from; NULL if there is none. */
static Value *cast_source(Value *value, const Type *type)
{
    enum {
        LONGEST_CHAIN = 64
    }; /* In a graph region a chain may be a cycle. */
    for (int i = 0; value->type != type; i++) {
        if (!is_simple_cast(value_op(value)) || i == LONGEST_CHAIN)
            return NULL;
        value = op_operand(value_op(value), 0);
    }
    return value;
}

static Value *cast_to(Rewriter *rw, Value *value, const Type *type)
{
    Value *source = cast_source(value, type);
    return source ? source : build_value(rw, BUILTIN_CAST, type, VALUES(value));
}

Value *convert_value(Conversion *conversion, Value *value)
{
    return cast_to(conversion->rw, value, convert_type(conversion, value->type));
}

void conversion_replace_uses(Conversion *conversion, Value *from, Value *to)
{
    if (value_is_used(from))
        rewriter_replace_uses(conversion->rw, from, cast_to(conversion->rw, to, from->type));
}

void conversion_replace(Conversion *conversion, Op *op, Values values)
{
    ValueVec replacements = {0};
    for (size_t i = 0; i < values.count; i++) {
        Value *result = op_result(op, i), *value = values_at(values, i);
        value = value_is_used(result) ? cast_to(conversion->rw, value, result->type) : value;
        /* In unreachable code, a cycle of ops can make a result its own replacement. */
        if (value == result)
            value = build_poison(conversion->rw, result->type);
        vec_push(&replacements, value);
    }
    rewriter_replace_op(conversion->rw, op, VALUES_IN(replacements));
    vec_free(&replacements);
}

void convert_value_in_place(Conversion *conversion, Value *value)
{
    Rewriter *rw = conversion->rw;
    const Type *type = convert_type(conversion, value->type);
    if (type == value->type)
        return;
    Value *old = build_value(rw, BUILTIN_CAST, value->type, VALUES(value));
    rewriter_replace_uses(rw, value, old);
    rewriter_set_operand(rw, value_op(old), 0, value);
    rewriter_set_type(rw, value, type);
}

void convert_block_arguments(Conversion *conversion, Block *block)
{
    Rewriter place = *conversion->rw;
    rewriter_at_start(conversion->rw, block);
    for (size_t i = 0; i < block->arguments.count; i++)
        convert_value_in_place(conversion, block_argument(block, i));
    *conversion->rw = place;
}

static void erase_if_unused(Rewriter *rw, Op *cast)
{
    while (cast && op_is(cast, BUILTIN_CAST) && !op_is_erased(cast) && !op_has_uses(cast)) {
        rewriter_erase_op(rw, cast);
        cast = cast->operand_count != 0 ? value_op(op_operand(cast, 0)) : NULL;
    }
}

/* Follows casts of several values back to values of the types that `cast` gives. */
static bool find_sources(const Op *cast, Values *sources)
{
    TypeList wanted = values_types(op_results(cast));
    for (const Op *step = cast; step->operand_count != 0;) {
        *sources = op_operands(step);
        if (type_lists_equal(values_types(*sources), wanted))
            return !values_equal(*sources, op_results(cast));
        const Op *before = value_op_if(op_operand(step, 0), BUILTIN_CAST);
        if (!before || !values_equal(op_results(before), *sources) ||
            (before->block == step->block && !op_is_before(before, step)))
            return false;
        step = before;
    }
    return false;
}

void reconcile_casts(Rewriter *rw, Op *root)
{
    OpVec casts = {0};
    op_collect(root, BUILTIN_CAST, &casts);
    for (size_t i = 0; i < casts.count; i++) {
        Values sources;
        if (op_has_uses(casts.items[i]) && find_sources(casts.items[i], &sources))
            rewriter_replace_op(rw, casts.items[i], sources);
    }
    for (size_t i = casts.count; i-- > 0;)
        erase_if_unused(rw, casts.items[i]);
    vec_free(&casts);
}

/* ---- The driver ---- */

static void note_inserted(Listener *self, Op *op)
{
    ConversionState *state = (ConversionState *)self;
    if (op_is(op, BUILTIN_CAST))
        return;
    FOR_EACH_NESTED_OP (nested, op)
        vec_push(&state->built, nested);
}

/* Reversed, so that they come off the stack in order. */
static void schedule_built_ops(ConversionState *state)
{
    while (state->built.count != 0)
        vec_push(&state->pending, vec_pop(&state->built));
}

static void index_patterns(ConversionState *state)
{
    for (size_t i = 0; i < state->plan->rules.count; i++) {
        const ConversionPattern *pattern = state->plan->rules.items[i]->patterns;
        for (; pattern && pattern->root; pattern++) {
            if (map_has(&state->patterns, pattern->root))
                continue;
            map_put(&state->patterns, pattern->root, pattern);
            map_put(&state->owners, pattern, state->plan->rules.items[i]);
        }
    }
}

static bool accepts_all(Conversion *conversion, const ConversionRules *rules, Values values)
{
    for (size_t i = 0; rules->accepts && i < values.count; i++) {
        if (!rules->accepts(convert_type(conversion, values_at(values, i)->type)))
            return false;
    }
    return true;
}

static bool apply_pattern(Conversion *conversion, const ConversionPattern *pattern, Op *op)
{
    const ConversionRules *rules = map_get(&conversion->state->owners, pattern);
    if (!accepts_all(conversion, rules, op_operands(op)) ||
        !accepts_all(conversion, rules, op_results(op)))
        return false;
    ValueVec *operands = &conversion->state->operands;
    rewriter_before(conversion->rw, op);
    operands->count = 0;
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = convert_value(conversion, op_operand(op, i));
        vec_push(operands, operand);
    }
    return pattern->convert(conversion, op, VALUES_IN(*operands), pattern->data);
}

static bool convert_op(Conversion *conversion, Op *op)
{
    const ConversionPlan *plan = conversion->state->plan;
    if (op_is_erased(op) || op_is(op, BUILTIN_CAST))
        return true;
    Legality legality = plan->legality ? plan->legality(op, plan->legality_data) : LEGALITY_UNKNOWN;
    if (legality == LEGALITY_LEGAL)
        return true;
    const ConversionPattern *pattern = map_get(&conversion->state->patterns, op_def(op));
    if ((pattern && op->block && apply_pattern(conversion, pattern, op)) ||
        (plan->is_partial && legality == LEGALITY_UNKNOWN))
        return true;
    return op_fail_plain(op, "failed to legalize operation '%s'%s", op_name(op),
                         plan->is_partial ? " that was explicitly marked illegal" : "");
}

void conversion_plan_free(ConversionPlan *plan)
{
    vec_free(&plan->rules);
    vec_free(&plan->type_rules);
}

Conversion conversion_start(Rewriter *rw, const ConversionPlan *plan)
{
    ConversionState *state = xmalloc(sizeof(ConversionState));
    *state = (ConversionState){{.inserted = note_inserted}, .plan = plan};
    index_patterns(state);
    return (Conversion){rw->context, rw, &state->symbols, state};
}

bool conversion_run(Conversion *conversion, Op *root)
{
    ConversionState *state = conversion->state;
    note_inserted(&state->listener, root);
    rewriter_push_listener(conversion->rw, &state->listener);
    bool succeeded = true;
    for (schedule_built_ops(state); succeeded && state->pending.count != 0;
         schedule_built_ops(state))
        succeeded = convert_op(conversion, vec_pop(&state->pending));
    rewriter_pop_listener(conversion->rw);
    return succeeded;
}

void conversion_finish(Conversion *conversion)
{
    ConversionState *state = conversion->state;
    symbol_tables_free(&state->symbols);
    map_free(&state->patterns);
    map_free(&state->owners);
    map_free(&state->types);
    vec_free(&state->pending);
    vec_free(&state->built);
    vec_free(&state->operands);
    free(state);
}

bool apply_conversion(Rewriter *rw, Op *root, const ConversionPlan *plan)
{
    Op *parent = op_parent(root);
    Conversion conversion = conversion_start(rw, plan);
    bool succeeded = conversion_run(&conversion, root);
    conversion_finish(&conversion);
    reconcile_casts(rw, op_is_erased(root) ? parent : root);
    return succeeded;
}
