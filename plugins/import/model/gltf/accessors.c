/* Typed numbers in the file's buffers. */
#include "gltf.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

/* 0 for no type. */
static uint32_t bytes_of(uint32_t type) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return type >= BYTE && type <= FLOAT ? sizes[type - BYTE] : 0;
}

static uint32_t width_of(const char *type) {
    static const struct {
        const char *name;
        uint32_t width;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        if (strcmp(type, types[i].name) == 0) {
            return types[i].width;
        }
    }
    return 0;
}

/* `holder` has a `bufferView` and a `byteOffset`. */
static Numbers numbers_in(Gltf *gltf, const cJSON *holder, uint32_t type, uint32_t width,
                          uint32_t count) {
    const cJSON *view = item_of(gltf, holder, "bufferView", BUFFER_VIEWS);
    TnBytes bytes = document_view(gltf, view);
    uint32_t size = bytes_of(type) * width;
    uint32_t stride = whole_of(gltf, view, "byteStride", 0);
    uint64_t offset = whole_of(gltf, holder, "byteOffset", 0);
    stride = stride ? stride : size;
    if (!size) {
        gltf_fail(gltf, "%u is no `componentType`", type);
    } else if (stride < size) {
        gltf_fail(gltf, "its `byteStride` is less than an element's %u bytes", size);
    } else if (offset + (count ? (uint64_t)stride * (count - 1) + size : 0) > bytes.length) {
        gltf_fail(gltf, "it ends past its buffer view");
    }
    return failed(gltf) || !bytes.data ? (Numbers){0}
                                       : (Numbers){bytes.data + offset, stride, type};
}

static double number_at(Numbers numbers, uint32_t index, uint32_t place) {
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f32;
    } value = {.u32 = 0};
    uint32_t size = bytes_of(numbers.type);
    if (numbers.bytes) {
        memcpy(&value, numbers.bytes + (size_t)index * numbers.stride + place * size, size);
    }
    switch (numbers.type) {
    case BYTE:
        return value.i8;
    case SHORT:
        return value.i16;
    case FLOAT:
        return value.f32;
    default:
        return value.u32;
    }
}

static void read_sparse(Gltf *gltf, const cJSON *sparse, uint32_t type, Accessor *accessor) {
    const cJSON *indices = member(sparse, "indices");
    accessor->sparse_count = whole_of(gltf, sparse, "count", 0);
    accessor->sparse_indices = numbers_in(
        gltf, indices, whole_of(gltf, indices, "componentType", 0), 1, accessor->sparse_count);
    accessor->sparse_values =
        numbers_in(gltf, member(sparse, "values"), type, accessor->width, accessor->sparse_count);
}

static Accessor read_accessor(Gltf *gltf, const cJSON *json, const char *key, uint32_t least,
                              uint32_t most) {
    uint32_t type = whole_of(gltf, json, "componentType", 0);
    Accessor accessor = {whole_of(gltf, json, "count", 0), width_of(text_of(json, "type", "")),
                         cJSON_IsTrue(member(json, "normalized")), .plain.type = type};
    if (accessor.width < least || accessor.width > most) {
        gltf_fail(gltf, "its `type` does not suit `%s`", key);
    }
    if (member(json, "bufferView")) {
        accessor.plain = numbers_in(gltf, json, type, accessor.width, accessor.count);
    }
    if (member(json, "sparse")) {
        read_sparse(gltf, member(json, "sparse"), type, &accessor);
    }
    return failed(gltf) ? (Accessor){0} : accessor;
}

Accessor accessor_of(Gltf *gltf, const cJSON *object, const char *key, uint32_t least,
                     uint32_t most) {
    uint32_t index = index_in(gltf, member(object, key), ACCESSORS);
    if (index == NO_ITEM) {
        return (Accessor){0};
    }
    ListName list = gltf->list;
    uint32_t item = gltf->item;
    Accessor accessor = read_accessor(gltf, gltf_enter(gltf, ACCESSORS, index), key, least, most);
    gltf->list = list;
    gltf->item = item;
    return accessor;
}

/* The numbers that hold an element, and its place among them. Sparse indices ascend. */
static Numbers find_element(Gltf *gltf, const Accessor *accessor, uint32_t *index) {
    if (*index >= accessor->count) {
        gltf_fail(gltf, "it needs element %u of an accessor that has %u", *index, accessor->count);
        return (Numbers){0};
    }
    for (uint32_t low = 0, high = accessor->sparse_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        double replaced = number_at(accessor->sparse_indices, middle, 0);
        if (replaced == *index) {
            *index = middle;
            return accessor->sparse_values;
        }
        low = replaced < *index ? middle + 1 : low;
        high = replaced < *index ? high : middle;
    }
    return accessor->plain;
}

void accessor_read(Gltf *gltf, const Accessor *accessor, uint32_t index, float *numbers) {
    static const double greatest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    if (!accessor->width) {
        return;
    }
    Numbers from = find_element(gltf, accessor, &index);
    bool is_scaled = accessor->is_normalized && from.type >= BYTE && from.type <= UNSIGNED_SHORT;
    for (uint32_t i = 0; i < accessor->width; i++) {
        double number = number_at(from, index, i);
        numbers[i] = (float)(is_scaled ? fmax(number / greatest[from.type - BYTE], -1) : number);
    }
}

TnVec3 accessor_vec3(Gltf *gltf, const Accessor *accessor, uint32_t index) {
    float numbers[4] = {0};
    accessor_read(gltf, accessor, index, numbers);
    return tn_vec3(numbers[0], numbers[1], numbers[2]);
}

uint32_t accessor_whole(Gltf *gltf, const Accessor *accessor, uint32_t index) {
    Numbers from = find_element(gltf, accessor, &index);
    double number = number_at(from, index, 0);
    return number >= 0 && number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}
