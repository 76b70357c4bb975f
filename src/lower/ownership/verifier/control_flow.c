/* What branches and loops do to the demand. Wherever paths part, their demands have to agree. */
#include "analysis/branches.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "lower/ownership/verifier/walk.h"

/* Frees `other`. */
static void meet(Walk *walk, const Op *op, Demand *demand, Demand other)
{
    const PlaceNode *conflict = demand_meet(demand, &other).conflict;
    if (conflict)
        report_fault(walk, op, conflict,
                     op_has_trait(op, LOOP_LIKE)
                         ? "changes a box's reference count from one trip to the next"
                         : "releases a box more often on one path than on another");
    demand_free(&other);
}

/* `receivers` get what the block yields. */
static Demand walk_block(Walk *walk, const Block *block, Values receivers, const Demand *after)
{
    Demand demand = demand_copy(after);
    if (block && demand.returns) {
        pass_values(walk, op_operands(block->last), receivers, &demand);
        walk_ops(walk, block, &demand);
    }
    return demand;
}

/* ---- Branches ---- */

void assume_tags(Walk *walk, PlaceNode *variant, IntList tags, bool is_among, Demand *demand)
{
    if (!variant)
        return;
    bool is_boxed = variant != variant->root && type_is(variant->whole->type, REUSSIR_RC_TYPE);
    bool may_be_allocated = false;
    for (size_t tag = 0; tag < record_body(variant->type).members.count; tag++) {
        if (int_list_holds(tags, (int64_t)tag) == is_among)
            may_be_allocated |= !case_is_immediate(variant->type, tag);
        else if (!is_boxed)
            claim(walk, place_case(walk->places, variant, tag), ANY_REFERENCES, demand);
    }
    if (is_boxed && !may_be_allocated)
        claim(walk, variant->whole, ANY_REFERENCES, demand);
}

/* Adds what the branch has found out when it takes that region. */
static void assume_taken(Walk *walk, const Op *branch, size_t region, Demand *demand)
{
    const Value *subject = branch->operand_count > 0 ? op_operand(branch, 0) : NULL;
    const Op *test = subject ? value_op(subject) : NULL;
    if (op_is(branch, REUSSIR_RECORD_DISPATCH)) {
        assume_tags(walk, place_of(walk->places, subject),
                    op_attr(branch, "tagSets")->elements.items[region]->ints, true, demand);
    } else if (op_is(branch, SCF_INDEX_SWITCH) && op_is(test, REUSSIR_RECORD_TAG)) {
        IntList cases = op_ints_attr(branch, "cases");
        assume_tags(walk, place_of(walk->places, op_operand(test, 0)),
                    region == 0 ? cases : (IntList){&cases.items[region - 1], 1}, region != 0,
                    demand);
    } else if (op_is(branch, REUSSIR_NULLABLE_DISPATCH) && region == 1) {
        claim(walk, place_of(walk->places, subject), ANY_REFERENCES, demand);
    } else if (op_is(test, REUSSIR_NULLABLE_CHECK) && region == 1) {
        claim(walk, place_of(walk->places, op_operand(test, 0)), ANY_REFERENCES, demand);
    }
}

static bool contradicts_flag(const Walk *walk, const Block *block)
{
    return walk->flag && block &&
           truth_through(block, walk->flag) == (walk->flag_holds ? TRUTH_NEVER : TRUTH_ALWAYS);
}

static void walk_branch(Walk *walk, const Op *branch, Demand *demand)
{
    Demand before = {0};
    for (size_t i = 0; i < branch->region_count; i++) {
        if (contradicts_flag(walk, op_body(branch, i)))
            continue;
        Demand after = demand_copy(demand);
        assume_taken(walk, branch, i, &after);
        meet(walk, branch, &before,
             walk_block(walk, op_body(branch, i), op_results(branch), &after));
        demand_free(&after);
    }
    demand_free(demand);
    *demand = before;
    if (op_is(branch, REUSSIR_RECORD_DISPATCH))
        record_uses(walk, branch, op_operands(branch), demand);
}

/* ---- Loops ---- */

/* Adds `demand` to what earlier walks found at the start of a trip, and returns all that is known.
 */
static const Demand *learn_head(Walk *walk, const Op *loop, const Demand *demand)
{
    Conventions *conventions = walk->conventions;
    Demand *head = map_get(&conventions->loop_heads, loop);
    if (!head) {
        head = ARENA_NEW(&walk->places->arena, Demand);
        map_put(&conventions->loop_heads, loop, head);
        vec_push(&conventions->owned, head);
    }
    walk->has_learned |= demand_meet(head, demand).has_changed;
    return head;
}

/* Each time round, it takes the ways through the first region that lead to one of the two exits. */
static void walk_while_head(Walk *walk, const Op *loop, bool goes_on, Demand *demand)
{
    const Value *outer_flag = walk->flag;
    bool outer_holds = walk->flag_holds;
    walk->flag = op_operand(while_before(loop)->last, 0);
    walk->flag_holds = goes_on;
    if (contradicts_flag(walk, while_before(loop)))
        demand_free(demand);
    const Op *test = value_op_if(walk->flag, REUSSIR_NULLABLE_CHECK);
    if (test && !goes_on)
        claim(walk, place_of(walk->places, op_operand(test, 0)), ANY_REFERENCES, demand);
    walk_ops(walk, while_before(loop), demand);
    walk->flag = outer_flag;
    walk->flag_holds = outer_holds;
}

static void walk_while(Walk *walk, const Op *loop, Demand *demand)
{
    Values carried = block_arguments(while_before(loop));
    walk_while_head(walk, loop, false, demand);
    Demand trip = walk_block(walk, while_after(loop), carried, learn_head(walk, loop, demand));
    walk_while_head(walk, loop, true, &trip);
    meet(walk, loop, demand, trip);
    learn_head(walk, loop, demand);
    pass_values(walk, op_operands(loop), carried, demand);
}

/* A parallel loop carries nothing that is reference-counted. */
static void walk_counted_loop(Walk *walk, const Op *loop, Demand *demand)
{
    bool is_for = op_is(loop, SCF_FOR);
    Values carried = is_for ? for_iter_args(loop) : NO_VALUES;
    if (is_for)
        pass_values(walk, carried, op_results(loop), demand);
    meet(walk, loop, demand,
         walk_block(walk, op_body(loop, 0), carried, learn_head(walk, loop, demand)));
    learn_head(walk, loop, demand);
    if (is_for)
        pass_values(walk, for_inits(loop), carried, demand);
}

/* ---- The rest ---- */

/* A region's result, or the array that a view was of, is a new value. */
static void walk_scope(Walk *walk, const Op *op, Demand *demand)
{
    const Block *body = op_body(op, 0);
    bool is_view = op_is(op, REUSSIR_ARRAY_WITH_UNIQUE_VIEW);
    if (!is_view)
        produce(walk, op, op_results(op), demand);
    consume(walk, body->last, op_operands(body->last), demand);
    walk_ops(walk, body, demand);
    if (is_view) {
        produce(walk, op, op_results(op), demand);
        check_late_uses(walk, op, demand);
        consume(walk, op, op_operands(op), demand);
    }
}

static bool runs_one_region(const Op *op)
{
    return op_is(op, SCF_IF) || op_is(op, SCF_INDEX_SWITCH) || op_is(op, SCF_EXECUTE_REGION) ||
           op_is(op, MEMREF_ALLOCA_SCOPE) || op_is(op, REUSSIR_RECORD_DISPATCH) ||
           op_is(op, REUSSIR_NULLABLE_DISPATCH);
}

bool regions_can_be_walked(const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        if (op_region(op, i)->first != op_region(op, i)->last)
            return false;
    }
    if (op_is(op, REUSSIR_ARRAY_WITH_UNIQUE_VIEW))
        return op->result_count > 0 && op_body(op, 0)->last->operand_count == 0;
    return runs_one_region(op) || op_has_trait(op, LOOP_LIKE) || op_has_trait(op, ISOLATED) ||
           op_is(op, REUSSIR_REGION_RUN);
}

void walk_regions(Walk *walk, const Op *op, Demand *demand)
{
    if (runs_one_region(op))
        walk_branch(walk, op, demand);
    else if (op_is(op, SCF_WHILE))
        walk_while(walk, op, demand);
    else if (op_has_trait(op, LOOP_LIKE))
        walk_counted_loop(walk, op, demand);
    else
        walk_scope(walk, op, demand);
}

Demand walk_function(Walk *walk)
{
    const Block *body = op_body(walk->summary->function, 0);
    Demand demand = {.returns = true};
    consume(walk, body->last, op_operands(body->last), &demand);
    walk_ops(walk, body, &demand);
    vec_free(&demand.late_uses);
    return demand;
}
