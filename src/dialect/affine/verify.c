/* The verifiers of the affine ops. */
#include "dialect/affine/hooks.h"

/* ---- Index arithmetic ---- */

static bool verify_operand_count(const Op *op)
{
    return op->operand_count == op_map(op).dim_count + op_map(op).symbol_count ||
           op_fail(op, "operand count and affine map dimension and symbol count must match");
}

/* An affine.apply takes any index, but no counter of an affine loop as a symbol. Where rewrites
 * have multiplied two counters, one of them has to be. */
static bool verify_no_dim_as_symbol(const Op *op)
{
    for (size_t i = op_map(op).dim_count; i < op->operand_count && is_in_affine_loop(op->block);
         i++)
        if (standing_of(op_operand(op, i)) == STANDS_AS_DIM)
            return !can_demote_symbols(op_applied_map(op)) ||
                   op_fail_plain(op, "dimensional operand cannot be used as a symbol");
    return true;
}

bool affine_verify_apply(const Op *op)
{
    return verify_operand_count(op) &&
           (op_map(op).results.count == 1 || op_fail(op, "mapping must produce one value")) &&
           verify_no_dim_as_symbol(op);
}

bool affine_verify_extremum(const Op *op)
{
    return verify_operand_count(op) &&
           (op_map(op).results.count != 0 || op_fail(op, "affine map expect at least one result"));
}

static bool verify_dynamic_basis(const Op *op)
{
    return count_dynamic(op_ints_attr(op, "static_basis")) ==
               op_named_operands(op, "dynamic_basis").count ||
           op_fail(op, "mismatch between dynamic and static basis (kDynamic marker but no "
                       "corresponding dynamic basis entry) -- this can only happen due to an "
                       "incorrect fold/rewrite");
}

bool affine_verify_delinearize(const Op *op)
{
    IntList basis = op_ints_attr(op, "static_basis");
    if (op->result_count == 0 ||
        (op->result_count != basis.count && op->result_count != basis.count + 1))
        return op_fail(op,
                       "should return an index for each basis element and up to one extra index");
    if (!verify_dynamic_basis(op))
        return false;
    for (size_t i = 0; i < basis.count; i++)
        if (basis.items[i] <= 0 && basis.items[i] != DYNAMIC)
            return op_fail(op, "no basis element may be statically non-positive");
    return true;
}

bool affine_verify_linearize(const Op *op)
{
    size_t digits = op_named_operands(op, "multi_index").count;
    size_t sizes = op_ints_attr(op, "static_basis").count;
    if (digits != sizes && digits != sizes + 1)
        return op_fail(op,
                       "should be passed a basis element for each index except possibly the first");
    return verify_dynamic_basis(op);
}

/* ---- Loops and conditionals ---- */

static bool verify_identifiers(const Op *op, AppliedMap applied)
{
    for (size_t i = 0; i < applied.operands.count; i++) {
        Standing standing = standing_of(values_at(applied.operands, i));
        bool is_dim = i < applied.map.dim_count;
        if (standing == STANDS_AS_NEITHER || (standing == STANDS_AS_DIM && !is_dim))
            return op_fail(op, "operand cannot be used as a %s",
                           is_dim ? "dimension id" : "symbol");
    }
    return true;
}

static bool verify_bound_operands(const Op *op)
{
    for (int is_upper = 0; is_upper < 2; is_upper++) {
        AppliedMap bound = loop_bounds_map(op, is_upper);
        if (!verify_identifiers(op, bound))
            return false;
        if (bound.operands.count != input_count(bound.map))
            return op_fail(op, "expected an operand for each input of the bound maps");
    }
    return true;
}

static bool fail_empty_bound(const Op *op, bool is_upper)
{
    return op_fail(op, "expected %s bound map to have at least one result",
                   is_upper ? "upper" : "lower");
}

bool affine_verify_for(const Op *op)
{
    Values arguments = op_entry_arguments(op);
    size_t inits = op_named_operands(op, "inits").count;
    if (arguments.count != 0 && inits != arguments.count - 1)
        return op_fail(op, "different number of inits and region iter_args: %zu != %u", inits,
                       arguments.count - 1);
    if (!verify_region_flow(op))
        return false;
    if (arguments.count == 0 || values_at(arguments, 0)->type->kind != TYPE_INDEX)
        return op_fail(op,
                       "expected body to have a single index argument for the induction variable");
    if (!verify_bound_operands(op))
        return false;
    for (int is_upper = 0; is_upper < 2; is_upper++)
        if (loop_bounds_map(op, is_upper).map.results.count == 0)
            return fail_empty_bound(op, is_upper);
    return true;
}

static int64_t group_count(const Op *op, const char *name)
{
    return type_element_count(op_attr(op, name)->type);
}

static bool verify_groups(const Op *op, bool is_upper)
{
    const Attr *groups = op_attr(op, is_upper ? "upperBoundsGroups" : "lowerBoundsGroups");
    int64_t total = 0;
    for (size_t i = 0; i < loop_rank(op); i++) {
        int64_t size = attr_int(attr_dense_element(groups, i));
        if (size <= 0)
            return fail_empty_bound(op, is_upper);
        total += size;
    }
    AffineMap map = attr_map(op_attr(op, is_upper ? "upperBoundsMap" : "lowerBoundsMap"));
    return total == (int64_t)map.results.count ||
           op_fail(op, "expected %s bounds map to have %lld results", is_upper ? "upper" : "lower",
                   (long long)total);
}

static bool can_reduce(AtomicKind kind, const Type *type)
{
    switch (kind) {
    case ATOMIC_ASSIGN:
        return true;
    case ATOMIC_ADDI:
    case ATOMIC_MULI:
    case ATOMIC_ANDI:
    case ATOMIC_ORI:
    case ATOMIC_XORI:
        return type->kind == TYPE_INTEGER;
    case ATOMIC_MAXS:
    case ATOMIC_MINS:
        return type->kind == TYPE_INTEGER && type->signedness == SIGNED;
    case ATOMIC_MAXU:
    case ATOMIC_MINU:
        return type->kind == TYPE_INTEGER && type->signedness == UNSIGNED;
    default:
        return type->kind == TYPE_FLOAT;
    }
}

static bool verify_reductions(const Op *op)
{
    AttrList kinds = op_attr(op, "reductions")->elements;
    if (kinds.count != op->result_count)
        return op_fail(op, "a reduction must be specified for each output");
    for (size_t i = 0; i < kinds.count; i++)
        if (!can_reduce((AtomicKind)attr_int(kinds.items[i]), op_result(op, i)->type))
            return op_fail(op, "result type cannot match reduction attribute");
    return true;
}

bool affine_verify_parallel(const Op *op)
{
    Values counters = op_entry_arguments(op);
    int64_t lower = group_count(op, "lowerBoundsGroups");
    int64_t upper = group_count(op, "upperBoundsGroups");
    if (lower != counters.count || upper != counters.count || loop_rank(op) != counters.count)
        return op_fail(
            op,
            "the number of region arguments (%u) and the number of map groups for lower "
            "(%lld) and upper bound (%lld), and the number of steps (%zu) must all match",
            counters.count, (long long)lower, (long long)upper, loop_rank(op));
    if (!verify_groups(op, false) || !verify_groups(op, true) || !verify_reductions(op))
        return false;
    for (size_t i = 0; i < counters.count; i++)
        if (values_at(counters, i)->type->kind != TYPE_INDEX)
            return op_fail(op, "expected the region arguments to be of index type");
    if (op->operand_count < input_count(attr_map(op_attr(op, "lowerBoundsMap"))))
        return op_fail(op, "expected an operand for each input of the bound maps");
    return verify_bound_operands(op);
}

bool affine_verify_if(const Op *op)
{
    AffineMap set = attr_map(op_attr(op, "condition"));
    if (!verify_no_region_arguments(op))
        return false;
    if (op->operand_count != input_count(set))
        return op_fail(
            op, "operand count and condition integer set dimension and symbol count must match");
    return verify_identifiers(op, (AppliedMap){set, op_operands(op)});
}

bool affine_verify_yield(const Op *op)
{
    const Op *parent = op_parent(op);
    if (!op_is(parent, AFFINE_FOR) && !op_is(parent, AFFINE_IF) && !op_is(parent, AFFINE_PARALLEL))
        return op_fail(op, "only terminates affine.if/for/parallel regions");
    if (parent->result_count != op->operand_count)
        return op_fail(op,
                       "parent of yield must have same number of results as the yield operands");
    for (size_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i)->type != op_result(parent, i)->type)
            return op_fail(op, "types mismatch between yield op and its parent");
    return true;
}

/* ---- Accesses ---- */

static bool verify_subscripts(const Op *op)
{
    if (op_map(op).results.count != access_buffer(op)->type->shape.count)
        return op_fail(op, "affine map num results must equal memref rank");
    if (input_count(op_map(op)) != describe_access(op).operands.count)
        return op_fail(op, "expects as many subscripts as affine map inputs");
    return verify_identifiers(op, op_applied_map(op));
}

bool affine_verify_access(const Op *op)
{
    const Type *element = access_buffer(op)->type->element;
    const Type *moved = op->result_count != 0 ? op_result_type(op) : op_operand(op, 0)->type;
    if (op_is(op, AFFINE_LOAD) && moved != element)
        return op_fail(op, "result type must match element type of memref");
    if (op_is(op, AFFINE_STORE) && moved != element)
        return op_fail(op, "value to store must have the same type as memref element type");
    return verify_subscripts(op) &&
           (op_is(op, AFFINE_LOAD) || op_is(op, AFFINE_STORE) || moved->element == element ||
            op_fail(op, "requires memref and vector types of the same elemental type"));
}

/* Each operand may be a dimension or a symbol, whichever the map takes it for. */
static bool verify_loose_subscripts(const Op *op, Values operands, const char *prefix)
{
    for (size_t i = 0; i < operands.count; i++) {
        if (values_at(operands, i)->type->kind != TYPE_INDEX)
            return op_fail(op, "%sindex to %s must have 'index' type", prefix,
                           strchr(op_name(op), '.') + 1);
        if (standing_of(values_at(operands, i)) == STANDS_AS_NEITHER)
            return op_fail(op, "%sindex must be a valid dimension or symbol identifier", prefix);
    }
    return true;
}

bool affine_verify_prefetch(const Op *op)
{
    if (op_map(op).results.count != op_operand(op, 0)->type->shape.count)
        return op_fail(op, "affine.prefetch affine map num results must equal memref rank");
    if (input_count(op_map(op)) + 1 != op->operand_count)
        return op_fail(op, "too few operands");
    return verify_loose_subscripts(op, op_applied_map(op).operands, "");
}

static bool verify_dma_layout(const Op *op)
{
    size_t next = 0;
    for (const char *const *name = dma_map_names(op_def(op)); *name; name++) {
        const Attr *map = op_find_attr(op, *name);
        if (!map || map->kind != ATTR_AFFINE_MAP)
            return op_fail(op, "requires an affine map attribute named '%s'", *name);
        if (next < op->operand_count && op_operand(op, next)->type->kind != TYPE_MEMREF)
            return op_fail(op, "expected DMA %s to be of memref type",
                           **name == 's'   ? "source"
                           : **name == 'd' ? "destination"
                                           : "tag");
        next += 1 + input_count(attr_map(map));
    }
    if (op->operand_count != next + 1 &&
        !(op_is(op, AFFINE_DMA_START) && op->operand_count == next + 3))
        return op_fail(op, "incorrect number of operands");
    return true;
}

bool affine_verify_dma(const Op *op)
{
    static const char *const prefixes[] = {"src ", "dst ", "tag "};
    if (!verify_dma_layout(op))
        return false;
    DmaParts parts = affine_dma_parts(op);
    for (size_t i = 0; i < parts.place_count; i++)
        if (!verify_loose_subscripts(op, parts.places[i].subscripts.operands,
                                     op_is(op, AFFINE_DMA_START) ? prefixes[i] : ""))
            return false;
    return true;
}
