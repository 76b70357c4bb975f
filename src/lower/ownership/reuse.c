/* Token reuse: the memory of a box that dies goes to a later constructor of the same size.
 *
 * A release that has a taker yields a token, which is null if the box was shared. The token is
 * consumed once on every path: by a constructor, or at the top of a branch that has none. */
#include "lower/ownership/parts.h"
#include "lower/ownership/passes.h"

enum {
    /* How many ops one donor may look at: in one block, and over all the branches that it tries. */
    SEARCH_BUDGET = 4000,
    TOTAL_BUDGET = 10 * SEARCH_BUDGET,
};

typedef struct Donor {
    Rewriter *rw;
    Op *release;
    Value *box;
    size_t tag;
    Extent extent;
    /* The enclosing function and its TRMC twin. NULL if the token may live across any call. */
    const char *function, *twin;
    int budget, spent;
} Donor;

/* `enclosing` names either the function or its twin. */
static void name_recursion(Donor *donor, const char *enclosing)
{
    Str function = str(enclosing);
    function.length -= str_ends_with(function, TRMC_SUFFIX) ? strlen(TRMC_SUFFIX) : 0;
    donor->function = context_intern(donor->rw->context, function);
    Text twin = {0};
    text_append(&twin, donor->function);
    text_append(&twin, TRMC_SUFFIX);
    donor->twin = context_intern(donor->rw->context, str(text_string(&twin)));
    text_free(&twin);
}

/* Waiting across a recursive call keeps one dead box for each frame, so it has to be asked for. */
static bool ends_the_wait(Donor *donor, const Op *op)
{
    FOR_EACH_NESTED_OP (nested, op) {
        if (--donor->budget < 0 || ++donor->spent > TOTAL_BUDGET ||
            op_calls(nested, donor->function) || op_calls(nested, donor->twin))
            return true;
    }
    return false;
}

static bool can_take(const Donor *donor, const Op *op)
{
    if (!op_creates_fields(op) || op_named_operand(op, "token") || op_named_operand(op, "region"))
        return false;
    Extent extent = box_extent(op_result(op, 0)->type, op_case_tag(op));
    return extent.size == donor->extent.size && extent.alignment == donor->extent.alignment;
}

/* Appends the fields that the donor's memory already holds. */
static void find_kept_fields(const Donor *donor, const Op *create, IntVec *kept)
{
    Values fields = op_named_operands(create, "fields");
    for (size_t i = 0; i < fields.count; i++) {
        FieldSource origin = value_field_source(values_at(fields, i));
        if (values_are_same(origin.whole, donor->box) && origin.tag == donor->tag &&
            field_offset(donor->box->type, origin.tag, origin.index) ==
                field_offset(op_result(create, 0)->type, op_case_tag(create), i))
            vec_push(kept, (int64_t)i);
    }
}

static bool keeps_tag(const Donor *donor, const Op *create)
{
    return op_is(create, REUSSIR_RC_CREATE_VARIANT) &&
           op_result(create, 0)->type == donor->box->type && op_case_tag(create) == donor->tag;
}

static Value *token_of(Donor *donor)
{
    if (donor->release->result_count == 0) {
        Rewriter *rw = donor->rw;
        Op *old = donor->release;
        const Type *token = token_type(rw->context, donor->extent.alignment, donor->extent.size);
        rewriter_before(rw, old);
        donor->release = build_op(rw, REUSSIR_RC_DEC, .operands = op_operands(old),
                                  .results = TYPES(nullable_type(token)), .dictionary = old->attrs);
        rewriter_erase_op(rw, old);
    }
    return op_result(donor->release, 0);
}

/* Of the constructors from `first` on in its block, the one that keeps the most fields. */
static Op *find_best_taker(Donor *donor, Op *first)
{
    Op *best = NULL;
    size_t most_kept = 0;
    IntVec kept = {0};
    for (Op *op = first; op && !ends_the_wait(donor, op); op = op->next) {
        if (!can_take(donor, op))
            continue;
        kept.count = 0;
        find_kept_fields(donor, op, &kept);
        if (!best || kept.count > most_kept) {
            best = op;
            most_kept = kept.count;
        }
    }
    vec_free(&kept);
    return best;
}

static void give(Donor *donor, Op *create)
{
    IntVec kept = {0};
    find_kept_fields(donor, create, &kept);
    rewriter_splice_operands(donor->rw, create, "token", VALUES(token_of(donor)));
    if (keeps_tag(donor, create))
        rewriter_set_attr(donor->rw, create, "skipTag", attr_unit(donor->rw->context));
    if (kept.count > 0)
        rewriter_set_attr(donor->rw, create, "skipFields",
                          attr_int_array(donor->rw->context, 64, LIST_OF(IntList, kept)));
    vec_free(&kept);
}

static bool offer(Donor *donor, Op *first);

static bool offer_to_branches(Donor *donor, Op *branch)
{
    BlockVec declined = {0};
    for (size_t i = 0; i < branch->region_count; i++) {
        if (!offer(donor, op_body(branch, i)->first))
            vec_push(&declined, op_body(branch, i));
    }
    bool is_taken = declined.count < branch->region_count;
    for (size_t i = 0; is_taken && i < declined.count; i++) {
        Value *token = token_of(donor);
        rewriter_before(donor->rw, declined.items[i]->first);
        build_op(donor->rw, REUSSIR_TOKEN_FREE, .operands = VALUES(token));
    }
    vec_free(&declined);
    return is_taken;
}

/* Returns whether the token is now consumed on every path from `first` to the end of its block. */
static bool offer(Donor *donor, Op *first)
{
    donor->budget = SEARCH_BUDGET;
    Op *taker = find_best_taker(donor, first);
    if (taker) {
        give(donor, taker);
        return true;
    }
    int budget = SEARCH_BUDGET;
    for (Op *op = first; op; op = op->next) {
        if (op_is_branch(op) && offer_to_branches(donor, op))
            return true;
        donor->budget = budget;
        if (ends_the_wait(donor, op))
            break;
        budget = donor->budget;
    }
    return false;
}

static void find_taker(Rewriter *rw, Op *release, bool waits_across_calls)
{
    if (!op_has_attr(release, "boundMembers") || release->result_count > 0)
        return;
    const Op *function = op_enclosing_with_trait(release, FUNCTION_LIKE);
    Donor donor = {.rw = rw,
                   .release = release,
                   .box = op_operand(release, 0),
                   .tag = (size_t)op_int_attr(release, "destructureTag")};
    donor.extent = box_extent(donor.box->type, donor.tag);
    if (function && !waits_across_calls)
        name_recursion(&donor, symbol_name(function));
    offer(&donor, release->next);
}

static void reuse_before_calls(Rewriter *rw, Op *release)
{
    find_taker(rw, release, false);
}

static void reuse_across_calls(Rewriter *rw, Op *release)
{
    find_taker(rw, release, true);
}

static bool reuse_tokens(PassRun *run)
{
    bool waits = reussir_settings(run->context)->reuse_across_call || pass_flag(run, "across-call");
    rewrite_each(run->rw, run->root, REUSSIR_RC_DEC,
                 waits ? reuse_across_calls : reuse_before_calls);
    return true;
}

const Pass reuse_tokens_pass = {
    .name = "reussir-reuse-tokens",
    .summary = "Hands the memory of each destructured box to a later constructor of its size.",
    .options =
        (const PassOption[]){
            {"across-call", OPTION_FLAG, NULL, "Let it wait across recursive calls too."}, {0}},
    .run = reuse_tokens,
};
