/* Editing the text of a text field. The caret always stands between two characters. */
#include "cells.h"

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static uint32_t place_before(const char *text, uint32_t place) {
    place -= place > 0;
    while (place && continues_a_character(text[place])) {
        place--;
    }
    return place;
}

static uint32_t place_after(const char *text, uint32_t place) {
    place += text[place] != '\0';
    while (continues_a_character(text[place])) {
        place++;
    }
    return place;
}

void typing_begin(TnInstance *self, Widget *field) {
    Typing *typing = &self->typing;
    TnError error;
    if (typing->field == field) {
        return;
    }
    typing_end(self, true);
    if (!text_set(&typing->before, builder_text(&field->words))) {
        return;
    }
    typing->field = field;
    typing->caret = field->words.chars.count;
    typing->capitals = false;
    widget_free(self, typing->keyboard);
    if ((self->by_gamepad || self->by_touch) && keyboard_open(self, field, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
}

/* The keyboard may be in the midst of a press, so it is only hidden here. */
void typing_end(TnInstance *self, bool keeps) {
    Widget *field = self->typing.field;
    self->typing.field = NULL;
    if (self->typing.keyboard) {
        self->typing.keyboard->flags |= TN_WIDGET_HIDDEN;
        self->layout_due = true;
    }
    if (field && keeps) {
        change(self, field, 0, TN_CONFIG_SAVE);
    } else if (field) {
        text_set(&field->words, builder_text(&self->typing.before));
    }
}

void typing_follow(TnInstance *self) {
    const Widget *field = self->typing.field;
    if (field && !(field->shown && field->enabled)) {
        typing_end(self, false);
    }
    if (!self->typing.field) {
        widget_free(self, self->typing.keyboard);
    }
}

/* Returns its length in UTF-8. */
static uint32_t encode(uint32_t character, char bytes[4]) {
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    uint32_t length = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (uint32_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    bytes[0] = (char)(leads[length] | character);
    return length;
}

static bool can_be_typed(uint32_t character) {
    bool is_surrogate = character >= 0xd800 && character < 0xe000;
    bool is_a_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    return character <= 0x10ffff && !is_surrogate && !is_a_control;
}

void typing_insert(TnInstance *self, uint32_t character) {
    Widget *field = self->typing.field;
    if (!field || !can_be_typed(character)) {
        return;
    }
    TextBuilder *words = &field->words;
    uint32_t characters = 0, caret = self->typing.caret, count = words->chars.count;
    INVARIANT(caret <= count);
    for (uint32_t i = 0; i < count; i++) {
        characters += !continues_a_character(words->chars.items[i]);
    }
    if (characters >= field->max_length) {
        return;
    }
    char bytes[4];
    uint32_t length = encode(character, bytes);
    builder_add_bytes(words, bytes, length);
    if (!words->failed) {
        memmove(words->chars.items + caret + length, words->chars.items + caret, count - caret);
        memcpy(words->chars.items + caret, bytes, length);
        self->typing.caret += length;
    }
}

static void erase(Typing *typing, uint32_t start, uint32_t end) {
    TextBuilder *words = &typing->field->words;
    if (start < end) {
        memmove(words->chars.items + start, words->chars.items + end, words->chars.count - end + 1);
        words->chars.count -= end - start;
    }
    typing->caret = start;
}

bool typing_press(TnInstance *self, uint32_t key) {
    Typing *typing = &self->typing;
    if (!typing->field) {
        return false;
    }
    const char *text = builder_text(&typing->field->words);
    if (key == TN_KEY_BACKSPACE || key == TN_PAD_X) {
        erase(typing, place_before(text, typing->caret), typing->caret);
    } else if (key == TN_KEY_DELETE) {
        erase(typing, typing->caret, place_after(text, typing->caret));
    } else if (key == TN_KEY_LEFT || key == TN_PAD_LEFT_BUMPER) {
        typing->caret = place_before(text, typing->caret);
    } else if (key == TN_KEY_RIGHT || key == TN_PAD_RIGHT_BUMPER) {
        typing->caret = place_after(text, typing->caret);
    } else if (key == TN_KEY_HOME || key == TN_KEY_END) {
        typing->caret = key == TN_KEY_HOME ? 0 : typing->field->words.chars.count;
    } else if (key == TN_KEY_ESCAPE || key == TN_PAD_B) {
        typing_end(self, false);
    } else if (key == TN_KEY_ENTER || key == TN_KEY_KP_ENTER || key == TN_PAD_START) {
        typing_end(self, true);
    } else if (key == TN_KEY_TAB || (key >= TN_PAD_A && !typing->keyboard)) {
        typing_end(self, true);
        return false;
    } else {
        return key < TN_MOUSE_LEFT;
    }
    return true;
}
