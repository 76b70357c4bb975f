/* Checks one op against its definition. The checks run in MLIR's order, so that the same fault is
 * the first to be reported. */
#include "ir/function.h"
#include "ir/symbols.h"
#include "ir/verifier.h"

/* ---- How many of each part ---- */

static bool fail_count(const Op *op, PartKind kind, size_t wanted, bool is_minimum)
{
    size_t found = op_count_of(op, kind);
    const char *noun = kind == PART_OPERAND ? "operand" : kind == PART_RESULT ? "result" : "region";
    if (kind == PART_SUCCESSOR)
        return op_fail(op, "requires %s%zu successor%s but found %zu",
                       is_minimum ? "at least " : "", wanted, wanted == 1 && !is_minimum ? "" : "s",
                       found);
    if (!is_minimum && wanted == 0)
        return op_fail(op, "requires zero %ss", noun);
    if (!is_minimum && wanted == 1)
        return op_fail(op, "requires %s %s", kind == PART_OPERAND ? "a single" : "one", noun);
    Diag *error = op_error(op, "expected %zu %s%ss", wanted, is_minimum ? "or more " : "", noun);
    if (kind == PART_OPERAND)
        text_format(&error->message, ", but found %zu", found);
    return false;
}

static bool verify_count(const Op *op, PartKind kind)
{
    const PartList *parts = &op->info->schema->parts[kind];
    size_t fixed = parts->count - parts->flexible_count, found = op_count_of(op, kind);
    bool is_minimum = parts->flexible_count != 0;
    return found == fixed || (is_minimum && found > fixed) ||
           fail_count(op, kind, fixed, is_minimum);
}

static bool verify_segments(const Op *op)
{
    const PartList *parts = &op->info->schema->parts[PART_OPERAND];
    if (!op->info->schema->has_segments)
        return true;
    const Attr *attr = dictionary_get(op->attrs, OPERAND_SEGMENTS);
    if (attr && (attr->kind != ATTR_DENSE_ARRAY || attr->ints.count != parts->count))
        return op_fail(op,
                       "'" OPERAND_SEGMENTS "' attribute for specifying operand segments must "
                       "have %zu elements, but got %zu",
                       parts->count, attr->ints.count);
    if (attr && attr->type != type_integer(op_context(op), 32))
        return op_fail(op, "requires dense i32 array attribute '" OPERAND_SEGMENTS "'");
    size_t total = 0;
    for (size_t i = 0; attr && i < parts->count; i++) {
        if (attr->ints.items[i] < 0)
            return op_fail(op, "'" OPERAND_SEGMENTS "' attribute cannot have negative elements");
        total += (size_t)MIN(attr->ints.items[i], INT32_MAX);
    }
    if (total != op->operand_count)
        return op_fail(op,
                       "operand count (%u) does not match with the total size (%zu) specified "
                       "in attribute '" OPERAND_SEGMENTS "'",
                       op->operand_count, total);
    for (size_t i = 0; attr && i < parts->count; i++) {
        if (parts->items[i].arity == ARITY_ONE && attr->ints.items[i] != 1)
            return op_fail(op, "requires exactly one '%s' operand", parts->items[i].name);
    }
    return true;
}

/* ---- Place and shape ---- */

static bool verify_parent(const Op *op)
{
    const char *parents = op_def(op)->parents;
    if (!parents || (op_parent(op) && str_in_words(str(op_name(op_parent(op))), parents)))
        return true;
    Diag *error =
        op_error(op, "expects parent op %s'", strchr(parents, ' ') ? "to be one of " : "");
    for (Str rest = str(parents); rest.length != 0;) {
        text_append_str(&error->message, str_split(&rest, ' '));
        text_append(&error->message, rest.length != 0 ? ", " : "'");
    }
    return false;
}

static bool verify_single_blocks(const Op *op)
{
    if (!op_def(op)->terminator && !(op->info->traits & (GRAPH_REGIONS | LOOP_LIKE)))
        return true;
    for (size_t i = 0; i < op->region_count; i++) {
        const Region *region = op_region(op, i);
        if (region->first != region->last)
            return op_fail(op, "expects region #%zu to have 0 or 1 blocks", i);
        if (region->first && !region->first->first && !op_has_trait(op, NO_TERMINATOR))
            return op_fail(op, "expects a non-empty block");
    }
    return true;
}

static bool verify_block_limits(const Op *op)
{
    const PartList *parts = &op->info->schema->parts[PART_REGION];
    for (size_t i = 0; i < op->region_count; i++) {
        const Part *part = &parts->items[MIN(i, parts->count - 1)];
        const Region *region = op_region(op, i);
        bool needs_one = part->block_limit == ONE_BLOCK;
        if (part->block_limit != ANY_BLOCKS &&
            (region->first != region->last || (needs_one && !region->first)))
            return op_fail(op,
                           "region #%zu ('%s') failed to verify constraint: region with %s1 "
                           "blocks",
                           i, part->name, needs_one ? "" : "at most ");
    }
    return true;
}

/* ---- Attributes and types ---- */

static bool verify_attrs(const Op *op)
{
    const PartList *parts = &op->info->schema->parts[PART_ATTR];
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = &parts->items[i];
        const Attr *attr = dictionary_get(op->attrs, part->name);
        bool is_required = part->arity == ARITY_ONE && !part->default_value &&
                           part->attr_constraint->syntax != SYNTAX_UNIT;
        if (!attr && is_required)
            return op_fail(op, "requires attribute '%s'", part->name);
        if (attr && !attr_satisfies(attr, part->attr_constraint))
            return op_fail(op, "attribute '%s' failed to satisfy constraint: %s", part->name,
                           part->attr_constraint->description);
    }
    return true;
}

static bool verify_types(const Op *op, PartKind kind)
{
    const PartList *parts = &op->info->schema->parts[kind];
    const char *noun = kind == PART_OPERAND ? "operand" : "result";
    size_t index = 0;
    for (const Part *part = parts->items; part && part < parts->items + parts->count; part++) {
        Values values = part_values(part, op);
        if (part->arity == ARITY_OPTIONAL && values.count > 1)
            return op_fail(op, "%s group starting at #%zu requires 0 or 1 element, but found %u",
                           noun, index, values.count);
        for (size_t i = 0; i < values.count; i++, index++) {
            const Type *type = values_at(values, i)->type;
            if (!type_satisfies(type, part->type_constraint))
                return op_fail(op, "%s #%zu must be %s%s, but got '%s'", noun, index,
                               part->arity == ARITY_MANY ? "variadic of " : "",
                               part->type_constraint->description, type_text(type));
        }
    }
    return true;
}

static bool has_derived_types(const Op *op, const Part *part)
{
    Values values = part_values(part, op);
    if (part->source->kind == PART_ATTR) {
        const Attr *source = op_attr(op, part->source->name);
        return values.count == 0 || !source ||
               (source->type && values_at(values, 0)->type == part_derive_type(part, source->type));
    }
    Values sources = part_values(part->source, op);
    bool is_pairwise = part->source->arity == ARITY_MANY;
    if (is_pairwise && part->arity == ARITY_MANY && values.count != sources.count)
        return false;
    for (size_t i = 0; i < values.count && sources.count != 0; i++) {
        const Type *source = values_at(sources, is_pairwise ? i : 0)->type;
        if (values_at(values, i)->type != part_derive_type(part, source))
            return false;
    }
    return true;
}

static bool verify_derived_types(const Op *op, PartKind kind)
{
    const PartList *parts = &op->info->schema->parts[kind];
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = &parts->items[i];
        if (!part->source || has_derived_types(op, part))
            continue;
        if (kind == PART_RESULT && op_def(op)->result_mismatch)
            return op_fail(op, "%s", op_def(op)->result_mismatch);
        if (op_def(op)->type_mismatch)
            return op_fail(op, "%s", op_def(op)->type_mismatch);
        return op_fail(op, "failed to verify that all of {%s, %s} have same type",
                       part->source->name, part->name);
    }
    return true;
}

/* ---- Traits ---- */

/* Operands first, then results. */
static const Type *nth_type(const Op *op, size_t index)
{
    return index < op->operand_count ? op_operand(op, index)->type
                                     : op_result(op, index - op->operand_count)->type;
}

static bool verify_same_types(const Op *op)
{
    for (size_t i = 1; i < op->operand_count + op->result_count; i++) {
        if (nth_type(op, i) != nth_type(op, 0))
            return op_fail(op, "requires the same type for all operands and results");
    }
    return true;
}

static bool verify_same_shape(const Op *op)
{
    for (size_t i = 1; i < op->operand_count + op->result_count; i++) {
        if (!shapes_are_compatible(nth_type(op, i), nth_type(op, 0)))
            return op_fail(op, "requires the same shape for all operands and results");
    }
    return true;
}

static void append_quoted_types(Text *text, TypeList types)
{
    for (size_t i = 0; i < types.count; i++)
        text_format(text, "%s'%s'", i == 0 ? "" : ", ", type_text(types.items[i]));
}

bool verify_inferred_types(const Op *op, TypeList inferred)
{
    TypeList actual = values_types(op_results(op));
    if (type_lists_equal(inferred, actual))
        return true;
    Diag *error = op_error(op, "inferred type(s) ");
    append_quoted_types(&error->message, inferred);
    text_append(&error->message, " are incompatible with return type(s) of operation ");
    append_quoted_types(&error->message, actual);
    return false;
}

static bool is_mappable(const Type *type)
{
    return type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR ||
           type->kind == TYPE_UNRANKED_TENSOR;
}

static bool verify_elementwise(const Op *op)
{
    const Type *model = NULL;
    size_t operands = 0, results = 0;
    bool shapes_agree = true;
    for (size_t i = 0; i < op->operand_count + op->result_count; i++) {
        const Type *type = nth_type(op, i);
        if (!is_mappable(type))
            continue;
        ++*(i < op->operand_count ? &operands : &results);
        model = model ? model : type;
        shapes_agree &= type_with_scalar(type, model->element) == model;
    }
    if (results != 0 && operands == 0)
        return op_fail(op,
                       "if a result is non-scalar, then at least one operand must be non-scalar");
    if (operands != 0 && results == 0)
        return op_fail(
            op, "if an operand is non-scalar, then there must be at least one non-scalar result");
    if (operands != 0 && results != op->result_count)
        return op_fail(op, "if an operand is non-scalar, then all results must be non-scalar");
    return shapes_agree ||
           op_fail(op, "all non-scalar operands/results must have the same shape and base type");
}

static bool verify_branch(const Op *op, size_t successor)
{
    Values passed = op_successor_operands(op, successor);
    const Block *target = op_successor(op, successor);
    if (passed.count != target->arguments.count)
        return op_fail_plain(op,
                             "branch has %u operands for successor #%zu, but target block has "
                             "%zu",
                             passed.count, successor, target->arguments.count);
    for (size_t i = 0; i < passed.count; i++) {
        if (values_at(passed, i)->type != block_argument(target, i)->type)
            return op_fail_plain(op, "type mismatch for bb argument #%zu of successor #%zu", i,
                                 successor);
    }
    return true;
}

static bool verify_symbol(const Op *op)
{
    if (!symbol_name(op))
        return true;
    const Attr *stated = op_find_attr(op, "sym_visibility");
    const char *visibility = stated ? stated->text.data : NULL;
    if (visibility && !str_in_words(str(visibility), "public private nested"))
        return op_fail(op,
                       "visibility expected to be one of [\"public\", \"private\", \"nested\"], "
                       "but got %s",
                       attr_text(stated));
    bool has_visibility = schema_is_inherent(op->info->schema, "sym_visibility");
    if (op_has_trait(op, FUNCTION_LIKE) && has_visibility && function_is_declaration(op) &&
        symbol_is_public(op) && !schema_is_inherent(op->info->schema, "linkage"))
        return op_fail(op, "symbol declaration cannot have public visibility");
    const Op *parent = op_parent(op);
    return !parent || !parent->info->dialect || op_has_trait(parent, SYMBOL_TABLE) ||
           op_fail(op, "symbol's parent must have the SymbolTable trait");
}

static bool verify_traits(const Op *op)
{
    if (op_has_trait(op, TERMINATOR) && (!op->block || op->next))
        return op_fail(op, "must be the last operation in the parent block");
    return (!op_has_trait(op, SAME_TYPES) || verify_same_types(op)) &&
           (!op_has_trait(op, SAME_SHAPE) || verify_same_shape(op)) &&
           (!op_has_trait(op, SYMBOL) || verify_symbol(op)) &&
           (!op_has_trait(op, FUNCTION_LIKE) || function_verify(op));
}

bool verify_after_hook(const Op *op)
{
    if (op_has_trait(op, ELEMENTWISE) && !verify_elementwise(op))
        return false;
    for (size_t i = 0; op_def(op)->successor_operands && i < op->successor_count; i++) {
        if (!verify_branch(op, i))
            return false;
    }
    return true;
}

bool verify_surroundings(const Op *op)
{
    return verify_parent(op) && verify_single_blocks(op) && verify_block_limits(op) &&
           verify_traits(op);
}

bool verify_against_definition(const Op *op)
{
    return verify_count(op, PART_REGION) && verify_count(op, PART_RESULT) &&
           verify_count(op, PART_SUCCESSOR) && verify_count(op, PART_OPERAND) &&
           verify_parent(op) && verify_single_blocks(op) && verify_segments(op) &&
           verify_attrs(op) && verify_types(op, PART_OPERAND) && verify_types(op, PART_RESULT) &&
           verify_derived_types(op, PART_RESULT) && verify_derived_types(op, PART_OPERAND) &&
           verify_block_limits(op) && verify_traits(op);
}
