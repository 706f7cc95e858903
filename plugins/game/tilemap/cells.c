/* The encodings of a tile layer's ids. None is inflated past the size that the layer declares. */
#include "base64.h"
#include "loader.h"

#include <zlib.h>
#include <zstd.h>

static bool is_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

/* Each of these returns how many ids there are, or at least whether that is `count`. */

static size_t decode_elements(Loader *loader, const Element *holder, uint32_t *ids, size_t count) {
    size_t found = 0;
    EACH_CHILD(tile, holder) {
        if (found++ < count) {
            ids[found - 1] = (uint32_t)read_whole(loader, tile, "gid", 0, UINT32_MAX, 0);
        }
    }
    return found < count ? count : found; /* Tiled leaves the remaining cells empty */
}

static size_t decode_csv(Loader *loader, const Element *holder, uint32_t *ids, size_t count) {
    const char *text = holder->text.items;
    size_t found = 0;
    for (size_t at = 0, end = holder->text.count; at < end;) {
        if (is_space(text[at]) || text[at] == ',') {
            at++;
            continue;
        }
        uint64_t id = 0;
        size_t start = at;
        for (; at < end && text[at] >= '0' && text[at] <= '9' && id <= UINT32_MAX; at++) {
            id = id * 10 + (uint64_t)(text[at] - '0');
        }
        if (at == start || id > UINT32_MAX) {
            loader_fail(loader, holder, "the data holds something that is no tile's id");
            break;
        }
        if (found++ < count) {
            ids[found - 1] = (uint32_t)id;
        }
    }
    return found;
}

/* Returns the number of bytes, for which `bytes` has room. */
static bool inflate_exactly(uint8_t *bytes, size_t length, void *to, size_t wanted) {
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)length, .next_out = to, .avail_out = (uInt)wanted};
    /* The 32 makes zlib tell its own header from gzip's. */
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) {
        return false;
    }
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}

static size_t decode_base64(Loader *loader, const Element *data, const Element *holder,
                            uint32_t *ids, size_t count) {
    uint8_t *bytes = malloc(holder->text.count + 1);
    if (!bytes) {
        loader_has_memory(loader, false);
        return 0;
    }
    size_t length = 0;
    if (holder->text.count &&
        !base64_decode(holder->text.items, holder->text.count, bytes, &length)) {
        loader_fail(loader, holder, "the data is not valid Base64");
    }
    size_t wanted = count * sizeof *ids;
    const char *method = tree_text(data, "compression");
    bool whole = false;
    if (!method || !*method) {
        whole = length == wanted;
        memcpy(ids, bytes, whole ? wanted : 0);
    } else if (strcmp(method, "zlib") == 0 || strcmp(method, "gzip") == 0) {
        whole = inflate_exactly(bytes, length, ids, wanted);
    } else if (strcmp(method, "zstd") == 0) {
        whole = ZSTD_decompress(ids, wanted, bytes, length) == wanted;
    } else {
        loader_fail(loader, data, "unknown compression \"%.40s\"; use zlib, gzip or zstd", method);
    }
    free(bytes);
    if (!whole) {
        loader_fail(loader, holder, "the data is damaged, or does not hold %zu tiles", count);
    }
    for (size_t i = 0; whole && i < count; i++) {
        const uint8_t *id = (const uint8_t *)&ids[i];
        ids[i] = id[0] | (uint32_t)id[1] << 8 | (uint32_t)id[2] << 16 | (uint32_t)id[3] << 24;
    }
    return count;
}

bool cells_are_written_in(const Element *holder) {
    ARRAY_EACH(letter, holder->text) {
        if (!is_space(*letter)) {
            return true;
        }
    }
    return holder->first != NULL;
}

/* `holder` is `data` itself, or one of its chunks. With nothing in it, every cell is empty. */
void cells_decode(Loader *loader, const Element *data, const Element *holder, uint32_t *ids,
                  size_t count) {
    const char *encoding = tree_text(data, "encoding");
    size_t found = count;
    if (!cells_are_written_in(holder)) {
        return;
    }
    if (!encoding) {
        found = decode_elements(loader, holder, ids, count);
    } else if (strcmp(encoding, "csv") == 0) {
        found = decode_csv(loader, holder, ids, count);
    } else if (strcmp(encoding, "base64") == 0) {
        found = decode_base64(loader, data, holder, ids, count);
    } else {
        loader_fail(loader, data, "unknown encoding \"%.40s\"; use csv or base64", encoding);
    }
    if (found != count) {
        loader_fail(loader, holder, "the data holds %zu tiles, and the size calls for %zu", found,
                    count);
    }
}
