/* Sound files. A short one is decoded whole, and a long one as it plays. */
#include "decoder.h"
#include "pack_signs.h"

#include <inttypes.h>
#include <tenon/clip.h>
#include <tenon/log.h>
#include <tenon/plugin.h>

enum { STREAM_BEYOND_SECONDS = 10, MOST_MEBIBYTES = 512 };

struct TnInstance {
    const TnHost *host;
    const TnAssets *assets;
};

/* The block of a long clip. The file's bytes follow the parts. */
typedef struct LongClip {
    TnClip clip;
    Survey survey;
    Part parts[];
} LongClip;

typedef struct Stream {
    Decoder decoder;
    Survey own_survey; /* of a clip that a game put together, which comes with none */
} Stream;

static const TnClip silence = {.size = sizeof silence, .rate = 48000, .channels = 1};

static TnResult decode_whole(const TnInstance *self, TnBytes file, Survey *survey, TnClip **made,
                             TnError *error) {
    uint32_t frames = (uint32_t)survey->frames;
    TnClip *clip = tn_clip_alloc(self->assets, survey->rate, survey->channels, frames);
    if (!clip) {
        return tn_out_of_memory(error);
    }
    Decoder decoder = {.file = file, .survey = survey};
    clip->frames = decoder_read(&decoder, 0, clip->samples, frames);
    survey->parts.damaged |= decoder.track.source.damaged || clip->frames < frames;
    bool opened = decoder.part != NULL;
    decoder_close(&decoder);
    if (!opened || !clip->frames) {
        tn_assets_discard(self->assets, clip);
        return opened ? tn_fail(error, TN_INVALID, "the file is damaged; copy or export it again")
                      : tn_out_of_memory(error);
    }
    *made = clip;
    return TN_OK;
}

static TnResult keep_encoded(const TnInstance *self, TnBytes file, const Survey *survey,
                             TnClip **made, TnError *error) {
    size_t parts_bytes = survey->parts.list.count * sizeof(Part);
    LongClip *block = tn_assets_alloc(self->assets, sizeof *block + parts_bytes + file.length);
    if (!block) {
        return tn_out_of_memory(error);
    }
    block->survey = *survey;
    block->survey.parts.list.items = memcpy(block->parts, survey->parts.list.items, parts_bytes);
    uint8_t *bytes = memcpy((uint8_t *)block->parts + parts_bytes, file.data, file.length);
    block->clip = (TnClip){.size = sizeof(TnClip),
                           .rate = survey->rate,
                           .channels = survey->channels,
                           .frames = survey->frames,
                           .encoded = {bytes, file.length},
                           .survey_ = &block->survey};
    *made = &block->clip;
    return TN_OK;
}

static void warn(const TnInstance *self, const TnImport *import, const char *what) {
    tn_log(self->host, TN_LOG_WARNING, "%s: %s", import->shown, what);
}

static void set_loop(const TnInstance *self, const TnImport *import, const Survey *survey,
                     TnClip *clip) {
    const LoopPoints *loop = &survey->loop;
    if (loop->unreadable) {
        warn(self, import, "a loop tag is neither a frame number nor a time; the whole clip loops");
        return;
    }
    if (!loop->start && !loop->end && !loop->length) {
        return;
    }
    double scale = (double)clip->rate / survey->parts.list.items[0].rate;
    double start = (double)loop->start * scale;
    double end = (double)(loop->length ? loop->start + loop->length : loop->end) * scale;
    end = end > 0 && end < (double)clip->frames ? end : (double)clip->frames;
    if (start + 1 > end) {
        tn_log(self->host, TN_LOG_WARNING,
               "%s: its loop starts at frame %" PRIu64 ", but ends at %" PRIu64
               "; the whole clip loops",
               import->shown, loop->start, (uint64_t)end);
        return;
    }
    if (loop->not_forward) {
        warn(self, import, "its loop is to run backwards or back and forth, but plays forwards");
    }
    clip->loop_start = (uint64_t)start;
    clip->loop_end = (uint64_t)end;
}

static TnResult make_clip(const TnInstance *self, const TnImport *import, Survey *survey,
                          TnClip **clip, TnError *error) {
    TN_TRY(survey_file(import->bytes, survey, error));
    TN_TRY(survey->frames > (uint64_t)survey->rate * STREAM_BEYOND_SECONDS
               ? keep_encoded(self, import->bytes, survey, clip, error)
               : decode_whole(self, import->bytes, survey, clip, error));
    if (survey->parts.damaged) {
        warn(self, import,
             "the file is truncated or damaged, and plays what it has; copy or export it again");
    }
    if (survey->parts.unknown_codec) {
        warn(self, import, "a part of the file is not Vorbis, Opus or FLAC, and is left out");
    }
    set_loop(self, import, survey, *clip);
    return TN_OK;
}

static TnResult load(TnInstance *self, const TnImport *import, void **data, TnError *error) {
    if (import->bytes.length > (uint64_t)MOST_MEBIBYTES << 20) {
        return tn_fail(error, TN_INVALID, "the file is over %d MiB; save it as Ogg or Opus",
                       MOST_MEBIBYTES);
    }
    Survey survey = {0};
    TnClip *clip = NULL;
    TnResult result = make_clip(self, import, &survey, &clip, error);
    ARRAY_FREE(survey.parts.list);
    *data = clip;
    return result;
}

static void close_stream(TnInstance *self, TnClipStream handle) {
    (void)self;
    Stream *stream = (Stream *)(uintptr_t)handle.id;
    if (stream) {
        decoder_close(&stream->decoder);
        ARRAY_FREE(stream->own_survey.parts.list);
        free(stream);
    }
}

static TnClipStream open_stream(TnInstance *self, const TnClip *clip) {
    Stream *stream = clip && clip->encoded.length ? calloc(1, sizeof *stream) : NULL;
    TnClipStream handle = {(uintptr_t)stream};
    if (!stream) {
        return handle;
    }
    const Survey *survey = clip->size > offsetof(TnClip, survey_) ? clip->survey_ : NULL;
    if (!survey && survey_file(clip->encoded, &stream->own_survey, NULL) == TN_OK) {
        survey = &stream->own_survey;
    }
    if (!survey || survey->channels != clip->channels) {
        close_stream(self, handle);
        return (TnClipStream){0};
    }
    stream->decoder.file = clip->encoded;
    stream->decoder.survey = survey;
    return handle;
}

static uint32_t read_stream(TnInstance *self, TnClipStream handle, uint64_t first, int16_t *samples,
                            uint32_t frames) {
    (void)self;
    Stream *stream = (Stream *)(uintptr_t)handle.id;
    return stream ? decoder_read(&stream->decoder, first, samples, frames) : 0;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->assets = tn_host_lookup(host, TN_ASSETS);
    TnImporterDesc importer = {.size = sizeof importer,
                               .kind = TN_CLIP_KIND,
                               .extensions = SOUND_FILE_TYPES,
                               .load = load,
                               .placeholder = &silence};
    return tn_assets_add_importer(self->assets, &importer, error);
}

static const TnClipDecoderTable table = {
    .size = sizeof table, .open = open_stream, .read = read_stream, .close = close_stream};

PACKED_IF(.file_types = SOUND_FILE_TYPES);

TN_PLUGIN("import-sound", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ASSETS, TnAssetsTable, add_importer)),
          TN_PROVIDES(TN_PROVIDE(TN_CLIP_DECODER, &table)), .setup = setup);
