/* What all FUNCTION_LIKE and CALL_LIKE ops share, whatever their dialect. */
#ifndef RRC_IR_FUNCTION_H
#define RRC_IR_FUNCTION_H

#include "ir/op.h"

/* The attributes of a function's definition, which may add more. */
#define FUNCTION_ATTRS                                                               \
    "sym_name: symbol_name, function_type: function_type, sym_visibility: string?, " \
    "arg_attrs: dictionary_array?, res_attrs: dictionary_array?"

/* Its inputs are `members`, and its results `results`. */
const Type *function_type(const Op *function);
/* Whether the type takes more arguments than it lists, and such a type. Only `llvm.func` may. */
bool function_type_is_variadic(const Type *type);
const Type *variadic_function_type(const Type *type);
bool function_is_declaration(const Op *function);

/* One attribute of one argument or result, or NULL. All three serve a call too. */
const Attr *function_result_attr(const Op *function, size_t index, const char *name);
const Attr *function_argument_attr(const Op *function, size_t index, const char *name);
void function_set_argument_attr(Rewriter *rw, Op *function, size_t index, const char *name,
                                const Attr *value);

/* Checks the entry block and the argument and result attributes against the type. */
bool function_verify(const Op *function);

/* The hooks for `private @name(%a: i32 {...}) -> i32 attributes {...} { ... }`. */
bool function_parse(Parser *parser, OpDraft *draft);
/* The same, where the arguments may end in `...`. */
MUST_USE bool function_parse_variadic(Parser *parser, OpDraft *draft, bool *is_variadic);
void function_print(Printer *printer, const Op *function);
/* From the `@` to the results. */
void function_print_signature(Printer *printer, const Op *function);

/* The function that a call names; NULL if the call is indirect or the symbol is missing. */
Op *call_callee(SymbolTables *tables, const Op *call);
Values call_arguments(const Op *call);
/* Whether the call's types match the callee's. They may differ while a conversion has rewritten
 * only one of the two. */
bool call_matches(const Op *call, const Op *callee);
/* `(i8 {attrs}) -> (i8 {attrs})`. The draft gets the attributes and the results. */
MUST_USE bool call_parse_signature(Parser *parser, OpDraft *draft, TypeList *inputs);
void call_print_signature(Printer *printer, const Op *call);

#endif
