#include <microhttpd.h>
#include <stdarg.h>

#include "server/base/late/library.h"

#define LIBRARY VX_LIBMICROHTTPD

typedef struct MHD_Connection peer;
typedef struct MHD_Response reply;

VX_LATE(struct MHD_Daemon *, MHD_start_daemon_va,
        (unsigned flags, uint16_t port, MHD_AcceptPolicyCallback apc, void *apc_cls,
         MHD_AccessHandlerCallback dh, void *dh_cls, va_list ap),
        (flags, port, apc, apc_cls, dh, dh_cls, ap))
VX_LATE_VOID(MHD_stop_daemon, (struct MHD_Daemon * daemon), (daemon))

struct MHD_Daemon *MHD_start_daemon(unsigned flags, uint16_t port, MHD_AcceptPolicyCallback apc,
                                    void *apc_cls, MHD_AccessHandlerCallback dh, void *dh_cls, ...)
{
    va_list options;
    va_start(options, dh_cls);
    struct MHD_Daemon *daemon = MHD_start_daemon_va(flags, port, apc, apc_cls, dh, dh_cls, options);
    va_end(options);
    return daemon;
}

/* No kind of information takes further arguments. */
VX_LATE(const union MHD_ConnectionInfo *, MHD_get_connection_info,
        (peer * connection, enum MHD_ConnectionInfoType info_type, ...), (connection, info_type))
VX_LATE(int, MHD_get_connection_values_n,
        (peer * connection, enum MHD_ValueKind kind, MHD_KeyValueIteratorN iterator,
         void *iterator_cls),
        (connection, kind, iterator, iterator_cls))
VX_LATE(const char *, MHD_lookup_connection_value,
        (peer * connection, enum MHD_ValueKind kind, const char *key), (connection, kind, key))
VX_LATE_VOID(MHD_suspend_connection, (peer * connection), (connection))
VX_LATE_VOID(MHD_resume_connection, (peer * connection), (connection))

VX_LATE(reply *, MHD_create_response_from_buffer,
        (size_t size, void *buffer, enum MHD_ResponseMemoryMode mode), (size, buffer, mode))
VX_LATE(reply *, MHD_create_response_from_callback,
        (uint64_t size, size_t block_size, MHD_ContentReaderCallback crc, void *crc_cls,
         MHD_ContentReaderFreeCallback crfc),
        (size, block_size, crc, crc_cls, crfc))
VX_LATE(enum MHD_Result, MHD_add_response_header,
        (reply * response, const char *header, const char *content), (response, header, content))
VX_LATE(enum MHD_Result, MHD_queue_response,
        (peer * connection, unsigned status_code, reply *response),
        (connection, status_code, response))
VX_LATE_VOID(MHD_destroy_response, (reply * response), (response))
