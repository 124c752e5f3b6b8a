/* Parses NBT, the binary tree format of Minecraft's files, in Java's or Bedrock's byte order. A
 * parsed document is one array of tags. They point into the file's bytes, which must outlive it. */
#ifndef VX_IMPORT_MINECRAFT_NBT_H
#define VX_IMPORT_MINECRAFT_NBT_H

#include "render/base/cursor.h"

typedef enum vx_nbt_type {
    VX_NBT_END,
    VX_NBT_BYTE,
    VX_NBT_SHORT,
    VX_NBT_INT,
    VX_NBT_LONG,
    VX_NBT_FLOAT,
    VX_NBT_DOUBLE,
    VX_NBT_BYTES,
    VX_NBT_STRING,
    VX_NBT_LIST,
    VX_NBT_COMPOUND,
    VX_NBT_INTS,
    VX_NBT_LONGS,
    VX_NBT_TYPES
} vx_nbt_type;

typedef enum vx_nbt_order { VX_NBT_JAVA, VX_NBT_BEDROCK } vx_nbt_order;

/* One tag. Its children follow it in the document's array. A list of numbers has no children, and
 * is read like an array. */
typedef struct vx_nbt {
    const uint8_t *name, *payload;
    uint32_t count; /* How many numbers, bytes of a string, or children it has. */
    uint32_t span;  /* The next sibling lies this many tags further on. */
    uint16_t name_size;
    uint8_t type;
    uint8_t element_type; /* This is set for a number, an array and a list of numbers. */
    uint8_t width;        /* The size of each integer in bytes, or 0 if it holds none. */
    bool big_endian;
} vx_nbt;

/* A zeroed document is empty. Parsing into it again reuses its memory. */
typedef struct vx_nbt_document {
    vx_nbt *tags; /* The first tag is the root, which is a compound. */
    size_t count, capacity;
    size_t size; /* How many of the bytes it took. More may follow. */
} vx_nbt_document;

/* Replaces the content of the document, which the caller frees whatever the result. */
vx_status vx_nbt_parse(vx_context *context, vx_bytes bytes, vx_nbt_order order,
                       vx_nbt_document *document);
void vx_nbt_document_free(vx_nbt_document *document);

typedef struct vx_nbt_key {
    const char *name;
    vx_nbt_type type;
} vx_nbt_key;

/* Returns true if `head` is the beginning of an NBT file whose root has any of the keys. */
bool vx_nbt_root_has(vx_bytes head, vx_nbt_order order, const vx_nbt_key *keys, size_t count);

/* All the functions below accept NULL for a tag that is absent. */

/* These return a member of a compound, or NULL. vx_nbt_get also requires it to have a type. */
const vx_nbt *vx_nbt_find(const vx_nbt *compound, const char *key);
const vx_nbt *vx_nbt_get(const vx_nbt *compound, const char *key, vx_nbt_type type);
/* Works like vx_nbt_get, but fails with VX_INVALID if the member is missing. */
vx_status vx_nbt_require(vx_context *context, const vx_nbt *compound, const char *key,
                         vx_nbt_type type, const vx_nbt **member);

/* Loops with `child` set to each child of a list or a compound. */
#define VX_NBT_EACH(child, parent)                                      \
    for (const vx_nbt *(child) = vx_nbt_first(parent); (child) != NULL; \
         (child) = vx_nbt_next(parent, child))

static inline const vx_nbt *vx_nbt_first(const vx_nbt *parent)
{
    return parent && parent->span > 1 ? parent + 1 : NULL;
}

static inline const vx_nbt *vx_nbt_next(const vx_nbt *parent, const vx_nbt *child)
{
    return child + child->span < parent + parent->span ? child + child->span : NULL;
}

/* Returns how many integers a tag holds. A single integer counts as one. */
static inline size_t vx_nbt_numbers(const vx_nbt *tag)
{
    return tag && tag->width ? tag->count : 0;
}

/* Returns one of those integers. `index` must be less than their number. */
int64_t vx_nbt_number_at(const vx_nbt *tag, size_t index);
/* Reads a tag that is a single integer of any width. Returns false for any other tag. */
bool vx_nbt_number(const vx_nbt *tag, int64_t *value);

/* Returns a hash of the bytes of a compound's member, with its name, or 0 if it is absent. */
uint64_t vx_nbt_hash(const vx_nbt *member);

/* Reads a list of three floats or doubles. Returns false for any other tag. */
bool vx_nbt_point(const vx_nbt *tag, double point[3]);

/* Returns the content of a string or a byte array. It is empty for any other tag. */
static inline vx_bytes vx_nbt_bytes(const vx_nbt *tag)
{
    bool has_bytes = tag && (tag->type == VX_NBT_STRING || tag->type == VX_NBT_BYTES);
    return has_bytes ? (vx_bytes){tag->payload, tag->count} : (vx_bytes){0};
}

static inline vx_bytes vx_nbt_name(const vx_nbt *tag)
{
    return (vx_bytes){tag->name, tag->name_size};
}

#endif
