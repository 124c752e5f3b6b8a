/* Reads a JSON object into a struct, by a table of vx_key rows. It refuses unknown, repeated,
 * missing and conflicting keys. For this folder only. */
#ifndef VX_SERVER_REQUEST_OBJECTS_H
#define VX_SERVER_REQUEST_OBJECTS_H

#include "server/request/values.h"

vx_read vx_read_object; /* the struct that `keys` describes */
vx_read vx_read_later;  /* cJSON *: the node itself, which the caller reads later */

vx_status vx_read_members(vx_reader *reader, cJSON *node, const vx_key *keys, void *object);

/* Some objects have variants, such as an edit's `op`, chosen by the table's first key.
 * vx_read_variant reads that choice, and vx_read_members_of then reads the keys that it allows. */
vx_status vx_read_variant(vx_reader *reader, cJSON *node, const vx_key *keys, int *variant);
vx_status vx_read_members_of(vx_reader *reader, cJSON *node, const vx_key *keys, int variant,
                             void *object);

/* Checks that the node is an object whose keys, which the user chooses, all differ. */
vx_status vx_expect_map(vx_reader *reader, cJSON *node);

#endif
