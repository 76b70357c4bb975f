#include "rewrites/loops/scratch.h"

#include "dialect/cf/cf.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/attr_names.h"
#include "passes/licm.h"
#include "rewrites/loops/conditions.h"
#include "target/target.h"

#define ADDRESSABLE_BYTES 0x1p57

Value *build_scratch(LoopEditor *editor, const Type *type, Values sizes, Op *first, Op *last,
                     const char *purpose)
{
    Rewriter *rw = editor->rw;
    editor->has_scratch = true;
    rewriter_before(rw, first);
    Value *buffer =
        build_allocation(rw, MEMREF_ALLOC, type, sizes, context_cache_line_bytes(rw->context));
    rewriter_set_attr(rw, value_op(buffer), SCRATCH_ATTR, attr_string(rw->context, str(purpose)));
    rewriter_after(rw, last);
    build_dealloc(rw, buffer);
    return buffer;
}

bool is_scratch(const Value *buffer)
{
    return value_op_if(buffer, MEMREF_ALLOC) && op_has_attr(value_op(buffer), SCRATCH_ATTR);
}

/* ---- Hoisting ---- */

/* NULL unless the buffer is freed in its own block, and is not handed out of it. */
static Op *find_dealloc(const Op *alloc)
{
    Op *dealloc = NULL;
    FOR_EACH_USE (use, op_result(alloc, 0)) {
        if (op_has_trait(use->op, TERMINATOR) || (op_is(use->op, MEMREF_DEALLOC) && dealloc))
            return NULL;
        if (op_is(use->op, MEMREF_DEALLOC))
            dealloc = use->op;
    }
    return dealloc && dealloc->block == alloc->block ? dealloc : NULL;
}

static bool can_leave(const Op *alloc, const Op *op)
{
    bool is_sequential = op_is(op, SCF_FOR) ? !op_is_parallel_loop(op) : op_is(op, SCF_WHILE);
    if (!is_sequential && !op_is(op, SCF_IF) && !op_is(op, SCF_INDEX_SWITCH))
        return false;
    for (size_t i = 0; i < alloc->operand_count; i++)
        if (!value_can_leave(op_operand(alloc, i), op))
            return false;
    return true;
}

void hoist_buffer(Rewriter *rw, Op *alloc)
{
    Op *home = alloc, *dealloc = find_dealloc(alloc);
    for (Op *op = op_parent(alloc); dealloc && can_leave(alloc, op); op = op_parent(op))
        home = op_has_trait(op, LOOP_LIKE) ? op : home;
    if (home == alloc)
        return;
    for (size_t i = 0; i < alloc->operand_count; i++)
        hoist_value(rw, op_operand(alloc, i), home);
    rewriter_before(rw, home);
    rewriter_move(rw, alloc);
    rewriter_after(rw, home);
    rewriter_move(rw, dealloc);
}

/* ---- Checking ---- */

static bool holds_reussir_code(const Op *function)
{
    FOR_EACH_NESTED_OP (op, function)
        if (op->info->dialect == &reussir_dialect)
            return true;
    return false;
}

void build_fail_unless(Rewriter *rw, Value *holds, const char *message, const char *place)
{
    const Op *parent = block_parent(rw->block);
    const Op *function = op_enclosing_with_trait(parent, FUNCTION_LIKE);
    if (!holds_reussir_code(function ? function : parent)) {
        build_op(rw, CF_ASSERT, .operands = VALUES(holds),
                 .attrs = ATTRS({"msg", attr_string(rw->context, str(message))}));
        return;
    }
    Op *test = build_if(rw, NO_TYPES, build_not(rw, holds), false);
    rewriter_in_body(rw, if_then(test));
    build_panic(rw, message, place, NO_VALUES);
    rewriter_after(rw, test);
}

/* The size of the buffer, if each dimension that is known only at run time has one slot. */
static double static_bytes(const Type *type)
{
    const Type *element = type->element;
    int64_t size = type_is_reussir(element) ? type_extent(element).size : element->width / 8;
    double bytes = (double)MAX(size, 1);
    for (size_t i = 0; i < type->shape.count; i++)
        bytes *= type->shape.items[i] == DYNAMIC ? 1 : (double)MAX(type->shape.items[i], 1);
    return bytes;
}

/* If the size overflows, the allocation may succeed and yet be too small. */
static void check_allocated(Rewriter *rw, Op *alloc)
{
    rewriter_after(rw, alloc);
    Value *address =
        build_value(rw, MEMREF_EXTRACT_POINTER, type_index(rw->context), op_results(alloc));
    Value *holds = build_cmpi(rw, CMPI_NE, address, build_index(rw, 0));
    if (alloc->operand_count != 0) {
        double limit = ADDRESSABLE_BYTES / static_bytes(op_result_type(alloc));
        Value *fits = build_product_at_most(rw, op_operands(alloc), limit);
        holds = build_binary(rw, ARITH_ANDI, holds, fits);
    }
    const char *message = arena_format(context_arena(rw->context), "out of memory for %s",
                                       op_string_attr(alloc, SCRATCH_ATTR));
    build_fail_unless(rw, holds, message, NULL);
}

void place_scratch_buffers(Rewriter *rw, const Op *root)
{
    OpVec allocs = {0};
    op_collect(root, MEMREF_ALLOC, &allocs);
    for (size_t i = 0; i < allocs.count; i++) {
        Op *alloc = allocs.items[i];
        if (!op_string_attr(alloc, SCRATCH_ATTR))
            continue;
        /* A run-time size may be absurd where the buffer is never used, so its check stays. */
        if (alloc->operand_count == 0)
            hoist_buffer(rw, alloc);
        check_allocated(rw, alloc);
        hoist_buffer(rw, alloc);
        rewriter_set_attr(rw, alloc, SCRATCH_ATTR, NULL);
    }
    vec_free(&allocs);
}
