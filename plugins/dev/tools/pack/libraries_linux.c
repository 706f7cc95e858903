#include "libraries_linux.h"

#include "os/match.h"
#include "path.h"

#include <dlfcn.h>
#include <link.h>

/* What every desktop has, and what its graphics and sound drivers share with the game: a driver
 * cannot load beside an older copy of one of these. */
static const char *const system_libraries[] = {
    "ld-linux*",      "libc.so.*",        "libm.so.*",      "libmvec.so.*",    "libdl.so.*",
    "librt.so.*",     "libutil.so.*",     "libresolv.so.*", "libpthread.so.*", "libgcc_s.so.*",
    "libstdc++.so.*", "lib[atl]san.so.*", "libubsan.so.*",  "libz.so.*",       "libexpat.so.*",
    "libGL*",         "libEGL.so.*",      "libOpenGL.so.*", "libvulkan.so.*",  "libdrm.so.*",
    "libgbm.so.*",    "libX11*",          "libXext.so.*",   "libxcb*",         "libwayland-*",
    "libxkbcommon*",  "libasound.so.*",   "libpulse*",      "libpipewire-*",   "libjack.so.*",
    "libudev.so.*",   "libdbus-1.so.*"};

static bool is_system_library(const char *name) {
    for (uint32_t i = 0; i < TN_COUNT(system_libraries); i++) {
        if (os_matches(system_libraries[i], name)) {
            return strncmp(name, "libGLEW", strlen("libGLEW")) != 0;
        }
    }
    return false;
}

/* Libraries that the distribution links for a part which no stock plugin calls: the decryption of
 * archives, and HarfBuzz's bindings for GLib. */
const char *library_unused_by(const char *file) {
    static const char *const pairs[][2] = {{"libzip.so.*", "libcrypto.so.*"},
                                           {"libharfbuzz.so.*", "libglib-2.0.so.*"}};
    for (uint32_t i = 0; i < TN_COUNT(pairs); i++) {
        if (os_matches(pairs[i][0], path_name(file))) {
            return pairs[i][1];
        }
    }
    return "";
}

/* It lives as long as whoever loaded the library keeps it. */
static const struct link_map *find_loaded(const char *name) {
    struct link_map *map = NULL;
    void *library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (library) {
        dlinfo(library, RTLD_DI_LINKMAP, &map);
        dlclose(library);
    }
    return map;
}

static const char *strings_of(const struct link_map *map) {
    const ElfW(Dyn) *entry = map->l_ld;
    while (entry->d_tag != DT_STRTAB) {
        entry++;
    }
    /* On some processors the loader leaves the dynamic section unrelocated. */
    ElfW(Addr) address = entry->d_un.d_ptr;
    return (const char *)(address < map->l_addr ? address + map->l_addr : address);
}

TnResult library_add_needed(const char *file, bool for_stock, Texts *found, TnError *error) {
    const struct link_map *map = find_loaded(file);
    if (!map) {
        return tn_fail(error, TN_FAILED, "%.800s: the loader does not know it", file);
    }
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        const char *name = entry->d_tag == DT_NEEDED ? strings_of(map) + entry->d_un.d_val : NULL;
        if (!name || is_system_library(name) ||
            (for_stock && os_matches(library_unused_by(file), name))) {
            continue;
        }
        const struct link_map *needed = strchr(name, '/') ? NULL : find_loaded(name);
        if (!needed) {
            return tn_fail(error, TN_FAILED,
                           "%.400s: it needs %.400s by a path, which a player will not have; link "
                           "it with -L and -l, or give that library a soname",
                           file, name);
        }
        if (!texts_have(found, needed->l_name)) {
            TN_TRY(texts_add(found, needed->l_name, error));
            TN_TRY(library_add_needed(needed->l_name, for_stock, found, error));
        }
    }
    return TN_OK;
}
