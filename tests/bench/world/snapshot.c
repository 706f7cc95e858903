/* Writing and restoring 100,000 entities, beside a memcpy of their ids and components. */
#include "../bench.h"

#include <tenon/scene.h>
#include <tenon/testing.h>

typedef struct Motion {
    TnVec2 velocity;
    int32_t health;
} Motion;
TN_COMPONENT(Motion, "bench.motion", TN_FIELD(Motion, velocity), TN_FIELD(Motion, health));

typedef struct Subject {
    TnTest *test;
    const TnSnapshot *snapshot;
    uint64_t hash, length, data_length;
    char *bytes, *from, *to;
} Subject;

enum { REPEATS = 20 };

static double milliseconds_each(double begun) {
    return (bench_nanoseconds() - begun) / 1e6 / REPEATS;
}

static double write_world(void *data) {
    Subject *subject = data;
    double begun = bench_nanoseconds();
    for (int i = 0; i < REPEATS; i++) {
        uint64_t length = tn_snapshot_write(subject->snapshot, subject->bytes, subject->length);
        bench_check(length == subject->length, "the snapshot's length");
    }
    return milliseconds_each(begun);
}

static double restore_world(void *data) {
    Subject *subject = data;
    tn_despawn(subject->test->world, tn_test_first(subject->test, TN_DESC(Motion)));
    double begun = bench_nanoseconds();
    for (int i = 0; i < REPEATS; i++) {
        tn_snapshot_restore(subject->snapshot, subject->bytes, subject->length, NULL);
    }
    double cost = milliseconds_each(begun);
    bench_check(tn_test_hash(subject->test) == subject->hash, "the restored world");
    return cost;
}

static double copy_data(void *data) {
    Subject *subject = data;
    double begun = bench_nanoseconds();
    for (int i = 0; i < REPEATS; i++) {
        subject->from[i]++;
        memcpy(subject->to, subject->from, subject->data_length);
        bench_check(((volatile char *)subject->to)[i] == subject->from[i], "the copy");
    }
    return milliseconds_each(begun);
}

static void populate(TnTest *test, uint32_t count) {
    tn_ecs_add_type(test->ecs, TN_DESC(TnTransform), NULL);
    tn_ecs_add_type(test->ecs, TN_DESC(Motion), NULL);
    for (uint32_t i = 0; i < count; i++) {
        TN_SPAWN(test->world, TN_AT((float)i, 0), TN_VALUE(Motion, .health = (int32_t)i));
    }
}

int main(int argc, char **argv) {
    uint32_t count = (uint32_t)(100000 * bench_scale());
    Subject subject = {.test = TN_TEST_START(.config = "stock: [ecs]")};
    populate(subject.test, count);
    subject.snapshot = tn_test_lookup(subject.test, TN_SNAPSHOT);
    subject.hash = tn_test_hash(subject.test);
    subject.length = tn_snapshot_write(subject.snapshot, NULL, 0);
    subject.data_length = count * (sizeof(TnEntity) + sizeof(TnTransform) + sizeof(Motion));
    subject.bytes = malloc(subject.length + 2 * subject.data_length + 1);
    bench_check(subject.bytes, "out of memory");
    subject.from = memset(subject.bytes + subject.length, 1, subject.data_length);
    subject.to = subject.from + subject.data_length;
    write_world(&subject);
    Contestant contestants[] = {{"tenon", write_world, &subject}, {"memcpy", copy_data, &subject}};
    if (bench_wanted(argc, argv, "snapshot.write")) {
        bench_row("snapshot.write", "ms", contestants, 2);
    }
    contestants[0].run = restore_world;
    if (bench_wanted(argc, argv, "snapshot.restore")) {
        bench_row("snapshot.restore", "ms", contestants, 2);
    }
    free(subject.bytes);
    return tn_test_stop(subject.test);
}
