/* Libraries that are loaded when first called. With their own dependencies (GnuTLS, libxml2, ICU)
 * they take longer to load than a frame takes to draw, and most commands never call them.
 *
 * The files beside this one define the library's functions under their usual names, so callers
 * include its header and notice nothing. A function that is missing there makes the linker take
 * the library after all. Any thread may call these. */
#ifndef VX_SERVER_BASE_LATE_LIBRARY_H
#define VX_SERVER_BASE_LATE_LIBRARY_H

#include <stdatomic.h>

#define VX_LIBARCHIVE "libarchive.so.13"
#define VX_LIBMICROHTTPD "libmicrohttpd.so.12"

typedef void (*vx_function)(void);

/* Both end the process with status 127 if the library is missing, as the system's loader would. */
void *vx_late_load(const char *library);
vx_function vx_late_find(const char *library, const char *name, _Atomic vx_function *found);

/* Defines `name`, to call the function of that name in the library that LIBRARY names. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): `arguments` brings its own
#define VX_LATE_BODY(name, prefix, arguments)                                  \
    {                                                                          \
        static _Atomic vx_function found;                                      \
        prefix ((__typeof__(name) *)vx_late_find(LIBRARY, #name, &found)) arguments; \
    }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
#define VX_LATE(type, name, parameters, arguments) \
    type name parameters VX_LATE_BODY(name, return, arguments)
#define VX_LATE_VOID(name, parameters, arguments) \
    void name parameters VX_LATE_BODY(name, (void), arguments)

#endif
