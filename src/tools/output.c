#include "tools/output.h"

#include "api/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40, /* As in Linux. */
};

/* ---- Temporary files. A signal handler can reach nothing but globals, so these are listed in one;
 * it belongs to the programs, not to the library. ---- */

typedef struct Temporary {
    struct Temporary *next;
    char *path;
    pid_t owner;
} Temporary;

static Temporary *volatile temporaries;

void remove_temporaries(void)
{
    for (const Temporary *file = temporaries; file && file->owner == getpid(); file = file->next)
        unlink(file->path);
}

const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

/* With its last slash. */
static Str folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (Str){path, slash ? (size_t)(slash - path) + 1 : 0};
}

const char *temporary_file(const char *path, const char *suffix)
{
    if (!temporaries)
        atexit(remove_temporaries);
    Text name = {0};
    int descriptor = -1;
    for (unsigned attempt = 0; descriptor < 0 && (attempt == 0 || errno == EEXIST); attempt++) {
        name.length = 0;
        if (path)
            text_append_str(&name, folder_of(path));
        else
            text_format(&name, "%s/", temporary_folder());
        text_format(&name, ".rrc-%ld-%u%s", (long)getpid(), attempt, suffix);
        descriptor = open(text_string(&name), O_WRONLY | O_CREAT | O_EXCL, path ? 0666 : 0600);
    }
    if (descriptor < 0) {
        text_free(&name);
        return NULL;
    }
    Temporary *file = xmalloc(sizeof(Temporary));
    *file = (Temporary){temporaries, text_release(&name), getpid()};
    temporaries = file;
    close(descriptor);
    return file->path;
}

/* ---- Writing ---- */

static bool write_all(FILE *file, Str contents)
{
    return fwrite(contents.data, 1, contents.length, file) == contents.length && fflush(file) == 0;
}

bool file_overwrite(const char *path, Str contents)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool was_written = write_all(file, contents);
    return (fclose(file) == 0) & was_written;
}

/* Where a chain of symbolic links ends, though no file need be there. A link such as /dev/fd/1
 * stands for a file that is open already, and is not followed. The caller frees the result. */
static char *follow_links(const char *path)
{
    char *end = xstrdup(path), target[PATH_MAX];
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        ssize_t length = readlink(end, target, sizeof target);
        if (length <= 0 || str_starts_with(str(end), "/dev/fd/") ||
            str_starts_with(str(end), "/proc/"))
            break;
        Text next = {0};
        text_append_str(&next, target[0] == '/' ? str("") : folder_of(end));
        text_append_str(&next, (Str){target, (size_t)length});
        free(end);
        end = text_release(&next);
    }
    return end;
}

static FILE *open_output(Output *output)
{
    if (strcmp(output->path, "-") == 0)
        return stdout;
    /* Renaming onto /dev/null or a pipe would replace it. */
    char *destination = follow_links(output->path);
    struct stat status;
    bool is_special = lstat(destination, &status) == 0 && !S_ISREG(status.st_mode);
    output->temporary = is_special ? NULL : temporary_file(destination, ".tmp");
    free(destination);
    if (is_special)
        return fopen(output->path, "wb");
    return output->temporary ? fopen(output->temporary, "wb") : NULL;
}

static bool install(const Output *output)
{
    mode_t mask = umask(0);
    umask(mask);
    char *destination = follow_links(output->path);
    bool is_installed =
        chmod(output->temporary, (output->is_executable ? 0777 : 0666) & ~mask) == 0 &&
        rename(output->temporary, destination) == 0;
    free(destination);
    return is_installed;
}

void output_append(Output *output, Str part)
{
    if (output->error != 0)
        return;
    if (!output->file)
        output->file = open_output(output);
    if (!output->file || !write_all(output->file, part))
        output->error = errno != 0 ? errno : EIO;
}

bool output_finish(Output *output, Str part)
{
    output_append(output, part);
    if (output->file && output->file != stdout && fclose(output->file) != 0 && output->error == 0)
        output->error = errno;
    errno = output->error;
    return output->error == 0 && (!output->temporary || install(output));
}

bool output_write(const char *path, Str contents)
{
    return output_finish(&(Output){.path = path}, contents);
}

bool file_append_to(const char *path, Text *contents)
{
    errno = disk_files.read(&disk_files, path, SIZE_MAX, contents);
    return errno == 0;
}
