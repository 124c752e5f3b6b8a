#include "render/import/packs/pack.h"

#include <dirent.h>
#include <fcntl.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"

enum { DEEPEST_FOLDER = 16, FILES_A_POLL = 1024 };

static void release_pack(void *object)
{
    vx_pack *pack = object;
    vx_files_release(&pack->folder);
    vx_free(pack->files);
    vx_free(pack->slots);
    vx_buffer_free(&pack->paths);
    vx_buffer_free(&pack->copy);
}

bool vx_path_climbs(const char *path)
{
    for (const char *dots = path; (dots = strstr(dots, "..")); dots++)
        if ((dots == path || dots[-1] == '/') && (!dots[2] || dots[2] == '/'))
            return true;
    return path[0] == '/';
}

static bool is_useless(const char *path)
{
    const char *dot = strrchr(path, '.');
    return !path[0] || path[strlen(path) - 1] == '/' || strncmp(path, "__MACOSX/", 9) == 0 ||
           (dot && (!strcmp(dot, ".class") || !strcmp(dot, ".ogg") || !strcmp(dot, ".DS_Store")));
}

/* The paths may still move, so `index_files` points the files at them afterwards. */
static vx_status add_file(vx_context *context, vx_pack *pack, const char *path, vx_pack_file file)
{
    if (pack->file_count == VX_MAX_PACK_FILES)
        return vx_fail(context, VX_TOO_LARGE, "a pack may have at most %d files",
                       VX_MAX_PACK_FILES);
    VX_TRY(
        vx_reserve(context, &pack->files, &pack->file_capacity, pack->file_count + 1, sizeof file));
    VX_TRY(vx_buffer_append(context, &pack->paths, path, strlen(path) + 1));
    pack->files[pack->file_count++] = file;
    return VX_OK;
}

/* Returns the length of a folder that all files lie in, as when a pack's folder was zipped. */
static size_t wrapper_length(const vx_pack *pack)
{
    static const char *const own[] = {"assets/", "data/", "textures/", "mods/"};
    const char *first = pack->file_count ? pack->files->path : "", *slash = strchr(first, '/');
    size_t length = slash ? (size_t)(slash - first) + 1 : 0;
    for (size_t i = 0; i < VX_COUNT(own); i++)
        if (strncmp(first, own[i], strlen(own[i])) == 0)
            return 0;
    for (size_t i = 1; i < pack->file_count; i++)
        if (strncmp(pack->files[i].path, first, length) != 0)
            return 0;
    return length;
}

static uint32_t *slot_of(const vx_pack *pack, const char *path)
{
    for (size_t at = vx_hash_bytes(0, path, strlen(path));; at++) {
        uint32_t *slot = &pack->slots[at & pack->slot_mask];
        if (!*slot || strcmp(pack->files[*slot - 1].path, path) == 0)
            return slot;
    }
}

static vx_status index_files(vx_context *context, vx_pack *pack)
{
    const char *path = (const char *)pack->paths.data;
    for (size_t i = 0; i < pack->file_count; i++, path += strlen(path) + 1)
        pack->files[i].path = path;
    for (size_t length; (length = wrapper_length(pack)) > 0; pack->top_length += length)
        for (size_t i = 0; i < pack->file_count; i++)
            pack->files[i].path += length;

    size_t slots = 16;
    while (slots < 2 * pack->file_count)
        slots *= 2;
    pack->slot_mask = slots - 1;
    pack->slots = vx_alloc_zeroed(context, slots, sizeof *pack->slots);
    if (!pack->slots)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < pack->file_count; i++) {
        *slot_of(pack, pack->files[i].path) = (uint32_t)i + 1;
        if (i % FILES_A_POLL == 0)
            VX_TRY(vx_poll(context));
    }
    return VX_OK;
}

/* `purpose` keeps digests of different things apart. */
static void set_digest(vx_pack *pack, char purpose, vx_bytes bytes)
{
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, 1, (const uint8_t *)&purpose);
    sha256_update(&state, bytes.size, bytes.data);
    sha256_digest(&state, sizeof pack->digest, pack->digest);
}

void vx_pack_digest_whole(vx_pack *pack)
{
    set_digest(pack, 'w', pack->bytes);
}

static vx_status list_zip(vx_context *context, vx_pack *pack)
{
    vx_bytes directory;
    VX_TRY(vx_zip_directory(context, pack->bytes, &directory));
    set_digest(pack, 'z', directory);
    for (size_t count = 0; directory.size > 0; count++) {
        vx_pack_file file;
        vx_bytes name;
        char path[VX_PACK_PATH_SIZE];
        VX_TRY(vx_zip_next(context, &directory, &file, &name));
        if (count % FILES_A_POLL == 0)
            VX_TRY(vx_poll(context));
        if (name.size >= sizeof path)
            continue;
        for (size_t i = 0; i < name.size; i++) /* Some Windows programs write backslashes. */
            path[i] = (char)(name.data[i] == '\\' ? '/' : name.data[i]);
        path[name.size] = '\0';
        if (is_useless(path))
            continue;
        if (vx_path_climbs(path))
            return vx_fail(context, VX_INVALID,
                           "the path \"%.100s\" leads out of the zip: remove that file", path);
        VX_TRY(add_file(context, pack, path + (strncmp(path, "./", 2) == 0 ? 2 : 0), file));
    }
    return VX_OK;
}

static vx_status finish(vx_context *context, vx_pack *made, vx_status status, vx_pack **pack)
{
    if (status == VX_OK)
        status = index_files(context, made);
    if (status == VX_OK)
        *pack = made;
    else
        vx_drop(made);
    return status;
}

vx_status vx_pack_open(vx_context *context, vx_bytes bytes, vx_pack **pack)
{
    vx_pack *made = vx_new(context, sizeof *made, release_pack);
    if (!made)
        return VX_NO_MEMORY;
    made->bytes = bytes;
    made->is_single_file =
        !vx_bytes_start_with(bytes, "PK\3\4") && !vx_bytes_start_with(bytes, "PK\5\6");
    if (made->is_single_file)
        vx_pack_digest_whole(made);
    return finish(context, made, made->is_single_file ? VX_OK : list_zip(context, made), pack);
}

typedef struct folder_walk {
    vx_context *context;
    vx_pack *pack;
    char path[VX_PACK_PATH_SIZE];
    size_t visited;
    uint64_t sums[VX_PACK_DIGEST_SIZE / sizeof(uint64_t)]; /* so the files' order does not matter */
} folder_walk;

static vx_status add_found_file(folder_walk *walk, const struct stat *status)
{
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size,
                             status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                             status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    for (size_t i = 0; i < VX_COUNT(walk->sums); i++)
        walk->sums[i] +=
            vx_hash_bytes(vx_hash_bytes(i, walk->path, strlen(walk->path)), facts, sizeof facts);
    return add_file(walk->context, walk->pack, walk->path,
                    (vx_pack_file){.size = (uint64_t)status->st_size});
}

/* Links are followed only where reading through the pack's vx_files may follow them. */
static bool may_follow(const folder_walk *walk, const struct stat *target)
{
    const vx_files *top = &walk->pack->folder;
    if (S_ISDIR(target->st_mode))
        return vx_files_has_folder(top, walk->path);
    uint64_t size = 0;
    return vx_files_has(top, walk->path, &size) && size > 0;
}

/* Lists the folder `name` of `parent`, whose path is the first `length` bytes of the walk's. */
static vx_status list_folder(folder_walk *walk, int parent, const char *name, size_t length,
                             int depth)
{
    int folder = depth < DEEPEST_FOLDER ? openat(parent, name, O_DIRECTORY | O_CLOEXEC) : -1;
    DIR *entries = folder >= 0 ? fdopendir(folder) : NULL;
    if (!entries) {
        if (folder >= 0)
            close(folder);
        return VX_OK;
    }
    vx_status status = VX_OK;
    for (const struct dirent *entry; status == VX_OK && (entry = readdir(entries));) {
        struct stat found;
        size_t end = length + strlen(entry->d_name);
        if (entry->d_name[0] == '.' || end + 2 > sizeof walk->path)
            continue;
        stpcpy(walk->path + length, entry->d_name);
        if (++walk->visited > VX_MAX_PACK_FILES)
            status = vx_fail(walk->context, VX_TOO_LARGE, "a pack may have at most %d files",
                             VX_MAX_PACK_FILES);
        if (status != VX_OK || (status = vx_poll(walk->context)) != VX_OK ||
            is_useless(walk->path) || fstatat(folder, entry->d_name, &found, 0) != 0 ||
            (entry->d_type != DT_REG && entry->d_type != DT_DIR && !may_follow(walk, &found)))
            continue;
        if (S_ISREG(found.st_mode))
            status = add_found_file(walk, &found);
        walk->path[end] = '/';
        if (S_ISDIR(found.st_mode))
            status = list_folder(walk, folder, entry->d_name, end + 1, depth + 1);
    }
    closedir(entries);
    return status;
}

vx_status vx_pack_open_folder(vx_context *context, const vx_files *folder, vx_pack **pack)
{
    vx_pack *made = vx_new(context, sizeof *made, release_pack);
    if (!made)
        return VX_NO_MEMORY;
    folder_walk walk = {.context = context, .pack = made};
    vx_status status = vx_files_retain(context, folder, &made->folder);
    if (status == VX_OK)
        status = list_folder(&walk, folder->folder, ".", 0, 0);
    set_digest(made, 'f', (vx_bytes){(const uint8_t *)walk.sums, sizeof walk.sums});
    return finish(context, made, status, pack);
}

vx_status vx_pack_own_bytes(vx_context *context, vx_pack *pack)
{
    if (pack->bytes.size == 0 || pack->copy.data)
        return VX_OK;
    VX_TRY(vx_buffer_append(context, &pack->copy, pack->bytes.data, pack->bytes.size));
    pack->bytes = vx_buffer_bytes(&pack->copy);
    return VX_OK;
}

const vx_pack_file *vx_pack_find(const vx_pack *pack, const char *path)
{
    uint32_t slot = *slot_of(pack, path);
    return slot ? &pack->files[slot - 1] : NULL;
}

vx_status vx_pack_read(vx_context *context, const vx_pack *pack, const vx_pack_file *file,
                       size_t limit, vx_buffer *into)
{
    VX_TRY(vx_poll(context));
    if (file->size > limit)
        return vx_fail(context, VX_TOO_LARGE, "it is larger than %zu KiB", limit >> 10);
    if (pack->folder.prefix)
        return vx_files_read(context, &pack->folder, file->path - pack->top_length, 0, limit, into);
    return vx_zip_read(context, pack->bytes, file, into);
}
