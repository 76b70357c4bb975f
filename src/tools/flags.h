/* The parser of command lines. Each program gives it a table of flags, and words its own errors. */
#ifndef RRC_TOOLS_FLAGS_H
#define RRC_TOOLS_FLAGS_H

#include "support/text.h"
#include "support/vec.h"

/* Each says the type of the flag's field. */
typedef enum FlagKind {
    FLAG_SWITCH, /* bool */
    FLAG_VALUE,  /* const char *: the last value given. */
    FLAG_LIST,   /* Words: every value given. */
} FlagKind;

typedef struct Flag {
    const char *name;
    FlagKind kind;
    size_t field;           /* Its offset in the program's struct of values. */
    const char *value_name; /* For --help. NULL for a switch. */
    const char *summary;    /* NULL leaves the flag out of --help. */
    char letter;            /* Its short form, in FLAGS_AS_GNU. */
    const char *implied;    /* The value if none is attached. If NULL, the next word is taken. */
} Flag;

/* Both take `--name=value` and `--name value`, and `--` ends the flags. */
typedef enum FlagSyntax {
    FLAGS_AS_GNU,  /* One dash starts a letter, as in `-O2`. A switch takes no value. */
    FLAGS_AS_LLVM, /* One dash is as good as two. A switch may be given `=false`. */
} FlagSyntax;

typedef struct FlagTable {
    FlagSyntax syntax;
    const Flag *flags;
    size_t count;
} FlagTable;

typedef struct FlagParser {
    const FlagTable *table;
    char **next;  /* The words that are left. They end with NULL. */
    void *values; /* The struct that holds the flags' fields. */
    Arena *arena; /* For the lists. */
    bool is_past_flags;
} FlagParser;

typedef enum ParsedKind {
    PARSED_INPUT, /* A word that is no flag. */
    PARSED_FLAG,  /* Its field has been set. */
    PARSED_UNKNOWN_FLAG,
    PARSED_MISSING_VALUE,
    PARSED_BAD_SWITCH, /* A switch with a value that the syntax does not allow. */
} ParsedKind;

typedef struct ParsedWord {
    ParsedKind kind;
    const char *text;  /* The whole word. */
    Str name;          /* Without the dashes and the value. */
    const char *value; /* NULL if there is none. */
    const Flag *flag;  /* NULL if the table has none. */
} ParsedWord;

/* Reads one input, or one flag with its value. Returns false if none is left. */
MUST_USE bool flags_next(FlagParser *parser, ParsedWord *word);
/* The flag whose name is nearest to a misspelt one. The caller may offer more candidates. */
Suggestion flags_suggest(const FlagTable *table, Str name);

/* Appends a line of --help for each flag, with the summaries starting at `column`. */
void flags_help(const FlagTable *table, size_t column, Text *out);
/* Ends the line that began at `start` with a summary, which may be NULL, at `column`. */
void help_end_line(Text *out, size_t start, size_t column, const char *summary);

#endif
