/* survey PLUGIN.so...: prints the config keys of the host, and all that these plugins declare. */
#include <dlfcn.h>
#include <tenon/engine.h>

static bool print_host_keys(void) {
    TnEngineDesc desc = {.size = sizeof desc, .flags = TN_ENGINE_HEADLESS, .config = "stock: []"};
    TnEngineContext *engine;
    TnError error;
    if (tn_engine_create(&desc, &engine, &error) != TN_OK) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    const TnHost *host = tn_engine_host(engine);
    const char *key;
    for (uint32_t i = 0; (key = tn_config_key_at(host, i)); i++) {
        const char *scalar = tn_yaml_text(host, tn_config(host, key));
        printf("key %s%s%s\n", key, *scalar ? " is when headless " : "", scalar);
    }
    return tn_engine_destroy(engine) == 0;
}

static bool print_plugin(const char *path) {
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "tn_plugin_entry") : NULL;
    if (!symbol) {
        fprintf(stderr, "%s\n", dlerror());
        return false;
    }
    TnPluginEntry entry;
    memcpy(&entry, &symbol, sizeof entry);
    const TnPluginDesc *plugin = entry(TN_ABI_VERSION);
    printf("plugin %s\n", plugin->name);
    for (uint32_t i = 0; i < plugin->provide_count; i++) {
        printf("plugin %s provides %s\n", plugin->name, plugin->provides[i].name);
    }
    for (uint32_t i = 0; i < plugin->key_count; i++) {
        const TnConfigKey *key = &plugin->keys[i];
        printf("key %s has kind %u\n", key->key, key->kind);
        if (key->initial) {
            printf("key %s is by default %s\n", key->key, key->initial);
        }
        if (key->flag) {
            printf("flag --%.*s sets %s\n", (int)strcspn(key->flag, " "), key->flag, key->key);
        }
    }
    return dlclose(library) == 0;
}

int main(int count, char **arguments) {
    bool printed = print_host_keys();
    for (int i = 1; printed && i < count; i++) {
        printed = print_plugin(arguments[i]);
    }
    return !printed;
}
