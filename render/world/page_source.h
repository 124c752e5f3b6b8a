/* The interface between a paged world (paged.h) and the reader of one game's files.
 *
 * A column is 16 x 16 blocks at all heights, and a page is 32 x 32 columns, both on voxshot's axes.
 * A source lists its pages, fetches the stored bytes of a column, which are called its record, and
 * decodes a record. The paged world does the rest: it caches columns, tells from the hash of a
 * record whether a column has changed, tries torn columns again, and reports damage. */
#ifndef VX_WORLD_PAGE_SOURCE_H
#define VX_WORLD_PAGE_SOURCE_H

#include "render/base/buffer.h"
#include "render/world/chunk_list.h"

enum { VX_PAGE_SHIFT = 5, VX_PAGE_SIDE = 32, VX_PAGE_COLUMNS = VX_PAGE_SIDE * VX_PAGE_SIDE };

typedef struct vx_page {
    int32_t x, z;                   /* in pages */
    uint32_t columns[VX_PAGE_SIDE]; /* bit x of word z is set if that column may be stored */
    int32_t bottom, top;            /* in chunks, inclusive: where its blocks can lie */
    /* A cheap version, such as vx_files_stamp gives, taken before the page is listed. It must
     * change whenever any of the page's records does. 0 promises nothing. */
    uint64_t stamp;
} vx_page;

/* A zeroed list is empty. It grows with vx_reserve. */
typedef struct vx_page_list {
    vx_page *items;
    size_t count, capacity;
} vx_page_list;

/* One column to decode. */
typedef struct vx_column_job {
    vx_context *context;
    int32_t x, z; /* in columns */
    vx_bytes record;
    /* New materials go here, and then no other thread is decoding. While this is NULL, many may be,
     * and a block that was not met before must give VX_NOT_FOUND. See vx_block_cache_for. */
    vx_builder *builder;
    /* The decoder appends the column's chunks here, from the top down if it can. */
    vx_chunk_list *chunks;
    /* Asked just before the chunk at height `y` is decoded, which is skipped if it says false. */
    bool (*wants)(const struct vx_column_job *job, int32_t y);
    /* A source that `hashes_chunks` goes strictly from the top down, and first asks whether a chunk
     * lies far under the ground. If so, it gives a hash of the stored bytes of its blocks and
     * biomes, which stands for the chunk in the column's digest, whether it is decoded or not. */
    bool (*is_buried)(const struct vx_column_job *job, int32_t y);
    void (*note_buried)(const struct vx_column_job *job, int32_t y, uint64_t hash);
} vx_column_job;

typedef struct vx_page_source vx_page_source;

/* VX_INVALID from `open`, `fetch` or `decode` means that the column is torn or damaged. Its message
 * says how, and `name` says where. Any other failure ends the job. */
typedef struct vx_page_source_type {
    const char *part;     /* the game's word for what is stored, such as "chunk" */
    bool separate_chunks; /* coming back for the skipped chunks of a column costs little */
    bool hashes_chunks;   /* a column has a digest even if its buried chunks are skipped */

    /* Appends each page once, in any order, and decodes no blocks. It is called once, first. */
    vx_status (*list)(vx_context *context, vx_page_source *source, vx_page_list *pages);

    /* Makes a reader for some columns of a page as they are now. One thread uses a reader, with
     * this context, but many readers may be open. `close` is called unless `reader` stays NULL. */
    vx_status (*open)(vx_context *context, const vx_page_source *source, const vx_page *page,
                      void **reader);
    /* Appends all that decoding the column needs, and nothing if the column is not stored. */
    vx_status (*fetch)(vx_context *context, void *reader, int32_t x, int32_t z, vx_buffer *record);
    /* Does the same for some heights of a column, given as a box of chunks. May be NULL. */
    vx_status (*fetch_heights)(vx_context *context, void *reader, vx_box chunks, vx_buffer *record);
    void (*close)(void *reader);

    /* Decodes a record that is not empty. The result may depend on nothing but the record, the
     * column's place and the source's `settings`. */
    vx_status (*decode)(vx_page_source *source, const vx_column_job *job);

    /* Writes where a column is stored, such as "chunk (3, 4) of r.0.0.mca". */
    void (*name)(const vx_page_source *source, int32_t x, int32_t z, char *text, size_t size);
    /* Warns of what decoding has met so far, such as unknown blocks. */
    void (*warn)(vx_context *context, const vx_page_source *source);
} vx_page_source_type;

/* The first member of a reader's own struct. That is made with vx_new, whose `release` closes
 * it. */
struct vx_page_source {
    const vx_page_source_type *type;
    uint64_t settings; /* a hash of whatever else decides how records are decoded */
};

#endif
