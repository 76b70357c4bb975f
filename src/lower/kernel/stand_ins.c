#include "lower/kernel/stand_ins.h"

#include "dialect/func/func.h"
#include "dialect/vector/vector.h"

static const char *define_function(Rewriter rw, SymbolTables *symbols, const StandIn *stand_in,
                                   Values arguments)
{
    const Type *result = values_at(arguments, 0)->type;
    const char *name = arena_format(context_arena(rw.context), "%s_%lld", stand_in->name,
                                    (long long)lane_count(result));
    Op *module = symbol_table_around(block_parent(rw.block));
    if (symbol_lookup(symbols, module, name))
        return name;
    rewriter_at_end(&rw, op_body(module, 0));
    Op *function = build_func(
        &rw, name, type_function(rw.context, values_types(arguments), TYPES(result)), true);
    symbol_tables_add(symbols, function);
    Block *body = build_entry_block(&rw, function);
    build_return(&rw, VALUES(stand_in->build_body(&rw, block_arguments(body), stand_in->data)));
    return name;
}

/* `count` lanes from `first` on, of two vectors end to end. */
static Value *take_run(Rewriter *rw, Value *a, Value *b, int64_t first, int64_t count)
{
    IntVec mask = {0};
    for (int64_t i = 0; i < count; i++)
        vec_push(&mask, first + i);
    Value *run = build_shuffle(rw, a, b, LIST_OF(IntList, mask));
    vec_free(&mask);
    return run;
}

Value *call_stand_in(Rewriter *rw, SymbolTables *symbols, const StandIn *stand_in, Values operands)
{
    const Type *type = values_at(operands, 0)->type;
    if (lane_count(type) <= stand_in->most_lanes) {
        const char *name = define_function(*rw, symbols, stand_in, operands);
        return op_result(build_call(rw, name, TYPES(type), operands), 0);
    }
    Value *results[2];
    ValueVec halves = {0};
    for (int64_t side = 0; side < 2; side++, halves.count = 0) {
        for (size_t i = 0; i < operands.count; i++) {
            Value *whole = values_at(operands, i);
            int64_t count = lane_count(whole->type) / 2;
            Value *half = take_run(rw, whole, whole, side * count, count);
            vec_push(&halves, half);
        }
        results[side] = call_stand_in(rw, symbols, stand_in, VALUES_IN(halves));
    }
    vec_free(&halves);
    return take_run(rw, results[0], results[1], 0, lane_count(type));
}
