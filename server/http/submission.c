#include "server/http/submission.h"

#include <ctype.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/base/json.h"

static vx_status read_request(vx_context *context, vx_submission *submission, vx_request_desc desc)
{
    desc.mistakes = &submission->mistakes;
    return vx_request_read(context, &desc, &submission->request);
}

static vx_status open_in_root(vx_context *context, void *service, const char *path, vx_input *input)
{
    return vx_root_open(context, &((vx_service *)service)->root, path, input);
}

/* A stored world's warnings are dropped here. They belong to its description, not to every use of
 * it. */
static vx_status get_stored(vx_context *context, void *service, const char *id,
                            const vx_world **world)
{
    size_t warnings = context->warnings.count;
    vx_status status = vx_store_get(context, ((vx_service *)service)->store, id, world);
    context->warnings.count = warnings;
    return status;
}

static vx_status get_recent(vx_context *context, void *service, const vx_digest *key,
                            vx_world_load *load, void *argument, const vx_world **world)
{
    return vx_world_cache_fetch(context, ((vx_service *)service)->recent, key, load, argument,
                                world);
}

vx_request_desc vx_service_request_desc(vx_service *service)
{
    return (vx_request_desc){.settings = service->settings,
                             .source = {open_in_root, get_stored, service},
                             .sharing = {get_recent, service}};
}

vx_status vx_service_open_sent(vx_context *context, vx_service *service, const vx_form *form,
                               const char *path, vx_input *input)
{
    const vx_form_part *part = vx_form_find(form, path);
    if (part) {
        *input = (vx_input){.bytes = part->content};
        return VX_OK;
    }
    vx_status status = open_in_root(context, service, path, input);
    if (status == VX_FORBIDDEN || status == VX_NOT_FOUND)
        vx_explain(context, "no part of the form has the file name %s", path);
    return status;
}

static vx_status open_in_form(vx_context *context, void *owner, const char *path, vx_input *input)
{
    vx_submission *submission = owner;
    vx_form_take(&submission->form, path);
    return vx_service_open_sent(context, submission->exchange->service, &submission->form, path,
                                input);
}

static vx_status get_stored_for_form(vx_context *context, void *owner, const char *id,
                                     const vx_world **world)
{
    return get_stored(context, ((vx_submission *)owner)->exchange->service, id, world);
}

vx_status vx_submission_open(vx_context *context, vx_submission *submission)
{
    const vx_exchange *exchange = submission->exchange;
    if (submission->form.count)
        return VX_OK;
    return vx_form_read(context, exchange->content_type, vx_buffer_bytes(&exchange->body),
                        &submission->form);
}

/* No voxel file is one short line of text. Such a body means that the client was called wrongly. */
static vx_status check_is_content(vx_context *context, vx_bytes sent)
{
    enum { LONGEST_MISTAKE = 4096 };
    if (!sent.size || sent.size > LONGEST_MISTAKE || vx_json_is_likely(sent))
        return VX_OK;
    for (size_t i = 0; i < sent.size; i++)
        if (iscntrl(sent.data[i]) || sent.data[i] == '<')
            return VX_OK;
    if (memchr(sent.data, '=', sent.size) || vx_bytes_start_with(sent, "%7B"))
        return vx_fail(context, VX_UNKNOWN_FORMAT,
                       "this is URL-encoded: send a request as plain JSON or a voxel file as it "
                       "is, and put single keys in the query");
    if (memchr(sent.data, '.', sent.size))
        return vx_fail(context, VX_UNKNOWN_FORMAT,
                       "this looks like a file's name, not its content: with curl, write @%.*s",
                       (int)sent.size, (const char *)sent.data);
    return VX_OK;
}

/* Reads `document` as the request, or as the template for the voxel file `file`. */
static vx_status read_layers(vx_context *context, vx_submission *submission, vx_request_desc desc,
                             const vx_form_part *document, const vx_form_part *file)
{
    vx_request_free(submission->request);
    submission->request = NULL;
    if (document && file)
        desc.template_text = document->content;
    submission->input = (vx_input){.bytes = file ? file->content : document->content};
    VX_TRY(check_is_content(context, submission->input.bytes));
    desc.input = &submission->input;
    return read_request(context, submission, desc);
}

/* Returns the only unused part and marks it as used. Returns NULL if there are none or several. */
static vx_form_part *take_sole_unused(vx_form *form)
{
    vx_form_part *sole = NULL;
    for (size_t i = 0; i < form->count; i++) {
        if (form->parts[i].used)
            continue;
        if (sole)
            return NULL;
        sole = &form->parts[i];
    }
    if (sole)
        sole->used = true;
    return sole;
}

static vx_form_part *take_document(vx_form *form)
{
    for (size_t i = 0; i < form->count; i++) {
        if (strcmp(form->parts[i].name, "request") == 0) {
            form->parts[i].used = true;
            return &form->parts[i];
        }
    }
    return NULL;
}

static const char *label_of(const vx_form_part *part)
{
    return part->file_name[0] ? part->file_name : part->name;
}

/* The error names a plain field before a file, because without the field the file would be the
 * world. */
static vx_status refuse_unused(vx_context *context, const vx_form *form)
{
    const vx_form_part *culprit = NULL;
    for (size_t i = 0; i < form->count; i++) {
        const vx_form_part *part = &form->parts[i];
        if (!part->used && (!culprit || (culprit->file_name[0] && !part->file_name[0])))
            culprit = part;
    }
    if (!culprit)
        return VX_OK;
    return vx_fail(context, VX_INVALID,
                   "nothing uses the form's part \"%s\": send one voxel file, or a part "
                   "\"request\" and the files that it names; other keys go in the query",
                   label_of(culprit));
}

static vx_status read_form(vx_context *context, vx_submission *submission, vx_request_desc desc)
{
    vx_form *form = &submission->form;
    desc.source = (vx_source){open_in_form, get_stored_for_form, submission};
    desc.template_source = desc.source;
    const vx_form_part *document = take_document(form);
    if (document) {
        VX_TRY(read_layers(context, submission, desc, document, NULL));
        if (form->count == 1)
            return VX_OK;
        /* This opens every file that the document names, which marks their parts as used. */
        VX_TRY(vx_request_digest(context, submission->request, NULL, &(vx_digest){0}));
    }
    const vx_form_part *file = take_sole_unused(form);
    VX_TRY(refuse_unused(context, form));
    if (!file)
        return document ? VX_OK : vx_fail(context, VX_INVALID, "the form has no part \"request\"");
    vx_status status = read_layers(context, submission, desc, document, file);
    if (status == VX_INVALID && document && strcmp(context->error.pointer, "/scene/world") == 0)
        vx_explain(context,
                   "the request does not name the form's part \"%s\", so that is the input",
                   label_of(file));
    return status;
}

static vx_status read_submission(vx_context *context, vx_submission *submission,
                                 vx_request_kind kind, const char *id)
{
    vx_exchange *exchange = submission->exchange;
    double start = vx_seconds();
    if (id)
        VX_TRY(get_stored(context, exchange->service, id, &submission->base));
    VX_TRY(vx_submission_open(context, submission));

    vx_request_desc desc = vx_service_request_desc(exchange->service);
    desc.kind = kind;
    desc.roof = submission->roof;
    desc.base = submission->base;
    desc.overrides = submission->query ? submission->query : exchange->query;
    desc.override_count = submission->query ? submission->query_count : exchange->query_count;
    if (submission->unshared)
        desc.sharing = (vx_sharing){0};
    if (submission->form.count) {
        VX_TRY(read_form(context, submission, desc));
    } else if (!exchange->body.size && !desc.override_count && (!id || kind == VX_REQUEST_EDITS)) {
        return vx_fail(context, VX_SYNTAX,
                       "the body is empty: send %s (curl sends nothing when it cannot read the "
                       "file after @)",
                       id ? "{\"edits\": [...]}" : "a request or a voxel file");
    } else {
        submission->input = (vx_input){.bytes = vx_buffer_bytes(&exchange->body)};
        VX_TRY(check_is_content(context, submission->input.bytes));
        desc.input = exchange->body.size ? &submission->input : NULL;
        VX_TRY(read_request(context, submission, desc));
    }
    exchange->costs.load += vx_seconds() - start;
    return VX_OK;
}

vx_status vx_submission_read(vx_context *context, vx_submission *submission, vx_request_kind kind,
                             const char *id)
{
    const vx_status status = read_submission(context, submission, kind, id);
    vx_buffer *refusal = &submission->exchange->refusal;
    vx_buffer_free(refusal);
    if (status != VX_INVALID || submission->mistakes.count == 0)
        return status;
    submission->mistakes.items[0] = context->error; /* It may have been explained since. */
    if (vx_problem_list(context, &submission->mistakes, refusal) == VX_OK)
        return status;
    vx_buffer_free(refusal);
    return VX_NO_MEMORY;
}

void vx_submission_close(vx_submission *submission)
{
    vx_free(submission->mistakes.items);
    vx_request_free(submission->request);
    vx_drop(submission->base);
    vx_form_free(&submission->form);
}
