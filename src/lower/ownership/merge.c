/* Inlines the functions that have a single call. That copies no code, and since reuse stops at a
 * function's boundary, it lets a constructor there take the box that its caller gave up. */
#include "lower/ownership/passes.h"
#include "passes/inline.h"

enum {
    LARGEST_MERGED_CALLEE = 1000, /* In ops. */
};

/* Maps the name of each symbol to the number of its uses. */
static Map count_symbol_uses(const Op *module)
{
    Map counts = {0};
    AttrVec references = {0};
    FOR_EACH_NESTED_OP (op, module)
        symbol_collect_references(op->attrs, &references);
    for (size_t i = 0; i < references.count; i++) {
        const char *name = references.items[i]->text.data;
        map_put_int(&counts, name, map_get_int(&counts, name) + 1);
    }
    vec_free(&references);
    return counts;
}

static bool should_merge(const Op *call, const Op *callee, void *counts)
{
    (void)call;
    if (!symbol_is_private(callee) || map_get_int(counts, symbol_name(callee)) != 1)
        return false;
    size_t size = 0;
    bool builds_boxes = false;
    FOR_EACH_NESTED_OP (op, callee) {
        builds_boxes |= op_creates_fields(op);
        if (++size > LARGEST_MERGED_CALLEE)
            return false;
    }
    return builds_boxes;
}

static bool merge_callees(PassRun *run)
{
    Map counts = count_symbol_uses(run->root);
    inline_calls(run->rw, run->root,
                 (InlineOptions){.should_inline = should_merge,
                                 .data = &counts,
                                 .erase_dead_functions = true,
                                 .max_iterations = 1});
    map_free(&counts);
    return true;
}

const Pass merge_callees_pass = {
    .name = "reussir-merge-callees",
    .summary = "Inlines each private function that builds boxes and is called from one place.",
    .anchor = "builtin.module",
    .run = merge_callees,
};
