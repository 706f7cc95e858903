/* Every plugin is linked into the page's one module, and no other can be loaded. */
#include "os/module.h"
#include "os/module_file.h"

TnResult os_module_check(const char *path, TnError *error) {
    (void)path;
    return tn_fail(error, TN_UNSUPPORTED, "a page has only the plugins that were packed into it");
}

TnResult os_module_open(const char *path, OsPinning pinning, OsModule **module, TnError *error) {
    (void)pinning;
    *module = NULL;
    return os_module_check(path, error);
}

TnResult os_module_copy(const char *path, Path *copy, TnError *error) {
    (void)copy;
    return os_module_check(path, error);
}

void *os_module_symbol(OsModule *module, const char *name) {
    (void)module;
    (void)name;
    return NULL;
}

void os_module_close(OsModule *module) {
    (void)module;
}

Path os_module_holding(const void *address) {
    (void)address;
    return (Path){""};
}
