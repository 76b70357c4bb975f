#include "passes/scf_to_cf.h"

#include "dialect/arith/arith.h"
#include "dialect/cf/cf.h"
#include "dialect/llvm/llvm.h"
#include "dialect/scf/scf.h"
#include "ir/fold.h"

/* Splits the block of `op` before it, and returns the part that starts with it. The insertion point
 * moves to the end of the other. */
static Block *split_before(Rewriter *rw, Op *op)
{
    Block *block = op->block;
    Block *rest = rewriter_split_block(rw, block, op);
    rw->location = op->location;
    rewriter_at_end(rw, block);
    return rest;
}

/* A loop's hints for LLVM belong on the branch that closes it. */
static void copy_loop_hints(Rewriter *rw, const Op *loop, Op *branch)
{
    NamedAttrList entries = loop->attrs->entries;
    for (size_t i = 0; i < entries.count; i++) {
        const Attr *value = entries.items[i].value;
        if (dialect_defines_attr(&llvm_dialect, value))
            rewriter_set_attr(rw, branch, entries.items[i].name, value);
    }
}

static void lower_for(Rewriter *rw, Op *loop)
{
    Block *header = for_body(loop);
    Value *counter = for_induction(loop);
    ValueVec values = {0};
    Block *exit = split_before(rw, loop);
    vec_push(&values, for_lower(loop));
    values_append(&values, for_inits(loop));
    build_br(rw, header, VALUES_IN(values));

    Op *yield = op_region(loop, 0)->last->last;
    Block *body = rewriter_split_block(rw, header, header->first);
    rewriter_at_end(rw, header);
    Value *goes_on =
        build_cmpi(rw, for_is_unsigned(loop) ? CMPI_ULT : CMPI_SLT, counter, for_upper(loop));
    build_cond_br(rw, goes_on, (Jump){.block = body}, (Jump){.block = exit});

    rewriter_at_end(rw, yield->block);
    values.count = 0;
    vec_push(&values, build_binary(rw, ARITH_ADDI, counter, for_step(loop)));
    values_append(&values, op_operands(yield));
    copy_loop_hints(rw, loop, build_br(rw, header, VALUES_IN(values)));
    rewriter_erase_op(rw, yield);
    vec_free(&values);

    rewriter_move_blocks(rw, op_region(loop, 0), exit->region, exit);
    rewriter_replace_op(rw, loop, values_drop(block_arguments(header), 1));
}

/* Moves the blocks of a region before `join`, to which they then lead. Returns where they start. */
static Block *place_arm(Rewriter *rw, Region *arm, Block *join)
{
    Rewriter at_yield = *rw;
    Block *entry = arm->first;
    jump_from_yields(&at_yield, arm, join);
    rewriter_move_blocks(rw, arm, join->region, join);
    return entry ? entry : join;
}

static void lower_if(Rewriter *rw, Op *op)
{
    normalize_op(rw, op);
    Block *join = split_before(rw, op);
    if (op->result_count != 0) {
        Rewriter in_join = *rw;
        Block *rest = join;
        join = build_block(&in_join, rest->region, rest, values_types(op_results(op)));
        build_br(&in_join, rest, NO_VALUES);
    }
    Block *then_block = place_arm(rw, op_region(op, 0), join);
    Block *else_block = place_arm(rw, op_region(op, 1), join);
    build_cond_br(rw, op_operand(op, 0), (Jump){.block = then_block}, (Jump){.block = else_block});
    rewriter_replace_op(rw, op, block_arguments(join));
}

static void lower_index_switch(Rewriter *rw, Op *op)
{
    Block *join = split_before(rw, op);
    for (size_t i = 0; i < op->result_count; i++)
        rewriter_add_argument(rw, join, op_result(op, i)->type);

    /* All of the selector counts, so the flag is as wide as an index. */
    const Type *flag_type = type_integer(rw->context, INDEX_WIDTH);
    IntList cases = op_ints_attr(op, "cases");
    AttrVec values = {0};
    VEC(Jump) jumps = {0};
    for (size_t i = 0; i < cases.count; i++) {
        vec_push(&values, attr_integer(flag_type, cases.items[i]));
        vec_push(&jumps, (Jump){.block = place_arm(rw, op_region(op, i + 1), join)});
    }
    Jump otherwise = {.block = place_arm(rw, op_region(op, 0), join)};
    Value *flag = build_cast(rw, ARITH_INDEX_CAST, op_operand(op, 0), flag_type);
    build_switch(rw, flag, otherwise, LIST_OF(AttrList, values), jumps.items);
    vec_free(&values);
    vec_free(&jumps);
    rewriter_replace_op(rw, op, block_arguments(join));
}

static void lower_while(Rewriter *rw, Op *loop)
{
    Block *before = while_before(loop);
    Block *after = while_after(loop);
    Op *condition = op_region(loop, 0)->last->last;
    Op *yield = op_region(loop, 1)->last->last;
    Values forwarded = values_drop(op_operands(condition), 1);
    /* A body that only hands its arguments back is skipped: the test jumps to its own start. */
    bool is_do_while =
        after->first == yield && values_equal(op_operands(yield), block_arguments(after));

    Block *exit = split_before(rw, loop);
    build_br(rw, before, op_operands(loop));
    rewriter_move_blocks(rw, op_region(loop, 0), exit->region, exit);
    rewriter_before(rw, condition);
    Op *latch =
        build_cond_br(rw, op_operand(condition, 0), (Jump){is_do_while ? before : after, forwarded},
                      (Jump){.block = exit});
    if (!is_do_while) {
        rewriter_move_blocks(rw, op_region(loop, 1), exit->region, exit);
        rewriter_before(rw, yield);
        latch = build_br(rw, before, op_operands(yield));
        rewriter_erase_op(rw, yield);
    }
    copy_loop_hints(rw, loop, latch);
    rewriter_replace_op(rw, loop, forwarded);
    rewriter_erase_op(rw, condition);
}

static void lower_parallel(Rewriter *rw, Op *parallel)
{
    OpVec loops = {0};
    grid_to_for(rw, parallel, &loops);
    for (size_t i = 0; i < loops.count; i++)
        lower_for(rw, loops.items[i]);
    vec_free(&loops);
}

static void lower_forall(Rewriter *rw, Op *forall)
{
    if (op_body(forall, 0)->arguments.count == 0)
        replace_op_with_block(rw, forall, op_body(forall, 0), NO_VALUES);
    else
        lower_parallel(rw, forall_to_parallel(rw, forall));
}

typedef struct Lowering {
    void (*lower)(Rewriter *rw, Op *op);
} Lowering;

static bool apply(Rewriter *rw, Op *op, const Lowering *lowering)
{
    /* Shared outputs are tensors, which have no form as branches. */
    if (op_is(op, SCF_FORALL) && op->result_count != 0)
        return false;
    lowering->lower(rw, op);
    return true;
}

static bool convert(Conversion *conversion, Op *op, Values operands, const void *data)
{
    (void)operands;
    return apply(conversion->rw, op, data);
}

static const ConversionPattern patterns[] = {
    {SCF_FOR, convert, &(const Lowering){lower_for}},
    {SCF_IF, convert, &(const Lowering){lower_if}},
    {SCF_WHILE, convert, &(const Lowering){lower_while}},
    {SCF_INDEX_SWITCH, convert, &(const Lowering){lower_index_switch}},
    {SCF_EXECUTE_REGION, convert, &(const Lowering){inline_execute_region}},
    {SCF_PARALLEL, convert, &(const Lowering){lower_parallel}},
    {SCF_FORALL, convert, &(const Lowering){lower_forall}},
    {0},
};

const ConversionRules scf_to_cf_rules = {.patterns = patterns};

static const Lowering *lowering_of(const Op *op)
{
    for (const ConversionPattern *pattern = patterns; op->region_count != 0 && pattern->root;
         pattern++)
        if (op_is(op, pattern->root))
            return pattern->data;
    return NULL;
}

static bool lower_or_report(Rewriter *rw, Op *op)
{
    if (!region_allows_many_blocks(op->block->region))
        return op_fail(op, "cannot become branches inside '%s', which holds a single block",
                       op_name(op_parent(op)));
    return apply(rw, op, lowering_of(op)) ||
           op_fail_plain(op, "failed to legalize operation '%s' that was explicitly marked illegal",
                         op_name(op));
}

static bool lower_all(Rewriter *rw, Op *root, bool may_skip)
{
    OpVec ops = {0};
    FOR_EACH_OP_POSTORDER (op, root)
        if (op != root && lowering_of(op))
            vec_push(&ops, op);

    /* Outer ops first, and each block from its end: so a split never moves an op twice. */
    bool succeeded = true;
    while (succeeded && ops.count != 0) {
        Op *op = vec_pop(&ops);
        if (!may_skip || region_allows_many_blocks(op->block->region))
            succeeded = lower_or_report(rw, op);
    }
    vec_free(&ops);
    return succeeded;
}

bool convert_scf_to_cf(Rewriter *rw, Op *root)
{
    return lower_all(rw, root, false);
}

bool convert_scf_to_cf_where_allowed(Rewriter *rw, Op *root)
{
    return lower_all(rw, root, true);
}
