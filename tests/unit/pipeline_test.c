/* The pipeline as a library. This program links no back end, and its files exist only in memory. */
#include "harness.h"

#include "pipeline/compilation.h"
#include "pipeline/optimizer.h"

#include <errno.h>

#define ANY "!transform.any_op"

static const char root_file[] = "mod sums;\n"
                                "pub fn twice(a: [i64; 8]) -> i64 { 2 * sums::total(a) }\n";

static const struct {
    const char *path, *text;
} memory[] = {
    {"app/sums/mod.rr",
     "mod weights;\n"
     "import core::intrinsic::array;\n"
     "#[transform_anchor]\n"
     "pub fn total(a: [i64; 8]) -> i64 {\n"
     "    while [k = 0, sum = 0] (k < 8) { (k + 1, sum + array::get(a, k) * weights::one()) }.1\n"
     "}\n"},
    {"app/sums/weights.rr", "pub fn one() -> i64 { 7919 }\n"},
    {"app/broken.rr", "\npub fn f() -> i64 { true }\n"},
    {"schedules/main.mlir",
     "module attributes {transform.with_named_sequence} {\n"
     "  transform.named_sequence private @unroll(" ANY " {transform.readonly})\n"
     "  transform.named_sequence @__reussir_anchor_kernel(%root: " ANY " {transform.readonly}) {\n"
     "    transform.include @unroll failures(propagate) (%root) : (" ANY ") -> ()\n"
     "    transform.yield\n"
     "  }\n"
     "}\n"},
    {"schedules/notes.txt", "Only the .mlir files of a folder are loaded.\n"},
    {"schedules/unroll.mlir",
     "module attributes {transform.with_named_sequence} {\n"
     "  transform.named_sequence @unroll(%root: " ANY " {transform.readonly}) {\n"
     "    %loops = transform.structured.match ops{[\"scf.for\"]} in %root : (" ANY ") -> " ANY "\n"
     "    transform.loop.unroll %loops {factor = 4} : " ANY "\n"
     "    transform.print {name = \"unrolled\", skip_regions}\n"
     "    transform.yield\n"
     "  }\n"
     "}\n"},
};

/* ---- The client ---- */

/* The name of the file within `folder`, or NULL if it lies elsewhere. */
static const char *name_in(const char *folder, const char *path)
{
    Str rest = str(path);
    return str_accept(&rest, folder) && str_accept(&rest, "/") ? rest.data : NULL;
}

static FileKind kind_in_memory(const FileSystem *self, const char *path)
{
    (void)self;
    for (size_t i = 0; i < COUNT_OF(memory); i++) {
        if (strcmp(memory[i].path, path) == 0)
            return FILE_REGULAR;
        if (name_in(path, memory[i].path))
            return FILE_FOLDER;
    }
    return FILE_MISSING;
}

static int read_memory(const FileSystem *self, const char *path, size_t limit, Text *contents)
{
    (void)self, (void)limit;
    for (size_t i = 0; i < COUNT_OF(memory); i++) {
        if (strcmp(memory[i].path, path) == 0) {
            text_append(contents, memory[i].text);
            return 0;
        }
    }
    return ENOENT;
}

static bool list_memory(const FileSystem *self, const char *path, Arena *arena, Words *names)
{
    (void)self;
    for (size_t i = 0; i < COUNT_OF(memory); i++) {
        if (name_in(path, memory[i].path))
            vec_push_in(arena, names, name_in(path, memory[i].path));
    }
    return true;
}

static const FileSystem memory_files = {kind_in_memory, read_memory, list_memory};

/* All that a run hands over. */
typedef struct Received {
    Text out, diagnostics, printed, log;
    size_t errors;
    uint32_t last_line;
} Received;

static void receive_diagnostic(void *data, const Diag *diag, Str rendered)
{
    Received *received = data;
    text_append_str(&received->diagnostics, rendered);
    received->errors += diag->severity == SEVERITY_ERROR;
    received->last_line = diag->place.line;
}

static void receive_print(void *data, Str text)
{
    text_append_str(&((Received *)data)->printed, text);
}

static void receive_log(void *data, Str text)
{
    text_append_str(&((Received *)data)->log, text);
}

static Client client_for(Received *received)
{
    return (Client){&memory_files, receive_diagnostic, receive_print, receive_log,
                    .data = received};
}

static void received_free(Received *received)
{
    text_free(&received->out);
    text_free(&received->diagnostics);
    text_free(&received->printed);
    text_free(&received->log);
}

static Source *source_of(const char *name, const char *text)
{
    return source_from_text(name, str(text), &(Text){0});
}

static size_t count_of(Text *text, const char *part)
{
    size_t count = 0;
    for (const char *at = text_string(text); (at = strstr(at, part)) != NULL; at++)
        count++;
    return count;
}

/* ---- The compiler ---- */

static CompileStatus compile_package(const char *root, Stage to, const char *script,
                                     Received *received)
{
    CompileOptions options = {client_for(received), .to = to, .package_name = "app",
                              .scripts = {&script, .count = script != NULL}};
    return compile(options, source_of("app/lib.rr", root), &received->out);
}

START_TEST(a_package_and_its_schedule_compile_from_memory)
{
    Received plain = {0}, scheduled = {0};
    ck_assert_int_eq(compile_package(root_file, STAGE_MLIR_SCHEDULED, NULL, &plain),
                     COMPILE_SUCCESS);
    CompileStatus status =
        compile_package(root_file, STAGE_MLIR_SCHEDULED, "schedules", &scheduled);

    ck_assert_str_eq(text_string(&scheduled.diagnostics), "");
    ck_assert_int_eq(status, COMPILE_SUCCESS);
    ck_assert_uint_ne(count_of(&plain.out, "7919"), 0);
    ck_assert_uint_ne(count_of(&plain.out, "memref.load"), 0);
    ck_assert_uint_eq(count_of(&scheduled.out, "memref.load"),
                      4 * count_of(&plain.out, "memref.load"));
    ck_assert_uint_eq(count_of(&scheduled.printed, "unrolled"), 1);
    received_free(&plain);
    received_free(&scheduled);
}
END_TEST

START_TEST(without_a_back_end_c_is_the_last_stage)
{
    Received c = {0}, object = {0};
    ck_assert_int_eq(compile_package(root_file, STAGE_C, "schedules", &c), COMPILE_SUCCESS);
    ck_assert_uint_ne(count_of(&c.out, "#include"), 0);
    ck_assert_uint_ne(count_of(&c.out, "7919"), 0);

    ck_assert_int_eq(compile_package(root_file, STAGE_OBJECT, NULL, &object), COMPILE_FAILURE);
    ck_assert_str_eq(text_string(&object.diagnostics),
                     "error: without a back end, only MLIR and C can be emitted\n");
    ck_assert_uint_eq(object.out.length, 0);
    received_free(&c);
    received_free(&object);
}
END_TEST

START_TEST(an_error_in_a_mod_file_reaches_the_client_with_its_place)
{
    Received received = {0};
    ck_assert_int_eq(compile_package("mod broken;", STAGE_MLIR, NULL, &received),
                     COMPILE_SOURCE_ERROR);
    ck_assert_uint_eq(received.errors, 1);
    ck_assert_uint_eq(received.last_line, 2);
    ck_assert_uint_eq(count_of(&received.diagnostics, "app/broken.rr:2:"), 1);
    ck_assert_uint_eq(received.out.length, 0);
    received_free(&received);
}
END_TEST

START_TEST(a_folder_on_the_disk_does_not_exist_for_the_pipeline)
{
    Received received = {0};
    ck_assert_int_eq(compile_package(root_file, STAGE_C, "/", &received), COMPILE_FAILURE);
    ck_assert_uint_eq(count_of(&received.diagnostics, "neither a file nor a directory"), 1);
    received_free(&received);
}
END_TEST

START_TEST(a_client_needs_no_hook)
{
    Text out = {0};
    CompileOptions options = {
        .to = STAGE_MLIR_LLVM, .package_name = "app", .print_after_all = true};
    ck_assert_int_eq(compile(options, source_of("lib.rr", root_file), &out), COMPILE_SOURCE_ERROR);
    ck_assert_int_eq(compile(options, source_of("lib.rr", "pub fn f() -> i64 { 1 }"), &out),
                     COMPILE_SUCCESS);
    ck_assert_uint_eq(count_of(&out, "llvm.func"), 1);
    text_free(&out);
}
END_TEST

/* ---- The optimizer ---- */

START_TEST(the_optimizer_preloads_a_library_from_memory)
{
    const char *payload = "func.func @fill(%m: memref<8xindex>) {\n"
                          "  %c0 = arith.constant 0 : index\n"
                          "  %c1 = arith.constant 1 : index\n"
                          "  %c8 = arith.constant 8 : index\n"
                          "  scf.for %i = %c0 to %c8 step %c1 {\n"
                          "    memref.store %i, %m[%i] : memref<8xindex>\n"
                          "  }\n"
                          "  return\n"
                          "}\n";
    const char *passes = "builtin.module("
                         "transform-preload-library{transform-library-paths=schedules/unroll.mlir},"
                         "transform-interpreter{entry-point=unroll})";
    Received received = {0};
    Client client = client_for(&received);
    Context *context = client_create_context(&client);
    OptimizeOptions options = {client, pipeline_parse(context, str(passes)),
                               .dump_after.has_all = true};

    ck_assert(optimize(context, &options, source_of("in.mlir", payload), &received.out));

    ck_assert_uint_eq(count_of(&received.out, "memref.store"), 4);
    ck_assert_uint_eq(count_of(&received.log, "IR Dump After"), 2);
    ck_assert_uint_eq(count_of(&received.printed, "unrolled"), 1);
    context_destroy(context);
    received_free(&received);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_package_and_its_schedule_compile_from_memory);
    tcase_add_test(tests, without_a_back_end_c_is_the_last_stage);
    tcase_add_test(tests, an_error_in_a_mod_file_reaches_the_client_with_its_place);
    tcase_add_test(tests, a_folder_on_the_disk_does_not_exist_for_the_pipeline);
    tcase_add_test(tests, a_client_needs_no_hook);
    tcase_add_test(tests, the_optimizer_preloads_a_library_from_memory);
}
