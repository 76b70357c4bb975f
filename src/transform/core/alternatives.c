/* transform.alternatives, the one op that can roll back. A region works on detached copies of the
 * scope, so a failure leaves nothing to repair: the copies are thrown away. */
#include "transform/core/core.h"
#include "transform/interpreter/state.h"
#include "transform/interpreter/structure.h"
#include "transform/interpreter/syntax.h"

static bool parse_alternatives(Parser *parser, OpDraft *draft)
{
    OperandName scope;
    const Type *type;
    if (parser_at_prefix(parser, '%') &&
        !(parse_operand(parser, &scope) && parse_colon_type(parser, &type) &&
          resolve_operand(draft, scope, type)))
        return false;
    return parse_result_list(parser, draft) && parse_attr_dict_with_keyword(parser, draft) &&
           parse_bodies(parser, draft);
}

static void print_alternatives(Printer *printer, const Op *op)
{
    if (op->operand_count != 0) {
        print_text(printer, " ");
        print_value(printer, op_operand(op, 0));
        print_text(printer, " : ");
        print_type(printer, op_operand(op, 0)->type);
    }
    print_result_list(printer, op);
    print_attr_dict_with_keyword(printer, op, NULL);
    print_bodies(printer, op);
}

static bool verify_alternatives(const Op *op)
{
    if (!verify_possible_top_level(op))
        return false;
    for (size_t i = 0; i < op->region_count; i++) {
        const Block *body = op_body(op, i);
        if (body->arguments.count != 1 || handle_kind(block_argument(body, 0)->type) != HANDLE_OPS)
            return op_fail(op, "expects each region to have one argument, an operation handle");
        if (type_lists_equal(values_types(op_operands(body->last)), values_types(op_results(op))))
            continue;
        diag_note(op_error(op,
                           "expects terminator operands to have the same type as results of the "
                           "operation"),
                  op_place(body->last), "terminator");
        return false;
    }
    return true;
}

static Outcome check_scopes(Interp *interp, const Op *self, EntityList scopes)
{
    Map seen = {0};
    const char *problem = NULL;
    const Op *scope = NULL;
    for (size_t i = 0; i < scopes.count && !problem; i++) {
        scope = scopes.items[i].op;
        if (!map_add(&seen, scope))
            problem = "scopes must not overlap";
    }
    for (size_t i = 0; i < scopes.count && !problem; i++) {
        scope = scopes.items[i].op;
        for (const Op *parent = op_parent(scope); parent; parent = op_parent(parent))
            if (map_has(&seen, parent))
                problem = "scopes must not overlap";
        if (!op_has_trait(scope, ISOLATED))
            problem = "only isolated-from-above ops can be alternative scopes";
        if (holds_schedule(interp, scope))
            problem = "scope must not contain the transforms being applied";
    }
    map_free(&seen);
    if (!problem)
        return OUTCOME_SUCCESS;
    fail_definitely(interp, self, "%s", problem);
    failure_note(interp, op_place(scope), "scope");
    return OUTCOME_DEFINITE;
}

static void announce_copies(Interp *interp, const Op *original, const Op *copy)
{
    Op *twin = (Op *)copy;
    for (Op *op = (Op *)original; op && interp->states.count != 0;) {
        for (size_t i = 0; i < interp->states.count; i++) {
            HostState host = interp->states.items[i];
            if (host.kind->copied)
                host.kind->copied(host.state, op, twin);
        }
        op = op_next_preorder(op, original);
        twin = op_next_preorder(twin, copy);
    }
}

static EntityList begin_attempt(Interp *interp, EntityList scopes)
{
    for (size_t i = 0; i < interp->states.count; i++) {
        HostState host = interp->states.items[i];
        if (host.kind->attempt_begins)
            host.kind->attempt_begins(host.state);
    }
    analysis_track_references(&interp->analysis);
    Entity *copies = ARENA_ARRAY(interp_arena(interp), Entity, scopes.count);
    Rewriter *rw = interp_rewriter(interp);
    for (size_t i = 0; i < scopes.count; i++) {
        rw->block = NULL;
        rw->before = NULL;
        copies[i].op = rewriter_clone(rw, scopes.items[i].op, NULL);
        map_put(&interp->analysis.originals, copies[i].op, scopes.items[i].op);
        announce_copies(interp, scopes.items[i].op, copies[i].op);
    }
    return (EntityList){copies, scopes.count};
}

/* Others refer to the payload's root, like any detached op, by its address. So the op stays, and
 * takes over the contents of its copy. */
static void take_contents(Interp *interp, Op *original, Op *copy)
{
    Rewriter *rw = interp_rewriter(interp);
    for (size_t i = 0; i < original->region_count; i++) {
        Region *region = op_region(original, i);
        while (region->last)
            rewriter_erase_block(rw, region->last);
        rewriter_move_blocks(rw, op_region(copy, i), region, NULL);
    }
    NamedAttrList attrs = copy->attrs->entries;
    for (size_t i = 0; i < attrs.count; i++)
        rewriter_set_attr(rw, original, attrs.items[i].name, attrs.items[i].value);
    track_replacement(interp, copy, original);
    rewriter_erase_op(rw, copy);
}

static void keep_copy(Interp *interp, Op *original, Op *copy)
{
    if (!original->block || original == interp_payload(interp)) {
        take_contents(interp, original, copy);
        return;
    }
    Rewriter *rw = interp_rewriter(interp);
    rewriter_before(rw, original);
    rewriter_move(rw, copy);
    rewriter_replace_op(rw, original, op_results(copy));
}

static void end_attempt(Interp *interp, EntityList scopes, EntityList copies, bool is_kept)
{
    for (size_t i = 0; i < scopes.count; i++) {
        Op *copy = copies.items[i].op;
        map_remove(&interp->analysis.originals, copy);
        if (op_is_erased(copy))
            continue;
        if (is_kept)
            keep_copy(interp, scopes.items[i].op, copy);
        else
            rewriter_erase_op(interp_rewriter(interp), copy);
    }
    for (size_t i = 0; i < interp->states.count; i++) {
        HostState host = interp->states.items[i];
        if (host.kind->attempt_ends)
            host.kind->attempt_ends(host.state, is_kept);
    }
}

static Outcome apply_alternatives(Interp *interp, const Op *self)
{
    Entity payload = {.op = interp_payload(interp)};
    EntityList scopes =
        self->operand_count != 0 ? interp_operand(interp, self, 0) : (EntityList){&payload, 1};
    if (check_scopes(interp, self, scopes) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;

    for (size_t i = 0; i < self->region_count; i++) {
        uint64_t growth = interp->editor.growth;
        EntityList copies = begin_attempt(interp, scopes);
        Outcome outcome =
            run_body_for_results(interp, self, op_body(self, i), &copies, BODY_PROPAGATES);
        end_attempt(interp, scopes, copies, outcome == OUTCOME_SUCCESS);
        if (outcome != OUTCOME_SILENCEABLE)
            return outcome;
        interp->editor.growth = growth;
        silence_failure(interp, self);
    }
    return fail_silenceably(interp, self, "all alternatives failed");
}

#define OPS_FILE "transform/core/alternatives.def"
#include "ir/define_ops.h"

const Dialect alternatives_extension = {TRANSFORM_EXTENSION, .ops = ops};
