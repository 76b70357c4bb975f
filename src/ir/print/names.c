/* The names of values and blocks. A value's scratch field holds a NameKind in its low bits, and a
 * number above them. */
#include "ir/print/state.h"

typedef enum NameKind {
    NAME_NUMBER,   /* %3 */
    NAME_ARGUMENT, /* %arg3 */
    NAME_TEXT,     /* The number is an index into the printer's names. */
    NAME_MEMBER,   /* %x#3: the number is the distance from the first result of its group. */
} NameKind;

enum {
    KIND_BITS = 2,
};

static void set_name(Value *value, NameKind kind, size_t number)
{
    value->scratch = (uint32_t)(number << KIND_BITS) | kind;
}

static NameKind name_kind(const Value *value)
{
    return (NameKind)(value->scratch & ((1U << KIND_BITS) - 1));
}

static uint32_t name_number(const Value *value)
{
    return value->scratch >> KIND_BITS;
}

/* ---- Choosing names ---- */

typedef struct Counters {
    size_t value, argument, suffix;
} Counters;

struct Namer {
    Printer *printer;
    Counters next;
    HashSet taken;       /* The names in this region and those around it. */
    VEC(Str *) in_scope; /* The same, in order. */
    Text buffer;
    Arena arena; /* For the text of the names. */
    /* The arena's state to rewind to when the names of a lazily named op are dropped. */
    Arena lasting;
    size_t lasting_count;
};

static uint64_t name_hash(Str name)
{
    return hash_bytes(0, name.data, name.length);
}

static bool name_matches(const void *item, const void *key)
{
    return str_equal(*(const Str *)item, *(const Str *)key);
}

/* Gives `value` the name in the buffer, with a suffix if that one is taken. */
static void claim_name(Namer *namer, Value *value)
{
    Printer *printer = namer->printer;
    Str name = text_str(&namer->buffer);
    for (size_t stem = name.length;
         hash_set_find(&namer->taken, name_hash(name), name_matches, &name);) {
        namer->buffer.length = stem;
        text_append_char(&namer->buffer, '_');
        text_append_int(&namer->buffer, (int64_t)namer->next.suffix++);
        name = text_str(&namer->buffer);
    }
    name.data = arena_string(&namer->arena, name.data, name.length);
    vec_push(&namer->in_scope, arena_copy(&namer->arena, &name, sizeof name));
    hash_set_add(&namer->taken, name_hash(name), vec_last(&namer->in_scope));
    set_name(value, NAME_TEXT, printer->names.count);
    vec_push(&printer->names, name);
}

/* A result with a name of its own starts a group; one without joins the group before it. */
static void name_results(Namer *namer, const Op *op)
{
    bool has_hook = op_def(op)->name_result && !(namer->printer->flags & PRINT_GENERIC);
    size_t group_start = 0;
    for (size_t i = 0; i < op->result_count; i++) {
        namer->buffer.length = 0;
        if (has_hook)
            op_def(op)->name_result(op, i, &namer->buffer);
        if (namer->buffer.length != 0) {
            claim_name(namer, op_result(op, i));
            group_start = i;
        } else if (i == 0) {
            set_name(op_result(op, i), NAME_NUMBER, namer->next.value++);
        } else {
            set_name(op_result(op, i), NAME_MEMBER, i - group_start);
        }
    }
}

static void name_entry_argument(Namer *namer, const Op *op, Value *argument)
{
    if (!op_def(op)->name_argument || (namer->printer->flags & PRINT_GENERIC)) {
        set_name(argument, NAME_ARGUMENT, namer->next.argument++);
        return;
    }
    namer->buffer.length = 0;
    text_append(&namer->buffer, op_def(op)->name_argument(op, argument->index));
    claim_name(namer, argument);
}

static void name_own_values(Namer *namer, const Region *region)
{
    uint32_t block_number = 0;
    FOR_EACH_BLOCK (block, region) {
        block->label.scratch = block_number++;
        for (size_t i = 0; i < block->arguments.count; i++) {
            if (block == region->first)
                name_entry_argument(namer, region->op, block_argument(block, i));
            else
                set_name(block_argument(block, i), NAME_NUMBER, namer->next.value++);
        }
        FOR_EACH_OP (op, block) {
            op_prefetch_ahead(op);
            name_results(namer, op);
        }
    }
}

static void name_region(Namer *namer, const Region *region);

/* Last first, as MLIR does. That shows only in generic form, where no number is used twice. */
static void name_regions_of(Namer *namer, const Op *op)
{
    for (size_t i = op->region_count; i-- > 0;) {
        Counters start = namer->next;
        name_region(namer, op_region(op, i));
        if (!(namer->printer->flags & PRINT_GENERIC))
            namer->next = start;
    }
}

static void name_region(Namer *namer, const Region *region)
{
    size_t outer_names = namer->in_scope.count;
    name_own_values(namer, region);
    for (const Block *block = region->last; block; block = block->previous) {
        for (const Op *op = block->last; op; op = op->previous) {
            if (op->region_count != 0)
                name_regions_of(namer, op);
        }
    }
    while (namer->in_scope.count > outer_names) {
        const Str *name = vec_pop(&namer->in_scope);
        hash_set_remove(&namer->taken, name_hash(*name), name);
    }
}

/* Outside generic form, each function's numbering continues from the module's own values. So it can
 * be named just before it is printed, which brings it into the cache once instead of twice. */
void printer_name_values(Printer *printer, const Op *root, bool printed_whole)
{
    Namer *namer = printer->namer = ARENA_NEW(&printer->arena, Namer);
    namer->printer = printer;
    name_results(namer, root);
    if (!printed_whole || root->region_count != 1 || (printer->flags & PRINT_GENERIC)) {
        name_regions_of(namer, root);
        return;
    }
    name_own_values(namer, op_region(root, 0));
    namer->lasting = namer->arena;
    namer->lasting_count = printer->names.count;
    printer->named_lazily = root;
}

void printer_name_regions(Printer *printer, const Op *op)
{
    Namer *namer = printer->namer;
    arena_rewind(&namer->arena, namer->lasting);
    printer->names.count = namer->lasting_count;
    name_regions_of(namer, op);
}

void printer_forget_names(Printer *printer)
{
    Namer *namer = printer->namer;
    if (!namer)
        return;
    hash_set_free(&namer->taken);
    vec_free(&namer->in_scope);
    text_free(&namer->buffer);
    arena_free(&namer->arena);
    vec_free(&printer->names);
}

/* ---- Printing them ---- */

/* The value may stand outside all that was named, and its scratch field may then hold anything. */
static inline void print_group_name(Printer *printer, const Value *first)
{
    NameKind kind = name_kind(first);
    if (kind == NAME_TEXT && name_number(first) < printer->names.count) {
        text_append_char(printer->out, '%');
        text_append_str(printer->out, printer->names.items[name_number(first)]);
    } else if (kind == NAME_NUMBER || kind == NAME_ARGUMENT) {
        text_append_char(printer->out, '%');
        if (kind == NAME_ARGUMENT)
            text_append(printer->out, "arg");
        text_append_int(printer->out, name_number(first));
    } else {
        print_text(printer, "<<UNKNOWN SSA VALUE>>");
    }
}

static bool is_followed_by_member(const Value *value)
{
    const Op *op = value_op(value);
    return op && value->index + 1U < op->result_count && name_kind(value + 1) == NAME_MEMBER;
}

void print_value(Printer *printer, const Value *value)
{
    uint32_t distance = name_kind(value) == NAME_MEMBER ? name_number(value) : 0;
    print_group_name(printer, value - distance);
    if (distance != 0 || is_followed_by_member(value)) {
        text_append_char(printer->out, '#');
        text_append_int(printer->out, distance);
    }
}

void print_values(Printer *printer, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        print_comma(printer, i);
        print_value(printer, values_at(values, i));
    }
}

void print_result_names(Printer *printer, const Op *op)
{
    for (size_t start = 0, end = 1; start < op->result_count; start = end++) {
        while (is_followed_by_member(op_result(op, end - 1)))
            end++;
        print_comma(printer, start);
        print_group_name(printer, op_result(op, start));
        if (end - start > 1)
            print_format(printer, ":%zu", end - start);
    }
    if (op->result_count != 0)
        text_append(printer->out, " = ");
}

void print_successor(Printer *printer, const Block *block)
{
    print_text(printer, "^bb");
    print_int(printer, block->label.scratch);
}
