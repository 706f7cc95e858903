/* Changes to a module that has been loaded once, and so is known to be sound. None moves a byte. */
#ifndef PACK_ELF_EDIT_LINUX_H
#define PACK_ELF_EDIT_LINUX_H

#include <stddef.h>

/* Removes the folders in which the module would search for its libraries. */
void elf_forget_search_paths(char *bytes, size_t length);
/* Wherever the module calls itself or a library `name`, it now says `new_name`, which is as long.
 */
void elf_rename(char *bytes, size_t length, const char *name, const char *new_name);
/* Makes the module load without the libraries that fit a pattern. It must never call them. */
void elf_drop_library(char *bytes, size_t length, const char *pattern);

#endif
