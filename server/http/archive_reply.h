/* Replies with a request's files in an archive. A data set that takes long is streamed: its views
 * are drawn a few at a time as the client reads, so their number costs no memory. */
#ifndef VX_HTTP_ARCHIVE_REPLY_H
#define VX_HTTP_ARCHIVE_REPLY_H

#include "server/base/archive.h"
#include "server/http/submission.h"

/* The submission is reference-counted (render/base/shared.h), and a stream keeps it. */
vx_status vx_reply_with_archive(vx_context *context, vx_submission *submission,
                                vx_archive_format format);

#endif
