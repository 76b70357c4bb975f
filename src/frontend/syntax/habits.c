#include "frontend/syntax/habits.h"

static const char no_mutation[] =
    "a variable never changes; bind a new one with `let x = x + 1`, or make it a loop's state: "
    "`for [sum = 0] (i in 0..n) { sum + i }`";
static const char no_return[] = "there is no `return`: a function gives its last expression, so "
                                "write `if done { x } else { .. }`";
static const char no_break[] =
    "there is no `break` or `continue`; put the test in the loop's condition: "
    "`while [i = 0] (i < n && !found(i)) { i + 1 }`";
static const char while_form[] =
    "a loop names its state, and its body gives the next one: `while [i = 0] (i < n) { i + 1 }`";
static const char for_form[] = "write `for (i in 0..n) { .. }`, or with a state "
                               "`for [sum = 0] (i in 0..n) { sum + i }`";
static const char receiver_form[] = "write the receiver as `self: Self`";

/* Each row lists the tokens up to the one that the parser stopped at, and from that one on. A word
 * may be alternatives between commas. NAME and NUMBER stand for any such token, and GROUP for
 * parentheses and what is in them. The first row that matches applies. */
static const struct {
    const char *before, *after, *hint;
} syntax_habits[] = {
    {"mut", "NAME", no_mutation},
    {"return", "", no_return},
    {"break", "", no_break},
    {"if,while let NAME", "", "there is no `if let`; write `match x { Some(y) => .., _ => .. }`"},
    {"while", "", while_form},
    {"while GROUP", "{", while_form},
    {"for", "", for_form},
    {"for GROUP", "{,in", for_form},
    {"for ( NAME", "=,NAME", for_form},
    {"for ( let NAME = NUMBER", ";", for_form},
    {"]", "NAME in", for_form},
    {"( NAME in NAME", ")",
     "`for` counts; to visit an array, write `for (i in 0..n) { .. a[i] .. }` or use "
     "`array::fold`"},
    {"= NAME,NUMBER ]", "NAME", while_form},
    {"[ NAME,NUMBER", "..",
     "there are no slices; copy the part: `array::tabulate<[f64; 4]>(|i| a[start + i])`"},
    {"", ".. NUMBER =>", "a range is not a pattern; write a guard: `n if n >= 1 && n < 5 => ..`"},
    {"NAME,NUMBER", "| NAME,NUMBER",
     "a pattern has no alternatives; write an arm for each, or a guard"},
    {"NAME,NUMBER,)", "? NAME,NUMBER,(", "write `if c { a } else { b }`"},
    {"..", "=", "a range leaves out its end; write `0..n + 1`"},
    {"", "..",
     "a range stands only in `for (i in lo..hi)`, and counts up by 1; for other steps, compute "
     "the index from `i`, or use `while`"},
    {"+,-,*,/,%,&,|,^", "=", no_mutation},
    {"NAME +", "+", no_mutation},
    {"]", "=",
     "an array never changes; `let a = array::set(a, i, v)` gives the updated one, in place "
     "if nothing else uses the old"},
    {". NAME,NUMBER", "=", "a field never changes; build a new record"},
    {";,{ NAME", "=", no_mutation},
    {"if NAME", "=", "compare with `==`"},
    {"::", "<", "type arguments have no `::` before them: write `f<T>(x)`"},
    {"", "use NAME", "write `import a::b;`. `array::` and `math::` need no import"},
    {"", "static,let NAME", "outside a function, write `const N: i64 = 8;`"},
    {";,{ const,type,fn,struct,enum,use,import", "NAME",
     "an item cannot stand inside a function; move it out, or use `let`"},
    {"", "where", "write the bounds at the parameter: `fn f<T: Num>(..)`"},
    {"panic,unreachable,todo,unimplemented", "!", "write `core::intrinsic::panic::panic()`"},
    {"vec", "!", "write an array: `[1, 2, 3]`"},
    {"NAME", "! (,[", "the only macros are `print!`, `println!`, `eprint!` and `eprintln!`"},
    {"(", "& self,mut", receiver_form},
    {"fn NAME ( self", "", receiver_form},
    {"", "&", "there are no references; pass the value itself, which copies no array and no box"},
    {"[ NAME", "]", "an array type has its extents: `[f64; 8]`, or `[f64; ?]` for any length"},
    {"NUMBER .", "", "a float has digits on both sides of its point, as in `1.0`"},
    {"", ". NUMBER", "a float has digits on both sides of its point, as in `0.5`"},
    {"*", "*", "write `math::powf(x, y)`"},
};

static const struct {
    const char *names, *hint;
} name_habits[] = {
    {"return", no_return},
    {"break continue", no_break},
    {"while loop", while_form},
    {"for", for_form},
    {"print println eprint eprintln printf", "printing takes a `!`: `println!(\"{}\", x)`"},
    {"usize isize size_t int long", "write `i64`, which is the type of an index"},
    {"f16 bfloat16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64",
     "a number type has no members; its functions are under `math::`, and a limit is written as a "
     "literal"},
    {"float double", "write `f32` or `f64`"},
    {"String", "write `str`"},
    {"Vec", "write an array: `[f64; 8]`, or `[f64; ?]` for any length"},
    {"Box Rc", "write the type alone: a `struct` or an `enum` is on the heap already"},
    {"Option", "declare it: `enum Option<T> { None, Some(T) }`"},
};

static bool token_matches(const SourceToken *token, Str alternatives)
{
    while (alternatives.length > 0) {
        Str word = str_split(&alternatives, ',');
        if (str_is(word, "NAME")     ? token->kind == TOKEN_NAME
            : str_is(word, "NUMBER") ? token_is_number(token)
                                     : token->kind != TOKEN_STRING && str_equal(word, token->text))
            return true;
    }
    return false;
}

static bool matches_after(const SourceToken *token, Str words)
{
    /* No word matches the last token, so this stays within the file. */
    for (; words.length > 0; token++) {
        if (!token_matches(token, str_split(&words, ' ')))
            return false;
    }
    return true;
}

/* Moves `*token` back over one word, but not beyond `first`. */
static bool step_back(const SourceToken **token, const SourceToken *first, Str word)
{
    if (*token == first)
        return false;
    --*token;
    if (!str_is(word, "GROUP"))
        return token_matches(*token, word);
    if (!token_matches(*token, str(")")))
        return false;
    size_t depth = 1;
    while (depth > 0 && *token > first) {
        depth += token_matches(--*token, str(")"));
        depth -= token_matches(*token, str("("));
    }
    return depth == 0;
}

static bool matches_before(const SourceToken **token, const SourceToken *first, Str words)
{
    if (words.length == 0)
        return true;
    Str word = str_split(&words, ' ');
    return matches_before(token, first, words) && step_back(token, first, word);
}

const char *hint_for_syntax(const SourceToken *first, const SourceToken *stop)
{
    for (size_t i = 0; i < COUNT_OF(syntax_habits); i++) {
        const SourceToken *token = stop;
        if (matches_after(token, str(syntax_habits[i].after)) &&
            matches_before(&token, first, str(syntax_habits[i].before)))
            return syntax_habits[i].hint;
    }
    return NULL;
}

const char *hint_for_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(name_habits); i++) {
        if (str_in_words(str(name), name_habits[i].names))
            return name_habits[i].hint;
    }
    return NULL;
}

const char *hint_for_missing_semicolon(const Expr *expr)
{
    return !expr->is_parenthesised && str_ends_with(site_text(expr->site), "}")
               ? "a closing brace does not end an expression; add a `;`"
               : NULL;
}
