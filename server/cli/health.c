/* `voxshot health` asks a running service whether it is ready. It is for containers that have no
 * curl. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "server/base/path.h"
#include "server/cli/command.h"
#include "server/http/address.h"

enum { TIMEOUT_SECONDS = 3 };

static vx_status ask(vx_context *context, const char *address, int connection)
{
    static const char question[] = "GET /readyz HTTP/1.1\r\nHost: localhost\r\n"
                                   "Connection: close\r\n\r\n";
    static const char ready[] = "HTTP/1.1 200";
    char answer[sizeof ready] = "";
    if (send(connection, question, strlen(question), MSG_NOSIGNAL) < 0 ||
        recv(connection, answer, strlen(ready), MSG_WAITALL) < 0)
        return vx_fail_system(context, "get an answer from", address);
    if (strcmp(answer, ready) != 0)
        return vx_fail(context, VX_IO, "%s is not ready: it answered \"%s\"", address, answer);
    return VX_OK;
}

vx_exit vx_command_health(vx_context *context, const vx_arguments *arguments)
{
    const char *address = arguments->settings.listen;
    int connection;
    vx_status status = vx_connect(context, address, TIMEOUT_SECONDS, &connection);
    if (status == VX_OK) {
        status = ask(context, address, connection);
        close(connection);
    }
    if (status == VX_OK) {
        puts("ready");
        return VX_EXIT_DONE;
    }
    vx_print_error(context, NULL);
    return status == VX_INVALID ? VX_EXIT_INVALID : VX_EXIT_SOME_FAILED;
}
