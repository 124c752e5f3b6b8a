/* Files built into the program: pages, scripts and the API's description. */
#ifndef VX_SERVER_BASE_EMBED_H
#define VX_SERVER_BASE_EMBED_H

#include "render/base/buffer.h"

/* At file scope, defines `static vx_bytes name(void)`. A NUL follows the bytes. `path` is a
 * literal, from the project's root; name it as a prerequisite of the object in server/embedded.mk.
 */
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
