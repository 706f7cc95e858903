/* The file as a whole: its container, its JSON, its extensions and its buffers. */
#include "base64.h"
#include "gltf.h"
#include "name_list.h"
#include "os/number.h"
#include "text_builder.h"

enum { HEADER_BYTES = 12, CHUNK_HEAD_BYTES = 8, MOST_VALUES = 1 << 22, MOST_KEYS = 256 };

static const char known_extensions[] =
    "KHR_lights_punctual KHR_materials_emissive_strength KHR_materials_unlit KHR_mesh_quantization "
    "KHR_texture_transform KHR_draco_mesh_compression KHR_xmp_json_ld";

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Returns its JSON. */
static TnBytes open_binary(Gltf *gltf, TnBytes file) {
    TnBytes json = {0};
    uint64_t at = HEADER_BYTES;
    if (file.length >= HEADER_BYTES && word_at(file.data + 4) != 2) {
        gltf_fail(gltf, "it is glTF %u, and Tenon reads glTF 2", word_at(file.data + 4));
    }
    uint64_t end = file.length >= HEADER_BYTES ? word_at(file.data + 8) : UINT64_MAX;
    while (end <= file.length && at + CHUNK_HEAD_BYTES <= end && !gltf->chunk.data) {
        TnBytes chunk = {file.data + at + CHUNK_HEAD_BYTES, word_at(file.data + at)};
        if (memcmp(file.data + at + 4, "JSON", 4) == 0 && !json.data) {
            json = chunk;
        } else if (memcmp(file.data + at + 4, "BIN", 4) == 0) {
            gltf->chunk = chunk;
        }
        at += CHUNK_HEAD_BYTES + chunk.length;
    }
    if (!json.data || at > file.length) {
        gltf_fail(gltf, "the file is cut short");
    }
    return json;
}

/* cJSON takes some 80 bytes for a value that the file spends two on. */
static bool has_too_many_values(TnBytes json) {
    uint32_t count = 0;
    for (uint64_t i = 0; i < json.length; i++) {
        count += json.data[i] == ',' || json.data[i] == '[';
    }
    return count > MOST_VALUES;
}

/* A member is found by a search, which many items may make of one shared object. */
static bool has_too_many_keys(const cJSON *value) {
    uint32_t count = 0;
    for (const cJSON *inner = value->child; inner; inner = inner->next) {
        bool is_read = !inner->string || strcmp(inner->string, "extras") != 0;
        if ((inner->string && ++count > MOST_KEYS) || (is_read && has_too_many_keys(inner))) {
            return true;
        }
    }
    return false;
}

static void parse(Gltf *gltf, TnBytes json) {
    if (has_too_many_values(json)) {
        gltf_fail(gltf, "its JSON has more than %d values", MOST_VALUES);
        return;
    }
    const char *text = (const char *)json.data;
    const char *end = text;
    OsLocale locale = os_enter_c_locale();
    gltf->root = cJSON_ParseWithLengthOpts(text, (size_t)json.length, &end, false);
    os_leave_c_locale(locale);
    const char *version = text_of(member(gltf->root, "asset"), "version", "");
    if (!gltf->root) {
        uint32_t line = 1;
        for (size_t i = 0; i < json.length && text + i < end; i++) {
            line += text[i] == '\n';
        }
        gltf_fail(gltf, "line %u is not valid JSON", line);
    } else if (*version != '2') {
        gltf_fail(gltf, "its version is \"%.20s\", and Tenon reads glTF 2", version);
    } else if (has_too_many_keys(gltf->root)) {
        gltf_fail(gltf, "an object has more than %d keys", MOST_KEYS);
    }
}

void document_open(Gltf *gltf) {
    TnBytes file = gltf->import->bytes;
    bool is_binary = file.length >= 4 && memcmp(file.data, "glTF", 4) == 0;
    TnBytes json = is_binary ? open_binary(gltf, file) : file;
    if (!failed(gltf)) {
        parse(gltf, json);
    }
    for (ListName list = 0; list < LISTS; list++) {
        const cJSON *holder =
            list == LIGHTS ? extension(gltf->root, "KHR_lights_punctual") : gltf->root;
        for (const cJSON *item = first_of(gltf, holder, list_names[list]); item;
             item = item->next) {
            gltf_has_room(gltf, ARRAY_PUSH(gltf->lists[list], item));
        }
    }
    gltf->buffers = gltf_alloc(gltf, gltf->lists[BUFFERS].count, sizeof *gltf->buffers);
    gltf->images = gltf_alloc(gltf, gltf->lists[IMAGES].count, sizeof *gltf->images);
    gltf->part_places =
        gltf_alloc(gltf, gltf->lists[MATERIALS].count + 1, sizeof *gltf->part_places);
}

static bool lists_extension(const cJSON *list, const char *name) {
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        if (cJSON_IsString(item) && strcmp(item->valuestring, name) == 0) {
            return true;
        }
    }
    return false;
}

bool document_needs_draco(const Gltf *gltf) {
    return lists_extension(member(gltf->root, "extensionsRequired"), "KHR_draco_mesh_compression");
}

static bool is_known(const char *name) {
    const char *names = known_extensions, *known;
    for (size_t length = next_name(&names, &known); length; length = next_name(&names, &known)) {
        if (strlen(name) == length && strncmp(name, known, length) == 0) {
            return true;
        }
    }
    return false;
}

void document_warn_of_extensions(Gltf *gltf) {
    static const char *const keys[] = {"extensionsRequired", "extensionsUsed"};
    TextBuilder names = {0};
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        for (const cJSON *item = first_of(gltf, gltf->root, keys[i]); item; item = item->next) {
            const char *name = cJSON_GetStringValue(item);
            if (name && names.chars.count < 400 && !is_known(name) &&
                !strstr(builder_text(&names), name)) {
                builder_add(&names, "%s%.100s", names.chars.count ? ", " : "", name);
            }
        }
    }
    if (names.chars.count) {
        gltf_warn(gltf, "the model may look wrong, as Tenon does not read %s",
                  builder_text(&names));
    }
    builder_free(&names);
}

TnBytes document_data(Gltf *gltf, const char *uri) {
    if (strncmp(uri, "data:", strlen("data:")) != 0) {
        return (TnBytes){0};
    }
    const char *digits = strstr(uri, ";base64,");
    digits = digits ? digits + strlen(";base64,") : "?";
    uint8_t *bytes = gltf_alloc(gltf, strlen(digits), 1);
    size_t length = 0;
    if (bytes && !base64_decode(digits, strlen(digits), bytes, &length)) {
        gltf_fail(gltf, "a `data:` URI is not valid Base64");
    }
    return (TnBytes){bytes, length};
}

static TnBytes read_buffer(Gltf *gltf, uint32_t index) {
    const char *uri = text_of(gltf->lists[BUFFERS].items[index], "uri", NULL);
    TnBytes bytes = uri ? document_data(gltf, uri) : gltf->chunk;
    if (!uri || bytes.data || failed(gltf)) {
        return uri || index == 0 ? bytes : (TnBytes){0};
    }
    TnPath path;
    TnError why;
    if (link_find(gltf->self, gltf->import, uri, &path, &why) != TN_OK ||
        tn_import_read(gltf->self->assets, gltf->import, path.text, &bytes, &why) != TN_OK) {
        tn_fail(&gltf->error, why.code, "the model needs %s", why.message);
    }
    return bytes;
}

TnBytes document_view(Gltf *gltf, const cJSON *view) {
    uint32_t index = index_in(gltf, member(view, "buffer"), BUFFERS);
    uint64_t offset = whole_of(gltf, view, "byteOffset", 0);
    uint64_t length = whole_of(gltf, view, "byteLength", 0);
    if (index == NO_ITEM) {
        gltf_fail(gltf, "a buffer view or its `buffer` is missing");
        return (TnBytes){0};
    }
    TnBytes *buffer = &gltf->buffers[index];
    *buffer = buffer->data ? *buffer : read_buffer(gltf, index);
    if (!buffer->data || offset + length > buffer->length) {
        gltf_fail(gltf, "a buffer view ends past the %llu bytes of buffer %u",
                  (unsigned long long)buffer->length, index);
    }
    return failed(gltf) || !buffer->data ? (TnBytes){0} : (TnBytes){buffer->data + offset, length};
}
