/* What the files of the printer share. */
#ifndef RRC_IR_PRINT_STATE_H
#define RRC_IR_PRINT_STATE_H

#include "ir/printer.h"
#include "support/map.h"

/* An affine map or set, a distinct attribute or a location that is printed as
 * `#map1` or `#loc2`. */
typedef struct Alias {
    const Attr *attr;
    size_t number;
    unsigned depth; /* One more than that of the deepest alias inside it. */
    /* Only the locations of ops use it, so its definition can follow the module. */
    bool is_deferred;
    size_t discovered;
} Alias;

typedef enum AliasMode {
    ALIASES_OFF,
    ALIASES_AS_PRINTED, /* Numbered as they appear, which is right for all ordinary modules. */
    /* A dry run, which visits attributes in the order in which MLIR numbers them. */
    ALIASES_DISCOVER,
    ALIASES_KNOWN,
} AliasMode;

typedef struct Namer Namer;

enum {
    KNOWN_TYPES = 64,
};

typedef struct KnownType {
    const Type *type;
    Str spelling;
} KnownType;

struct Printer {
    Text *out;
    unsigned flags;
    TextDrain drain; /* NULL if all the text must stay in `out`. */
    void *drain_data;
    size_t drained; /* Bytes. */
    unsigned indent;
    const char *default_dialect;
    TypeVec open_types;
    OpSpans *spans; /* NULL if nobody wants them. */

    Arena arena;
    Namer *namer;
    VEC(Str) names; /* Of the values that have more than a number. */
    /* The op whose children have their regions named only as they are printed; or NULL. */
    const Op *named_lazily;
    /* A cache by hash, since most modules repeat a few types. */
    KnownType known_types[KNOWN_TYPES];

    AliasMode alias_mode;
    bool needs_discovery; /* Something was printed in another order than MLIR numbers it. */
    VEC(Alias *) aliases;
    Map alias_of;
    Map distinct_numbers; /* In the order of the output. */
    AttrVec resources;    /* Those mentioned so far. */
};

/* ---- ops.c ---- */

/* From the names of its results to its location. */
void print_whole_op(Printer *printer, const Op *op);

/* ---- names.c ---- */

/* Names the values and blocks in `root`, and keeps the names in their scratch fields. If it is
 * `printed_whole`, this may leave the regions of the ops in it to printer_name_regions(). */
void printer_name_values(Printer *printer, const Op *root, bool printed_whole);
void printer_name_regions(Printer *printer, const Op *op);
void printer_forget_names(Printer *printer);
/* `%0:2, %low = `, or nothing. */
void print_result_names(Printer *printer, const Op *op);

/* ---- aliases.c ---- */

/* Prints the attribute's alias if it is to have one. */
bool print_alias(Printer *printer, const Attr *attr);
/* During discovery: notes a location, and those inside it. */
Alias *printer_discover(Printer *printer, const Attr *attr, bool is_deferred);
void printer_number_aliases(Printer *printer);
void printer_forget_aliases(Printer *printer);
void print_alias_definitions(Printer *printer, bool deferred);

/* ---- attrs.c ---- */

/* In full, even if it has an alias. */
void print_attr_in_full(Printer *printer, const Attr *attr);
/* `name = value`, or the name alone for a unit. */
void print_named_attr(Printer *printer, NamedAttr entry);
/* Leaves out `: i64` and `: f64`. */
void print_attr_tersely(Printer *printer, const Attr *attr);
/* The data of the resources that were mentioned. */
void print_file_metadata(Printer *printer);
/* Numbers a distinct attribute, from 0, when it is first seen. */
int64_t printer_distinct_number(Printer *printer, const Attr *distinct);

/* ---- affine.c, numbers.c ---- */

void print_affine_map(Printer *printer, AffineMap map);
void print_affine_set(Printer *printer, const Attr *set);
/* Without the type. Returns false if a float had to be printed in hexadecimal. */
bool print_number(Printer *printer, const Attr *number);
void print_dense(Printer *printer, const Attr *dense);
void print_sparse(Printer *printer, const Attr *sparse);
void print_dense_array(Printer *printer, const Attr *array);

/* ", " before every item of a list but the first. */
static inline void print_comma(Printer *printer, size_t index)
{
    if (index != 0)
        text_append_str(printer->out, (Str){", ", 2});
}

#endif
