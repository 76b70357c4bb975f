#include "tools/rrc/tune/choices.h"

#include "tools/rrc/messages.h"
#include "transform/extensions/tune.h"
#include "transform/interpreter/interpreter.h"

/* ---- Finding them ---- */

static bool is_open(const Op *op)
{
    return (op_is(op, TRANSFORM_TUNE_KNOB) && !op_has_attr(op, "selected")) ||
           (op_is(op, TRANSFORM_TUNE_ALTERNATIVES) && op->operand_count == 0 &&
            !op_has_attr(op, "selected_region_attr"));
}

static AttrList options_of(const Op *op)
{
    if (op_is(op, TRANSFORM_TUNE_KNOB)) {
        const Attr *options = op_attr(op, "options");
        return options->kind == ATTR_ARRAY ? options->elements : (AttrList){0};
    }
    Context *context = op_context(op);
    AttrVec numbers = {0};
    for (uint32_t i = 0; i < op->region_count; i++)
        vec_push_in(context_arena(context), &numbers, attr_index(context, i));
    return LIST_OF(AttrList, numbers);
}

static bool add_choice(Choices *choices, const Op *op)
{
    Context *context = op_context(op);
    Choice choice = {op, op_string_attr(op, "name"), options_of(op)};
    if (choice.options.count == 0)
        return op_fail(op, "needs a list of options to be tuned, such as [4, 8, 16]");
    if (op->location.source == 0)
        return op_fail(op, "has a loc(...), which hides where to write its selection");
    Source *source = context_source(context, op->location.source);
    if (choices->source && choices->source != source)
        return op_fail(op, "is not in %s with the other choices; tune one file at a time",
                       choices->source->name);
    choices->source = source;
    vec_push_in(context_arena(context), &choices->all, choice);
    return true;
}

static int compare_positions(const void *a, const void *b)
{
    uint32_t first = ((const Choice *)a)->op->location.offset;
    uint32_t second = ((const Choice *)b)->op->location.offset;
    return (first > second) - (first < second);
}

bool choices_find(const Compilation *compilation, Choices *choices)
{
    *choices = (Choices){0};
    const Op *roots[] = {compilation->module, schedule_settings(compilation->context)->library};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        FOR_EACH_NESTED_OP (op, roots[i]) {
            if (is_open(op) && !add_choice(choices, op)) {
                compilation_report(compilation);
                return false;
            }
        }
    }
    if (choices->all.count == 0)
        return complain("nothing to tune: no `transform.tune.knob` or "
                        "`transform.tune.alternatives` is without a selection");
    qsort(choices->all.items, choices->all.count, sizeof(Choice), compare_positions);
    return true;
}

/* ---- Writing them ---- */

/* An i64 needs no type, and reads better without. */
static void append_option(Text *out, const Choice *choice, size_t position)
{
    const Attr *option = choice->options.items[position];
    if (op_is(choice->op, TRANSFORM_TUNE_ALTERNATIVES) ||
        (option->kind == ATTR_INTEGER && option->type == type_integer(option->context, 64)))
        text_append_int(out, attr_int(option));
    else
        text_append(out, attr_text(option));
}

void append_selection(Text *out, const Choices *choices, const size_t *selection)
{
    for (size_t i = 0; i < choices->all.count; i++) {
        text_format(out, "%s%s=", i == 0 ? "" : " ", choices->all.items[i].name);
        append_option(out, &choices->all.items[i], selection[i]);
    }
}

/* Just past the first `mark` that is in no string and no comment. */
static const char *skip_past(const char *text, char mark)
{
    for (bool is_in_string = false; *text && (is_in_string || *text != mark); text++) {
        if (*text == '"')
            is_in_string = !is_in_string;
        else if (is_in_string && *text == '\\')
            text++;
        else if (!is_in_string && text[0] == '/' && text[1] == '/')
            text += strcspn(text, "\n") - 1;
    }
    return *text ? text + 1 : text;
}

/* The user's text stays as it is, comments and all: each selection goes in after its op's name, or
 * in the generic form at the head of its attributes. */
void append_source_with_selection(Text *out, const Choices *choices, const size_t *selection)
{
    const char *copied = choices->source->text;
    for (size_t i = 0; i < choices->all.count; i++) {
        const Choice *choice = &choices->all.items[i];
        const char *op = choices->source->text + choice->op->location.offset;
        bool is_generic = *op == '"', is_knob = op_is(choice->op, TRANSFORM_TUNE_KNOB);
        const char *gap = skip_past(op, is_generic ? '{' : '>');
        text_append_str(out, (Str){copied, (size_t)(gap - copied)});
        copied = gap;
        text_append(out, is_generic ? (is_knob ? "selected = " : "selected_region_attr = ")
                                    : (is_knob ? " = " : " selected_region = "));
        append_option(out, choice, selection[i]);
        text_append(out, is_generic ? ", " : is_knob ? " from" : "");
    }
    text_append(out, copied);
}
