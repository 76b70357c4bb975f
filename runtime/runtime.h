/* The runtime of compiled Reussir programs. Compiled code calls these by name, so they are an
 * interface that has to be kept.
 *
 * Reference counts are not atomic: a value belongs to one thread at a time. It may be handed to
 * another, which may then free it. */
#ifndef REUSSIR_RUNTIME_H
#define REUSSIR_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The compiled program's `#[main]`. */
void __reussir_main(void);

/* A shared library uses its own copy of the runtime, even if another in the process has one too.
 * Parts of two copies would not work together: each has its own state. */
#pragma GCC visibility push(protected)

/* Ends the current call of an exported function, whose caller gets the text. Outside one, flushes
 * standard output, writes "Panic: " and the text to standard error, and aborts. */
_Noreturn void __reussir_panic(const char *text, size_t length);
#define REUSSIR_PANIC(literal) __reussir_panic(literal, sizeof(literal) - 1)
/* Panics with the text, followed by an index and the extent that it is not below. */
_Noreturn void __reussir_panic_index(const char *text, size_t length, int64_t index,
                                     int64_t extent);
/* Panics because a box's reference count has overflowed its 32 bits. */
_Noreturn void __reussir_count_overflow(void);

/* ---- The processor ---- */

/* The status of a program that this processor cannot run, as a shell gives it. */
enum {
    REUSSIR_STATUS_CANNOT_RUN = 126,
};

/* Words of bits in which a processor lists its features. */
typedef enum ReussirFeatureWord {
    REUSSIR_HWCAP,
    REUSSIR_HWCAP2,
    REUSSIR_CPUID_1_ECX,
    REUSSIR_CPUID_7_EBX,
    REUSSIR_CPUID_7_ECX,
    REUSSIR_CPUID_7_EDX,
    REUSSIR_CPUID_7_1_EAX,
    REUSSIR_CPUID_EXTENDED_ECX,
    REUSSIR_XCR0,
} ReussirFeatureWord;

/* Unless that bit is set, says that the program needs the feature `name`, and ends it. */
void __reussir_require_feature(uint64_t word, uint64_t bit, const char *name);

/* ---- Memory. Alignments are powers of two up to this. ---- */

enum {
    REUSSIR_LARGEST_ALIGNMENT = 64,
    REUSSIR_LARGEST_SMALL_SIZE = 1024,
};

/* An allocator defines these four. The first returns NULL if it fails, where the others panic. */
void *__reussir_try_allocate(size_t alignment, size_t size);
/* `size` is at most REUSSIR_LARGEST_SMALL_SIZE. The memory is aligned to 8. */
void *__reussir_allocate_small(size_t size);
/* Does nothing for NULL. */
void __reussir_dealloc_unsized(void *memory);
/* How many bytes the block is certain to hold. */
size_t __reussir_usable_size(const void *memory);

void *__reussir_allocate(size_t alignment, size_t size);
void __reussir_deallocate(void *memory, size_t alignment, size_t size);
/* Neither keeps the contents. Both keep the block if the new size fills at least half of it. */
void *__reussir_reallocate(void *memory, size_t old_alignment, size_t old_size,
                           size_t new_alignment, size_t new_size);
void *__reussir_realloc_unsized(void *memory, size_t new_alignment, size_t new_size);

/* A product that stops at SIZE_MAX. Panics for an extent that no index could reach the end of. */
size_t __reussir_array_bytes(size_t bytes, size_t extent);
/* Aligned for any vector load. */
void *__reussir_allocate_array(size_t header_bytes, size_t element_bytes);

/* Destroys a box. `depth` is how many such calls are already on the stack. */
typedef void (*ReussirDestroy)(void *box, uint32_t depth);
/* Destroys `box` now, unless this thread is already inside such a call: then before that returns.
 */
void __reussir_drop_later(void *box, ReussirDestroy destroy);

/* ---- Exported functions ----
 *
 * The function sees a caller's buffer as an external box. That has the header of any array's box,
 * followed by a pointer to the elements. Its address tells it from a real box, which is aligned
 * to 8. Freeing one only sets its reference count to 0. */

enum {
    REUSSIR_EXTERNAL_BIT = 4,
    REUSSIR_MESSAGE_BYTES = 1024,
};

typedef enum ReussirStatus {
    REUSSIR_CALL_OK,
    REUSSIR_CALL_PANICKED,
    REUSSIR_CALL_REJECTED,
} ReussirStatus;

/* A number of any other type lies at its start. */
typedef union ReussirWord {
    void *pointer;
    size_t size;
} ReussirWord;

/* One number or array among a function's parameters and results. */
typedef struct ReussirPart {
    size_t first_word;      /* Its position among the C function's arguments. */
    size_t element_bytes;   /* Of the number, or of each element. */
    size_t fixed_bytes;     /* Of all elements, if each `?` were 1. */
    size_t unknown_extents; /* How many `?` it has. */
    size_t header_bytes;    /* Of an array's box; 0 for a number. */
    size_t box_offset;      /* Where the frame has room for its external box. */
} ReussirPart;

typedef struct ReussirSignature {
    size_t parameter_count, result_count;
    ReussirPart parts[];
} ReussirSignature;

/* Returns a ReussirStatus. The frame starts with a word for each part: `entry` takes the parameters
 * from there, and leaves the results. With `fills_buffers`, the caller supplies the memory for the
 * results that have a `?` too. `message` may be NULL. */
int32_t __reussir_call_export(const ReussirSignature *signature, void (*entry)(ReussirWord *frame),
                              ReussirWord *frame, const ReussirWord *arguments,
                              uint64_t fills_buffers, char *message);
/* As __reussir_allocate_array(), for an array that may become that result of the current call.
 * Gives the caller's buffer if that is free and has this size. */
void *__reussir_allocate_result(size_t result, size_t header_bytes, size_t element_bytes);
/* Frees a result that the function has allocated, given its first element. Does nothing for NULL.
 */
void __reussir_free_result(void *elements);
/* These surround a call of a C function, which may call back and keep what it gets. A panic in
 * between belongs to that code, and not to the exported function. */
void *__reussir_suspend_call(void);
void __reussir_resume_call(void *suspended);

/* ---- Parallel loops ---- */

/* Runs the iterations from `first` up to `end`, which count from 0. */
typedef void (*ReussirTask)(void *captures, uint64_t first, uint64_t end);
/* Runs each of `count` iterations once, on several threads if that pays. `work` estimates the
 * instructions of one iteration, at most 2^30. A panic continues in the caller. */
void __reussir_parallel(ReussirTask task, void *captures, uint64_t count, uint64_t work);
/* Returns only in the first thread that calls it, which must then end the process. */
void __reussir_claim_failure(void);

/* ---- Regions. A region is one pointer, which starts as NULL. ---- */

/* `size` counts the header of 32 bytes. The payload starts with its `link_count` links.
 * `finalize`, which may be NULL, releases its other fields. */
void *__reussir_allocate_in_region(void **region, size_t size, void (*finalize)(void *box),
                                   size_t link_count);
/* Returns `box`, which may be NULL, with one owner. The region must be cleaned up next. */
void *__reussir_freeze_flex_object(void *box);
void __reussir_cleanup_region(void **region);
void __reussir_acquire_rigid_object(void *box);
void __reussir_release_rigid_object(void *box);

/* ---- Text. A stream is 1 for standard output and 2 for standard error. ---- */

typedef struct ReussirStr {
    const char *bytes;
    size_t length;
} ReussirStr;

int32_t __reussir_compare_str(ReussirStr a, ReussirStr b);

void __reussir_print_str(int32_t stream, ReussirStr text);
void __reussir_print_signed(int32_t stream, int64_t value);
void __reussir_print_unsigned(int32_t stream, uint64_t value);
void __reussir_print_bool(int32_t stream, uint64_t value);
void __reussir_print_char(int32_t stream, uint64_t scalar);
/* The fewest digits that identify `value` among the floats with that many significant bits. */
void __reussir_print_float(int32_t stream, double value, int32_t significant_bits);
void __reussir_print_fixed(int32_t stream, double value, int32_t decimals);

/* ---- For programs in MLIR ---- */

/* Both write to standard output. Each lane has 64 bits, and `format` is 'd', 'u' or 'g', as in
 * printf(). */
void __reussir_print_lanes(int64_t format, const void *lanes, int64_t count);
void __reussir_print_bytes(const char *bytes, int64_t count);
/* `source` and `target` are the descriptors of two memrefs of one shape. */
void __reussir_copy_unranked(int64_t element_bytes, int64_t rank, const void *source,
                             const void *target);

/* ---- For the programs that `rrc check` makes, and for nothing else. See check.c and
 * check_rounding.c. ---- */

enum {
    REUSSIR_CHECK_INPUT_SETS = 3,
    REUSSIR_CHECK_MARK = 0xFF, /* No UTF-8 text holds this byte. */
};

/* The number of the function to call. */
int64_t __reussir_check_begin(void);
int64_t __reussir_check_integer(int64_t is_element);
double __reussir_check_float(void);
/* Asked before and after each call. */
int64_t __reussir_check_wants_call(void);
int64_t __reussir_check_wants_result(void);
void __reussir_check_record(uint64_t bits);
/* Called before and after a float is printed. Writes REUSSIR_CHECK_MARK. */
void __reussir_check_mark(int32_t stream);
/* A sum, and the result of any other operation, moved by as much as rounding could move it. */
double __reussir_check_perturb_sum(double a, double b, int64_t significant_bits);
double __reussir_check_perturb(double value, int64_t significant_bits);

#pragma GCC visibility pop

#endif
