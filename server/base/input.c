#include "server/base/input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "render/import/import.h"
#include "server/base/path.h"

enum {
    READ_STEP = 1 << 16,
    SMALLEST_MAPPED = 1 << 18,
    LARGEST_COPIED = 8 << 20,
    COPY_SHARE_OF_BUDGET = 16
};

static vx_status refuse_change(vx_context *context)
{
    return vx_fail(context, VX_INVALID, "the file changed while it was being read: try again");
}

static vx_status refuse_size(vx_context *context, const char *name)
{
    return vx_fail(context, VX_TOO_LARGE, "%s is larger than %zu bytes: raise --max-body", name,
                   context->max_unpacked);
}

static vx_status read_to_end(vx_context *context, int descriptor, const char *name, size_t expected,
                             vx_buffer *buffer)
{
    if (expected > context->max_unpacked)
        return refuse_size(context, name);
    for (;;) {
        /* Asking for one byte more than expected finds the end without growing the buffer again. */
        size_t had = buffer->size, step = had <= expected ? expected - had + 1 : READ_STEP;
        uint8_t *room = vx_buffer_extend(context, buffer, step);
        if (!room)
            return VX_NO_MEMORY;
        ssize_t got = read(descriptor, room, step);
        if (got < 0 && errno != EINTR)
            return vx_fail_system(context, "read", name);
        vx_buffer_truncate(buffer, had + (got > 0 ? (size_t)got : 0));
        if (got == 0)
            return VX_OK;
        if (buffer->size > context->max_unpacked)
            return refuse_size(context, name);
        VX_TRY(vx_poll(context));
    }
}

static vx_status load(vx_context *context, int descriptor, const char *name, vx_file_access reading,
                      vx_input *input)
{
    struct stat info;
    if (fstat(descriptor, &info) != 0)
        return vx_fail_system(context, "read", name);
    if (S_ISDIR(info.st_mode)) {
        *input = (vx_input){.is_folder = true, .folder = descriptor};
        return VX_OK;
    }
    size_t size = S_ISREG(info.st_mode) ? (size_t)info.st_size : 0;
    bool is_large = size > LARGEST_COPIED || size > context->max_unpacked ||
                    size > context->budget->limit / COPY_SHARE_OF_BUDGET;
    if (reading == VX_MAP_FILE && size >= SMALLEST_MAPPED && is_large)
        return vx_mapping_open(context, descriptor, &info, name, &input->mapping, &input->bytes);
    VX_TRY(read_to_end(context, descriptor, name, size, &input->copy));
    input->bytes = vx_buffer_bytes(&input->copy);
    if (!S_ISREG(info.st_mode) || !vx_file_changed(descriptor, &info))
        return VX_OK;
    vx_status status = refuse_change(context);
    vx_explain(context, "%s", name);
    return status;
}

vx_status vx_input_check(vx_context *context, const vx_input *input, vx_status status)
{
    return input->mapping && vx_mapping_changed(input->mapping) ? refuse_change(context) : status;
}

vx_status vx_input_adopt(vx_context *context, int descriptor, const char *name,
                         vx_file_access reading, vx_input *input)
{
    *input = (vx_input){0};
    vx_status status = load(context, descriptor, name, reading, input);
    if (!input->is_folder)
        close(descriptor);
    if (status != VX_OK)
        vx_input_close(input);
    return status;
}

int vx_file_or_its_world(int base, const char *path, int file)
{
    uint8_t head[16];
    const char *slash = strrchr(path, '/');
    ssize_t size = pread(file, head, sizeof head, 0);
    if (size <= 0 ||
        !vx_import_needs_folder(slash ? slash + 1 : path, (vx_bytes){head, (size_t)size}))
        return file;
    char parent[PATH_MAX];
    vx_folder_of(path, parent);
    int folder = openat(base, parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return file;
    close(file);
    return folder;
}

vx_status vx_input_open(vx_context *context, int base, const char *path, vx_input *input)
{
    *input = (vx_input){0};
    int descriptor = openat(base, path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return vx_fail_system(context, "open", path);
    return vx_input_adopt(context, vx_file_or_its_world(base, path, descriptor), path, VX_MAP_FILE,
                          input);
}

vx_input vx_input_or_empty(const vx_context *context, const char *path)
{
    vx_context quiet = {.budget = context->budget, .max_unpacked = SIZE_MAX};
    vx_input input;
    vx_input_open(&quiet, AT_FDCWD, path, &input);
    return input;
}

void vx_input_close(vx_input *input)
{
    if (input->is_folder)
        close(input->folder);
    vx_mapping_close(input->mapping);
    vx_buffer_free(&input->copy);
    *input = (vx_input){0};
}
