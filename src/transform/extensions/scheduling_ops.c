/* `transform.rrc.*`: the ops that tile, reorder, vectorize and otherwise schedule a loop nest. */
#include "analysis/names.h"
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "rewrites/loops/loops.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/vectorize/vectorize.h"
#include "rewrites/loops/versions.h"
#include "target/target.h"
#include "transform/extensions/extensions.h"
#include "transform/extensions/numbered.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/loop_outcome.h"
#include "transform/interpreter/syntax.h"

/* ---- transform.rrc.loops ---- */

static size_t loop_depth(const Op *loop, const Op *root)
{
    size_t depth = 1;
    for (; loop != root; loop = op_parent(loop))
        depth += op_is(op_parent(loop), SCF_FOR);
    return depth;
}

static bool holds_loop(const Op *loop)
{
    FOR_EACH_NESTED_OP (op, loop)
        if (op != loop && op_is(op, SCF_FOR))
            return true;
    return false;
}

/* Whether the loop, or one around it, has a trip count of 0, like the one that
 * fills an empty array. */
static bool never_runs(const Op *loop, const Op *root)
{
    uint64_t trips;
    for (; loop && op_contains(root, loop); loop = op_enclosing(loop, SCF_FOR))
        if (for_constant_trips(loop, &trips) && trips == 0)
            return true;
    return false;
}

/* Counts the best-ranked loops at that depth, and sets *end to one. A loop that may run ranks above
 * one that does not; after that, an innermost loop ranks above one that holds more loops. */
static size_t find_chain_ends(Op *root, size_t depth, Op **end)
{
    size_t count = 0;
    int best = 0;
    FOR_EACH_NESTED_OP (op, root) {
        if (!op_is(op, SCF_FOR) || loop_depth(op, root) != depth || op_is_hidden(op))
            continue;
        int merit = (never_runs(op, root) ? 0 : 2) + (holds_loop(op) ? 0 : 1);
        if (merit < best)
            continue;
        count = merit == best ? count + 1 : 1;
        best = merit;
        *end = op;
    }
    return count;
}

static void note_uncounted_loop(Interp *interp, const Op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        if (op_is(op, SCF_WHILE)) {
            failure_note(interp, op_place(op),
                         "this loop is not counted: that takes a test such as `i < n`, where `n` "
                         "does not change, and `i` steps by a constant and cannot wrap. A "
                         "countdown that only repeats other loops must be written with `for`");
            return;
        }
    }
}

/* The loop in `nest` that a handle is named like; NULL if none is. */
static const Op *find_namesake(const Value *handle, const Op *nest)
{
    const ValueName *name = main_name(handle);
    FOR_EACH_NESTED_OP (op, nest)
        if (name && loop_name(op) == name->text)
            return op;
    return NULL;
}

/* Whoever forgets an outer loop, such as one over a batch, gets each handle one level too far out,
 * and a schedule that is legal but slow. */
static void warn_if_misnamed(Interp *interp, const Op *self, Op *const *chain)
{
    for (size_t i = 0; i < self->result_count; i++) {
        const Op *meant = find_namesake(op_result(self, i), chain[0]);
        const char *actual = loop_name(chain[i]);
        if (!meant || loop_name(meant) == actual)
            continue;
        const char *name = loop_name(meant);
        DiagSink sink = {0};
        Diag *warning =
            diag_warning(&sink, op_place(self), "%%%s is not the loop over `%s`", name, name);
        if (actual)
            text_format(&warning->message, ", but the one over `%s`", actual);
        diag_note(warning, op_place(meant),
                  "the loop over `%s` is here; `transform.rrc.loop \"%s\" in ...` gives it at any "
                  "depth",
                  name, name);
        warn_once(interp, &sink);
        return;
    }
}

static Outcome apply_loops(Interp *interp, const Op *self, Op *root)
{
    Op *loop = NULL;
    size_t chains = find_chain_ends(root, self->result_count, &loop);
    if (chains != 1) {
        Text outline = {0};
        describe_loops(root, &outline);
        fail_silenceably(interp, self,
                         "expected exactly one chain of %u nested loops, but found %zu",
                         self->result_count, chains);
        failure_note(interp, op_place(root), "the loops here are:\n%.*s",
                     STR_ARG(str_trim(text_str(&outline))));
        text_free(&outline);
        if (chains == 0)
            note_uncounted_loop(interp, root);
        return OUTCOME_SILENCEABLE;
    }
    Op **chain = ARENA_ARRAY(interp_arena(interp), Op *, self->result_count);
    for (size_t i = self->result_count; i-- > 0; loop = op_enclosing(loop, SCF_FOR)) {
        chain[i] = loop;
        interp_add_op(interp, self, i, loop);
    }
    warn_if_misnamed(interp, self, chain);
    return OUTCOME_SUCCESS;
}

/* ---- Reordering ---- */

static size_t count_tiled_loops(IntList sizes)
{
    size_t count = sizes.count;
    for (size_t i = 0; i < sizes.count; i++)
        count += sizes.items[i] != 0;
    return count;
}

static bool verify_tile(const Op *op)
{
    size_t count = count_tiled_loops(op_ints_attr(op, "numbers"));
    return verify_numbers(op) &&
           (op->result_count == count ||
            op_fail(op,
                    "expects %zu results: a tile loop for each size but 0, then a point loop for "
                    "each size",
                    count));
}

static void add_ops(Interp *interp, const Op *self, size_t result, const OpVec *ops)
{
    for (size_t i = 0; i < ops->count; i++)
        interp_add_op(interp, self, result, ops->items[i]);
}

static Outcome apply_tile(Interp *interp, const Op *self, Op *target)
{
    IntList sizes, written = op_ints_attr(self, "numbers");
    if (!read_numbers(interp, self, 0, &sizes))
        return OUTCOME_SILENCEABLE;
    OpVec *tiles = ARENA_ARRAY(interp_arena(interp), OpVec, 2 * sizes.count);
    OpVec *points = tiles + sizes.count;
    bool applied = loop_tile(interp_editor(interp), target, sizes, tiles, points);
    size_t result = 0;
    for (size_t i = 0; i < 2 * sizes.count; i++) {
        if (i >= sizes.count || written.items[i] != 0)
            add_ops(interp, self, result++, &tiles[i]);
        vec_free(&tiles[i]);
    }
    return conclude_rewrite(interp, self, target, applied, "failed to tile");
}

static size_t count_ordered_loops(IntList order)
{
    return order.count;
}

static bool verify_interchange(const Op *op)
{
    return verify_numbers(op) && (op->result_count == op_ints_attr(op, "numbers").count ||
                                  op_fail(op, "expects one result for each loop of the order"));
}

static Outcome apply_interchange(Interp *interp, const Op *self, Op *target)
{
    IntList order;
    if (!read_numbers(interp, self, 0, &order))
        return OUTCOME_SILENCEABLE;
    for (size_t i = 0; i < order.count; i++)
        if (!int_list_holds(order, (int64_t)i))
            return fail_silenceably(interp, self, "`order` must list each depth from 0 to %zu once",
                                    order.count - 1);
    OpVec *loops = ARENA_ARRAY(interp_arena(interp), OpVec, order.count);
    bool applied = loop_interchange(interp_editor(interp), target, order, loops);
    for (size_t i = 0; i < order.count; i++) {
        add_ops(interp, self, i, &loops[i]);
        vec_free(&loops[i]);
    }
    return conclude_rewrite(interp, self, target, applied, "failed to interchange");
}

static Outcome apply_vectorize(Interp *interp, const Op *self, Op *target)
{
    IntList width;
    if (!read_numbers(interp, self, 1, &width))
        return OUTCOME_SILENCEABLE;
    DiagSink remarks = {0};
    Vectorization how = {width.items[0], op_has_attr(self, "reassociate"), &remarks};
    Op *vectorized[2];
    bool applied = loop_vectorize_in_parts(interp_editor(interp), target, how, vectorized);
    warn_once(interp, &remarks);
    for (size_t i = 0; i < COUNT_OF(vectorized) && vectorized[i]; i++)
        interp_add_op(interp, self, 0, vectorized[i]);
    return conclude_rewrite(interp, self, target, applied, "failed to vectorize");
}

static Outcome apply_jam(Interp *interp, const Op *self, Op *target)
{
    IntList factor;
    if (!read_numbers(interp, self, 1, &factor))
        return OUTCOME_SILENCEABLE;
    Op *jammed = loop_jam(interp_editor(interp), target, (uint64_t)factor.items[0], JAM_KEEPING);
    return conclude_with(interp, self, target, jammed, "failed to unroll and jam");
}

static Outcome apply_split(Interp *interp, const Op *self, Op *target)
{
    IntList at;
    if (!read_numbers(interp, self, -INT64_MAX, &at))
        return OUTCOME_SILENCEABLE;
    LoopEditor *editor = interp_editor(interp);
    Op *second = loop_split(editor, target, at.items[0]);
    Op *halves[] = {target, second};
    for (size_t i = 0; second && i < COUNT_OF(halves); i++) {
        simplify_by_ranges(editor->rw, editor_ranges(editor), halves[i]);
        interp_add_op(interp, self, i, halves[i]);
    }
    return conclude_rewrite(interp, self, target, second != NULL, "failed to split");
}

static Outcome apply_pack(Interp *interp, const Op *self)
{
    EntityList memrefs = interp_operand(interp, self, 0), loops = interp_operand(interp, self, 1);
    if (memrefs.count == 0 || loops.count == 0)
        return fail_on_empty_handle(interp, self, memrefs.count != 0);
    ValueVec buffers = {0};
    for (size_t i = 0; i < memrefs.count; i++)
        vec_push_in(interp_arena(interp), &buffers, memrefs.items[i].value);
    analysis_forget_callees(interp_editor(interp)->analysis);
    Outcome worst = OUTCOME_SUCCESS;
    for (size_t i = 0; i < loops.count; i++) {
        Op *loop = loops.items[i].op;
        bool applied =
            op_is_erased(loop) || loop_pack(interp_editor(interp), loop, VALUES_IN(buffers));
        Outcome outcome = conclude_rewrite(interp, self, loop, applied, "failed to pack");
        worst = MAX(worst, outcome);
    }
    return worst;
}

/* ---- transform.rrc.fastmath ---- */

/* 0 if there is no such flag. */
static unsigned fastmath_flag(Str name)
{
    for (const EnumCase *flag = arith_fastmath_attr.enumeration->cases; flag->keyword; flag++)
        if (str_is(name, flag->keyword))
            return (unsigned)flag->value;
    return 0;
}

static bool parse_fastmath(Parser *parser, OpDraft *draft)
{
    Context *context = parser_context(parser);
    OperandNames root = {0};
    AttrVec flags = {0};
    if (!parse_one_operand(parser, &root) || !parse_token(parser, "["))
        return false;
    do {
        Str flag;
        if (!parse_keyword(parser, &flag))
            return false;
        vec_push_in(parser_arena(parser), &flags, attr_string(context, flag));
    } while (accept_token(parser, ","));
    draft_add_attr(draft, "flags", attr_array(context, LIST_OF(AttrList, flags)));
    if (!parse_token(parser, "]") || !parse_attr_dict(parser, draft))
        return false;
    const Type *type;
    return draft_omits_types(draft)
               ? resolve_untyped(draft, root, 0)
               : parse_colon_type(parser, &type) && resolve_operands_as(draft, root, type);
}

static void print_fastmath(Printer *printer, const Op *op)
{
    AttrList flags = op_attr(op, "flags")->elements;
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    for (size_t i = 0; i < flags.count; i++)
        print_format(printer, "%s%s", i == 0 ? " [" : ", ", flags.items[i]->text.data);
    print_text(printer, "]");
    print_attr_dict(printer, op, "flags");
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
}

static bool verify_fastmath(const Op *op)
{
    AttrList flags = op_attr(op, "flags")->elements;
    for (size_t i = 0; i < flags.count; i++)
        if (fastmath_flag(flags.items[i]->text) == 0)
            return op_fail(
                op, "expects reassoc, nnan, ninf, nsz, arcp, contract, afn or fast, but got %s",
                attr_text(flags.items[i]));
    return flags.count != 0 || op_fail(op, "expects at least one flag");
}

static Outcome apply_fastmath(Interp *interp, const Op *self, Op *root)
{
    AttrList names = op_attr(self, "flags")->elements;
    unsigned flags = 0;
    for (size_t i = 0; i < names.count; i++)
        flags |= fastmath_flag(names.items[i]->text);
    FOR_EACH_NESTED_OP (op, root)
        if (op_accepts_fastmath(op) && type_scalar(op_operand(op, 0)->type)->kind == TYPE_FLOAT)
            set_fastmath(interp_rewriter(interp), op, op_fastmath(op) | flags);
    return OUTCOME_SUCCESS;
}

/* ---- Hints. They are always legal, so one that finds nothing to do only warns, and a schedule
 * that suits one size still serves another. ---- */

static void warn_of_useless_hint(Interp *interp, const Op *self, const char *hint, const Op *place,
                                 const char *reason)
{
    DiagSink sink = {0};
    diag_note(diag_warning(&sink, op_place(self), "%s has no effect", hint), op_place(place), "%s",
              reason);
    warn_once(interp, &sink);
}

static Outcome apply_prefetch(Interp *interp, const Op *self, Op *target)
{
    IntList distance;
    if (!read_numbers(interp, self, 1, &distance))
        return OUTCOME_SILENCEABLE;
    bool has_hints;
    bool applied =
        loop_prefetch(interp_editor(interp), target, (uint64_t)distance.items[0], &has_hints);
    if (applied && !has_hints)
        warn_of_useless_hint(
            interp, self, "prefetching", target,
            "no load here has a subscript that can be computed for a later iteration");
    return conclude_rewrite(interp, self, target, applied, "failed to prefetch");
}

static void warn_of_plain_store(Interp *interp, const Op *self, const Op *store, const char *reason)
{
    DiagSink sink = {0};
    Diag *warning =
        diag_warning(&sink, op_place(self), "streaming has no effect on a store that is unaligned");
    diag_note(warning, op_place(store), "the store is here, and %s", reason);
    warn_once(interp, &sink);
}

static Outcome apply_stream(Interp *interp, const Op *self, Op *root)
{
    bool has_store = false;
    FOR_EACH_NESTED_OP (op, root) {
        if (!op_is(op, VECTOR_STORE))
            continue;
        const char *obstacle =
            stream_store(interp_rewriter(interp), editor_ranges(interp_editor(interp)), op);
        if (obstacle)
            warn_of_plain_store(interp, self, op, obstacle);
        has_store = true;
    }
    if (!has_store)
        warn_of_useless_hint(interp, self, "streaming", root,
                             "nothing here stores a vector; vectorize first");
    return OUTCOME_SUCCESS;
}

/* ---- transform.rrc.lanes ---- */

static bool verify_lanes(const Op *op)
{
    const Type *element = op_attr(op, "element")->type;
    if (!str_in_words(str(type_text(element)), "i8 i16 i32 i64 index f16 bf16 f32 f64"))
        return op_fail(op, "expects an integer or a float of 8, 16, 32 or 64 bits, but got %s",
                       type_text(element));
    return is_power_of_two((uint64_t)op_int_attr(op, "parts")) ||
           op_fail(op, "expects the number of parts to be a power of two");
}

static Outcome apply_lanes(Interp *interp, const Op *self)
{
    Context *context = interp_context(interp);
    const Target *target = context_target(context);
    if (!target)
        return OUTCOME_DEFINITE;
    int64_t bits = (int64_t)target->vector_bits * target->vector_registers;
    int64_t lanes = bits / op_attr(self, "element")->type->width / op_int_attr(self, "parts");
    interp_add(interp, op_result(self, 0), (Entity){.param = attr_i64(context, MAX(lanes, 1))});
    return OUTCOME_SUCCESS;
}

/* ---- transform.rrc.show ---- */

static Outcome apply_show(Interp *interp, const Op *self, Op *root)
{
    (void)self;
    Text outline = {0};
    describe_loops(root, &outline);
    interp_write(interp, text_str(&outline));
    text_free(&outline);
    return OUTCOME_SUCCESS;
}

#define OPS_FILE "transform/extensions/scheduling_ops.def"
#include "ir/define_ops.h"

const Dialect scheduling_extension = {TRANSFORM_EXTENSION, .ops = ops};
