#include "render/import/games/damage.h"

#include <stdarg.h>
#include <stdio.h>

void vx_damage_add(vx_damage *damage, const char *format, ...)
{
    if (damage->count++ > 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(damage->first, sizeof damage->first, format, arguments);
    va_end(arguments);
}

vx_status vx_damage_report(vx_context *context, const vx_damage *damage, const char *part,
                           bool read_any)
{
    if (damage->count > 0 && !read_any)
        return vx_fail(context, VX_INVALID, "none of its %ss is whole. The first is %s", part,
                       damage->first);
    if (damage->count == 1)
        vx_warn(context, "a damaged %s is left out: %s", part, damage->first);
    else if (damage->count > 1)
        vx_warn(context, "%zu damaged %ss are left out. The first is %s", damage->count, part,
                damage->first);
    return VX_OK;
}
