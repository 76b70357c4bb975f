/* The ops that are more than an expression: memory, aggregates and branches. */
#include "lower/emit_c/writer.h"

#include <inttypes.h>

enum {
    MAX_FIXED_SLOT_BYTES = 1 << 30,
};

void write_line(CWriter *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_append(writer->out, "    ");
    text_format_list(writer->out, format, arguments);
    text_append_char(writer->out, '\n');
    va_end(arguments);
}

static const char *operand(CWriter *writer, size_t index)
{
    return c_value(writer, op_operand(writer->op, index));
}

static const char *result(CWriter *writer)
{
    return c_value(writer, op_result(writer->op, 0));
}

static const Type *result_type(const CWriter *writer)
{
    return op_result(writer->op, 0)->type;
}

/* ---- Constants ---- */

static void write_constant(CWriter *writer)
{
    const Type *type = result_type(writer);
    if (is_literal(op_result(writer->op, 0)))
        return;
    write_line(writer, "%s = (%s){%s};", result(writer), c_type(writer, type),
               c_constant(writer, op_attr(writer->op, "value"), type, false));
}

/* Writes zeros, for `undef` and `poison` too: in C, even copying an uninitialized value is
 * undefined. */
static void write_zeros(CWriter *writer)
{
    write_line(writer, "memset(&%s, 0, sizeof %s);", result(writer), result(writer));
}

static void write_address_of(CWriter *writer)
{
    const char *name = map_get(&writer->symbols, op_string_attr(writer->op, "global_name"));
    write_line(writer, "%s = (void *)(uintptr_t)%s;", result(writer), name);
}

/* ---- Memory ---- */

/* Whether LLVM packs its lanes more tightly than C holds them. */
static bool has_packed_lanes(const Type *type)
{
    return type->kind == TYPE_VECTOR &&
           (type->element->width < 8 || !is_power_of_two(type->element->width));
}

/* The number of bytes that a load or a store accesses, which excludes the padding at the end. */
static int64_t stored_bytes(CWriter *writer, const Type *type)
{
    const Type *scalar = type_scalar(type);
    if (has_packed_lanes(type) && scalar->width > 64)
        refuse_in_c(writer, "C cannot pack lanes of that width");
    if (type->kind == TYPE_VECTOR)
        return ceil_divide(type->shape.items[0] * scalar->width, 8);
    return type->kind == TYPE_INTEGER ? (type->width + 7) / 8 : llvm_size_of(type);
}

/* Declares the bytes that hold a vector's packed lanes, and returns their name. The empty statement
 * is for C11, in which no declaration may follow a label. */
static const char *pack_lanes(CWriter *writer, const Value *vector)
{
    const char *bytes = FORMAT(writer, "rr_packed%zu", writer->out->length);
    write_line(writer, "; uint8_t %s[%" PRId64 "] = {0};", bytes,
               stored_bytes(writer, vector->type));
    write_line(writer, "RR_EACH_LANE(%" PRId64 ") rr_pack(%s, rr_lane, %u, %s.lanes[rr_lane]);",
               vector->type->shape.items[0], bytes, vector->type->element->width,
               c_value(writer, vector));
    return bytes;
}

/* Of the value as it is in memory. A literal has no address, but an array that holds it has. */
static const char *address_of_value(CWriter *writer, const Value *value)
{
    if (has_packed_lanes(value->type))
        return pack_lanes(writer, value);
    return is_literal(value)
               ? FORMAT(writer, "(%s[]){%s}", c_type(writer, value->type), c_value(writer, value))
               : FORMAT(writer, "&%s", c_value(writer, value));
}

static void copy_into_result(CWriter *writer, const char *address)
{
    const Type *type = result_type(writer);
    int64_t bytes = stored_bytes(writer, type);
    if (has_packed_lanes(type))
        write_line(writer,
                   "RR_EACH_LANE(%" PRId64 ") %s.lanes[rr_lane] = rr_unpack(%s, rr_lane, %u);",
                   type->shape.items[0], result(writer), address, type->element->width);
    else
        write_line(writer, "memcpy(&%s, %s, %" PRId64 ");", result(writer), address, bytes);
    if (type->kind == TYPE_INTEGER && (type->width < 8 || !is_power_of_two(type->width)))
        write_line(writer, "%s = %s;", result(writer),
                   c_binary(writer, LLVM_OR, type, result(writer), "0"));
}

static bool is_plain_access(const Op *op)
{
    return !op_has_attr(op, "volatile_") && !op_has_attr(op, "ordering");
}

/* The integer type that makes this volatile or atomic access a single one. NULL if there is
 * none. */
static const char *word_type(CWriter *writer, const Type *type)
{
    int64_t bytes = stored_bytes(writer, type);
    int64_t alignment = op_has_attr(writer->op, "alignment") ? op_int_attr(writer->op, "alignment")
                                                             : llvm_alignment_of(type);
    if (bytes <= 8 && is_power_of_two((uint64_t)bytes) && alignment >= bytes)
        return c_integer_type((unsigned)bytes * 8, false);
    if (op_has_attr(writer->op, "ordering"))
        refuse_in_c(writer, "an atomic access must be aligned, and of at most 64 bits");
    return NULL;
}

static void write_load(CWriter *writer)
{
    const char *address = operand(writer, 0);
    if (is_plain_access(writer->op)) {
        copy_into_result(writer, address);
        return;
    }
    const char *word = word_type(writer, result_type(writer));
    if (word)
        write_line(writer, "{ %s rr_word = %s((volatile %s *)%s);", word,
                   op_has_attr(writer->op, "ordering") ? "RR_ATOMIC_LOAD" : "*", word, address);
    else
        write_line(writer, "{ %srr_word; rr_volatile_copy(&rr_word, %s, %" PRId64 ");",
                   c_type(writer, result_type(writer)), address,
                   stored_bytes(writer, result_type(writer)));
    copy_into_result(writer, "&rr_word");
    write_line(writer, "}");
}

static void write_opaque(CWriter *writer)
{
    const Type *type = result_type(writer), *scalar = type_scalar(type);
    bool is_c_float = scalar->kind == TYPE_FLOAT && scalar->width > 16;
    const char *macro = is_c_float ? "RR_OPAQUE_FLOAT" : "RR_OPAQUE_INTEGER";
    if (type->kind != TYPE_VECTOR)
        write_line(writer, "%s = %s(%s);", result(writer), macro, operand(writer, 0));
    else
        write_line(writer, "RR_EACH_LANE(%" PRId64 ") %s.lanes[rr_lane] = %s(%s.lanes[rr_lane]);",
                   type->shape.items[0], result(writer), macro, operand(writer, 0));
}

static void write_bitcast(CWriter *writer)
{
    if (llvm_is_opaque(writer->op)) {
        write_opaque(writer);
        return;
    }
    copy_into_result(writer, address_of_value(writer, op_operand(writer->op, 0)));
}

static void write_store(CWriter *writer)
{
    const Value *value = op_operand(writer->op, 0);
    const char *address = operand(writer, 1), *source = address_of_value(writer, value);
    bool is_plain = is_plain_access(writer->op);
    const char *word = is_plain ? NULL : word_type(writer, value->type);
    if (!word) {
        write_line(writer, "%s(%s, %s, %" PRId64 ");", is_plain ? "memcpy" : "rr_volatile_copy",
                   address, source, stored_bytes(writer, value->type));
        return;
    }
    write_line(writer, "{ %s rr_word; memcpy(&rr_word, %s, sizeof rr_word);", word, source);
    if (op_has_attr(writer->op, "ordering"))
        write_line(writer, "  RR_ATOMIC_STORE((volatile %s *)%s, rr_word); }", word, address);
    else
        write_line(writer, "  *(volatile %s *)%s = rr_word; }", word, address);
}

static void write_masked_access(CWriter *writer)
{
    bool is_load = op_is(writer->op, LLVM_MASKED_LOAD);
    const Type *type = op_operand(writer->op, is_load ? 2 : 0)->type;
    if (has_packed_lanes(type))
        refuse_in_c(writer, "C cannot mask lanes of that width");
    if (is_load)
        write_line(writer, "%s = %s;", result(writer), operand(writer, 2));
    unsigned bytes = type->element->width / 8;
    const char *lane = FORMAT(writer, "(char *)&%s + rr_lane * %u",
                              is_load ? result(writer) : operand(writer, 0), bytes);
    const char *place =
        FORMAT(writer, "(char *)%s + rr_lane * %u", operand(writer, !is_load), bytes);
    write_line(writer, "RR_EACH_LANE(%" PRId64 ") if (%s.lanes[rr_lane]) memcpy(%s, %s, %u);",
               type->shape.items[0], operand(writer, is_load ? 1 : 2), is_load ? lane : place,
               is_load ? place : lane, bytes);
}

static bool slot_bytes(const Op *op, int64_t *bytes)
{
    int64_t count;
    return value_constant_int(op_operand(op, 0), &count) &&
           checked_multiply(count, llvm_size_of(op_attr(op, "elem_type")->type), bytes);
}

bool is_fixed_slot(const Op *op)
{
    int64_t bytes;
    return !op->block->previous && slot_bytes(op, &bytes) && bytes >= 0 &&
           bytes <= MAX_FIXED_SLOT_BYTES;
}

/* A local array is aligned by hand: not every compiler can align one beyond the stack's own. */
static void write_alloca(CWriter *writer)
{
    const Op *op = writer->op;
    const Type *element = op_attr(op, "elem_type")->type;
    int64_t alignment = MAX(op_int_attr(op, "alignment"), llvm_alignment_of(element)), bytes;
    const char *pointer = result(writer);
    if (!is_fixed_slot(op) || !slot_bytes(op, &bytes)) {
        write_line(writer, "%s = rr_push(&rr_stack, (uint64_t)%s * %" PRId64 ", %" PRId64 ");",
                   pointer, operand(writer, 0), llvm_size_of(element), alignment);
        return;
    }
    bool is_wide = alignment > 8;
    write_line(writer, "uint64_t rr_%s[%" PRId64 "];", pointer,
               MAX((bytes + (is_wide ? alignment : 0) + 7) / 8, 1));
    if (is_wide)
        write_line(writer, "%s = (char *)rr_%s + ((0 - (uintptr_t)rr_%s) & %" PRId64 ");", pointer,
                   pointer, pointer, alignment - 1);
    else
        write_line(writer, "%s = rr_%s;", pointer, pointer);
}

static void write_stack_save(CWriter *writer)
{
    write_line(writer, "%s = rr_stack;", result(writer));
}

static void write_stack_restore(CWriter *writer)
{
    write_line(writer, "rr_pop_to(&rr_stack, %s);", operand(writer, 0));
}

static void append_scaled_index(CWriter *writer, Text *sum, const Value *index, int64_t size)
{
    const Type *i64 = type_integer(index->type->context, 64);
    text_format(sum, " + (uint64_t)%s * %" PRId64,
                index->type == i64 ? c_value(writer, index) : c_signed_value(writer, index), size);
}

static void write_element_address(CWriter *writer)
{
    const Op *op = writer->op;
    IntList indices = op_ints_attr(op, "rawConstantIndices");
    const Type *type = op_attr(op, "elem_type")->type;
    Text variable = {0};
    uint64_t constant = 0;
    for (size_t i = 0, next = 1; i < indices.count; i++) {
        int64_t index = indices.items[i];
        if (i != 0 && type_is(type, LLVM_STRUCT_TYPE)) {
            constant += (uint64_t)struct_member_offset(type, (size_t)index);
            type = llvm_member_type(type, index);
            continue;
        }
        type = i == 0 ? type : type->element;
        if (index == GEP_DYNAMIC_INDEX)
            append_scaled_index(writer, &variable, op_operand(op, next++), llvm_size_of(type));
        else
            constant += (uint64_t)index * (uint64_t)llvm_size_of(type);
    }
    if (variable.length == 0)
        write_line(writer, "%s = (char *)%s + %" PRId64 ";", result(writer), operand(writer, 0),
                   (int64_t)constant);
    else
        write_line(writer, "%s = (char *)%s + (int64_t)(%" PRIu64 "U%s);", result(writer),
                   operand(writer, 0), constant, text_string(&variable));
    text_free(&variable);
}

/* memcpy, memmove and memset. C wants their pointers to be valid even for no bytes. */
static void write_block_operation(CWriter *writer)
{
    const char *name = op_is(writer->op, LLVM_MEMSET)    ? "memset"
                       : op_is(writer->op, LLVM_MEMMOVE) ? "memmove"
                                                         : "memcpy";
    if (attr_is_true(op_attr(writer->op, "isVolatile")))
        name = op_is(writer->op, LLVM_MEMSET) ? "rr_volatile_fill" : "rr_volatile_copy";
    write_line(writer, "if (%s) %s(%s, %s, %s);", operand(writer, 2), name, operand(writer, 0),
               operand(writer, 1), operand(writer, 2));
}

static void write_prefetch(CWriter *writer)
{
    write_line(writer, "RR_PREFETCH(%s);", operand(writer, 0));
}

/* ---- Atomics. Each update is a compare-and-exchange loop on the value's bits. ---- */

static void write_atomic_update(CWriter *writer)
{
    static const OpDef *const combiners[] = {
        [RMW_ADD] = LLVM_ADD,     [RMW_SUB] = LLVM_SUB,    [RMW_AND] = LLVM_AND,
        [RMW_NAND] = LLVM_AND,    [RMW_OR] = LLVM_OR,      [RMW_XOR] = LLVM_XOR,
        [RMW_MAX] = LLVM_SMAX,    [RMW_MIN] = LLVM_SMIN,   [RMW_UMAX] = LLVM_UMAX,
        [RMW_UMIN] = LLVM_UMIN,   [RMW_FADD] = LLVM_FADD,  [RMW_FSUB] = LLVM_FSUB,
        [RMW_FMAX] = LLVM_MAXNUM, [RMW_FMIN] = LLVM_MINNUM};
    const Type *type = result_type(writer);
    int64_t kind = op_int_attr(writer->op, "bin_op");
    if (type->kind == TYPE_VECTOR)
        refuse_in_c(writer, "C has no atomic operations on vectors");
    const char *bits = c_integer_type((unsigned)llvm_size_of(type) * 8, false),
               *old = result(writer);
    const char *fresh = kind == RMW_XCHG
                            ? operand(writer, 1)
                            : c_binary(writer, combiners[kind], type, old, operand(writer, 1));
    write_line(writer, "for (%s rr_old = 0, rr_fresh;;) {", bits);
    write_line(writer, "    memcpy(&%s, &rr_old, sizeof rr_old);", old);
    write_line(writer, "    memcpy(&rr_fresh, (%s[]){%s(%s)}, sizeof rr_old);",
               c_type(writer, type), kind == RMW_NAND ? "~" : "", fresh);
    write_line(writer, "    if (RR_EXCHANGE((volatile %s *)%s, &rr_old, rr_fresh)) break;", bits,
               operand(writer, 0));
    write_line(writer, "}");
}

static void write_atomic_exchange(CWriter *writer)
{
    const char *bits = c_type(writer, op_operand(writer->op, 1)->type);
    write_line(writer, "{ %srr_old = %s;", bits, operand(writer, 1));
    write_line(writer, "  %s.m1 = RR_EXCHANGE((volatile %s*)%s, &rr_old, %s);", result(writer),
               bits, operand(writer, 0), operand(writer, 2));
    write_line(writer, "  %s.m0 = rr_old; }", result(writer));
}

/* ---- Aggregates and vectors ---- */

static const char *member_path(CWriter *writer)
{
    return c_member_path(writer, op_operand(writer->op, 0)->type,
                         op_ints_attr(writer->op, "position"));
}

static void write_extract_member(CWriter *writer)
{
    if (llvm_size_of(result_type(writer)) == 0)
        write_zeros(writer);
    else
        write_line(writer, "%s = %s%s;", result(writer), operand(writer, 0), member_path(writer));
}

static void write_insert_member(CWriter *writer)
{
    write_line(writer, "%s = %s;", result(writer), operand(writer, 0));
    if (llvm_size_of(op_operand(writer->op, 1)->type) != 0)
        write_line(writer, "%s%s = %s;", result(writer), member_path(writer), operand(writer, 1));
}

/* A lane out of range gives poison in LLVM, but would be an access out of bounds in C, so the index
 * is wrapped. */
static const char *lane_at(CWriter *writer, size_t index)
{
    return FORMAT(writer, ".lanes[%s %% %" PRId64 "]", operand(writer, index),
                  op_operand(writer->op, 0)->type->shape.items[0]);
}

static void write_extract_lane(CWriter *writer)
{
    write_line(writer, "%s = %s%s;", result(writer), operand(writer, 0), lane_at(writer, 1));
}

static void write_insert_lane(CWriter *writer)
{
    write_line(writer, "%s = %s;", result(writer), operand(writer, 0));
    write_line(writer, "%s%s = %s;", result(writer), lane_at(writer, 2), operand(writer, 1));
}

static void write_shuffle(CWriter *writer)
{
    IntList mask = op_ints_attr(writer->op, "mask");
    int64_t count = op_operand(writer->op, 0)->type->shape.items[0];
    Text lanes = {0};
    for (size_t i = 0; i < mask.count; i++)
        text_format(&lanes, "%s%s.lanes[%" PRId64 "]", i == 0 ? "" : ", ",
                    operand(writer, mask.items[i] >= count), MAX(mask.items[i], 0) % count);
    write_line(writer, "%s = (%s){{%s}};", result(writer), c_type(writer, result_type(writer)),
               text_string(&lanes));
    text_free(&lanes);
}

/* ---- Exits ---- */

static void write_abort(CWriter *writer)
{
    write_line(writer, "abort();");
}

static void write_nothing(CWriter *writer)
{
    (void)writer;
}

/* ---- Branches ---- */

/* Block arguments are a parallel copy, in which one may be the source of another. So several go
 * through temporaries. */
static const char *jump(CWriter *writer, size_t successor)
{
    const Block *target = op_successor(writer->op, successor);
    Values passed = op_successor_operands(writer->op, successor);
    Text text = {0};
    for (size_t i = 0; passed.count > 1 && i < passed.count; i++)
        text_format(&text, "%srr_%zu = %s; ", c_type(writer, values_at(passed, i)->type), i,
                    c_value(writer, values_at(passed, i)));
    for (size_t i = 0; i < passed.count; i++)
        text_format(&text, "%s = %s; ", c_value(writer, block_argument(target, i)),
                    passed.count > 1 ? FORMAT(writer, "rr_%zu", i)
                                     : c_value(writer, values_at(passed, i)));
    text_format(&text, "goto b%" PRIu32 ";", target->label.scratch);
    const char *statement = FORMAT(writer, passed.count != 0 ? "{ %s }" : "%s", text_string(&text));
    text_free(&text);
    return statement;
}

static void write_branch(CWriter *writer)
{
    if (op_is(writer->op, LLVM_COND_BR))
        write_line(writer, "if (%s) %s", operand(writer, 0), jump(writer, 0));
    write_line(writer, "%s", jump(writer, writer->op->successor_count - 1));
}

static void write_switch(CWriter *writer)
{
    const Op *op = writer->op;
    write_line(writer, "switch (%s) {", operand(writer, 0));
    Map seen = {0};
    for (size_t i = 1; i < op->successor_count; i++) {
        const Attr *value = llvm_new_case(op, i, &seen);
        if (value)
            write_line(writer, "case %s: %s",
                       c_constant(writer, value, op_operand(op, 0)->type, false), jump(writer, i));
    }
    map_free(&seen);
    write_line(writer, "}");
    write_line(writer, "%s", jump(writer, 0));
}

static const struct {
    const OpDef *def;
    void (*write)(CWriter *writer);
} statements[] = {
    {LLVM_CONSTANT, write_constant},
    {LLVM_LOAD, write_load},
    {LLVM_STORE, write_store},
    {LLVM_MASKED_LOAD, write_masked_access},
    {LLVM_MASKED_STORE, write_masked_access},
    {LLVM_GEP, write_element_address},
    {LLVM_CALL, write_call},
    {LLVM_BR, write_branch},
    {LLVM_COND_BR, write_branch},
    {LLVM_SWITCH, write_switch},
    {LLVM_RETURN, write_return},
    {LLVM_UNREACHABLE, write_abort},
    {LLVM_TRAP, write_abort},
    {LLVM_ZERO, write_zeros},
    {LLVM_UNDEF, write_zeros},
    {LLVM_POISON, write_zeros},
    {LLVM_ADDRESS_OF, write_address_of},
    {LLVM_BITCAST, write_bitcast},
    {LLVM_EXTRACT_VALUE, write_extract_member},
    {LLVM_INSERT_VALUE, write_insert_member},
    {LLVM_EXTRACT_ELEMENT, write_extract_lane},
    {LLVM_INSERT_ELEMENT, write_insert_lane},
    {LLVM_SHUFFLE, write_shuffle},
    {LLVM_ALLOCA, write_alloca},
    {LLVM_STACK_SAVE, write_stack_save},
    {LLVM_STACK_RESTORE, write_stack_restore},
    {LLVM_MEMCPY, write_block_operation},
    {LLVM_MEMMOVE, write_block_operation},
    {LLVM_MEMSET, write_block_operation},
    {LLVM_PREFETCH, write_prefetch},
    {LLVM_ASSUME, write_nothing},
    {LLVM_ATOMIC_RMW, write_atomic_update},
    {LLVM_COMPARE_EXCHANGE, write_atomic_exchange},
};

void write_statement(CWriter *writer, const Op *op)
{
    writer->op = op;
    if (write_formula(writer, op))
        return;
    size_t row = 0;
    while (row + 1 < COUNT_OF(statements) && !op_is(op, statements[row].def))
        row++;
    assert(op_is(op, statements[row].def));
    statements[row].write(writer);
}
