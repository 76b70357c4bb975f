#include "rewrites/vector/hoisting.h"

#include "dialect/affine/affine.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "ir/interfaces/view.h"
#include "passes/licm.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/vector/parts.h"

typedef struct Hoister {
    LoopEditor *editor;
    Op *loop;           /* It is replaced each time that it comes to carry another value. */
    AccessVec accesses; /* Those of the loop as it was at first. */
    bool is_entered;    /* It provably runs at least once. */
    bool may_stop;      /* Something in it may end the program, perhaps to protect an access. */
} Hoister;

/* ---- The loop ---- */

static bool is_sequential_loop(const Op *op)
{
    return op_is(op, SCF_FOR) || op_is(op, AFFINE_FOR);
}

static IntPredicate entry_predicate(const Op *loop)
{
    return for_is_unsigned(loop) ? CMPI_ULT : CMPI_SLT;
}

static bool is_entered(Ranges *ranges, const Op *loop)
{
    if (op_is(loop, SCF_FOR))
        return ranges_prove(ranges, loop, entry_predicate(loop), for_lower(loop), for_upper(loop));
    AppliedMap lower = affine_lower_bound(loop, 0), upper = affine_upper_bound(loop, 0);
    Model model = model_at(ranges, loop);
    bool is_proved = true;
    for (size_t i = 0; i < lower.map.results.count; i++) {
        for (size_t k = 0; k < upper.map.results.count && is_proved; k++) {
            Linear from =
                model_index(&model, map_result(lower.map, i, lower.operands), ITERATION_SHARED);
            Linear to =
                model_index(&model, map_result(upper.map, k, upper.operands), ITERATION_SHARED);
            is_proved = model_proves_at_most(&model, linear_offset(from, 1), to);
        }
    }
    model_free(&model);
    return is_proved;
}

static Hoister hoister_for(LoopEditor *editor, Op *loop)
{
    Hoister hoister = {editor, loop, .is_entered = is_entered(editor_ranges(editor), loop)};
    collect_buffer_accesses(editor->analysis, loop, loop, &hoister.accesses);
    for (size_t i = 0; i < hoister.accesses.count; i++)
        hoister.may_stop |= hoister.accesses.items[i].kind >= ACCESS_PANIC;
    return hoister;
}

/* Puts an scf.for under the test that it runs, so that what leaves it stays under that test. */
static void ensure_entered(Hoister *hoister)
{
    Rewriter *rw = hoister->editor->rw;
    Op *loop = hoister->loop;
    if (hoister->is_entered)
        return;
    rewriter_before(rw, loop);
    Value *runs = build_cmpi(rw, entry_predicate(loop), for_lower(loop), for_upper(loop));
    build_if_around(rw, loop, runs);
    if (loop->result_count != 0)
        build_yield(rw, for_inits(loop));
    hoister->is_entered = true;
}

/* Makes the loop carry one more value, which the body yields as `next`. */
static CarriedValue add_carried(Hoister *hoister, Value *initial, Value *next)
{
    Rewriter *rw = hoister->editor->rw;
    Op *loop = hoister->loop;
    const char *name = op_is(loop, SCF_FOR) ? "initArgs" : "inits";
    ValueVec values = {0};
    values_append(&values, op_named_operands(loop, name));
    vec_push(&values, initial);
    rewriter_before(rw, loop);
    Op *wider = rebuild_with_results(rw, loop, values_types(VALUES_IN(values)));
    rewriter_splice_operands(rw, wider, name, VALUES_IN(values));
    Block *body = op_body(wider, 0);
    rewriter_add_argument(rw, body, initial->type);
    values.count = 0;
    values_append(&values, op_operands(body->last));
    vec_push(&values, next);
    rewriter_set_operands(rw, body->last, VALUES_IN(values));
    vec_free(&values);
    rewriter_replace_op(rw, loop, values_slice(op_results(wider), 0, loop->result_count));
    hoister->loop = wider;
    return loop_carried_value(wider, wider->result_count - 1);
}

/* ---- What both kinds of pairs need ---- */

static bool has_invariant_operands(const Op *op, size_t first, const Op *loop)
{
    for (size_t i = first; i < op->operand_count; i++)
        if (value_is_inside(op_operand(op, i), loop))
            return false;
    return true;
}

/* Whether a lane of the operand affects only the same lane of the result. */
static bool keeps_lanes_apart(const Use *use)
{
    const Op *op = use->op;
    if (op_is(op, VECTOR_CONTRACT) || op_is(op, VECTOR_OUTERPRODUCT))
        return use_index(use) == 2;
    if (op_is(op, VECTOR_MULTI_REDUCTION))
        return use_index(use) == 1;
    if (!op->info->dialect)
        return lane_count(use->value->type) == 1;
    return op_has_trait(op, ELEMENTWISE) && op_is_pure(op);
}

static bool only_feeds_lanes_of(const Value *value, const Op *write, Map *seen)
{
    if (!map_add(seen, value))
        return true;
    FOR_EACH_USE (use, value) {
        CarriedValue carried;
        if (use->op == write)
            continue;
        if (find_carried_by_use(use, &carried)) {
            if (value_owner(carried.result) == op_parent(write) ||
                !only_feeds_lanes_of(carried.current, write, seen) ||
                !only_feeds_lanes_of(carried.result, write, seen))
                return false;
        } else if (use->op->result_count != 1 || !keeps_lanes_apart(use) ||
                   !only_feeds_lanes_of(op_result(use->op, 0), write, seen)) {
            return false;
        }
    }
    return true;
}

/* Each read pads the lanes that are masked off or out of bounds anew, but a carried vector keeps
 * what was computed in them. So nothing may depend on those lanes. */
static bool can_carry_lanes(const Op *take, const Op *put)
{
    if (!op_is_transfer(take))
        return true;
    Transfer read = op_transfer(take);
    if ((transfer_is_in_bounds(&read) && !read.mask) ||
        attr_is_poison(value_constant(read.padding)))
        return true;
    bool fits = !read.mask && read.vector->flags == 0;
    for (size_t i = 0; i < transfer_rank(&read) && fits; i++) {
        size_t dim = (size_t)transfer_base_dimension(&read, i);
        int64_t start, extent = read.base->type->shape.items[dim];
        fits = extent != DYNAMIC && value_constant_int(values_at(read.indices, dim), &start) &&
               start <= extent - read.vector->shape.items[i];
    }
    Map seen = {0};
    bool can = fits || only_feeds_lanes_of(op_result(take, 0), put, &seen);
    map_free(&seen);
    return can;
}

/* How an op that takes a part can come to run before the loop. */
typedef enum Exit {
    EXIT_NONE,
    EXIT_FREE,
    EXIT_IF_ENTERED,
} Exit;

static Exit find_exit(const Hoister *hoister, const Op *op, const Value *whole)
{
    if (hoister->editor->checks == CHECKS_OFF || (hoister->is_entered && !hoister->may_stop) ||
        part_is_safe_at(editor_ranges(hoister->editor), op, whole, hoister->loop))
        return EXIT_FREE;
    return !hoister->may_stop && op_is(hoister->loop, SCF_FOR) ? EXIT_IF_ENTERED : EXIT_NONE;
}

/* The write must be harmless too, as it may declare more to be in bounds than the read. */
static Exit find_pair_exit(const Hoister *hoister, const Op *take, const Op *put,
                           const Value *whole)
{
    Exit exit = find_exit(hoister, take, whole);
    return exit == EXIT_FREE ? find_exit(hoister, put, whole) : exit;
}

static void move_before_loop(Hoister *hoister, Op *op, Exit exit)
{
    if (exit == EXIT_IF_ENTERED)
        ensure_entered(hoister);
    rewriter_before(hoister->editor->rw, hoister->loop);
    rewriter_move(hoister->editor->rw, op);
}

static void carry_part(Hoister *hoister, Op *take, Op *put, Exit exit)
{
    Rewriter *rw = hoister->editor->rw;
    Value *part = op_result(take, 0);
    move_before_loop(hoister, take, exit);
    CarriedValue carried = add_carried(hoister, part, op_operand(put, 0));
    for (Use *use = part->first_use, *next; use; use = next) {
        next = use->next;
        if (use->op != hoister->loop)
            rewriter_set_operand(rw, use->op, use_index(use), carried.current);
    }
    rewriter_after(rw, hoister->loop);
    rewriter_move(rw, put);
    rewriter_set_operand(rw, put, 0, carried.result);
}

/* ---- Parts of carried tensors ---- */

/* Lists the ops that address a carried tensor on its way through the body, inner loops included.
 * Fails unless it goes straight to the yield, and nothing else uses it. */
static bool trace_tensor(CarriedValue carried, OpVec *users)
{
    for (const Value *value = carried.current, *next; value; value = next) {
        next = NULL;
        if (value == carried.next)
            return value_has_one_use(value);
        FOR_EACH_USE (use, value) {
            Op *user = use->op;
            CarriedValue inner;
            bool is_nested = is_sequential_loop(user) && find_carried_by_use(use, &inner);
            if (is_nested ? !trace_tensor(inner, users)
                          : !(op_takes_part(user) || op_puts_part(user)) ||
                                use_index(use) != whole_position(user))
                return false;
            if (!is_nested)
                vec_push(users, user);
            if (op_takes_part(user))
                continue;
            if (next)
                return false;
            next = is_nested ? inner.result : op_result(user, 0);
        }
    }
    return false;
}

/* The first op from `users[start]` on that takes the same part in every iteration, and the same as
 * that one addresses; or SIZE_MAX. */
static size_t find_taker(const Hoister *hoister, const OpVec *users, size_t start)
{
    for (size_t i = start; i < users->count; i++) {
        const Op *op = users->items[i];
        if (op_takes_part(op) && op_parent(op) == hoister->loop &&
            parts_are_same(op, users->items[start]) && has_invariant_operands(op, 1, hoister->loop))
            return i;
    }
    return SIZE_MAX;
}

/* The op that puts back what `users[taken]` takes, if no other op touches those elements. */
static Op *find_partner(const Hoister *hoister, const OpVec *users, size_t taken)
{
    const Op *take = users->items[taken];
    Op *put = NULL;
    for (size_t i = 0; i < users->count && !put; i++) {
        Op *other = users->items[i];
        /* The list follows the tensor, so a put before `take` has changed what it takes. */
        if (op_puts_part(other) && other->block == take->block && parts_are_same(take, other) &&
            (i > taken || part_whole(other) == part_whole(take)))
            put = other;
    }
    for (size_t i = 0; i < users->count && put; i++)
        if (i != taken && users->items[i] != put &&
            !parts_are_disjoint(editor_ranges(hoister->editor), take, users->items[i]))
            return NULL;
    return put;
}

static void hoist_subset(Hoister *hoister, size_t index, Op *take, Op *put)
{
    Rewriter *rw = hoister->editor->rw;
    Value *initial = loop_carried_value(hoister->loop, index).initial;
    Exit exit = find_pair_exit(hoister, take, put, initial);
    if (exit == EXIT_NONE || !has_invariant_operands(put, 2, hoister->loop) ||
        !can_carry_lanes(take, put))
        return;
    rewriter_replace_uses(rw, op_result(put, 0), part_whole(put));
    rewriter_set_operand(rw, take, 0, initial);
    carry_part(hoister, take, put, exit);
    Value *whole = op_result(hoister->loop, index);
    rewriter_replace_uses(rw, whole, op_result(put, 0));
    rewriter_set_operand(rw, put, 1, whole);
}

void hoist_subsets(LoopEditor *editor, Op *loop)
{
    if (!is_sequential_loop(loop) || loop->result_count == 0)
        return;
    Hoister hoister = hoister_for(editor, loop);
    OpVec users = {0};
    /* A part that is now carried gets its turn too. */
    for (size_t index = 0; index < hoister.loop->result_count; index++) {
        users.count = 0;
        if (!trace_tensor(loop_carried_value(hoister.loop, index), &users))
            continue;
        for (size_t i = 0; i < users.count; i++) {
            size_t taken = find_taker(&hoister, &users, i);
            Op *put = taken != SIZE_MAX ? find_partner(&hoister, &users, taken) : NULL;
            if (put)
                hoist_subset(&hoister, index, users.items[taken], put);
        }
    }
    vec_free(&users);
    vec_free(&hoister.accesses);
}

/* ---- Transfers on buffers ---- */

static Op *find_write_back(const Op *read)
{
    FOR_EACH_USE (use, part_whole(read))
        if (op_is(use->op, VECTOR_TRANSFER_WRITE) && use->op->block == read->block &&
            op_is_before(read, use->op) && parts_are_same(read, use->op))
            return use->op;
    return NULL;
}

/* Whether nothing else in the loop can tell that the read, and the write if there is one, have
 * left it. That may take conditions. */
static bool is_undisturbed(const Hoister *hoister, const Op *read, const Op *write)
{
    LoopEditor *editor = hoister->editor;
    Access own = transfer_access(editor->analysis, write ? write : read, hoister->loop);
    for (size_t i = 0; i < hoister->accesses.count; i++) {
        const Access *other = &hoister->accesses.items[i];
        if (other->op == read || other->op == write || !op_contains(hoister->loop, other->op))
            continue;
        /* As in MLIR, a read does not pass a copy from its buffer. */
        if (op_is(other->op, MEMREF_COPY) && op_operand(other->op, 0) == part_whole(read))
            return false;
        Assumption assumption;
        Aliasing aliasing = accesses_interfere(editor->analysis, &own, other, &assumption);
        if (aliasing == ALIAS_UNLESS_DISTINCT
                ? editor->checks != CHECKS_OFF &&
                      !assume_no_overlap(editor, &own.origins, &other->origins, &assumption)
                : aliasing == ALIAS_MAY &&
                      !(write && transfers_are_apart(editor_ranges(editor), read, other->op)))
            return false;
    }
    return true;
}

/* As in MLIR, an accumulator stays where it is if its buffer is a view or has one. */
static bool involves_view(const Op *transfer)
{
    FOR_EACH_USE (use, part_whole(transfer))
        if (op_is_view(use->op))
            return true;
    const Op *source = value_op(part_whole(transfer));
    return source && op_is_view(source) && !op_is(source, MEMREF_ASSUME_ALIGNMENT);
}

/* MLIR does not follow a vector through a vector.mask to its write. */
static bool feeds_masked_op(const Op *read)
{
    FOR_EACH_USE (use, op_result(read, 0))
        if (!masking_op(use->op))
            return false;
    return value_is_used(op_result(read, 0));
}

/* Returns whether the loop has come to carry the vector. */
static bool hoist_transfer(Hoister *hoister, Op *read)
{
    LoopEditor *editor = hoister->editor;
    Op *write = find_write_back(read);
    if (write &&
        (involves_view(read) || feeds_masked_op(read) ||
         !has_invariant_operands(write, 1, hoister->loop) || !can_carry_lanes(read, write)))
        return false;
    Exit exit = find_pair_exit(hoister, read, write ? write : read, part_whole(read));
    size_t condition_count = editor->conditions.count;
    if (exit == EXIT_NONE || !is_undisturbed(hoister, read, write)) {
        editor->conditions.count = condition_count;
        return false;
    }
    keep_as_written(editor, hoister->loop, hoister->loop);
    if (write)
        carry_part(hoister, read, write, exit);
    else
        move_before_loop(hoister, read, exit);
    return write != NULL;
}

static OpVec loops_in(const Op *root)
{
    OpVec loops = {0};
    FOR_EACH_OP_POSTORDER (op, root)
        if (is_sequential_loop(op))
            vec_push(&loops, op);
    return loops;
}

/* Passes over the reads in `settled`, and adds those that it moves. Returns whether the loop has
 * come to carry a vector. */
static bool hoist_transfers_from(Hoister *hoister, Map *settled)
{
    bool carries = false;
    for (Op *op = op_body(hoister->loop, 0)->first, *previous = NULL; op;) {
        if (op_is(op, VECTOR_TRANSFER_READ) && type_is_memref(part_whole(op)->type) &&
            has_invariant_operands(op, 0, hoister->loop) && !map_has(settled, op))
            carries |= hoist_transfer(hoister, op);
        if (op_parent(op) == hoister->loop)
            previous = op;
        else
            map_add(settled, op);
        op = previous ? previous->next : op_body(hoister->loop, 0)->first;
    }
    return carries;
}

void hoist_transfers(LoopEditor *editor, Op *function, bool only_if_entered)
{
    hoist_all_invariants(editor->rw, function);
    OpVec loops = loops_in(function);
    Map settled = {0};
    bool has_carried = false;
    for (size_t i = 0; i < loops.count; i++) {
        hoist_invariants(editor->rw, loops.items[i]);
        Hoister hoister = hoister_for(editor, loops.items[i]);
        if ((hoister.is_entered || !only_if_entered) && hoist_transfers_from(&hoister, &settled)) {
            hoist_invariants(editor->rw, hoister.loop);
            has_carried = true;
        }
        /* As in MLIR, a read leaves just one loop, unless some loop has come to carry a vector. */
        if (has_carried)
            map_clear(&settled);
        vec_free(&hoister.accesses);
    }
    map_free(&settled);
    vec_free(&loops);
}

/* ---- Broadcasts ---- */

/* A loop that does not run yields its initial vector, which need not be a broadcast. */
static void hoist_broadcast(Hoister *hoister, size_t index)
{
    Rewriter *rw = hoister->editor->rw;
    Op *loop = hoister->loop;
    CarriedValue carried = loop_carried_value(loop, index);
    if (!value_has_one_use(carried.current))
        return;
    Op *extract = carried.current->first_use->op;
    Op *broadcast = value_op_if(carried.next, VECTOR_BROADCAST);
    if (!op_is(extract, VECTOR_EXTRACT) || !broadcast ||
        op_operand(broadcast, 0)->type != op_result_type(extract) ||
        !has_invariant_operands(extract, 1, loop))
        return;
    const Op *spread = value_op_if(carried.initial, VECTOR_BROADCAST);
    bool starts_alike = spread && op_operand(spread, 0)->type == op_result_type(extract) &&
                        extract->operand_count == 1;
    move_before_loop(hoister, extract,
                     starts_alike || hoister->editor->checks == CHECKS_OFF ? EXIT_FREE
                                                                           : EXIT_IF_ENTERED);
    const Type *wide = carried.result->type, *narrow = op_result_type(extract);
    rewriter_set_operand(rw, extract, 0, carried.initial);
    rewriter_set_type(rw, carried.current, narrow);
    rewriter_replace_uses(rw, op_result(extract, 0), carried.current);
    rewriter_set_operand(rw, loop, FOR_CONTROL_OPERANDS + index, op_result(extract, 0));
    rewriter_set_operand(rw, for_yield(loop), index, op_operand(broadcast, 0));
    rewriter_after(rw, loop);
    Value *result = build_broadcast(rw, wide, carried.result);
    rewriter_replace_uses(rw, carried.result, result);
    rewriter_set_type(rw, carried.result, narrow);
    rewriter_set_operand(rw, value_op(result), 0, carried.result);
    if (op_is_dead(broadcast))
        rewriter_erase_op(rw, broadcast);
}

void hoist_broadcasts(LoopEditor *editor, Op *root)
{
    OpVec loops = loops_in(root);
    for (size_t i = 0; i < loops.count; i++) {
        Op *loop = loops.items[i];
        hoist_invariants(editor->rw, loop);
        if (!op_is(loop, SCF_FOR))
            continue;
        Hoister hoister = {editor, loop, .is_entered = is_entered(editor_ranges(editor), loop)};
        for (size_t index = 0; index < loop->result_count; index++)
            hoist_broadcast(&hoister, index);
    }
    vec_free(&loops);
}
