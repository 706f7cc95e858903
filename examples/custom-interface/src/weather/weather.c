/* Provides acme.weather/1, and has a config key. */
#include "../weather.h"

#include <tenon/plugin.h>

struct TnInstance {
    const TnHost *host;
};

static double temperature(TnInstance *self, uint64_t day) {
    return tn_config_number(self->host, "settings.weather.warmest") - (double)(day % 3) * 2;
}

static bool rains(TnInstance *self, uint64_t day) {
    (void)self;
    return day % 3 == 2;
}

static const AcmeWeatherTable table = {
    .size = sizeof table, .temperature = temperature, .rains = rains};

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    return TN_OK;
}

TN_PLUGIN("weather", .version = "1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          TN_PROVIDES(TN_PROVIDE(ACME_WEATHER, &table)),
          TN_KEYS({.key = "settings.weather.warmest",
                   .initial = "20",
                   .help = "the temperature of the best days",
                   .kind = TN_CONFIG_NUMBER,
                   .min = -50,
                   .max = 50}));
