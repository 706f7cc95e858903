/* Reading the keys of one widget's map. */
#ifndef UI_PROPERTIES_H
#define UI_PROPERTIES_H

#include "ui_plugin.h"

#define FARTHEST 100000

extern const char *const kind_names[KIND_COUNT];

/* One widget's map. */
typedef struct Reader {
    TnInstance *self;
    const TnHost *host;
    const TnYaml *map;
    Widget *widget;
    TnError *error; /* never null */
    const Widget *parent;
} Reader;

const TnYaml *reader_at(const Reader *reader, const char *key);
/* Gives an error that has no place yet that of `node`. */
TnResult reader_placed(const Reader *reader, const TnYaml *node, TnResult result);
bool pair_is_within(TnVec2 pair, float min);
TnResult reader_get_asset(const Reader *reader, const TnYaml *node, const char *kind,
                          TnAsset *asset);
/* Gathers one scalar, or a short list of them. */
TnResult reader_get_few(const Reader *reader, const TnYaml *node, const TnYaml *few[MAX_LISTED]);
/* Checks the tags of a text, once the theme that they refer to has been read. */
TnResult reader_check_markup(const Reader *reader, const TnYaml *node);
TnResult properties_check_keys(const TnHost *host, const TnYaml *map, uint32_t kind_count,
                               TnError *error);
TnResult properties_read(const Reader *reader);

#endif
