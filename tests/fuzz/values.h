/* Puts extreme values into a world by its types' descriptions, as an edited save would. */
#ifndef FUZZ_VALUES_H
#define FUZZ_VALUES_H

#include "array.h"
#include "fuzz.h"

/* One number, handle or list in a component, a resource or a pending message. */
typedef struct Spot {
    const TnTypeDesc *type; /* the outermost */
    const TnField *field;
    char *at;
    bool is_list; /* the list itself, and not an item of it */
} Spot;

typedef struct Spots {
    const TnTest *test;
    ARRAY(Spot) all;
    ARRAY(TnEntity) entities;
} Spots;

/* An engine with nothing but the ecs, which keeps the data of any save just as it is given. */
TnTest *editor_start(void);

/* They last until the world next changes. */
Spots spots_find(const TnTest *test);
void spots_free(Spots *spots);

/* Writes value number `choice` of those that suit the spot. False past the last. */
bool spot_spoil(const Spots *spots, Spot spot, uint32_t choice);

/* Makes a list long, with items that differ, and makes all that the world has scheduled due now. */
void spot_lengthen(const Spots *spots, Spot list, uint32_t count);

/* One random change: to a value, or to which components an entity has. */
void world_spoil(const TnTest *test, uint64_t *random);

#endif
