/* `match`. Normally it becomes its decision tree. Where that would repeat too much code, or nest
 * too deeply, the arms are tried one after another instead, which takes space linear in the source.
 */
#include "frontend/check/patterns.h"
#include "frontend/emit/decisions.h"
#include "frontend/emit/emitter.h"

enum {
    /* How many nodes of syntax one match may repeat, counting the copies made of the match itself.
     */
    DUPLICATION_ALLOWANCE = 2000,
    DEEPEST_TREE = 48,
    /* Each test nests a region. Under this many, a tree may have only one level, so that the IR's
     * depth stays near that of the source, which is bounded. */
    MAX_TESTS_AROUND = 500,
};

typedef struct Matcher {
    Emitter *emitter;
    Rewriter *rw;
    const Expr *match;
    Occurrence subject;
    Join join;
    bool is_tail;
    size_t *copies;
    VEC(Value **) remembered; /* The slots of occurrences that are set, to be cleared again. */
} Matcher;

/* ---- The parts of the subject ---- */

static Value *remember(Matcher *matcher, Value **slot, Value *value)
{
    vec_push_in(matcher->emitter->arena, &matcher->remembered, slot);
    return *slot = value;
}

/* A value is of no use outside the region that computed it. */
static void forget_since(Matcher *matcher, size_t count)
{
    while (matcher->remembered.count > count)
        *vec_pop(&matcher->remembered) = NULL;
}

static Value *value_of(Matcher *matcher, Occurrence *occurrence);

static Value *address_of(Matcher *matcher, Occurrence *record)
{
    Value *value = value_of(matcher, record);
    return type_is(value->type, REUSSIR_RC_TYPE) ? build_borrow(matcher->rw, value)
                                                 : build_spill(matcher->rw, value);
}

/* `whole` is known to have that tag. */
static Value *payload_of(Matcher *matcher, Occurrence *whole, size_t tag)
{
    if (whole->payload)
        return whole->payload;
    Value *payload = whole->type->kind == TY_NULLABLE
                         ? build_unwrap(matcher->rw, value_of(matcher, whole))
                         : build_coerce(matcher->rw, address_of(matcher, whole), tag);
    return remember(matcher, &whole->payload, payload);
}

static Value *value_of(Matcher *matcher, Occurrence *occurrence)
{
    Rewriter *rw = matcher->rw;
    Occurrence *parent = occurrence->parent;
    if (occurrence->value || ty_is_unit(occurrence->type))
        return occurrence->value;
    Value *value = NULL;
    if (parent->type->kind == TY_TUPLE)
        value = build_member(rw, value_of(matcher, parent), occurrence->index);
    else if (parent->type->kind == TY_NULLABLE)
        value = payload_of(matcher, parent, occurrence->tag);
    else
        value = build_ref_load(
            rw, build_project(rw, payload_of(matcher, parent, occurrence->tag), occurrence->index));
    return remember(matcher, &occurrence->value, value);
}

static Occurrence *part_of(Matcher *matcher, Occurrence *whole, const Pat *pattern, size_t index)
{
    return &occurrence_fields(&matcher->emitter->program->types, whole, pattern->tag)[index];
}

static void bind_names(Matcher *matcher, const Pat *pattern, Occurrence *occurrence)
{
    if (pattern->binding) {
        pattern->binding->value = value_of(matcher, occurrence);
        name_variable(pattern->binding);
    }
    for (size_t i = 0; i < pattern->parts.count; i++)
        bind_names(matcher, pattern->parts.items[i], part_of(matcher, occurrence, pattern, i));
}

static Value *emit_arm_body(Matcher *matcher, const Arm *arm)
{
    return emit_in_position(matcher->emitter, arm->body, matcher->is_tail);
}

static Value *equals_literal(Matcher *matcher, const Pat *pattern, Occurrence *occurrence)
{
    Value *value = value_of(matcher, occurrence);
    return emit_operator(matcher->emitter, OPERATOR_EQUAL, occurrence->type, value,
                         emit_expr(matcher->emitter, pattern->literal));
}

static Value *finish_op(Matcher *matcher, Op *op)
{
    rewriter_after(matcher->rw, op);
    return join_merge(matcher->emitter, matcher->join, op_results(op));
}

/* ---- Decision trees ---- */

static Value *emit_decision(Matcher *matcher, const Decision *decision);

/* Fills a region of an scf op. */
static void emit_region_of(Matcher *matcher, Block *block, const Decision *decision)
{
    size_t count = matcher->remembered.count;
    rewriter_in_body(matcher->rw, block);
    join_yield(matcher->emitter, matcher->join, emit_decision(matcher, decision));
    forget_since(matcher, count);
}

/* Fills a region of a dispatch, which gets the subject's payload if there is a type for it. */
static void emit_case(Matcher *matcher, Region *region, Occurrence *subject, const Type *payload,
                      const Decision *decision)
{
    size_t count = matcher->remembered.count;
    Block *block = build_block(matcher->rw, region, NULL, payload ? TYPES(payload) : NO_TYPES);
    if (payload)
        remember(matcher, &subject->payload, block_argument(block, 0));
    Values results = join_split(matcher->emitter, matcher->join, emit_decision(matcher, decision));
    build_op(matcher->rw, REUSSIR_YIELD, .operands = results);
    forget_since(matcher, count);
}

static const Decision *branch_for(const Decision *decision, size_t tag)
{
    for (size_t i = 0; i < decision->branches.count; i++) {
        if (decision->branches.items[i].head->tag == tag)
            return decision->branches.items[i].next;
    }
    return decision->otherwise;
}

static Value *emit_variant_test(Matcher *matcher, const Decision *decision)
{
    Context *context = matcher->rw->context;
    Arena *arena = matcher->emitter->arena;
    Value *address = address_of(matcher, decision->subject);
    const Type *record = address->type->element;
    size_t count = record_body(record).members.count;
    const Branch **by_tag = ARENA_ARRAY(arena, const Branch *, count);
    for (size_t i = 0; i < decision->branches.count; i++)
        by_tag[decision->branches.items[i].head->tag] = &decision->branches.items[i];
    AttrVec sets = {0};
    IntVec others = {0};
    for (size_t tag = 0; tag < count; tag++) {
        if (decision->otherwise && !by_tag[tag])
            vec_push_in(arena, &others, (int64_t)tag);
        else
            vec_push_in(arena, &sets, attr_int_array(context, 64, INTS((int64_t)tag)));
    }
    if (others.count > 0)
        vec_push_in(arena, &sets, attr_int_array(context, 64, LIST_OF(IntList, others)));
    Op *op = build_op(matcher->rw, REUSSIR_RECORD_DISPATCH, .operands = VALUES(address),
                      .results = matcher->join.types, .region_count = sets.count,
                      .attrs = ATTRS({"tagSets", attr_array(context, LIST_OF(AttrList, sets))}));
    for (size_t i = 0; i < sets.count; i++) {
        IntList tags = sets.items[i]->ints;
        size_t tag = (size_t)tags.items[0];
        const Type *payload = ref_type(record_case(record, tag), pointer_capability(address->type));
        emit_case(matcher, op_region(op, i), decision->subject, tags.count == 1 ? payload : NULL,
                  by_tag[tag] ? by_tag[tag]->next : decision->otherwise);
    }
    return finish_op(matcher, op);
}

static Value *emit_null_test(Matcher *matcher, const Decision *decision)
{
    Value *value = value_of(matcher, decision->subject);
    Op *op = build_op(matcher->rw, REUSSIR_NULLABLE_DISPATCH, .operands = VALUES(value),
                      .results = matcher->join.types);
    emit_case(matcher, op_region(op, 0), decision->subject, value->type->element,
              branch_for(decision, TAG_NON_NULL));
    emit_case(matcher, op_region(op, 1), decision->subject, NULL, branch_for(decision, TAG_NULL));
    return finish_op(matcher, op);
}

static Value *emit_two_ways(Matcher *matcher, Value *condition, const Decision *if_true,
                            const Decision *if_false)
{
    Op *op = build_if(matcher->rw, matcher->join.types, condition, true);
    emit_region_of(matcher, if_then(op), if_true);
    emit_region_of(matcher, if_else(op), if_false);
    return finish_op(matcher, op);
}

/* The position of the branch whose string equals the subject, or one that no branch has. */
static Value *select_string(Matcher *matcher, const Decision *decision, Value *text)
{
    Rewriter *rw = matcher->rw;
    Context *context = rw->context;
    AttrVec patterns = {0};
    for (size_t i = 0; i < decision->branches.count; i++)
        vec_push_in(matcher->emitter->arena, &patterns,
                    attr_string(context, decision->branches.items[i].head->literal->literal->text));
    text = build_value(rw, REUSSIR_STR_CAST, str_type(context, true), VALUES(text));
    Op *op =
        build_op(rw, REUSSIR_STR_SELECT, .operands = VALUES(text),
                 .results = TYPES(type_index(context), type_integer(context, 1)),
                 .attrs = ATTRS({"patterns", attr_array(context, LIST_OF(AttrList, patterns))}));
    return build_select(rw, op_result(op, 1), op_result(op, 0),
                        build_index(rw, (int64_t)patterns.count));
}

static Value *emit_literal_test(Matcher *matcher, const Decision *decision)
{
    const Ty *ty = decision->subject->type;
    const Branch *branches = decision->branches.items;
    Value *value = value_of(matcher, decision->subject);
    if (ty->kind == TY_BOOL)
        return emit_two_ways(matcher, value, branch_for(decision, true),
                             branch_for(decision, false));
    if (decision->branches.count == 1)
        return emit_two_ways(matcher, equals_literal(matcher, branches[0].head, decision->subject),
                             branches[0].next, decision->otherwise);
    IntVec cases = {0};
    for (size_t i = 0; i < decision->branches.count; i++)
        vec_push_in(matcher->emitter->arena, &cases,
                    ty->kind == TY_STR ? (int64_t)i : literal_bits(branches[i].head->literal));
    Value *selector =
        ty->kind == TY_STR
            ? select_string(matcher, decision, value)
            : build_int_cast(matcher->rw, value, type_index(matcher->rw->context), ty->is_signed);
    Op *op =
        build_index_switch(matcher->rw, matcher->join.types, selector, LIST_OF(IntList, cases));
    for (size_t i = 0; i < cases.count; i++)
        emit_region_of(matcher, op_body(op, i + 1), branches[i].next);
    emit_region_of(matcher, op_body(op, 0), decision->otherwise);
    return finish_op(matcher, op);
}

static Value *emit_leaf(Matcher *matcher, const Decision *leaf)
{
    Emitter *emitter = matcher->emitter;
    const Arm *arm = leaf->arm;
    size_t outer = emitter->duplication;
    emitter->duplication *= matcher->copies[arm - matcher->match->arms.items];
    emitter->tests_around += leaf->depth;
    bind_names(matcher, arm->pattern, &matcher->subject);
    Op *op = NULL;
    if (arm->guard) {
        op = build_if(matcher->rw, matcher->join.types, emit_expr(emitter, arm->guard), true);
        rewriter_in_body(matcher->rw, if_then(op));
    }
    Value *value = emit_arm_body(matcher, arm);
    emitter->duplication = outer;
    emitter->tests_around -= leaf->depth;
    if (!op)
        return value;
    join_yield(emitter, matcher->join, value);
    emit_region_of(matcher, if_else(op), leaf->otherwise);
    return finish_op(matcher, op);
}

static Value *emit_decision(Matcher *matcher, const Decision *decision)
{
    if (!decision)
        return emit_poison(matcher->emitter, matcher->join.type);
    if (decision->arm)
        return emit_leaf(matcher, decision);
    if (decision->subject->type->kind == TY_NULLABLE)
        return emit_null_test(matcher, decision);
    return ty_is_primitive(decision->subject->type) ? emit_literal_test(matcher, decision)
                                                    : emit_variant_test(matcher, decision);
}

/* ---- One arm after another ---- */

/* Starts `condition && ...`, and moves into the right operand. */
static Op *begin_conjunction(Rewriter *rw, Value *condition)
{
    Op *op = build_if(rw, TYPES(condition->type), condition, true);
    rewriter_in_body(rw, if_else(op));
    build_yield(rw, VALUES(build_bool(rw, false)));
    rewriter_in_body(rw, if_then(op));
    return op;
}

static Value *end_conjunction(Matcher *matcher, Op *op, Value *right, size_t remembered)
{
    forget_since(matcher, remembered);
    return end_conditional(matcher->emitter, op, right);
}

static Value *has_tag(Matcher *matcher, Occurrence *occurrence, size_t tag)
{
    Rewriter *rw = matcher->rw;
    if (occurrence->type->kind == TY_NULLABLE) {
        Value *is_present = build_is_present(rw, value_of(matcher, occurrence));
        return tag == TAG_NON_NULL ? is_present : emit_not(matcher->emitter, is_present);
    }
    Value *found = build_tag(rw, address_of(matcher, occurrence));
    return build_cmpi(rw, CMPI_EQ, found, build_index(rw, (int64_t)tag));
}

static Value *emit_test(Matcher *matcher, const Pat *pattern, Occurrence *occurrence)
{
    Rewriter *rw = matcher->rw;
    if (pattern->kind == PAT_LITERAL)
        return equals_literal(matcher, pattern, occurrence);
    Op *op = pattern->kind == PAT_VARIANT
                 ? begin_conjunction(rw, has_tag(matcher, occurrence, pattern->tag))
                 : NULL;
    size_t remembered = matcher->remembered.count;
    Value *all = build_bool(rw, true);
    for (size_t i = 0; i < pattern->parts.count; i++) {
        if (pattern->parts.items[i]->kind != PAT_ANY)
            all = build_binary(rw, ARITH_ANDI, all,
                               emit_test(matcher, pattern->parts.items[i],
                                         part_of(matcher, occurrence, pattern, i)));
    }
    return op ? end_conjunction(matcher, op, all, remembered) : all;
}

static Value *emit_arm_applies(Matcher *matcher, const Arm *arm)
{
    Value *matches = emit_test(matcher, arm->pattern, &matcher->subject);
    if (!arm->guard)
        return matches;
    Op *op = begin_conjunction(matcher->rw, matches);
    size_t remembered = matcher->remembered.count;
    bind_names(matcher, arm->pattern, &matcher->subject);
    return end_conjunction(matcher, op, emit_expr(matcher->emitter, arm->guard), remembered);
}

/* First finds the number of the arm, and then switches on it. */
static Value *emit_in_sequence(Matcher *matcher)
{
    Rewriter *rw = matcher->rw;
    const Arm *arms = matcher->match->arms.items;
    size_t count = matcher->match->arms.count;
    Value *none = build_index(rw, (int64_t)count);
    Value *chosen = none;
    IntVec cases = {0};
    for (size_t i = 0; i < count; i++) {
        Op *op = begin_conjunction(rw, build_cmpi(rw, CMPI_EQ, chosen, none));
        Value *applies = end_conjunction(matcher, op, emit_arm_applies(matcher, &arms[i]), 0);
        chosen = build_select(rw, applies, build_index(rw, (int64_t)i), chosen);
        vec_push_in(matcher->emitter->arena, &cases, (int64_t)i);
    }
    Op *op = build_index_switch(rw, matcher->join.types, chosen, LIST_OF(IntList, cases));
    emit_region_of(matcher, op_body(op, 0), NULL);
    for (size_t i = 0; i < count; i++) {
        rewriter_in_body(rw, op_body(op, i + 1));
        bind_names(matcher, arms[i].pattern, &matcher->subject);
        join_yield(matcher->emitter, matcher->join, emit_arm_body(matcher, &arms[i]));
        forget_since(matcher, 0);
    }
    return finish_op(matcher, op);
}

Value *emit_match(Emitter *emitter, const Expr *match, bool is_tail)
{
    const Expr *subject = match->operands.items[0];
    Matcher matcher = {
        .emitter = emitter,
        .rw = &emitter->rw,
        .match = match,
        .subject = {.type = type_of(emitter, subject), .value = emit_expr(emitter, subject)},
        .join = join_for(emitter, type_of(emitter, match), is_tail),
        .is_tail = is_tail};
    TreeLimits limits = {DUPLICATION_ALLOWANCE / emitter->duplication,
                         emitter->tests_around > MAX_TESTS_AROUND ? 1 : DEEPEST_TREE};
    DecisionTree tree;
    if (!build_decision_tree(&emitter->program->types, match, &matcher.subject, limits, &tree))
        return emit_in_sequence(&matcher);
    matcher.copies = tree.copies;
    return emit_decision(&matcher, tree.root);
}
