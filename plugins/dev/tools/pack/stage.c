/* The output folder. Only files that its manifest lists are ever replaced or removed. */
#include "pack.h"

static const char heading[] = "# The files that `tenon pack` made, and may replace or remove.\n";

TnResult stage_check_output(const Pack *pack, TnError *error) {
    if (!file_exists(pack->output) || file_is_plain(path_join(pack->output, MANIFEST).text)) {
        return TN_OK;
    }
    Texts names = {0};
    bool is_free = os_is_folder(pack->output);
    TnResult result = is_free ? folder_list(pack->output, &names, error) : TN_OK;
    ARRAY_EACH(name, names) {
        /* A run that was killed leaves its stage behind. */
        is_free = is_free && strncmp(*name, MANIFEST, strlen(MANIFEST)) == 0;
    }
    texts_free(&names);
    return result != TN_OK || is_free
               ? result
               : tn_fail(error, TN_FAILED,
                         "%.800s: it is neither an empty folder nor an earlier pack; name another",
                         pack->output);
}

TnResult stage_open(Pack *pack, TnError *error) {
    pack->made_output = !file_exists(pack->output);
    TN_TRY(os_make_folders(pack->output, OS_ORDINARY, error));
    Path stage = path_join(os_real_path(pack->output).text, MANIFEST "-");
    TN_TRY(os_make_unique_folder(&stage, error));
    pack->stage = stage;
    return TN_OK;
}

TnResult stage_claim(Pack *pack, const char *path, Path *full, TnError *error) {
    *full = path_join(pack->stage.text, path);
    if (texts_have(&pack->staged, path) || strchr(path, '\n')) {
        return tn_fail(error, TN_FAILED, "%.800s: %s; rename it", path,
                       strchr(path, '\n') ? "a file of a pack has no line break in its name"
                                          : "two files of the pack have this name");
    }
    return texts_add(&pack->staged, path, error);
}

TnResult stage_write(Pack *pack, const char *path, Bytes bytes, bool executable, TnError *error) {
    Path full;
    TN_TRY(stage_claim(pack, path, &full, error));
    return file_create(full.text, bytes, executable, error);
}

void stage_strip(const Pack *pack, const char *program, const char *path) {
    Path staged = path_join(pack->stage.text, path);
    const char *words[] = {program, "--strip-debug", staged.text, NULL};
    os_run(&(OsCommand){words, .errors = OS_ERRORS_DROPPED}, NULL);
}

/* Whether the path names something in the output itself, through no link and no `..`. */
static bool stays_inside(const Pack *pack, const char *path) {
    Path output = os_real_path(pack->output),
         folder = path_parent(path_join(output.text, path).text);
    while (!file_exists(folder.text)) {
        folder = path_parent(folder.text);
    }
    return !path_is_absolute(path) && strcmp(os_real_path(folder.text).text, folder.text) == 0;
}

static TnResult read_manifest(const Pack *pack, Texts *made, TnError *error) {
    Path path = path_join(pack->output, MANIFEST);
    char *text, *rest = NULL;
    size_t length;
    if (!file_is_plain(path.text)) {
        return TN_OK;
    }
    TN_TRY(os_read(path.text, SIZE_MAX, &text, &length, error));
    TnResult result = TN_OK;
    for (char *line = strtok_r(text, "\r\n", &rest); line && result == TN_OK;
         line = strtok_r(NULL, "\r\n", &rest)) {
        result = *line != '#' && stays_inside(pack, line) ? texts_add(made, line, error) : TN_OK;
    }
    free(text);
    return result;
}

/* Lists the staged files, and those of `also`. */
static TnResult write_manifest(const Pack *pack, const Texts *also, TnError *error) {
    TextBuilder list = {0};
    builder_add(&list, "%s", heading);
    ARRAY_EACH(path, *also) {
        builder_add(&list, "%s\n", *path);
    }
    ARRAY_EACH(path, pack->staged) {
        builder_add(&list, "%s\n", *path);
    }
    Path draft = path_join(pack->stage.text, MANIFEST);
    Bytes bytes = {builder_text(&list), list.chars.count};
    TnResult result =
        list.failed ? tn_out_of_memory(error) : file_create(draft.text, bytes, false, error);
    builder_free(&list);
    TN_TRY(result);
    return file_move(draft.text, path_join(pack->output, MANIFEST).text, error);
}

/* At every moment the manifest covers all that was made, so a killed run can be repeated. */
static TnResult replace(const Pack *pack, const Texts *earlier, TnError *error) {
    ARRAY_EACH(path, pack->staged) {
        Path target = path_join(pack->output, *path);
        if (!stays_inside(pack, *path) ||
            (file_exists(target.text) && !texts_have(earlier, *path))) {
            return tn_fail(error, TN_FAILED,
                           "%.800s: a file or link that `tenon pack` did not make is in the way; "
                           "move it, or name another folder",
                           target.text);
        }
    }
    TN_TRY(write_manifest(pack, earlier, error));
    ARRAY_EACH(path, pack->staged) {
        TN_TRY(file_move(path_join(pack->stage.text, *path).text,
                         path_join(pack->output, *path).text, error));
    }
    ARRAY_EACH(path, *earlier) {
        if (!texts_have(&pack->staged, *path)) {
            file_remove(pack->output, *path);
        }
    }
    return write_manifest(pack, &(Texts){0}, error);
}

TnResult stage_commit(Pack *pack, TnError *error) {
    Texts earlier = {0};
    TnResult result = read_manifest(pack, &earlier, error);
    result = result == TN_OK ? replace(pack, &earlier, error) : result;
    texts_free(&earlier);
    return result;
}

void stage_close(Pack *pack) {
    if (pack->stage.text[0]) {
        folder_remove(pack->stage.text);
    }
    if (pack->made_output) {
        os_remove_folder(pack->output); /* which leaves a folder that has files */
    }
    texts_free(&pack->staged);
}
