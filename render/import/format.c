#include "render/import/format.h"

#include <string.h>
#include <strings.h>

const vx_format *vx_format_of_content(vx_bytes head)
{
    for (const vx_format *const *format = vx_formats; *format && head.size > 0; format++)
        if ((*format)->recognizes && (*format)->recognizes(head))
            return *format;
    return NULL;
}

const vx_format *vx_format_of_folder(const vx_files *files)
{
    for (const vx_format *const *format = vx_formats; *format; format++)
        if ((*format)->recognizes_folder && (*format)->recognizes_folder(files))
            return *format;
    return NULL;
}

const vx_format *vx_format_of_named_folder(const vx_files *files)
{
    const vx_format *found = vx_format_of_folder(files);
    for (const vx_format *const *format = vx_formats; *format && !found; format++)
        if ((*format)->resembles_folder && (*format)->resembles_folder(files))
            found = *format;
    return found;
}

const vx_format *vx_format_of_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (const vx_format *const *format = vx_formats; *format && extension; format++)
        for (size_t i = 0; i < VX_COUNT((*format)->extensions) && (*format)->extensions[i]; i++)
            if (strcasecmp(extension, (*format)->extensions[i]) == 0)
                return *format;
    return NULL;
}
