/* Input files. This is the one place that reads them, so that every kind of input accepts a byte
 * order mark and any line ends, and refuses UTF-16, in the same way. */
#ifndef RRC_SUPPORT_SOURCE_H
#define RRC_SUPPORT_SOURCE_H

#include "support/text.h"
#include "support/vec.h"

/* Offsets into a source fit 32 bits with room to spare. */
#define SOURCE_MAX_BYTES (UINT32_C(1) << 30)

typedef struct Source {
    char *name;
    /* Ends in a NUL. The byte order mark is gone and each line ends in LF. Once it has been parsed
     * it may be set aside, so read it through source_text() from then on. */
    char *text;
    uint32_t length;
    uint32_t id;               /* Its number in the context that owns it, from 1. */
    VEC(uint32_t) line_starts; /* Filled when first needed. */
    bool can_reread;           /* `name` is a regular file. */
    uint64_t hash;             /* Of the text that was set aside. */
} Source;

/* Both return NULL on failure, and say why in `problem`. The path "-" is standard input. */
Source *source_read(const char *path, Text *problem);
Source *source_from_text(const char *name, Str text, Text *problem);
void source_free(Source *source);

/* Frees the text if it can be read again. Places stay right whatever becomes of the file. */
void source_set_aside(Source *source);
/* Reads a text that was set aside again. NULL, and every line is empty, if the file has changed. */
const char *source_text(Source *source);

/* The `line` of a place that is a whole file, or a program. */
#define NO_LINE UINT32_MAX

/* Where a diagnostic points. A zeroed Place is nowhere. */
typedef struct Place {
    const char *file;
    uint32_t line;   /* From 1. */
    uint32_t column; /* From 1, in bytes. */
    uint32_t length; /* Bytes to underline; 0 marks one character. */
    Source *source;  /* For the excerpt; NULL if the text is not at hand. */
} Place;

/* The bytes from `start` up to `end`. */
Place source_place(Source *source, uint32_t start, uint32_t end);
/* Without its line break. Empty past the end. */
Str source_line(Source *source, uint32_t line);

#endif
