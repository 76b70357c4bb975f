/* Inside the library an invalid rewrite is a bug, which an assertion catches. From a host it is bad
 * input, so it is checked. A change is tried without listeners first, so that one which is refused
 * leaves no trace. */
#include "api/host.h"
#include "ir/verifier.h"
#include "passes/pass.h"
#include "transform/interpreter/transform_op.h"

/* ---- Changes ---- */

static bool is_changeable(const Op *op)
{
    return (op->block && !op_is_erased(op)) ||
           host_refuse(op_context(op), op->location, "'%s' is erased, or stands in no block",
                       op_name(op));
}

/* Runs the verifier for its diagnostics. */
static bool report_invalid(const Op *op)
{
    host_enter(op_context(op));
    return host_leave(op_context(op), verify(op));
}

RrcOp *rrc_build_op(RrcRewriter *rewriter, RrcOp *before, const RrcOpParts *parts)
{
    Rewriter *rw = (Rewriter *)rewriter;
    const OpInfo *info = op_info_find(rw->context, str(parts->name));
    const Attr *attrs = (const Attr *)parts->attrs;
    if (!is_changeable((Op *)before))
        return NULL;
    if (!info || (attrs && attrs->kind != ATTR_DICTIONARY)) {
        host_refuse(rw->context, ((Op *)before)->location, "cannot build '%s': %s", parts->name,
                    info ? "its attributes are not a dictionary" : "there is no such op");
        return NULL;
    }
    Rewriter silent = {.context = rw->context};
    rewriter_before(&silent, (Op *)before);
    Op *op = build_from_info(
        &silent, info,
        (OpParts){.operands = values_of((Value *const *)parts->operands, parts->operand_count),
                  .results = {(const Type *const *)parts->result_types, parts->result_count},
                  .dictionary = attrs});
    if (!report_invalid(op)) {
        rewriter_erase_op(&silent, op);
        return NULL;
    }
    rewriter_before(rw, (Op *)before);
    rewriter_move(rw, op);
    return (RrcOp *)op;
}

bool rrc_replace_op(RrcRewriter *rewriter, RrcOp *op, RrcValue *const *values, size_t count)
{
    Op *old = (Op *)op;
    Values replacements = values_of((Value *const *)values, count);
    bool fits = type_lists_equal(values_types(replacements), values_types(op_results(old)));
    for (size_t i = 0; i < count; i++)
        fits &= value_op(values_at(replacements, i)) != old &&
                !value_is_inside(values_at(replacements, i), old);
    if (!fits)
        return host_refuse(op_context(old), old->location,
                           "'%s' can be replaced only by other values of its results' types",
                           op_name(old));
    if (!is_changeable(old))
        return false;
    rewriter_replace_op((Rewriter *)rewriter, old, replacements);
    return true;
}

bool rrc_erase_op(RrcRewriter *rewriter, RrcOp *op)
{
    Op *old = (Op *)op;
    if (op_has_uses(old))
        return host_refuse(op_context(old), old->location, "'%s' cannot be erased while it is used",
                           op_name(old));
    if (!is_changeable(old))
        return false;
    rewriter_erase_op((Rewriter *)rewriter, old);
    return true;
}

bool rrc_set_attr(RrcRewriter *rewriter, RrcOp *op, const char *name, const RrcAttr *value)
{
    Op *target = (Op *)op;
    const Attr *old = dictionary_get(target->attrs, name);
    if (name[0] == '\0')
        return host_refuse(op_context(target), target->location, "an attribute needs a name");
    Rewriter silent = {.context = op_context(target)};
    rewriter_set_attr(&silent, target, name, (const Attr *)value);
    bool stays_valid = !schema_is_inherent(target->info->schema, name) || report_invalid(target);
    rewriter_set_attr(stays_valid ? (Rewriter *)rewriter : &silent, target, name,
                      stays_valid ? (const Attr *)value : old);
    return stays_valid;
}

/* ---- Patterns ---- */

/* The pass comes first, so that a run finds the rest from it. */
typedef struct HostPattern {
    Pass pass;
    OpDef descriptor;
    const OpDef *root;
    RrcPattern rewrite;
    void *data;
} HostPattern;

static bool rewrite_with_host(Rewriter *rw, Op *op, const void *data)
{
    const HostPattern *pattern = data;
    return pattern->rewrite((RrcRewriter *)rw, (RrcOp *)op, pattern->data);
}

static void add_to_set(const HostPattern *pattern, PatternSet *set)
{
    pattern_set_add_bound(set, pattern->root, pattern->pass.name, rewrite_with_host, pattern);
}

static void add_described(Interp *interp, const Op *self, PatternSet *set)
{
    (void)interp;
    add_to_set(op_def(self)->data, set);
}

static bool run_as_pass(PassRun *run)
{
    PatternSet set = {0};
    add_to_set((const HostPattern *)run->pass, &set);
    bool came_to_rest = apply_and_free_patterns(run->rw, run->root, &set, (GreedyOptions){0});
    return came_to_rest ||
           op_fail_plain(run->root, "the pattern '%s' does not come to rest", run->pass->name);
}

static const Implementation *const descriptor_interfaces[] = {
    TRANSFORM(.add_patterns = add_described), NULL};

bool rrc_register_pattern(RrcContext *context, const char *name, const char *root,
                          RrcPattern pattern, void *data)
{
    Context *inner = context->context;
    const OpInfo *root_info = op_info_find(inner, str(root));
    if (!root_info)
        return host_refuse(inner, UNKNOWN_LOCATION, "there is no op named '%s'", root);
    if (pass_find(inner, str(name)))
        return host_refuse(inner, UNKNOWN_LOCATION, "there is already a pass named '%s'", name);
    HostPattern *kept = ARENA_NEW(context_arena(inner), HostPattern);
    *kept = (HostPattern){
        .pass = {context_intern(inner, str(name)), .run = run_as_pass},
        .descriptor = {arena_format(context_arena(inner), "transform.apply_patterns.%s", name),
                       .format = "attr-dict", .data = kept, .interfaces = descriptor_interfaces},
        .root = root_info->def,
        .rewrite = pattern,
        .data = data};
    if (!add_transform_op(inner, &kept->descriptor))
        return false;
    context_register(inner, REGISTRY_PASSES, name, &kept->pass);
    return true;
}
