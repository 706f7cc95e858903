/* tenon-conformance as a plugin, for a page. It checks `settings.conformance.renderer`, in engines
 * of its own. The pack's archive has the scenes' shaders, baked. */
#include "checks.h"

#define MOUNTS "mounts: [assets.zip]\n"

struct TnInstance {
    const TnHost *host;
};

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    return TN_OK;
}

static TnResult start(TnInstance *self, TnError *error) {
    Suite suite = {.name = tn_config_text(self->host, "settings.conformance.renderer"),
                   .folder = ".",
                   .has_shaders = true};
    suite.stage = stage_open(suite.name, MOUNTS);
    suite.reference = stage_open("software", MOUNTS);
    check_backend(&suite);
    stage_close(suite.reference);
    stage_close(suite.stage);
    printf("# %u checks, %u failed\n", suite.count, suite.failures);
    return suite.failures ? tn_fail(error, TN_FAILED, "%u checks failed", suite.failures) : TN_OK;
}

TN_PLUGIN("conformance", .instance_size = sizeof(TnInstance), .setup = setup, .start = start);
