/* Loads library.rr again and again, and has its workers panic. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    KEYS = 40,
};

typedef int Pick(const int64_t *keys, size_t count, int64_t *result, size_t result_count,
                 char *message);

static void call(Pick *pick, int64_t first_bad)
{
    int64_t keys[KEYS], result[KEYS], sum = 0;
    char message[1024];
    for (int64_t i = 0; i < KEYS; i++)
        keys[i] = i < first_bad ? i : 5000 + i;
    int status = pick(keys, KEYS, result, KEYS, message);
    for (size_t i = 0; status == 0 && i < KEYS; i++)
        sum += result[i];
    printf("%d %lld %s\n", status, (long long)sum, status == 0 ? "" : strstr(message, "the index"));
}

int main(int count, char **words)
{
    for (int round = 0; count == 2 && round < 2; round++) {
        void *library = dlopen(words[1], RTLD_NOW);
        Pick *pick = NULL;
        *(void **)&pick = library ? dlsym(library, "pick_into") : NULL;
        if (!pick)
            return 1;
        call(pick, 3);
        call(pick, KEYS - 1);
        call(pick, KEYS);
        dlclose(library);
    }
    return 0;
}
