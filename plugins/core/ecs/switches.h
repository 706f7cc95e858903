/* Components that are switched off, which match terms as if they were absent.
 *
 * A switch is the component's first byte. So saves, the hash and rollback need not know of it. */
#ifndef ECS_SWITCHES_H
#define ECS_SWITCHES_H

#include "instance.h"

bool terms_have_switches(const Term *terms, uint32_t count);

/* Points the batch at the next run of rows, from `*row` up to `end`, whose switches match and are
 * all alike, and moves `*row` past it. False if there is none. */
bool switches_show_run(TnBatch *batch, void **term_data, const Term *terms, const Table *table,
                       uint32_t *row, uint32_t end);

#endif
