/* Reads single JSON values and lists into C values, with checks of their type and range. A vx_key
 * is one row of a table that describes an object's keys. The comment beside each vx_read gives the
 * type that it fills. For this folder only. */
#ifndef VX_SERVER_REQUEST_VALUES_H
#define VX_SERVER_REQUEST_VALUES_H

#include "server/base/text.h"
#include "server/request/errors.h"

typedef struct vx_key vx_key;

/* Reads `node` into `value`, within the limits that `key` sets. */
typedef vx_status vx_read(vx_reader *reader, cJSON *node, const vx_key *key, void *value);

/* One key of an object. A table has at most 64 rows, and then a zeroed one. */
struct vx_key {
    const char *name;
    vx_read *read;
    size_t offset;            /* where the value goes in the object's struct */
    double min, max;          /* the range of each number; if both are 0, within VX_FARTHEST */
    const char *const *names; /* the words of a choice, followed by NULL */
    const vx_key *keys;       /* an object's table, or the one row for a list's items */
    size_t count;             /* a tuple's length, or a list's greatest (0 for any) */
    size_t size;              /* bytes of each item */
    size_t given;             /* VX_GIVEN of a bool to set if the key is present */
    unsigned conflicts;       /* two keys that share a bit exclude each other */
    /* the variants that allow it (0 for all), and those that require it */
    unsigned only, needed;
    bool above_min; /* `min` itself is out of range */
};

#define VX_GIVEN(type, member) (offsetof(type, member) + 1)
#define VX_VARIANT(index) (1u << (index))
#define VX_ALWAYS (~0u)
/* The default limit of a number. It is far beyond any voxel, yet products of a few such numbers
 * stay finite. */
#define VX_FARTHEST 1e15
/* The range for values that may be of any size, such as angles. */
#define VX_ANY_SIZE .min = -1e300, .max = 1e300

vx_read vx_read_real;   /* double */
vx_read vx_read_float;  /* float */
vx_read vx_read_int32;  /* int32_t, or a uint32_t up to INT32_MAX */
vx_read vx_read_int64;  /* int64_t */
vx_read vx_read_bool;   /* bool */
vx_read vx_read_text;   /* const char *, borrowed from the tree */
vx_read vx_read_choice; /* an enum: the index in `names` */
vx_read vx_read_color;  /* vx_color */
vx_read vx_read_reals;  /* double[count] */
vx_read vx_read_int32s; /* int32_t[count] */
vx_read vx_read_tuple;  /* `count` values of `size` bytes */
vx_read vx_read_list;   /* vx_list of values of `size` bytes, which start zeroed */
/* Checks that the node is a list. Text from a flag or a query is split at its commas. */
vx_status vx_expect_list(vx_reader *reader, cJSON *node);

/* Whether the node is a number. Text from a flag or a query is converted if it spells one. */
bool vx_is_number(cJSON *node);
/* Returns the node's string, or NULL if it is of another type. */
const char *vx_text_of(cJSON *node);

#define VX_COLOR_FORMS "a colour: #rgb, #rrggbb, #rrggbbaa or a CSS name (in a URL, # is %23)"
/* Returns false if `text` is NULL or is not a colour. */
bool vx_parse_color(const char *text, vx_color *color);

#endif
