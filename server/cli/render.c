/* `voxshot render` renders one input to a file, a folder, an archive or standard output. */
#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/archive.h"
#include "server/base/file.h"
#include "server/cli/single.h"
#include "server/frame/frame.h"

typedef enum form { ONE_FILE, FOLDER, TAR, ZIP } form;

typedef struct destination {
    const char *input, *path;
    form form;
    const vx_request *request;
    const vx_world *world;
    vx_archive *archive; /* these two are set while an archive is being written */
    vx_temp_file *temp;
    /* A retry after a lack of memory skips the files that are on standard output already. */
    size_t files_made, files_streamed;
} destination;

static bool is_standard_output(const destination *out)
{
    return strcmp(out->path, "-") == 0;
}

/* Returns the extension with its dot, or "". The ".2" of "v1.2" is not an extension. */
static const char *extension_of(const char *path)
{
    const char *name = basename(path), *dot = strrchr(name, '.');
    return dot && dot != name && isalpha((unsigned char)dot[1]) && strlen(dot) <= 5 ? dot : "";
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static form form_of(const destination *out, size_t file_count)
{
    struct stat info;
    const char *extension = extension_of(out->path);
    if (is_standard_output(out))
        return file_count > 1 ? TAR : ONE_FILE;
    if (!*basename(out->path) || (stat(out->path, &info) == 0 && S_ISDIR(info.st_mode)))
        return FOLDER;
    if (strcasecmp(extension, ".tar") == 0)
        return TAR;
    if (strcasecmp(extension, ".zip") == 0)
        return ZIP;
    return file_count > 1 && !*extension ? FOLDER : ONE_FILE;
}

/* Returns the file that an extension asks for, or NULL if it leaves that to the request. */
static const char *file_for(const char *extension)
{
    static const char *const files[][2] = {{".jpg", "color.jpg"},   {".jpeg", "color.jpg"},
                                           {".webp", "color.webp"}, {".gif", "color.gif"},
                                           {".apng", "color.apng"}, {".ply", "points.ply"}};
    for (size_t i = 0; i < VX_COUNT(files); i++)
        if (strcasecmp(extension, files[i][0]) == 0)
            return files[i][1];
    return NULL;
}

/* Whether the name is that of a file which a request can ask for, such as depth.npy. */
static bool is_file_name(const char *name)
{
    for (size_t kind = 0; vx_file_names[kind]; kind++)
        if (strcmp(name, vx_file_names[kind]) == 0)
            return true;
    return false;
}

static vx_status refuse_name(vx_context *context, const char *path, const char *first, size_t count)
{
    const char *name = basename(path), *own = extension_of(first);
    const bool is_animation = strstr(first, "-0000.") != NULL;
    if (count == 1 && is_file_name(name))
        return vx_fail(context, VX_INVALID,
                       "the request gives %s, which %s contradicts: ask for it with --files %s",
                       first, path, name);
    if (count == 1)
        return vx_fail(context, VX_INVALID,
                       "the request gives %s, which %s contradicts: end the name in %s, or choose "
                       "another file with --files",
                       first, path, own);
    return vx_fail(context, VX_INVALID,
                   "the request gives %zu files, and %s names one: give -o a folder, a .tar or a "
                   ".zip, or %s",
                   count, path,
                   is_animation ? "put the frames into one .gif, .webp or .apng, or with --files "
                                  "into sheet.png"
                                : "choose one file with --files");
}

static vx_status check(vx_context *context, void *owner, const vx_request *request)
{
    destination *out = owner;
    size_t count = vx_request_file_count(request);
    char name[VX_FILE_NAME_SIZE];
    vx_request_file_name(request, 0, name);
    const char *given = extension_of(out->path), *own = extension_of(name);
    out->form = form_of(out, count);
    if (is_standard_output(out) && isatty(STDOUT_FILENO) &&
        (count > 1 || strcmp(own, ".json") != 0))
        return vx_fail(context, VX_INVALID,
                       "standard output is a terminal: redirect it, or name a file with -o");
    bool fits = !*given || strcasecmp(given, own) == 0 ||
                (strcasecmp(given, ".jpeg") == 0 && strcmp(own, ".jpg") == 0) ||
                (strcasecmp(given, ".png") == 0 && strcmp(own, ".apng") == 0);
    if (out->form == ONE_FILE && (count > 1 || !fits))
        return refuse_name(context, out->path, name, count);
    return VX_OK;
}

/* Follows a symbolic link, so that its target is replaced and not the link. It refuses to overwrite
 * the input. */
static vx_status resolve(vx_context *context, const destination *out, const char *path,
                         char target[PATH_MAX])
{
    if (is_same_file(out->input, path))
        return vx_fail(context, VX_INVALID, "%s is the input: give -o another name", path);
    return realpath(path, target) ? VX_OK : vx_path_print(context, target, "%s", path);
}

static vx_status save(vx_context *context, void *owner, vx_file *file)
{
    destination *out = owner;
    vx_bytes body = vx_buffer_bytes(&file->body);
    if (out->files_made++ < out->files_streamed)
        return VX_OK;
    if (out->archive && is_standard_output(out)) {
        VX_TRY(vx_archive_add(context, out->archive, file->name, body));
        out->files_streamed++;
        return vx_temp_file_flush(context, out->temp);
    }
    if (out->archive) {
        VX_TRY(vx_archive_add(context, out->archive, file->name, body));
        return vx_temp_file_spill(context, out->temp);
    }
    if (is_standard_output(out))
        return vx_write_all(context, STDOUT_FILENO, "standard output", body);
    char inside[PATH_MAX], target[PATH_MAX];
    if (out->form == FOLDER)
        VX_TRY(vx_path_print(context, inside, "%s/%s", out->path, file->name));
    VX_TRY(resolve(context, out, out->form == FOLDER ? inside : out->path, target));
    return vx_file_write(context, target, body, VX_CACHED);
}

static vx_status make_files(vx_context *context, destination *out)
{
    return vx_render_files(context, out->request, out->world, save, out, &(vx_costs){0});
}

static char unfinished_archive[PATH_MAX];

static void remove_archive_and_end(int received)
{
    unlink(unfinished_archive);
    vx_exit_by_signal(received);
}

/* An archive has a hidden temporary name while its frames are drawn, and no later run would remove
 * that file. */
static void remove_if_interrupted(const char *partial)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    snprintf(unfinished_archive, sizeof unfinished_archive, "%s", partial);
    for (size_t i = 0; i < VX_COUNT(endings); i++) {
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(
                endings[i],
                &(struct sigaction){.sa_handler = remove_archive_and_end, .sa_flags = SA_RESTART},
                NULL);
    }
}

static vx_status make_archive(vx_context *context, void *owner, vx_temp_file *temp)
{
    destination *out = owner;
    out->temp = temp;
    if (temp->partial)
        remove_if_interrupted(temp->partial);
    out->archive =
        vx_archive_new(context, out->form == ZIP ? VX_ARCHIVE_ZIP : VX_ARCHIVE_TAR, &temp->text);
    vx_status status = out->archive ? make_files(context, out) : VX_NO_MEMORY;
    if (status == VX_OK)
        status = vx_archive_finish(context, out->archive);
    vx_archive_free(out->archive);
    return status;
}

static vx_status stream_archive(vx_context *context, destination *out)
{
    vx_temp_file temp = {.descriptor = STDOUT_FILENO, .path = "standard output"};
    vx_status status = make_archive(context, out, &temp);
    if (status == VX_OK)
        status = vx_temp_file_flush(context, &temp);
    vx_buffer_free(&temp.text);
    return status;
}

static vx_status run(vx_context *context, void *owner, const vx_request *request,
                     const vx_world *world)
{
    destination *out = owner;
    out->request = request;
    out->world = world;
    out->files_made = 0;
    if (out->form == ONE_FILE || out->form == FOLDER)
        return make_files(context, out);
    if (is_standard_output(out))
        return stream_archive(context, out);
    char target[PATH_MAX];
    VX_TRY(resolve(context, out, out->path, target));
    return vx_file_compose(context, target, make_archive, out);
}

vx_exit vx_command_render(vx_context *context, const vx_arguments *arguments)
{
    destination out = {.input = arguments->inputs[0], .path = arguments->output};
    const char *files = form_of(&out, 1) == ONE_FILE ? file_for(extension_of(out.path)) : NULL;
    return vx_run_single(context, arguments,
                         &(vx_single){.check = check, .run = run, .owner = &out, .files = files});
}
