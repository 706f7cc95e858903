/* A third party's interface, written as Tenon's own are: a name, a table, a slot and wrappers. */
#ifndef ACME_WEATHER_H
#define ACME_WEATHER_H

#include <tenon/base.h>

#define ACME_WEATHER "acme.weather/1"

/* Entries are only ever added, at the end. */
typedef struct AcmeWeatherTable {
    uint32_t size;
    uint32_t reserved;
    double (*temperature)(TnInstance *self, uint64_t day);
    bool (*rains)(TnInstance *self, uint64_t day);
} AcmeWeatherTable;

TN_DECLARE_SLOT(AcmeWeather, AcmeWeatherTable);

/* [any] In degrees Celsius. */
static inline double acme_temperature(const AcmeWeather *weather, uint64_t day) {
    return TN_HAS(weather, temperature) ? weather->table->temperature(weather->self, day) : 0;
}

/* [any] A provider that is older than this call has no rain. */
static inline bool acme_rains(const AcmeWeather *weather, uint64_t day) {
    return TN_HAS(weather, rains) && weather->table->rains(weather->self, day);
}

#endif
