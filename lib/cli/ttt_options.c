#include "cli/ttt_options.h"

#include <string.h>

#include "ttt/game/hex_text.h"

const char *ttt_side_name(size_t index)
{
    return index == TTT_X ? "x" : index == TTT_O ? "o" : NULL;
}

const char *ttt_notation_name(size_t index)
{
    static const char *const names[] = {"hex", "moves", "base4"};
    return index < COUNT_OF(names) ? names[index] : NULL;
}

bool option_notation(const struct cli_option *option, const char *text, struct error *error)
{
    size_t index;
    struct cli_option word = {.value = &index, .choice = ttt_notation_name};
    if (!cli_choice(&word, text, error))
        return false;
    *(enum ttt_notation *)option->value = (enum ttt_notation)(TTT_FROM_HEX + index);
    return true;
}

bool option_game(const struct cli_option *option, const char *text, struct error *error)
{
    return ttt_game_parse(option->value, text, strlen(text), error);
}

bool option_side(const struct cli_option *option, const char *text, struct error *error)
{
    size_t index;
    if (!cli_choice(&(struct cli_option){.value = &index, .choice = ttt_side_name}, text, error))
        return false;
    *(enum ttt_side *)option->value = (enum ttt_side)index;
    return true;
}
