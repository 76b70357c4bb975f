/* Emits IR for the type-checked instances of functions. Nothing here can fail.
 *
 * The emitter writes no retains or releases: insert_retains_and_releases() adds them to each
 * finished function. A unit value is NULL, and a parameter or result of that type is left out. */
#ifndef RRC_FRONTEND_EMIT_EMITTER_H
#define RRC_FRONTEND_EMIT_EMITTER_H

#include "dialect/arith/arith.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "frontend/check/instances.h"

typedef struct Emitter {
    Program *program;
    Instances *instances;
    Context *context;
    Arena *arena;
    Rewriter rw;
    Op *module;

    Map payload_types;            /* From a source type to the IR type of its contents. */
    Map record_names;             /* The names that are taken. */
    VEC(const Ty *) open_records; /* Named, but still without a body. */
    Map string_globals;           /* From interned bytes to the op. */
    Op *last_string;
    Map table_globals;     /* From the contents of a constant array to the op. */
    Map runtime_functions; /* The names of the ones that have been declared. */

    TyList arguments;    /* The type arguments of the instance being emitted. */
    Value *region;       /* The open Reussir region, or NULL. */
    size_t duplication;  /* How many copies the matches around here make of this code. */
    size_t tests_around; /* How many tests they make on the way to it. */
} Emitter;

/* Values that may be unit, one for each parameter or field. */
typedef struct Operands {
    Value **items;
    size_t count;
} Operands;

#define OPERANDS(...) LIST_LITERAL(Operands, Value *, __VA_ARGS__)

/* Emits all instances, trampolines and inline schedules. Only the last can be in error. */
Op *emit_module(Program *program, Instances *instances);
void emit_inline_schedules(Emitter *emitter);
void emit_export(Emitter *emitter, Function *function);
/* Inserts the retains and releases into a function or a closure. */
void insert_retains_and_releases(Rewriter *rw, Op *function);
/* The first step of that. Moves reads of fields up, so that a record is not kept alive just for
 * them while one of its parts is updated. */
void read_fields_early(Rewriter *rw, Op *function);
/* Whether the op borrows its operands, rather than consuming them. */
bool borrows_operands(const Op *op);

/* ---- Types ---- */

/* The type of an expression in this instance. */
const Ty *type_of(Emitter *emitter, const Expr *expr);
/* NULL for unit. */
const Type *lower_type(Emitter *emitter, const Ty *ty);
/* These two leave out the units. */
TypeList lower_types(Emitter *emitter, TyList types);
Values present_values(Emitter *emitter, Operands operands);
Operands new_operands(Emitter *emitter, size_t count);

/* How a value of one type leaves the regions of an op. A tuple travels as its members, so that a
 * loop carries them one by one, except in tail position, where a call's result must stay whole. */
typedef struct Join {
    const Ty *type;
    bool is_unpacked;
    TypeList types;
} Join;

Join join_for(Emitter *emitter, const Ty *ty, bool is_tail);
Values join_split(Emitter *emitter, Join join, Value *value);
Value *join_merge(Emitter *emitter, Join join, Values values);
/* Ends a region of an scf op, unless its builder has. */
void join_yield(Emitter *emitter, Join join, Value *value);

/* ---- Names for schedules ---- */

/* Does nothing unless `counter` is an integer argument. */
void name_counter(Value *counter, const Local *local);
/* Names the counters of a `tabulate` after the parameters of its function. `closure` is the value
 * of that, or NULL if it is written in place. */
void name_loops(Operands counters, const Expr *function, const Value *closure);
/* Both name `local->value`: that of a parameter or a pattern's variable, and that of a loop's. */
void name_variable(const Local *local);
void name_state(const Local *local, Values initial);

/* ---- Expressions ---- */

Value *emit_expr(Emitter *emitter, const Expr *expr);
/* `is_tail` says that the value is the function's result. */
Value *emit_in_position(Emitter *emitter, const Expr *expr, bool is_tail);
Operands emit_operands(Emitter *emitter, const Expr *expr, size_t first, size_t count);

Value *emit_tuple(Emitter *emitter, const Ty *tuple, Operands members);
Value *emit_tuple_member(Emitter *emitter, const Ty *tuple, Value *value, size_t index);
Value *emit_construct(Emitter *emitter, const Ty *ty, size_t tag, Operands fields);
/* A number, a `bool` or a `char` with these bits. */
const Attr *constant_attr(Emitter *emitter, const Ty *ty, uint64_t bits);
Value *emit_string(Emitter *emitter, Str bytes);
/* NULL for unit. */
Value *emit_poison(Emitter *emitter, const Ty *ty);

/* Calls a function, an impl of a trait's method, or a primitive's. */
Value *emit_call(Emitter *emitter, Function *function, TyList type_arguments, Operands arguments);
/* Supplies some of a closure's arguments, and runs it if that is all. */
Value *emit_closure_call(Emitter *emitter, const Ty *type, Value *closure, Operands arguments);
Value *emit_lambda(Emitter *emitter, const Expr *lambda);
/* An EXPR_FUNCTION, with all of its arguments or not. */
Value *emit_function_use(Emitter *emitter, const Expr *expr);
/* How a C function takes a parameter: narrow integers are widened. */
const Type *c_parameter_type(Emitter *emitter, const Ty *ty);
/* A C function's signed result is widened too: some targets extend it and some do not, and a C
 * compiler would take a narrow one of ours for unsigned. */
TypeList call_result_types(Emitter *emitter, const Function *function, const Ty *result);

Value *emit_number(Emitter *emitter, const Expr *literal, const Ty *ty);
Value *emit_negation(Emitter *emitter, const Ty *ty, Value *operand);
Value *emit_not(Emitter *emitter, Value *operand);
/* Any operator but `&&` and `||`. */
Value *emit_operator(Emitter *emitter, Operator operator, const Ty * ty, Value *left, Value *right);
Value *emit_cast(Emitter *emitter, const Ty *from, const Ty *to, Value *value);
/* The file, line and column of the expression being emitted. An op that may panic has them as an
 * attribute, since a dump of the module does not keep locations. */
const char *panic_place(Emitter *emitter);
/* Starts an `scf.if` that panics unless `condition` holds, and moves into its other region. The
 * caller yields one value of `type`, through end_conditional(). build_panic() explains `bounds`. */
Op *begin_guard(Emitter *emitter, Value *condition, const Type *type, const char *message,
                Values bounds);
/* Yields `value` from the open region of an `scf.if`, moves past the op, and returns its result. */
Value *end_conditional(Emitter *emitter, Op *conditional, Value *value);

Value *emit_intrinsic(Emitter *emitter, const Expr *call);

/* One `scf.for` for each dimension of an array. */
typedef struct Nest {
    Operands indices;
    Op *innermost;
    Values state; /* What the innermost loop carries. */
} Nest;

/* Moves into the innermost loop. `dynamic` holds the bounds for the `?` dimensions. */
Nest begin_nest(Emitter *emitter, IntList shape, Values dynamic, Values state);
/* Yields the next state, moves past the nest, and returns its final state. */
Values end_nest(Emitter *emitter, const Nest *nest, Values state);

Value *emit_array_intrinsic(Emitter *emitter, const Expr *call);
Value *emit_array_literal(Emitter *emitter, const Expr *literal);
Value *emit_match(Emitter *emitter, const Expr *match, bool is_tail);
Value *emit_while(Emitter *emitter, const Expr *loop);
Value *emit_for(Emitter *emitter, const Expr *loop);
Value *emit_print(Emitter *emitter, const Expr *print);
/* The body of a function made of printing macros. */
void emit_prints(Emitter *emitter, const Function *function);

#endif
