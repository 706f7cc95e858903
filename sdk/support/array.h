/* A growable array. All zero is empty. The macros evaluate their arguments more than once. */
#ifndef SUPPORT_ARRAY_H
#define SUPPORT_ARRAY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define ARRAY(Item)                                                                                \
    struct {                                                                                       \
        Item *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Doubles while small. From then on it adds an eighth, so that memory stays in step with the count.
 */
static inline uint64_t array_next_capacity(uint32_t capacity, uint64_t wanted) {
    uint64_t grown =
        capacity < 4 ? 8 : (uint64_t)capacity + (capacity < 65536 ? capacity : capacity / 8);
    return grown < wanted ? wanted : grown;
}

/* Returns the items, which stay as they were if memory runs out. */
static inline void *array_grow_(void *items, uint32_t *capacity, uint64_t wanted, size_t bytes) {
    uint64_t grown = array_next_capacity(*capacity, wanted);
    bool fits = grown <= UINT32_MAX && grown <= SIZE_MAX / bytes;
    void *moved = fits ? realloc(items, (size_t)grown * bytes) : NULL;
    if (!moved) {
        return items;
    }
    *capacity = (uint32_t)grown;
    return moved;
}

/* Makes room for `wanted` items in all. False if memory ran out. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((uint64_t)(wanted) <= (array).capacity ||                                                     \
     ((array).items =                                                                              \
          array_grow_((array).items, &(array).capacity, wanted, sizeof *(array).items),            \
      (array).items && (uint64_t)(wanted) <= (array).capacity))

/* Appends a value. False if memory ran out. */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (uint64_t)(array).count + 1) && (array).items                            \
         ? ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true)                   \
         : false)

/* Removes one item, and keeps the order of the rest. */
#define ARRAY_REMOVE(array, index)                                                                 \
    (memmove((array).items + (index), (array).items + (index) + 1,                                 \
             ((array).count - (index)-1) * sizeof *(array).items),                                 \
     (void)(array).count--)

/* A pointer to the last item, or null. */
#define ARRAY_LAST(array) ((array).count ? &(array).items[(array).count - 1] : NULL)

#define ARRAY_FREE(array) (free((array).items), (void)memset(&(array), 0, sizeof(array)))

/* The body must not grow the array. */
#define ARRAY_EACH(item, array)                                                                    \
    for (__typeof__(*(array).items) *item = (array).items;                                         \
         item && item < (array).items + (array).count; item++)

#endif
