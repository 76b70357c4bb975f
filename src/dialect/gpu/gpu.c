#include "dialect/gpu/gpu.h"

#include "ir/parser.h"
#include "ir/printer.h"

static const EnumDef address_spaces = {
    .cases = (const EnumCase[]){{"global", 1}, {"workgroup", 2}, {"private", 3}, {0}},
    .title = "::mlir::gpu::AddressSpace",
};

#define LINEAR(n) {"linear_dim_" #n, 3 + (n)}

static const EnumDef axes = {
    .cases = (const EnumCase[]){{"x", 0},
                                {"y", 1},
                                {"z", 2},
                                LINEAR(0),
                                LINEAR(1),
                                LINEAR(2),
                                LINEAR(3),
                                LINEAR(4),
                                LINEAR(5),
                                LINEAR(6),
                                LINEAR(7),
                                LINEAR(8),
                                LINEAR(9),
                                {0}},
    .title = "::mlir::gpu::MappingId",
};

static const EnumDef processors = {
    .cases = (const EnumCase[]){{"block_x", 0},
                                {"block_y", 1},
                                {"block_z", 2},
                                {"thread_x", 3},
                                {"thread_y", 4},
                                {"thread_z", 5},
                                {"sequential", 6},
                                {0}},
    .title = "::mlir::gpu::Processor",
};

static const AttrDef address_space = {"gpu.address_space", .enumeration = &address_spaces};
static const AttrDef memory_space = {"gpu.memory_space", .enumeration = &address_spaces};
static const AttrDef block = {"gpu.block", .enumeration = &axes};
static const AttrDef warpgroup = {"gpu.warpgroup", .enumeration = &axes};
static const AttrDef warp = {"gpu.warp", .enumeration = &axes};
static const AttrDef thread = {"gpu.thread", .enumeration = &axes};
static const AttrDef lane = {"gpu.lane", .enumeration = &axes};

/* ---- #gpu.mask<255> ---- */

static const Attr *parse_mask(Parser *parser);

static void print_mask(Printer *printer, const Attr *attr)
{
    print_format(printer, "<%llu>", (unsigned long long)attr->bits);
}

static const AttrDef mask = {"gpu.mask", .parse = parse_mask, .print = print_mask};

static const Attr *parse_mask(Parser *parser)
{
    Context *context = parser_context(parser);
    const Attr *bits;
    if (!parse_token(parser, "<"))
        return NULL;
    if (!parser_at_integer(parser)) {
        parser_fail(parser, parser_location(parser), "expected integer value");
        return NULL;
    }
    return parse_attr_of_type(parser, type_i64(context), &bits) && parse_token(parser, ">")
               ? attr_enum(context, &mask, (uint64_t)attr_int(bits))
               : NULL;
}

/* ---- #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)> ---- */

static const Attr *parse_loop_map(Parser *parser);

static void print_loop_map(Printer *printer, const Attr *attr)
{
    print_text(printer, "<processor = ");
    print_enum(printer, &processors, attr->bits);
    print_text(printer, ", map = ");
    print_bare_affine_map(printer, attr_map(attr->elements.items[0]));
    print_text(printer, ", bound = ");
    print_bare_affine_map(printer, attr_map(attr->elements.items[1]));
    print_text(printer, ">");
}

static const AttrDef loop_map = {"gpu.loop_dim_map", .parse = parse_loop_map,
                                 .print = print_loop_map};

static bool parse_key(Parser *parser, const char *before, const char *key)
{
    return parse_token(parser, before) && parse_token(parser, key) && parse_token(parser, "=");
}

static const Attr *parse_loop_map(Parser *parser)
{
    const Attr *maps[2];
    Attr fields = {.kind = ATTR_DIALECT, .elements = {maps, 2}, .def = &loop_map};
    bool is_read = parse_key(parser, "<", "processor") &&
                   parse_enum(parser, &processors, &fields.bits) && parse_key(parser, ",", "map") &&
                   parse_bare_affine_map(parser, &maps[0]) && parse_key(parser, ",", "bound") &&
                   parse_bare_affine_map(parser, &maps[1]) && parse_token(parser, ">");
    return is_read ? attr_intern(parser_context(parser), fields) : NULL;
}

/* ---- The dialect ---- */

bool attr_maps_dimension(const Attr *attr)
{
    return attr->def && (attr->def->enumeration == &axes || attr->def == &memory_space);
}

bool attr_is_processor_mask(const Attr *attr)
{
    return attr->def == &mask;
}

const Dialect gpu_dialect = {
    .name = "gpu",
    .is_partial = true,
    .attrs = (const AttrDef *const[]){&address_space, &memory_space, &block, &warpgroup, &warp,
                                      &thread, &lane, &mask, &loop_map, NULL},
};
