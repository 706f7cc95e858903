/* Reading a module's file without loading it. Any bytes may be given to these. */
#ifndef SUPPORT_OS_MODULE_FILE_H
#define SUPPORT_OS_MODULE_FILE_H

#include <tenon/base.h>

/* Refuses a file that is no module for this processor, or is cut short. The loader maps a file
 * without looking at its length, so loading such a one would kill the process. The message of an
 * error does not begin with `path`. */
TnResult os_module_check(const char *path, TnError *error);

/* Visits the name of each function and variable that the module takes from others. A file that
 * cannot be read as a module has none. */
void os_module_each_import(const char *path, void (*visit)(void *data, const char *name),
                           void *data);

/* Whether the part of a module that gets loaded holds `text` and its final zero. */
bool os_module_has_text(const void *bytes, size_t length, const char *text);

#endif
