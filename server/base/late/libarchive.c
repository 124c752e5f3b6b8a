#include <archive.h>
#include <archive_entry.h>

#include "server/base/late/library.h"

#define LIBRARY VX_LIBARCHIVE

typedef struct archive archive;
typedef struct archive_entry entry;

VX_LATE(const char *, archive_error_string, (archive * a), (a))

VX_LATE(entry *, archive_entry_new, (void), ())
VX_LATE_VOID(archive_entry_free, (entry * e), (e))
VX_LATE(mode_t, archive_entry_filetype, (entry * e), (e))
VX_LATE(int, archive_entry_is_encrypted, (entry * e), (e))
VX_LATE(const char *, archive_entry_pathname, (entry * e), (e))
VX_LATE(la_int64_t, archive_entry_size, (entry * e), (e))
VX_LATE_VOID(archive_entry_set_mode, (entry * e, mode_t mode), (e, mode))
VX_LATE_VOID(archive_entry_set_pathname, (entry * e, const char *name), (e, name))
VX_LATE_VOID(archive_entry_set_size, (entry * e, la_int64_t size), (e, size))

VX_LATE(archive *, archive_read_new, (void), ())
VX_LATE(int, archive_read_free, (archive * a), (a))
VX_LATE(int, archive_read_support_format_tar, (archive * a), (a))
VX_LATE(int, archive_read_support_format_zip_seekable, (archive * a), (a))
VX_LATE(int, archive_read_open_memory, (archive * a, const void *buff, size_t size),
        (a, buff, size))
VX_LATE(int, archive_read_next_header, (archive * a, entry **e), (a, e))
VX_LATE(la_ssize_t, archive_read_data, (archive * a, void *out, size_t size), (a, out, size))

VX_LATE(archive *, archive_write_new, (void), ())
VX_LATE(int, archive_write_free, (archive * a), (a))
VX_LATE(int, archive_write_set_bytes_per_block, (archive * a, int bytes_per_block),
        (a, bytes_per_block))
VX_LATE(int, archive_write_set_format_gnutar, (archive * a), (a))
VX_LATE(int, archive_write_set_format_zip, (archive * a), (a))
VX_LATE(int, archive_write_zip_set_compression_store, (archive * a), (a))
VX_LATE(int, archive_write_open,
        (archive * a, void *owner, archive_open_callback *opener, archive_write_callback *writer,
         archive_close_callback *closer),
        (a, owner, opener, writer, closer))
VX_LATE(int, archive_write_header, (archive * a, entry *e), (a, e))
VX_LATE(la_ssize_t, archive_write_data, (archive * a, const void *data, size_t size),
        (a, data, size))
VX_LATE(int, archive_write_finish_entry, (archive * a), (a))
VX_LATE(int, archive_write_close, (archive * a), (a))
