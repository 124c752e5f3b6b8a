/* Requests from texts, for the tests of what reads and runs them. */
#ifndef VX_TESTS_SUPPORT_REQUEST_H
#define VX_TESTS_SUPPORT_REQUEST_H

#include "server/request/plan.h"
#include "tests/support/unit.h"

/* Small limits. */
extern const vx_settings test_settings;

/* Reads `json`, in which ' stands for ". `desc` gives all but the input, and may leave out the
 * settings. */
vx_status read_request(vx_request_desc desc, const char *json, vx_request **request);

/* The same for a frame that must be valid. */
vx_request *valid_request(const char *json);

#endif
