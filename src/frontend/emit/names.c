/* Gives values the names of their variables, by which a schedule finds loops, stages and arrays. */
#include "frontend/emit/emitter.h"
#include "ir/value_names.h"

static void add_name(Value *value, const Local *local)
{
    Site site = local->name.site;
    if (site.source && strcmp(local->name.text, "_") != 0)
        value_add_name(value, str(local->name.text), location_in(site.source, site.start));
}

static bool is_array(const Value *value)
{
    return type_is_box_of(value->type, REUSSIR_ARRAY_TYPE);
}

void name_counter(Value *counter, const Local *local)
{
    if (counter && value_may_be_counter(counter))
        add_name(counter, local);
}

/* The parameters of the lambda that a closure was made from, after those for its captures; none if
 * that is not in sight. */
static Values parameters_of(const Value *closure)
{
    const Op *op = value_op(closure);
    while (op_is(op, REUSSIR_CLOSURE_APPLY) || op_is(op, REUSSIR_CLOSURE_UNIQIFY))
        op = value_op(op_operand(op, op->operand_count - 1));
    return op_is(op, REUSSIR_CLOSURE_CREATE) ? op_entry_arguments(op) : NO_VALUES;
}

void name_loops(Operands counters, const Expr *function, const Value *closure)
{
    if (closure) {
        Values parameters = parameters_of(closure);
        for (size_t i = 0; i < counters.count && counters.count <= parameters.count; i++)
            value_copy_names(counters.items[i],
                             values_at(parameters, parameters.count - counters.count + i));
        return;
    }
    LocalVec parameters =
        function->kind == EXPR_LAMBDA ? function->locals : function->function->parameters;
    for (size_t i = 0; i < MIN(counters.count, parameters.count); i++)
        name_counter(counters.items[i], parameters.items[i]);
}

/* A tuple of one loop's results is folded away, so the first of them stands for it. */
static Value *lasting_part(Value *value)
{
    const Op *tuple = value_op_if(value, REUSSIR_RECORD_COMPOUND);
    const Op *loop = tuple && tuple->operand_count != 0 ? value_op(op_operand(tuple, 0)) : NULL;
    return loop && loop == tuple->previous && op_has_trait(loop, LOOP_LIKE) &&
                   loop->result_count == tuple->operand_count
               ? op_operand(tuple, 0)
               : value;
}

/* No loop makes a constant, an argument or a box other than an array, so their names are of no use.
 * A tuple's members get their own. */
void name_variable(const Local *local)
{
    Value *value = local->value;
    if (!value)
        return;
    bool is_computed = !value->is_argument && !op_has_trait(value_op(value), CONSTANT_LIKE);
    if (is_array(value) || (is_computed && !type_is(value->type, REUSSIR_RC_TYPE)))
        add_name(lasting_part(value), local);
}

static const ValueName *find_declaration(Values values, const char *text)
{
    for (size_t i = 0; i < values.count; i++) {
        for (const ValueName *name = value_names(values_at(values, i)); name; name = name->next) {
            if (strcmp(name->text, text) == 0)
                return name;
        }
    }
    return NULL;
}

/* In `for [a = a]`, the loop goes on with the same array, so the name is not declared anew. */
void name_state(const Local *local, Values initial)
{
    if (!local->value || !local->value->is_argument)
        return;
    const ValueName *name =
        is_array(local->value) ? find_declaration(initial, local->name.text) : NULL;
    if (name)
        value_add_name(local->value, str(name->text), name->location);
    else
        add_name(local->value, local);
}
