/* Builds files such as web pages and the API's description into the binary, so that it needs no
 * file beside it. */
#ifndef VX_SERVER_BASE_EMBED_H
#define VX_SERVER_BASE_EMBED_H

#include "render/base/buffer.h"

/* Use it at file scope. It defines `static vx_bytes name(void)`, which returns the file's content,
 * followed by a NUL. `path` is a literal, relative to the project's root. List it in
 * server/embedded.mk too, so that a change rebuilds the object. */
#define VX_EMBED(name, path)                                                                 \
    __asm__(".pushsection .rodata\n" #name "_start:\n.incbin \"" path "\"\n" #name "_end:\n" \
            ".byte 0\n.popsection");                                                         \
    extern const uint8_t name##_start[] __attribute__((visibility("hidden")));               \
    extern const uint8_t name##_end[] __attribute__((visibility("hidden")));                 \
    static vx_bytes name(void)                                                               \
    {                                                                                        \
        return (vx_bytes){name##_start, (uintptr_t)name##_end - (uintptr_t)name##_start};    \
    }

#endif
