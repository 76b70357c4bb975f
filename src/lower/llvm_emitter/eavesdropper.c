#include "lower/llvm_emitter/eavesdropper.h"

#include <unistd.h>

Eavesdropper eavesdropper_start(void)
{
    int original = dup(STDERR_FILENO);
    FILE *copy = original >= 0 ? tmpfile() : NULL;
    if (copy)
        dup2(fileno(copy), STDERR_FILENO);
    else if (original >= 0)
        close(original);
    return (Eavesdropper){copy, original};
}

void eavesdropper_stop(Eavesdropper eavesdropper, Text *heard)
{
    if (!eavesdropper.copy)
        return;
    dup2(eavesdropper.original, STDERR_FILENO);
    close(eavesdropper.original);
    bool is_rewound = fseek(eavesdropper.copy, 0, SEEK_SET) == 0;
    for (int c; is_rewound && (c = getc(eavesdropper.copy)) != EOF;)
        text_append_char(heard, (char)c);
    fclose(eavesdropper.copy);
}
