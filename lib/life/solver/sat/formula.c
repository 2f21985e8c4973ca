#include "life/solver/sat/formula.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

literal life_formula_new_variable(struct formula *formula)
{
    return -++formula->variable_count;
}

static bool make_room(struct formula *formula, size_t more)
{
    struct error ignored;
    if (formula->length + more > FORMULA_LITERAL_LIMIT)
        formula->fault = FORMULA_TOO_LARGE;
    else if (!RESERVE(formula->literals, formula->capacity, formula->length + more, &ignored))
        formula->fault = FORMULA_OUT_OF_MEMORY;
    return !formula->fault;
}

void life_formula_add(struct formula *formula, const literal *clause, size_t size)
{
    if (formula->fault || !make_room(formula, size + 1))
        return;
    size_t end = formula->length;
    for (size_t i = 0; i < size; i++) {
        if (clause[i] == LITERAL_TRUE)
            return;
        if (clause[i] != LITERAL_FALSE)
            formula->literals[end++] = clause[i];
    }
    formula->literals[end++] = 0;
    formula->length = end;
    formula->clause_count++;
}

struct unary_count life_count_of(literal one)
{
    return (struct unary_count){one, one != LITERAL_FALSE};
}

literal life_count_at_least(struct unary_count counter, int32_t count)
{
    return count <= 0             ? LITERAL_TRUE
           : count > counter.size ? LITERAL_FALSE
                                  : counter.first - (count - 1);
}

/* With `exact` false, the sum may overstate the count, which is enough for an upper bound. */
static struct unary_count add_up(struct formula *formula, struct unary_count a,
                                 struct unary_count b, int32_t cap, bool exact)
{
    if (!a.size || !b.size || formula->fault)
        return a.size ? a : b;
    struct unary_count sum = {life_formula_new_variable(formula), MIN(a.size + b.size, cap)};
    formula->variable_count += sum.size - 1;
    for (int32_t i = 0; i <= a.size && !formula->fault; i++)
        for (int32_t j = 0; j <= b.size && i + j <= sum.size; j++) {
            FORMULA_ADD(formula, -life_count_at_least(a, i), -life_count_at_least(b, j),
                        life_count_at_least(sum, i + j));
            if (exact)
                FORMULA_ADD(formula, life_count_at_least(a, i + 1), life_count_at_least(b, j + 1),
                            -life_count_at_least(sum, i + j + 1));
        }
    return sum;
}

static uint64_t count_key(struct unary_count counter, int32_t cap)
{
    return (uint64_t)(uint32_t)counter.first << 32 | (uint64_t)counter.size << 16 | (uint64_t)cap;
}

struct unary_count life_formula_sum(struct formula *formula, struct unary_count a,
                                    struct unary_count b, int32_t cap)
{
    if (!a.size || !b.size)
        return a.size ? a : b;
    uint64_t key_a = count_key(a, cap), key_b = count_key(b, cap), first;
    struct map_key key = {MIN(key_a, key_b), MAX(key_a, key_b)};
    if (bt_map_get(&formula->sums, key, &first))
        return (struct unary_count){-(literal)first, MIN(a.size + b.size, cap)};
    struct error ignored;
    struct unary_count sum = add_up(formula, a, b, cap, true);
    if (!formula->fault && !bt_map_put(&formula->sums, key, (uint64_t)-sum.first, &ignored))
        formula->fault = FORMULA_OUT_OF_MEMORY;
    return sum;
}

static struct unary_count count_up(struct formula *formula, const literal *literals, size_t count,
                                   int32_t cap)
{
    if (count == 1)
        return life_count_of(literals[0]);
    struct unary_count left = count_up(formula, literals, count / 2, cap);
    struct unary_count right = count_up(formula, literals + count / 2, count - count / 2, cap);
    return add_up(formula, left, right, cap, false);
}

void life_formula_at_most(struct formula *formula, const literal *literals, size_t count,
                          uint64_t most)
{
    if (most >= count)
        return;
    int32_t too_many = (int32_t)most + 1;
    struct unary_count total = count_up(formula, literals, count, too_many);
    FORMULA_ADD(formula, -life_count_at_least(total, too_many));
}

struct life_formula_mark life_formula_mark(const struct formula *formula)
{
    return (struct life_formula_mark){formula->length, formula->clause_count,
                                      formula->variable_count};
}

void life_formula_rewind(struct formula *formula, struct life_formula_mark mark)
{
    formula->length = mark.length;
    formula->clause_count = mark.clause_count;
    formula->variable_count = mark.variable_count;
}

bool life_formula_check(const struct formula *formula, struct error *error)
{
    if (formula->fault == FORMULA_TOO_LARGE)
        return FAIL(error, "the formula has more literals than the limit, %d",
                    FORMULA_LITERAL_LIMIT);
    return !formula->fault || FAIL_MEMORY(error);
}

/* printf would take most of our share of a search's time. Returns the end. */
static char *format_literal(char *at, literal which)
{
    uint32_t number = (uint32_t)abs(which);
    *at = '-';
    at += which < 0;
    char *end = at + 1;
    for (uint32_t power = 10; power <= number; power *= 10)
        end++;
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    *end = which ? ' ' : '\n';
    return end + 1;
}

/* The cells have the lowest variables, and are most of the text, so those are formatted only once.
 */
enum { CACHED_LITERALS = 1 << 11 };
struct literal_text {
    char text[7];
    uint8_t length;
};

void life_formula_write(const struct formula *formula, struct output *output)
{
    enum { LONGEST = sizeof "-2147483647", AT_ONCE = OUTPUT_RESERVE_LIMIT / LONGEST };
    struct literal_text words[2 * CACHED_LITERALS + 1] = {0}, *ready = words + CACHED_LITERALS;
    for (literal which = -CACHED_LITERALS; which <= CACHED_LITERALS; which++)
        ready[which].length =
            (uint8_t)(format_literal(ready[which].text, which) - ready[which].text);
    bt_output_printf(output, "p cnf %d %zu\n", formula->variable_count, formula->clause_count);
    for (size_t i = 0; i < formula->length;) {
        char *start = bt_output_reserve(output, OUTPUT_RESERVE_LIMIT), *at = start;
        for (size_t end = MIN(i + AT_ONCE, formula->length); i < end; i++) {
            literal which = formula->literals[i];
            if (abs(which) > CACHED_LITERALS)
                at = format_literal(at, which);
            else
                at = (char *)memcpy(at, &ready[which], sizeof *ready) + ready[which].length;
        }
        bt_output_advance(output, (size_t)(at - start));
    }
}

void life_formula_clear(struct formula *formula)
{
    free(formula->literals);
    bt_map_clear(&formula->sums);
    *formula = (struct formula){0};
}

bool life_literal_holds(literal which, const bool *model)
{
    return (abs(which) == LITERAL_TRUE || model[abs(which)]) == (which > 0);
}

bool life_formula_holds(const struct formula *formula, const bool *model)
{
    bool satisfied = false, all = true; /* Branches here could not be predicted. */
    for (size_t i = 0; i < formula->length; i++) {
        literal which = formula->literals[i];
        all &= satisfied | (which != 0);
        satisfied = (which != 0) & (satisfied | (model[abs(which)] == (which > 0)));
    }
    return all;
}
