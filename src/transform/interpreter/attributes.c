/* The dialect's discardable attributes, and its notes on syntax errors. */
#include "transform/interpreter/structure.h"

#include "ir/symbols.h"

/* ---- Recursion among named sequences ---- */

typedef enum Progress {
    UNVISITED,
    IN_PROGRESS,
    FINISHED,
} Progress;

typedef struct Frame {
    const Op *sequence;
    const Op *next; /* Where the walk of its body goes on. */
} Frame;

typedef struct CallSearch {
    SymbolTables tables;
    Map progress;
    VEC(Frame) stack; /* Explicit, as a chain of calls can be as long as the input. */
} CallSearch;

static void enter(CallSearch *search, const Op *sequence)
{
    map_put_int(&search->progress, sequence, IN_PROGRESS);
    vec_push(&search->stack, (Frame){sequence, sequence});
}

static bool report_cycle(const CallSearch *search, const Op *callee)
{
    size_t i = search->stack.count - 1;
    const Op *caller = search->stack.items[i].sequence;
    Diag *error =
        error_at(op_context(caller), caller->location, "recursion not allowed in named sequences");
    while (search->stack.items[i].sequence != callee)
        diag_note(error, op_place(search->stack.items[--i].sequence),
                  "operation on recursion stack");
    return false;
}

static bool search_calls(CallSearch *search, const Op *start)
{
    enter(search, start);
    while (search->stack.count != 0) {
        Frame *frame = &vec_last(&search->stack);
        const Op *op = frame->next;
        if (!op) {
            map_put_int(&search->progress, vec_pop(&search->stack).sequence, FINISHED);
            continue;
        }
        frame->next = op_next_preorder(op, frame->sequence);
        const Op *callee = op_is(op, TRANSFORM_INCLUDE)
                               ? resolve_sequence(&search->tables, op, op_attr(op, "target"))
                               : NULL;
        Progress progress = callee ? (Progress)map_get_int(&search->progress, callee) : FINISHED;
        if (progress == IN_PROGRESS)
            return report_cycle(search, callee);
        if (progress == UNVISITED)
            enter(search, callee);
    }
    return true;
}

static bool verify_no_recursion(const Op *module)
{
    CallSearch search = {0};
    bool holds = true;
    for (const Op *op = op_body(module, 0)->first; op && holds; op = op->next)
        if (op_is(op, TRANSFORM_NAMED_SEQUENCE) && !map_has(&search.progress, op))
            holds = search_calls(&search, op);
    symbol_tables_free(&search.tables);
    map_free(&search.progress);
    vec_free(&search.stack);
    return holds;
}

bool verify_transform_attribute(const Op *op, NamedAttr attribute)
{
    Str name = str(attribute.name);
    if (str_is(name, WITH_NAMED_SEQUENCE)) {
        if (!op_has_trait(op, SYMBOL_TABLE))
            return op_fail_plain(
                op, "\"%s\" attribute can only be attached to operations with symbol tables",
                name.data);
        return op->region_count == 0 || !op_body(op, 0) || verify_no_recursion(op);
    }
    if (str_is(name, TARGET_TAG))
        return attribute.value->kind == ATTR_STRING ||
               op_fail_plain(op, "\"%s\" attribute must be a string", name.data);
    if (str_in_words(name, ARGUMENT_CONSUMED " " ARGUMENT_READONLY " " SILENCE_TRACKING_FAILURES))
        return attribute.value->kind == ATTR_UNIT ||
               op_fail_plain(op, "\"%s\" must be a unit attribute", name.data);
    return op_fail_plain(op, "unknown attribute: \"%s\"", name.data);
}

/* ---- Extensions of MLIR that rrc lacks ---- */

typedef struct Extension {
    const char *prefixes;
    const char *name;
} Extension;

static const Extension missing_extensions[] = {
    {"sparse_tensor.", "sparse_tensor"},
    {"gpu. structured.gpu.", "GPU"},
    {"nvgpu.", "NVGPU"},
    {"xegpu.", "XeGPU"},
    {"arm_neon. arm_sve.", "Arm"},
    {"x86. x86vector.", "x86"},
    {"dlti.", "DLTI"},
    {"smt.", "SMT"},
    {"irdl.", "IRDL"},
    {"pdl_match with_pdl_patterns", "PDL"},
};

static bool starts_with_any(Str name, const char *prefixes)
{
    for (Str rest = str(prefixes); rest.length != 0;) {
        Str prefix = str_split(&rest, ' ');
        if (name.length >= prefix.length && str_equal((Str){name.data, prefix.length}, prefix))
            return true;
    }
    return false;
}

void explain_unknown_transform_op(Diag *error, Str name)
{
    if (str_starts_with(name, "transform."))
        str_split(&name, '.');
    if (starts_with_any(name, "apply_patterns. apply_conversion_patterns. type_conversion."))
        str_split(&name, '.');
    for (size_t i = 0; i < COUNT_OF(missing_extensions); i++)
        if (starts_with_any(name, missing_extensions[i].prefixes))
            diag_note(error, error->place,
                      "this op would belong to MLIR's %s extension of the Transform dialect, which "
                      "rrc lacks",
                      missing_extensions[i].name);
}

/* ---- Types that were left out ---- */

void explain_missing_transform_types(Diag *error, const OpDef *def)
{
    const char *example = ": !transform.any_op";
    if (def->format && strstr(def->format, "-> type("))
        example = "-> !transform.any_param";
    else if (def->results)
        example = ": (!transform.any_op) -> !transform.any_op";
    diag_note(error, (Place){0},
              "only `transform.rrc.*` ops may leave out their types; end this one like `%s`",
              example);
}
