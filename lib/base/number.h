/* Populations take 128 bits, which printf cannot write. */
#ifndef BOARDTOOLS_BASE_NUMBER_H
#define BOARDTOOLS_BASE_NUMBER_H

__extension__ typedef unsigned __int128 uint128;

/* Returned by value, so that `decimal(n).text` can be an argument of printf. */
struct number_text {
    char text[40];
};
struct number_text decimal(uint128 value);

#endif
