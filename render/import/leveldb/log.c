#include "render/import/leveldb/log.h"

#include "render/import/leveldb/coding.h"

enum { BLOCK_SIZE = 32768, LENGTH_AT = 4, TYPE_AT = 6, HEADER_SIZE = 7 };
enum { WHOLE = 1, FIRST, MIDDLE, LAST };

typedef struct log_reader {
    uint8_t *data;
    size_t start, end; /* the record that is being joined; it lies before what is still unread */
    bool joining, lost_any;
    vx_log_visitor *visit;
    void *argument;
    bool has_gap;
} log_reader;

static vx_status add_fragment(log_reader *reader, unsigned type, vx_bytes fragment)
{
    if (type == WHOLE || type == FIRST) {
        reader->start = reader->end;
    } else if (!reader->joining) {
        reader->lost_any = true;
        return VX_OK;
    }
    memmove(reader->data + reader->end, fragment.data, fragment.size);
    reader->end += fragment.size;
    reader->joining = type == FIRST || type == MIDDLE;
    if (reader->joining)
        return VX_OK;
    reader->has_gap |= reader->lost_any;
    return reader->visit(reader->argument,
                         (vx_bytes){reader->data + reader->start, reader->end - reader->start});
}

static vx_status read_block(log_reader *reader, size_t at, size_t end)
{
    while (end - at >= HEADER_SIZE) {
        const uint8_t *header = reader->data + at;
        size_t length = vx_load_number(header + LENGTH_AT, 2, false);
        unsigned type = header[TYPE_AT];
        if (type == 0 && length == 0) /* Some platforms pad the file with zeros. */
            break;
        if (type < WHOLE || type > LAST || length > end - at - HEADER_SIZE ||
            vx_load_number(header, 4, false) !=
                vx_leveldb_checksum((vx_bytes){header + TYPE_AT, 1 + length})) {
            reader->lost_any = true;
            reader->joining = false;
            break;
        }
        VX_TRY(add_fragment(reader, type, (vx_bytes){header + HEADER_SIZE, length}));
        at += HEADER_SIZE + length;
    }
    return VX_OK;
}

vx_status vx_log_read(vx_context *context, vx_buffer *file, vx_log_visitor *visit, void *argument,
                      bool *has_gap)
{
    log_reader reader = {.data = file->data, .visit = visit, .argument = argument};
    for (size_t at = 0; at < file->size; at += BLOCK_SIZE) {
        VX_TRY(vx_poll(context));
        VX_TRY(
            read_block(&reader, at, file->size - at < BLOCK_SIZE ? file->size : at + BLOCK_SIZE));
    }
    *has_gap = reader.has_gap;
    return VX_OK;
}
