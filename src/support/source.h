/* Input texts, and places in them. Every kind of input becomes a Source, so all of them accept a
 * byte order mark and any line ends, and refuse UTF-16, in the same way. */
#ifndef RRC_SUPPORT_SOURCE_H
#define RRC_SUPPORT_SOURCE_H

#include "support/files.h"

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
    const FileSystem *files;   /* Where `name` can be read again; NULL if it cannot. */
    uint64_t hash;             /* Of the text that was set aside. */
} Source;

/* Returns NULL if the text is refused, and says why in `problem`. */
Source *source_from_text(const char *name, Str text, Text *problem);
/* The same for a file. The path "-" stands for standard input. After a failure, errno says why the
 * file could not be read, and is 0 if it was its text that was refused. */
Source *source_read(const FileSystem *files, const char *path, Text *problem);
void source_free(Source *source);

/* Saves memory by freeing the text, if it can be read again. Lines and columns stay right even if
 * the file then changes. */
void source_set_aside(Source *source);
/* The text, read again if it was set aside. If the file has changed since, this returns NULL and
 * source_line() gives empty lines. */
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
