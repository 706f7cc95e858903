/* An input's first byte has its player in the top three bits, and its kind in the others. */
#include "inputs.h"

#include "field_number.h"

#include <math.h>
#include <tenon/config.h>
#include <tenon/draw3.h>
#include <tenon/states.h>
#include <tenon/ui.h>

/* The kinds below these are those of TnEvent. */
enum { JOINED = 28, LEFT, MARKED, STOCK, PLAYER_SHIFT = 5 };

enum {
    HAS_KEY = 1,
    HAS_DEVICE = 2,
    HAS_TEXT = 4,
    HAS_ACTION = 8,
    HAS_VALUE = 16,
    HAS_PLACE = 32,
    IS_SENT = 64
};

/* Closing and resizing a window are nobody else's business. */
static const uint8_t members_by_kind[] = {[TN_EVENT_FOCUS_GAINED] = IS_SENT,
                                          [TN_EVENT_FOCUS_LOST] = IS_SENT,
                                          [TN_EVENT_KEY_DOWN] = HAS_KEY | HAS_DEVICE,
                                          [TN_EVENT_KEY_UP] = HAS_KEY | HAS_DEVICE,
                                          [TN_EVENT_TEXT] = HAS_TEXT,
                                          [TN_EVENT_POINTER] = HAS_PLACE,
                                          [TN_EVENT_WHEEL] = HAS_VALUE | HAS_PLACE,
                                          [TN_EVENT_ANALOG] = HAS_KEY | HAS_DEVICE | HAS_VALUE,
                                          [TN_EVENT_PAD_ADDED] = HAS_DEVICE,
                                          [TN_EVENT_PAD_REMOVED] = HAS_DEVICE,
                                          [TN_EVENT_TOUCH_DOWN] = HAS_DEVICE | HAS_PLACE,
                                          [TN_EVENT_TOUCH_MOVE] = HAS_DEVICE | HAS_PLACE,
                                          [TN_EVENT_TOUCH_UP] = HAS_DEVICE | HAS_PLACE,
                                          [TN_EVENT_ACTION_DOWN] = HAS_ACTION,
                                          [TN_EVENT_ACTION_UP] = HAS_ACTION,
                                          [TN_EVENT_AXIS] = HAS_ACTION | HAS_VALUE};

/* What the host's menus and its loading post. */
static const char *const stock_messages[] = {"transition", "widget_used", "tenon.loaded"};

static uint32_t members_of(uint32_t kind, uint32_t key) {
    uint32_t members = kind < TN_COUNT(members_by_kind) ? members_by_kind[kind] : 0;
    bool is_of_mouse = (members & HAS_KEY) && key >= TN_MOUSE_LEFT && key < TN_PAD_A;
    return members | (is_of_mouse ? HAS_PLACE : 0);
}

/* A float loses its last 8 bits, which leaves 1/32 of a pixel at 1,024. */
static void put_vec2(Packet *packet, TnVec2 value) {
    uint32_t bits[2];
    memcpy(bits, &value, sizeof bits);
    put_fixed(packet, bits[0] >> 8, 3);
    put_fixed(packet, bits[1] >> 8, 3);
}

static TnVec2 take_vec2(Cursor *cursor, float limit) {
    uint32_t bits[2];
    bits[0] = (uint32_t)take_fixed(cursor, 3) << 8;
    bits[1] = (uint32_t)take_fixed(cursor, 3) << 8;
    TnVec2 value;
    memcpy(&value, bits, sizeof value);
    cursor->is_bad |= !isfinite(value.x) || !isfinite(value.y);
    return tn_vec2(tn_clamp(value.x, -limit, limit), tn_clamp(value.y, -limit, limit));
}

static bool put_event(const Vocabulary *vocabulary, const TnEvent *event, Packet *packet) {
    uint32_t members = members_of(event->kind, event->key);
    uint32_t action = 0;
    while (action < vocabulary->action_count &&
           vocabulary->actions[action].id != event->action.id) {
        action++;
    }
    put_fixed(packet, event->key, members & HAS_KEY ? 2 : 0);
    put_fixed(packet, event->device, members & HAS_DEVICE ? 1 : 0);
    put_fixed(packet, event->character, members & HAS_TEXT ? 3 : 0);
    put_fixed(packet, action, members & HAS_ACTION ? 1 : 0);
    if (members & HAS_VALUE) {
        put_vec2(packet, event->value);
    }
    if (members & HAS_PLACE) {
        put_vec2(packet, event->position);
        put_vec2(packet, event->world);
    }
    return members != 0;
}

static uint32_t take_below(Cursor *cursor, bool is_there, size_t bytes, uint32_t end) {
    uint64_t number = is_there ? take_fixed(cursor, bytes) : 0;
    cursor->is_bad |= is_there && number >= end;
    return cursor->is_bad ? 0 : (uint32_t)number;
}

/* No stick can be pushed further than a real one. */
static TnVec2 take_value(Cursor *cursor, uint32_t kind) {
    enum { MOST_NOTCHES = 64 };
    if (kind == TN_EVENT_WHEEL) {
        return take_vec2(cursor, MOST_NOTCHES);
    }
    TnVec2 value = take_vec2(cursor, 1);
    return tn_vec2_dot(value, value) > 1 ? tn_vec2_normalize(value) : value;
}

static TnEvent take_event(const Vocabulary *vocabulary, Cursor *cursor, uint32_t kind) {
    enum { MOST_FINGERS = 32, MOST_PADS = 8, CODE_POINTS = 0x110000 };
    const float furthest = 1e9F;
    TnEvent event = {.kind = kind};
    event.key = take_below(cursor, members_of(kind, 0) & HAS_KEY, 2, TN_PAD_RIGHT_STICK + 1);
    uint32_t members = members_of(kind, event.key);
    bool is_touch = kind >= TN_EVENT_TOUCH_DOWN && kind <= TN_EVENT_TOUCH_UP;
    cursor->is_bad |= !members;
    event.device = take_below(cursor, members & HAS_DEVICE, 1, is_touch ? MOST_FINGERS : MOST_PADS);
    event.character = take_below(cursor, members & HAS_TEXT, 3, CODE_POINTS);
    if (members & HAS_ACTION) {
        event.action = vocabulary->actions[take_below(cursor, true, 1, vocabulary->action_count)];
    }
    if (members & HAS_VALUE) {
        event.value = take_value(cursor, kind);
    }
    if (members & HAS_PLACE) {
        event.position = take_vec2(cursor, furthest);
        event.world = take_vec2(cursor, furthest);
    }
    return event;
}

static const TnField *player_field(const TnTypeDesc *type) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        if (strcmp(field->name, "player") == 0 && field->kind == TN_KIND_U32 && !field->count) {
            return field;
        }
    }
    return NULL;
}

static bool is_plain_data(const TnTypeDesc *type) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        if (field->kind == TN_KIND_STRING || field->kind == TN_KIND_ASSET || field->flags ||
            (field->kind == TN_KIND_STRUCT && !is_plain_data(field->type))) {
            return false;
        }
    }
    return true;
}

/* Null if a player may send it. */
static const char *fault_of(const TnTypeDesc *type) {
    if (!type || type->role != TN_ROLE_MESSAGE || (type->flags & TN_PRESENTATION)) {
        return "is no message that a tick receives";
    }
    if (strncmp(type->name, "tenon.", strlen("tenon.")) == 0 ||
        strncmp(type->name, "player_", strlen("player_")) == 0) {
        return "is Tenon's own";
    }
    if (!player_field(type)) {
        return "needs a field `uint32_t player`, which is set to its sender";
    }
    if (!is_plain_data(type)) {
        return "holds a string, a list or an asset, which a player may not send";
    }
    return type->bytes > MOST_MESSAGE_BYTES ? "is over 96 bytes long" : NULL;
}

static bool value_is_valid(const TnTypeDesc *type, const char *bytes);

static bool item_is_valid(const TnField *field, const char *at) {
    uint32_t bytes = tn_field_item_bytes(field);
    bool is_valid = true;
    switch (field->kind) {
    case TN_KIND_STRUCT:
        return value_is_valid(field->type, at);
    case TN_KIND_BOOL:
        return (uint8_t)*at <= 1;
    case TN_KIND_F64:
        return isfinite(field_number_at(at, TN_KIND_F64));
    case TN_KIND_ENUM:
        is_valid = false;
        for (uint32_t i = 0; i < field->type->field_count; i++) {
            is_valid |= memcmp(at, &tn_reflect_field(field->type, i)->value, bytes) == 0;
        }
        return is_valid;
    case TN_KIND_F32:
    case TN_KIND_VEC2:
    case TN_KIND_VEC3:
    case TN_KIND_QUAT:
    case TN_KIND_RECT:
        for (uint32_t offset = 0; offset < bytes; offset += sizeof(float)) {
            is_valid &= isfinite(field_number_at(at + offset, TN_KIND_F32)) != 0;
        }
        return is_valid;
    default:
        return true;
    }
}

/* Its bools, enums and floats are such as a game expects. */
static bool value_is_valid(const TnTypeDesc *type, const char *bytes) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        for (size_t item = 0; item == 0 || item < field->count; item++) {
            if (!item_is_valid(field, bytes + field->offset + item * tn_field_item_bytes(field))) {
                return false;
            }
        }
    }
    return true;
}

/* A type is looked up each time, as a reload may have changed it. Null if there is none to send. */
static const TnTypeDesc *listed_type(const Vocabulary *vocabulary, uint32_t kind, uint64_t index) {
    if (kind == STOCK && index < TN_COUNT(stock_messages)) {
        return tn_reflect_type(vocabulary->reflect, (TnTypeId){tn_hash(stock_messages[index])});
    }
    const TnTypeDesc *type = kind == MARKED && index < vocabulary->marked_count
                                 ? tn_reflect_type(vocabulary->reflect, vocabulary->marked[index])
                                 : NULL;
    return fault_of(type) ? NULL : type;
}

static void take_message(const Vocabulary *vocabulary, Cursor *cursor, uint32_t kind,
                         Decoded *decoded) {
    const TnTypeDesc *type = listed_type(vocabulary, kind, take_fixed(cursor, 1));
    cursor->is_bad |= !type || type->role != TN_ROLE_MESSAGE || type->bytes > MOST_MESSAGE_BYTES;
    Cursor bytes = take_part(cursor, type ? type->bytes : 0);
    if (!type || bytes.is_bad) {
        return;
    }
    char *message = memcpy(decoded->message, bytes.at, type->bytes);
    const TnField *player = kind == MARKED ? player_field(type) : NULL;
    if (player) {
        memcpy(message + player->offset, &decoded->player, sizeof decoded->player);
    }
    decoded->type.id = tn_hash(type->name);
    cursor->is_bad |= !value_is_valid(type, message);
}

bool input_decode(const Vocabulary *vocabulary, Cursor *cursor, Decoded *decoded) {
    uint32_t head = (uint32_t)take_fixed(cursor, 1);
    uint32_t kind = head % (1 << PLAYER_SHIFT);
    bool is_players = kind < JOINED || kind == MARKED;
    *decoded = (Decoded){is_players ? ITS_PLAYER : ONLY_THE_HOST, .player = head >> PLAYER_SHIFT};
    if (kind >= MARKED) {
        take_message(vocabulary, cursor, kind, decoded);
    } else if (kind >= JOINED) {
        decoded->type = kind == JOINED ? TN_ID(TnPlayerJoined) : TN_ID(TnPlayerLeft);
        memcpy(decoded->message, &decoded->player, sizeof decoded->player);
    } else {
        /* It begins with the plain event that player 0 gets. */
        TnPlayerEvent event = {take_event(vocabulary, cursor, kind), decoded->player};
        decoded->type = decoded->player ? TN_ID(TnPlayerEvent) : TN_ID(TnEvent);
        memcpy(decoded->message, &event, sizeof event);
    }
    return !cursor->is_bad;
}

static bool put_listed(const Vocabulary *vocabulary, uint32_t kind, TnTypeId id,
                       const void *message, Packet *packet) {
    for (uint32_t i = 0; i <= MOST_MARKED; i++) {
        const TnTypeDesc *type = listed_type(vocabulary, kind, i);
        if (type && tn_hash(type->name) == id.id) {
            packet->bytes[0] |= (uint8_t)kind;
            put_fixed(packet, i, 1);
            put_bytes(packet, message, type->bytes);
            return true;
        }
    }
    return false;
}

static bool put_input(const Vocabulary *vocabulary, TnTypeId type, const void *message,
                      Packet *packet) {
    if (type.id == TN_ID(TnEvent).id) {
        packet->bytes[0] |= (uint8_t)((const TnEvent *)message)->kind;
        return put_event(vocabulary, message, packet);
    }
    return put_listed(vocabulary, STOCK, type, message, packet) ||
           put_listed(vocabulary, MARKED, type, message, packet);
}

/* What is written is read back, so that a peer never sends what would get it dropped. */
Sender input_encode(const Vocabulary *vocabulary, uint32_t player, TnTypeId type,
                    const void *message, Input *input) {
    Packet packet = {1, .bytes = {(uint8_t)(player << PLAYER_SHIFT)}};
    if (!message) {
        packet.bytes[0] |= type.id == TN_ID(TnPlayerJoined).id ? JOINED : LEFT;
    } else if (!put_input(vocabulary, type, message, &packet)) {
        return NOBODY;
    }
    Decoded decoded;
    Cursor cursor = cursor_on(packet.bytes, packet.length);
    if (!input_decode(vocabulary, &cursor, &decoded)) {
        return NOBODY;
    }
    input->length = (uint8_t)packet.length;
    memcpy(input->bytes, packet.bytes, packet.length);
    return decoded.sender;
}

TnResult vocabulary_learn(Vocabulary *vocabulary, const TnHost *host, TnError *error) {
    const TnInput *input = tn_host_lookup(host, TN_INPUT);
    *vocabulary = (Vocabulary){.reflect = tn_host_lookup(host, TN_REFLECT)};
    for (uint32_t i = 0; i < MOST_ACTIONS && tn_input_action_at(input, i).id; i++) {
        vocabulary->actions[vocabulary->action_count++] = tn_input_action_at(input, i);
    }
    const TnYaml *list = tn_config(host, "net.messages");
    TN_TRY(tn_yaml_expect(host, list, TN_YAML_LIST, error));
    if (tn_yaml_count(host, list) > MOST_MARKED) {
        return tn_yaml_fail(host, list, error, "there may be %d messages at most", MOST_MARKED);
    }
    for (uint32_t i = 0; i < tn_yaml_count(host, list); i++) {
        const TnYaml *name = tn_yaml_item(host, list, i);
        TnTypeId id = {tn_hash(tn_yaml_text(host, name))};
        const char *fault = fault_of(tn_reflect_type(vocabulary->reflect, id));
        if (fault) {
            return tn_yaml_fail(host, name, error, "\"%s\" %s", tn_yaml_text(host, name), fault);
        }
        vocabulary->marked[vocabulary->marked_count++] = id;
    }
    vocabulary->marked[vocabulary->marked_count++] = TN_ID(TnPointerAim);
    return TN_OK;
}
