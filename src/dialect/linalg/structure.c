/* The loops and indexing maps of structured ops.
 *
 * A named op's definition spells them with one letter for each loop:
 *
 *     .loops = "nwfWC", .maps = "n w+W C; W C f; n w f"
 *
 * `loops` lists them from the outermost in, with the reductions in upper case. `maps` gives each
 * operand's subscripts, and a scalar has none. `w+W` is a sliding window, `w * stride + W *
 * dilation`: the op's `strides` and `dilations` have one number for each window, in order. */
#include "dialect/linalg/hooks.h"
#include "dialect/tensor/tensor.h"
#include "ir/permutation.h"

/* ---- Operands ---- */

Span structured_init_positions(const Op *op)
{
    /* Nearly every query starts here, so the common case takes a shorter way than part_span(). */
    const Attr *sizes =
        op->info->schema->has_segments ? dictionary_get(op->attrs, OPERAND_SEGMENTS) : NULL;
    if (sizes && sizes->ints.count == 2)
        return (Span){(size_t)sizes->ints.items[0], (size_t)sizes->ints.items[1]};
    return part_span(&op->info->schema->parts[PART_OPERAND].items[1], op);
}

Values structured_inputs(const Op *op)
{
    return values_slice(op_operands(op), 0, structured_init_positions(op).start);
}

static bool is_indexed(const Type *type)
{
    return type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
}

IntList operand_shape(const Value *operand)
{
    return is_indexed(operand->type) ? operand->type->shape : (IntList){0};
}

const Type *operand_element_type(const Type *type)
{
    return is_indexed(type) ? type->element : type;
}

bool structured_is_on_tensors(const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (type_is_tensor(op_operand(op, i)->type))
            return true;
    }
    return false;
}

static size_t operand_rank(const Op *op, size_t operand)
{
    return operand_shape(op_operand(op, operand)).count;
}

static size_t last_rank(const Op *op)
{
    return op->operand_count != 0 ? operand_rank(op, op->operand_count - 1) : 0;
}

/* ---- Making indexings ---- */

const Attr *iterator_attr(Context *context, IteratorKind kind)
{
    return attr_enum(context, &linalg_iterator_attr, kind);
}

static const Attr **new_attrs(Context *context, size_t count)
{
    return ARENA_ARRAY(context_arena(context), const Attr *, count);
}

AttrList iterators_reducing(Context *context, size_t count, IntList reductions)
{
    const Attr **kinds = new_attrs(context, count);
    for (size_t i = 0; i < count; i++)
        kinds[i] =
            iterator_attr(context, int_list_holds(reductions, (int64_t)i) ? ITERATOR_REDUCTION
                                                                          : ITERATOR_PARALLEL);
    return (AttrList){kinds, count};
}

AttrList parallel_iterators(Context *context, size_t count)
{
    return iterators_reducing(context, count, (IntList){0});
}

/* For an op in which each operand has all `rank` loops as subscripts, except that those in `span`
 * have `subscripts`. */
static Indexing index_except(const Op *op, size_t rank, Span span, IntList subscripts,
                             IntList reductions)
{
    Context *context = op_context(op);
    const Attr *all = attr_affine_map(context, affine_identity_map(context, rank));
    const Attr *some = attr_affine_map(context, affine_map_of_dims(context, rank, subscripts));
    const Attr **maps = new_attrs(context, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++)
        maps[i] = span_contains(span, i) ? some : all;
    return (Indexing){attr_array(context, (AttrList){maps, op->operand_count}),
                      attr_array(context, iterators_reducing(context, rank, reductions))};
}

const Attr *linalg_identity_maps(Context *context, size_t count, size_t rank)
{
    const Attr **maps = new_attrs(context, count);
    for (size_t i = 0; i < count; i++)
        maps[i] = i != 0 ? maps[0] : attr_affine_map(context, affine_identity_map(context, rank));
    return attr_array(context, (AttrList){maps, count});
}

Indexing linalg_index_elementwise(const Op *op)
{
    return index_except(op, last_rank(op), (Span){0}, (IntList){0}, (IntList){0});
}

/* An operand without dimensions is broadcast. */
Indexing linalg_index_pointwise(const Op *op)
{
    Context *context = op_context(op);
    Indexing indexing = linalg_index_elementwise(op);
    const Attr *scalar =
        attr_affine_map(context, (AffineMap){.dim_count = (uint32_t)last_rank(op)});
    const Attr **maps = new_attrs(context, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++)
        maps[i] = operand_rank(op, i) == 0 ? scalar : indexing.maps->elements.items[i];
    indexing.maps = attr_array(context, (AttrList){maps, op->operand_count});
    return indexing;
}

Indexing linalg_index_reduce(const Op *op)
{
    size_t rank = operand_rank(op, 0);
    IntList reduced = op_ints_attr(op, "dimensions");
    return index_except(op, rank, structured_init_positions(op),
                        other_positions(op_context(op), reduced, rank), reduced);
}

Indexing linalg_index_transpose(const Op *op)
{
    IntList subscripts = inverse_permutation(op_context(op), op_ints_attr(op, "permutation"));
    return index_except(op, last_rank(op), (Span){0, 1}, subscripts, (IntList){0});
}

Indexing linalg_index_broadcast(const Op *op)
{
    IntList kept = other_positions(op_context(op), op_ints_attr(op, "dimensions"), last_rank(op));
    return index_except(op, last_rank(op), (Span){0, 1}, kept, (IntList){0});
}

Indexing linalg_index_contract(const Op *op)
{
    Context *context = op_context(op);
    const Attr *maps = op_attr(op, "indexing_maps");
    AffineMap init = attr_map(maps->elements.items[2]);
    IntList reduced = other_positions(context, affine_map_dims(context, init), init.dim_count);
    return (Indexing){maps,
                      attr_array(context, iterators_reducing(context, init.dim_count, reduced))};
}

/* ---- Reading the notation ---- */

typedef struct Notation {
    Context *context;
    const char *loops;
    const Attr *strides, *dilations; /* NULL for all ones. */
    size_t windows;                  /* How many have been read. */
} Notation;

static const AffineExpr *read_term(const Notation *notation, char letter, const Attr *factors)
{
    const char *loop = strchr(notation->loops, letter);
    assert(loop && "a subscript names no loop");
    int64_t factor = factors ? attr_int(attr_dense_element(factors, notation->windows)) : 1;
    return affine_binary(AFFINE_MUL,
                         affine_dim(notation->context, (size_t)(loop - notation->loops)),
                         affine_constant(notation->context, factor));
}

static const AffineExpr *read_subscript(Notation *notation, Str text)
{
    if (text.length == 1)
        return read_term(notation, text.data[0], NULL);
    const AffineExpr *start = read_term(notation, text.data[0], notation->strides);
    const AffineExpr *offset = read_term(notation, text.data[2], notation->dilations);
    notation->windows++;
    return affine_binary(AFFINE_ADD, start, offset);
}

static const Attr *read_map(Notation *notation, Str text)
{
    VEC(const AffineExpr *) subscripts = {0};
    while (text.length != 0)
        vec_push(&subscripts, read_subscript(notation, str_split(&text, ' ')));
    const Attr *map =
        attr_affine_map(notation->context, (AffineMap){(uint32_t)strlen(notation->loops), 0,
                                                       LIST_OF(AffineExprList, subscripts)});
    vec_free(&subscripts);
    return map;
}

static Indexing read_notation(Context *context, const StructuredDef *def, const Attr *strides,
                              const Attr *dilations)
{
    Notation notation = {context, def->loops, strides, dilations, 0};
    size_t map_count = def->input_count + 1, loop_count = strlen(def->loops);
    const Attr **maps = new_attrs(context, map_count), **kinds = new_attrs(context, loop_count);
    Str rest = str(def->maps);
    for (size_t i = 0; i < map_count; i++)
        maps[i] = read_map(&notation, str_trim(str_split(&rest, ';')));
    for (size_t i = 0; i < loop_count; i++)
        kinds[i] =
            iterator_attr(context, def->loops[i] < 'a' ? ITERATOR_REDUCTION : ITERATOR_PARALLEL);
    return (Indexing){attr_array(context, (AttrList){maps, map_count}),
                      attr_array(context, (AttrList){kinds, loop_count})};
}

const Attr *linalg_default_maps(Context *context, const OpDef *def)
{
    const void **memo = context_memo(context, (const void *)&def->data, sizeof def->data);
    if (!*memo)
        *memo = read_notation(context, structured_def(def), NULL, NULL).maps;
    return *memo;
}

/* ---- An op's indexing ---- */

/* An attribute that only some structured ops declare. On the others it has no meaning. */
static const Attr *declared_attr(const Op *op, const char *name)
{
    return schema_is_inherent(op->info->schema, name) ? op_attr(op, name) : NULL;
}

static Indexing derive_indexing(const Op *op)
{
    const StructuredDef *def = structured_def(op_def(op));
    Indexing indexing = def->loops
                            ? read_notation(op_context(op), def, declared_attr(op, "strides"),
                                            declared_attr(op, "dilations"))
                            : def->index(op);
    const Attr *stated = declared_attr(op, "indexing_maps");
    if (stated)
        indexing.maps = stated;
    return indexing;
}

/* All that derive_indexing() depends on. An op that may mix scalars with tensors, and that has more
 * operands than `scalars` has bits, is invalid anyway. */
typedef struct IndexingKey {
    const OpDef *def;
    const Attr *attrs;
    uint64_t operand_count, first_rank, last_rank, scalars;
} IndexingKey;

static Indexing indexing_of(const Op *op)
{
    if (op_is(op, LINALG_GENERIC))
        return (Indexing){op_attr(op, "indexing_maps"), op_attr(op, "iterator_types")};
    IndexingKey key = {op_def(op), op->attrs, op->operand_count, 0, last_rank(op), 0};
    for (size_t i = op->operand_count; i-- > 0;) {
        key.first_rank = operand_rank(op, i);
        key.scalars = key.scalars << 1 | (key.first_rank == 0);
    }
    const void **memo = context_memo(op_context(op), &key, sizeof key);
    if (!*memo) {
        Indexing indexing = derive_indexing(op);
        *memo = arena_copy(context_arena(op_context(op)), &indexing, sizeof indexing);
    }
    return *(const Indexing *)*memo;
}

AttrList structured_maps(const Op *op)
{
    return indexing_of(op).maps->elements;
}

AffineMap structured_map(const Op *op, size_t operand)
{
    return attr_map(structured_maps(op).items[operand]);
}

AttrList structured_iterators(const Op *op)
{
    return indexing_of(op).iterators->elements;
}

size_t structured_loop_count(const Op *op)
{
    return structured_iterators(op).count;
}

IteratorKind structured_iterator(const Op *op, size_t loop)
{
    return (IteratorKind)structured_iterators(op).items[loop]->bits;
}

bool structured_is_parallel(const Op *op)
{
    AttrList iterators = structured_iterators(op);
    for (size_t i = 0; i < iterators.count; i++) {
        if (iterators.items[i]->bits != ITERATOR_PARALLEL)
            return false;
    }
    return true;
}

bool structured_has_plain_maps(const Op *op)
{
    AttrList maps = structured_maps(op);
    for (size_t i = 0; i < maps.count; i++) {
        if (!affine_map_is_projected_permutation(attr_map(maps.items[i])))
            return false;
    }
    return true;
}

/* The generic form also shows invalid ops, whose attributes need not be fit to derive maps from. */
const Attr *linalg_memoized_maps(const Op *op)
{
    const PartList *attrs = &op->info->schema->parts[PART_ATTR];
    for (size_t i = 0; i < attrs->count; i++) {
        const Attr *attr = op_attr(op, attrs->items[i].name);
        if (attr && !attr_satisfies(attr, attrs->items[i].attr_constraint))
            return NULL;
    }
    if (!structured_def(op_def(op))->loops)
        return NULL;
    return attr_dictionary(op_context(op), ATTRS({MEMOIZED_MAPS_ATTR, indexing_of(op).maps}));
}

bool structured_uses_counters(const Op *op)
{
    FOR_EACH_OP (inner, structured_body(op)) {
        if (op_is(inner, LINALG_INDEX))
            return true;
    }
    return false;
}

/* ---- Trip counts ---- */

OperandDim find_loop_source(AttrList maps, size_t loop)
{
    for (size_t i = 0; i < maps.count; i++) {
        int64_t dim = affine_map_find_dim(attr_map(maps.items[i]), loop);
        if (dim >= 0)
            return (OperandDim){i, (size_t)dim};
    }
    return (OperandDim){SIZE_MAX, 0};
}

OperandDim structured_loop_source(const Op *op, size_t loop)
{
    return find_loop_source(structured_maps(op), loop);
}

int64_t structured_static_range(const Op *op, size_t loop)
{
    OperandDim source = structured_loop_source(op, loop);
    return op_operand(op, source.operand)->type->shape.items[source.dim];
}

/* A size that is a loop's trip count comes from an input if it can, so that it needs no init. */
Mixed linalg_structured_result_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    size_t inputs = structured_inputs(op).count;
    OperandDim source = {inputs + result, dimension};
    const AffineExpr *subscript = structured_map(op, source.operand).results.items[dimension];
    if (subscript->kind == AFFINE_DIM) {
        OperandDim first = structured_loop_source(op, (size_t)subscript->value);
        source = first.operand < inputs ? first : source;
    }
    return build_shaped_size(rw, op_operand(op, source.operand), source.dim);
}

bool structured_overwrites(const Op *op, size_t operand)
{
    AffineMap map = structured_map(op, operand);
    if (structured_reads(op, operand) || !affine_map_is_projected_permutation(map))
        return false;
    for (size_t loop = 0; loop < map.dim_count; loop++) {
        if (!affine_map_uses_dim(map, loop) && structured_static_range(op, loop) <= 0)
            return false;
    }
    return true;
}
