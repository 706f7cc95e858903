/* The names that a scenario may use. */
#include "scenario.h"

static uint64_t name_key(const char *noun, const char *name) {
    return tn_hash(name) * TN_FNV_PRIME + tn_hash(noun);
}

TnResult names_add(Scenario *scenario, const char *noun, Texts *names, const char *name,
                   TnError *error) {
    bool enough = ARRAY_PUSH(*names, name) &&
                  map_put(&scenario->place_of, name_key(noun, name), names->count);
    return enough ? TN_OK : tn_out_of_memory(error);
}

TnResult read_known(const Scenario *scenario, const TnYaml *node, const char *noun, Texts known,
                    uint32_t *index, TnError *error) {
    const char *text = NULL;
    TN_TRY(tn_yaml_get_text(scenario->host, node, &text, error));
    uint64_t place = text ? map_get(&scenario->place_of, name_key(noun, text)) : 0;
    if (place && place <= known.count) {
        *index = (uint32_t)place - 1;
        return TN_OK;
    }
    return node ? tn_yaml_unknown(scenario->host, node, noun, known.items, known.count, error)
                : TN_OK;
}

TnResult read_name(const Scenario *scenario, const TnYaml *node, const char *noun, Texts known,
                   const char **name, TnError *error) {
    uint32_t index = NOBODY;
    TN_TRY(read_known(scenario, node, noun, known, &index, error));
    *name = index == NOBODY ? *name : known.items[index];
    return TN_OK;
}

/* `target: null` says that there is none. */
TnResult read_role(const Scenario *scenario, const TnYaml *node, uint32_t *actor, TnError *error) {
    bool none = tn_yaml_kind(scenario->host, node) == TN_YAML_EMPTY;
    return read_known(scenario, none ? NULL : node, "caster", scenario->names, actor, error);
}
