/* The result codes of all functions that can fail. The message that goes with a failure is a
 * vx_error in the context. */
#ifndef VX_BASE_STATUS_H
#define VX_BASE_STATUS_H

typedef enum vx_status {
    VX_OK,
    VX_SYNTAX,         /* text that cannot be parsed */
    VX_FORBIDDEN,      /* a path that may not be read */
    VX_NOT_FOUND,      /* no such file or world */
    VX_TOO_LARGE,      /* past a stated limit */
    VX_NO_MEMORY,      /* past the memory budget; it may succeed when less else is running */
    VX_UNKNOWN_FORMAT, /* the file is in no known voxel format */
    VX_OTHER_DATABASE, /* a valid SQLite database that holds no world */
    VX_INVALID,        /* a wrong value or a damaged file */
    VX_DEADLINE,       /* ran out of time */
    VX_CANCELLED,      /* nobody waits for the result any more */
    VX_NO_SPACE,       /* the disk or its quota is full */
    VX_IO,             /* any other fault of the system */
} vx_status;

typedef struct vx_error {
    vx_status status;
    char detail[768];  /* the cause and the remedy; it may quote user input, so escape it */
    char pointer[256]; /* JSON pointer of the value at fault, or empty */
} vx_error;

/* Returns the status of `call` from the calling function, unless it is VX_OK. */
#define VX_TRY(call)                     \
    do {                                 \
        vx_status tried_status = (call); \
        if (tried_status != VX_OK)       \
            return tried_status;         \
    } while (0)

#define VX_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define VX_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))

#endif
