/* The dialect's table, and what its ops require beyond their definitions. */
#include "dialect/reussir/reussir.h"

#include "dialect/arith/arith.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/exports.h"
#include "dialect/reussir/interfaces.h"
#include "dialect/reussir/op_syntax.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "ir/function.h"
#include "ir/symbols.h"

static const Type *operand_type(const Op *op, size_t index)
{
    return op_operand(op, index)->type;
}

static const Type *result_type(const Op *op)
{
    return op_result(op, 0)->type;
}

static bool agree(const Op *op, const char *what, const Type *found, const Type *expected)
{
    return found == expected || op_fail(op, "expects %s of type '%s', but got '%s'", what,
                                        type_text(expected), type_text(found));
}

static bool all_agree(const Op *op, const char *what, Values found, TypeList expected)
{
    if (found.count != expected.count)
        return op_fail(op, "expects %zu value(s) as %s, but got %u", expected.count, what,
                       found.count);
    for (size_t i = 0; i < found.count; i++) {
        if (!agree(op, what, values_at(found, i)->type, expected.items[i]))
            return false;
    }
    return true;
}

/* Checks that the attribute `name` is the index of a compound's member or of a variant's case. */
static bool has_member(const Op *op, const Type *record, bool is_variant, const char *name)
{
    if (!(is_variant ? type_is_variant(record) : type_is_compound(record)) ||
        !record_is_complete(record))
        return op_fail(op, "expects a complete %s record, but got '%s'",
                       is_variant ? "variant" : "compound", type_text(record));
    return !name || (uint64_t)op_int_attr(op, name) < record_body(record).members.count ||
           op_fail(op, "%s is out of range for '%s'", name, type_text(record));
}

static bool has_layout(const Op *op, const Type *type)
{
    return !type_is(type, REUSSIR_RECORD_TYPE) || has_member(op, type, type_is_variant(type), NULL);
}

/* An array or a closure exists only in its box. */
static bool is_value(const Op *op, const Type *type)
{
    if (type_is(type, REUSSIR_ARRAY_TYPE) || type_is(type, REUSSIR_CLOSURE_TYPE))
        return op_fail(op, "cannot take '%s' out of its box", type_text(type));
    return has_layout(op, type);
}

/* Checks that the attribute `name` lists members of a compound, each at most once. */
static bool lists_members(const Op *op, const Type *compound, const char *name)
{
    IntList listed = op_ints_attr(op, name);
    for (size_t i = 0; i < listed.count; i++) {
        if ((uint64_t)listed.items[i] >= record_body(compound).members.count)
            return op_fail(op, "names a member that does not exist in '%s'", name);
        if (int_list_holds((IntList){listed.items, i}, listed.items[i]))
            return op_fail(op, "names a member twice in '%s'", name);
    }
    return true;
}

static const Type *member_named(const Op *op, const Type *record, const char *name,
                                Capability through)
{
    return record_member_type(record, (size_t)op_int_attr(op, name), through);
}

static bool fields_agree(const Op *op, const Type *compound, Values fields)
{
    if (!has_member(op, compound, false, NULL))
        return false;
    size_t count = record_body(compound).members.count;
    if (fields.count != count)
        return op_fail(op, "expects %zu field(s), but got %u", count, fields.count);
    for (size_t i = 0; i < count; i++) {
        if (!agree(op, "a field", values_at(fields, i)->type,
                   record_member_type(compound, i, CAPABILITY_FLEX)))
            return false;
    }
    return true;
}

/* ---- Boxes ---- */

static bool token_fits(const Op *op, const Type *token, const Type *box, size_t tag)
{
    token = type_is(token, REUSSIR_NULLABLE_TYPE) ? token->element : token;
    Extent extent = box_extent(box, tag);
    return agree(op, "a token", token, token_type(token->context, extent.alignment, extent.size));
}

static bool verify_placement(const Op *op, size_t tag)
{
    Capability capability = pointer_capability(result_type(op));
    const Value *token = op_named_operand(op, "token");
    if (capability != (op_named_operand(op, "region") ? CAPABILITY_FLEX : CAPABILITY_SHARED))
        return op_fail(op, "gives a flex box if it has a region, and otherwise a shared one");
    return !token || token_fits(op, token->type, result_type(op), tag);
}

static bool verify_create(const Op *op)
{
    const Type *payload = result_type(op)->element;
    const Op *variant = value_op_if(op_operand(op, 0), REUSSIR_RECORD_VARIANT);
    size_t dynamic = type_is(payload, REUSSIR_ARRAY_TYPE) ? count_dynamic(payload->shape) : 0;
    if (type_is(payload, REUSSIR_CLOSURE_TYPE))
        return op_fail(op, "cannot make a closure");
    if (type_is(payload, REUSSIR_ARRAY_TYPE) && !value_op_if(op_operand(op, 0), UB_POISON))
        return op_fail(op, "makes an array from 'ub.poison' alone");
    if (op_named_operands(op, "extents").count != dynamic)
        return op_fail(op, "expects %zu extent(s), one for each '?'", dynamic);
    if (type_is_variant(payload) && !variant && op_named_operand(op, "token"))
        return op_fail(op, "can take a token for a variant only if its tag is known");
    return has_layout(op, payload) && agree(op, "a value", operand_type(op, 0), payload) &&
           verify_placement(op, variant ? op_case_tag(variant) : 0);
}

static bool verify_create_fields(const Op *op)
{
    const Type *record = result_type(op)->element;
    bool is_variant = op_is(op, REUSSIR_RC_CREATE_VARIANT);
    size_t tag = op_case_tag(op);
    return has_member(op, record, is_variant, is_variant ? "tag" : NULL) &&
           fields_agree(op, record_case(record, is_variant ? tag : 0),
                        op_named_operands(op, "fields")) &&
           lists_members(op, record_case(record, is_variant ? tag : 0), "skipFields") &&
           verify_placement(op, is_variant ? tag : 0);
}

static bool verify_tagged(const Op *op)
{
    const Type *record = result_type(op)->element;
    return has_member(op, record, true, "tag") &&
           ((case_is_immediate(record, op_case_tag(op)) &&
             pointer_capability(result_type(op)) == CAPABILITY_SHARED) ||
            op_fail(op, "expects a case without fields of a shared enum"));
}

static bool verify_dec(const Op *op)
{
    const Type *box = operand_type(op, 0);
    const Type *record = box->element;
    bool has_tag = op_has_attr(op, "destructureTag");
    if (!has_layout(op, record))
        return false;
    if (!has_tag && !op_has_attr(op, "boundMembers"))
        return op->result_count == 0 || !op_has_uses(op) ||
               op_fail(op, "yields a token only if it destructures");
    if (pointer_capability(box) != CAPABILITY_SHARED)
        return op_fail(op, "can only destructure a shared box");
    size_t tag = (size_t)op_int_attr(op, "destructureTag");
    if (!has_member(op, record, has_tag, has_tag ? "destructureTag" : NULL) ||
        !has_member(op, record_case(record, tag), false, NULL))
        return false;
    if (case_is_immediate(record, tag) && op_has_uses(op))
        return op_fail(op, "yields no token for a case that is never allocated");
    return lists_members(op, record_case(record, tag), "boundMembers") &&
           (op->result_count == 0 || token_fits(op, result_type(op), box, tag));
}

/* An enum's box is as large as one of its cases. */
static bool verify_reinterpret(const Op *op)
{
    const Type *box = operand_type(op, 0);
    if (!has_layout(op, box->element))
        return false;
    IntList token = result_type(op)->shape;
    size_t cases = type_is_variant(box->element) ? record_body(box->element).members.count : 1;
    for (size_t tag = 0; tag < cases; tag++) {
        Extent extent = box_extent(box, tag);
        if (token.items[0] == extent.alignment &&
            (token.items[1] == extent.size || token.items[1] == DYNAMIC))
            return true;
    }
    return cases == 0 || op_fail(op, "gives a token that does not fit '%s'", type_text(box));
}

static bool verify_borrow(const Op *op)
{
    const Type *box = operand_type(op, 0);
    bool is_plain = pointer_capability(result_type(op)) == CAPABILITY_NONE;
    return has_layout(op, box->element) &&
           agree(op, "a result", result_type(op),
                 ref_type(box->element, is_plain ? CAPABILITY_NONE : pointer_capability(box)));
}

static bool verify_freeze(const Op *op)
{
    const Type *frozen = frozen_type(operand_type(op, 0));
    return frozen == operand_type(op, 0) ? op_fail(op, "expects a flex value")
                                         : agree(op, "a result", result_type(op), frozen);
}

/* ---- References and records ---- */

/* Only a link may be written. Every pass relies on the other members being immutable. */
static bool is_writable_only_if(const Op *op, bool is_link)
{
    return is_link || pointer_capability(result_type(op)) != CAPABILITY_FIELD ||
           op_fail(op, "gives the capability 'field' only for a link of a flex record");
}

static bool verify_project(const Op *op)
{
    const Type *whole = operand_type(op, 0);
    bool is_link = pointer_capability(whole) == CAPABILITY_FLEX &&
                   type_is_compound(whole->element) &&
                   record_member_is_link(whole->element, (size_t)op_int_attr(op, "index"));
    return has_member(op, whole->element, false, "index") && is_writable_only_if(op, is_link) &&
           agree(op, "a referent", result_type(op)->element,
                 member_named(op, whole->element, "index", pointer_capability(whole)));
}

static bool verify_load(const Op *op)
{
    return is_value(op, result_type(op)) &&
           agree(op, "a result", result_type(op), operand_type(op, 0)->element);
}

static bool verify_written_value(const Op *op)
{
    return is_value(op, operand_type(op, 1)) &&
           agree(op, "a value", operand_type(op, 1), operand_type(op, 0)->element);
}

static bool verify_store(const Op *op)
{
    if (pointer_capability(operand_type(op, 0)) != CAPABILITY_FIELD)
        return op_fail(op, "expects a reference with the capability 'field'");
    return verify_written_value(op);
}

static bool verify_spilled(const Op *op)
{
    return is_value(op, operand_type(op, 0)) &&
           agree(op, "a result", result_type(op), ref_type(operand_type(op, 0), CAPABILITY_NONE));
}

static bool verify_count_change(const Op *op)
{
    const Type *referent = operand_type(op, 0)->element;
    if (op_has_attr(op, "variant"))
        return has_member(op, referent, true, "variant");
    bool holds_numbers =
        type_is(referent, REUSSIR_ARRAY_TYPE) && type_is_trivial(projected_type(referent->element));
    return holds_numbers || is_value(op, referent);
}

static bool verify_compound(const Op *op)
{
    return fields_agree(op, result_type(op), op_operands(op));
}

static bool verify_variant(const Op *op)
{
    return has_member(op, result_type(op), true, "tag") &&
           agree(op, "a payload", operand_type(op, 0),
                 member_named(op, result_type(op), "tag", CAPABILITY_NONE));
}

static bool verify_extract(const Op *op)
{
    return has_member(op, operand_type(op, 0), false, "index") &&
           agree(op, "a result", result_type(op),
                 member_named(op, operand_type(op, 0), "index", CAPABILITY_FLEX));
}

static bool fold_extract(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *compound = value_op_if(op_operand(op, 0), REUSSIR_RECORD_COMPOUND);
    if (compound)
        results[0].value = op_operand(compound, (size_t)op_int_attr(op, "index"));
    return compound != NULL;
}

static bool verify_coerce(const Op *op)
{
    const Type *variant = operand_type(op, 0)->element;
    return has_member(op, variant, true, "tag") && is_writable_only_if(op, false) &&
           agree(op, "a referent", result_type(op)->element,
                 member_named(op, variant, "tag", CAPABILITY_NONE));
}

static bool verify_hole_open(const Op *op)
{
    const Type *record = operand_type(op, 0)->element;
    bool is_variant = type_is_variant(record);
    if (!has_member(op, record, is_variant, is_variant ? "tag" : NULL))
        return false;
    const Type *fields = record_case(record, op_case_tag(op));
    return has_member(op, fields, false, "index") &&
           agree(op, "a hole", result_type(op),
                 hole_type(member_named(op, fields, "index", CAPABILITY_FLEX)));
}

static bool verify_hole_project(const Op *op)
{
    const Type *whole = operand_type(op, 0)->element;
    if (type_is(whole, REUSSIR_NULLABLE_TYPE))
        return agree(op, "a hole", result_type(op), hole_type(whole->element));
    return has_member(op, whole, type_is_variant(whole), "index") &&
           agree(op, "a hole", result_type(op),
                 hole_type(member_named(op, whole, "index", CAPABILITY_FLEX)));
}

static bool verify_token_alloc(const Op *op)
{
    return result_type(op)->shape.items[1] != DYNAMIC || op_fail(op, "expects a known size");
}

static bool verify_nullable_create(const Op *op)
{
    return op->operand_count == 0 ||
           agree(op, "a pointer", operand_type(op, 0), result_type(op)->element);
}

static bool fold_nullable_check(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *create = value_op_if(op_operand(op, 0), REUSSIR_NULLABLE_CREATE);
    if (create)
        results[0].constant = attr_bool(op_context(op), create->operand_count > 0);
    return create != NULL;
}

/* ---- Regions of ops ---- */

static bool verify_block(const Op *op, size_t region, TypeList arguments, const OpDef *terminator)
{
    const Block *block = op_body(op, region);
    if (!op_is(block->last, terminator))
        return op_fail(op, "expects each region to end in '%s'", terminator->name);
    return all_agree(op, "a region's argument", block_arguments(block), arguments);
}

static bool verify_branch(const Op *op, size_t region, TypeList arguments)
{
    return verify_block(op, region, arguments, REUSSIR_YIELD) &&
           all_agree(op, "what a region yields", op_operands(op_body(op, region)->last),
                     values_types(op_results(op)));
}

static bool tag_sets_partition(AttrList sets, size_t case_count)
{
    bool *is_seen = xcalloc(case_count + 1, sizeof(bool));
    size_t seen = 0;
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < sets.count; i++) {
        IntList tags = sets.items[i]->ints;
        is_valid = tags.count > 0;
        for (size_t j = 0; is_valid && j < tags.count; j++, seen++) {
            is_valid = (uint64_t)tags.items[j] < case_count && !is_seen[tags.items[j]];
            is_seen[is_valid ? (size_t)tags.items[j] : case_count] = true;
        }
    }
    free(is_seen);
    return is_valid && seen == case_count;
}

static bool verify_record_dispatch(const Op *op)
{
    const Type *variant = operand_type(op, 0)->element;
    AttrList sets = op_attr(op, "tagSets")->elements;
    if (sets.count == 0 || sets.count != op->region_count ||
        !tag_sets_partition(sets, record_body(variant).members.count))
        return op_fail(op,
                       "expects one tag set for each region, which together hold each tag once");
    for (size_t i = 0; i < sets.count; i++) {
        IntList tags = sets.items[i]->ints;
        Values arguments = block_arguments(op_body(op, i));
        const Type *payload =
            ref_type(record_case(variant, (size_t)tags.items[0]), CAPABILITY_NONE);
        if (arguments.count > 0 && type_is(values_at(arguments, 0)->type, REUSSIR_REF_TYPE))
            payload = ref_type(payload->element, pointer_capability(values_at(arguments, 0)->type));
        if (!verify_branch(op, i, (TypeList){&payload, tags.count == 1}))
            return false;
    }
    return true;
}

static bool verify_nullable_dispatch(const Op *op)
{
    return verify_branch(op, 0, TYPES(operand_type(op, 0)->element)) &&
           verify_branch(op, 1, NO_TYPES);
}

static bool verify_view(const Op *op)
{
    const Type *array = operand_type(op, 0)->element;
    if (!type_is(array, REUSSIR_ARRAY_TYPE))
        return op_fail(op, "expects a reference to an array");
    return agree(op, "a result", result_type(op), array_view_type(array));
}

static bool verify_array_reinterpret(const Op *op)
{
    const Type *source = operand_type(op, 0), *row = result_type(op);
    if (source->layout || source->shape.count != op->operand_count - 1)
        return op_fail(op, "expects a dense memref, and an index for each of its dimensions");
    if (row->layout || row->shape.count != 1 || row->shape.items[0] == DYNAMIC ||
        !type_is_number(row->element))
        return op_fail(op, "must give one dense row of numbers, of a static size");
    return true;
}

static bool verify_unique_view(const Op *op)
{
    TypeList view = TYPES(array_view_type(operand_type(op, 0)->element));
    if (!verify_block(op, 0, view, REUSSIR_YIELD))
        return false;
    if (op_body(op, 0)->last->operand_count > 0 || op->result_count == 0)
        return verify_branch(op, 0, view);
    return agree(op, "a result", result_type(op), operand_type(op, 0));
}

static bool verify_region_run(const Op *op)
{
    if (!verify_block(op, 0, TYPES(region_type(op_context(op))), REUSSIR_REGION_YIELD))
        return false;
    const Op *yield = op_body(op, 0)->last;
    const Type *frozen = yield->operand_count > 0 ? frozen_type(operand_type(yield, 0)) : NULL;
    return all_agree(op, "a result", op_results(op), (TypeList){&frozen, frozen != NULL});
}

/* ---- Closures and symbols ---- */

static bool verify_closure_create(const Op *op)
{
    const Type *closure = result_type(op)->element;
    return verify_block(op, 0, closure->members, REUSSIR_CLOSURE_YIELD) &&
           all_agree(op, "what the body yields", op_operands(op_body(op, 0)->last),
                     closure->results);
}

/* Checks that `supplied` are the leading inputs of `callee`, and that the result takes the rest. */
static bool verify_partial(const Op *op, Values supplied, const Type *callee)
{
    TypeList inputs = callee->members;
    if (supplied.count > inputs.count)
        return op_fail(op, "supplies more arguments than there are inputs");
    TypeList rest = {inputs.items + supplied.count, inputs.count - supplied.count};
    return all_agree(op, "an argument", supplied, (TypeList){inputs.items, supplied.count}) &&
           agree(op, "a result", result_type(op),
                 rc_type(closure_type(op_context(op), rest, callee->results), CAPABILITY_SHARED));
}

static bool verify_closure_apply(const Op *op)
{
    return verify_partial(op, values_slice(op_operands(op), 0, 1), operand_type(op, 1)->element);
}

static bool verify_closure_eval(const Op *op)
{
    const Type *closure = operand_type(op, 0)->element;
    return all_agree(op, "an argument", values_drop(op_operands(op), 1), closure->members) &&
           all_agree(op, "a result", op_results(op), closure->results);
}

static bool verify_closure_cast(const Op *op)
{
    const Type *from = operand_type(op, 0)->element, *to = result_type(op)->element;
    bool opens = type_is(from, REUSSIR_CLOSURE_TYPE);
    return opens != type_is(to, REUSSIR_CLOSURE_TYPE)
               ? has_member(op, opens ? to : from, false, NULL)
               : op_fail(op, "casts between a closure and a compound record");
}

static const Op *referenced(const Op *op, SymbolTables *tables, const char *name, const OpDef *def)
{
    const Op *symbol = symbol_resolve(tables, op, op_attr(op, name));
    if (op_is(symbol, def))
        return symbol;
    op_error(op, "'%s' does not name a '%s'", op_string_attr(op, name), def->name);
    return NULL;
}

static bool verify_closure_bind(const Op *op, SymbolTables *tables)
{
    const Op *function = referenced(op, tables, "function", FUNC_FUNC);
    return function && verify_partial(op, op_operands(op), function_type(function));
}

static bool verify_drop_later(const Op *op, SymbolTables *tables)
{
    Context *context = op_context(op);
    const Op *function = referenced(op, tables, "function", FUNC_FUNC);
    TypeList inputs = TYPES(operand_type(op, 0), type_integer(context, 32));
    return function && agree(op, "a function", function_type(function),
                             type_function(context, inputs, NO_TYPES));
}

static bool verify_panic(const Op *op)
{
    return op->operand_count % 2 == 0 || op_fail(op, "needs an extent after each index");
}

static bool verify_literal(const Op *op, SymbolTables *tables)
{
    return referenced(op, tables, "global", REUSSIR_STR_GLOBAL) != NULL;
}

static bool verify_trampoline(const Op *op, SymbolTables *tables)
{
    if (strcmp(op_string_attr(op, "abi"), "C") != 0)
        return op_fail(op, "supports only the ABI \"C\"");
    const Op *target = referenced(op, tables, "target", FUNC_FUNC);
    return target && (function_type(target)->results.count <= 1 ||
                      op_fail(op, "cannot export a function with several results"));
}

/* ---- The table ---- */

#define OPS_FILE "dialect/reussir/ops.def"
#include "ir/define_ops.h"

static bool is_shared(const Type *box)
{
    return pointer_capability(box) == CAPABILITY_SHARED;
}

static bool is_counted(const Type *box)
{
    return pointer_capability(box) != CAPABILITY_FLEX;
}

static bool is_closure_box(const Type *box)
{
    return is_shared(box) && type_is(box->element, REUSSIR_CLOSURE_TYPE);
}

static bool is_array_box(const Type *box)
{
    return is_shared(box) && type_is(box->element, REUSSIR_ARRAY_TYPE);
}

static bool refers_to_variant(const Type *ref)
{
    return type_is(ref, REUSSIR_REF_TYPE) && type_is_variant(ref->element) &&
           record_is_complete(ref->element);
}

static bool is_token_like(const Type *type)
{
    return type_is(type_is(type, REUSSIR_NULLABLE_TYPE) ? type->element : type, REUSSIR_TOKEN_TYPE);
}

static bool is_tag_sets(const Attr *sets)
{
    for (size_t i = 0; i < sets->elements.count; i++) {
        if (sets->elements.items[i]->kind != ATTR_DENSE_ARRAY)
            return false;
    }
    return true;
}

static const TypeConstraint type_constraints[] = {
    {"rc", "an rc", .def = REUSSIR_RC_TYPE},
    {"shared_rc", "a shared rc", is_shared, .def = REUSSIR_RC_TYPE},
    {"counted_rc", "a shared or rigid rc", is_counted, .def = REUSSIR_RC_TYPE},
    {"closure_rc", "an rc of a closure", is_closure_box, .def = REUSSIR_RC_TYPE},
    {"array_rc", "an rc of an array", is_array_box, .def = REUSSIR_RC_TYPE},
    {"ref", "a ref", .def = REUSSIR_REF_TYPE},
    {"variant_ref", "a ref to a complete variant", .holds = refers_to_variant},
    {"nullable", "a nullable pointer", .def = REUSSIR_NULLABLE_TYPE},
    {"token", "a token", .def = REUSSIR_TOKEN_TYPE},
    {"token_like", "a token, which may be nullable", .holds = is_token_like},
    {"hole", "a hole", .def = REUSSIR_HOLE_TYPE},
    {"record", "a record", .def = REUSSIR_RECORD_TYPE},
    {"str", "a string", .def = REUSSIR_STR_TYPE},
    {"region", "a region", .def = REUSSIR_REGION_TYPE},
    {0},
};

static const AttrConstraint attr_constraints[] = {
    {"tag_sets", "an array of integer arrays", SYNTAX_ARRAY, .holds = is_tag_sets},
    {0},
};

static const TypeDef *const types[] = {
    REUSSIR_RC_TYPE,
    REUSSIR_REF_TYPE,
    REUSSIR_NULLABLE_TYPE,
    REUSSIR_HOLE_TYPE,
    REUSSIR_TOKEN_TYPE,
    REUSSIR_RECORD_TYPE,
    REUSSIR_CLOSURE_TYPE,
    REUSSIR_ARRAY_TYPE,
    REUSSIR_STR_TYPE,
    REUSSIR_REGION_TYPE,
    NULL,
};

static const Dialect *const dependencies[] = {
    &arith_dialect, &func_dialect, &memref_dialect, &scf_dialect, &ub_dialect, NULL,
};

const Dialect reussir_dialect = {
    .name = "reussir",
    .dependencies = dependencies,
    .ops = ops,
    .types = types,
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .materialize_constant = arith_materialize,
};

bool type_is_reussir(const Type *type)
{
    return dialect_defines_type(&reussir_dialect, type);
}
