/* Functions in a cycle of tail calls become one function, in which those calls are branches.
 *
 * A back end makes a jump of a tail call only if it optimizes, and if the arguments and results fit
 * in registers. This works at every level, for every signature, and through any C compiler.
 *
 * The merged function takes the number of the member to start at, and then the arguments. Each
 * member stays, as a call of it. A call of a closure compares the code with each member that it may
 * be, and stays a call if it is none of them. */
#include "dialect/cf/cf.h"
#include "dialect/llvm/llvm.h"
#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "ir/builtin.h"
#include "lower/ownership/passes.h"
#include "lower/ownership/tail_cycles.h"
#include "passes/scf_to_cf.h"
#include "passes/simplify_blocks.h"

enum {
    MAX_COMPARISONS = 8,    /* Beyond this, an indirect jump is faster. */
    ARGUMENT_REGISTERS = 6, /* The fewest that any target has. */
};

/* ---- Which functions ---- */

/* Whether nothing but its body says what the function does. */
static bool has_plain_attrs(const Op *function)
{
    NamedAttrList attrs = op_discardable_attrs(function)->entries;
    for (size_t i = 0; i < attrs.count; i++) {
        NamedAttr attr = attrs.items[i];
        if (attr.value->def != &llvm_linkage_attr && strcmp(attr.name, TRANSFORM_ANCHOR_ATTR) != 0)
            return false;
    }
    return !op_has_attr(function, "arg_attrs") && !op_has_attr(function, "res_attrs");
}

/* An alloca would be made anew on each round. Code that destroys boxes bounds its own depth. */
static bool is_eligible(const Op *function)
{
    FOR_EACH_NESTED_OP (op, function) {
        if (op_is(op, MEMREF_ALLOCA) || op_is(op, LLVM_ALLOCA) || op_is(op, REUSSIR_RC_DROP_LATER))
            return false;
    }
    return has_plain_attrs(function) && !llvm_is_replaceable(function);
}

static bool are_words(TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = types.items[i];
        if (type_is(type, REUSSIR_RECORD_TYPE) || type_is(type, REUSSIR_STR_TYPE))
            return false;
    }
    return true;
}

static bool fits_registers(TailNodes cycle)
{
    for (size_t i = 0; i < cycle.count; i++) {
        const Type *type =
            cycle.items[i]->function ? function_type(cycle.items[i]->function) : NULL;
        if (type && (type->members.count > ARGUMENT_REGISTERS || !are_words(type->members) ||
                     !are_words(type->results)))
            return false;
    }
    return true;
}

static size_t count_in_cycle(const TailNode *node)
{
    size_t count = 0;
    for (size_t i = 0; i < node->successors.count; i++)
        count += node->successors.items[i]->vertex.component == node->vertex.component;
    return count;
}

/* Whether an optimizing back end will jump at every call, and a call may lead to many closures. */
static bool is_better_left(TailNodes cycle)
{
    bool is_wide = false;
    for (size_t i = 0; i < cycle.count; i++)
        is_wide |= !cycle.items[i]->function && count_in_cycle(cycle.items[i]) > MAX_COMPARISONS;
    return is_wide && fits_registers(cycle);
}

/* ---- The merged function ---- */

typedef struct Member {
    TailNode *node;
    Block *entry;
    IntVec slots; /* For each parameter, its position among the merged function's. */
} Member;

typedef struct Merger {
    Rewriter *rw;
    const TailGraph *graph;
    Arena arena;
    VEC(Member *) members;
    Map member_of_node;
    TypeVec inputs;
    Op *merged;
} Merger;

/* Members share the parameters of one type. */
static int64_t find_slot(Merger *merger, const Member *member, const Type *type)
{
    for (size_t i = 1; i < merger->inputs.count; i++) {
        if (merger->inputs.items[i] == type &&
            !int_list_holds(LIST_OF(IntList, member->slots), (int64_t)i))
            return (int64_t)i;
    }
    vec_push_in(&merger->arena, &merger->inputs, type);
    return (int64_t)merger->inputs.count - 1;
}

static void add_member(Merger *merger, TailNode *node)
{
    Member *member = ARENA_NEW(&merger->arena, Member);
    *member = (Member){node, .entry = op_body(node->function, 0)};
    TypeList parameters = function_type(node->function)->members;
    for (size_t i = 0; i < parameters.count; i++) {
        int64_t slot = find_slot(merger, member, parameters.items[i]);
        vec_push_in(&merger->arena, &member->slots, slot);
    }
    vec_push_in(&merger->arena, &merger->members, member);
    map_put(&merger->member_of_node, node, member);
}

static Jump jump_to_member(Merger *merger, const Member *member)
{
    Value **arguments = ARENA_ARRAY(&merger->arena, Value *, member->slots.count);
    for (size_t i = 0; i < member->slots.count; i++)
        arguments[i] = block_argument(op_body(merger->merged, 0), (size_t)member->slots.items[i]);
    return (Jump){member->entry, values_of(arguments, member->slots.count)};
}

static void build_dispatch(Merger *merger)
{
    size_t count = merger->members.count;
    Jump *jumps = ARENA_ARRAY(&merger->arena, Jump, count);
    const Attr **numbers = ARENA_ARRAY(&merger->arena, const Attr *, count);
    for (size_t i = 0; i < count; i++) {
        jumps[i] = jump_to_member(merger, merger->members.items[i]);
        numbers[i] = attr_i32(merger->rw->context, (int32_t)i);
    }
    Block *entry = op_body(merger->merged, 0);
    rewriter_at_end(merger->rw, entry);
    if (count == 1)
        build_br(merger->rw, jumps[0].block, jumps[0].arguments);
    else
        build_switch(merger->rw, block_argument(entry, 0), jumps[count - 1],
                     (AttrList){numbers, count - 1}, jumps);
}

/* Moves the member's body into the merged function, and has it call that instead. */
static void move_body(Merger *merger, size_t number)
{
    Rewriter *rw = merger->rw;
    const Member *member = merger->members.items[number];
    Op *function = member->node->function;
    rewriter_move_blocks(rw, op_region(function, 0), op_region(merger->merged, 0), NULL);
    rw->location = function->location;
    Block *entry = build_entry_block(rw, function);
    Value **arguments = ARENA_ARRAY(&merger->arena, Value *, merger->inputs.count);
    arguments[0] = build_int(rw, merger->inputs.items[0], (int64_t)number);
    for (size_t i = 0; i < member->slots.count; i++)
        arguments[member->slots.items[i]] = block_argument(entry, i);
    for (size_t i = 0; i < merger->inputs.count; i++)
        arguments[i] = arguments[i] ? arguments[i] : build_poison(rw, merger->inputs.items[i]);
    build_return(
        rw, op_results(build_call(rw, symbol_name(merger->merged), function_type(function)->results,
                                  values_of(arguments, merger->inputs.count))));
}

/* ---- Calls become branches ---- */

static Value *build_address(Rewriter *rw, Value *function)
{
    return build_value(rw, BUILTIN_CAST, llvm_pointer_type(rw->context), VALUES(function));
}

/* Ends the block before the call, and returns the call's new block. */
static Block *split_before(Rewriter *rw, Op *call)
{
    Block *head = call->block, *rest = rewriter_split_block(rw, head, call);
    rewriter_at_end(rw, head);
    rw->location = call->location;
    return rest;
}

static void branch_if_callee_is(Rewriter *rw, Op *call, const Member *member)
{
    Block *rest = split_before(rw, call);
    Value *callee = op_operand(call, 0);
    Value *known = build_function_constant(rw, symbol_name(member->node->function), callee->type);
    Value *first = build_address(rw, callee), *second = build_address(rw, known);
    build_cond_br(rw, llvm_icmp(rw, CMPI_EQ, first, second),
                  (Jump){member->entry, call_arguments(call)}, (Jump){rest, NO_VALUES});
}

static void replace_call(Merger *merger, Op *call)
{
    const TailNode *target = tail_graph_target(merger->graph, call);
    const Member *member = target ? map_get(&merger->member_of_node, target) : NULL;
    if (member) {
        split_before(merger->rw, call);
        build_br(merger->rw, member->entry, op_operands(call));
    }
    for (size_t i = 0; target && !target->function && i < target->successors.count; i++) {
        member = map_get(&merger->member_of_node, target->successors.items[i]);
        if (member)
            branch_if_callee_is(merger->rw, call, member);
    }
}

static bool merge_cycle(Merger *merger, SymbolTables *symbols, TailNodes cycle)
{
    Rewriter *rw = merger->rw;
    vec_push_in(&merger->arena, &merger->inputs, type_integer(rw->context, 32));
    for (size_t i = 0; i < cycle.count; i++) {
        if (!cycle.items[i]->function)
            continue;
        if (!convert_scf_to_cf_where_allowed(rw, cycle.items[i]->function))
            return false;
        add_member(merger, cycle.items[i]);
    }
    Op *first = merger->members.items[0]->node->function;
    rw->location = first->location;
    merger->merged = begin_helper(rw, symbols, op_parent(first), symbol_name(first), ".cycle",
                                  type_function(rw->context, LIST_OF(TypeList, merger->inputs),
                                                function_type(first)->results));
    build_dispatch(merger);
    for (size_t i = 0; i < merger->members.count; i++)
        move_body(merger, i);
    for (size_t i = 0; i < merger->members.count; i++) {
        OpVec calls = merger->members.items[i]->node->calls;
        for (size_t j = 0; j < calls.count; j++)
            replace_call(merger, calls.items[j]);
    }
    erase_unreachable_blocks(rw, op_region(merger->merged, 0));
    return true;
}

static bool merge_tail_calls(PassRun *run)
{
    TailGraph graph = tail_graph_of(run->root, is_eligible);
    SymbolTables symbols = {0};
    bool succeeded = true;
    for (size_t i = 0; succeeded && i < graph.cycles.count; i++) {
        if (pass_flag(run, "optimized") && is_better_left(graph.cycles.items[i]))
            continue;
        Merger merger = {run->rw, .graph = &graph};
        succeeded = merge_cycle(&merger, &symbols, graph.cycles.items[i]);
        map_free(&merger.member_of_node);
        arena_free(&merger.arena);
    }
    symbol_tables_free(&symbols);
    tail_graph_free(&graph);
    return succeeded;
}

const Pass merge_tail_calls_pass = {
    .name = "reussir-merge-tail-calls",
    .summary = "Merges the functions in a cycle of tail calls, and makes those calls branches.",
    .anchor = "builtin.module",
    .options = (const PassOption[]){{"optimized", OPTION_FLAG, NULL,
                                     "Leave to the back end the calls of many small closures."},
                                    {0}},
    .run = merge_tail_calls,
};
