/* How the compiler reaches files. It makes no system call for them itself, so a program can give it
 * the disk (see api/disk.h), files in memory, or none. */
#ifndef RRC_SUPPORT_FILES_H
#define RRC_SUPPORT_FILES_H

#include "support/text.h"
#include "support/vec.h"

typedef enum FileKind {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_STREAM, /* A pipe or a device, which may be readable only once. */
} FileKind;

/* To keep data beside the functions, make this the first member of a larger struct. */
typedef struct FileSystem FileSystem;
struct FileSystem {
    FileKind (*kind)(const FileSystem *self, const char *path);
    /* Appends a file's bytes. Returns 0, or an errno value: EFBIG if there are more than `limit`.
     */
    int (*read)(const FileSystem *self, const char *path, size_t limit, Text *contents);
    /* Appends the names in a folder, in any order, and grows `names` in `arena`. Returns false if
     * it cannot. May be NULL if `kind` never gives FILE_FOLDER. */
    bool (*list)(const FileSystem *self, const char *path, Arena *arena, Words *names);
};

/* `files` may be NULL, and then no file exists. */
static inline FileKind file_kind(const FileSystem *files, const char *path)
{
    return files ? files->kind(files, path) : FILE_MISSING;
}

#endif
