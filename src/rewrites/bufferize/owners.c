#include "rewrites/bufferize/owners.h"

#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/fold.h"

static Value *build_and(Rewriter *rw, Value *a, Value *b)
{
    return folded(rw, build_binary(rw, ARITH_ANDI, a, b));
}

static Value *build_or(Rewriter *rw, Value *a, Value *b)
{
    return folded(rw, build_binary(rw, ARITH_ORI, a, b));
}

static Value *build_unless(Rewriter *rw, Value *flag, Value *exception)
{
    return build_and(rw, flag, folded(rw, build_not(rw, exception)));
}

static Value *build_same_pointer(Rewriter *rw, Value *a, Value *b)
{
    const Type *index = type_index(rw->context);
    Value *first = build_value(rw, MEMREF_EXTRACT_POINTER, index, VALUES(a));
    return build_cmpi(rw, CMPI_EQ, first,
                      build_value(rw, MEMREF_EXTRACT_POINTER, index, VALUES(b)));
}

void build_free(Rewriter *rw, Owner owner)
{
    Rewriter inner = *rw;
    if (owner.flag && value_is_int(owner.flag, 0))
        return;
    if (owner.flag && !value_constant(owner.flag))
        rewriter_at_start(&inner, if_then(build_if(rw, NO_TYPES, owner.flag, false)));
    build_dealloc(&inner, owner.buffer);
}

/* ---- Succession ---- */

static bool is_defined_in(const Value *value, const Region *region)
{
    const Block *block = value_block(value);
    while (block && block->region != region)
        block = block_parent(block)->block;
    return block != NULL;
}

/* For an heir that is no view of the owner. */
static bool may_inherit(Families *families, const Region *scope, Owner owner, const Value *heir)
{
    const Value *root = viewed_value(heir);
    bool is_parameter = root->is_argument && value_block(root) == scope->first &&
                        op_has_trait(scope->op, FUNCTION_LIKE);
    return family_of(families, heir) == family_of(families, owner.buffer) && !is_parameter &&
           !needs_freeing(families, root) && is_defined_in(root, scope);
}

static void bequeath(Rewriter *rw, Families *families, const Region *scope, Owner owner,
                     Values heirs, Value **flags)
{
    Value *left = owner.flag ? owner.flag : build_bool(rw, true);
    for (size_t i = 0; i < heirs.count; i++) {
        if (viewed_value(values_at(heirs, i)) == owner.buffer) {
            flags[i] = build_or(rw, flags[i], left);
            return;
        }
    }
    for (size_t i = 0; i < heirs.count; i++) {
        if (!may_inherit(families, scope, owner, values_at(heirs, i)))
            continue;
        Value *inherits =
            build_and(rw, build_same_pointer(rw, owner.buffer, values_at(heirs, i)), left);
        flags[i] = build_or(rw, inherits, flags[i]);
        left = build_unless(rw, left, inherits);
    }
    build_free(rw, (Owner){owner.buffer, left});
}

void build_succession(Rewriter *rw, Families *families, const Region *scope, Owners owners,
                      Values heirs, ValueVec *flags)
{
    size_t first = flags->count;
    for (size_t i = 0; i < heirs.count; i++)
        vec_push(flags, build_bool(rw, false));
    for (size_t i = 0; i < owners.count; i++)
        bequeath(rw, families, scope, owners.items[i], heirs,
                 heirs.count ? flags->items + first : NULL);
}

static bool check_clonable(const Op *user, const Type *type, const Value *buffer)
{
    return can_clone_as(type, buffer->type) ||
           op_fail(user, "needs a copy of a '%s', but its rank or its strides are not known",
                   type_text(buffer->type));
}

/* A buffer that was cast to an unknown rank can be copied from before the cast. */
static Value *ranked_source(Value *buffer)
{
    const Op *cast = value_op_if(buffer, MEMREF_CAST);
    return cast && buffer->type->kind == TYPE_UNRANKED_MEMREF ? op_operand(cast, 0) : buffer;
}

Value *build_owned(Rewriter *rw, const Op *user, Value *buffer, Value *flag)
{
    if (attr_is_true(value_constant(flag)))
        return buffer;
    Value *source = ranked_source(buffer);
    if (!check_clonable(user, buffer->type, source))
        return NULL;
    if (value_constant(flag))
        return build_buffer_clone(rw, buffer->type, source, DEFAULT_BUFFER_ALIGNMENT);
    Op *choice = build_if(rw, TYPES(buffer->type), flag, true);
    Rewriter inner = *rw;
    rewriter_at_start(&inner, if_then(choice));
    build_yield(&inner, VALUES(buffer));
    rewriter_at_start(&inner, if_else(choice));
    build_yield(&inner,
                VALUES(build_buffer_clone(&inner, buffer->type, source, DEFAULT_BUFFER_ALIGNMENT)));
    return op_result(choice, 0);
}

/* ---- bufferization.dealloc and bufferization.clone ---- */

static void lower_dealloc(Rewriter *rw, Op *op)
{
    Values buffers = op_named_operands(op, "memrefs"), retained = op_named_operands(op, "retained");
    Values conditions = op_named_operands(op, "conditions");
    ValueVec kept = {0}, freed = {0};
    for (size_t j = 0; j < retained.count; j++)
        vec_push(&kept, build_bool(rw, false));
    for (size_t i = 0; i < buffers.count; i++) {
        Value *buffer = values_at(buffers, i), *left = values_at(conditions, i);
        for (size_t j = 0; j < retained.count; j++) {
            Value *is_retained = build_same_pointer(rw, buffer, values_at(retained, j));
            kept.items[j] =
                build_or(rw, build_and(rw, is_retained, values_at(conditions, i)), kept.items[j]);
            left = build_unless(rw, left, is_retained);
        }
        for (size_t j = 0; j < i; j++) {
            Value *is_same = build_same_pointer(rw, buffer, values_at(buffers, j));
            left = build_unless(rw, left, build_and(rw, is_same, freed.items[j]));
        }
        vec_push(&freed, left);
    }
    for (size_t i = 0; i < buffers.count; i++)
        build_free(rw, (Owner){values_at(buffers, i), freed.items[i]});
    rewriter_replace_op(rw, op, VALUES_IN(kept));
    vec_free(&kept);
    vec_free(&freed);
}

static bool lower_clone(Rewriter *rw, Op *op)
{
    Value *source = ranked_source(op_operand(op, 0));
    return check_clonable(op, op_result_type(op), source) &&
           replace_with(rw, op, build_buffer_clone(rw, op_result_type(op), source, 0));
}

void lower_deallocations(Rewriter *rw, Op *root)
{
    OpVec ops = {0};
    op_collect(root, BUFFERIZATION_DEALLOC, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        rewriter_before(rw, ops.items[i]);
        lower_dealloc(rw, ops.items[i]);
    }
    vec_free(&ops);
}

bool lower_buffer_ops(Rewriter *rw, Op *root)
{
    lower_deallocations(rw, root);
    OpVec ops = {0};
    op_collect(root, BUFFERIZATION_CLONE, &ops);
    bool succeeds = true;
    for (size_t i = 0; succeeds && i < ops.count; i++) {
        rewriter_before(rw, ops.items[i]);
        succeeds = lower_clone(rw, ops.items[i]);
    }
    vec_free(&ops);
    return succeeds;
}
