#include "tests/support/request.h"

#include <stdio.h>
#include <string.h>

const vx_settings test_settings = {.workers = 1, .max_json = 1 << 20, .max_pixels = 1 << 20};

vx_status read_request(vx_request_desc desc, const char *json, vx_request **request)
{
    char text[4096];
    ck_assert_uint_lt(snprintf(text, sizeof text, "%s", json), sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    vx_input input = {.bytes = vx_text_bytes(text)};
    desc.input = &input;
    if (!desc.settings)
        desc.settings = &test_settings;
    return vx_request_read(context, &desc, request);
}

vx_request *valid_request(const char *json)
{
    vx_request *request;
    assert_ok(read_request((vx_request_desc){0}, json, &request));
    return request;
}
