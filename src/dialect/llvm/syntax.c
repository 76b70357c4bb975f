#include "dialect/llvm/syntax.h"

#include "ir/function.h"
#include "ir/parser.h"
#include "ir/printer.h"

/* ---- Symbols ---- */

/* A keyword that stands for the attribute `name`, if one comes next. */
static void accept_enum_attr(OpDraft *draft, const char *name, const AttrDef *def)
{
    for (const EnumCase *item = def->enumeration->cases; item->keyword; item++) {
        if (accept_token(draft->parser, item->keyword)) {
            draft_add_attr(draft, name, attr_enum(parser_context(draft->parser), def, item->value));
            return;
        }
    }
}

static void print_enum_attr(Printer *printer, const Op *op, const char *name)
{
    const Attr *attr = op_attr(op, name);
    print_text(printer, " ");
    print_enum(printer, attr->def->enumeration, attr->bits);
}

static void print_unless_default(Printer *printer, const Op *op, const char *name)
{
    if (op_has_attr(op, name))
        print_enum_attr(printer, op, name);
}

static const EnumDef *keywords_of(const OpInfo *info, const char *name)
{
    return schema_find(info->schema, PART_ATTR, str(name))->attr_constraint->enumeration;
}

/* The same for an enumeration that is kept as a number. Its first case is left unwritten. */
static bool accept_numbered(OpDraft *draft, const char *name)
{
    for (const EnumCase *item = keywords_of(draft->info, name)->cases + 1; item->keyword; item++) {
        if (accept_token(draft->parser, item->keyword)) {
            draft_add_attr(draft, name,
                           attr_i64(parser_context(draft->parser), (int64_t)item->value));
            return true;
        }
    }
    return false;
}

static void print_numbered(Printer *printer, const Op *op, const char *name)
{
    if (op_has_attr(op, name))
        print_format(printer, " %s",
                     enum_keyword(keywords_of(op->info, name), (uint64_t)op_int_attr(op, name)));
}

static void accept_flag(OpDraft *draft, const char *keyword, const char *name)
{
    if (accept_token(draft->parser, keyword))
        draft_add_attr(draft, name, attr_unit(parser_context(draft->parser)));
}

bool llvm_parse_func(Parser *parser, OpDraft *draft)
{
    accept_enum_attr(draft, "linkage", &llvm_linkage_attr);
    accept_numbered(draft, "visibility_");
    accept_numbered(draft, "unnamed_addr");
    accept_enum_attr(draft, "CConv", &llvm_convention_attr);
    bool is_variadic = false;
    if (!function_parse_variadic(parser, draft, &is_variadic))
        return false;
    NamedAttr *entry = draft->attrs.items;
    while (strcmp(entry->name, "function_type") != 0)
        entry++;
    const Type *type = entry->value->type;
    if (type->results.count > 1)
        return parser_fail(
            parser, draft->location,
            "failed to construct function type: expected zero or one function result");
    type = llvm_function_type(type->context, type->members, type->results);
    entry->value = attr_type(is_variadic ? variadic_function_type(type) : type);
    return true;
}

void llvm_print_func(Printer *printer, const Op *op)
{
    print_unless_default(printer, op, "linkage");
    print_numbered(printer, op, "visibility_");
    print_numbered(printer, op, "unnamed_addr");
    print_unless_default(printer, op, "CConv");
    print_text(printer, " ");
    function_print_signature(printer, op);
    print_attr_dict_with_keyword(
        printer, op,
        "sym_name function_type linkage visibility_ unnamed_addr CConv arg_attrs res_attrs");
    if (!function_is_declaration(op)) {
        print_text(printer, " ");
        print_region(printer, op_region(op, 0), REGION_HIDE_ARGUMENTS);
    }
}

/* `private constant @name(value) {attrs} : type`. A string implies its type. */
bool llvm_parse_global(Parser *parser, OpDraft *draft)
{
    Context *context = parser_context(parser);
    Str name;
    const Attr *value = NULL;
    const Type *type;
    accept_enum_attr(draft, "linkage", &llvm_linkage_attr);
    accept_numbered(draft, "visibility_");
    accept_flag(draft, "thread_local", "thread_local_");
    accept_numbered(draft, "unnamed_addr");
    accept_flag(draft, "constant", "constant");
    if (!parse_symbol_name(parser, &name) || !parse_token(parser, "(") ||
        !(parser_at(parser, ")") || parse_attr(parser, &value)) || !parse_token(parser, ")") ||
        !parse_attr_dict(parser, draft))
        return false;
    if (value && value->kind == ATTR_STRING && !parser_at(parser, ":"))
        type = llvm_array_type(type_integer(context, 8), (int64_t)value->text.length);
    else if (!parse_colon_type(parser, &type))
        return false;
    draft_add_attr(draft, "sym_name", attr_string(context, name));
    if (!draft_attr(draft, "addr_space"))
        draft_add_attr(draft, "addr_space", attr_i32(context, 0));
    draft_add_attr(draft, "value", value);
    draft_add_attr(draft, "global_type", attr_type(type));
    draft_add_region(draft);
    return true;
}

void llvm_print_global(Printer *printer, const Op *op)
{
    const Attr *value = op_attr(op, "value");
    print_enum_attr(printer, op, "linkage");
    print_numbered(printer, op, "visibility_");
    print_text(printer, op_has_attr(op, "thread_local_") ? " thread_local" : "");
    print_numbered(printer, op, "unnamed_addr");
    print_text(printer, op_has_attr(op, "constant") ? " constant " : " ");
    print_symbol_name(printer, op_attr(op, "sym_name")->text);
    print_text(printer, "(");
    if (value)
        print_attr(printer, value);
    print_text(printer, ")");
    print_attr_dict(
        printer, op,
        "sym_name global_type value constant linkage visibility_ unnamed_addr thread_local_");
    if (!value || value->kind != ATTR_STRING) {
        print_text(printer, " : ");
        print_type(printer, op_attr(op, "global_type")->type);
    }
}

/* `fastcc tail @f(%a) : (i32) -> ()` or `%f(%a) : !llvm.ptr, (i8 {llvm.signext}) -> ()` */
bool llvm_parse_call(Parser *parser, OpDraft *draft)
{
    accept_enum_attr(draft, "CConv", &llvm_convention_attr);
    accept_enum_attr(draft, "TailCallKind", &llvm_tail_call_attr);
    bool is_direct = !parser_at_prefix(parser, '%');
    Str name;
    OperandName pointer;
    OperandNames arguments = {0};
    const Type *type;
    TypeList inputs;
    if (!(is_direct ? parse_symbol_name(parser, &name) : parse_operand(parser, &pointer)) ||
        !parse_operands_in(parser, "(", ")", &arguments) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":"))
        return false;
    if (is_direct)
        draft_add_attr(draft, "callee", attr_symbol(parser_context(parser), name));
    else if (!parse_type(parser, &type) || !parse_token(parser, ",") ||
             !resolve_operand(draft, pointer, type))
        return false;
    return call_parse_signature(parser, draft, &inputs) &&
           resolve_operands(draft, arguments, inputs);
}

void llvm_print_call(Printer *printer, const Op *op)
{
    const Attr *callee = op_attr(op, "callee");
    print_unless_default(printer, op, "CConv");
    print_unless_default(printer, op, "TailCallKind");
    print_text(printer, " ");
    if (callee)
        print_attr(printer, callee);
    else
        print_value(printer, op_operand(op, 0));
    print_text(printer, "(");
    print_values(printer, call_arguments(op));
    print_text(printer, ")");
    print_attr_dict(printer, op, "callee CConv TailCallKind arg_attrs res_attrs");
    print_text(printer, callee ? " : " : " : !llvm.ptr, ");
    call_print_signature(printer, op);
}

/* ---- llvm.switch %x : i32, ^default [ 1: ^one(%a : i8), 2: ^two ] ---- */

static bool parse_cases(Parser *parser, OpDraft *draft, const Type *type)
{
    AttrVec values = {0};
    IntVec sizes = {0};
    for (bool more = !parser_at(parser, "]"); more; more = accept_token(parser, ",")) {
        int64_t value, size;
        if (!parse_integer(parser, &value) || !parse_token(parser, ":") ||
            !parse_successor_and_operands(parser, draft, &size))
            return false;
        vec_push_in(parser_arena(parser), &values, attr_integer(type, value));
        vec_push_in(parser_arena(parser), &sizes, size);
    }
    if (values.count != 0)
        draft_add_attr(
            draft, "case_values",
            attr_dense(type_vector(INTS((int64_t)values.count), type), LIST_OF(AttrList, values)));
    draft_add_attr(draft, "case_operand_segments",
                   attr_int_array(type->context, 32, LIST_OF(IntList, sizes)));
    return parse_token(parser, "]");
}

bool llvm_parse_switch(Parser *parser, OpDraft *draft)
{
    OperandName selector;
    const Type *type;
    int64_t default_count;
    if (!parse_operand(parser, &selector) || !parse_colon_type(parser, &type) ||
        !((type_is_signless(type) && type->width <= 64) ||
          parser_fail(parser, selector.location, "expected an integer of at most 64 bits")) ||
        !resolve_operand(draft, selector, type) || !parse_token(parser, ",") ||
        !parse_successor_and_operands(parser, draft, &default_count) || !parse_token(parser, "[") ||
        !parse_cases(parser, draft, type))
        return false;
    draft_set_segments(draft,
                       INTS(1, default_count, (int64_t)draft->operands.count - 1 - default_count));
    return parse_attr_dict(parser, draft);
}

void llvm_print_switch(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
    print_text(printer, ", ");
    print_successor_and_operands(printer, op_successor(op, 0), op_successor_operands(op, 0));
    print_text(printer, " [");
    for (size_t i = 1; i < op->successor_count; i++) {
        print_text(printer, i == 1 ? "" : ",");
        print_newline(printer);
        print_format(printer, "  %lld: ",
                     (long long)attr_int(attr_dense_element(op_attr(op, "case_values"), i - 1)));
        print_successor_and_operands(printer, op_successor(op, i), op_successor_operands(op, i));
    }
    print_newline(printer);
    print_text(printer, "]");
    print_attr_dict(printer, op, "case_values case_operand_segments");
}

/* ---- llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, T ---- */

static const EnumDef no_wrap_flags = {
    (const EnumCase[]){
        {"inbounds", GEP_IN_BOUNDS}, {"nusw", 2}, {"nuw", GEP_NO_UNSIGNED_WRAP}, {0}},
    .separator = "|",
};

static bool parse_indices(Parser *parser, OpDraft *draft, OperandNames *names)
{
    IntVec indices = {0};
    do {
        int64_t index = GEP_DYNAMIC_INDEX;
        OperandName name;
        bool is_dynamic = parser_at_prefix(parser, '%');
        if (!(is_dynamic ? parse_operand(parser, &name) : parse_integer(parser, &index)))
            return false;
        if (is_dynamic)
            vec_push_in(parser_arena(parser), names, name);
        vec_push_in(parser_arena(parser), &indices, index);
    } while (accept_token(parser, ","));
    draft_add_attr(draft, "rawConstantIndices",
                   attr_int_array(parser_context(parser), 32, LIST_OF(IntList, indices)));
    return true;
}

bool llvm_parse_gep(Parser *parser, OpDraft *draft)
{
    uint64_t flags = 0;
    OperandNames names = {0};
    const Type *signature, *element;
    if (!(parser_at_prefix(parser, '%') || parse_enum(parser, &no_wrap_flags, &flags)) ||
        !parse_operands(parser, &names) || !parse_token(parser, "[") ||
        !parse_indices(parser, draft, &names) || !parse_token(parser, "]") ||
        !parse_attr_dict(parser, draft) || !parse_colon_type(parser, &signature) ||
        !parse_token(parser, ",") || !parse_type(parser, &element))
        return false;
    draft_add_attr(draft, "noWrapFlags", attr_i32(parser_context(parser), (int32_t)flags));
    draft_add_attr(draft, "elem_type", attr_type(element));
    draft_add_results(draft, signature->results);
    return resolve_operands(draft, names, signature->members);
}

void llvm_print_gep(Printer *printer, const Op *op)
{
    IntList indices = op_ints_attr(op, "rawConstantIndices");
    print_text(printer, " ");
    if (op_has_attr(op, "noWrapFlags")) {
        print_enum(printer, &no_wrap_flags, (uint64_t)op_int_attr(op, "noWrapFlags"));
        print_text(printer, " ");
    }
    print_value(printer, op_operand(op, 0));
    for (size_t i = 0, operand = 1; i < indices.count; i++) {
        print_text(printer, i == 0 ? "[" : ", ");
        if (indices.items[i] == GEP_DYNAMIC_INDEX)
            print_value(printer, op_operand(op, operand++));
        else
            print_int(printer, indices.items[i]);
    }
    print_text(printer, "]");
    print_attr_dict(printer, op, "rawConstantIndices noWrapFlags elem_type");
    print_text(printer, " : ");
    print_functional_type(printer, values_types(op_operands(op)), values_types(op_results(op)));
    print_text(printer, ", ");
    print_attr(printer, op_attr(op, "elem_type"));
}

/* ---- llvm.extractvalue %s[0] : T, and llvm.insertvalue %x, %s[0] : T ---- */

bool llvm_parse_member(Parser *parser, OpDraft *draft)
{
    bool is_insert = draft->info->def == LLVM_INSERT_VALUE;
    OperandName value, container;
    IntList position;
    const Type *type;
    if ((is_insert && !(parse_operand(parser, &value) && parse_token(parser, ","))) ||
        !parse_operand(parser, &container) || !parse_integer_list(parser, &position) ||
        !parse_attr_dict(parser, draft) || !parse_colon_type(parser, &type))
        return false;
    const Type *member = llvm_type_at(type, position);
    if (!member)
        return parser_fail(parser, container.location, "position out of bounds");
    draft_add_attr(draft, "position", attr_int_array(type->context, 64, position));
    draft_add_results(draft, TYPES(is_insert ? type : member));
    return resolve_operand(draft, container, type) &&
           (!is_insert || resolve_operand(draft, value, member));
}

static void print_list_and_type(Printer *printer, const Op *op, const char *list)
{
    print_integer_list(printer, op_ints_attr(op, list));
    print_attr_dict(printer, op, list);
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
    print_text(printer, " ");
}

void llvm_print_member(Printer *printer, const Op *op)
{
    for (size_t i = op->operand_count; i-- > 0;) {
        print_text(printer, i + 1 == op->operand_count ? " " : ", ");
        print_value(printer, op_operand(op, i));
    }
    print_list_and_type(printer, op, "position");
}

/* ---- The rest ---- */

bool llvm_parse_shuffle(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    IntList mask;
    const Type *type;
    if (!parse_operands(parser, &names) || !parse_integer_list(parser, &mask) ||
        !parse_attr_dict(parser, draft) || !parse_colon_type(parser, &type))
        return false;
    draft_add_attr(draft, "mask", attr_int_array(type->context, 32, mask));
    draft_add_results(draft, TYPES(type_vector(INTS((int64_t)mask.count), type_scalar(type))));
    return resolve_operands_as(draft, names, type);
}

void llvm_print_shuffle(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_text(printer, " ");
    print_list_and_type(printer, op, "mask");
}

static bool parse_scope(Parser *parser, OpDraft *draft)
{
    Str scope;
    if (!accept_token(parser, "syncscope"))
        return true;
    if (!parse_token(parser, "(") || !parse_string(parser, &scope))
        return false;
    draft_add_attr(draft, "syncscope", attr_string(parser_context(parser), scope));
    return parse_token(parser, ")");
}

static bool parse_ordering(Parser *parser, OpDraft *draft, const char *name)
{
    return accept_numbered(draft, name) ||
           parser_fail(parser, parser_location(parser), "expected an atomic ordering");
}

bool llvm_parse_exchange(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    const Type *pointer, *type;
    accept_flag(draft, "weak", "weak");
    accept_flag(draft, "volatile", "volatile_");
    if (!parse_operands(parser, &names) || !parse_scope(parser, draft) ||
        !parse_ordering(parser, draft, "success_ordering") ||
        !parse_ordering(parser, draft, "failure_ordering") || !parse_attr_dict(parser, draft) ||
        !parse_colon_type(parser, &pointer) || !parse_token(parser, ",") ||
        !parse_type(parser, &type))
        return false;
    draft_add_results(draft, TYPES(llvm_exchange_type(type)));
    return resolve_operands(draft, names, TYPES(pointer, type, type));
}

void llvm_print_comparison(Printer *printer, const Op *op)
{
    const Part *predicate = schema_find(op->info->schema, PART_ATTR, str("predicate"));
    print_text(printer, " \"");
    print_enum(printer, predicate->attr_constraint->enumeration,
               (uint64_t)op_int_attr(op, "predicate"));
    print_text(printer, "\" ");
    print_values(printer, op_operands(op));
    print_attr_dict(printer, op, "predicate");
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
}

/* ---- llvm.intr.assume ---- */

/* `"separate_storage"(%a, %b : !llvm.ptr, !llvm.ptr)]` */
static bool parse_bundle(Parser *parser, OpDraft *draft)
{
    Location start = parser_location(parser);
    Str tag;
    OperandNames pointers = {0};
    TypeList types;
    return parse_string(parser, &tag) &&
           (str_is(tag, SEPARATE_STORAGE_TAG) ||
            parser_fail(parser, start, "expected \"" SEPARATE_STORAGE_TAG "\"")) &&
           parse_operands_in(parser, "(", ":", &pointers) && parse_types(parser, &types) &&
           resolve_operands(draft, pointers, types) && parse_token(parser, ")") &&
           parse_token(parser, "]");
}

bool llvm_parse_assume(Parser *parser, OpDraft *draft)
{
    OperandName condition;
    return parse_operand(parser, &condition) &&
           resolve_operand(draft, condition, type_integer(parser_context(parser), 1)) &&
           (!accept_token(parser, "[") || parse_bundle(parser, draft)) &&
           parse_token(parser, ":") && parse_token(parser, "i1") && parse_attr_dict(parser, draft);
}

void llvm_print_assume(Printer *printer, const Op *op)
{
    Values pointers = values_drop(op_operands(op), 1);
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    if (pointers.count != 0) {
        print_text(printer, " [\"" SEPARATE_STORAGE_TAG "\"(");
        print_values(printer, pointers);
        print_text(printer, " : ");
        print_value_types(printer, pointers);
        print_text(printer, ")]");
    }
    print_text(printer, " : i1");
    print_attr_dict(printer, op, "");
}
