#include "api/disk.h"

#include "support/arena.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    READ_SIZE = 1 << 16,
};

static FileKind kind_of(const FileSystem *self, const char *path)
{
    (void)self;
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_MISSING;
    return S_ISREG(status.st_mode)   ? FILE_REGULAR
           : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                     : FILE_STREAM;
}

/* Stops just past the limit, since a stream may never end. */
static int read_stream(FILE *file, size_t limit, Text *contents)
{
    for (size_t start = contents->length; !feof(file);) {
        text_reserve(contents, READ_SIZE);
        contents->length += fread(contents->data + contents->length, 1, READ_SIZE, file);
        if (ferror(file))
            return errno;
        if (contents->length - start > limit)
            return EFBIG;
    }
    return 0;
}

static int read_file(const FileSystem *self, const char *path, size_t limit, Text *contents)
{
    (void)self;
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, limit, contents);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && (uintmax_t)status.st_size > limit)
        return EFBIG;
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    int error = read_stream(file, limit, contents);
    fclose(file);
    return error;
}

static bool list_folder(const FileSystem *self, const char *path, Arena *arena, Words *names)
{
    (void)self;
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        vec_push_in(arena, names, arena_format(arena, "%s", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

const FileSystem disk_files = {kind_of, read_file, list_folder};
