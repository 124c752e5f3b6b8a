/* Usage: derive ENDING. Prints voxshot.ENDING, for `make install`. */
#include "deploy/package/derive.h"

#include <stdio.h>
#include <string.h>

#include "render/base/status.h"

static const struct {
    const char *ending;
    void (*print)(void);
} files[] = {{"1", print_manual},
             {"bash", print_bash_completion},
             {"zsh", print_zsh_completion},
             {"fish", print_fish_completion}};

int main(int count, char **words)
{
    for (size_t i = 0; count == 2 && i < VX_COUNT(files); i++) {
        if (strcmp(words[1], files[i].ending) == 0) {
            files[i].print();
            return fclose(stdout) != 0;
        }
    }
    fputs("Usage: derive 1|bash|zsh|fish\n", stderr);
    return 2;
}
