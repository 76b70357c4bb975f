/* The notes of a refusal: a conflict between two accesses, in the terms of the user's loops. */
#include "analysis/names.h"
#include "dialect/reussir/reussir.h"
#include "rewrites/loops/ordering.h"

/* A loop without a name, such as one of `array::fold`, is called after its depth. */
static void name_counter(const Conflict *conflict, size_t depth, Text *out)
{
    const char *name = loop_name(conflict->distances[depth].loop);
    if (name)
        text_append(out, name);
    else
        text_format(out, "loop%zu", depth + 1);
}

/* "(i, j)", or the iteration that lies the conflict's distances before that one: "(i-1, j+1)", or
 * "(i-1, some j)" if a distance varies. */
static void name_iteration(const Conflict *conflict, bool is_first, Text *out)
{
    bool has_exact = false;
    for (size_t i = 0; i < conflict->depth; i++)
        has_exact |= conflict->distances[i].is_exact;
    if (is_first && !has_exact) {
        text_append(out, "an earlier iteration");
        return;
    }
    text_append(out, conflict->depth > 1 ? "iteration (" : "iteration ");
    for (size_t i = 0; i < conflict->depth; i++) {
        Distance distance = conflict->distances[i];
        text_format(out, "%s%s", i != 0 ? ", " : "", is_first && !distance.is_exact ? "some " : "");
        name_counter(conflict, i, out);
        if (is_first && distance.is_exact && distance.least != 0)
            text_format(out, "%+lld", -(long long)distance.least);
    }
    text_append(out, conflict->depth > 1 ? ")" : "");
}

static bool is_certain(const Conflict *conflict)
{
    bool is_exact = conflict->is_located && !conflict->wrapping && conflict->depth != 0;
    for (size_t i = 0; i < conflict->depth; i++)
        is_exact &= conflict->distances[i].is_exact;
    return is_exact;
}

static BrokenDependence broken_by(const Conflict *conflict)
{
    BrokenDependence broken = {.is_certain = is_certain(conflict)};
    size_t depth = conflict->is_located ? MIN(conflict->depth, COUNT_OF(broken.distances)) : 0;
    for (size_t i = 0; i < depth && conflict->distances[i].has_least; i++)
        broken.distances[broken.depth++] = conflict->distances[i].least;
    return broken;
}

static void explain_memory(LoopEditor *editor, const Conflict *conflict)
{
    editor->broken = broken_by(conflict);
    const char *verb = conflict->second.writes ? "overwrite" : "read";
    Text text = {0};
    if (conflict->depth != 0)
        name_iteration(conflict, false, &text);
    else
        text_append(&text, "this");
    text_format(&text, is_certain(conflict) ? " %ss what " : " may %s what ", verb);
    if (conflict->depth != 0)
        name_iteration(conflict, true, &text);
    else
        text_append(&text, "earlier code");
    refuse(editor, conflict->second.op, "%s %s, and would come to run before it",
           text_string(&text), conflict->first.writes ? "wrote" : "read");
    refuse(editor, conflict->first.op, "that %s is here",
           conflict->first.writes ? "write" : "read");
    text_free(&text);
}

bool refuse_conflict(LoopEditor *editor, const Conflict *conflict)
{
    const Access *first = &conflict->first, *second = &conflict->second;
    if (!second->op)
        return refuse(editor, first->op, "this holds too many accesses to compare them all");
    if (first->kind == ACCESS_UNKNOWN || second->kind == ACCESS_UNKNOWN) {
        const Access *opaque = second->kind == ACCESS_UNKNOWN ? second : first;
        const Access *other = opaque == second ? first : second;
        refuse(editor, opaque->op, "'%s' may %s, so its place in the order matters",
               op_name(opaque->op),
               released_value(opaque->op) ? "free a box" : "write output or any memory");
        return refuse(editor, other->op, "%s",
                      other->op == opaque->op ? "its runs would change places with each other"
                                              : "it would change places with this");
    }
    explain_memory(editor, conflict);
    if (conflict->is_merely_unproved)
        return refuse(editor, second->op,
                      "that is so only if %s overlap; rule it out with `llvm.noalias` or "
                      "`memref.distinct_objects`",
                      assumption_text(conflict->assumption));
    if (conflict->wrapping)
        return refuse(editor, conflict->wrapping,
                      "that is so only if a subscript here wraps around 64 bits; rule it out with "
                      "`overflow<nsw>`, or compute it from narrower integers");
    if (!conflict->is_located)
        refuse(editor, second->op,
               "the two may share memory, and their places in it cannot be "
               "compared");
    return false;
}
