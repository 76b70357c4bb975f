/* Follows each array in an export's result back to the ops that allocate it: through tuples,
 * branches, loops, updates and calls. */
#include "dialect/func/func.h"
#include "dialect/reussir/exports.h"
#include "ir/function.h"
#include "ir/interfaces/region_flow.h"
#include "lower/exports/exports.h"

enum {
    MAX_PARTS = 64,  /* Of one value: a set of them is a word. */
    MAX_COPIES = 64, /* Of functions, for one result. */
};

/* One part of a value, counted as the parts of an export are. */
typedef struct ValuePart {
    Value *value;
    size_t part;
} ValuePart;

typedef VEC(ValuePart) ValueParts;

/* A copy of a function, in which one part of one result has been followed. */
typedef struct Specialization {
    const Op *original;
    size_t result, part;
    Op *copy;
    ValueParts arguments; /* The parts of its arguments that it may return there. */
} Specialization;

typedef struct ResultPlacer {
    Rewriter *rw;
    SymbolTables *tables;
    const Attr *mark;
    Map seen; /* From a value to the set of its parts. */
    Specialization specializations[MAX_COPIES];
    size_t specialization_count;
} ResultPlacer;

static size_t count_parts(const Type *type);

static size_t parts_before(const Type *record, size_t member)
{
    size_t count = 0;
    for (size_t i = 0; i < member && count < MAX_PARTS; i++)
        count += count_parts(record_member_type(record, i, CAPABILITY_NONE));
    return count;
}

static size_t count_parts(const Type *type)
{
    return type_is_compound(type) ? parts_before(type, record_body(type).members.count) : 1;
}

static ValuePart operand_holding(const Op *compound, size_t part)
{
    size_t member = 0;
    while (part >= count_parts(op_operand(compound, member)->type))
        part -= count_parts(op_operand(compound, member++)->type);
    return (ValuePart){op_operand(compound, member), part};
}

static const Specialization *specialize(ResultPlacer *placer, const Op *function, size_t result,
                                        size_t part);

static void follow_call(ResultPlacer *placer, Op *call, ValuePart wanted, ValueParts *pending)
{
    const Specialization *callee =
        specialize(placer, call_callee(placer->tables, call), wanted.value->index, wanted.part);
    if (!callee)
        return;
    rewriter_set_attr(placer->rw, call, "callee",
                      attr_symbol(placer->rw->context, str(symbol_name(callee->copy))));
    for (size_t i = 0; i < callee->arguments.count; i++) {
        ValuePart argument = callee->arguments.items[i];
        vec_push(pending, (ValuePart){op_operand(call, argument.value->index), argument.part});
    }
}

static void follow_senders(ValuePart wanted, ValueParts *pending)
{
    ValueVec senders = {0};
    bool is_forwarded = flow_senders(wanted.value, &senders);
    for (size_t i = 0; is_forwarded && i < senders.count; i++)
        vec_push(pending, (ValuePart){senders.items[i], wanted.part});
    vec_free(&senders);
}

/* Appends what the part may come from. An update allocates if its array is shared. */
static void follow(ResultPlacer *placer, ValuePart wanted, ValueParts *pending)
{
    Op *op = value_op(wanted.value);
    if (op_is(op, REUSSIR_RC_CREATE) || op_is(op, REUSSIR_ARRAY_UNIQUE)) {
        if (!op_has_attr(op, RESULT_PART_ATTR))
            rewriter_set_attr(placer->rw, op, RESULT_PART_ATTR, placer->mark);
        if (op_is(op, REUSSIR_ARRAY_UNIQUE))
            vec_push(pending, (ValuePart){op_operand(op, 0), 0});
    } else if (op_is(op, REUSSIR_RECORD_COMPOUND)) {
        vec_push(pending, operand_holding(op, wanted.part));
    } else if (op_is(op, REUSSIR_RECORD_EXTRACT)) {
        Value *record = op_operand(op, 0);
        size_t first = parts_before(record->type, (size_t)op_int_attr(op, "index"));
        vec_push(pending, (ValuePart){record, first + wanted.part});
    } else if (op_is(op, FUNC_CALL)) {
        follow_call(placer, op, wanted, pending);
    } else {
        follow_senders(wanted, pending);
    }
}

static bool is_new(ResultPlacer *placer, ValuePart wanted)
{
    uint64_t seen = (uint64_t)map_get_int(&placer->seen, wanted.value);
    uint64_t bit = wanted.part < MAX_PARTS ? UINT64_C(1) << wanted.part : 0;
    map_put_int(&placer->seen, wanted.value, (int64_t)(seen | bit));
    return (bit & ~seen) != 0;
}

static void follow_returns(ResultPlacer *placer, Specialization *made)
{
    ValueParts pending = {0};
    FOR_EACH_BLOCK (block, op_region(made->copy, 0)) {
        if (op_is(block->last, FUNC_RETURN))
            vec_push(&pending, (ValuePart){op_operand(block->last, made->result), made->part});
    }
    while (pending.count != 0) {
        ValuePart wanted = vec_pop(&pending);
        if (!is_new(placer, wanted))
            continue;
        if (wanted.value->is_argument && value_block(wanted.value) == op_body(made->copy, 0))
            vec_push(&made->arguments, wanted);
        else
            follow(placer, wanted, &pending);
    }
    vec_free(&pending);
}

static Op *copy_function(ResultPlacer *placer, const Op *function)
{
    Rewriter *rw = placer->rw;
    const char *base = arena_format(context_arena(rw->context), "%s.result", symbol_name(function));
    const char *name = symbol_fresh_name(placer->tables, op_parent(function), base);
    rewriter_after(rw, (Op *)function);
    Op *copy = rewriter_clone(rw, function, NULL);
    rewriter_set_attr(rw, copy, "sym_name", attr_string(rw->context, str(name)));
    rewriter_set_attr(rw, copy, "sym_visibility", attr_string(rw->context, str("private")));
    set_function_linkage(rw, copy, "internal");
    symbol_tables_add(placer->tables, copy);
    return copy;
}

/* NULL if the function has no body, or too many have been copied. */
static const Specialization *specialize(ResultPlacer *placer, const Op *function, size_t result,
                                        size_t part)
{
    for (size_t i = 0; i < placer->specialization_count; i++) {
        const Specialization *made = &placer->specializations[i];
        if (made->original == function && made->result == result && made->part == part)
            return made;
    }
    if (!op_is(function, FUNC_FUNC) || function_is_declaration(function) ||
        placer->specialization_count == MAX_COPIES)
        return NULL;
    Specialization *made = &placer->specializations[placer->specialization_count++];
    *made = (Specialization){function, result, part, .copy = copy_function(placer, function)};
    follow_returns(placer, made);
    return made;
}

static void place_result(Rewriter *rw, SymbolTables *tables, Op *export, size_t part)
{
    ResultPlacer placer = {rw, tables, .mark = attr_i64(rw->context, (int64_t)part)};
    const Op *target = symbol_resolve(tables, export, op_attr(export, "target"));
    const Op *copy = specialize(&placer, target, 0, part)->copy;
    rewriter_set_attr(rw, export, "target", attr_symbol(rw->context, str(symbol_name(copy))));
    for (size_t i = 0; i < placer.specialization_count; i++)
        vec_free(&placer.specializations[i].arguments);
    map_free(&placer.seen);
}

void place_results(Rewriter *rw, SymbolTables *tables, Op *export)
{
    ExportParts parts = export_parts(export);
    for (size_t i = parts.parameter_count; i < parts.count; i++) {
        if (parts.items[i].shape.count != 0 && i - parts.parameter_count < MAX_PARTS)
            place_result(rw, tables, export, i - parts.parameter_count);
    }
}
