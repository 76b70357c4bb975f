#include "frontend/check/c_names.h"

#include "dialect/reussir/reussir.h"

/* A signature has a letter for each parameter and then for the result: `x` for a float, `i` for an
 * `int`, and `w` for a word, which is any integer or, as a result, none. */
typedef struct Family {
    const char *signature, *names;
} Family;

/* Each also has a variant for `f32`, whose name ends in `f`. */
static const Family math_functions[] = {
    {"xx",
     "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs "
     "floor log log10 log1p log2 nearbyint rint round roundeven sin sinh sqrt tan tanh trunc"},
    {"xxx", "atan2 copysign fmax fmaximum fmin fminimum fmod pow"},
    {"xxxx", "fma"},
    {"xix", "ldexp"},
    {"xi", "ilogb"},
    {"xwww", "sincos"},
};

/* The others that compiled code calls itself. */
static const Family plain_functions[] = {
    {"w", "abort"},
    {"ww", "fflush free malloc puts"},
    {"www", "aligned_alloc bzero calloc"},
    {"wwww", "bcmp memcmp memcpy memmove memset"},
};

/* tests/cases/faults/linking.rr checks these against the runtime's undefined symbols. */
static const char other_symbols[] =
    "_Exit _longjmp _setjmp atexit clock_gettime dup fclose fegetenv ferror fesetenv fopen fprintf "
    "fputc fputs "
    "freopen fwrite "
    "getauxval getcontext getenv getpid getrlimit longjmp madvise makecontext memchr mmap mprotect "
    "munmap "
    "posix_memalign printf putc putchar raise sched_yield setjmp sigaction sigaltstack sigdelset "
    "sigfillset snprintf stderr stdout "
    "strlen "
    "strspn strtod strtol strtoul swapcontext syscall sysconf vsnprintf";

/* The signature of a C function that compiled code may call; otherwise NULL. */
static const char *signature_of(Str name, FloatFormat *format)
{
    Str stem = {name.data, name.length - str_ends_with(name, "f")};
    for (size_t i = 0; i < COUNT_OF(math_functions); i++) {
        *format = str_in_words(name, math_functions[i].names) ? FLOAT_F64 : FLOAT_F32;
        if (*format == FLOAT_F64 || str_in_words(stem, math_functions[i].names))
            return math_functions[i].signature;
    }
    for (size_t i = 0; i < COUNT_OF(plain_functions); i++) {
        if (str_in_words(name, plain_functions[i].names))
            return plain_functions[i].signature;
    }
    return NULL;
}

bool is_c_library_name(Str name)
{
    FloatFormat format;
    /* Most names are mangled, and the underscore rules those out at once. */
    return name.length != 0 && name.data[0] != '_' && signature_of(name, &format);
}

void check_defined_c_name(Program *program, Name name, const char *what)
{
    Str text = str(name.text);
    bool is_reserved = (str_starts_with(text, "__") && !str_is(text, REUSSIR_MAIN_SYMBOL)) ||
                       str_starts_with(text, "pthread_") || str_starts_with(text, "llvm.") ||
                       str_in_words(text, other_symbols) || is_c_library_name(text);
    if (is_reserved)
        diag_note(site_error(&program->session, name.site,
                             "%s cannot be named `%s`: the name is reserved for the C "
                             "library or the runtime",
                             what, name.text),
                  (Place){0},
                  "compiled code may call that function, and would reach yours instead");
}

static bool fits(const Ty *ty, char letter, FloatFormat format)
{
    if (ty->kind == TY_ERROR)
        return true;
    if (letter == 'x')
        return ty->kind == TY_FLOAT && ty->format == format;
    if (letter == 'i')
        return ty->kind == TY_INTEGER && ty->width == 32;
    return ty->kind == TY_INTEGER || ty_is_unit(ty);
}

static bool has_signature(const Function *function, const char *signature, FloatFormat format)
{
    size_t count = function->parameters.count;
    bool agrees =
        count + 1 == strlen(signature) && fits(function->result, signature[count], format);
    for (size_t i = 0; agrees && i < count; i++)
        agrees = fits(function->parameters.items[i]->type, signature[i], format);
    return agrees;
}

void check_import_name(Program *program, const Function *function)
{
    Name name = function->name;
    FloatFormat format;
    const char *signature = signature_of(str(name.text), &format);
    if (str_starts_with(str(name.text), "__reussir_"))
        site_error(&program->session, name.site,
                   "`%s` cannot be imported: the name is reserved for the runtime", name.text);
    else if (signature && !has_signature(function, signature, format))
        site_error(&program->session, name.site,
                   "`%s` is a function of the C library, which compiled code may call, and has "
                   "another signature there",
                   name.text);
}
