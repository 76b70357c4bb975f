/* Accesses that state an alignment, as the stores of `transform.rrc.stream` do. */
#include "analysis/memory/accesses.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/exports.h"
#include "dialect/scf/scf.h"
#include "lower/exports/exports.h"

/* A buffer that is an argument may be a view that a schedule has passed to an outlined function. */
static bool is_doubtful(const Op *access)
{
    if (!op_accesses_elements(access) || !op_find_attr(access, "alignment"))
        return false;
    const Value *buffer = access_buffer(access);
    return buffer->is_argument || view_may_be_external(value_op(buffer));
}

static void drop_alignments(Rewriter *rw, Op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        if (!is_doubtful(op))
            continue;
        rewriter_set_attr(rw, op, "alignment", NULL);
        rewriter_set_attr(rw, op, "nontemporal", NULL);
    }
}

/* Adds the accesses that the test is for to `tested`. */
static Value *build_is_aligned(Rewriter *rw, const Op *nest, Value *buffer, Map *tested)
{
    int64_t alignment = 1;
    FOR_EACH_USE (use, buffer) {
        if (op_contains(nest, use->op) && is_doubtful(use->op) &&
            access_buffer(use->op) == buffer && map_add(tested, use->op))
            alignment = MAX(alignment, op_find_int_attr(use->op, "alignment"));
    }
    Value *address =
        build_value(rw, MEMREF_EXTRACT_POINTER, type_index(rw->context), VALUES(buffer));
    Value *excess = build_binary(rw, ARITH_ANDI, address, build_index(rw, alignment - 1));
    return build_cmpi(rw, CMPI_EQ, excess, build_index(rw, 0));
}

static void version_nest(Rewriter *rw, Op *nest, Value *buffer, Map *tested)
{
    rewriter_before(rw, nest);
    build_if_around(rw, nest, build_is_aligned(rw, nest, buffer, tested));
    Op *plain = rewriter_clone(rw, nest, NULL);
    drop_alignments(rw, plain);
    if (nest->result_count != 0)
        build_yield(rw, op_results(plain));
}

void test_stated_alignments(Rewriter *rw, Op *module)
{
    OpVec accesses = {0};
    FOR_EACH_NESTED_OP (op, module) {
        if (is_doubtful(op))
            vec_push(&accesses, op);
    }
    Map tested = {0};
    for (size_t i = 0; i < accesses.count; i++) {
        Op *access = accesses.items[i], *nest = nest_around(access, access_buffer(access));
        if (!nest)
            drop_alignments(rw, access);
        else if (!map_has(&tested, access))
            version_nest(rw, nest, access_buffer(access), &tested);
    }
    map_free(&tested);
    vec_free(&accesses);
}
