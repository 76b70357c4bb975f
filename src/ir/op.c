#include "ir/op.h"

/* ---- Lists of values ---- */

void values_append(ValueVec *vec, Values values)
{
    for (size_t i = 0; i < values.count; i++)
        vec_push(vec, values_at(values, i));
}

bool values_equal(Values a, Values b)
{
    for (size_t i = 0; i < a.count && i < b.count; i++) {
        if (values_at(a, i) != values_at(b, i))
            return false;
    }
    return a.count == b.count;
}

/* The members of an interned tuple: asking twice costs no memory. */
TypeList values_types(Values values)
{
    if (values.count == 0)
        return NO_TYPES;
    const Type *few[16];
    const Type **types = values.count <= COUNT_OF(few) ? few : xcalloc(values.count, sizeof *types);
    for (size_t i = 0; i < values.count; i++)
        types[i] = values_at(values, i)->type;
    TypeList kept = type_tuple(types[0]->context, (TypeList){types, values.count})->members;
    if (types != few)
        free((void *)types);
    return kept;
}

/* ---- Operands ---- */

Value *op_first_operand(const Op *op)
{
    return op_operand(op, 0);
}

Values op_named_operands(const Op *op, const char *name)
{
    const Part *part = schema_find(op->info->schema, PART_OPERAND, str(name));
    assert(part && "the op's signature has no part of that name");
    return part_values(part, op);
}

Value *op_named_operand(const Op *op, const char *name)
{
    Values values = op_named_operands(op, name);
    return values.count != 0 ? values_at(values, 0) : NULL;
}

unsigned op_operand_marks(const Op *op, size_t index)
{
    const Schema *schema = op->info->schema;
    const PartList *parts = &schema->parts[PART_OPERAND];
    if (op_has_trait(op, TENSORS_OR_BUFFERS) && !type_is_memref(op_operand(op, index)->type))
        return 0;
    for (size_t i = 0; schema->marks != 0 && i < parts->count; i++) {
        Span span = part_span(&parts->items[i], op);
        if (index < span.start + span.count)
            return parts->items[i].marks;
    }
    return 0;
}

Values op_successor_operands(const Op *op, size_t successor)
{
    if (!op_def(op)->successor_operands)
        return NO_VALUES;
    Span span = op_def(op)->successor_operands(op, successor);
    return values_slice(op_operands(op), span.start, span.count);
}

/* ---- Attributes ---- */

/* A name with a dialect's prefix is a discardable attribute's, which any op may have. */
static bool may_have_attr(const Op *op, const char *name)
{
    return schema_is_inherent(op->info->schema, name) || strchr(name, '.');
}

const Attr *op_find_attr(const Op *op, const char *name)
{
    const Attr *attr = dictionary_get(op->attrs, name);
    if (attr || !op->info->schema->has_defaults)
        return attr;
    const Part *part = schema_find(op->info->schema, PART_ATTR, str(name));
    return part ? part->default_value : NULL;
}

const Attr *op_attr(const Op *op, const char *name)
{
    const Attr *attr = op_find_attr(op, name);
    assert((attr || may_have_attr(op, name)) &&
           "the op's definition has no attribute of that name");
    return attr;
}

bool op_has_attr(const Op *op, const char *name)
{
    bool has = dictionary_get(op->attrs, name) != NULL;
    assert((has || may_have_attr(op, name)) && "the op's definition has no attribute of that name");
    return has;
}

static int64_t number_in(const Attr *attr)
{
    if (!attr)
        return 0;
    return attr->kind == ATTR_INTEGER ? attr_int(attr) : (int64_t)attr->bits;
}

int64_t op_find_int_attr(const Op *op, const char *name)
{
    return number_in(op_find_attr(op, name));
}

int64_t op_int_attr(const Op *op, const char *name)
{
    return number_in(op_attr(op, name));
}

const char *op_string_attr(const Op *op, const char *name)
{
    const Attr *attr = op_attr(op, name);
    return attr ? attr->text.data : NULL;
}

IntList op_ints_attr(const Op *op, const char *name)
{
    const Attr *attr = op_attr(op, name);
    return attr ? attr->ints : (IntList){0};
}

const Attr *op_discardable_attrs(const Op *op)
{
    NamedAttrVec kept = {0};
    for (size_t i = 0; i < op->attrs->entries.count; i++) {
        NamedAttr entry = op->attrs->entries.items[i];
        if (!schema_is_inherent(op->info->schema, entry.name))
            vec_push(&kept, entry);
    }
    const Attr *dictionary = attr_dictionary(op_context(op), LIST_OF(NamedAttrList, kept));
    vec_free(&kept);
    return dictionary;
}

/* ---- Position ---- */

bool op_has_uses(const Op *op)
{
    for (size_t i = 0; i < op->result_count; i++) {
        if (value_is_used(op_result(op, i)))
            return true;
    }
    return false;
}

Op *op_enclosing(const Op *op, const OpDef *def)
{
    Op *parent = op_parent(op);
    while (parent && !op_is(parent, def))
        parent = op_parent(parent);
    return parent;
}

Op *op_enclosing_with_trait(const Op *op, unsigned traits)
{
    Op *parent = op_parent(op);
    while (parent && !op_has_trait(parent, traits))
        parent = op_parent(parent);
    return parent;
}

bool op_contains(const Op *outer, const Op *inner)
{
    while (inner && inner != outer)
        inner = op_parent(inner);
    return inner != NULL;
}

Op *op_ancestor_in(const Op *op, const Block *block)
{
    while (op && op->block != block)
        op = op_parent(op);
    return (Op *)op;
}

/* Spaces the order numbers over the whole range, so that many ops can be inserted before the
 * next renumbering. */
void block_renumber(Block *block)
{
    uint32_t count = 0;
    FOR_EACH_OP (op, block)
        count++;
    uint32_t gap = UINT32_MAX / (count + 2), order = 0;
    FOR_EACH_OP (op, block) {
        order += gap;
        op->order = order;
    }
    block->order_is_valid = true;
}

bool region_allows_many_blocks(const Region *region)
{
    const OpInfo *info = region->op->info;
    const PartList *parts = &info->schema->parts[PART_REGION];
    if (info->def->terminator || (info->traits & (GRAPH_REGIONS | LOOP_LIKE)))
        return false;
    return parts->count == 0 ||
           parts->items[MIN(region_index(region), parts->count - 1)].block_limit == ANY_BLOCKS;
}

Op *block_terminator(const Block *block)
{
    return block->last && op_has_trait(block->last, TERMINATOR) ? block->last : NULL;
}

/* ---- Values ---- */

Op *value_owner(const Value *value)
{
    return value->is_argument ? block_parent(value_block(value)) : value_op(value);
}

void argument_set_location(Value *argument, Location location)
{
    assert(argument->is_argument);
    ((BlockArgument *)argument)->location = location;
}

Location value_location(const Value *value)
{
    return value->is_argument ? ((const BlockArgument *)value)->location
                              : value_op(value)->location;
}

bool value_is_inside(const Value *value, const Op *op)
{
    const Block *block = value_block(value);
    return block && op_contains(op, block_parent(block));
}

/* The llvm dialect may write a constant in another integer type, and a vector in another shape. */
static bool can_resize(const Attr *attr, const Type *type)
{
    if (attr->kind == ATTR_DENSE)
        return type->kind == TYPE_VECTOR && attr->elements.count != 0 &&
               type_element_count(type) == type_element_count(attr->type) &&
               (attr->type->element == type->element ||
                can_resize(attr->elements.items[0], type->element));
    return attr->kind == ATTR_INTEGER && type->kind == TYPE_INTEGER &&
           type->width <= WIDE_INT_MAX_WIDTH;
}

const Attr *value_constant(const Value *value)
{
    const Op *op = value_op(value);
    const Attr *attr = op && op_has_trait(op, CONSTANT_LIKE) ? op_attr(op, "value") : NULL;
    return attr && attr->type != value->type && can_resize(attr, value->type)
               ? attr_resized(attr, value->type)
               : attr;
}

bool value_constant_int(const Value *value, int64_t *constant)
{
    const Attr *attr = value_constant(value);
    if (!attr || attr->kind != ATTR_INTEGER || attr->type->width > 64)
        return false;
    *constant = sign_extend(attr->bits, attr->type->width);
    return true;
}

bool value_is_int(const Value *value, int64_t constant)
{
    int64_t found;
    return value_constant_int(value, &found) && found == constant;
}

/* ---- Walks. They follow the links alone, so they need no stack. ---- */

/* The first op in `block`, in a later block of its region, or in a later region of `parent`. */
static Op *first_op_from(const Op *parent, size_t region, const Block *block)
{
    for (;;) {
        for (; block; block = block->next) {
            if (block->first)
                return block->first;
        }
        if (++region >= parent->region_count)
            return NULL;
        block = op_body(parent, region);
    }
}

static Op *first_child(const Op *op)
{
    return op->region_count != 0 ? first_op_from(op, 0, op_body(op, 0)) : NULL;
}

static Op *next_sibling(const Op *op)
{
    if (op->next)
        return op->next;
    const Region *region = op->block->region;
    return first_op_from(region->op, region_index(region), op->block->next);
}

Op *op_next_skipping(const Op *op, const Op *root)
{
    for (; op != root; op = op_parent(op)) {
        Op *sibling = next_sibling(op);
        if (sibling)
            return sibling;
    }
    return NULL;
}

Op *op_next_preorder(const Op *op, const Op *root)
{
    op_prefetch_ahead(op);
    if (op->region_count == 0 && op->next && op != root)
        return op->next;
    Op *child = first_child(op);
    return child ? child : op_next_skipping(op, root);
}

Op *op_first_postorder(const Op *root)
{
    for (const Op *child = first_child(root); child; child = first_child(root))
        root = child;
    return (Op *)root;
}

Op *op_next_postorder(const Op *op, const Op *root)
{
    if (op == root)
        return NULL;
    op_prefetch_ahead(op);
    Op *sibling = next_sibling(op);
    return sibling ? op_first_postorder(sibling) : op_parent(op);
}

void op_collect(const Op *root, const OpDef *def, OpVec *found)
{
    enum {
        USUAL_FUNCTION = 120 /* In ops. Reserving this many saves four reallocations. */
    };
    if (def && !op_may_exist(root->info->context, def))
        return;
    if (!def && root->region_count != 0)
        vec_reserve(found, USUAL_FUNCTION);
    FOR_EACH_OP_POSTORDER (op, root) {
        if (!def || op_is(op, def))
            vec_push(found, op);
    }
}

OpVec op_pieces(Op *root)
{
    OpVec pieces = {0};
    if (op_has_trait(root, SYMBOL_TABLE)) {
        FOR_EACH_OP (op, op_body(root, 0))
            vec_push(&pieces, op);
    } else {
        vec_push(&pieces, root);
    }
    return pieces;
}

void op_push_once(OpVec *ops, Op *op)
{
    if (op->scratch < ops->count && ops->items[op->scratch] == op)
        return;
    op->scratch = (uint32_t)ops->count;
    vec_push(ops, op);
}

size_t op_count_nested(const Op *root)
{
    size_t count = 0;
    FOR_EACH_NESTED_OP (op, root)
        count++;
    return count;
}
