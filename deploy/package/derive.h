/* Generates the manual page and the shell completions that `make install` needs, from the tables of
 * commands and flags. Each function prints a whole file. */
#ifndef VX_DEPLOY_PACKAGE_DERIVE_H
#define VX_DEPLOY_PACKAGE_DERIVE_H

void print_manual(void);
void print_bash_completion(void);
void print_zsh_completion(void);
void print_fish_completion(void);

#endif
