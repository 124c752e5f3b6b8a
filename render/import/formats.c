/* Formats with a signature come first, and then those that are detected by their layout. */
#include "render/import/formats.h"

#include <string.h>
#include <strings.h>

extern const vx_format vx_format_bedrock;
extern const vx_format vx_format_binvox;
extern const vx_format vx_format_gox;
extern const vx_format vx_format_height_map;
extern const vx_format vx_format_linear;
extern const vx_format vx_format_litematic;
extern const vx_format vx_format_luanti;
extern const vx_format vx_format_mca;
extern const vx_format vx_format_mcstructure;
extern const vx_format vx_format_minecraft;
extern const vx_format vx_format_mts;
extern const vx_format vx_format_nbt;
extern const vx_format vx_format_npy;
extern const vx_format vx_format_qb;
extern const vx_format vx_format_schem;
extern const vx_format vx_format_schematic;
extern const vx_format vx_format_vox;

const vx_format *const vx_formats[] = {
    &vx_format_vox,
    &vx_format_gox,
    &vx_format_binvox,
    &vx_format_npy,
    &vx_format_height_map,
    &vx_format_mts,
    &vx_format_luanti,
    &vx_format_linear,
    &vx_format_bedrock,
    &vx_format_minecraft,
    /* These have no signature. */
    &vx_format_litematic,
    &vx_format_schem,
    &vx_format_schematic,
    &vx_format_nbt,
    &vx_format_mcstructure,
    &vx_format_mca,
    &vx_format_qb,
    NULL,
};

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
