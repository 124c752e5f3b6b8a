#include "server/frame/local.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "server/base/path.h"
#include "server/store/store.h"

static vx_status open_beside(vx_context *context, void *owner, const char *path, vx_input *input)
{
    const vx_local *local = owner;
    vx_buffer joined = {0};
    if (path[0] == '/' || strcmp(local->folder, ".") == 0)
        return vx_input_open(context, AT_FDCWD, path, input);
    VX_TRY(vx_buffer_printf(context, &joined, "%s/%s", local->folder, path));
    vx_status status = vx_input_open(context, AT_FDCWD, (const char *)joined.data, input);
    vx_buffer_free(&joined);
    return status;
}

static vx_status get_stored(vx_context *context, void *owner, const char *id,
                            const vx_world **world)
{
    const vx_local *local = owner;
    vx_store *store = vx_store_new(context, local->settings);
    if (!store)
        return VX_NO_MEMORY;
    vx_status status = vx_store_get(context, store, id, world);
    vx_store_free(store);
    return status;
}

void vx_local_place(const vx_settings *settings, const char *path, vx_local *local)
{
    local->settings = settings;
    local->source = (vx_source){open_beside, get_stored, local};
    vx_folder_of(path, local->folder);
}

vx_status vx_local_open(vx_context *context, const vx_settings *settings, const char *path,
                        vx_local *local)
{
    vx_local_place(settings, path, local);
    if (strcmp(path, "-") != 0)
        return vx_input_open(context, AT_FDCWD, path, &local->input);
    return vx_input_adopt(context, fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "standard input",
                          VX_COPY_FILE, &local->input);
}

void vx_local_close(vx_local *local)
{
    vx_input_close(&local->input);
}
