/* The command line. */
#include "ascii.h"
#include "pack.h"
#include "suggest.h"

/* The first is the one that this Tenon runs on. */
static const Platform *const platforms[] = {
#ifndef _WIN32
    &linux_platform, &web_platform,
#endif
    &windows_platform};

static TnResult choose_platform(Pack *pack, const char *name, TnError *error) {
    const char *names[TN_COUNT(platforms)];
    for (uint32_t i = 0; i < TN_COUNT(platforms); i++) {
        names[i] = platforms[i]->name;
        if (ascii_same(name, names[i])) {
            pack->platform = platforms[i];
            return TN_OK;
        }
    }
    return tn_fail(error, TN_BAD_CONFIG, "this Tenon cannot pack for \"%.100s\"; %s", name,
                   suggest(name, names, TN_COUNT(names)).text);
}

/* Takes `NAME VALUE` or `NAME=VALUE`, if that is what stands here. A missing value is "". */
static bool take_value(const char *name, int32_t count, const char *const *words, int32_t *at,
                       const char **value) {
    size_t length = strlen(name);
    const char *word = words[*at];
    if (strncmp(word, name, length) != 0 || (word[length] && word[length] != '=')) {
        return false;
    }
    if (word[length]) {
        *value = word + length + 1;
    } else if (*at + 1 < count) {
        *at += 1;
        *value = words[*at];
    } else {
        *value = "";
    }
    return true;
}

TnResult options_read(Pack *pack, int32_t count, const char *const *words, Texts *sets,
                      TnError *error) {
    static const char *const known[] = {"-o",       "--output", "--set", "--renderer",
                                        "--target", "--sdk",    "--with"};
    bool named = false;
    pack->platform = platforms[0];
    pack->game_argument = ".";
    for (int32_t i = 0; i < count; i++) {
        const char *value;
        if (take_value("-o", count, words, &i, &value) ||
            take_value("--output", count, words, &i, &value)) {
            pack->output = value;
        } else if (take_value("--set", count, words, &i, &value)) {
            TN_TRY(texts_add(sets, value, error));
        } else if (take_value("--renderer", count, words, &i, &value)) {
            TN_TRY(texts_add(sets, path_of("renderer=%s", value).text, error));
        } else if (take_value("--target", count, words, &i, &value)) {
            TN_TRY(choose_platform(pack, value, error));
        } else if (take_value("--sdk", count, words, &i, &value)) {
            pack->sdk = value;
        } else if (take_value("--with", count, words, &i, &value)) {
            TN_TRY(texts_add(&pack->with, value, error));
        } else if (words[i][0] == '-') {
            return tn_fail(error, TN_BAD_CONFIG, "unknown option \"%s\"; %s", words[i],
                           suggest(words[i], known, TN_COUNT(known)).text);
        } else if (named) {
            return tn_fail(error, TN_BAD_CONFIG,
                           "\"%s\" is one game too many; the folder to write follows -o", words[i]);
        } else {
            pack->game_argument = words[i];
            named = true;
        }
    }
    return pack->output && *pack->output
               ? TN_OK
               : tn_fail(error, TN_BAD_CONFIG,
                         "name the folder to write, as in `tenon pack my-game -o my-game-linux`");
}
