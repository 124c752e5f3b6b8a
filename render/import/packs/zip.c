#include "render/import/packs/zip.h"

#include <libdeflate.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"

enum {
    END_SIZE = 22,
    LOCATOR_SIZE = 20,
    LONG_END_SIZE = 56,
    ENTRY_SIZE = 46,
    LOCAL_HEADER_SIZE = 30,
    STORED = 0,
    DEFLATED = 8,
    ENCRYPTED = 0xffff, /* not a method of the format: it stands for the flag */
    ZIP64_FIELD = 1
};

static uint64_t number_at(const uint8_t *record, size_t at, size_t size)
{
    return vx_load_number(record + at, size, false);
}

/* Returns the record at an offset if it fits and has this signature, and otherwise NULL. */
static const uint8_t *record_at(vx_bytes zip, uint64_t offset, size_t size, const char *signature)
{
    if (offset > zip.size || size > zip.size - offset)
        return NULL;
    return memcmp(zip.data + offset, signature, 4) == 0 ? zip.data + offset : NULL;
}

static vx_status refuse_damage(vx_context *context, const char *what)
{
    return vx_fail(context, VX_INVALID, "the zip's %s is damaged or cut off: copy the file again",
                   what);
}

vx_status vx_zip_directory(vx_context *context, vx_bytes zip, vx_bytes *directory)
{
    const uint8_t *end = NULL;
    for (size_t back = END_SIZE; !end && back <= zip.size && back <= END_SIZE + UINT16_MAX; back++)
        end = record_at(zip, zip.size - back, END_SIZE, "PK\5\6");
    if (!end)
        return refuse_damage(context, "directory");
    uint64_t size = number_at(end, 12, 4), offset = number_at(end, 16, 4);
    const uint8_t *locator =
        record_at(zip, (uint64_t)(end - zip.data) - LOCATOR_SIZE, LOCATOR_SIZE, "PK\6\7");
    const uint8_t *long_end =
        locator ? record_at(zip, number_at(locator, 8, 8), LONG_END_SIZE, "PK\6\6") : NULL;
    if (long_end) {
        size = number_at(long_end, 40, 8);
        offset = number_at(long_end, 48, 8);
    }
    if (offset > zip.size || size > zip.size - offset)
        return refuse_damage(context, "directory");
    *directory = (vx_bytes){zip.data + offset, (size_t)size};
    return VX_OK;
}

/* A number that does not fit its 32 bits lies in an extra field. */
static void read_long_numbers(vx_bytes extra, vx_pack_file *file)
{
    uint64_t *const numbers[] = {&file->size, &file->packed_size, &file->offset};
    vx_cursor fields = {.bytes = extra};
    while (vx_cursor_left(&fields) >= 4 && fields.status == VX_OK) {
        unsigned type = vx_cursor_u16(&fields);
        vx_cursor field = {.bytes = vx_cursor_take(&fields, vx_cursor_u16(&fields), 1)};
        for (size_t i = 0; type == ZIP64_FIELD && i < VX_COUNT(numbers); i++)
            if (*numbers[i] == UINT32_MAX)
                *numbers[i] = vx_cursor_number(&field, 8);
    }
}

vx_status vx_zip_next(vx_context *context, vx_bytes *directory, vx_pack_file *file, vx_bytes *name)
{
    const uint8_t *entry = record_at(*directory, 0, ENTRY_SIZE, "PK\1\2");
    if (!entry)
        return refuse_damage(context, "directory");
    const size_t name_size = number_at(entry, 28, 2), extra_size = number_at(entry, 30, 2);
    const size_t size = ENTRY_SIZE + name_size + extra_size + number_at(entry, 32, 2);
    if (size > directory->size)
        return refuse_damage(context, "directory");
    *file = (vx_pack_file){.method = number_at(entry, 8, 2) & 1 ? ENCRYPTED
                                                                : (uint16_t)number_at(entry, 10, 2),
                           .crc = (uint32_t)number_at(entry, 16, 4),
                           .packed_size = number_at(entry, 20, 4),
                           .size = number_at(entry, 24, 4),
                           .offset = number_at(entry, 42, 4)};
    *name = (vx_bytes){entry + ENTRY_SIZE, name_size};
    read_long_numbers((vx_bytes){name->data + name_size, extra_size}, file);
    *directory = (vx_bytes){entry + size, directory->size - size};
    return VX_OK;
}

/* The directory states the size, so the data can never unpack to more than that. */
static vx_status inflate_exactly(vx_context *context, vx_bytes packed, uint8_t *out, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return vx_fail_for_malloc(context);
    enum libdeflate_result result =
        libdeflate_deflate_decompress(inflater, packed.data, packed.size, out, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS ? VX_OK : refuse_damage(context, "data");
}

vx_status vx_zip_read(vx_context *context, vx_bytes zip, const vx_pack_file *file, vx_buffer *into)
{
    if (file->method != STORED && file->method != DEFLATED)
        return vx_fail(context, VX_INVALID,
                       "it is encrypted or packed in a rare way: zip the pack again, with deflate");
    const uint8_t *header = record_at(zip, file->offset, LOCAL_HEADER_SIZE, "PK\3\4");
    uint64_t start = header ? file->offset + LOCAL_HEADER_SIZE + number_at(header, 26, 2) +
                                  number_at(header, 28, 2)
                            : UINT64_MAX;
    if (start > zip.size || file->packed_size > zip.size - start ||
        (file->method == STORED && file->packed_size != file->size))
        return refuse_damage(context, "data");
    const vx_bytes packed = {zip.data + start, (size_t)file->packed_size};
    const size_t size = (size_t)file->size;
    uint8_t *out = vx_buffer_extend(context, into, size);
    if (!out)
        return VX_NO_MEMORY;
    if (file->method == STORED)
        memcpy(out, packed.data, size);
    else
        VX_TRY(inflate_exactly(context, packed, out, size));
    return libdeflate_crc32(0, out, size) == file->crc ? VX_OK : refuse_damage(context, "data");
}
