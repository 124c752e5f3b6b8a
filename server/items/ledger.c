/* Each line of a ledger file is "NAME INPUTS OUTPUTS NOTE". The first three are 16 hex digits
 * each. */
#include "server/items/ledger.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "render/base/bisect.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "server/base/file.h"
#include "server/base/text.h"

enum { DIGITS = 16, FIELD = DIGITS + 1, NOTE_AT = 3 * FIELD, CUT_MARK = '\r' };

typedef struct entry {
    vx_receipt receipt;
    size_t note; /* An offset into the notes. A later entry has a larger one. */
} entry;

/* The entries are sorted by name, and then from oldest to newest. */
typedef struct table {
    entry *entries;
    size_t count, capacity;
    vx_buffer notes;
} table;

struct vx_ledger {
    table earlier;
    const char *command;
    char folder[PATH_MAX], path[PATH_MAX];
    int descriptor, lock;
    atomic_bool has_superseded;
};

uint64_t vx_receipt_name(const char *name)
{
    return vx_hash_bytes(0, name, strlen(name));
}

uint64_t vx_receipt_part(uint64_t name, const char *ending)
{
    return vx_hash_bytes(name, ending, strlen(ending));
}

uint64_t vx_receipt_inputs(const vx_digest *digest)
{
    return vx_receipt_name(digest->hex);
}

void vx_receipt_add(vx_receipt *receipt, vx_bytes content)
{
    receipt->outputs = vx_hash_bytes(receipt->outputs, content.data, content.size);
}

void vx_receipt_add_file(const vx_context *context, vx_receipt *receipt, const char *path)
{
    vx_input input = vx_input_or_empty(context, path);
    vx_receipt_add(receipt, input.bytes);
    vx_input_close(&input);
}

static bool read_field(const char *text, uint64_t *value)
{
    char *end;
    *value = strtoull(text, &end, 16);
    return end == text + DIGITS && *end == ' ';
}

/* Skips a line that was cut short by a kill or a full disk. */
static vx_status add_line(vx_context *context, table *into, const char *line, size_t length)
{
    entry read = {.note = into->notes.size};
    if (length <= NOTE_AT || line[length - 1] != '\n' || line[length - 2] == CUT_MARK ||
        !read_field(line, &read.receipt.name) || !read_field(line + FIELD, &read.receipt.inputs) ||
        !read_field(line + 2 * FIELD, &read.receipt.outputs))
        return VX_OK;
    VX_TRY(vx_buffer_append(context, &into->notes, line + NOTE_AT, length - NOTE_AT));
    into->notes.data[into->notes.size - 1] = '\0';
    VX_TRY(vx_reserve(context, &into->entries, &into->capacity, into->count + 1, sizeof(entry)));
    into->entries[into->count++] = read;
    return VX_OK;
}

static vx_status add_file(vx_context *context, table *into, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return vx_fail_system(context, "read", path);
    vx_status status = VX_OK;
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; status == VX_OK && (length = getline(&line, &capacity, file)) > 0;)
        status = add_line(context, into, line, (size_t)length);
    free(line);
    fclose(file);
    return status;
}

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    if (a->receipt.name != b->receipt.name)
        return a->receipt.name < b->receipt.name ? -1 : 1;
    return (a->note > b->note) - (a->note < b->note);
}

static void sort_table(table *all)
{
    if (all->count)
        qsort(all->entries, all->count, sizeof(entry), compare_entries);
}

static void free_table(table *all)
{
    vx_free(all->entries);
    vx_buffer_free(&all->notes);
}

/* The process's own file is read last, so that its entries count as the newest. */
vx_status vx_ledger_reload(vx_context *context, vx_ledger *ledger)
{
    free_table(&ledger->earlier);
    ledger->earlier = (table){0};
    DIR *listing = opendir(ledger->folder);
    if (!listing)
        return vx_fail_system(context, "list", ledger->folder);
    vx_status status = VX_OK;
    for (const struct dirent *found; status == VX_OK && (found = readdir(listing));) {
        if (strncmp(found->d_name, ledger->command, strlen(ledger->command)) != 0)
            continue;
        char path[PATH_MAX];
        status = vx_path_print(context, path, "%s/%s", ledger->folder, found->d_name);
        if (status == VX_OK && strcmp(path, ledger->path) != 0)
            status = add_file(context, &ledger->earlier, path);
    }
    closedir(listing);
    if (status == VX_OK)
        status = add_file(context, &ledger->earlier, ledger->path);
    sort_table(&ledger->earlier);
    return status;
}

static vx_status open_own_file(vx_context *context, vx_ledger *ledger)
{
    ledger->descriptor = open(ledger->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (ledger->descriptor < 0)
        return vx_fail_system(context, "write", ledger->path);
    /* If the file ends in half a line, mark that line as cut short and end it, so that the next
     * entry starts on a line of its own. */
    uint8_t last = '\n';
    off_t size = lseek(ledger->descriptor, 0, SEEK_END);
    if (size <= 0 || pread(ledger->descriptor, &last, 1, size - 1) != 1 || last == '\n')
        return VX_OK;
    return vx_write_all(context, ledger->descriptor, ledger->path,
                        (vx_bytes){(const uint8_t[]){CUT_MARK, '\n'}, 2});
}

/* A shard locks the byte of its number, and a whole run locks all bytes. So shards run side by
 * side, and any other two runs take turns. A file system that has no locks is used without them. */
static vx_status lock_folder(vx_context *context, vx_ledger *ledger, const char *output,
                             vx_shard shard)
{
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/" VX_LEDGER_FOLDER "/lock", output));
    ledger->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (ledger->lock < 0)
        return vx_fail_system(context, "write", path);
    struct flock range = {
        .l_type = F_WRLCK, .l_start = (off_t)shard.index, .l_len = shard.count > 0};
    if (fcntl(ledger->lock, F_OFD_SETLK, &range) == 0 || (errno != EAGAIN && errno != EACCES))
        return VX_OK;
    fprintf(stderr, "voxshot: another run is writing to %s; waiting for it to end\n",
            vx_escape(path, sizeof path, output, VX_AS_LINE));
    if (fcntl(ledger->lock, F_OFD_SETLKW, &range) != 0)
        return vx_fail_system(context, "lock", output);
    return VX_OK;
}

static vx_status start(vx_context *context, vx_ledger *ledger, const char *output,
                       const char *command, vx_shard shard)
{
    char *folder = ledger->folder;
    ledger->command = command;
    VX_TRY(vx_path_print(context, folder, "%s/" VX_LEDGER_FOLDER, output));
    VX_TRY(shard.count
               ? vx_path_print(context, ledger->path, "%s/%s.%zu", folder, command, shard.index)
               : vx_path_print(context, ledger->path, "%s/%s", folder, command));
    VX_TRY(vx_make_folders(context, folder));
    if (access(output, W_OK) != 0)
        return vx_fail_system(context, "write into", output);
    VX_TRY(lock_folder(context, ledger, output, shard));
    VX_TRY(open_own_file(context, ledger));
    return vx_ledger_reload(context, ledger);
}

vx_status vx_ledger_open(vx_context *context, const char *folder, const char *command,
                         vx_shard shard, vx_ledger **ledger)
{
    vx_ledger *fresh = vx_alloc_zeroed(context, 1, sizeof *fresh);
    if (!fresh)
        return VX_NO_MEMORY;
    fresh->descriptor = fresh->lock = -1;
    vx_status status = start(context, fresh, folder, command, shard);
    if (status == VX_OK)
        *ledger = fresh;
    else
        vx_ledger_free(fresh);
    return status;
}

void vx_ledger_free(vx_ledger *ledger)
{
    if (!ledger)
        return;
    if (ledger->descriptor >= 0)
        close(ledger->descriptor);
    if (ledger->lock >= 0)
        close(ledger->lock);
    free_table(&ledger->earlier);
    vx_free(ledger);
}

/* Returns the next entry of `name` after `after`, or the first if `after` is NULL. Returns NULL if
 * there is none. */
static const entry *next_named(const table *all, uint64_t name, const entry *after)
{
    size_t at;
    if (after)
        at = (size_t)(after - all->entries) + 1;
    else
        VX_BISECT(at, all->count, all->entries[at].receipt.name < name);
    return at < all->count && all->entries[at].receipt.name == name ? &all->entries[at] : NULL;
}

bool vx_ledger_knows(const vx_ledger *ledger, uint64_t name)
{
    return next_named(&ledger->earlier, name, NULL) != NULL;
}

const char *vx_ledger_next(const vx_ledger *ledger, uint64_t name, size_t *cursor,
                           vx_receipt *receipt)
{
    const table *all = &ledger->earlier;
    const entry *next = next_named(all, name, *cursor ? &all->entries[*cursor - 1] : NULL);
    if (!next)
        return NULL;
    *cursor = (size_t)(next - all->entries) + 1;
    *receipt = next->receipt;
    return (const char *)all->notes.data + next->note;
}

const char *vx_ledger_find(const vx_ledger *ledger, vx_receipt receipt)
{
    for (const entry *each = NULL; (each = next_named(&ledger->earlier, receipt.name, each));)
        if (each->receipt.inputs == receipt.inputs && each->receipt.outputs == receipt.outputs)
            return (const char *)ledger->earlier.notes.data + each->note;
    return NULL;
}

bool vx_ledger_wrote(const vx_ledger *ledger, vx_receipt receipt)
{
    for (const entry *each = NULL; (each = next_named(&ledger->earlier, receipt.name, each));)
        if (each->receipt.outputs == receipt.outputs)
            return true;
    return false;
}

static vx_status print_entry(vx_context *context, vx_buffer *out, vx_receipt receipt,
                             const char *note)
{
    return vx_buffer_printf(context, out, "%016" PRIx64 " %016" PRIx64 " %016" PRIx64 " %s\n",
                            receipt.name, receipt.inputs, receipt.outputs, note);
}

vx_status vx_ledger_add(vx_context *context, vx_ledger *ledger, vx_receipt receipt,
                        const char *note)
{
    if (vx_ledger_knows(ledger, receipt.name))
        atomic_store(&ledger->has_superseded, true);
    vx_buffer line = {0};
    vx_status status = print_entry(context, &line, receipt, note);
    if (status == VX_OK) /* O_APPEND keeps a single write apart from those of other threads. */
        status = vx_write_all(context, ledger->descriptor, ledger->path, vx_buffer_bytes(&line));
    vx_buffer_free(&line);
    return status;
}

static vx_status print_latest(vx_context *context, void *owner, vx_temp_file *file)
{
    const table *own = owner;
    for (size_t i = 0; i < own->count; i++) {
        const entry *each = &own->entries[i];
        if (next_named(own, each->receipt.name, each))
            continue;
        VX_TRY(print_entry(context, &file->text, each->receipt,
                           (const char *)own->notes.data + each->note));
        VX_TRY(vx_temp_file_spill(context, file));
    }
    return VX_OK;
}

vx_status vx_ledger_tidy(vx_context *context, vx_ledger *ledger)
{
    if (!atomic_load(&ledger->has_superseded))
        return VX_OK;
    table own = {0};
    vx_status status = add_file(context, &own, ledger->path);
    sort_table(&own);
    if (status == VX_OK)
        status = vx_file_compose(context, ledger->path, print_latest, &own);
    free_table(&own);
    return status;
}
