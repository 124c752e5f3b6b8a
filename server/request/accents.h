/* Detects names that look the same but are written in different Unicode forms. "é" can be one
 * character (NFC), or "e" and a combining mark (NFD, common on macOS). Errors use this to explain
 * why two names differ, and forms use it to match file names. */
#ifndef VX_SERVER_REQUEST_ACCENTS_H
#define VX_SERVER_REQUEST_ACCENTS_H

#include <stdbool.h>

#define VX_ACCENT_ADVICE                                                                          \
    "an accent is either part of its letter (Unicode NFC) or a mark after it (NFD), and the two " \
    "do not match: copy the name from one place to the other"

bool vx_is_ascii(const char *text);

/* Whether the text contains a combining mark. */
bool vx_has_loose_accent(const char *text);

/* Whether two texts have different bytes, but are the same once both are normalised. */
bool vx_differ_in_accent_form(const char *a, const char *b);

#endif
