#include "server/request/reader.h"

#include "render/base/memory.h"

static void clean_up(struct vx_cleanup cleanup)
{
    if (cleanup.counted)
        vx_drop(cleanup.object);
    else
        vx_free(cleanup.object);
}

vx_status vx_reader_adopt(vx_reader *reader, const void *object, bool counted)
{
    vx_cleanup_list *cleanups = &reader->cleanups;
    struct vx_cleanup cleanup = {(void *)object, counted};
    vx_status status = vx_reserve(reader->context, &cleanups->items, &cleanups->capacity,
                                  cleanups->count + 1, sizeof cleanup);
    if (status == VX_OK)
        cleanups->items[cleanups->count++] = cleanup;
    else
        clean_up(cleanup);
    return status;
}

void *vx_reader_alloc(vx_reader *reader, size_t count, size_t size)
{
    void *block = vx_alloc_zeroed(reader->context, count, size);
    return block && vx_reader_adopt(reader, block, false) == VX_OK ? block : NULL;
}

void vx_cleanup_list_free(vx_cleanup_list *cleanups)
{
    for (size_t i = 0; i < cleanups->count; i++)
        clean_up(cleanups->items[i]);
    vx_free(cleanups->items);
    *cleanups = (vx_cleanup_list){0};
}
