#include "frontend/check/instances.h"

enum {
    MAX_INSTANCES = 200000,
    MAX_EXTENT_DEPTH = 1000,
};

static const char too_large[] =
    "a type is too large: nested more than 128 deep, or of over 10000 parts";

/* Both work lists are stacks, so that runaway recursion reaches the limit on depth before its
 * breadth matters. */
typedef struct InstanceCollector {
    Instances *instances;
    Program *program;
    VEC(Instance *) pending;
    VEC(const Ty *) pending_types;
    Map seen_types;
    Map reported; /* Literals, which would otherwise be reported for each instance. */
    Map suffixes; /* From a symbol to the last suffix that it was given. */
    size_t depth; /* That of the instance being visited. */
    bool has_run_away;
} InstanceCollector;

Function *comparison_method(Program *program, Operator operator)
{
    static const char *const names[] = COMPARISON_METHODS;
    const TraitDecl *trait =
        builtin_trait(program, operator <= OPERATOR_UNEQUAL ? BOUND_PARTIAL_EQ : BOUND_PARTIAL_ORD);
    return find_name(program, trait, SPACE_FUNCTION,
                     program_name(program, names[operator - OPERATOR_EQUAL]));
}

/* Resolves a trait's method to that of the impl. The function is NULL if there is no impl. */
static Instance resolve_callee(Program *program, Function *function, TyList arguments)
{
    if (!function->trait)
        return (Instance){.function = function, .arguments = arguments};
    TyList outer = {0};
    const Impl *impl = find_impl(program, arguments.items[0], function->trait, &outer);
    if (!impl)
        return (Instance){0};
    TyList all = ty_list(&program->types, outer.count + arguments.count - 1);
    for (size_t i = 0; i < all.count; i++)
        all.items[i] = i < outer.count ? outer.items[i] : arguments.items[i - outer.count + 1];
    return (Instance){.function = find_name(program, impl, SPACE_FUNCTION, function->name.text),
                      .arguments = all};
}

static uint64_t hash_instance(const Instance *instance)
{
    uint64_t hash = hash_pointer(0, instance->function);
    for (size_t i = 0; i < instance->arguments.count; i++)
        hash = hash_pointer(hash, instance->arguments.items[i]);
    return hash;
}

static bool instances_match(const void *item, const void *key)
{
    const Instance *a = item;
    const Instance *b = key;
    bool agree = a->function == b->function;
    for (size_t i = 0; agree && i < a->arguments.count; i++)
        agree = a->arguments.items[i] == b->arguments.items[i];
    return agree;
}

const Instance *instance_for(Instances *instances, Function *function, TyList arguments)
{
    Instance key = resolve_callee(instances->program, function, arguments);
    return hash_set_find(&instances->by_key, hash_instance(&key), instances_match, &key);
}

static void report_runaway(InstanceCollector *collector, Site site, const char *reason)
{
    if (!collector->has_run_away)
        diag_note(site_error(&collector->program->session, site, "%s", reason), (Place){0},
                  "recursion that wraps its type argument or changes an extent each time never "
                  "stops instantiating");
    collector->has_run_away = true;
}

static bool arguments_are_bounded(InstanceCollector *collector, TyList arguments, Site site)
{
    for (size_t i = 0; i < arguments.count; i++) {
        if (arguments.items[i]->depth > MAX_TYPE_ARGUMENT_DEPTH + 1)
            report_runaway(collector, site, "a type argument is nested more than 128 deep");
        else if (ty_is_too_large(arguments.items[i]))
            report_runaway(collector, site, too_large);
    }
    return !collector->has_run_away;
}

/* ---- Types ---- */

static void queue_types(InstanceCollector *collector, TyList types)
{
    for (size_t i = 0; i < types.count; i++) {
        if (map_add(&collector->seen_types, types.items[i]))
            vec_push(&collector->pending_types, types.items[i]);
    }
}

static bool visit_one_type(InstanceCollector *collector, const Ty *ty, Site site)
{
    Program *program = collector->program;
    if (ty->record && !arguments_are_bounded(collector, ty->arguments, site))
        return false;
    if (ty_is_too_large(ty) || collector->seen_types.count > MAX_INSTANCES) {
        report_runaway(collector, site,
                       ty_is_too_large(ty) ? too_large
                                           : "this program needs more than 200000 types");
        return false;
    }
    if (!check_well_formed(program, ty, site) ||
        (ty_is_stored(ty, STORAGE_VALUE) && !check_finite(program, ty)))
        return false;
    queue_types(collector, ty->kind == TY_ARRAY ? TYS(ty_inner(ty)) : ty->arguments);
    for (size_t tag = 0; ty->record && tag < ty->record->variants.count; tag++)
        queue_types(collector, ty_case_fields(&program->types, ty, tag));
    return true;
}

/* Checks `ty` and every type that a value of it can lead to. */
static void visit_type(InstanceCollector *collector, const Ty *ty, Site site)
{
    queue_types(collector, TYS(ty));
    while (collector->pending_types.count > 0) {
        if (!visit_one_type(collector, vec_pop(&collector->pending_types), site))
            collector->pending_types.count = 0;
    }
}

/* ---- Functions ---- */

/* Several files may declare one C function, if they agree. */
static void claim_c_symbol(InstanceCollector *collector, Instance *instance)
{
    Program *program = collector->program;
    const Function *function = instance->function;
    const Instance *other = map_get(&collector->instances->by_symbol, instance->symbol);
    if (!other) {
        if (define_name(program, program, SPACE_SYMBOL, function->name, instance))
            map_put(&collector->instances->by_symbol, instance->symbol, instance);
    } else if (other->function->result != function->result ||
               ty_tuple(&program->types, function_parameters(program, function, (TyList){0})) !=
                   ty_tuple(&program->types,
                            function_parameters(program, other->function, (TyList){0}))) {
        report_duplicate(&program->session, instance->symbol, function->name.site,
                         other->function->name.site);
    }
}

/* The mangling scheme gives some impls the same name, such as those of a trait for `Stack<u8>` and
 * `Stack<i8>`. A suffix, which demanglers ignore, tells them apart. */
static void name_instance(InstanceCollector *collector, Instance *instance)
{
    Program *program = collector->program;
    if (function_is_from_c(instance->function)) {
        instance->symbol = instance->function->name.text;
        claim_c_symbol(collector, instance);
        return;
    }
    const char *base = instance->symbol =
        mangle_function(program, instance->function, instance->arguments);
    while (map_has(&collector->instances->by_symbol, instance->symbol) ||
           find_name(program, program, SPACE_SYMBOL, instance->symbol)) {
        int64_t suffix = map_get_int(&collector->suffixes, base) + 1;
        map_put_int(&collector->suffixes, base, suffix);
        instance->symbol = program_name(
            program, arena_format(&program->session.arena, "%s.%zu", base, (size_t)suffix));
    }
    map_put(&collector->instances->by_symbol, instance->symbol, instance);
}

static bool check_extent_arguments(InstanceCollector *collector, Instance *instance)
{
    for (size_t i = 0; i < instance->arguments.count; i++) {
        if (!instance->function->generics.items[i]->is_extent)
            continue;
        if (!check_well_formed(collector->program, instance->arguments.items[i],
                               instance->requested_at))
            return false;
        instance->depth = collector->depth + 1;
    }
    if (instance->depth > MAX_EXTENT_DEPTH)
        report_runaway(collector, instance->requested_at,
                       "instances with extent arguments are nested more than 1000 deep");
    return !collector->has_run_away;
}

static void request(InstanceCollector *collector, Function *function, TyList arguments, Site site)
{
    Instances *instances = collector->instances;
    Program *program = collector->program;
    if (!arguments_are_bounded(collector, arguments, site) ||
        (function->trait && !check_bound(program, arguments.items[0], function->trait, site)))
        return;
    Instance key = resolve_callee(program, function, arguments);
    if (!key.function || instance_for(instances, key.function, key.arguments))
        return;
    if (instances->all.count >= MAX_INSTANCES) {
        report_runaway(collector, site, "this program needs more than 200000 functions");
        return;
    }
    key.requested_at = site;
    key.depth = collector->depth;
    if (!check_extent_arguments(collector, &key))
        return;
    Instance *instance = arena_copy(&program->session.arena, &key, sizeof key);
    hash_set_add(&instances->by_key, hash_instance(instance), instance);
    PROGRAM_PUSH(program, &instances->all, instance);
    vec_push(&collector->pending, instance);
}

static void visit_expr(InstanceCollector *collector, const Expr *expr, TyList arguments)
{
    Program *program = collector->program;
    TyTable *types = &program->types;
    const Ty *type = ty_substitute(types, expr->type, arguments);
    if (expr->kind == EXPR_FUNCTION) {
        request(collector, expr->function,
                ty_substitute_all(types, expr->type_arguments, arguments), expr->site);
    } else if (expr->kind == EXPR_BINARY && expr->operator >= OPERATOR_EQUAL) {
        const Ty *operand = ty_substitute(types, expr->operands.items[0]->type, arguments);
        if (!ty_is_primitive(operand))
            request(collector, comparison_method(program, expr->operator),
                    ty_tuple(types, TYS(operand))->arguments, expr->site);
    } else if ((expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT) &&
               !map_has(&collector->reported, expr) && !check_literal_fits(program, expr, type)) {
        map_add(&collector->reported, expr);
    } else if (expr->kind == EXPR_PRINT) {
        check_print_arguments(program, expr, arguments);
    }
    if (!collector->has_run_away)
        visit_type(collector, type, expr->site);
}

static void check_equations_hold(Program *program, const Instance *instance)
{
    for (size_t i = 0; i < instance->function->equations.count; i++) {
        Equation equation = instance->function->equations.items[i];
        const Ty *expected = ty_substitute(&program->types, equation.expected, instance->arguments);
        const Ty *found = ty_substitute(&program->types, equation.found, instance->arguments);
        if (expected != found) {
            if (check_well_formed(program, expected, equation.site) &&
                check_well_formed(program, found, equation.site))
                report_mismatch(program, equation.site, expected, found);
            return;
        }
    }
}

static void visit_instance(InstanceCollector *collector, const Instance *instance)
{
    Program *program = collector->program;
    const Function *function = instance->function;
    size_t earlier_errors = program->session.error_count;
    collector->depth = instance->depth;
    TyList parameters = function_parameters(program, function, instance->arguments);
    for (size_t i = 0; i < parameters.count; i++)
        visit_type(collector, parameters.items[i], instance->requested_at);
    visit_type(collector, ty_substitute(&program->types, function->result, instance->arguments),
               instance->requested_at);
    for (size_t i = 0; i < function->prints.count; i++) {
        const PrintStep *step = &function->prints.items[i];
        if (step->is_placeholder)
            check_printable(program, step, parameters.items[step->argument], step->site);
    }
    for (size_t i = 0; i < function->expressions.count && !collector->has_run_away; i++)
        visit_expr(collector, function->expressions.items[i], instance->arguments);
    if (program->session.error_count == earlier_errors)
        check_equations_hold(program, instance);
    if (program->session.error_count > earlier_errors && instance->arguments.count > 0 &&
        !collector->has_run_away && !session_is_full(&program->session))
        diag_note(vec_last(&context_sink(program->session.context)->diags),
                  site_place(instance->requested_at), "in the instance of `%s` that this needs",
                  function->name.text);
}

static int compare_symbols(const void *a, const void *b)
{
    return strcmp((*(Instance *const *)a)->symbol, (*(Instance *const *)b)->symbol);
}

void instances_collect(Instances *instances)
{
    Program *program = instances->program;
    InstanceCollector collector = {.instances = instances, .program = program};
    for (size_t i = 0; i < program->functions.count; i++) {
        Function *function = program->functions.items[i];
        if (function->generics.count == 0)
            request(&collector, function, (TyList){0}, function->name.site);
    }
    for (size_t i = 0; i < program->items.count; i++) {
        const ModuleItem *item = program->items.items[i];
        if (item->kind == ITEM_TRAMPOLINE)
            request(&collector, item->function, item->type_arguments, item->path.site);
    }
    while (collector.pending.count > 0 && !collector.has_run_away) {
        const Instance *instance = vec_pop(&collector.pending);
        if (collector.pending.count > 0)
            function_prefetch(vec_last(&collector.pending)->function);
        visit_instance(&collector, instance);
    }
    /* Symbols grow with their types, so after runaway instantiation, mangling would take most of
     * the time. */
    for (size_t i = 0; i < instances->all.count && !collector.has_run_away; i++)
        name_instance(&collector, instances->all.items[i]);
    if (instances->all.count > 0 && !collector.has_run_away)
        qsort(instances->all.items, instances->all.count, sizeof(Instance *), compare_symbols);
    vec_free(&collector.pending);
    vec_free(&collector.pending_types);
    map_free(&collector.seen_types);
    map_free(&collector.reported);
    map_free(&collector.suffixes);
}

void instances_free(Instances *instances)
{
    hash_set_free(&instances->by_key);
    map_free(&instances->by_symbol);
}
