/* Adds assumptions about aliasing and alignment, which ownership and the layout of arrays prove.
 * LLVM knows that an array allocated in the function aliases no other, but cannot see the same of
 * an array that was made unique, nor tell any array from one in a caller's buffer. */
#include "analysis/memory/accesses.h"
#include "analysis/memory/alignment.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/exports.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "lower/kernel/kernel.h"

enum {
    MAX_ARRAYS = 16, /* Per nest, since there is an assumption for each pair. */
};

/* The arrays that a nest accesses, and whose views are defined before it. */
typedef struct Arrays {
    Value *views[MAX_ARRAYS];
    bool is_written[MAX_ARRAYS];
    size_t count;
} Arrays;

/* Scratch buffers count too: aligning one hides from LLVM that it is a new allocation. */
static bool is_whole_buffer(const Value *view)
{
    return value_op_if(view, REUSSIR_ARRAY_VIEW) || value_op_if(view, MEMREF_ALLOC);
}

static Arrays arrays_of(const Op *nest)
{
    Arrays arrays = {0};
    FOR_EACH_NESTED_OP (op, nest) {
        Value *view = op_accesses_elements(op) ? access_buffer(op) : NULL;
        if (!view || !is_whole_buffer(view) || value_is_inside(view, nest))
            continue;
        size_t i = 0;
        while (i < arrays.count && arrays.views[i] != view)
            i++;
        if (i == MAX_ARRAYS)
            continue;
        arrays.views[i] = view;
        arrays.is_written[i] |= (op_own_effects(op) & EFFECT_WRITE) != 0;
        arrays.count = MAX(arrays.count, i + 1);
    }
    return arrays;
}

static bool was_made_unique(const Value *view)
{
    const Op *op = value_op_if(view, REUSSIR_ARRAY_VIEW);
    const Op *borrow = op ? value_op_if(op_operand(op, 0), REUSSIR_RC_BORROW) : NULL;
    return borrow && value_op_if(op_operand(borrow, 0), REUSSIR_ARRAY_UNIQUE);
}

static bool needs_separation(const Value *written)
{
    return was_made_unique(written) || module_has_exports(value_op(written));
}

static void assume_if_separate(Rewriter *rw, Analysis *analysis, Op *nest, Value *a, Value *b)
{
    Origins first = origins_of(analysis, a, nest), second = origins_of(analysis, b, nest);
    Assumption unused;
    if (origins_alias(analysis, &first, &second, &unused) != ALIAS_NO)
        return;
    rewriter_before(rw, nest);
    build_op(rw, MEMREF_DISTINCT_OBJECTS, .operands = VALUES(a, b),
             .results = TYPES(a->type, b->type),
             .attrs = ATTRS({SEPARATE_STORAGE_ATTR, attr_unit(rw->context)}));
}

static void assume_separation(Rewriter *rw, Analysis *analysis, Op *nest)
{
    Arrays arrays = arrays_of(nest);
    for (size_t i = 0; i < arrays.count; i++) {
        if (!arrays.is_written[i] || !needs_separation(arrays.views[i]))
            continue;
        for (size_t j = 0; j < arrays.count; j++)
            assume_if_separate(rw, analysis, nest, arrays.views[i], arrays.views[j]);
    }
}

static void assume_alignment(Rewriter *rw, Ranges *ranges, Op *access)
{
    int64_t bytes = least_alignment(access_alignment_parts(ranges, access));
    if (!op_find_attr(access, "alignment") &&
        bytes * 8 > describe_access(access).vector->element->width)
        rewriter_set_attr(rw, access, "alignment", attr_i64(rw->context, bytes));
}

void add_assumptions(Rewriter *rw, Op *module)
{
    if (!op_may_exist(rw->context, REUSSIR_ARRAY_VIEW))
        return;
    Analysis analysis = {.payload = module};
    Map seen = {0};
    FOR_EACH_NESTED_OP (op, module) {
        if (!op_accesses_elements(op) || !value_op_if(access_buffer(op), REUSSIR_ARRAY_VIEW))
            continue;
        if (op_is_plain_access(op) && describe_access(op).vector &&
            !view_may_be_external(value_op(access_buffer(op))))
            assume_alignment(rw, &analysis.ranges, op);
        bool updates = (op_own_effects(op) & EFFECT_WRITE) && needs_separation(access_buffer(op));
        Op *nest = updates ? nest_around(op, access_buffer(op)) : NULL;
        if (nest && map_add(&seen, nest))
            assume_separation(rw, &analysis, nest);
    }
    map_free(&seen);
    analysis_free(&analysis);
}
