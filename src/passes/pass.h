/* Passes, and pipelines of them. */
#ifndef RRC_PASSES_PASS_H
#define RRC_PASSES_PASS_H

#include "ir/rewriter.h"

#define REGISTRY_PASSES "pass"

typedef enum OptionKind {
    OPTION_FLAG,
    OPTION_INTEGER,
    OPTION_TEXT,
    OPTION_LIST, /* Comma-separated. */
} OptionKind;

typedef struct PassOption {
    const char *name;
    OptionKind kind;
    const char *initial; /* As a user would write it; NULL for false, 0 or nothing. */
    const char *summary;
} PassOption;

typedef struct Pass Pass;

/* One run of a pass on one op. */
typedef struct PassRun {
    const Pass *pass;
    Context *context;
    Op *root;
    Rewriter *rw;
    const Attr *options; /* Read with the pass_ functions below. */
    bool may_recycle;    /* See PipelineHooks. */
} PassRun;

struct Pass {
    const char *name;
    const char *summary;       /* One sentence: what it needs and what it leaves. */
    const char *anchor;        /* The name of the op that it runs on; NULL for any. */
    const PassOption *options; /* Ends with a NULL name. */
    /* Returns false after reporting an error. */
    bool (*run)(PassRun *run);
    const char *title; /* What MLIR calls it in IR dumps and timing reports. May be NULL. */
    const void *data;  /* Lets one `run` serve several passes. */
};

bool pass_flag(const PassRun *run, const char *name);
int64_t pass_integer(const PassRun *run, const char *name);
const char *pass_text(const PassRun *run, const char *name);
/* String attributes. */
AttrList pass_list(const PassRun *run, const char *name);

/* `passes` ends with NULL. */
void passes_register(Context *context, const Pass *const *passes);
const Pass *pass_find(Context *context, Str name);
/* NULL if the pass has no such option. */
const PassOption *pass_find_option(const Pass *pass, Str name);

/* Reads options such as `a=1 b c=x,y` into a dictionary. NULL after reporting an error. */
const Attr *pass_parse_options(Context *context, const Pass *pass, Str options);

/* Takes the text before the first of `separators` that stands outside braces and quotes. */
Str pass_text_split(Str *text, const char *separators);

/* Passes in order, some of them nested under the ops of one name. The context owns it. */
typedef struct Pipeline Pipeline;

/* `anchor` is the name of the op that it will run on, or "any". */
Pipeline *pipeline_create(Context *context, const char *anchor);
/* Appends an empty one, for the ops of that name directly inside the root. */
Pipeline *pipeline_nest(Pipeline *outer, Str anchor);
/* Both return false after reporting an error. A pass for functions is nested under them. */
MUST_USE bool pipeline_add_pass(Pipeline *pipeline, const Pass *pass, Str options);
/* `cse,func.func(canonicalize{max-iterations=2})` */
MUST_USE bool pipeline_add_text(Pipeline *pipeline, Str text);
/* `builtin.module(cse)`. NULL after reporting an error. */
Pipeline *pipeline_parse(Context *context, Str text);

/* How to run a pipeline. Any field may be zero. */
typedef struct PipelineHooks {
    bool verify_each;
    /* With `verify_each`, a further check of valid IR. Returns false after reporting an error. */
    bool (*verify_more)(const Op *root);
    /* Set if nothing outside a pass looks at the ops that it erases. See ir/recycler.h. */
    bool may_recycle;
    Listener *listener;
    void (*before_pass)(void *data, const PassRun *run);
    void (*after_pass)(void *data, const PassRun *run, bool succeeded);
    void *data;
} PipelineHooks;

MUST_USE bool pipeline_run(const Pipeline *pipeline, Op *root, PipelineHooks hooks);

#endif
