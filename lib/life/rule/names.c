/* The rules that people call by name. */
#include <ctype.h>
#include <string.h>

#include "life/rule/families.h"

static const struct {
    const char *name, *spelling;
} names[] = {
    {"Life", "B3/S23"},
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"2x2", "B36/S125"},
    {"34 Life", "B34/S34"},
    {"Amoeba", "B357/S1358"},
    {"Anneal", "B4678/S35678"},
    {"AntiLife", "B0123478/S01234678"},
    {"Assimilation", "B345/S4567"},
    {"Coagulations", "B378/S235678"},
    {"Coral", "B3/S45678"},
    {"Day & Night", "B3678/S34678"},
    {"Day and Night", "B3678/S34678"},
    {"Diamoeba", "B35678/S5678"},
    {"DotLife", "B3/S023"},
    {"DryLife", "B37/S23"},
    {"EightLife", "B3/S238"},
    {"Flakes", "B3/S012345678"},
    {"Flock", "B3/S12"},
    {"Fredkin", "B1357/S02468"},
    {"Gnarl", "B1/S1"},
    {"HighLife", "B36/S23"},
    {"HoneyLife", "B38/S238"},
    {"InverseLife", "B0123478/S34678"},
    {"Just Friends", "B2-a/S12"},
    {"Life without Death", "B3/S012345678"},
    {"Live Free or Die", "B2/S0"},
    {"Long Life", "B345/S5"},
    {"LowDeath", "B368/S238"},
    {"Maze", "B3/S12345"},
    {"Mazectric", "B3/S1234"},
    {"Morley", "B368/S245"},
    {"Move", "B368/S245"},
    {"Pedestrian Life", "B38/S23"},
    {"Pseudo Life", "B357/S238"},
    {"Replicator", "B1357/S1357"},
    {"Seeds", "B2/S"},
    {"Serviettes", "B234/S"},
    {"Stains", "B3678/S235678"},
    {"tlife", "B3/S2-i34q"},
    {"Vote", "B5678/S45678"},
    {"Walled Cities", "B45678/S2345"},
};

/* Letter case, blanks and punctuation do not count. */
static bool same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " -_'&");
        b += strspn(b, " -_'&");
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

const char *life_rule_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_name(name, names[i].name))
            return names[i].spelling;
    return NULL;
}
