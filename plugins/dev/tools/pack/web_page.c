/* The files that a browser loads before the program: tenon.js, and the page. */
#include "web.h"

#include <inttypes.h>
#include <tenon/files.h>

#define OWN_FOLDER "web/"
#define PAGE "index.html"
#define ICON "icon.png"

/* In web/. They share one scope, and this is the order in which they are first used. */
static const char *const scripts[] = {"mixer",    "audio",    "screen", "keys",
                                      "gamepads", "devices",  "window", "storage",
                                      "socket",   "download", "run"};

static bool is_of_own_page(const Asset *asset) {
    return !asset->made.data && strncmp(asset->path, OWN_FOLDER, strlen(OWN_FOLDER)) == 0;
}

static TnResult stage_own_file(Pack *pack, const Asset *asset, TnError *error) {
    const TnFiles *files = tn_host_lookup(pack->game, TN_FILES);
    TnPath path;
    TnBytes file;
    TN_TRY(tn_files_normalize(files, NULL, asset->path + strlen(OWN_FOLDER), &path, error));
    TN_TRY(tn_files_read(files, TN_IN_GAME, asset->path, &file, error));
    TnResult result =
        texts_have(&pack->staged, path.text)
            ? TN_OK
            : stage_write(pack, path.text, (Bytes){file.data, (size_t)file.length}, false, error);
    tn_files_free(files, file);
    return result;
}

TnResult web_page_take_own(Pack *pack, TnError *error) {
    bool has_page = false;
    ARRAY_EACH(asset, pack->assets) {
        has_page |= strcmp(asset->path, OWN_FOLDER PAGE) == 0;
    }
    ARRAY_EACH(asset, pack->assets) {
        if (!has_page && is_of_own_page(asset) && asset_has_extension(asset, "html")) {
            tn_log(pack->host, TN_LOG_WARNING,
                   "%s is not used, as a page of your own needs a " OWN_FOLDER PAGE, asset->path);
        }
    }
    for (uint32_t i = pack->assets.count; has_page && i-- > 0;) {
        if (is_of_own_page(&pack->assets.items[i])) {
            TN_TRY(stage_own_file(pack, &pack->assets.items[i], error));
            assets_remove(pack, i);
        }
    }
    return TN_OK;
}

static TnResult add_file(TextBuilder *text, const char *file, TnError *error) {
    char *bytes;
    size_t length;
    TN_TRY(os_read(file, SIZE_MAX, &bytes, &length, error));
    builder_add_bytes(text, bytes, length);
    free(bytes);
    return TN_OK;
}

static Path page_file(const Pack *pack, const char *name) {
    return path_of("%s/page/%s", pack->parts.text, name);
}

/* It frees the text. */
static TnResult stage_text(Pack *pack, const char *path, TextBuilder *text, TnResult so_far,
                           TnError *error) {
    TnResult result = so_far == TN_OK && text->failed ? tn_out_of_memory(error) : so_far;
    if (result == TN_OK) {
        result =
            stage_write(pack, path, (Bytes){builder_text(text), text->chars.count}, false, error);
    }
    builder_free(text);
    return result;
}

/* Writes the JSON that web/types.d.ts calls PACK, and gives the hash of the files in it. */
static TnResult describe_pack(const Pack *pack, TextBuilder *text, uint64_t *hash, TnError *error) {
    static const char *const downloads[] = {PROGRAM, ARCHIVE, "game.yaml"};
    builder_add(text, "{\"files\": {");
    *hash = TN_FNV_BASIS;
    for (uint32_t i = 0; i < TN_COUNT(downloads); i++) {
        char *bytes;
        size_t length;
        TN_TRY(os_read(path_join(pack->stage.text, downloads[i]).text, SIZE_MAX, &bytes, &length,
                       error));
        for (size_t at = 0; at < length; at++) {
            *hash = (*hash ^ (uint8_t)bytes[at]) * TN_FNV_PRIME;
        }
        free(bytes);
        builder_add(text, "%s\"%s\": %zu", i ? ", " : "", downloads[i], length);
    }
    builder_add(text, "}, \"version\": \"%016" PRIx64 "\", \"name\": \"", *hash);
    builder_add_escaped(text, tn_config_text(pack->game, "name"), AS_JSON);
    builder_add(text, "\"}");
    return TN_OK;
}

/* The byte order mark makes the script UTF-8, whatever a server and a page say. */
static TnResult compose_script(const Pack *pack, const char *glue_file, TextBuilder *text,
                               uint64_t *version, TnError *error) {
    builder_add(text, "\xef\xbb\xbf// Written by `tenon pack`.\n(() => {\nconst PACK = ");
    TN_TRY(describe_pack(pack, text, version, error));
    builder_add(text, ";\n");
    TN_TRY(add_file(text, glue_file, error));
    for (uint32_t i = 0; i < TN_COUNT(scripts); i++) {
        builder_add(text, "\n");
        TN_TRY(add_file(text, page_file(pack, path_of("%s.js", scripts[i]).text).text, error));
    }
    builder_add(text, "})();\n");
    return TN_OK;
}

/* The name stands only between tags, and the other values are Tenon's own. */
static void fill_in(const Pack *pack, const char *word, uint64_t version, TextBuilder *page) {
    TnColor clear = {0x10, 0x10, 0x18, 0xff};
    const char *title = tn_config_text(pack->game, "window.title");
    if (strcmp(word, "NAME") == 0) {
        builder_add_escaped(page, *title ? title : tn_config_text(pack->game, "name"), AS_XML);
    } else if (strcmp(word, "ICON") == 0) {
        builder_add(page, "%s", texts_have(&pack->staged, ICON) ? ICON : "data:,");
    } else if (strcmp(word, "COLOR") == 0) {
        tn_yaml_get_color(pack->game, tn_config(pack->game, "window.clear"), &clear, NULL);
        builder_add(page, "#%02x%02x%02x", clear.r, clear.g, clear.b);
    } else {
        builder_add(page, "%016" PRIx64, version);
    }
}

/* The template has @WORD@ for each value, and no other @. */
static TnResult compose_page(const Pack *pack, uint64_t version, TextBuilder *page,
                             TnError *error) {
    char *template;
    size_t length;
    TN_TRY(os_read(page_file(pack, PAGE).text, SIZE_MAX, &template, &length, error));
    char *rest = NULL;
    bool is_word = false;
    for (char *part = strtok_r(template, "@", &rest); part; part = strtok_r(NULL, "@", &rest)) {
        if (is_word) {
            fill_in(pack, part, version, page);
        } else {
            builder_add(page, "%s", part);
        }
        is_word = !is_word;
    }
    free(template);
    return TN_OK;
}

static TnResult write_icon(Pack *pack, TnError *error) {
    const TnImage *icon = config_icon(pack);
    Path file;
    if (!icon) {
        return TN_OK;
    }
    TN_TRY(stage_claim(pack, ICON, &file, error));
    return tn_image_write_png(tn_host_lookup(pack->game, TN_IMAGE_CODEC), file.text, icon, error);
}

TnResult web_page_write(Pack *pack, const char *glue_file, TnError *error) {
    TextBuilder text = {0};
    uint64_t version = 0;
    TN_TRY(stage_text(pack, "tenon.js", &text,
                      compose_script(pack, glue_file, &text, &version, error), error));
    if (texts_have(&pack->staged, PAGE)) {
        return TN_OK;
    }
    TN_TRY(write_icon(pack, error));
    TN_TRY(stage_text(pack, "page.js", &text,
                      add_file(&text, page_file(pack, "page.js").text, error), error));
    return stage_text(pack, PAGE, &text, compose_page(pack, version, &text, error), error);
}
