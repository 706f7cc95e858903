/* Texts that keep their memory when they change, so that a steady frame allocates nothing. */
#include "ui_plugin.h"
#include "yaml_writer.h"

bool text_set(TextBuilder *text, const char *value) {
    size_t length = strlen(value);
    text->failed = !ARRAY_RESERVE(text->chars, (uint64_t)length + 1);
    if (!text->failed) {
        /* The value may be a part of this very text, as tn_ui_info hands that out. */
        memmove(text->chars.items, value, length + 1);
        text->chars.count = (uint32_t)length;
    }
    return !text->failed;
}

bool text_set_yaml(const TnHost *host, TextBuilder *text, const TnYaml *node) {
    if (!text_set(text, "")) {
        return false;
    }
    YamlWriter *writer = yaml_writer_open(text, YAML_ON_ONE_LINE);
    yaml_write_node(writer, host, node);
    return yaml_writer_close(writer, NULL) == TN_OK;
}

void text_add_literal_bytes(TextBuilder *text, const char *value, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (value[i] == '[') {
            builder_add_bytes(text, "[", 1);
        }
        builder_add_bytes(text, value + i, 1);
    }
}

void text_add_literal(TextBuilder *text, const char *value) {
    text_add_literal_bytes(text, value, strlen(value));
}

size_t text_mark_at(const char *text, char name[MARK_ROOM]) {
    size_t length = *text == '{' ? strcspn(text + 1, "{} ") : 0;
    if (*text != '{' || text[length + 1] != '}' || length >= MARK_ROOM) {
        return 0;
    }
    memcpy(name, text + 1, length);
    name[length] = '\0';
    return length + 2;
}
