/* Calls an exported function with Python's values. Through ctypes, reading an array's address alone
 * would take longer than this whole call.
 *
 * It takes only arguments that need no conversion, and raises Misfit for any other: _types.py then
 * converts them, or says what is wrong. It declares what it needs of the stable interfaces of
 * CPython and NumPy, so that the package needs the headers of neither. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- CPython ---- */

typedef struct PyObject PyObject;

typedef struct PyMethodDef {
    const char *name;
    PyObject *(*function)(PyObject *self, PyObject *const *arguments, intptr_t count);
    int flags;
    const char *doc;
} PyMethodDef;

enum {
    METH_FASTCALL = 0x80,
};

void Py_IncRef(PyObject *object);
void Py_DecRef(PyObject *object);
PyObject *PyBool_FromLong(long value);
PyObject *PyCapsule_New(void *pointer, const char *name, void (*destroy)(PyObject *capsule));
void *PyCapsule_GetPointer(PyObject *capsule, const char *name);
PyObject *PyCFunction_NewEx(PyMethodDef *definition, PyObject *self, PyObject *module);
PyObject *PyErr_Format(PyObject *type, const char *format, ...);
PyObject *PyErr_NoMemory(void);
PyObject *PyErr_Occurred(void);
void PyErr_SetNone(PyObject *type);
void *PyEval_SaveThread(void);
void PyEval_RestoreThread(void *state);
double PyFloat_AsDouble(PyObject *object);
PyObject *PyFloat_FromDouble(double value);
long long PyLong_AsLongLong(PyObject *object);
unsigned long long PyLong_AsUnsignedLongLong(PyObject *object);
void *PyLong_AsVoidPtr(PyObject *object);
PyObject *PyLong_FromLongLong(long long value);
PyObject *PyLong_FromUnsignedLongLong(unsigned long long value);
int PyObject_IsTrue(PyObject *object);
PyObject *PyTuple_GetItem(PyObject *tuple, intptr_t index);
PyObject *PyTuple_New(intptr_t count);
int PyTuple_SetItem(PyObject *tuple, intptr_t index, PyObject *item);
intptr_t PyTuple_Size(PyObject *tuple);

/* ---- NumPy ---- */

/* What follows the header of an array object. */
typedef struct ArrayFields {
    void *data;
    int rank;
    intptr_t *shape, *strides;
    PyObject *base, *dtype;
    int flags;
} ArrayFields;

enum {
    ARRAY_DENSE_AND_ALIGNED = 0x101,
    ARRAY_WRITEABLE = 0x400,
    LARGEST_RANK = 64,
    /* Positions in NumPy's table of functions. */
    API_ARRAY_TYPE = 2,
    API_NEW_FROM_DESCR = 94,
    API_SET_BASE_OBJECT = 282,
};

typedef union ApiEntry {
    PyObject *type;
    PyObject *(*new_array)(PyObject *type, PyObject *dtype, int rank, const intptr_t *shape,
                           const intptr_t *strides, void *data, int flags, PyObject *model);
    int (*set_base)(PyObject *array, PyObject *base);
} ApiEntry;

/* ---- rrc's runtime ---- */

enum {
    ARRAY_ALIGNMENT = 64,
    MESSAGE_BYTES = 1024,
};

void *__reussir_try_allocate(size_t alignment, size_t size);
void __reussir_dealloc_unsized(void *memory);

typedef union Word {
    void *pointer;
    size_t size;
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
} Word;

/* ---- What _bridge.py says ---- */

typedef enum Kind {
    KIND_BOOL,
    KIND_SIGNED,
    KIND_UNSIGNED,
    KIND_FLOAT,
    KIND_ARRAY,
    KIND_TUPLE,
} Kind;

/* A type. */
typedef struct Node {
    Kind kind;
    size_t bytes;          /* Of the number, or of each element. */
    size_t count;          /* Of extents, or of members. */
    const intptr_t *shape; /* -1 for a `?`. */
    const struct Node *members;
    PyObject *dtype;
} Node;

typedef struct Plan {
    Node parameters, result;
    size_t word_count;
    int32_t (*packed)(const Word *arguments, uint64_t fills_buffers, char *message);
    void (*free_result)(void *elements);
    PyObject *library;
} Plan;

static struct {
    size_t header_bytes; /* Of every object. Its type is the last field. */
    const ApiEntry *numpy;
    PyObject *bool_type, *int_type, *float_type, *tuple_type, *none, *misfit, *panic;
} python;

/* ---- One call ---- */

/* Where the function leaves a number, an extent or an array's address. */
typedef struct Output {
    Word word;
    void (*release)(void *elements); /* NULL unless it is an array that has no object yet. */
    PyObject *library;               /* Which holds the code of `release`; or NULL. */
} Output;

typedef struct Call {
    const Plan *plan;
    Word *words;
    Output *outputs; /* One for each word. */
    size_t next;
} Call;

/* ---- Arguments. Each of these returns whether the value fits. ---- */

static PyObject *type_of(PyObject *object)
{
    return ((PyObject **)((char *)object + python.header_bytes))[-1];
}

static bool take_integer(const Node *node, PyObject *value, Word *word)
{
    bool is_signed = node->kind == KIND_SIGNED;
    uint64_t bits =
        is_signed ? (uint64_t)PyLong_AsLongLong(value) : PyLong_AsUnsignedLongLong(value);
    uint64_t sign = UINT64_C(1) << ((8 * node->bytes) - 1);
    *word = node->bytes == 1   ? (Word){.u8 = (uint8_t)bits}
            : node->bytes == 2 ? (Word){.u16 = (uint16_t)bits}
            : node->bytes == 4 ? (Word){.u32 = (uint32_t)bits}
                               : (Word){.u64 = bits};
    return (bits + (is_signed ? sign : 0)) / 2 < sign && !PyErr_Occurred();
}

static bool take_number(const Node *node, PyObject *value, Word *word)
{
    PyObject *type = type_of(value);
    if (node->kind == KIND_BOOL) {
        word->u8 = type == python.bool_type && PyObject_IsTrue(value);
        return type == python.bool_type;
    }
    if (node->kind != KIND_FLOAT)
        return type == python.int_type && take_integer(node, value, word);
    if (type != python.float_type && type != python.int_type)
        return false;
    double number = PyFloat_AsDouble(value);
    *word = node->bytes == sizeof(float) ? (Word){.f32 = (float)number} : (Word){.f64 = number};
    return !PyErr_Occurred();
}

static bool take_array(Call *call, const Node *node, PyObject *value)
{
    const ArrayFields *array = (ArrayFields *)((char *)value + python.header_bytes);
    if (type_of(value) != python.numpy[API_ARRAY_TYPE].type || array->dtype != node->dtype ||
        (size_t)array->rank != node->count ||
        (array->flags & ARRAY_DENSE_AND_ALIGNED) != ARRAY_DENSE_AND_ALIGNED)
        return false;
    call->words[call->next++].pointer = array->data;
    for (size_t i = 0; i < node->count; i++) {
        if (node->shape[i] < 0)
            call->words[call->next++].size = (size_t)array->shape[i];
        else if (node->shape[i] != array->shape[i])
            return false;
    }
    return true;
}

static bool take(Call *call, const Node *node, PyObject *value)
{
    if (node->kind == KIND_ARRAY)
        return take_array(call, node, value);
    if (node->kind != KIND_TUPLE)
        return take_number(node, value, &call->words[call->next++]);
    bool fits = type_of(value) == python.tuple_type && (size_t)PyTuple_Size(value) == node->count;
    for (size_t i = 0; fits && i < node->count; i++)
        fits = take(call, &node->members[i], PyTuple_GetItem(value, (intptr_t)i));
    return fits;
}

/* ---- Room for the results ---- */

static Output *add_output(Call *call)
{
    Output *output = &call->outputs[call->next];
    call->words[call->next++].pointer = &output->word;
    return output;
}

/* The runtime's allocator reuses a large block, where NumPy's would fault its pages in again. */
static bool prepare_array(Call *call, const Node *node)
{
    size_t first = call->next, bytes = node->bytes;
    Output *output = add_output(call);
    for (size_t i = 0; i < node->count; i++) {
        if (node->shape[i] < 0)
            add_output(call);
        else
            bytes *= (size_t)node->shape[i];
    }
    if (call->next > first + 1) {
        *output = (Output){.release = call->plan->free_result, .library = call->plan->library};
        return true;
    }
    output->word.pointer = __reussir_try_allocate(ARRAY_ALIGNMENT, bytes);
    output->release = __reussir_dealloc_unsized;
    call->words[first] = output->word;
    return output->word.pointer != NULL;
}

/* Returns false if there is no memory. */
static bool prepare(Call *call, const Node *node)
{
    if (node->kind == KIND_ARRAY)
        return prepare_array(call, node);
    if (node->kind != KIND_TUPLE)
        add_output(call);
    bool is_ready = true;
    for (size_t i = 0; is_ready && i < node->count; i++)
        is_ready = prepare(call, &node->members[i]);
    return is_ready;
}

/* ---- Results. Each of these returns NULL after raising an exception. ---- */

static PyObject *give_number(const Node *node, Word word)
{
    if (node->kind == KIND_FLOAT)
        return PyFloat_FromDouble(node->bytes == sizeof(float) ? word.f32 : word.f64);
    uint64_t bits = node->bytes == 1   ? word.u8
                    : node->bytes == 2 ? word.u16
                    : node->bytes == 4 ? word.u32
                                       : word.u64;
    uint64_t sign = UINT64_C(1) << ((8 * node->bytes) - 1);
    return node->kind == KIND_BOOL     ? PyBool_FromLong((long)bits)
           : node->kind == KIND_SIGNED ? PyLong_FromLongLong((long long)((bits ^ sign) - sign))
                                       : PyLong_FromUnsignedLongLong(bits);
}

/* Dropping the library may unload it, so that comes last. */
static void free_elements(PyObject *capsule)
{
    Output *output = PyCapsule_GetPointer(capsule, NULL);
    output->release(output->word.pointer);
    Py_DecRef(output->library);
    free(output);
}

/* An object that takes over an array's memory. */
static PyObject *make_owner(Output *output)
{
    Output *kept = malloc(sizeof *kept);
    if (!kept)
        return PyErr_NoMemory();
    *kept = *output;
    PyObject *capsule = PyCapsule_New(kept, NULL, free_elements);
    if (!capsule) {
        free(kept);
        return NULL;
    }
    Py_IncRef(output->library);
    output->release = NULL;
    return capsule;
}

/* NumPy refuses a rank beyond its own limit before it reads the shape. */
static PyObject *give_array(Call *call, const Node *node)
{
    Output *output = &call->outputs[call->next++];
    intptr_t shape[LARGEST_RANK];
    for (size_t i = 0; i < node->count && i < LARGEST_RANK; i++)
        shape[i] =
            node->shape[i] < 0 ? (intptr_t)call->outputs[call->next++].word.size : node->shape[i];
    Py_IncRef(node->dtype);
    PyObject *array = python.numpy[API_NEW_FROM_DESCR].new_array(
        python.numpy[API_ARRAY_TYPE].type, node->dtype, (int)node->count, shape, NULL,
        output->word.pointer, ARRAY_WRITEABLE, NULL);
    PyObject *owner = array ? make_owner(output) : NULL;
    if (owner && python.numpy[API_SET_BASE_OBJECT].set_base(array, owner) == 0)
        return array;
    Py_DecRef(array);
    return NULL;
}

static PyObject *give(Call *call, const Node *node)
{
    if (node->kind == KIND_ARRAY)
        return give_array(call, node);
    if (node->kind != KIND_TUPLE)
        return give_number(node, call->outputs[call->next++].word);
    if (node->count == 0) {
        Py_IncRef(python.none);
        return python.none;
    }
    PyObject *tuple = PyTuple_New((intptr_t)node->count);
    for (size_t i = 0; tuple && i < node->count; i++) {
        PyObject *member = give(call, &node->members[i]);
        if (!member || PyTuple_SetItem(tuple, (intptr_t)i, member) != 0) {
            Py_DecRef(tuple);
            return NULL;
        }
    }
    return tuple;
}

/* ---- The whole call ---- */

static PyObject *run(Call *call, PyObject *arguments)
{
    const Plan *plan = call->plan;
    if (!take(call, &plan->parameters, arguments)) {
        PyErr_SetNone(python.misfit);
        return NULL;
    }
    size_t first_result = call->next;
    if (!prepare(call, &plan->result))
        return PyErr_NoMemory();
    char message[MESSAGE_BYTES];
    void *thread = PyEval_SaveThread();
    int32_t status = plan->packed(call->words, false, message);
    fflush(stdout); /* Python would not, until it exits. */
    PyEval_RestoreThread(thread);
    call->next = first_result;
    return status == 0 ? give(call, &plan->result) : PyErr_Format(python.panic, "%s", message);
}

/* Takes the address of a Plan, and a tuple of arguments. */
static PyObject *invoke(PyObject *self, PyObject *const *arguments, intptr_t count)
{
    (void)self, (void)count;
    const Plan *plan = PyLong_AsVoidPtr(arguments[0]);
    Output *outputs = calloc(plan->word_count + 1, sizeof(Output) + sizeof(Word));
    if (!outputs)
        return PyErr_NoMemory();
    Call call = {.plan = plan, .outputs = outputs, .words = (Word *)(outputs + plan->word_count)};
    PyObject *result = run(&call, arguments[1]);
    for (size_t i = 0; i < plan->word_count; i++) {
        if (outputs[i].release)
            outputs[i].release(outputs[i].word.pointer);
    }
    free(outputs);
    return result;
}

PyObject *rrc_start_bridge(size_t header_bytes, PyObject *numpy_api, PyObject *bool_type,
                           PyObject *int_type, PyObject *float_type, PyObject *tuple_type,
                           PyObject *none, PyObject *misfit, PyObject *panic)
{
    static PyMethodDef definition = {"invoke", invoke, METH_FASTCALL, NULL};
    python.header_bytes = header_bytes;
    python.numpy = PyCapsule_GetPointer(numpy_api, NULL);
    python.bool_type = bool_type;
    python.int_type = int_type;
    python.float_type = float_type;
    python.tuple_type = tuple_type;
    python.none = none;
    python.misfit = misfit;
    python.panic = panic;
    return python.numpy ? PyCFunction_NewEx(&definition, NULL, NULL) : NULL;
}
