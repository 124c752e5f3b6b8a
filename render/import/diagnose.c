#include "render/import/diagnose.h"

#include <stdio.h>
#include <strings.h>

#include "render/base/cursor.h"
#include "render/import/formats.h"

#define OTHER_ARCHIVE "this is packed with neither gzip nor zip: unpack it first"
#define WEB_PAGE \
    "this is an HTML page, not a voxel file: download the file itself, by its raw or direct link"
#define LUANTI_SETTINGS "this is a Luanti world's world.mt, which holds no blocks: give its folder"
#define MESH "this is a triangle mesh, not a voxel file: voxelise it first"

/* How other kinds of file start. Letter case and leading white space are ignored. */
static const struct {
    const char *start, *description;
} lookalikes[] = {
    {VX_LFS_POINTER, "this is a Git LFS pointer, not the file that it stands for: "
                     "fetch that with `git lfs pull`"},
    {"<!doctype html", WEB_PAGE},
    {"<html", WEB_PAGE},
    {"{", "this is JSON, not a voxel file: give a request by itself, and unpacked"},
    {"gameid =", LUANTI_SETTINGS},
    {"enable_damage =", LUANTI_SETTINGS},
    {"Rar!", OTHER_ARCHIVE},
    {"7z\xbc\xaf", OTHER_ARCHIVE},
    {"\3757zXZ", OTHER_ARCHIVE},
    {"BZh", OTHER_ARCHIVE},
    {"\x28\xb5\x2f\xfd", OTHER_ARCHIVE},
    {"glTF", MESH},
    {"Kaydara FBX", MESH},
    {"QBCL", "this is a Qubicle project: export it from Qubicle as .qb"},
    {"QB 2", "this is a Qubicle .qbt file: export it from Qubicle as .qb"},
    {"\xff\xd8\xff", "this is a JPEG picture: save a height map as PNG"},
};

vx_status vx_refuse_format(vx_context *context, const char *what)
{
    char list[sizeof context->error.detail] = "";
    for (const vx_format *const *format = vx_formats; *format; format++) {
        for (size_t i = 0; i < VX_COUNT((*format)->extensions) && (*format)->extensions[i]; i++) {
            size_t length = strlen(list);
            snprintf(list + length, sizeof list - length, "%s, ", (*format)->extensions[i]);
        }
    }
    return vx_fail(context, VX_UNKNOWN_FORMAT,
                   "%s. voxshot reads %sand Minecraft and Luanti world folders, also gzipped or "
                   "zipped",
                   what, list);
}

/* The format has no signature. It is three sizes, a byte for each cell, and a palette. */
bool vx_is_slab6(vx_bytes file)
{
    enum { MAX_SIDE = 4096, PALETTE_SIZE = 768 };
    vx_cursor cursor = {.bytes = file};
    uint64_t cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t side = vx_cursor_u32(&cursor);
        cells *= side <= MAX_SIDE ? side : 0;
    }
    return cells > 0 && vx_cursor_left(&cursor) == cells + PALETTE_SIZE;
}

/* Bedrock's has a version and the length of the rest before its NBT. */
static bool is_level_file(vx_bytes file)
{
    static const char java[] = "\n\0\0\n\0\4Data", bedrock[] = "\n\0\0";
    enum { HEADER_SIZE = 8 };
    if (file.size <= HEADER_SIZE + sizeof bedrock - 1)
        return false;
    return memcmp(file.data, java, sizeof java - 1) == 0 ||
           (vx_load_number(file.data + 4, 4, false) == file.size - HEADER_SIZE &&
            memcmp(file.data + HEADER_SIZE, bedrock, sizeof bedrock - 1) == 0);
}

const char *vx_describe_unknown(vx_bytes bytes)
{
    if (vx_is_slab6(bytes))
        return "this is a Slab6 or Voxlap .vox file, which is another format than MagicaVoxel's: "
               "open it in MagicaVoxel and save it again";
    if (is_level_file(bytes))
        return "this is a Minecraft world's level.dat, which holds no blocks: give its folder";
    bytes = vx_without_mark(bytes);
    size_t at = 0;
    while (at < bytes.size && bytes.data[at] && strchr(" \t\r\n", bytes.data[at]))
        at++;
    if (at == bytes.size)
        return "the file is empty";
    for (size_t i = 0; i < VX_COUNT(lookalikes); i++) {
        size_t length = strlen(lookalikes[i].start);
        if (length <= bytes.size - at &&
            strncasecmp((const char *)bytes.data + at, lookalikes[i].start, length) == 0)
            return lookalikes[i].description;
    }
    return "this is not a voxel file of a known format";
}

bool vx_looks_mangled(vx_bytes bytes)
{
    bool binary = vx_format_of_content(bytes) != NULL;
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = bytes.data[i];
        if (byte == '\0' || byte == '\n' || byte == '\r')
            return false;
        binary = binary || (byte < ' ' && byte != '\t');
    }
    return binary;
}
