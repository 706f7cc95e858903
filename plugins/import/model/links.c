/* The files that a model names. */
#include "ascii.h"
#include "import_model.h"

#include <ctype.h>
#include <stdlib.h>

bool is_obj(const TnImport *import) {
    const char *extension = strrchr(import->path, '.');
    return extension && ascii_same(extension, ".obj");
}

/* Undoes glTF's %20 escapes, and drops trailing blanks. */
static void clean_link(const TnImport *import, char *link) {
    char *to = link;
    for (const char *from = link; *from; from++) {
        bool escape = !is_obj(import) && from[0] == '%' && isxdigit((unsigned char)from[1]) &&
                      isxdigit((unsigned char)from[2]);
        *to++ = *from;
        if (escape) {
            to[-1] = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        }
    }
    while (to > link && isspace((unsigned char)to[-1])) {
        to--;
    }
    *to = 0;
}

static const char *last_name(const char *link) {
    const char *name = link;
    for (const char *at = link; *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    return name;
}

TnResult link_find(TnInstance *self, const TnImport *import, const char *link, TnPath *path,
                   TnError *error) {
    TnPath cleaned;
    snprintf(cleaned.text, sizeof cleaned.text, "%s", link);
    clean_link(import, cleaned.text);
    const char *name = cleaned.text;
    if (*name == '/' || *name == '\\' || strstr(name, ":/") || strstr(name, ":\\")) {
        name = last_name(name);
        tn_log(
            self->host, TN_LOG_WARNING,
            "%s: \"%.200s\" is a path outside the game, so %.100s is looked for beside the model; "
            "export it with relative paths",
            import->shown, cleaned.text, name);
    }
    return tn_files_normalize(self->files, import->path, name, path, error);
}

TnResult link_image(TnInstance *self, const TnImport *import, const char *link, TnAsset *image,
                    TnError *error) {
    TnPath path;
    TnError why;
    if (link_find(self, import, link, &path, &why) != TN_OK) {
        return tn_fail(error, why.code, "the model needs %s", why.message);
    }
    *image = tn_asset(self->assets, path.text);
    return tn_import_need(self->assets, import, *image, error);
}
