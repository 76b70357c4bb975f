#include "dialect/llvm/syntax.h"
#include "ir/attr_names.h"
#include "ir/symbols.h"

static Value *result_of(Op *op)
{
    return op_result(op, 0);
}

/* ---- Constants and arithmetic ---- */

Value *llvm_constant(Rewriter *rw, const Attr *value)
{
    return result_of(build_op(rw, LLVM_CONSTANT, .results = TYPES(value->type),
                              .attrs = ATTRS({"value", value})));
}

Value *llvm_int(Rewriter *rw, const Type *type, int64_t value)
{
    if (type_scalar(type)->width <= WIDE_INT_MAX_WIDTH)
        return llvm_constant(rw, attr_splat(type, attr_integer(type_scalar(type), value)));
    /* An attribute cannot be that wide, so extend a 64-bit constant. */
    const Type *narrow = type_with_scalar(type, type_integer(rw->context, 64));
    return build_cast(rw, LLVM_SEXT, llvm_int(rw, narrow, value), type);
}

Value *llvm_float(Rewriter *rw, const Type *type, double value)
{
    return llvm_constant(rw, attr_splat(type, attr_float(type_scalar(type), value)));
}

Value *llvm_i64(Rewriter *rw, int64_t value)
{
    return llvm_constant(rw, attr_i64(rw->context, value));
}

Value *llvm_zero(Rewriter *rw, const Type *type)
{
    return build_value(rw, LLVM_ZERO, type, NO_VALUES);
}

Value *llvm_poison(Rewriter *rw, const Type *type)
{
    return build_value(rw, LLVM_POISON, type, NO_VALUES);
}

static Value *without_wrapping(Rewriter *rw, const OpDef *def, Value *lhs, Value *rhs)
{
    int64_t a, b, exact, neutral = def == LLVM_MUL;
    if (value_is_int(lhs, neutral) || value_is_int(rhs, neutral))
        return value_is_int(rhs, neutral) ? lhs : rhs;
    if (value_constant_int(lhs, &a) && value_constant_int(rhs, &b) &&
        (def == LLVM_MUL ? checked_multiply : checked_add)(a, b, &exact))
        return llvm_int(rw, lhs->type, exact);
    const Attr *flags = attr_i32(rw->context, OVERFLOW_NSW);
    return result_of(build_op(rw, def, .operands = VALUES(lhs, rhs), .results = TYPES(lhs->type),
                              .attrs = ATTRS({"overflowFlags", flags})));
}

Value *llvm_add(Rewriter *rw, Value *lhs, Value *rhs)
{
    return without_wrapping(rw, LLVM_ADD, lhs, rhs);
}

Value *llvm_multiply(Rewriter *rw, Value *lhs, Value *rhs)
{
    return without_wrapping(rw, LLVM_MUL, lhs, rhs);
}

static Value *compare(Rewriter *rw, const OpDef *def, int64_t predicate, Value *lhs, Value *rhs)
{
    const Type *type = type_with_scalar(lhs->type, type_integer(rw->context, 1));
    return result_of(build_op(rw, def, .operands = VALUES(lhs, rhs), .results = TYPES(type),
                              .attrs = ATTRS({"predicate", attr_i64(rw->context, predicate)})));
}

Value *llvm_icmp(Rewriter *rw, IntPredicate predicate, Value *lhs, Value *rhs)
{
    return compare(rw, LLVM_ICMP, predicate, lhs, rhs);
}

Value *llvm_fcmp(Rewriter *rw, FloatPredicate predicate, Value *lhs, Value *rhs)
{
    return compare(rw, LLVM_FCMP, predicate, lhs, rhs);
}

Value *llvm_select(Rewriter *rw, Value *condition, Value *if_true, Value *if_false)
{
    return build_value(rw, LLVM_SELECT, if_true->type, VALUES(condition, if_true, if_false));
}

Value *llvm_int_cast(Rewriter *rw, Value *value, const Type *type, bool is_signed)
{
    unsigned from = type_scalar(value->type)->width, to = type_scalar(type)->width;
    const OpDef *def = to < from ? LLVM_TRUNC : is_signed ? LLVM_SEXT : LLVM_ZEXT;
    return from == to ? value : build_value(rw, def, type, VALUES(value));
}

Value *llvm_expect(Rewriter *rw, Value *condition, bool likely)
{
    Value *expected = llvm_int(rw, condition->type, likely);
    return build_value(rw, LLVM_EXPECT, condition->type, VALUES(condition, expected));
}

#define OPAQUE_MARK "rrc.opaque"

Value *llvm_opaque(Rewriter *rw, Value *value)
{
    return result_of(build_op(rw, LLVM_BITCAST, .operands = VALUES(value),
                              .results = TYPES(value->type),
                              .attrs = ATTRS({OPAQUE_MARK, attr_unit(rw->context)})));
}

bool llvm_is_opaque(const Op *op)
{
    return op_is(op, LLVM_BITCAST) && op_has_attr(op, OPAQUE_MARK) &&
           op_result_type(op) == op_operand(op, 0)->type && !op_result_type(op)->def;
}

/* ---- Memory ---- */

static Value *address(Rewriter *rw, const Type *element, Values operands, int64_t index)
{
    Context *context = rw->context;
    return result_of(
        build_op(rw, LLVM_GEP, .operands = operands, .results = TYPES(values_at(operands, 0)->type),
                 .attrs = ATTRS({"elem_type", attr_type(element)},
                                {"noWrapFlags", attr_i32(context, GEP_IN_BOUNDS)},
                                {"rawConstantIndices", attr_int_array(context, 32, INTS(index))})));
}

Value *llvm_element_address(Rewriter *rw, const Type *element, Value *base, Value *index)
{
    return value_is_int(index, 0) ? base
                                  : address(rw, element, VALUES(base, index), GEP_DYNAMIC_INDEX);
}

Value *llvm_byte_address(Rewriter *rw, Value *base, int64_t bytes)
{
    /* MLIR keeps a constant index in 29 bits. */
    const Type *byte = type_integer(rw->context, 8);
    if (magnitude(bytes) >= (1 << 28))
        return llvm_element_address(rw, byte, base, llvm_i64(rw, bytes));
    return bytes == 0 ? base : address(rw, byte, VALUES(base), bytes);
}

static NamedAttr aligned_to(Rewriter *rw, int64_t alignment)
{
    return (NamedAttr){"alignment", alignment != 0 ? attr_i64(rw->context, alignment) : NULL};
}

Value *llvm_load(Rewriter *rw, const Type *type, Value *address, int64_t alignment)
{
    return result_of(build_op(rw, LLVM_LOAD, .operands = VALUES(address), .results = TYPES(type),
                              .attrs = ATTRS(aligned_to(rw, alignment))));
}

Op *llvm_store(Rewriter *rw, Value *value, Value *address, int64_t alignment)
{
    return build_op(rw, LLVM_STORE, .operands = VALUES(value, address),
                    .attrs = ATTRS(aligned_to(rw, alignment)));
}

Value *llvm_alloca(Rewriter *rw, const Type *type, Value *count, int64_t alignment)
{
    return result_of(
        build_op(rw, LLVM_ALLOCA, .operands = VALUES(count),
                 .results = TYPES(llvm_pointer_type(rw->context)),
                 .attrs = ATTRS({"elem_type", attr_type(type)}, aligned_to(rw, alignment))));
}

static Op *enclosing(const Rewriter *rw, unsigned traits)
{
    Op *parent = block_parent(rw->block);
    return op_has_trait(parent, traits) ? parent : op_enclosing_with_trait(parent, traits);
}

Value *llvm_stack_slot(Rewriter *rw, const Type *type, int64_t alignment)
{
    Rewriter entry = *rw;
    const Op *function = enclosing(rw, FUNCTION_LIKE);
    if (function)
        rewriter_at_start(&entry, op_body(function, 0));
    return llvm_alloca(&entry, type, llvm_i64(&entry, 1), alignment);
}

void llvm_memcpy(Rewriter *rw, Value *target, Value *source, Value *bytes)
{
    build_op(rw, LLVM_MEMCPY, .operands = VALUES(target, source, bytes),
             .attrs = ATTRS({"isVolatile", attr_bool(rw->context, false)}));
}

/* ---- Aggregates and vectors ---- */

Value *llvm_extract(Rewriter *rw, Value *aggregate, IntList position)
{
    Value *known = llvm_inserted_value(aggregate, position);
    if (known)
        return known;
    return result_of(
        build_op(rw, LLVM_EXTRACT_VALUE, .operands = VALUES(aggregate),
                 .results = TYPES(llvm_type_at(aggregate->type, position)),
                 .attrs = ATTRS({"position", attr_int_array(rw->context, 64, position)})));
}

Value *llvm_insert(Rewriter *rw, Value *aggregate, Value *member, IntList position)
{
    return result_of(
        build_op(rw, LLVM_INSERT_VALUE, .operands = VALUES(aggregate, member),
                 .results = TYPES(aggregate->type),
                 .attrs = ATTRS({"position", attr_int_array(rw->context, 64, position)})));
}

Value *llvm_aggregate(Rewriter *rw, const Type *type, Values members)
{
    Value *aggregate = llvm_poison(rw, type);
    for (uint32_t i = 0; i < members.count; i++)
        aggregate = llvm_insert(rw, aggregate, values_at(members, i), INTS(i));
    return aggregate;
}

Value *llvm_extract_lane(Rewriter *rw, Value *vector, Value *lane)
{
    return build_value(rw, LLVM_EXTRACT_ELEMENT, vector->type->element, VALUES(vector, lane));
}

Value *llvm_insert_lane(Rewriter *rw, Value *vector, Value *scalar, Value *lane)
{
    return build_value(rw, LLVM_INSERT_ELEMENT, vector->type, VALUES(vector, scalar, lane));
}

Value *llvm_shuffle(Rewriter *rw, Value *first, Value *second, IntList mask)
{
    const Type *type = type_vector(INTS((int64_t)mask.count), first->type->element);
    return result_of(build_op(rw, LLVM_SHUFFLE, .operands = VALUES(first, second),
                              .results = TYPES(type),
                              .attrs = ATTRS({"mask", attr_int_array(rw->context, 32, mask)})));
}

/* ---- Symbols ---- */

Value *llvm_address_of(Rewriter *rw, const char *symbol)
{
    return result_of(
        build_op(rw, LLVM_ADDRESS_OF, .results = TYPES(llvm_pointer_type(rw->context)),
                 .attrs = ATTRS({"global_name", attr_symbol(rw->context, str(symbol))})));
}

Op *llvm_call(Rewriter *rw, const char *callee, TypeList results, Values arguments)
{
    return build_op(rw, LLVM_CALL, .operands = arguments, .results = results,
                    .attrs = ATTRS({"callee", attr_symbol(rw->context, str(callee))}));
}

bool llvm_is_tail_call(const Op *op)
{
    if (!op_is(op, LLVM_CALL) || !op_is(op->next, LLVM_RETURN))
        return false;
    int64_t kind = op_int_attr(op, "TailCallKind");
    return (kind == TAIL_CALL_ALLOWED || kind == TAIL_CALL_REQUIRED) &&
           values_equal(op_results(op), op_operands(op->next));
}

const char *llvm_callee_name(const Op *call)
{
    if (op_has_attr(call, "callee"))
        return op_string_attr(call, "callee");
    const Op *address = value_op_if(op_operand(call, 0), LLVM_ADDRESS_OF);
    return address ? op_string_attr(address, "global_name") : NULL;
}

const Attr *llvm_new_case(const Op *choice, size_t successor, Map *seen)
{
    const Attr *value = attr_dense_element(op_attr(choice, "case_values"), successor - 1);
    return map_add(seen, value) ? value : NULL;
}

Op *llvm_func(Rewriter *rw, const char *name, const Type *signature, Linkage linkage)
{
    Context *context = rw->context;
    return build_op(rw, LLVM_FUNC,
                    .attrs = ATTRS({"sym_name", attr_string(context, str(name))},
                                   {"function_type", attr_type(signature)},
                                   {"linkage", attr_enum(context, &llvm_linkage_attr, linkage)}));
}

bool llvm_has_hint(const Op *function, const char *hint)
{
    const Attr *list = op_find_attr(function, "passthrough");
    for (size_t i = 0; list && list->kind == ATTR_ARRAY && i < list->elements.count; i++) {
        if (str_is(list->elements.items[i]->text, hint))
            return true;
    }
    return false;
}

bool llvm_is_replaceable(const Op *symbol)
{
    const Attr *linkage = op_attr(symbol, op_is(symbol, LLVM_FUNC) ? "linkage" : LINKAGE_ATTR);
    return linkage && linkage->def == &llvm_linkage_attr && linkage->bits == LINKAGE_WEAK;
}

void llvm_add_hint(Rewriter *rw, Op *function, const char *hint)
{
    if (llvm_has_hint(function, hint))
        return;
    const Attr *list = op_find_attr(function, "passthrough");
    AttrVec hints = {0};
    for (size_t i = 0; list && list->kind == ATTR_ARRAY && i < list->elements.count; i++)
        vec_push(&hints, list->elements.items[i]);
    vec_push(&hints, attr_string(rw->context, str(hint)));
    rewriter_set_attr(rw, function, "passthrough",
                      attr_array(rw->context, LIST_OF(AttrList, hints)));
    vec_free(&hints);
}

Op *llvm_global(Rewriter *rw, const char *name, const Type *type, const Attr *value,
                Linkage linkage, bool is_constant)
{
    Context *context = rw->context;
    return build_op(rw, LLVM_GLOBAL,
                    .attrs = ATTRS({"sym_name", attr_string(context, str(name))},
                                   {"global_type", attr_type(type)}, {"value", value},
                                   {"constant", is_constant ? attr_unit(context) : NULL},
                                   {"linkage", attr_enum(context, &llvm_linkage_attr, linkage)}));
}

static Rewriter at_module_start(const Rewriter *rw)
{
    Rewriter moved = *rw;
    rewriter_at_start(&moved, op_body(enclosing(rw, SYMBOL_TABLE), 0));
    return moved;
}

Op *llvm_declare(Rewriter *rw, SymbolTables *symbols, const char *name, const Type *signature)
{
    Rewriter top = at_module_start(rw);
    Op *symbol = symbol_lookup(symbols, block_parent(top.block), name);
    if (!symbol) {
        symbol = llvm_func(&top, name, signature, LINKAGE_EXTERNAL);
        symbol_tables_add(symbols, symbol);
    }
    return symbol;
}

Op *llvm_call_external(Rewriter *rw, SymbolTables *symbols, const char *name, TypeList results,
                       Values arguments)
{
    llvm_declare(rw, symbols, name,
                 llvm_function_type(rw->context, values_types(arguments), results));
    return llvm_call(rw, name, results, arguments);
}

static const Type *type_of_constant(const Attr *value)
{
    if (value->kind == ATTR_STRING)
        return llvm_array_type(type_integer(value->context, 8), (int64_t)value->text.length);
    return value->kind == ATTR_DENSE
               ? llvm_array_type(value->type->element, type_element_count(value->type))
               : value->type;
}

/* The name comes from the contents, so that looking it up finds an equal constant. */
Value *llvm_constant_address(Rewriter *rw, SymbolTables *symbols, const Attr *value)
{
    Rewriter top = at_module_start(rw);
    Str contents = str(attr_text(value));
    for (uint64_t hash = hash_bytes(0, contents.data, contents.length);; hash++) {
        const char *name =
            arena_format(context_arena(rw->context), "constant.%08x", (unsigned)(uint32_t)hash);
        const Op *found = symbol_lookup(symbols, block_parent(top.block), name);
        if (!found)
            symbol_tables_add(symbols, llvm_global(&top, name, type_of_constant(value), value,
                                                   LINKAGE_PRIVATE, true));
        if (!found || (op_is(found, LLVM_GLOBAL) && op_attr(found, "value") == value))
            return llvm_address_of(rw, name);
    }
}
