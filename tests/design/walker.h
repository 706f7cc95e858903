/* One game's types before and after an edit. */
#ifndef WALKER_H
#define WALKER_H

#include <tenon/types.h>

typedef struct {
    int32_t steps;
    float unused;
} OldWalker;
TN_COMPONENT(OldWalker, "walker.walker", TN_FIELD(OldWalker, steps), TN_FIELD(OldWalker, unused));

typedef struct {
    uint8_t stride;
    double steps;
} NewWalker;
TN_TYPE(NewWalker, "walker.walker", .role = TN_ROLE_COMPONENT, TN_DEFAULTS(NewWalker, .stride = 10),
        TN_FIELDS(TN_FIELD(NewWalker, stride), TN_FIELD(NewWalker, steps)));

typedef struct {
    uint32_t heard;
} OldLog;
TN_RESOURCE(OldLog, "walker.log", TN_FIELD(OldLog, heard));

typedef struct {
    TnVec2 added;
    uint64_t heard;
} NewLog;
TN_RESOURCE(NewLog, "walker.log", TN_FIELD(NewLog, added), TN_FIELD(NewLog, heard));

typedef struct {
    uint8_t loudness;
} OldStep;
TN_MESSAGE(OldStep, "walker.step", TN_FIELD(OldStep, loudness));

typedef struct {
    uint32_t foot, loudness;
} NewStep;
TN_MESSAGE(NewStep, "walker.step", TN_FIELD(NewStep, foot), TN_FIELD(NewStep, loudness));

#endif
