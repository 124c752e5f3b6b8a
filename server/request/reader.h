/* Reads a document's values into structs, by tables in which each key is declared once.
 *
 * The parts of a scene are gone through twice by the same code: when the request is read, to check
 * them, and when it is run, to load their files and look up their materials. Only the first pass
 * changes the tree: a value from a query or a flag is cJSON_Raw text until its key gives it a
 * type. For this folder only. */
#ifndef VX_SERVER_REQUEST_READER_H
#define VX_SERVER_REQUEST_READER_H

#include <cJSON.h>

#include "render/world/builder.h"
#include "server/base/nearest.h"
#include "server/base/text.h"
#include "server/request/plan.h"

enum { VX_REMEMBERED_MODELS = 32 };

typedef struct vx_reader {
    vx_context *context;
    const vx_request *request;
    bool loading;          /* the second pass */
    vx_builder *builder;   /* where materials are looked up while edits are loaded */
    const vx_world *world; /* and while actors and the overlay are */
    vx_holdings holdings;  /* all that the values read point to, apart from the tree */
    struct {
        const cJSON *node;
        const vx_world *world;
    } models[VX_REMEMBERED_MODELS]; /* a forest of one tree loads it once */
    size_t model_count;
    vx_file_frame *file_frame; /* If set, it replaces `scene.world.frame`. */
} vx_reader;

typedef struct vx_key vx_key;

/* Fills `value`, which is of the type that the function names. */
typedef vx_status vx_read(vx_reader *reader, cJSON *node, const vx_key *key, void *value);

/* A table ends with a zeroed row, and has at most 64 others. */
struct vx_key {
    const char *name;
    vx_read *read;
    size_t offset;            /* of the value in the object's struct */
    double min, max;          /* of a number, or of each number of a list; both 0: VX_FARTHEST */
    const char *const *names; /* of a choice; ends with NULL */
    const vx_key *keys;       /* of an object; or the one row that reads the items of a list */
    size_t count;             /* of a tuple's items, or the most that a list may have (0: any) */
    size_t size;              /* of an item's value */
    size_t given;             /* VX_GIVEN: a bool to set where the key is present */
    unsigned rivals;          /* two keys that share a bit contradict each other */
    unsigned only, needed;    /* the variants that take it (0: all), and those that must have it */
    bool above_min;           /* `min` itself is out of range */
};

#define VX_GIVEN(type, member) (offsetof(type, member) + 1)
#define VX_VARIANT(index) (1u << (index))
#define VX_ALWAYS (~0u)
/* Far past every voxel, and small enough that products of a few such numbers stay finite. */
#define VX_FARTHEST 1e15
/* The range of what is exact at any size, such as an angle. */
#define VX_ANY_SIZE .min = -1e300, .max = 1e300

vx_read vx_read_real;   /* double */
vx_read vx_read_float;  /* float */
vx_read vx_read_int32;  /* int32_t, or a uint32_t up to INT32_MAX */
vx_read vx_read_int64;  /* int64_t */
vx_read vx_read_bool;   /* bool */
vx_read vx_read_text;   /* const char *, borrowed from the tree */
vx_read vx_read_choice; /* an enum: the place in `names` */
vx_read vx_read_color;  /* vx_color */
vx_read vx_read_reals;  /* double[count] */
vx_read vx_read_int32s; /* int32_t[count] */
vx_read vx_read_tuple;  /* `count` values of `size` bytes */
vx_read vx_read_list;   /* vx_list of values of `size` bytes, which start zeroed */
vx_read vx_read_object; /* the struct that `keys` describes */
vx_read vx_read_later;  /* cJSON *: the node, for the caller to read */

vx_status vx_read_members(vx_reader *reader, cJSON *node, const vx_key *keys, void *object);

/* For an object whose first key is a choice that decides which others it takes: the choice,
 * and then the whole object. */
vx_status vx_read_variant(vx_reader *reader, cJSON *node, const vx_key *keys, int *variant);
vx_status vx_read_members_of(vx_reader *reader, cJSON *node, const vx_key *keys, int variant,
                             void *object);

/* Checks that the node is a list, or an object whose keys are the user's own and all differ. */
vx_status vx_expect_list(vx_reader *reader, cJSON *node);
vx_status vx_expect_map(vx_reader *reader, cJSON *node);

/* Whether the node is a number, or was typed as one. */
bool vx_is_number(cJSON *node);
/* The node's text, or NULL. */
const char *vx_text_of(cJSON *node);

#define VX_COLOR_FORMS "a colour: #rgb, #rrggbb or #rrggbbaa (in a URL, # is %23)"
/* `text` may be NULL. */
bool vx_parse_color(const char *text, vx_color *color);

/* Gives a failure the node's pointer, unless it has one. Returns `status`. */
vx_status vx_blame(vx_reader *reader, const cJSON *node, vx_status status);

#define vx_reject(reader, node, ...)                              \
    (vx_record_error((reader)->context, VX_INVALID, __VA_ARGS__), \
     vx_blame(reader, node, VX_INVALID), VX_INVALID)

/* "KEY must be WANTED, not WHAT IT IS". */
void vx_record_mismatch(vx_reader *reader, const cJSON *node, const char *wanted);
#define vx_mismatch(reader, node, wanted) (vx_record_mismatch(reader, node, wanted), VX_INVALID)

/* What to say of a word that is none of those offered. Start from {.nearest.typed = word}. */
typedef struct vx_advice {
    vx_nearest nearest;
    const char *twin; /* borrowed: the word itself, with its accents in another form; or NULL */
    char choices[512];
} vx_advice;

void vx_advice_offer(vx_advice *advice, const char *candidate);
void vx_record_unknown(vx_reader *reader, const cJSON *node, const char *what,
                       const vx_advice *advice);
#define vx_unknown(reader, node, what, advice) \
    (vx_record_unknown(reader, node, what, advice), VX_INVALID)

/* Zeroed memory that the reader holds. NULL is VX_NO_MEMORY. */
void *vx_hold_new(vx_reader *reader, size_t count, size_t size);
/* Takes over a block, or a reference if `counted`; on failure too. */
vx_status vx_hold(vx_reader *reader, const void *object, bool counted);

#endif
