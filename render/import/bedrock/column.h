/* Decodes the record of one Bedrock Edition chunk (keys.h) into voxshot's chunks, in every form
 * that the game has had since it keeps its worlds in LevelDB. */
#ifndef VX_IMPORT_BEDROCK_COLUMN_H
#define VX_IMPORT_BEDROCK_COLUMN_H

#include "render/import/bedrock/keys.h"
#include "render/import/bedrock/old_blocks.h"
#include "render/world/page_source.h"

enum { VX_BEDROCK_OLD_TERRAIN_SUBCHUNKS = 8 };

vx_status vx_bedrock_column_decode(const vx_column_job *job, const vx_bedrock_caches *caches,
                                   vx_dimension_kind dimension);

/* Returns true if a subchunk's palette has nothing but air. It unpacks nothing. */
bool vx_bedrock_is_only_air(vx_bytes subchunk);

#endif
