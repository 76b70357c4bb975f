#include "harness.h"

#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "ir/dominance.h"
#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/recycler.h"
#include "ir/verifier.h"

#include <signal.h>

static const char loop_text[] = "func.func @f(%n: index, %a: i32) -> i32 {\n"
                                "  %square = arith.muli %a, %a : i32\n"
                                "  scf.for %i = %n to %n step %n {\n"
                                "    %sum = arith.addi %square, %a : i32\n"
                                "    %less = arith.subi %sum, %a : i32\n"
                                "  }\n"
                                "  return %square : i32\n"
                                "}";

static size_t value_count_uses(const Value *value)
{
    size_t count = 0;
    FOR_EACH_USE (use, value)
        count++;
    return count;
}

START_TEST(equal_types_and_attributes_are_one_object)
{
    Context *context = fixture_context();
    const Type *f32 = type_float(context, FLOAT_F32);
    const Attr *one = attr_i64(context, 1), *unit = attr_unit(context);
    ck_assert_ptr_eq(parse_type_text(context, str("memref<2x?xf32, 0>")),
                     type_memref(INTS(2, DYNAMIC), f32, NULL, NULL));
    ck_assert_ptr_eq(parse_attr_text(context, str("{b, a = 1}")),
                     attr_dictionary(context, ATTRS({"a", one}, {"b", unit})));
    ck_assert_ptr_eq(attr_integer(type_integer(context, 8), 255),
                     attr_integer(type_integer(context, 8), -1));
    ck_assert_ptr_ne(attr_float(f32, 0.0), attr_float(f32, -0.0));
}
END_TEST

START_TEST(erasing_a_loop_releases_the_operands_of_all_ops_inside)
{
    Op *module = parse_or_fail(loop_text);
    Op *sum = find_only(module, ARITH_ADDI);
    Value *square = op_operand(sum, 0);
    ck_assert_uint_eq(value_count_uses(square), 2);

    rewriter_erase_op(fixture_rewriter(), find_only(module, SCF_FOR));

    ck_assert(op_is_erased(sum));
    ck_assert_str_eq(op_name(sum), "arith.addi");
    ck_assert_uint_eq(value_count_uses(square), 1);
    ck_assert(verify(module));
}
END_TEST

START_TEST(a_new_op_takes_the_place_of_an_erased_one_only_after_a_flush)
{
    Op *module = parse_or_fail(loop_text);
    Op *sum = find_only(module, ARITH_ADDI), *less = find_only(module, ARITH_SUBI);
    Recycler recycler = recycler_create();
    Rewriter rw = {op_context(module), .listener = &recycler.listener};
    rewriter_before(&rw, less);
    rewriter_erase_op(&rw, less);

    ck_assert_ptr_ne(rewriter_clone(&rw, sum, NULL), less);
    ck_assert(op_is_erased(less));
    recycler_flush(&recycler);
    Op *copy = rewriter_clone(&rw, sum, NULL);
    ck_assert_ptr_eq(copy, less);
    ck_assert(op_is(copy, ARITH_ADDI) && !op_is_erased(copy) && verify(module));
    recycler_free(&recycler);
}
END_TEST

START_TEST(an_op_that_a_symbol_table_may_have_indexed_outlasts_a_flush)
{
    Op *module = parse_or_fail("%a = arith.constant {sym_name = \"a\"} 1 : i32\n"
                               "%b = arith.constant 2 : i32");
    Op *named = op_body(module, 0)->first, *other = named->next;
    Recycler recycler = recycler_create();
    Rewriter rw = {op_context(module), .listener = &recycler.listener};
    rewriter_before(&rw, other);
    rewriter_erase_op(&rw, named);
    recycler_flush(&recycler);

    ck_assert_ptr_ne(rewriter_clone(&rw, other, NULL), named);
    ck_assert(op_is_erased(named));
    recycler_free(&recycler);
}
END_TEST

START_TEST(a_clone_uses_its_own_values_and_the_mapped_ones)
{
    Rewriter *rw = fixture_rewriter();
    Op *module = parse_or_fail(loop_text);
    Op *loop = find_only(module, SCF_FOR), *square = find_only(module, ARITH_MULI);
    Map mapping = {0};
    map_put(&mapping, op_result(square, 0), op_operand(square, 0));

    rewriter_after(rw, loop);
    Op *copy = rewriter_clone(rw, loop, &mapping);

    Op *sum = find_only(copy, ARITH_ADDI);
    ck_assert_ptr_eq(op_operand(sum, 0), op_operand(square, 0));
    ck_assert_ptr_eq(op_operand(find_only(copy, ARITH_SUBI), 0), op_result(sum, 0));
    ck_assert_uint_eq(op_place(sum).line, 4);
    ck_assert(verify(module));
    map_free(&mapping);
}
END_TEST

START_TEST(order_stays_right_when_the_gaps_run_out)
{
    Rewriter *rw = fixture_rewriter();
    Op *square = find_only(parse_or_fail(loop_text), ARITH_MULI);
    for (int i = 0; i < 200; i++) {
        rewriter_after(rw, square);
        Op *added = rewriter_clone(rw, square, NULL);
        ck_assert(op_is_before(square, added) && op_is_before(added, added->next));
        ck_assert(!op_is_before(added->next, added));
    }
}
END_TEST

START_TEST(order_stays_right_in_the_rest_of_a_split_block)
{
    Rewriter *rw = fixture_rewriter();
    Op *square = find_only(parse_or_fail(loop_text), ARITH_MULI);
    for (int i = 0; i < 200; i++) {
        rewriter_after(rw, square);
        rewriter_clone(rw, square, NULL);
    }
    Block *rest = rewriter_split_block(rw, square->block, square);
    for (const Op *op = rest->first; op->next; op = op->next)
        ck_assert(op_is_before(op, op->next));
}
END_TEST

typedef struct Log {
    Listener listener;
    Text text;
} Log;

static void log_modified(Listener *self, Op *op)
{
    text_format(&((Log *)self)->text, "modified %s; ", op_name(op));
}

static void log_replacing(Listener *self, Op *op, Values values)
{
    text_format(&((Log *)self)->text, "replacing %s by %u; ", op_name(op), values.count);
}

static void log_erasing(Listener *self, Op *op)
{
    text_format(&((Log *)self)->text, "erasing %s; ", op_name(op));
}

START_TEST(a_listener_hears_of_a_replacement_before_its_consequences)
{
    Rewriter *rw = fixture_rewriter();
    Op *sum = find_only(parse_or_fail(loop_text), ARITH_ADDI);
    Log log = {
        .listener = {.modified = log_modified, .replacing = log_replacing, .erasing = log_erasing}};

    rewriter_push_listener(rw, &log.listener);
    rewriter_replace_op(rw, sum, VALUES(op_operand(sum, 0)));
    rewriter_pop_listener(rw);

    ck_assert_str_eq(text_string(&log.text),
                     "replacing arith.addi by 1; modified arith.subi; erasing arith.addi; ");
    text_free(&log.text);
}
END_TEST

START_TEST(the_verifier_sees_a_definition_that_was_moved_below_its_use)
{
    Rewriter *rw = fixture_rewriter();
    Op *module = parse_or_fail(loop_text);

    rewriter_after(rw, find_only(module, SCF_FOR));
    rewriter_move(rw, find_only(module, ARITH_MULI));

    ck_assert(!verify(module));
    Diag *error = context_sink(rw->context)->diags.items[0];
    ck_assert_str_eq(text_string(&error->message), "operand #0 does not dominate this use");
    ck_assert_uint_eq(error->place.line, 4);
}
END_TEST

START_TEST(the_two_walks_visit_a_loop_before_and_after_its_body)
{
    Op *loop = find_only(parse_or_fail(loop_text), SCF_FOR);
    Text order = {0};
    FOR_EACH_NESTED_OP (op, loop)
        text_format(&order, "%s ", op_name(op));
    FOR_EACH_OP_POSTORDER (op, loop)
        text_format(&order, "%s ", op_name(op));
    ck_assert_str_eq(text_string(&order), "scf.for arith.addi arith.subi scf.yield "
                                          "arith.addi arith.subi scf.yield scf.for ");
    text_free(&order);
}
END_TEST

START_TEST(an_inner_op_prints_with_the_names_that_it_has_in_the_whole)
{
    Op *less = find_only(parse_or_fail(loop_text), ARITH_SUBI);
    ck_assert_str_eq(op_text(less, 0), "%2 = arith.subi %1, %arg1 : i32");
}
END_TEST

START_TEST(two_texts_do_not_share_their_distinct_attributes)
{
    const char *text = "module attributes {a.b = distinct[0]<>} {}";
    ck_assert_ptr_ne(op_attr(parse_or_fail(text), "a.b"), op_attr(parse_or_fail(text), "a.b"));
}
END_TEST

static Region *random_branches(uint64_t seed, unsigned block_count)
{
    Text text = {0};
    text_append(&text, "func.func @f(%p: i1) {\ncf.br ^b0\n");
    for (unsigned i = 0; i < block_count; i++) {
        seed = hash_mix(seed, i + 1);
        text_format(&text, "^b%u: cf.cond_br %%p, ^b%u, ^b%u\n", i, (unsigned)(seed % block_count),
                    (unsigned)((seed >> 32) % block_count));
    }
    text_append(&text, "}");
    Op *module = parse_or_fail(text_string(&text));
    text_free(&text);
    return op_region(op_body(module, 0)->first, 0);
}

static void mark_reachable(const Block *block, const Block *avoided, Map *reached)
{
    if (block == avoided || !map_add(reached, block))
        return;
    for (size_t i = 0; i < block->last->successor_count; i++)
        mark_reachable(op_successor(block->last, i), avoided, reached);
}

START_TEST(a_block_dominates_those_that_cannot_be_reached_without_it)
{
    for (unsigned seed = 0; seed < 400; seed++) {
        const Region *region = random_branches(seed, 2 + (seed % 30));
        Dominance dominance = {0};
        size_t wrong = 0;
        FOR_EACH_BLOCK (a, region) {
            Map reached = {0};
            mark_reachable(region->first, a, &reached);
            FOR_EACH_BLOCK (b, region)
                wrong += block_dominates(&dominance, a, b) == map_has(&reached, b);
            map_free(&reached);
        }
        dominance_free(&dominance);
        ck_assert_msg(wrong == 0, "seed %u", seed);
    }
}
END_TEST

START_TEST(the_later_of_two_entries_wins_in_a_long_dictionary)
{
    Context *context = fixture_context();
    NamedAttr entries[40];
    for (int i = 0; i < 40; i++)
        entries[i] = (NamedAttr){arena_format(context_arena(context), "n%d", (40 - i) % 20),
                                 attr_i64(context, i)};
    const Attr *dictionary = attr_dictionary(context, (NamedAttrList){entries, 40});
    ck_assert_uint_eq(dictionary->entries.count, 20);
    ck_assert_str_eq(dictionary->entries.items[2].name, "n10");
    ck_assert_int_eq(attr_int(dictionary_get(dictionary, "n7")), 33);
}
END_TEST

START_TEST(a_declared_attribute_may_be_absent)
{
    const Op *loop = find_only(parse_or_fail(loop_text), SCF_FOR);
    ck_assert(!op_has_attr(loop, "unsignedCmp"));
    ck_assert_ptr_null(op_find_attr(loop, "predicate"));
}
END_TEST

START_TEST(a_misspelt_name_aborts)
{
    const Op *loop = find_only(parse_or_fail(loop_text), SCF_FOR);
    if (_i == 0)
        op_has_attr(loop, "unsignedcmp");
    else if (_i == 1)
        op_int_attr(loop, "predicate");
    else
        op_named_operands(loop, "steps");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_declared_attribute_may_be_absent);
    tcase_add_loop_test_raise_signal(tests, a_misspelt_name_aborts, SIGABRT, 0, 3);
    tcase_add_test(tests, equal_types_and_attributes_are_one_object);
    tcase_add_test(tests, erasing_a_loop_releases_the_operands_of_all_ops_inside);
    tcase_add_test(tests, a_new_op_takes_the_place_of_an_erased_one_only_after_a_flush);
    tcase_add_test(tests, an_op_that_a_symbol_table_may_have_indexed_outlasts_a_flush);
    tcase_add_test(tests, a_clone_uses_its_own_values_and_the_mapped_ones);
    tcase_add_test(tests, order_stays_right_when_the_gaps_run_out);
    tcase_add_test(tests, order_stays_right_in_the_rest_of_a_split_block);
    tcase_add_test(tests, a_listener_hears_of_a_replacement_before_its_consequences);
    tcase_add_test(tests, the_verifier_sees_a_definition_that_was_moved_below_its_use);
    tcase_add_test(tests, the_two_walks_visit_a_loop_before_and_after_its_body);
    tcase_add_test(tests, an_inner_op_prints_with_the_names_that_it_has_in_the_whole);
    tcase_add_test(tests, two_texts_do_not_share_their_distinct_attributes);
    tcase_add_test(tests, a_block_dominates_those_that_cannot_be_reached_without_it);
    tcase_add_test(tests, the_later_of_two_entries_wins_in_a_long_dictionary);
}
