#include "server/base/late/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void *required(void *found)
{
    if (found)
        return found;
    fprintf(stderr, "voxshot: %s: install that library\n", dlerror());
    _exit(127);
}

void *vx_late_load(const char *library)
{
    return required(dlopen(library, RTLD_LAZY));
}

vx_function vx_late_find(const char *library, const char *name, _Atomic vx_function *found)
{
    vx_function function = atomic_load(found);
    if (!function) {
        void *address = required(dlsym(vx_late_load(library), name));
        memcpy(&function, &address, sizeof function);
        atomic_store(found, function);
    }
    return function;
}
