/* How a call ends. The words that go with a failure are in the context's vx_error. */
#ifndef VX_BASE_STATUS_H
#define VX_BASE_STATUS_H

typedef enum vx_status {
    VX_OK,
    VX_SYNTAX,         /* text that cannot be parsed */
    VX_FORBIDDEN,      /* a path that may not be read */
    VX_NOT_FOUND,      /* no such file or world */
    VX_TOO_LARGE,      /* past a stated limit */
    VX_NO_MEMORY,      /* past the budget; may succeed with less running beside it */
    VX_UNKNOWN_FORMAT, /* no voxel file */
    VX_OTHER_DATABASE, /* a sound database, but of something else than a world */
    VX_INVALID,        /* a wrong value or a damaged file */
    VX_DEADLINE,       /* ran out of time */
    VX_CANCELLED,      /* nobody waits for the result any more */
    VX_NO_SPACE,       /* the disk or its quota is full */
    VX_IO,             /* any other fault of the system */
} vx_status;

typedef struct vx_error {
    vx_status status;
    char detail[768];  /* the cause and the cure; may quote the user's bytes, so escape it */
    char pointer[256]; /* JSON pointer of the value at fault, or empty */
} vx_error;

/* Returns from the calling function unless `call` gives VX_OK. */
#define VX_TRY(call)                     \
    do {                                 \
        vx_status tried_status = (call); \
        if (tried_status != VX_OK)       \
            return tried_status;         \
    } while (0)

#define VX_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define VX_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))

#endif
