/* Unicode writes "é" as one character (NFC) or as "e" and a mark (NFD, as macOS often does). Names
 * are compared byte by byte, so two that look the same may differ: these let an error say so. */
#ifndef VX_SERVER_REQUEST_ACCENTS_H
#define VX_SERVER_REQUEST_ACCENTS_H

#include <stdbool.h>

#define VX_ACCENT_ADVICE                                                                          \
    "an accent is either part of its letter (Unicode NFC) or a mark after it (NFD), and the two " \
    "do not match: copy the name from one place to the other"

bool vx_is_ascii(const char *text);

/* Whether a text has a mark that belongs to the character before it. */
bool vx_has_loose_accent(const char *text);

/* Whether two texts have different bytes, but are the same once both are normalised. */
bool vx_differ_in_accent_form(const char *a, const char *b);

#endif
