/* Expands each release: it tests the reference count, and decrements it or destroys the box.
 *
 * Each type that needs one gets a function that destroys it. Those call each other as deep as the
 * data goes, so they count their depth, and past a limit hand the box to the runtime's work list.
 * That bounds the stack whatever the shape of the data. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/exports.h"
#include "lower/ownership/closures.h"

enum {
    DEEPEST_DROP = 128,
    LARGEST_INLINE_VALUE = 64, /* In bytes. A function retains or releases a larger one. */
};

typedef enum Glue {
    GLUE_DESTROY, /* Of a box whose last reference is gone. */
    GLUE_RELEASE, /* Of a value. */
    GLUE_RETAIN,
    GLUE_FINALIZE, /* Of a regional object, which the runtime frees. */
    GLUE_KINDS,
} Glue;

typedef struct GlueRequest {
    Op *function;
    Glue kind;
} GlueRequest;

typedef struct Expander {
    Rewriter *rw;
    Op *module;
    SymbolTables symbols;
    Map glue[GLUE_KINDS]; /* From a type to its function. */
    VEC(GlueRequest) requests;
    Value *depth; /* The argument of the drop glue being written; NULL in ordinary code. */
} Expander;

static void change_refcount(Expander *expander, Value *value, Glue kind);

/* Its body is written later, which is what ends the recursion over recursive types. */
static const char *glue_for(Expander *expander, const Type *type, Glue kind)
{
    static const char *const suffixes[] = {".destroy", ".release", ".retain", ".finalize"};
    Op *function = map_get(&expander->glue[kind], type);
    if (function)
        return symbol_name(function);
    Rewriter inner = *expander->rw;
    const char *base = type_is(type, REUSSIR_RC_TYPE) ? type->element->name : type->name;
    if (!base)
        base = arena_format(context_arena(inner.context), "__reussir_glue_%zu",
                            expander->requests.count);
    const Type *inputs[] = {type, type_integer(inner.context, 32)};
    function = begin_helper(
        &inner, &expander->symbols, expander->module, base, suffixes[kind],
        type_function(inner.context, (TypeList){inputs, kind <= GLUE_RELEASE ? 2 : 1}, NO_TYPES));
    build_return(&inner, NO_VALUES);
    map_put(&expander->glue[kind], type, function);
    vec_push(&expander->requests, (GlueRequest){function, kind});
    return symbol_name(function);
}

static Value *next_depth(const Expander *expander)
{
    Rewriter *rw = expander->rw;
    Value *step = build_int(rw, type_integer(rw->context, 32), expander->depth != NULL);
    return expander->depth ? build_binary(rw, ARITH_ADDI, expander->depth, step) : step;
}

/* ---- Boxes ---- */

static Value *build_refcount(Rewriter *rw, Value *box)
{
    return build_value(rw, REUSSIR_RC_FETCH, type_index(rw->context), VALUES(box));
}

static void decrement_refcount(Rewriter *rw, Value *box, Value *refcount)
{
    Value *decremented = build_binary(rw, ARITH_SUBI, refcount, build_index(rw, 1));
    build_op(rw, REUSSIR_RC_SET, .operands = VALUES(box, decremented));
}

static Value *build_token(Rewriter *rw, Value *box, size_t tag)
{
    Extent extent = box_extent(box->type, tag);
    return build_value(rw, REUSSIR_RC_REINTERPRET,
                       token_type(rw->context, extent.alignment, extent.size), VALUES(box));
}

static void free_box(Rewriter *rw, Value *box, size_t tag)
{
    build_op(rw, REUSSIR_TOKEN_FREE, .operands = VALUES(build_token(rw, box, tag)));
}

/* Starts an `scf.if` on whether `refcount` is 1, and moves into its first region. */
static Op *begin_if_unique(Rewriter *rw, Value *refcount, TypeList results, bool is_likely)
{
    Value *is_unique = build_cmpi(rw, CMPI_EQ, refcount, build_index(rw, 1));
    if (is_likely)
        is_unique = op_result(build_op(rw, REUSSIR_EXPECT, .operands = VALUES(is_unique),
                                       .results = TYPES(is_unique->type),
                                       .attrs = ATTRS({"expected", attr_bool(rw->context, true)})),
                              0);
    Op *branch = build_if(rw, results, is_unique, true);
    rewriter_in_body(rw, if_then(branch));
    return branch;
}

static void release_box(Expander *expander, Value *box)
{
    Rewriter *rw = expander->rw;
    Value *refcount = build_refcount(rw, box);
    Op *branch = begin_if_unique(rw, refcount, NO_TYPES, false);
    Value *depth = next_depth(expander);
    if (type_is_box_of(box->type, REUSSIR_CLOSURE_TYPE))
        build_call_indirect(rw, build_closure_slot(rw, box, CLOSURE_DESTROY), VALUES(box, depth));
    else
        build_call(rw, glue_for(expander, box->type, GLUE_DESTROY), NO_TYPES, VALUES(box, depth));
    rewriter_in_body(rw, if_else(branch));
    if (box_may_be_immediate(box->type)) {
        Value *is_allocated = build_cmpi(rw, CMPI_NE, refcount, build_index(rw, 0));
        rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, is_allocated, false)));
    }
    decrement_refcount(rw, box, refcount);
    rewriter_after(rw, branch);
}

/* Retains or releases the fields that the release binds, or those that it does not. */
static void change_fields(Expander *expander, const Op *release, bool of_bound, Glue kind)
{
    Rewriter *rw = expander->rw;
    Value *box = op_operand(release, 0);
    size_t tag = (size_t)op_int_attr(release, "destructureTag");
    const Type *fields = record_case(box->type->element, tag);
    IntList bound = op_ints_attr(release, "boundMembers");
    for (size_t i = 0; i < record_body(fields).members.count; i++) {
        if (int_list_holds(bound, (int64_t)i) == of_bound &&
            !type_is_trivial(record_member_type(fields, i, CAPABILITY_NONE)))
            change_refcount(expander, build_field_load(rw, box, tag, i), kind);
    }
}

static void expand_destructuring(Expander *expander, Op *release)
{
    Rewriter *rw = expander->rw;
    Value *box = op_operand(release, 0);
    size_t tag = (size_t)op_int_attr(release, "destructureTag");
    const Type *token = op_has_uses(release) ? op_result(release, 0)->type : NULL;
    Value *refcount = build_refcount(rw, box);
    Op *branch = begin_if_unique(rw, refcount, (TypeList){&token, token != NULL}, token != NULL);
    change_fields(expander, release, false, GLUE_RELEASE);
    if (token)
        build_yield(rw, VALUES(build_value(rw, REUSSIR_NULLABLE_CREATE, token,
                                           VALUES(build_token(rw, box, tag)))));
    else
        free_box(rw, box, tag);

    rewriter_in_body(rw, if_else(branch));
    change_fields(expander, release, true, GLUE_RETAIN);
    decrement_refcount(rw, box, refcount);
    if (token) {
        build_yield(rw, VALUES(build_value(rw, REUSSIR_NULLABLE_CREATE, token, NO_VALUES)));
        rewriter_replace_uses(rw, op_result(release, 0), op_result(branch, 0));
    }
}

/* ---- Arrays ---- */

static void change_elements(Expander *expander, Value *array, Glue kind)
{
    Rewriter *rw = expander->rw;
    if (type_is_trivial(projected_type(array->type->element->element)))
        return;
    Value *view = build_array_view(rw, array);
    ValueVec indices = {0};
    Op *outermost = NULL;
    for (size_t i = 0; i < view->type->shape.count; i++) {
        Value *zero = build_index(rw, 0);
        Value *extent = build_mixed(rw, build_size(rw, view, i));
        Op *loop = build_for(rw, zero, extent, build_index(rw, 1), NO_VALUES);
        outermost = outermost ? outermost : loop;
        vec_push(&indices, for_induction(loop));
        rewriter_in_body(rw, for_body(loop));
    }
    change_refcount(expander, build_load(rw, view, VALUES_IN(indices)), kind);
    rewriter_after(rw, outermost);
    vec_free(&indices);
}

static void expand_unique(Expander *expander, Op *op)
{
    Rewriter *rw = expander->rw;
    Value *array = op_operand(op, 0);
    Value *refcount = build_refcount(rw, array);
    Op *branch = begin_if_unique(rw, refcount, TYPES(array->type), true);
    build_yield(rw, VALUES(array));
    rewriter_in_body(rw, if_else(branch));
    Value *copy = build_value(rw, REUSSIR_ARRAY_COPY, array->type, VALUES(array));
    rewriter_set_attr(rw, value_op(copy), RESULT_PART_ATTR, op_attr(op, RESULT_PART_ATTR));
    change_elements(expander, copy, GLUE_RETAIN);
    decrement_refcount(rw, array, refcount);
    build_yield(rw, VALUES(copy));
    rewriter_replace_uses(rw, op_result(op, 0), op_result(branch, 0));
}

/* ---- Values ---- */

/* A region, not its neighbours, owns what a link leads to. */
static bool member_is_refcounted(const Type *compound, size_t index)
{
    return !type_is_trivial(record_member_type(compound, index, CAPABILITY_FLEX));
}

static void change_members(Expander *expander, Value *compound, Glue kind)
{
    for (size_t i = 0; i < record_body(compound->type).members.count; i++) {
        if (member_is_refcounted(compound->type, i))
            change_refcount(expander, build_member(expander->rw, compound, i), kind);
    }
}

/* `kind` is GLUE_RETAIN or GLUE_RELEASE. */
static void change_refcount(Expander *expander, Value *value, Glue kind)
{
    Rewriter *rw = expander->rw;
    const Type *type = value->type;
    if (type_is_trivial(type))
        return;
    if (type_is(type, REUSSIR_NULLABLE_TYPE)) {
        Op *branch = build_if(rw, NO_TYPES, build_is_present(rw, value), false);
        rewriter_in_body(rw, if_then(branch));
        change_refcount(expander, build_unwrap(rw, value), kind);
        rewriter_after(rw, branch);
    } else if (type_is(type, REUSSIR_RC_TYPE)) {
        if (kind == GLUE_RELEASE && pointer_capability(type) == CAPABILITY_SHARED)
            release_box(expander, value);
        else
            (kind == GLUE_RELEASE ? build_release : build_retain)(rw, value);
    } else if (type_is_compound(type) && type_extent(type).size <= LARGEST_INLINE_VALUE) {
        change_members(expander, value, kind);
    } else {
        Value *arguments[] = {value, kind == GLUE_RELEASE ? next_depth(expander) : NULL};
        build_call(rw, glue_for(expander, type, kind), NO_TYPES,
                   values_of(arguments, arguments[1] ? 2 : 1));
    }
}

/* ---- Glue ---- */

/* One by one, since LLVM takes quadratic time to take a wide struct apart. */
static ValueVec load_refcounted_fields(Rewriter *rw, Value *subject, size_t tag)
{
    ValueVec fields = {0};
    Value *address = build_fields_address(rw, subject, tag);
    const Type *payload = address->type->element;
    if (!type_is_compound(payload) && !type_is_trivial(payload))
        vec_push(&fields, build_ref_load(rw, address));
    for (size_t i = 0; type_is_compound(payload) && i < record_body(payload).members.count; i++) {
        if (member_is_refcounted(payload, i))
            vec_push(&fields, build_ref_load(rw, build_project(rw, address, i)));
    }
    erase_if_unused(rw, address);
    return fields;
}

static bool has_several_children(const Value *box, ValueVec fields)
{
    size_t count = 0;
    for (size_t i = 0; i < fields.count; i++)
        count += fields.items[i]->type == box->type;
    return count > 1;
}

/* The box goes first, so that the last release is a tail call. */
static void write_case(Expander *expander, Value *subject, size_t tag, Glue kind)
{
    Rewriter *rw = expander->rw;
    ValueVec fields = load_refcounted_fields(rw, subject, tag);
    if (kind == GLUE_DESTROY && has_several_children(subject, fields))
        build_prefetch_around(rw, subject);
    if (kind == GLUE_DESTROY)
        free_box(rw, subject, tag);
    for (size_t i = 0; i < fields.count; i++)
        change_refcount(expander, fields.items[i],
                        kind == GLUE_RETAIN ? GLUE_RETAIN : GLUE_RELEASE);
    vec_free(&fields);
}

static void write_cases(Expander *expander, Value *subject, Glue kind)
{
    Rewriter *rw = expander->rw;
    bool is_boxed = type_is(subject->type, REUSSIR_RC_TYPE);
    const Type *record = is_boxed ? subject->type->element : subject->type;
    if (!type_is_variant(record)) {
        write_case(expander, subject, 0, kind);
        return;
    }
    IntVec tags = {0};
    for (size_t tag = 0; tag < record_body(record).members.count; tag++) {
        if (kind == GLUE_DESTROY ? !case_is_immediate(record, tag)
                                 : !type_is_trivial(record_case(record, tag)))
            vec_push(&tags, (int64_t)tag);
    }
    /* A box that is destroyed has one of these tags, so the last needs no test. */
    size_t tested = tags.count - (kind == GLUE_DESTROY && tags.count > 0);
    Value *address = is_boxed ? build_borrow(rw, subject) : build_spill(rw, subject);
    Op *branch =
        build_index_switch(rw, NO_TYPES, build_tag(rw, address), (IntList){tags.items, tested});
    for (size_t i = 0; i < tags.count; i++) {
        rewriter_in_body(rw, op_body(branch, i < tested ? i + 1 : 0));
        write_case(expander, subject, (size_t)tags.items[i], kind);
    }
    vec_free(&tags);
}

static void write_destroy(Expander *expander, const Op *function, Value *box)
{
    Rewriter *rw = expander->rw;
    const Type *payload = box->type->element;
    bool is_array = type_is(payload, REUSSIR_ARRAY_TYPE);
    if (!type_is_trivial(is_array ? projected_type(payload->element) : payload)) {
        Value *limit = build_int(rw, expander->depth->type, DEEPEST_DROP);
        Op *branch = build_if(rw, NO_TYPES, build_cmpi(rw, CMPI_UGT, expander->depth, limit), true);
        rewriter_in_body(rw, if_then(branch));
        build_op(rw, REUSSIR_RC_DROP_LATER, .operands = VALUES(box),
                 .attrs =
                     ATTRS({"function", attr_symbol(rw->context, str(symbol_name(function)))}));
        rewriter_in_body(rw, if_else(branch));
    }
    if (is_array) {
        change_elements(expander, box, GLUE_RELEASE);
        free_box(rw, box, 0);
    } else {
        write_cases(expander, box, GLUE_DESTROY);
    }
}

/* The verifier looks at the type that an op releases, but not at all that this may lead to. */
static bool write_glue(Expander *expander, GlueRequest request)
{
    Block *body = op_body(request.function, 0);
    const Type *type = block_argument(body, 0)->type;
    if (type_is_box_of(type, REUSSIR_RECORD_TYPE) && !record_is_complete(type->element))
        return op_fail_plain(request.function, "cannot release a '%s', whose record has no body",
                             type_text(type));
    expander->depth = body->arguments.count > 1 ? block_argument(body, 1) : NULL;
    rewriter_before(expander->rw, body->last);
    if (request.kind == GLUE_DESTROY)
        write_destroy(expander, request.function, block_argument(body, 0));
    else
        write_cases(expander, block_argument(body, 0), request.kind);
    return true;
}

/* ---- The pass ---- */

static void attach_finalizer(Expander *expander, Op *create)
{
    const Type *box = op_result(create, 0)->type;
    if (pointer_capability(box) != CAPABILITY_FLEX)
        return;
    bool holds_refcounted = !type_is_trivial(box->element);
    if (type_is_compound(box->element)) {
        holds_refcounted = false;
        for (size_t i = 0; i < record_body(box->element).members.count; i++)
            holds_refcounted |= member_is_refcounted(box->element, i);
    }
    const char *name = holds_refcounted ? glue_for(expander, box, GLUE_FINALIZE) : NULL;
    rewriter_set_attr(expander->rw, create, "vtable",
                      name ? attr_symbol(box->context, str(name)) : NULL);
}

/* Returns whether the op has been replaced. */
static bool expand(Expander *expander, Op *op)
{
    Value *released = released_value(op);
    Value *retained = op_retains(op);
    if (op_is(op, REUSSIR_RC_DEC) &&
        (op_has_uses(op) || op_ints_attr(op, "boundMembers").count > 0))
        expand_destructuring(expander, op);
    else if (op_is(op, REUSSIR_RC_DEC))
        change_refcount(expander, op_operand(op, 0), GLUE_RELEASE);
    else if (op_is(op, REUSSIR_REF_DROP))
        change_refcount(expander,
                        released ? released : build_ref_load(expander->rw, op_operand(op, 0)),
                        GLUE_RELEASE);
    else if (op_is(op, REUSSIR_REF_ACQUIRE))
        change_refcount(expander,
                        retained ? retained : build_ref_load(expander->rw, op_operand(op, 0)),
                        GLUE_RETAIN);
    else if (op_is(op, REUSSIR_ARRAY_UNIQUE))
        expand_unique(expander, op);
    else
        return false;
    return true;
}

static void expand_function(Expander *expander, Op *function)
{
    const Block *body = function->region_count > 0 ? op_body(function, 0) : NULL;
    bool is_glue = body && body->arguments.count == 2 && op_has_attr(function, DROP_GLUE_ATTR);
    expander->depth = is_glue ? block_argument(body, 1) : NULL;
    OpVec ops = {0};
    op_collect(function, NULL, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        Op *op = ops.items[i];
        if (op_is_erased(op) || op->info->dialect != &reussir_dialect)
            continue;
        rewriter_before(expander->rw, op);
        if (op_creates_fields(op) || op_is(op, REUSSIR_RC_CREATE))
            attach_finalizer(expander, op);
        else if (expand(expander, op))
            erase_retain_or_release(expander->rw, op);
    }
    if (is_glue)
        rewriter_set_attr(expander->rw, function, DROP_GLUE_ATTR, NULL);
    vec_free(&ops);
}

static bool expand_counts(PassRun *run)
{
    Expander expander = {.rw = run->rw, .module = run->root};
    FOR_EACH_OP (op, op_body(run->root, 0))
        expand_function(&expander, op);
    bool succeeded = true;
    for (size_t i = 0; succeeded && i < expander.requests.count; i++)
        succeeded = write_glue(&expander, expander.requests.items[i]);
    for (size_t kind = 0; kind < GLUE_KINDS; kind++)
        map_free(&expander.glue[kind]);
    vec_free(&expander.requests);
    symbol_tables_free(&expander.symbols);
    return succeeded;
}

const Pass expand_counts_pass = {
    .name = "reussir-expand-counts",
    .summary =
        "Expands releases of shared boxes and values, and `array.unique`, into tests and calls.",
    .anchor = "builtin.module",
    .run = expand_counts,
};
