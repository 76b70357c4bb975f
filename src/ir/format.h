/* An op's format string, parsed. dialect.h describes the notation. */
#ifndef RRC_IR_FORMAT_H
#define RRC_IR_FORMAT_H

#include "ir/op.h"

typedef enum ElementKind {
    ELEMENT_LITERAL,
    ELEMENT_PART,
    ELEMENT_TYPES,
    ELEMENT_SHORT_TYPES,
    ELEMENT_FUNCTIONAL_TYPE,
    ELEMENT_ATTR_DICT,
    ELEMENT_ATTR_DICT_WITH_KEYWORD,
    ELEMENT_GROUP,
} ElementKind;

/* One part of the signature or, if `part` is NULL, all operands or all results. */
typedef struct Selection {
    PartKind kind;
    const Part *part;
} Selection;

typedef struct Element Element;

typedef VEC(Element) Elements;

struct Element {
    ElementKind kind;
    bool follows_space;
    bool is_clause; /* Of a group that may change places with its neighbours. */
    const char *literal;
    Selection subject; /* For a group, what must be present. */
    Selection results; /* Of a functional type. */
    Elements members;  /* Of a group. */
};

typedef struct Format {
    Elements elements;
    const char *shown_attrs; /* The names that attr-dict leaves out, with spaces between. */
} Format;

/* NULL if the text is malformed or names a part that the schema lacks. */
const Format *format_compile(Context *context, const Schema *schema, const char *text);

/* The hooks of every op that has a format. */
bool format_parse(Parser *parser, OpDraft *draft);
void format_print(Printer *printer, const Op *op);

#endif
