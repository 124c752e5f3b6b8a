/* The keys under which Bedrock Edition stores the parts of a chunk, and the record into which this
 * reader gathers those parts. */
#ifndef VX_IMPORT_BEDROCK_KEYS_H
#define VX_IMPORT_BEDROCK_KEYS_H

#include "render/base/cursor.h"
#include "render/world/facts.h"

/* The parts that matter to a picture. */
typedef enum vx_bedrock_tag {
    VX_BEDROCK_BIOMES = 43,
    VX_BEDROCK_FLAT_BIOMES = 45, /* before 1.18 */
    VX_BEDROCK_SUBCHUNK = 47,
    VX_BEDROCK_OLD_TERRAIN = 48, /* before 1.0 */
    VX_BEDROCK_PROGRESS = 54,    /* how far the game has generated the chunk */
} vx_bedrock_tag;

typedef struct vx_bedrock_key {
    int32_t x, z;
    vx_dimension_kind dimension;
    vx_bedrock_tag tag;
    int32_t y; /* of a subchunk */
} vx_bedrock_key;

enum { VX_BEDROCK_PREFIX_SIZE = 12 };

/* Returns false for any key but that of a part that matters. */
bool vx_bedrock_key_read(vx_bytes bytes, vx_bedrock_key *key);

/* Returns the start that all keys of one chunk share, which is written to `room`. In the overworld,
 * the keys of the other dimensions' chunks at that place share it too. */
vx_bytes vx_bedrock_key_prefix(const vx_bedrock_key *key, uint8_t room[VX_BEDROCK_PREFIX_SIZE]);

/* Returns true for a part that says that the game has not finished its chunk. */
bool vx_bedrock_is_unfinished(const vx_bedrock_key *key, vx_bytes value);

/* A record is a sequence of parts, each with its tag and its y. */
vx_status vx_bedrock_record_add(vx_context *context, vx_buffer *record, const vx_bedrock_key *key,
                                vx_bytes value);
/* Reads the next part, and sets the key's tag and y. */
vx_bytes vx_bedrock_record_next(vx_cursor *record, vx_bedrock_key *key);

#endif
