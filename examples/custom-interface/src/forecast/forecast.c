/* Uses acme.weather/1, from whichever plugin provides it. */
#include "../weather.h"

#include <tenon/plugin.h>
#include <tenon/time.h>

struct TnInstance {
    const TnHost *host;
    const AcmeWeather *weather;
};

static TnResult announce(TnInstance *self, TnError *error) {
    (void)error;
    uint64_t day = tn_time(self->host)->frame;
    printf("Day %d: %g degrees, %s\n", (int)day, acme_temperature(self->weather, day),
           acme_rains(self->weather, day) ? "rain" : "dry");
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    self->weather = tn_host_lookup(host, ACME_WEATHER);
    return tn_host_hook(host, TN_AT_UPDATE, 0, announce, error);
}

/* It cannot do without `temperature`, but can without what comes after. */
TN_PLUGIN("forecast", .version = "1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          TN_NEEDS(TN_NEED(ACME_WEATHER, AcmeWeatherTable, temperature)));
