/* affine_map<(i)[n] -> (i + n)> and affine_set<(i)[n] : (i <= n)> */
#include "ir/parse/state.h"

/* The functions that return an expression return NULL after an error. */
typedef struct MapReader {
    Parser *parser;
    Map variables; /* From an interned name to its expression. */
    VEC(const AffineExpr *) results;
    IntVec equalities; /* Of a set. */
    MapDraft *draft;   /* Set if the variables are SSA values. */
} MapReader;

static const AffineExpr *reject(MapReader *reader, Location location, const char *problem)
{
    parser_fail_plain(reader->parser, location, "%s", problem);
    return NULL;
}

static const AffineExpr *find_variable(const MapReader *reader, Str name)
{
    return map_get(&reader->variables, context_intern(reader->parser->context, name));
}

static bool declare_variables(MapReader *reader, bool are_symbols, uint32_t *count)
{
    Parser *parser = reader->parser;
    const char *close = are_symbols ? "]" : ")";
    for (bool more = !parser_at(parser, close); more; more = accept_token(parser, ",")) {
        Str name = parser->token.text;
        if (parser->token.kind != LEXEME_KEYWORD)
            return parser_fail_expected(parser, "expected bare identifier");
        if (find_variable(reader, name))
            return parser_fail_plain(parser, parser_location(parser),
                                     "redefinition of identifier '%.*s'", STR_ARG(name));
        const AffineExpr *expr = are_symbols ? affine_symbol(parser->context, *count)
                                             : affine_dim(parser->context, *count);
        map_put(&reader->variables, context_intern(parser->context, name), expr);
        ++*count;
        parser_advance(parser);
    }
    return parse_token_in(parser, close,
                          are_symbols ? "in symbol list" : "in dimensional identifier list");
}

static const AffineExpr *read_sum(MapReader *reader);
static const AffineExpr *read_operand(MapReader *reader, const char *if_missing);

static size_t position_of(Parser *parser, OperandNames *names, OperandName name)
{
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i].number == name.number && str_equal(names->items[i].name, name.name))
            return i;
    vec_push_in(&parser->scratch, names, name);
    return names->count - 1;
}

/* `%i` or `symbol(%n)`. The first mention of a value decides which of the two it is. */
static const AffineExpr *read_value(MapReader *reader)
{
    Parser *parser = reader->parser;
    bool is_symbol = accept_token(parser, "symbol");
    OperandName name;
    if (is_symbol && !parse_token_in(parser, "(", "at start of SSA symbol"))
        return NULL;
    if (!parser_at_prefix(parser, '%')) {
        parser_fail_expected(parser, "expected ssa identifier");
        return NULL;
    }
    if (!parse_operand(parser, &name) ||
        (is_symbol && !parse_token_in(parser, ")", "at end of SSA symbol")))
        return NULL;
    Str key = str(arena_format(&parser->scratch, "%.*s#%u", STR_ARG(name.name), name.number));
    const AffineExpr *variable = find_variable(reader, key);
    if (variable)
        return variable;
    MapDraft *draft = reader->draft;
    variable = is_symbol
                   ? affine_symbol(parser->context, position_of(parser, &draft->symbols, name))
                   : affine_dim(parser->context, position_of(parser, &draft->dims, name));
    map_put(&reader->variables, context_intern(parser->context, key), variable);
    return variable;
}

static const AffineExpr *read_leaf(MapReader *reader, const char *if_missing)
{
    Parser *parser = reader->parser;
    if (reader->draft && (parser_at_prefix(parser, '%') || parser_at(parser, "symbol")))
        return read_value(reader);
    Location location = parser_location(parser);
    Lexeme token = parser->token;
    if (token.kind != LEXEME_KEYWORD && token.kind != LEXEME_INTEGER)
        return reject(reader, location, if_missing);
    uint64_t value;
    if (token.kind == LEXEME_INTEGER && (!lexeme_integer(token, &value) || value > INT64_MAX))
        return reject(reader, location, "constant too large for index");
    const AffineExpr *leaf = token.kind == LEXEME_INTEGER
                                 ? affine_constant(parser->context, (int64_t)value)
                                 : find_variable(reader, token.text);
    if (!leaf) {
        parser_fail_expected(parser, "use of undeclared identifier");
        return NULL;
    }
    parser_advance(parser);
    return leaf;
}

static const AffineExpr *read_nested(MapReader *reader, const char *if_missing)
{
    Parser *parser = reader->parser;
    if (accept_token(parser, "-")) {
        const AffineExpr *negated = read_operand(reader, "missing operand of negation");
        return negated ? affine_binary(AFFINE_MUL, negated, affine_constant(parser->context, -1))
                       : NULL;
    }
    if (!accept_token(parser, "("))
        return read_leaf(reader, if_missing);
    if (parser_at(parser, ")"))
        return reject(reader, parser_location(parser), "no expression inside parentheses");
    const AffineExpr *inner = read_sum(reader);
    return inner && parse_token(parser, ")") ? inner : NULL;
}

static const AffineExpr *read_operand(MapReader *reader, const char *if_missing)
{
    if (!parser_enter(reader->parser))
        return NULL;
    const AffineExpr *operand = read_nested(reader, if_missing);
    parser_leave(reader->parser, true);
    return operand;
}

static const AffineExpr *within_depth(MapReader *reader, const AffineExpr *expr)
{
    return expr->depth <= MAX_NESTING ||
                   parser_fail_too_deep(reader->parser, parser_location(reader->parser))
               ? expr
               : NULL;
}

static const AffineExpr *read_product(MapReader *reader, const char *if_missing)
{
    Parser *parser = reader->parser;
    const AffineExpr *left = read_operand(reader, if_missing);
    while (left) {
        Location location = parser_location(parser);
        Str name = parser->token.text;
        AffineKind kind = accept_token(parser, "*")          ? AFFINE_MUL
                          : accept_token(parser, "mod")      ? AFFINE_MOD
                          : accept_token(parser, "floordiv") ? AFFINE_FLOOR_DIV
                          : accept_token(parser, "ceildiv")  ? AFFINE_CEIL_DIV
                                                             : AFFINE_ADD;
        if (kind == AFFINE_ADD)
            break;
        const AffineExpr *right = read_operand(reader, "missing right operand of binary operator");
        if (!right)
            return NULL;
        if (kind == AFFINE_MUL && left->has_dim && right->has_dim)
            return reject(reader, location,
                          "non-affine expression: at least one of the multiply "
                          "operands has to be either a constant or symbolic");
        if (kind != AFFINE_MUL && right->has_dim)
            return reject(reader, location,
                          arena_format(&parser->scratch,
                                       "non-affine expression: right operand of "
                                       "%.*s has to be either a constant or symbolic",
                                       STR_ARG(name)));
        left = within_depth(reader, affine_binary(kind, left, right));
    }
    return left;
}

static const AffineExpr *read_sum(MapReader *reader)
{
    Parser *parser = reader->parser;
    bool at_operator = parser_at(parser, "+") || parser_at(parser, "*");
    const AffineExpr *left =
        read_product(reader, at_operator ? "missing left operand of binary operator"
                                         : "expected affine expression");
    while (left && (parser_at(parser, "+") || parser_at(parser, "-"))) {
        bool is_minus = parser_at(parser, "-");
        parser_advance(parser);
        const AffineExpr *right = read_product(reader, "missing right operand of binary operator");
        if (!right)
            return NULL;
        left = within_depth(reader, is_minus ? affine_subtract(left, right)
                                             : affine_binary(AFFINE_ADD, left, right));
    }
    return left;
}

/* `a >= b`, `a <= b` or `a == b`, as an expression to compare with 0. */
static const AffineExpr *read_constraint(MapReader *reader)
{
    Parser *parser = reader->parser;
    const AffineExpr *left = read_sum(reader);
    if (!left)
        return NULL;
    bool is_upper = parser_at(parser, "<"), is_equality = parser_at(parser, "=");
    if (!(accept_token(parser, ">") || accept_token(parser, "<") || accept_token(parser, "=")) ||
        !accept_token(parser, "="))
        return reject(reader, parser_location(parser),
                      "expected '== affine-expr' or '>= affine-expr' at end of affine constraint");
    const AffineExpr *right = read_sum(reader);
    if (!right)
        return NULL;
    vec_push_in(&parser->scratch, &reader->equalities, is_equality);
    return is_upper ? affine_subtract(right, left) : affine_subtract(left, right);
}

static bool read_map_or_set(MapReader *reader, const Attr **attr)
{
    Parser *parser = reader->parser;
    AffineMap map = {0};
    if (!parse_token_in(parser, "(", "in dimensional identifier list") ||
        !declare_variables(reader, false, &map.dim_count) ||
        (accept_token(parser, "[") && !declare_variables(reader, true, &map.symbol_count)))
        return false;
    bool is_set = accept_token(parser, ":");
    const char *where = is_set ? "in integer set constraint list" : "in affine map range";
    if ((!is_set && !parse_token_in(parser, "->", "or ':'")) || !parse_token_in(parser, "(", where))
        return false;
    for (bool more = !parser_at(parser, ")"); more; more = accept_token(parser, ",")) {
        const AffineExpr *result = is_set ? read_constraint(reader) : read_sum(reader);
        if (!result)
            return false;
        vec_push_in(&parser->scratch, &reader->results, result);
    }
    if (is_set && reader->results.count == 0) {
        vec_push_in(&parser->scratch, &reader->results, affine_constant(parser->context, 0));
        vec_push_in(&parser->scratch, &reader->equalities, true);
    }
    map.results = LIST_OF(AffineExprList, reader->results);
    *attr = is_set ? attr_affine_set(parser->context, map, LIST_OF(IntList, reader->equalities))
                   : attr_affine_map(parser->context, map);
    return parse_token_in(parser, ")", where);
}

static bool parse_of_kind(Parser *parser, AttrKind kind, const Attr **attr)
{
    Location start = parser_location(parser);
    MapReader reader = {.parser = parser};
    bool is_sound = read_map_or_set(&reader, attr);
    map_free(&reader.variables);
    return is_sound &&
           ((*attr)->kind == kind ||
            parser_fail_plain(parser, start, "%s",
                              kind == ATTR_AFFINE_MAP ? "expected AffineMap, but got IntegerSet"
                                                      : "expected IntegerSet, but got AffineMap"));
}

bool parse_bare_affine_map(Parser *parser, const Attr **attr)
{
    return parse_of_kind(parser, ATTR_AFFINE_MAP, attr);
}

bool parse_affine_map(Parser *parser, const Attr **attr)
{
    parser_advance(parser);
    return parse_token_in(parser, "<", "in affine map") && parse_bare_affine_map(parser, attr) &&
           parse_token_in(parser, ">", "in affine map");
}

bool parse_affine_set(Parser *parser, const Attr **attr)
{
    parser_advance(parser);
    return parse_token_in(parser, "<", "in integer set") &&
           parse_of_kind(parser, ATTR_AFFINE_SET, attr) &&
           parse_token_in(parser, ">", "in integer set");
}

/* ---- Expressions of SSA values ---- */

static bool read_into_draft(MapReader *reader)
{
    const AffineExpr *expr = read_sum(reader);
    if (expr)
        vec_push_in(&reader->parser->scratch, &reader->draft->results, expr);
    return expr != NULL;
}

bool parse_value_expr(Parser *parser, MapDraft *draft)
{
    MapReader reader = {.parser = parser, .draft = draft};
    bool is_sound = read_into_draft(&reader);
    map_free(&reader.variables);
    return is_sound;
}

bool parse_value_exprs(Parser *parser, const char *open, const char *close, MapDraft *draft)
{
    MapReader reader = {.parser = parser, .draft = draft};
    bool is_sound = parse_token_in(parser, open, "in affine map");
    for (bool more = is_sound && !parser_at(parser, close); more;
         more = is_sound && accept_token(parser, ","))
        is_sound = read_into_draft(&reader);
    map_free(&reader.variables);
    return is_sound && parse_token_in(parser, close, "in affine map");
}
