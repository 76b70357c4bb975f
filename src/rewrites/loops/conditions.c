#include "rewrites/loops/conditions.h"

#include "analysis/dependence/wrapping.h"
#include "analysis/integers/entry_values.h"
#include "analysis/names.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "ir/function.h"
#include "ir/shapes.h"
#include "rewrites/loops/versions.h"

/* ---- Writing a test ---- */

typedef struct Test {
    Rewriter rw; /* No listener hears of a test until it is added to the payload. */
    Op *function;
    Op *tested;  /* The payload's function. */
    Map mapping; /* From the values of the payload. */
} Test;

static bool is_listed(const LoopEditor *editor, Condition condition)
{
    for (size_t i = 0; i < editor->conditions.count; i++)
        if (conditions_equal(editor->conditions.items[i], condition))
            return true;
    return false;
}

static Test begin_test(Op *function)
{
    Context *context = op_context(function);
    Test test = {.rw = {.context = context, .location = function->location}, .tested = function};
    TypeList inputs = function_type(function)->members;
    test.function = build_func(
        &test.rw, "test", type_function(context, inputs, TYPES(type_integer(context, 1))), true);
    Block *entry = build_entry_block(&test.rw, test.function);
    map_values(&test.mapping, block_arguments(op_body(function, 0)), block_arguments(entry));
    return test;
}

static void finish_test(LoopEditor *editor, Test *test, Value *holds, Condition condition)
{
    build_return(&test->rw, VALUES(holds));
    map_free(&test->mapping);
    condition.test = test->function;
    condition.place = test->tested;
    vec_push(&editor->conditions, condition);
}

/* The test's own copy of a value that is known on entry. */
static Value *in_test(Test *test, const Value *value)
{
    if (!map_has(&test->mapping, value)) {
        const Op *op = value_op(value);
        for (size_t i = 0; i < op->operand_count; i++)
            in_test(test, op_operand(op, i));
        rewriter_clone(&test->rw, op, &test->mapping);
    }
    return map_get(&test->mapping, value);
}

/* ---- Overlap ---- */

/* How far apart neighbouring elements lie; 0 if that depends on the target. */
static int64_t element_bytes(const Type *type)
{
    enum {
        WIDEST_NUMBER = 128,
        MAX_LANES = 1 << 20,
    };
    if (type_is_number(type))
        return type->width <= WIDEST_NUMBER ? bytes_for_bits(type->width) : 0;
    if (type->kind == TYPE_COMPLEX)
        return 2 * element_bytes(type->element);
    if (type->kind == TYPE_MEMREF) /* Two pointers, an offset, the sizes and the strides. */
        return (3 + (2 * (int64_t)type->shape.count)) * (INDEX_WIDTH / 8);
    int64_t count = type->kind == TYPE_VECTOR && !type->flags ? type_element_count(type) : 0;
    if (count <= 0 || count > MAX_LANES || !type_is_number(type->element))
        return 0;
    int64_t lanes = type->shape.count != 0 ? type->shape.items[type->shape.count - 1] : 1;
    return count / lanes * bytes_for_bits(lanes * type->element->width);
}

static bool has_measurable_span(const Type *type)
{
    return type && type->kind == TYPE_MEMREF && memref_is_strided(type) &&
           element_bytes(type->element) != 0;
}

/* The address of a buffer's lowest byte, and the one past its highest. */
typedef struct ByteRange {
    Value *start, *end;
} ByteRange;

static Value *build_address(Rewriter *rw, Value *pointer, Value *elements, Value *bytes)
{
    return build_binary(rw, ARITH_ADDI, pointer, build_binary(rw, ARITH_MULI, elements, bytes));
}

/* The range of an empty buffer is arbitrary. Nothing accesses it, so either answer is right. */
static ByteRange build_byte_range(Rewriter *rw, Value *buffer)
{
    const Type *type = buffer->type, *index = type_index(rw->context);
    size_t rank = type->shape.count;
    TypeVec results = {0};
    vec_push(&results, type_memref((IntList){0}, type->element, NULL, type->memory_space));
    while (results.count < 2 + (2 * rank))
        vec_push(&results, index);
    const Op *layout = build_op(rw, MEMREF_EXTRACT_METADATA, .operands = VALUES(buffer),
                                .results = LIST_OF(TypeList, results));
    vec_free(&results);

    Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
    Value *lowest = op_result(layout, 1), *highest = lowest;
    for (size_t i = 0; i < rank; i++) {
        Value *last = build_binary(rw, ARITH_SUBI, op_result(layout, 2 + i), one);
        Value *reach = build_binary(rw, ARITH_MULI, last, op_result(layout, 2 + rank + i));
        if (type->layout) { /* Its stride may be negative. */
            lowest =
                build_binary(rw, ARITH_ADDI, lowest, build_binary(rw, ARITH_MINSI, reach, zero));
            reach = build_binary(rw, ARITH_MAXSI, reach, zero);
        }
        highest = build_binary(rw, ARITH_ADDI, highest, reach);
    }
    Value *pointer = build_value(rw, MEMREF_EXTRACT_POINTER, index, VALUES(buffer));
    Value *bytes = build_index(rw, element_bytes(type->element));
    Value *start = build_address(rw, pointer, lowest, bytes);
    return (ByteRange){
        start, build_address(rw, pointer, build_binary(rw, ARITH_ADDI, highest, one), bytes)};
}

static Value *build_disjoint(Rewriter *rw, Value *first, Value *second)
{
    ByteRange a = build_byte_range(rw, first);
    ByteRange b = build_byte_range(rw, second);
    Value *is_below = build_cmpi(rw, CMPI_ULE, a.end, b.start);
    return build_binary(rw, ARITH_ORI, is_below, build_cmpi(rw, CMPI_ULE, b.end, a.start));
}

static const Type *origin_type(LoopEditor *editor, const Op *function, Origin origin)
{
    if (origin.kind != ORIGIN_GLOBAL)
        return origin.value->type;
    const Op *global = analysis_resolve(editor->analysis, function,
                                        attr_symbol(op_context(function), str(origin.global)));
    return op_is(global, MEMREF_GLOBAL) ? op_attr(global, "type")->type : NULL;
}

static bool assume_distinct(LoopEditor *editor, Assumption pair)
{
    const char *global = pair.second.global;
    Condition condition = {
        .subjects = {pair.first.value, global ? (const void *)global : pair.second.value}};
    if (is_listed(editor, condition))
        return true;
    Op *function = block_parent(value_block(pair.first.value));
    const Type *other = origin_type(editor, function, pair.second);
    if (!op_is(function, FUNC_FUNC) || !has_measurable_span(pair.first.value->type) ||
        !has_measurable_span(other))
        return false;
    Test test = begin_test(function);
    Value *second =
        global ? build_get_global(&test.rw, global, other) : in_test(&test, pair.second.value);
    condition.text =
        arena_format(context_arena(test.rw.context), "%s do not overlap", assumption_text(pair));
    finish_test(editor, &test, build_disjoint(&test.rw, in_test(&test, pair.first.value), second),
                condition);
    return true;
}

void note_tensor_arguments(LoopEditor *editor, const Op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        Values arguments = op_is(op, FUNC_FUNC) ? op_entry_arguments(op) : NO_VALUES;
        for (size_t i = 0; i < arguments.count; i++)
            if (type_is_tensor(values_at(arguments, i)->type))
                map_add(&editor->distinct, values_at(arguments, i));
    }
}

static bool is_distinct(const LoopEditor *editor, Origin origin)
{
    return origin.value && map_has(&editor->distinct, origin.value);
}

static bool keep_apart(LoopEditor *editor, const Origins *a, const Origins *b, bool may_test,
                       Assumption *pair)
{
    bool stays_inside = !a->may_stray && !b->may_stray;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < b->count; k++) {
            Origins first = {.items = {a->items[i]}, .count = 1};
            Origins second = {.items = {b->items[k]}, .count = 1};
            /* Any other pair is ruled out, or else the answer would have been ALIAS_MAY. */
            if (origins_alias(editor->analysis, &first, &second, pair) != ALIAS_UNLESS_DISTINCT)
                continue;
            bool is_known = is_distinct(editor, pair->first) || is_distinct(editor, pair->second);
            if (!stays_inside || !(is_known || (may_test && assume_distinct(editor, *pair))))
                return false;
        }
    }
    return true;
}

bool assume_no_overlap(LoopEditor *editor, const Origins *a, const Origins *b, Assumption *untested)
{
    return keep_apart(editor, a, b, editor->checks != CHECKS_STRICT, untested);
}

bool needs_no_overlap_test(LoopEditor *editor, const Origins *a, const Origins *b)
{
    Assumption pair;
    return keep_apart(editor, a, b, false, &pair);
}

/* ---- Small numbers ---- */

static const char *number_text(const Value *value)
{
    const char *name = written_name(value);
    if (name)
        return name;
    return op_is(value_op(value), MEMREF_DIM) ? "an extent"
                                              : "a number that a subscript depends on";
}

static void assume_small(LoopEditor *editor, const Op *access, Op *place, const Value *value,
                         unsigned bits)
{
    Condition condition = {.subjects = {value}, .bits = bits, .place = place};
    if (value->type->width <= bits + 1 || is_listed(editor, condition))
        return;
    condition.text = arena_format(context_arena(op_context(access)), "%s is within 2^%u of 0",
                                  number_text(value), bits);
    if (place) {
        vec_push(&editor->conditions, condition);
        return;
    }
    Test test = begin_test(op_enclosing(access, FUNC_FUNC));
    finish_test(editor, &test, build_is_small(&test.rw, in_test(&test, value), bits), condition);
}

void assume_small_on_entry(LoopEditor *editor, const Op *at, const Value *value, unsigned bits)
{
    assume_small(editor, at, NULL, value, bits);
}

/* With a test before `place`, or at the start of the function if that is NULL. */
static bool try_limits(LoopEditor *editor, const Op *access, const Op *scope, Op *place)
{
    ValueVec inputs = {0};
    unsigned bits = find_limits_for_exactness(editor_ranges(editor), access, scope, place, &inputs);
    for (size_t i = 0; i < inputs.count && bits != 0; i++)
        assume_small(editor, access, place, inputs.items[i], bits);
    vec_free(&inputs);
    return bits != 0;
}

/* The further out a test stands, the less often it runs, and the more of the nest stays perfect. */
bool assume_no_wrap(LoopEditor *editor, const Op *access, const Op *scope, const Op *start)
{
    if (editor->checks == CHECKS_STRICT)
        return false;
    OpVec places = {0};
    list_test_places(start, &places);
    bool holds = try_limits(editor, access, scope, NULL);
    for (size_t i = places.count; !holds && i-- > 0;)
        holds = try_limits(editor, access, scope, places.items[i]);
    vec_free(&places);
    return holds;
}

/* ---- Equal numbers ---- */

bool assume_equal(LoopEditor *editor, const Value *a, const Value *b, const char *text)
{
    if (editor->checks == CHECKS_STRICT || !value_is_known_on_entry(a) ||
        !value_is_known_on_entry(b))
        return false;
    Test test = begin_test(op_enclosing(value_block(a)->first, FUNC_FUNC));
    Value *first = in_test(&test, a), *second = in_test(&test, b);
    finish_test(editor, &test, build_cmpi(&test.rw, CMPI_EQ, first, second),
                (Condition){.subjects = {test.function}, .text = text, .is_essential = true});
    return true;
}

/* ---- Large copies ---- */

Value *build_product_at_most(Rewriter *rw, Values factors, double limit)
{
    const Type *real = type_float(rw->context, FLOAT_F64);
    Value *product = build_float(rw, real, 1);
    for (size_t i = 0; i < factors.count; i++) {
        Value *factor = build_int_cast(rw, values_at(factors, i), type_i64(rw->context), false);
        /* Some C compilers need a library of their own to convert an unsigned number. */
        factor = build_binary(rw, ARITH_MINUI, factor, build_int(rw, factor->type, INT64_MAX));
        product = build_binary(rw, ARITH_MULF, product, build_cast(rw, ARITH_SITOFP, factor, real));
    }
    return build_cmpf(rw, CMPF_OLE, product, build_float(rw, real, limit));
}

static Value *build_trips_in_test(Test *test, const Op *loop)
{
    Value *lower = in_test(test, for_lower(loop)), *upper = in_test(test, for_upper(loop));
    Op *twin = build_for(&test->rw, lower, upper, in_test(test, for_step(loop)), NO_VALUES);
    for_set_unsigned(&test->rw, twin, for_is_unsigned(loop));
    Value *trips = build_trip_count(&test->rw, twin);
    rewriter_erase_op(&test->rw, twin);
    return trips;
}

bool assume_few_trips(LoopEditor *editor, const OpVec *loops, double limit)
{
    for (size_t i = 0; i < loops->count; i++) {
        const Op *loop = loops->items[i];
        /* Counting trips divides by the step, which may be 0 where the loop is not reached. */
        if (editor->checks != CHECKS_ON || !value_constant(for_step(loop)) ||
            !value_is_known_on_entry(for_lower(loop)) || !value_is_known_on_entry(for_upper(loop)))
            return false;
    }
    Test test = begin_test(op_enclosing(loops->items[0], FUNC_FUNC));
    ValueVec trips = {0};
    for (size_t i = 0; i < loops->count; i++) {
        Value *count = build_trips_in_test(&test, loops->items[i]);
        vec_push(&trips, count);
    }
    finish_test(editor, &test, build_product_at_most(&test.rw, VALUES_IN(trips), limit),
                (Condition){.subjects = {test.function}, .text = "the copy is not too large"});
    vec_free(&trips);
    return true;
}

/* ---- The code as written ---- */

void keep_as_written(LoopEditor *editor, Op *first, Op *last)
{
    if (editor->is_on_trial)
        return;
    Op *nest = NULL; /* The innermost place, where all the numbers are known. */
    for (size_t i = 0; i < editor->conditions.count; i++) {
        Condition condition = editor->conditions.items[i];
        if (condition.place && condition.test)
            fallbacks_prepare(&editor->fallbacks, condition.place);
        else if (condition.place && (!nest || op_contains(nest, condition.place)))
            nest = condition.place;
    }
    Op *choice = nest ? version_ops(editor->rw, nest, nest == first ? last : nest) : NULL;
    for (size_t i = 0; i < editor->conditions.count; i++) {
        Condition *condition = &editor->conditions.items[i];
        if (condition->place && !condition->test)
            version_require_small(editor->rw, choice, (Value *)condition->subjects[0],
                                  condition->bits);
        condition->place = NULL;
    }
    editor->has_versions |= choice != NULL;
}
