/* Stands in for the allocator, and fails only the callers that promise to cope. */
#include "fault.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tenon/base.h>
#include <unwind.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#include <sanitizer/lsan_interface.h>
#define REAL(name) __interceptor_##name
#define EXCUSE(block) __lsan_ignore_object(block)
#else
#define REAL(name) __libc_##name
#define EXCUSE(block) (void)(block)
#endif

/* The sanitizer allocates before its own checks can run. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

/* NOLINTBEGIN(bugprone-reserved-identifier): these are the allocator's own names. */
void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *block, size_t size);
void *REAL(memalign)(size_t alignment, size_t size);
/* NOLINTEND(bugprone-reserved-identifier) */

enum { MOST_FRAMES = 20, MOST_BLOCKS = 32 };

typedef struct Stack {
    uintptr_t frames[MOST_FRAMES];
    uint32_t count;
} Stack;

typedef struct Caller {
    uintptr_t address;
    uintptr_t site; /* where the walk ended */
    bool reached;   /* the walk has passed this file's own frames */
    bool ours;      /* Tenon asked, itself or through libraries that cope */
    unsigned flaws; /* of the libraries on the way */
} Caller;

/* What a call that leaks if it fails has taken so far. */
typedef struct LeakyCall {
    uintptr_t blocks[MOST_BLOCKS]; /* inverted, or the search for leaks would find them here */
    uintptr_t site;
    uint32_t count;
    bool is_asking;
} LeakyCall;

static atomic_bool armed, has_struck;
static atomic_uint chances;
static FaultKind armed_kind;
static uint32_t armed_at;
static Stack struck;
static atomic_uint struck_flaws;
static Chance *census;
static _Thread_local bool walking;
static _Thread_local LeakyCall leaky_call;

/* Each documents an error for memory that runs out. OpenAL, Mesa, Assimp, FriBidi, Vorbis and the
 * dynamic loader do not, or abort. */
static const char *const coping[] = {"/libc.so",        "/libasan.so",      "/libyaml-",
                                     "/libspng.so",     "/libturbojpeg.so", "/libz.so",
                                     "/libzip.so",      "/libzstd.so",      "/libcjson.so",
                                     "/libfreetype.so", "/libharfbuzz.so",  "/libexpat.so"};

/* The functions that leak on their own way out. */
static const struct {
    const char *library, *function;
    Flaw flaw;
} leaky[] = {
    /* It does not close the file that it opened when `fdopen` fails. */
    {"/libzip.so", "zip_source_open", FLAW_LEAKS_A_DESCRIPTOR},
    /* It loses the sources that it has stacked up when it cannot add the next. */
    {"/libzip.so", "zip_fopen_index_encrypted", FLAW_LEAKS_MEMORY},
    /* `tjInitDecompress` loses a half-made decoder. It ends in a jump, so no frame has its name. */
    {"/libturbojpeg.so", NULL, FLAW_LEAKS_MEMORY},
};

/* The host, a plugin, or the copy of one that a reload opens. */
static bool is_ours(const char *file) {
    return strstr(file, BUILD_DIR) == file || strstr(file, "/tenon-");
}

static bool copes(const char *file) {
    for (size_t i = 0; i < sizeof coping / sizeof *coping; i++) {
        if (strstr(file, coping[i])) {
            return true;
        }
    }
    return false;
}

static bool is_within(uintptr_t address, const char *function) {
    Dl_info about;
    return dladdr((void *)address, &about) && about.dli_sname &&
           strcmp(about.dli_sname, function) == 0;
}

static unsigned flaws_of(const char *file, uintptr_t address) {
    if (strstr(file, "/libharfbuzz.so") || strstr(file, "/libfreetype.so")) {
        return FLAW_DEGRADES;
    }
    for (size_t i = 0; i < TN_COUNT(leaky); i++) {
        if (strstr(file, leaky[i].library) &&
            (!leaky[i].function || is_within(address, leaky[i].function))) {
            return leaky[i].flaw;
        }
    }
    return 0;
}

static const char *file_of(uintptr_t address) {
    struct dl_find_object found;
    return _dl_find_object((void *)address, &found) == 0 ? found.dlfo_link_map->l_name : "?";
}

/* Walks from the allocator's caller to the first frame that decides whose allocation it is. */
static _Unwind_Reason_Code judge_frame(struct _Unwind_Context *frame, void *data) {
    Caller *caller = data;
    caller->reached = caller->reached || _Unwind_GetIP(frame) == caller->address;
    if (!caller->reached) {
        return _URC_NO_REASON;
    }
    const char *file = file_of(_Unwind_GetIP(frame));
    caller->site = _Unwind_GetIP(frame);
    caller->ours = is_ours(file);
    caller->flaws |= flaws_of(file, _Unwind_GetIP(frame));
    return !caller->ours && copes(file) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static _Unwind_Reason_Code keep_frame(struct _Unwind_Context *frame, void *data) {
    Stack *stack = data;
    if (*file_of(_Unwind_GetIP(frame))) {
        stack->frames[stack->count++] = _Unwind_GetIP(frame);
    }
    return stack->count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static Chance describe_chance(void) {
    Stack stack = {0};
    _Unwind_Backtrace(keep_frame, &stack);
    Chance chance = {.is_direct = is_ours(file_of(stack.frames[0]))};
    for (uint32_t i = 0; i < stack.count && i < FRAMES_OF_A_PLACE; i++) {
        chance.place = (chance.place ^ stack.frames[i]) * 0x9e3779b97f4a7c15;
    }
    return chance;
}

static bool take_chance(void) {
    uint32_t chance = ++chances;
    if (census && chance <= MOST_CHANCES) {
        census[chance - 1] = describe_chance();
    }
    if (chance == armed_at) {
        _Unwind_Backtrace(keep_frame, &struck);
    }
    return chance == armed_at || (armed_kind == FAULT_EXHAUSTION && armed_at && chance > armed_at);
}

#ifdef __SANITIZE_ADDRESS__
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer calls it after each allocation. */
TN_EXPORT UNCHECKED void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    (void)size;
    if (leaky_call.is_asking && leaky_call.count < MOST_BLOCKS) {
        leaky_call.blocks[leaky_call.count++] = ~(uintptr_t)block;
    }
    leaky_call.is_asking = false;
}
#endif

static void follow_leaky_call(const Caller *caller, bool strikes) {
    bool is_inside = caller->flaws & FLAW_LEAKS_MEMORY;
    leaky_call.count = leaky_call.site == caller->site ? leaky_call.count : 0;
    leaky_call.site = caller->site;
    for (uint32_t i = 0; is_inside && strikes && i < leaky_call.count; i++) {
        EXCUSE((void *)~leaky_call.blocks[i]);
    }
    leaky_call.is_asking = is_inside && !strikes;
    leaky_call.count = leaky_call.is_asking ? leaky_call.count : 0;
}

static bool strikes_allocation(void *address) {
    if (walking || armed_kind == FAULT_CALLBACK) {
        return false;
    }
    walking = true;
    Caller caller = {.address = (uintptr_t)address};
    _Unwind_Backtrace(judge_frame, &caller);
    bool strikes = caller.ours && take_chance();
    if (strikes && !atomic_exchange(&has_struck, true)) {
        struck_flaws = caller.flaws;
    }
    follow_leaky_call(&caller, strikes);
    walking = false;
    errno = strikes ? ENOMEM : errno;
    return strikes;
}

#define STRIKES() (armed && strikes_allocation(__builtin_return_address(0)))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved names. */
TN_EXPORT UNCHECKED void *malloc(size_t size) {
    return STRIKES() ? NULL : REAL(malloc)(size);
}

TN_EXPORT UNCHECKED void *calloc(size_t count, size_t size) {
    return STRIKES() ? NULL : REAL(calloc)(count, size);
}

TN_EXPORT UNCHECKED void *realloc(void *block, size_t size) {
    return size && STRIKES() ? NULL : REAL(realloc)(block, size);
}

TN_EXPORT UNCHECKED void *aligned_alloc(size_t alignment, size_t size) {
    return STRIKES() ? NULL : REAL(memalign)(alignment, size);
}

/* The sanitizer's own would not pass through `malloc`. */
TN_EXPORT UNCHECKED char *strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = STRIKES() ? NULL : REAL(malloc)(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* A thread's stack is memory too. */
TN_EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                             void *(*run)(void *), void *data) {
    int (*real)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    void *symbol = dlsym(RTLD_NEXT, "pthread_create");
    memcpy(&real, &symbol, sizeof real);
    return STRIKES() ? EAGAIN : real(thread, attributes, run, data);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

const char *fault_name(FaultKind kind) {
    return (const char *const[]){"allocation", "exhaustion", "callback"}[kind];
}

void fault_arm(FaultKind kind, uint32_t at) {
    armed_kind = kind;
    armed_at = at;
    chances = 0;
    armed = true;
}

void fault_take_census(Chance *into) {
    census = into;
}

bool fault_struck(Flaw flaw) {
    return struck_flaws & flaw;
}

uint32_t fault_disarm(void) {
    armed = false;
    return chances;
}

bool fault_strikes_callback(void) {
    return armed && armed_kind == FAULT_CALLBACK && take_chance();
}

void fault_print_place(void) {
#ifdef __SANITIZE_ADDRESS__
    for (uint32_t i = 0; i < struck.count; i++) {
        char line[256];
        __sanitizer_symbolize_pc((void *)struck.frames[i], "%f %S", line, sizeof line);
        fprintf(stderr, "  struck in %s\n", line);
    }
#endif
}
