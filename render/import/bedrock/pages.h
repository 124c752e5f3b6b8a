/* Finds which chunks a Bedrock Edition world has. Its keys are not sorted by place, so that takes
 * one pass over the whole database, but no block is decoded. */
#ifndef VX_IMPORT_BEDROCK_PAGES_H
#define VX_IMPORT_BEDROCK_PAGES_H

#include "render/import/leveldb/leveldb.h"
#include "render/world/page_source.h"

/* The pages of one dimension. Their stamps are hashes of what they hold. */
typedef struct vx_bedrock_pages {
    vx_page_list finished; /* with only the chunks that the game has finished */
    vx_page_list all;
} vx_bedrock_pages;

/* Fills zeroed lists, by dimension. The caller frees their items whatever the result. */
vx_status vx_bedrock_find_pages(vx_context *context, const vx_leveldb *database, vx_damage *damage,
                                vx_bedrock_pages pages[VX_END + 1]);

#endif
