/* Values of the file's JSON, and what is said of those that are wrong. */
#include "gltf.h"

#include <float.h>
#include <stdarg.h>

const char *const list_names[LISTS] = {
    "accessors", "animations", "buffers", "bufferViews", "cameras", "images", "lights",
    "materials", "meshes",     "nodes",   "samplers",    "scenes",  "skins",  "textures"};

static Path place_of(const Gltf *gltf) {
    return gltf->list == LISTS ? (Path){""}
                               : path_of("%s[%u]: ", list_names[gltf->list], gltf->item);
}

void gltf_fail(Gltf *gltf, const char *format, ...) {
    if (failed(gltf)) {
        return;
    }
    char cause[400];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    tn_fail(&gltf->error, TN_INVALID, "the model cannot be read (%.40s%s); export it again",
            place_of(gltf).text, cause);
}

void gltf_warn(Gltf *gltf, const char *format, ...) {
    if (map_get(&gltf->warned, tn_hash(format)) ||
        !gltf_has_room(gltf, map_put(&gltf->warned, tn_hash(format), 1))) {
        return;
    }
    char text[600];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    tn_log(gltf->self->host, TN_LOG_WARNING, "%s: %s%s", gltf->import->shown, place_of(gltf).text,
           text);
}

bool gltf_has_room(Gltf *gltf, bool success) {
    if (!success && !failed(gltf)) {
        tn_out_of_memory(&gltf->error);
    }
    return success && !failed(gltf);
}

void *gltf_alloc(Gltf *gltf, size_t count, size_t bytes) {
    void *block = failed(gltf) ? NULL : calloc(count + 1, bytes);
    if (!block || !ARRAY_PUSH(gltf->blocks, block)) {
        free(block);
        gltf_has_room(gltf, false);
        return NULL;
    }
    return block;
}

const cJSON *gltf_enter(Gltf *gltf, ListName list, uint32_t item) {
    gltf->list = list;
    gltf->item = item;
    return item < gltf->lists[list].count ? gltf->lists[list].items[item] : NULL;
}

const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

const cJSON *extension(const cJSON *object, const char *name) {
    return member(member(object, "extensions"), name);
}

const cJSON *first_of(Gltf *gltf, const cJSON *object, const char *key) {
    const cJSON *list = member(object, key);
    if (list && !cJSON_IsArray(list)) {
        gltf_fail(gltf, "`%s` is no list", key);
        return NULL;
    }
    return list ? list->child : NULL;
}

const char *text_of(const cJSON *object, const char *key, const char *otherwise) {
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? text : otherwise;
}

static bool is_float(const cJSON *value) {
    return cJSON_IsNumber(value) && fabs(value->valuedouble) <= FLT_MAX;
}

static bool is_whole(const cJSON *value) {
    return cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble < UINT32_MAX &&
           value->valuedouble == floor(value->valuedouble);
}

float number_of(Gltf *gltf, const cJSON *object, const char *key, float otherwise) {
    const cJSON *value = member(object, key);
    if (value && !is_float(value)) {
        gltf_fail(gltf, "`%s` is no number", key);
        return otherwise;
    }
    return value ? (float)value->valuedouble : otherwise;
}

bool numbers_of(Gltf *gltf, const cJSON *object, const char *key, float *numbers, uint32_t count) {
    if (!member(object, key)) {
        return false;
    }
    const cJSON *value = first_of(gltf, object, key);
    uint32_t read = 0;
    for (; value && read < count && is_float(value); value = value->next) {
        numbers[read++] = (float)value->valuedouble;
    }
    if (read < count || value) {
        gltf_fail(gltf, "`%s` is not %u numbers", key, count);
    }
    return true;
}

uint32_t whole_of(Gltf *gltf, const cJSON *object, const char *key, uint32_t otherwise) {
    const cJSON *value = member(object, key);
    if (value && !is_whole(value)) {
        gltf_fail(gltf, "`%s` is no whole number from 0 up", key);
        return otherwise;
    }
    return value ? (uint32_t)value->valuedouble : otherwise;
}

uint32_t index_in(Gltf *gltf, const cJSON *value, ListName list) {
    if (value && (!is_whole(value) || value->valuedouble >= gltf->lists[list].count)) {
        gltf_fail(gltf, "`%.40s` names none of the file's %u %s",
                  value->string ? value->string : "an item", gltf->lists[list].count,
                  list_names[list]);
    }
    return value && !failed(gltf) ? (uint32_t)value->valuedouble : NO_ITEM;
}

const cJSON *item_of(Gltf *gltf, const cJSON *object, const char *key, ListName list) {
    uint32_t index = index_in(gltf, member(object, key), list);
    return index == NO_ITEM ? NULL : gltf->lists[list].items[index];
}
