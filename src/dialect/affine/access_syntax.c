/* The custom syntax of the affine ops that address memory, as in `%a[%i + 1, symbol(%n)]`. */
#include "dialect/affine/hooks.h"
#include "ir/printer.h"

typedef struct WrittenPlace {
    OperandName buffer;
    MapDraft subscripts;
} WrittenPlace;

bool resolve_map(OpDraft *draft, const char *name, MapDraft map)
{
    Context *context = parser_context(draft->parser);
    AffineMap whole = {(uint32_t)map.dims.count, (uint32_t)map.symbols.count,
                       LIST_OF(AffineExprList, map.results)};
    draft_add_attr(draft, name, attr_affine_map(context, whole));
    return resolve_operands_as(draft, map.dims, type_index(context)) &&
           resolve_operands_as(draft, map.symbols, type_index(context));
}

static bool parse_place(Parser *parser, WrittenPlace *place)
{
    return parse_operand(parser, &place->buffer) &&
           parse_value_exprs(parser, "[", "]", &place->subscripts);
}

static bool resolve_place(OpDraft *draft, const char *name, WrittenPlace place, const Type *type)
{
    return resolve_operand(draft, place.buffer, type) && resolve_map(draft, name, place.subscripts);
}

static void print_place(Printer *printer, const Value *buffer, AppliedMap subscripts)
{
    print_text(printer, " ");
    print_value(printer, buffer);
    print_text(printer, "[");
    print_value_exprs(printer, subscripts.map, subscripts.operands);
    print_text(printer, "]");
}

/* ---- Loads, stores and prefetches ---- */

static bool moves_vector(const OpDef *def)
{
    return def == AFFINE_VECTOR_LOAD || def == AFFINE_VECTOR_STORE;
}

bool affine_parse_access(Parser *parser, OpDraft *draft)
{
    const OpDef *def = draft->info->def;
    bool stores = def == AFFINE_STORE || def == AFFINE_VECTOR_STORE;
    OperandName value = {0};
    WrittenPlace place = {0};
    const Type *type;
    if ((stores && !(parse_operand(parser, &value) && parse_token(parser, ","))) ||
        !parse_place(parser, &place) || !parse_attr_dict(parser, draft) ||
        !parse_colon_type_of_kind(parser, TYPE_MEMREF, &type))
        return false;
    const Type *moved = type->element;
    if (moves_vector(def) &&
        !(parse_token(parser, ",") && parse_type_of_kind(parser, TYPE_VECTOR, &moved)))
        return false;
    if (!stores)
        draft_add_results(draft, TYPES(moved));
    return (!stores || resolve_operand(draft, value, moved)) &&
           resolve_place(draft, "map", place, type);
}

void affine_print_access(Printer *printer, const Op *op)
{
    const Value *moved = op->result_count != 0 ? op_result(op, 0) : op_operand(op, 0);
    if (op->result_count == 0) {
        print_source(printer, op);
        print_text(printer, ",");
    }
    print_place(printer, access_buffer(op), op_applied_map(op));
    print_attr_dict(printer, op, "map");
    print_text(printer, " : ");
    print_type(printer, access_buffer(op)->type);
    if (moves_vector(op_def(op))) {
        print_text(printer, ", ");
        print_type(printer, moved->type);
    }
}

bool affine_parse_prefetch(Parser *parser, OpDraft *draft)
{
    WrittenPlace place = {0};
    const Type *type = NULL;
    return parse_place(parser, &place) && parse_prefetch_hints(parser, draft, &type) &&
           resolve_place(draft, "map", place, type);
}

void affine_print_prefetch(Printer *printer, const Op *op)
{
    print_place(printer, op_operand(op, 0), op_applied_map(op));
    print_prefetch_hints(printer, op, PREFETCH_ATTR_NAMES " map");
}

/* ---- affine.dma_start and affine.dma_wait ---- */

/* The number of elements, and for a start perhaps a stride and the elements in each. */
static bool parse_dma_counts(Parser *parser, const OpDraft *draft, OperandNames *counts)
{
    OperandName count;
    if (!parse_operand(parser, &count))
        return false;
    vec_push_in(parser_arena(parser), counts, count);
    if (draft->info->def == AFFINE_DMA_START && accept_token(parser, ",") &&
        !parse_operands(parser, counts))
        return false;
    return counts->count == 1 || counts->count == 3 ||
           parser_fail(parser, draft->location, "expected two stride related operands");
}

bool affine_parse_dma(Parser *parser, OpDraft *draft)
{
    const char *const *names = dma_map_names(draft->info->def);
    WrittenPlace places[3] = {0};
    OperandNames counts = {0};
    TypeList types;
    size_t count = 0;
    for (; names[count]; count++)
        if (!parse_place(parser, &places[count]) || !parse_token(parser, ","))
            return false;
    if (!parse_dma_counts(parser, draft, &counts) || !parse_token(parser, ":") ||
        !parse_types(parser, &types))
        return false;
    if (types.count != count)
        return parser_fail(parser, draft->location, "expected %s",
                           count == 1 ? "one type" : "three types");
    for (size_t i = 0; i < count; i++)
        if (!resolve_place(draft, names[i], places[i], types.items[i]))
            return false;
    if (count == 1 && types.items[0]->kind != TYPE_MEMREF)
        return parser_fail(parser, draft->location, "expected tag to be of memref type");
    return resolve_operands_as(draft, counts, type_index(parser_context(parser)));
}

void affine_print_dma(Printer *printer, const Op *op)
{
    DmaParts parts = affine_dma_parts(op);
    for (size_t i = 0; i < parts.place_count; i++) {
        print_place(printer, parts.places[i].buffer, parts.places[i].subscripts);
        print_text(printer, ",");
    }
    print_text(printer, " ");
    print_values(printer, parts.counts);
    for (size_t i = 0; i < parts.place_count; i++) {
        print_text(printer, i == 0 ? " : " : ", ");
        print_type(printer, parts.places[i].buffer->type);
    }
}
