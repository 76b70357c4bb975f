/* Integers that are either constants or SSA values, and the lists of them that many ops have:
 * `[%i, 0, 4]`. An op stores such a list as an integer array in which DYNAMIC stands for the
 * next dynamic operand. */
#ifndef RRC_IR_MIXED_H
#define RRC_IR_MIXED_H

#include "ir/parser.h"
#include "ir/rewriter.h"

typedef struct Mixed {
    Value *value; /* NULL for a constant. */
    int64_t constant;
} Mixed;

typedef struct MixedList {
    const Mixed *items;
    size_t count;
} MixedList;

typedef VEC(Mixed) MixedVec;

/* Of one to three items. They are counted here, because Tiny C miscounts an array of structs. */
#define MIXED(...) MIXED_OF(FOURTH(__VA_ARGS__, 3, 2, 1, 0), __VA_ARGS__)
#define MIXED_OF(count, ...) ((MixedList){(Mixed[count]){__VA_ARGS__}, count})
#define FOURTH(a, b, c, d, ...) d

static inline Mixed mixed_int(int64_t constant)
{
    return (Mixed){.constant = constant};
}

static inline Mixed mixed_value(Value *value)
{
    return (Mixed){.value = value};
}

/* The same number, as a constant if its value is defined by one. */
Mixed mixed_folded(Mixed mixed);
/* These see through values that are constants. */
MUST_USE bool mixed_constant(Mixed mixed, int64_t *constant);
bool mixed_is(Mixed mixed, int64_t constant);
bool mixed_equal(Mixed a, Mixed b);
bool mixed_lists_equal(MixedList a, MixedList b);
bool mixed_list_is_all(MixedList list, int64_t constant);

/* The context owns the lists that these return. */
MixedList mixed_list_of(Values values);
MixedList mixed_list_filled(Context *context, size_t count, int64_t constant);
/* The items at `positions`. */
MixedList permuted_mixed(Context *context, MixedList items, IntList positions);
/* The list in the attribute `statics` and the operands `dynamics` of `op`. */
MixedList op_mixed_list(const Op *op, const char *statics, const char *dynamics);
/* One item of that list, with no allocation. */
Mixed op_mixed_item(const Op *op, const char *statics, const char *dynamics, size_t index);

/* Appends the list's values to `dynamics`, and returns its integer array. */
const Attr *mixed_list_split(Context *context, MixedList list, ValueVec *dynamics);
void op_set_mixed_list(Rewriter *rw, Op *op, const char *statics, const char *dynamics,
                       MixedList list);
/* Turns each value that is a constant of at least `least` into that constant. Returns
 * whether there was one. */
bool mixed_list_fold(Context *context, MixedList *list, int64_t least);
/* Checks that a stored list has `length` items, and an operand for each DYNAMIC. */
bool verify_mixed_list(const Op *op, const char *what, size_t length, const char *statics,
                       const char *dynamics);

/* `brackets` is "[]" or "()". The parser appends the operands' names to `dynamics`. */
MUST_USE bool parse_mixed_list(Parser *parser, const char *brackets, OperandNames *dynamics,
                               const Attr **statics);
void print_mixed_list(Printer *printer, const char *brackets, MixedList list);

#endif
