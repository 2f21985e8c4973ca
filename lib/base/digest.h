/* SHA-256 and MD5 of a text. Catagolue makes its soups and some of its codes with them. */
#ifndef BOARDTOOLS_BASE_DIGEST_H
#define BOARDTOOLS_BASE_DIGEST_H

#include <stdint.h>

struct bt_sha256 {
    uint8_t bytes[32];
};
struct bt_sha256 bt_sha256(const char *text);

struct bt_md5 {
    char hex[33];
};
struct bt_md5 bt_md5(const char *text);

#endif
