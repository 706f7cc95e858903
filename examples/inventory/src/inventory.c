/* The rules behind the inventory: who may move what where, and what wearing an item does. */
#include <tenon/game.h>
#include <tenon/slots.h>

typedef struct {
    TnName weapon, helmet;
    TnList bag; /* of TnName */
} Gear;
TN_COMPONENT(Gear, "inventory.gear", TN_FIELD(Gear, weapon), TN_FIELD(Gear, helmet),
             TN_LIST_FIELD(Gear, bag, TnName));

enum { BAG_SLOTS = 20 };

static bool is_worn(const TnItemSlot *slot) {
    return slot->field.id != tn_hash("bag");
}

static TnName item_in(const TnWorld *world, const TnItemSlot *slot) {
    const TnName *item = tn_slot_item(world, TN_DESC(Gear), slot);
    return item ? *item : (TnName){0};
}

/* A guest's message may say anything, so the tick checks again what the UI has checked. */
static bool belongs_to(const TnWorld *world, const TnItemSlot *slot, uint32_t player) {
    const TnPlayer *owner = TN_GET(world, slot->entity, TnPlayer);
    return owner && owner->number == player && slot->index < BAG_SLOTS;
}

static bool fits(TnGame *game, TnName item, const TnItemSlot *slot) {
    const char *field = slot->field.id == tn_hash("weapon") ? "weapon" : "helmet";
    return !item.id || !is_worn(slot) || tn_effect_param(game->abilities, item, field, 0) > 0;
}

static void change_effect(TnGame *game, const TnWorld *world, const TnItemSlot *slot, TnName before,
                          TnName after) {
    if (!is_worn(slot) || before.id == after.id) {
        return;
    }
    if (before.id) {
        tn_effect_remove(game->abilities, world, slot->entity, tn_name_text(game->host, before));
    }
    if (after.id) {
        tn_effect_apply(game->abilities, world, slot->entity, tn_name_text(game->host, after),
                        slot->entity);
    }
}

static void move_items(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    uint32_t count;
    const TnSlotDropped *drops = TN_MESSAGES(world, TnSlotDropped, &count);
    for (uint32_t i = 0; i < count; i++) {
        const TnItemSlot *from = &drops[i].from;
        const TnItemSlot *to = &drops[i].to;
        if (!belongs_to(world, from, drops[i].player) || !belongs_to(world, to, drops[i].player)) {
            continue;
        }
        TnName moved = item_in(world, from);
        TnName displaced = item_in(world, to);
        bool both_fit = fits(game, moved, to) && fits(game, displaced, from);
        if (both_fit && tn_slots_swap(world, TN_DESC(Gear), &drops[i])) {
            change_effect(game, world, from, moved, displaced);
            change_effect(game, world, to, displaced, moved);
        }
    }
}

static void drink(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    uint32_t count;
    const TnSlotUsed *uses = TN_MESSAGES(world, TnSlotUsed, &count);
    for (uint32_t i = 0; i < count; i++) {
        const TnItemSlot *slot = &uses[i].slot;
        TnName *item = tn_slot_item(world, TN_DESC(Gear), slot);
        bool is_theirs = item && item->id && belongs_to(world, slot, uses[i].player);
        if (is_theirs && tn_effect_param(game->abilities, *item, "drink", 0) > 0) {
            tn_effect_apply(game->abilities, world, slot->entity, tn_name_text(game->host, *item),
                            slot->entity);
            *item = (TnName){0};
        }
    }
}

/* Each ability has an action of its name, which a click on the action bar presses too. */
static void cast(TnGame *game, const TnBatch *batch) {
    static const char *const abilities[] = {"ward", "haste"};
    const TnPlayer *player = TN_READS(batch, TnPlayer);
    for (uint32_t i = 0; i < batch->count; i++) {
        for (uint32_t a = 0; a < TN_COUNT(abilities); a++) {
            if (tn_player_pressed(game, player[i].number, abilities[a])) {
                tn_ability_cast(game->abilities, batch->world, batch->entities[i], abilities[a],
                                NULL);
            }
        }
    }
}

static void setup(TnGame *game) {
    /* TN_CORE runs during a pause too. */
    TN_SYSTEM(game, "inventory.move_items", .run = move_items, .set = TN_CORE,
              TN_TERMS(TN_READ(TnSlotDropped), TN_WRITE_ANY(Gear), TN_READ_ANY(TnPlayer)));
    TN_SYSTEM(game, "inventory.drink", .run = drink, .set = TN_CORE,
              TN_TERMS(TN_READ(TnSlotUsed), TN_WRITE_ANY(Gear), TN_READ_ANY(TnPlayer)));
    TN_SYSTEM(game, "inventory.cast", .run = cast, TN_TERMS(TN_READ(TnPlayer)));
}

TN_GAME("inventory", .setup = setup);
