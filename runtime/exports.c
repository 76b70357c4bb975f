/* Calls of exported functions: wraps the caller's buffers in external boxes, runs the function, and
 * delivers its results or its panic. */
#include "panic.h"
#include "scope.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The reference counts of an external box. */
enum {
    AVAILABLE = 0, /* A result's buffer that no array uses. */
    UNIQUE = 1,
    SHARED = 2, /* So the function neither writes to it nor frees it. */
};

typedef struct Call {
    Recovery recovery;
    Scope scope;
    const ReussirPart *parts;
    size_t parameter_count, part_count;
    ReussirWord *frame;
    const ReussirWord *arguments;
    bool fills_buffers;
    ReussirStatus status; /* If a panic happens now. */
} Call;

/* ---- Boxes of arrays. An external one is aligned only to 4, so its words are copied. ---- */

static bool is_array(const ReussirPart *part)
{
    return part->header_bytes != 0;
}

static uint32_t *count_of(char *box)
{
    return (uint32_t *)box;
}

static char *extent_address(const ReussirPart *part, char *box, size_t position)
{
    return box + part->header_bytes - ((position + 1) * sizeof(size_t));
}

static size_t extent_of(const ReussirPart *part, char *box, size_t position)
{
    size_t extent;
    memcpy(&extent, extent_address(part, box, position), sizeof extent);
    return extent;
}

static size_t bytes_of(const ReussirPart *part, char *box)
{
    size_t bytes = part->fixed_bytes;
    for (size_t i = 0; i < part->unknown_extents; i++)
        bytes = __reussir_array_bytes(bytes, extent_of(part, box, i));
    return bytes;
}

static char *elements_of(const ReussirPart *part, char *box)
{
    char *elements = box + part->header_bytes;
    if (is_external(box))
        memcpy((void *)&elements, box + part->header_bytes, sizeof elements);
    return elements;
}

static char *external_box(const Call *call, const ReussirPart *part)
{
    return (char *)call->frame + part->box_offset;
}

/* An empty array may be a null pointer, which memmove() does not accept. */
static void copy_elements(const ReussirPart *part, char *box, void *target)
{
    size_t bytes = bytes_of(part, box);
    if (bytes != 0 && target != elements_of(part, box))
        memmove(target, elements_of(part, box), bytes);
}

static void release(char *box)
{
    if (!is_external(box) && --*count_of(box) == 0)
        __reussir_dealloc_unsized(box);
}

/* ---- Before the function runs ---- */

static bool is_result(const Call *call, const ReussirPart *part)
{
    return part >= call->parts + call->parameter_count;
}

/* Whether the part is an array in memory that the caller supplies. */
static bool has_buffer(const Call *call, const ReussirPart *part)
{
    return is_array(part) &&
           (!is_result(call, part) || part->unknown_extents == 0 || call->fills_buffers);
}

_Noreturn static void reject(Call *call, size_t word, const char *format, ...)
{
    char text[REUSSIR_MESSAGE_BYTES];
    size_t length = (size_t)snprintf(text, sizeof text, "argument %zu ", word + 1);
    va_list arguments;
    va_start(arguments, format);
    length += (size_t)vsnprintf(text + length, sizeof text - length, format, arguments);
    va_end(arguments);
    call->status = REUSSIR_CALL_REJECTED;
    __reussir_panic(text, length);
}

static void require_pointer(Call *call, size_t word)
{
    if (!call->arguments[word].pointer)
        reject(call, word, "is a null pointer");
}

static char *wrap_buffer(Call *call, const ReussirPart *part)
{
    const ReussirWord *words = call->arguments + part->first_word;
    char *box = external_box(call, part);
    *count_of(box) = SHARED;
    memcpy(box + part->header_bytes, (const void *)&words->pointer, sizeof words->pointer);
    for (size_t i = 0; i < part->unknown_extents; i++) {
        if (words[i + 1].size > PTRDIFF_MAX)
            reject(call, part->first_word + i + 1, "is too large for an extent");
        memcpy(extent_address(part, box, i), &words[i + 1].size, sizeof(size_t));
    }
    size_t bytes = bytes_of(part, box);
    if (bytes > PTRDIFF_MAX / 2)
        reject(call, part->first_word, "is too large an array");
    if (bytes != 0)
        require_pointer(call, part->first_word);
    if (bytes != 0 && (uintptr_t)words->pointer % part->element_bytes != 0)
        reject(call, part->first_word, "is not aligned to %zu bytes", part->element_bytes);
    return box;
}

static void accept_part(Call *call, size_t index)
{
    const ReussirPart *part = &call->parts[index];
    if (has_buffer(call, part)) {
        call->frame[index].pointer = wrap_buffer(call, part);
    } else if (!is_result(call, part)) {
        call->frame[index] = call->arguments[part->first_word];
    } else {
        for (size_t i = 0; i <= part->unknown_extents; i++)
            require_pointer(call, part->first_word + i);
    }
}

static bool buffers_overlap(const Call *call, const ReussirPart *a, const ReussirPart *b)
{
    char *first = external_box(call, a), *second = external_box(call, b);
    uintptr_t distance = (uintptr_t)elements_of(b, second) - (uintptr_t)elements_of(a, first);
    return distance < bytes_of(a, first) || -distance < bytes_of(b, second);
}

/* The function may build a result in its buffer only if nothing else is there. Otherwise the result
 * is copied to it at the end. */
static void offer_buffer(const Call *call, const ReussirPart *result)
{
    const ReussirPart *end = call->parts + call->part_count;
    bool is_apart = has_buffer(call, result);
    for (const ReussirPart *other = call->parts; is_apart && other < end; other++)
        is_apart =
            other == result || !has_buffer(call, other) || !buffers_overlap(call, result, other);
    *count_of(external_box(call, result)) = is_apart ? AVAILABLE : SHARED;
}

/* ---- While it runs ---- */

static Call *current_call(void)
{
    const Recovery *recovery = __reussir_recovery();
    return recovery ? recovery->call : NULL;
}

void *__reussir_allocate_result(size_t result, size_t header_bytes, size_t element_bytes)
{
    const Call *call = current_call();
    if (!call)
        return __reussir_allocate_array(header_bytes, element_bytes);
    const ReussirPart *part = &call->parts[call->parameter_count + result];
    char *box = external_box(call, part);
    return *count_of(box) == AVAILABLE && bytes_of(part, box) == element_bytes
               ? box
               : __reussir_allocate_array(header_bytes, element_bytes);
}

void *__reussir_suspend_call(void)
{
    Call *call = current_call();
    if (call) {
        __reussir_set_scope_current(&call->scope, false);
        __reussir_set_recovery(NULL);
    }
    return call;
}

void __reussir_resume_call(void *suspended)
{
    Call *call = suspended;
    if (call) {
        __reussir_set_scope_current(&call->scope, true);
        __reussir_set_recovery(&call->recovery);
    }
}

/* ---- After it has returned ---- */

static void require_extents(Call *call, const ReussirPart *part, char *box)
{
    for (size_t i = 0; i < part->unknown_extents; i++) {
        size_t word = part->first_word + i + 1, extent = extent_of(part, box, i);
        if (call->arguments[word].size != extent)
            reject(call, word, "is %zu, but that extent of the result is %zu",
                   call->arguments[word].size, extent);
    }
}

static char *private_copy(const ReussirPart *part, char *box)
{
    char *copy = __reussir_allocate_array(part->header_bytes, bytes_of(part, box));
    memcpy(copy, box, part->header_bytes);
    *count_of(copy) = UNIQUE;
    copy_elements(part, box, copy + part->header_bytes);
    release(box);
    return copy;
}

/* Does all that can fail, so that the caller gets either every result or none. Memory that the
 * caller is to free must belong to one result alone. And a result that lies in another of the
 * caller's buffers must move before a second result may be written there. */
static void prepare_result(Call *call, size_t index)
{
    const ReussirPart *part = &call->parts[index];
    char *box = call->frame[index].pointer;
    bool must_move = is_external(box) || *count_of(box) != UNIQUE;
    if (has_buffer(call, part)) {
        require_extents(call, part, box);
        must_move = is_external(box) && box != external_box(call, part) &&
                    call->part_count > call->parameter_count + 1;
    }
    if (must_move)
        call->frame[index].pointer = private_copy(part, box);
}

/* The size of the header takes the place of an extent, for __reussir_free_result(). */
static void hand_over(const ReussirPart *part, char *box, const ReussirWord *words)
{
    char *elements = box + part->header_bytes;
    memcpy(words->pointer, (const void *)&elements, sizeof elements);
    for (size_t i = 0; i < part->unknown_extents; i++)
        *(size_t *)words[i + 1].pointer = extent_of(part, box, i);
    memcpy(extent_address(part, box, 0), &part->header_bytes, sizeof(size_t));
}

static void deliver_result(const Call *call, size_t index)
{
    const ReussirPart *part = &call->parts[index];
    const ReussirWord *words = call->arguments + part->first_word, *value = &call->frame[index];
    if (!is_array(part)) {
        memcpy(words->pointer, value, part->element_bytes);
    } else if (has_buffer(call, part)) {
        copy_elements(part, value->pointer, words->pointer);
        release(value->pointer);
    } else {
        hand_over(part, value->pointer, words);
    }
}

void __reussir_free_result(void *elements)
{
    if (elements)
        __reussir_dealloc_unsized((char *)elements - ((size_t *)elements)[-1]);
}

/* ---- The whole call ---- */

static void run(Call *call, void (*entry)(ReussirWord *frame))
{
    for (size_t i = 0; i < call->part_count; i++)
        accept_part(call, i);
    for (size_t i = call->parameter_count; i < call->part_count; i++) {
        if (is_array(&call->parts[i]))
            offer_buffer(call, &call->parts[i]);
    }
    entry(call->frame);
    for (size_t i = call->parameter_count; i < call->part_count; i++) {
        if (is_array(&call->parts[i]))
            prepare_result(call, i);
    }
    for (size_t i = call->parameter_count; i < call->part_count; i++)
        deliver_result(call, i);
}

/* A function of its own, because longjmp() may undo changes to the variables of this frame. */
static ReussirStatus run_or_recover(Call *call, void (*entry)(ReussirWord *frame))
{
    if (setjmp(call->recovery.landing) != 0) {
        __reussir_abandon_drops();
        return call->status;
    }
    if (!__reussir_enter_scope(&call->scope))
        REUSSIR_PANIC("allocation failed");
    run(call, entry);
    return REUSSIR_CALL_OK;
}

int32_t __reussir_call_export(const ReussirSignature *signature, void (*entry)(ReussirWord *frame),
                              ReussirWord *frame, const ReussirWord *arguments,
                              uint64_t fills_buffers, char *message)
{
    Call call = {.recovery.message = message,
                 .recovery.message_bytes = REUSSIR_MESSAGE_BYTES,
                 .recovery.call = &call,
                 .parts = signature->parts,
                 .parameter_count = signature->parameter_count,
                 .part_count = signature->parameter_count + signature->result_count,
                 .frame = frame,
                 .arguments = arguments,
                 .fills_buffers = fills_buffers != 0,
                 .status = REUSSIR_CALL_PANICKED};
    __reussir_set_recovery(&call.recovery);
    ReussirStatus status = run_or_recover(&call, entry);
    __reussir_set_recovery(NULL);
    __reussir_leave_scope(&call.scope, status != REUSSIR_CALL_OK);
    return (int32_t)status;
}
