#include "transform/extensions/structured/predicates.h"

#include "dialect/linalg/classify.h"
#include "ir/effects.h"
#include "transform/core/positions.h"
#include "transform/interpreter/state.h"
#include "transform/interpreter/types.h"

static void add_int(Interp *interp, const Op *self, size_t result, int64_t value)
{
    interp_add(interp, op_result(self, result),
               (Entity){.param = attr_i64(interp_context(interp), value)});
}

/* ---- The body ---- */

static bool depends_on_inits(const Op *op, const Value *value, Map *seen)
{
    const Op *source = value_op(value);
    if (value_block(value) != structured_body(op) || !map_add(seen, value))
        return false;
    if (!source)
        return value->index >= structured_inputs(op).count;
    for (size_t i = 0; i < source->operand_count; i++)
        if (depends_on_inits(op, op_operand(source, i), seen))
            return true;
    return false;
}

/* Any binary op will do, if its other operand depends on no init. */
static bool reduces_into(const Op *op, int64_t init)
{
    Span inits = op_init_positions(op);
    if (init < 0 || (size_t)init >= inits.count)
        return false;
    const Value *element = structured_element(op, inits.start + (size_t)init);
    const Value *yielded = structured_yielded(op, (size_t)init);
    const Op *step = value_op(yielded);
    if (!step || step->operand_count != 2 || op_effects(step) != 0 || !value_has_one_use(yielded) ||
        !value_has_one_use(element) || element->first_use->op != step)
        return false;
    Map seen = {0};
    bool depends = depends_on_inits(op, op_operand(step, 1 - use_index(element->first_use)), &seen);
    map_free(&seen);
    return !depends;
}

static const char *contraction_mismatch(const Op *target, AttrList names)
{
    ContractionBody body = {0};
    const char *difference = match_contraction_body(target, &body);
    if (body.product && (!str_is(names.items[0]->text, op_name(body.product)) ||
                         !str_is(names.items[1]->text, op_name(body.sum))))
        return "expected reduction/elementwise op kind not satisfied";
    return difference;
}

Outcome match_body(Interp *interp, const Op *self, const Op *target)
{
    const Block *body = structured_body(target);
    const char *failure = NULL;
    if (op_has_attr(self, "reduction_position")) {
        if (!reduces_into(target, op_int_attr(self, "reduction_position")))
            failure = "could not match reduction";
    } else if (op_has_attr(self, "passthrough")) {
        if (!values_equal(op_operands(body->last),
                          values_slice(block_arguments(body), 0, structured_inputs(target).count)))
            failure = "not a passthrough";
    } else if (op_has_attr(self, "elementwise")) {
        if (!structured_is_elementwise(target))
            failure = "not elementwise";
    } else if (op_has_attr(self, "contraction")) {
        const char *mismatch = contraction_mismatch(target, op_attr(self, "contraction")->elements);
        if (mismatch)
            failure = arena_format(interp_arena(interp), "contraction: %s", mismatch);
    } else {
        return fail_definitely(interp, self, "unknown body condition");
    }
    return failure ? fail_silenceably(interp, self, "%s", failure) : OUTCOME_SUCCESS;
}

/* ---- Loops ---- */

/* One list for each result. */
static Outcome give_lists(Interp *interp, const Op *self, const IntList *lists)
{
    for (size_t i = 0; i < self->result_count; i++)
        for (size_t k = 0; k < lists[i].count; k++)
            add_int(interp, self, i, lists[i].items[k]);
    return OUTCOME_SUCCESS;
}

Outcome match_contraction_loops(Interp *interp, const Op *self, const Op *target)
{
    ContractionLoops loops;
    if (!classify_contraction(target, &loops))
        return fail_silenceably(interp, self, "could not infer contraction dimensions");
    IntList lists[4] = {loops.batch, loops.m, loops.n, loops.k};
    return give_lists(interp, self, lists);
}

Outcome match_convolution_loops(Interp *interp, const Op *self, const Op *target)
{
    ConvolutionLoops loops;
    if (!classify_convolution(target, &loops))
        return fail_silenceably(interp, self, "could not infer convolution dimensions");
    IntList lists[8] = {loops.batch,      loops.image, loops.out_channel, loops.window,
                        loops.in_channel, loops.depth, loops.strides,     loops.dilations};
    return give_lists(interp, self, lists);
}

Outcome match_loops(Interp *interp, const Op *self, const Op *target)
{
    IntList loops;
    Outcome outcome = select_positions(interp, self, "raw_dim_list", target,
                                       structured_loop_count(target), "dimensions", &loops);
    for (size_t i = 0; outcome == OUTCOME_SUCCESS && i < loops.count; i++) {
        size_t loop = (size_t)loops.items[i];
        const char *excluded =
            structured_iterator(target, loop) == ITERATOR_PARALLEL ? "reduction" : "parallel";
        if (op_has_attr(self, excluded))
            return fail_silenceably(interp, self, "expects dimension #%zu to be %s", loop,
                                    excluded);
        if (self->result_count != 0)
            add_int(interp, self, 0, structured_static_range(target, loop));
    }
    return outcome;
}

Outcome match_count(Interp *interp, const Op *self, const Op *target)
{
    size_t count = op_is(self, TRANSFORM_MATCH_RANK)        ? structured_loop_count(target)
                   : op_is(self, TRANSFORM_MATCH_NUM_INITS) ? op_inits(target).count
                                                            : structured_inputs(target).count;
    add_int(interp, self, 0, (int64_t)count);
    return OUTCOME_SUCCESS;
}

/* ---- Operands and results ---- */

static Outcome test_operand(Interp *interp, const Op *self, const Op *target, size_t position)
{
    bool is_init = op_is(self, TRANSFORM_MATCH_INIT);
    const char *noun = is_init ? "output(init)" : "input";
    size_t operand = position + (is_init ? structured_inputs(target).count : 0);
    const Attr *map = structured_maps(target).items[operand];
    bool is_projected = op_has_attr(self, "projected_permutation");
    if ((is_projected && !affine_map_is_projected_permutation(attr_map(map))) ||
        (op_has_attr(self, "permutation") && !affine_map_is_permutation(attr_map(map))))
        return fail_silenceably(interp, self, "the indexing map for %s #%zu is not a %spermutation",
                                noun, position, is_projected && !is_init ? "projected " : "");
    if (self->result_count == 0)
        return OUTCOME_SUCCESS;
    Value *value = op_operand(target, operand);
    HandleKind kind = handle_kind(op_result_type(self));
    if (kind == HANDLE_OPS && !value_op(value))
        return fail_silenceably(interp, self, "%s #%zu is not produced by an operation", noun,
                                position);
    interp_add(interp, op_result(self, 0),
               kind == HANDLE_PARAMS   ? (Entity){.param = map}
               : kind == HANDLE_VALUES ? (Entity){.value = value}
                                       : (Entity){.op = value_op(value)});
    return OUTCOME_SUCCESS;
}

Outcome match_operands(Interp *interp, const Op *self, const Op *target)
{
    bool is_init = op_is(self, TRANSFORM_MATCH_INIT);
    Values operands = is_init ? op_inits(target) : structured_inputs(target);
    IntList positions;
    Outcome outcome = select_positions(interp, self, "raw_position_list", target, operands.count,
                                       is_init ? "DPS inits (outputs)" : "DPS inputs", &positions);
    for (size_t i = 0; outcome == OUTCOME_SUCCESS && i < positions.count; i++)
        outcome = test_operand(interp, self, target, (size_t)positions.items[i]);
    return outcome;
}

Outcome match_result(Interp *interp, const Op *self, const Op *target)
{
    int64_t written = op_int_attr(self, "position"), count = target->result_count;
    int64_t position = written < 0 ? written + count : written;
    if (position < 0 || position >= count)
        return fail_silenceably(
            interp, self,
            "position %lld overflows the number of results(ints) of the payload operation",
            (long long)written);
    Value *result = op_result(target, (size_t)position);
    if (handle_kind(op_result_type(self)) == HANDLE_VALUES) {
        interp_add(interp, op_result(self, 0), (Entity){.value = result});
        return OUTCOME_SUCCESS;
    }
    if (!value_is_used(result))
        return fail_silenceably(interp, self, "no users of the result #%lld", (long long)written);
    if (op_has_attr(self, "single") && !value_has_one_use(result))
        return fail_silenceably(interp, self,
                                "more than one result user with single user requested");
    interp_add_op(interp, self, 0, result->first_use->op);
    return OUTCOME_SUCCESS;
}

Outcome match_bitwidth(Interp *interp, const Op *self)
{
    EntityList values = interp_operand(interp, self, 0);
    if (values.count != 1)
        return fail_definitely(interp, self,
                               "SingleValueMatchOpTrait requires the value handle to point to a "
                               "single payload value");
    const Type *type = values.items[0].value->type, *element = type_scalar(type);
    if (element->kind != TYPE_INTEGER && element->kind != TYPE_FLOAT)
        return fail_silenceably(interp, self, "unsupported type for bitwidth extraction: '%s'",
                                type_text(type));
    add_int(interp, self, 0, element->width);
    return OUTCOME_SUCCESS;
}
