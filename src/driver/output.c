#include "driver/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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

static void append_folder(Text *name, const char *path)
{
    if (!path) {
        const char *folder = getenv("TMPDIR");
        text_format(name, "%s/", folder && *folder ? folder : "/tmp");
    } else if (strrchr(path, '/')) {
        text_append_str(name, (Str){path, (size_t)(strrchr(path, '/') - path) + 1});
    }
}

const char *temporary_file(const char *path, const char *suffix)
{
    if (!temporaries)
        atexit(remove_temporaries);
    Text name = {0};
    int descriptor = -1;
    for (unsigned attempt = 0; descriptor < 0 && (attempt == 0 || errno == EEXIST); attempt++) {
        name.length = 0;
        append_folder(&name, path);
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

bool output_install(const char *temporary, const char *path, bool is_executable)
{
    mode_t mask = umask(0);
    umask(mask);
    return chmod(temporary, (is_executable ? 0777 : 0666) & ~mask) == 0 &&
           rename(temporary, path) == 0;
}

static FILE *open_output(Output *output)
{
    if (strcmp(output->path, "-") == 0)
        return stdout;
    /* Renaming onto /dev/null, a pipe or a link would replace it. */
    struct stat status;
    if (lstat(output->path, &status) == 0 && !S_ISREG(status.st_mode))
        return fopen(output->path, "wb");
    output->temporary = temporary_file(output->path, ".tmp");
    return output->temporary ? fopen(output->temporary, "wb") : NULL;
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
    return output->error == 0 &&
           (!output->temporary || output_install(output->temporary, output->path, false));
}

bool output_write(const char *path, Str contents)
{
    return output_finish(&(Output){.path = path}, contents);
}

bool file_append_to(const char *path, Text *contents)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char chunk[BUFSIZ];
    while (!feof(file) && !ferror(file))
        text_append_str(contents, (Str){chunk, fread(chunk, 1, sizeof chunk, file)});
    bool was_read = !ferror(file);
    fclose(file);
    return was_read;
}
