#include "life/rule/transitions.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { FIRST_SET = 256, GROUP = 64, PACKED_BYTE_LIMIT = 256 << 20 };

bool life_transitions_add_set(struct life_transitions *all, const struct life_state_set *set,
                              uint16_t *input, struct error *error)
{
    if (all->set_count == LIFE_VARIABLE_LIMIT)
        return FAIL(error, "there are more than %d variables", LIFE_VARIABLE_LIMIT);
    if (!RESERVE(all->sets, all->set_capacity, all->set_count + 1, error))
        return false;
    all->sets[all->set_count] = *set;
    *input = (uint16_t)(FIRST_SET + all->set_count++);
    return true;
}

static size_t group_words(const struct life_table *table)
{
    return (size_t)table->input_count * table->states;
}

static bool append(struct life_transitions *all, struct life_transition transition,
                   struct error *error)
{
    size_t group_bytes = group_words(all->table) * sizeof(uint64_t);
    size_t limit = MIN(PACKED_BYTE_LIMIT / group_bytes * GROUP, LIFE_TRANSITION_LIMIT);
    if (all->count == limit)
        return FAIL(error, "with its symmetries and bound variables, the table passes %zu lines",
                    limit);
    if (!RESERVE(all->list, all->capacity, all->count + 1, error))
        return false;
    all->list[all->count++] = transition;
    return true;
}

/* Variables with the same states get one number, so that equal arrangements are seen to be. */
static void unify_sets(const struct life_transitions *all, uint16_t *ring, size_t size)
{
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            if (ring[i] >= FIRST_SET && ring[j] >= FIRST_SET && ring[i] != ring[j] &&
                !memcmp(&all->sets[ring[i] - FIRST_SET], &all->sets[ring[j] - FIRST_SET],
                        sizeof *all->sets))
                ring[i] = ring[j];
}

/* Fills the places from `done` on with each distinct order of what they hold. */
static bool add_permutations(struct life_transitions *all, struct life_transition transition,
                             size_t done, struct error *error)
{
    uint16_t *inputs = transition.inputs;
    if (done == all->table->input_count)
        return append(all, transition, error);
    for (size_t i = done; i < all->table->input_count; i++) {
        size_t first = done;
        while (inputs[first] != inputs[i])
            first++;
        struct life_transition swapped = transition;
        swapped.inputs[done] = inputs[i];
        swapped.inputs[i] = inputs[done];
        if (first == i && !add_permutations(all, swapped, done + 1, error))
            return false;
    }
    return true;
}

static bool is_listed(const struct life_transitions *all, size_t from,
                      const struct life_transition *transition)
{
    for (size_t i = from; i < all->count; i++)
        if (memcmp(all->list[i].inputs, transition->inputs, sizeof transition->inputs) == 0)
            return true;
    return false;
}

bool life_transitions_add(struct life_transitions *all, struct life_transition transition,
                          struct error *error)
{
    size_t size = all->table->input_count - 1, start = all->count;
    unify_sets(all, transition.inputs + 1, size);
    if (all->symmetry.permutes)
        return add_permutations(all, transition, 1, error);
    for (unsigned mirror = 0; mirror <= all->symmetry.reflects; mirror++)
        for (size_t turn = 0; turn < size; turn += size / all->symmetry.turns) {
            struct life_transition image = transition;
            for (size_t i = 0; i < size; i++)
                image.inputs[1 + i] =
                    transition.inputs[1 + ((mirror ? size - i : i) + turn) % size];
            if (!is_listed(all, start, &image) && !append(all, image, error))
                return false;
        }
    return true;
}

static unsigned first_match(const struct life_table *table, const uint8_t cells[9])
{
    size_t places[9] = {0}, words = group_words(table);
    for (size_t i = 0; i < table->input_count; i++)
        places[i] = i * table->states + cells[table->order[i]];
    for (size_t group = 0; group < table->groups; group++) {
        const uint64_t *matches = table->matches + group * words;
        uint64_t found = matches[places[0]];
        for (size_t i = 1; found && i < table->input_count; i++)
            found &= matches[places[i]];
        if (found)
            return table->outputs[group * GROUP + (size_t)__builtin_ctzll(found)];
    }
    return cells[4];
}

static void allow_input(const struct life_transitions *all, uint16_t input, uint64_t *by_state,
                        uint64_t bit)
{
    if (input < FIRST_SET) {
        by_state[input] |= bit;
        return;
    }
    for (int word = 0; word < 4; word++)
        for (uint64_t rest = all->sets[input - FIRST_SET].words[word]; rest; rest &= rest - 1)
            by_state[64 * word + __builtin_ctzll(rest)] |= bit;
}

bool life_transitions_pack(const struct life_transitions *all, struct error *error)
{
    struct life_table *table = all->table;
    size_t words = group_words(table);
    table->groups = all->count / GROUP + 1;
    if (!(table->matches = bt_allocate(table->groups * words, sizeof *table->matches, error)) ||
        !(table->outputs = bt_allocate(table->groups, GROUP, error)))
        return false;
    for (size_t i = 0; i < all->count; i++) {
        for (size_t place = 0; place < table->input_count; place++)
            allow_input(all, all->list[i].inputs[place],
                        table->matches + i / GROUP * words + place * table->states,
                        UINT64_C(1) << i % GROUP);
        table->outputs[i] = all->list[i].output;
    }
    table->next = first_match;
    table->bytes += table->groups * (words * sizeof *table->matches + GROUP);
    return true;
}

void life_transitions_clear(struct life_transitions *all)
{
    free(all->sets);
    free(all->list);
}
