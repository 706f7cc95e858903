/* A game that counts its ticks, for the tests to rebuild and to break. */
#include <stdlib.h>
#include <tenon/game.h>

#ifndef EDITION
#define EDITION 1
#endif
#ifndef FAULT
#define FAULT ""
#endif

#ifdef WIDE
typedef struct {
    int32_t bonus;
    double ticks;
} Count;
TN_TYPE(Count, "counter.count", .role = TN_ROLE_RESOURCE, TN_DEFAULTS(Count, .bonus = 7),
        TN_FIELDS(TN_FIELD(Count, bonus), TN_FIELD(Count, ticks)));
#define BONUS(count) ((count)->bonus)
#else
typedef struct {
    int32_t ticks;
} Count;
TN_RESOURCE(Count, "counter.count", TN_FIELD(Count, ticks));
#define BONUS(count) 0
#endif

static void go_wrong(TnGame *game, const char *how) {
    if (strcmp(how, "pointer") == 0) {
        *(volatile int *)(uintptr_t)(sizeof(int) * (uintptr_t)how[0]) = 0;
    } else if (strcmp(how, "trap") == 0) {
        __builtin_trap();
    } else if (strcmp(how, "abort") == 0) {
        abort();
    } else if (strcmp(how, "quit") == 0) {
        tn_host_quit(game->host, 3);
    }
}

/* `kept` says whether the count has lived through every tick of the world. */
static void count(TnGame *game, const TnBatch *batch) {
    Count *counted = TN_WRITES(batch, Count);
    counted->ticks += 1;
    if (batch->tick % 5 == 0) {
        tn_log(game->host, TN_LOG_INFO, "edition %d, bonus %d, %s, tick %d", EDITION,
               BONUS(counted), (uint64_t)counted->ticks == batch->tick ? "kept" : "lost",
               (int)batch->tick);
        go_wrong(game, *FAULT ? FAULT : tn_config_text(game->host, "settings.counter.fault"));
    }
}

static void setup(TnGame *game) {
    TN_SYSTEM(game, "counter.count", .run = count, TN_TERMS(TN_WRITE(Count)));
}

TN_GAME("counter", .setup = setup);
