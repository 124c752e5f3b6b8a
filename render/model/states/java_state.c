#include "render/model/states/java_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void vx_java_block_add(vx_java_block *java, const char *format, ...)
{
    size_t used = strlen(java->state);
    if (used > 0 && java->state[used - 1] != ',' && used + 1 < sizeof java->state)
        java->state[used++] = ',';
    va_list values;
    va_start(values, format);
    vsnprintf(java->state + used, sizeof java->state - used, format, values);
    va_end(values);
}
