/* Which optional libraries a game has a use for. Where that cannot be told, it gets the library. */
#include "ascii.h"
#include "os/match.h"
#include "pack_signs.h"
#include "suggest.h"
#include "web.h"

#include <tenon/files.h>

const Extra web_extras[EXTRA_COUNT] = {
    [JPEG] = {"jpeg", "turbojpeg", "tj"},
    [WAV] = {"wav", "sndfile", "sf_"},
    [MP3] = {"mp3", "mpg123", "mpg123_"},
    [VORBIS] = {"vorbis", "vorbisfile vorbis", "ov_ vorbis_"},
    [OPUS] = {"opus", "opusfile opus", "op_ opus_"},
    [FLAC] = {"flac", "FLAC", "FLAC__"},
    [TEXT] = {"text", "font freetype harfbuzz fribidi", "built_in_font FT_ hb_ fribidi_"},
    [OBJ] = {"obj", "assimp", "ai"},
};

static bool has(TnBytes file, const char *mark) {
    return os_find_bytes(file.data, (size_t)file.length, mark, strlen(mark));
}

static bool begins(TnBytes file, const char *mark) {
    return file.length >= strlen(mark) && memcmp(file.data, mark, strlen(mark)) == 0;
}

/* As the importer does, it goes by the contents and not by the extension. */
static uint32_t codecs_of(TnBytes file) {
    if (begins(file, "OggS")) {
        return (uint32_t)(has(file, "\001vorbis") << VORBIS | has(file, "OpusHead") << OPUS |
                          has(file, "\177FLAC") << FLAC);
    }
    if (begins(file, "fLaC")) {
        return 1 << FLAC;
    }
    if (begins(file, "RIFF")) {
        enum { FORMAT_AT = 20, PCM = 1 };
        bool is_plain = file.length > FORMAT_AT && file.data[FORMAT_AT] == PCM;
        return 1U << WAV | (uint32_t)!is_plain << MP3;
    }
    bool is_tagged_other = has(file, "OggS") || has(file, "fLaC");
    return 1U << WAV | 1U << MP3 | (is_tagged_other ? 1U << VORBIS | 1U << OPUS | 1U << FLAC : 0);
}

static uint32_t needed_by_file(const Pack *pack, const Asset *asset) {
    const TnFiles *files = tn_host_lookup(pack->game, TN_FILES);
    bool is_sound = asset_has_extension(asset, SOUND_FILE_TYPES);
    TnBytes file;
    if ((!is_sound && !asset_has_extension(asset, "png jpg jpeg")) ||
        tn_files_read(files, TN_IN_GAME, asset->path, &file, NULL) != TN_OK) {
        return 0;
    }
    uint32_t needed = is_sound ? codecs_of(file) : (uint32_t)begins(file, "\xff\xd8") << JPEG;
    tn_files_free(files, file);
    return needed;
}

static void look_in_source(void *data, const char *path, OsFileInfo info) {
    static const struct {
        const char *word;
        uint32_t extra;
    } uses[] = {{"tn_draw_text", TEXT},    {"tn_draw_styled_text", TEXT},
                {"tn_draw_measure", TEXT}, {"TnText", TEXT},
                {"tn_ui_", TEXT},          {"tn_image_decode", JPEG}};
    (void)info;
    char *text = NULL;
    size_t length = 0;
    os_read(path, SIZE_MAX, &text, &length, NULL);
    for (uint32_t i = 0; i < TN_COUNT(uses); i++) {
        *(uint32_t *)data |= (uint32_t)(!text || strstr(text, uses[i].word)) << uses[i].extra;
    }
    free(text);
}

static uint32_t needed_by_code(const Cross *cross) {
    uint32_t needed = 0;
    project_each_source(&cross->project, look_in_source, &needed);
    ARRAY_EACH(plugin, cross->pack->plugins) {
        bool is_closed = !plugins_is_stock(cross->pack, plugin) && !cross_builds(cross, plugin);
        needed |= is_closed ? 1U << TEXT | 1U << JPEG : 0;
    }
    return needed;
}

static uint32_t needed_by_data(const Pack *pack) {
    bool shows_text = config_gives(pack, "ui") || plugins_have(pack, "import-font") ||
                      plugins_have(pack, "tilemap") || plugins_have(pack, "tenon-touch") ||
                      signs_find_scene_key(pack, "text ui");
    uint32_t needed = (uint32_t)(shows_text << TEXT | plugins_have(pack, "import-model") << JPEG);
    needed |= (uint32_t)portable_needs_assimp(pack) << OBJ;
    ARRAY_EACH(asset, pack->assets) {
        needed |= needed_by_file(pack, asset);
    }
    return needed;
}

static TnResult add_named(const char *name, uint32_t *chosen, TnError *error) {
    const char *names[EXTRA_COUNT];
    for (uint32_t i = 0; i < EXTRA_COUNT; i++) {
        names[i] = web_extras[i].name;
        if (ascii_same(name, names[i])) {
            *chosen |= 1U << i;
            return TN_OK;
        }
    }
    return tn_fail(error, TN_BAD_CONFIG, "--with does not know \"%.100s\"; %s", name,
                   suggest(name, names, EXTRA_COUNT).text);
}

TnResult web_extras_choose(const Cross *cross, uint32_t *chosen, TnError *error) {
    *chosen = needed_by_data(cross->pack) | needed_by_code(cross);
    ARRAY_EACH(name, cross->pack->with) {
        TN_TRY(add_named(*name, chosen, error));
    }
    return TN_OK;
}
