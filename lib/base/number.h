/* Populations take 128 bits, which printf cannot write. */
#ifndef BOARDTOOLS_BASE_NUMBER_H
#define BOARDTOOLS_BASE_NUMBER_H

#ifndef __SIZEOF_INT128__
#error "A 32-bit processor needs clang 16 or later, with -fforce-enable-int128."
#endif

__extension__ typedef unsigned __int128 uint128;

/* Returned by value, so that `decimal(n).text` can be an argument of printf. */
struct number_text {
    char text[40];
};
struct number_text decimal(uint128 value);

#endif
