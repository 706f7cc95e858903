/* The importers of images and shaders, and tenon.import-image/1. */
#include "codecs.h"
#include "shaders.h"

#include <stdlib.h>
#include <tenon/plugin.h>

enum { MAX_PIXELS = 8192 * 8192, PLACEHOLDER_SIDE = 32, PLACEHOLDER_SQUARE = 8 };

struct TnInstance {
    const TnAssets *assets;
    const TnFiles *files;
    TnImage placeholder;
    TnColor placeholder_pixels[PLACEHOLDER_SIDE * PLACEHOLDER_SIDE];
};

TnResult image_allocate(const TnAssets *assets, uint32_t width, uint32_t height, TnImage **image,
                        TnError *error) {
    if (width > TN_MAX_IMAGE_SIDE || height > TN_MAX_IMAGE_SIDE || width * height > MAX_PIXELS) {
        return tn_fail(error, TN_INVALID,
                       "the image is %u by %u pixels; the limits are %d a side and %d in all",
                       width, height, TN_MAX_IMAGE_SIDE, MAX_PIXELS);
    }
    *image = tn_image_alloc(assets, width, height);
    return *image ? TN_OK : tn_out_of_memory(error);
}

static bool begins_with(TnBytes bytes, const char *signature) {
    return bytes.length >= strlen(signature) &&
           memcmp(bytes.data, signature, strlen(signature)) == 0;
}

/* The contents decide the format, since files are often given the wrong ending. */
static TnResult decode(TnInstance *self, const void *data, uint64_t length, TnImage **image,
                       TnError *error) {
    TnBytes bytes = {data, length};
    TnImage *made = NULL;
    TnResult result;
    if (begins_with(bytes, "\x89PNG")) {
        result = png_decode(self->assets, bytes, &made, error);
    } else if (begins_with(bytes, "\xff\xd8")) {
        result = jpeg_decode(self->assets, bytes, &made, error);
    } else if (begins_with(bytes, "version https://git-lfs")) {
        result = tn_fail(error, TN_INVALID, "this is a Git LFS pointer; run `git lfs pull`");
    } else {
        result = tn_fail(error, TN_INVALID, "this is neither a PNG nor a JPEG");
    }
    if (result != TN_OK) {
        tn_assets_discard(self->assets, made);
    }
    *image = result == TN_OK ? made : NULL;
    return result;
}

static TnResult load(TnInstance *self, const TnImport *import, void **data, TnError *error) {
    TnImage *image = NULL;
    TN_TRY(decode(self, import->bytes.data, import->bytes.length, &image, error));
    *data = image;
    return TN_OK;
}

static TnResult load_shader(TnInstance *self, const TnImport *import, void **data, TnError *error) {
    return shader_load(self->assets, self->files, import, data, error);
}

static TnResult write_png(TnInstance *self, const char *path, const TnImage *image,
                          TnError *error) {
    void *bytes = NULL;
    size_t length = 0;
    TnError cause;
    if (png_encode(image, &bytes, &length, &cause) != TN_OK) {
        return tn_fail(error, cause.code, "%s: %s", path, cause.message);
    }
    TnResult result = tn_files_write(self->files, TN_IN_SYSTEM, path, bytes, length, error);
    free(bytes);
    return result;
}

static void paint_placeholder(TnInstance *self) {
    for (uint32_t i = 0; i < TN_COUNT(self->placeholder_pixels); i++) {
        uint32_t square = (i % PLACEHOLDER_SIDE) / PLACEHOLDER_SQUARE +
                          (i / PLACEHOLDER_SIDE) / PLACEHOLDER_SQUARE;
        self->placeholder_pixels[i] = tn_color(square % 2 ? 0x000000ff : 0xff00ffff);
    }
    self->placeholder =
        (TnImage){sizeof(TnImage), PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, 0, self->placeholder_pixels};
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->files = tn_host_lookup(host, TN_FILES);
    paint_placeholder(self);
    TnImporterDesc importer = {.size = sizeof importer,
                               .kind = TN_IMAGE_KIND,
                               .extensions = "png jpg jpeg",
                               .load = load,
                               .placeholder = &self->placeholder};
    TN_TRY(tn_assets_add_importer(self->assets, &importer, error));
    TnImporterDesc shaders = {.size = sizeof shaders,
                              .kind = TN_SHADER_KIND,
                              .extensions = shader_extensions,
                              .load = load_shader};
    return tn_assets_add_importer(self->assets, &shaders, error);
}

static const TnImageCodecTable table = {
    .size = sizeof table, .decode = decode, .write_png = write_png};

TN_PLUGIN("import-image", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_FILES, TnFilesTable, write),
                   TN_NEED(TN_ASSETS, TnAssetsTable, add_importer)),
          TN_PROVIDES(TN_PROVIDE(TN_IMAGE_CODEC, &table)), .setup = setup);
