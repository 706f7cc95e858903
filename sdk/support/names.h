/* Which names are Tenon's. Others' have a prefix and a dot, so that what a later release adds can
 * never take the name of something in a game. */
#ifndef SUPPORT_NAMES_H
#define SUPPORT_NAMES_H

#include "ascii.h"
#include "name_list.h"

#include <string.h>
#include <tenon/base.h>

/* The engine's own, which no file may name. */
static inline bool name_is_private(const char *name) {
    return ascii_same_start(name, "tenon.", strlen("tenon."));
}

/* The types that the SDK describes. Any plugin may register one, as a system's terms do. */
static inline bool name_is_stock(const char *name, size_t length) {
    static const char stock[] =
        "burst light2 lighting2 particles "
        "animation animation_event body camera camera3 cast_accepted cast_interrupted "
        "cast_rejected cast_started catalog channel_ended channel_pulsed charge_restored clock "
        "collider combatant contact_enter contact_exit damage damaged dead died effect_applied "
        "effect_blocked effect_expired effect_removed effect_ticked event healed healing in_state "
        "light listener loading loadout model name parent play_sound pool_changed prefab "
        "projectile save_request save_result shape sound sprite teleport text tile_collider "
        "tilemap transform transform3 transition ui widget_used "
        /* Added in 1.1. */
        "autocast blow blow_report spawned team "
        "material post target "
        "slot_dropped slot_used text_entered "
        "clip_event clips fade fade_covered framing parallax shake tween tween_finished "
        "character character_crush character_jump character_land "
        "contact_hit explosion force impulse joint joint_break rigid_body rigid_shape "
        "sensor_enter sensor_exit tile_changed path_follower path_obstacle "
        "follow_player net net_event net_request player player_event player_joined player_left "
        "animator animator_event animator_layer bar billboard camera_rig environment ground "
        "model_node "
        "overhead place3 pointer_aim pointer_ray shadows socket spot surface ";
    const char *words = stock, *word;
    for (size_t size = next_name(&words, &word); size; size = next_name(&words, &word)) {
        if (size == length && strncmp(word, name, length) == 0) {
            return true;
        }
    }
    return false;
}

/* For the first `length` bytes of the name of a type or a scene's key, which `plugin` gave. */
static inline TnResult name_check(const char *name, size_t length, const char *plugin,
                                  TnError *error) {
    const char *dot = memchr(name, '.', length);
    if (memchr(name, ' ', length)) {
        return tn_fail(error, TN_INVALID, "the name \"%.*s\" has a space; use _", (int)length,
                       name);
    }
    if (dot && dot == name + length - 1) {
        return tn_fail(error, TN_INVALID, "the name \"%.*s\" has nothing after its prefix",
                       (int)length, name);
    }
    if (dot ? dot == name : !name_is_stock(name, length)) {
        return tn_fail(error, TN_INVALID,
                       "the name \"%.*s\" has no prefix, and such names are Tenon's; call it "
                       "\"%s%s%.*s\"",
                       (int)length, name, plugin, dot ? "" : ".", (int)length, name);
    }
    return TN_OK;
}

#endif
