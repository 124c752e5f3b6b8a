/* A damaged column is read again after a pause, in case the game was saving it. Nearly every input
 * of a fuzzer is damaged, so the fuzzers are linked with this in place of libc's usleep. */
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's name is reserved */
int usleep(useconds_t microseconds)
{
    (void)microseconds;
    return 0;
}
