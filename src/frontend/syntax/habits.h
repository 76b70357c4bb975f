/* Hints for what someone who knows Rust or C would write. Each gives the form to use instead, or
 * NULL. They are only added to errors, so they reserve no word. */
#ifndef RRC_FRONTEND_SYNTAX_HABITS_H
#define RRC_FRONTEND_SYNTAX_HABITS_H

#include "frontend/syntax/ast.h"

/* For a syntax error at `stop`, in the item that begins at `first`. */
const char *hint_for_syntax(const SourceToken *first, const SourceToken *stop);
/* For a name that is not defined. */
const char *hint_for_name(const char *name);
/* For an expression that has run into what follows it. */
const char *hint_for_missing_semicolon(const Expr *expr);

#endif
