#include "trial.h"

#include "callbacks.h"
#include "picture_hash.h"
#include "usage.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define LEAKS() __lsan_do_recoverable_leak_check()
#else
#define LEAKS() false
#endif

enum { FAULTY_FRAMES = 3, CALM_FRAMES = 2, HANG_SECONDS = 120, MOST_LINES = 60 };

static void require(bool holds, const TnTest *test, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "%s\n%s%s\n", otherwise, test ? test->log : "",
                test ? test->error.message : "");
        fault_print_place();
        _exit(1);
    }
}

static void require_the_cause(const Trial *trial, const TnTest *test) {
    const char *cause = trial->kind == FAULT_CALLBACK ? CALLBACK_FAILURE : "memory";
    require(trial->at, test, "it went wrong with no fault");
    bool lacks_threads = strstr(test->error.message, strerror(EAGAIN));
    require(lacks_threads || strcasestr(test->log, cause) || strcasestr(test->error.message, cause),
            test, "nothing names the cause");
}

/* What the fault did is either reported, or leaves no trace in the world and the picture. */
static void judge_survivor(const Trial *trial, TnTest *test, bool refused, Outcome *outcome) {
    outcome->world = tn_test_hash(test);
    outcome->picture = trial->scenario->shows_times ? 0 : picture_hash(test);
    const Outcome *wanted = refused ? &trial->undone : &trial->done;
    if (trial->at && (refused || !(test->warnings + test->errors))) {
        require(outcome->world == wanted->world, test, "the world differs");
        require(outcome->picture == wanted->picture || fault_struck(FLAW_DEGRADES), test,
                "the picture differs");
    }
    if (refused) {
        require(trial->scenario->act(test) == TN_OK && tn_test_step(test, 1), test,
                "a second try failed");
    }
}

/* The engine is destroyed here, and not by `tn_test_stop`, to see what it logs as it goes. */
static void finish(const Trial *trial, TnTest *test, bool running, bool refused, Outcome *outcome) {
    bool strikes = trial->scenario->strikes_the_end;
    if (strikes) {
        fault_arm(trial->kind, trial->at);
    }
    int32_t status = test->engine ? tn_engine_destroy(test->engine) : 1;
    outcome->chances = strikes ? fault_disarm() : outcome->chances;
    require(running || status, test, "the run ended early, as if all were well");
    if (refused || status || test->warnings + test->errors) {
        require_the_cause(trial, test);
    }
    test->engine = NULL;
    tn_test_stop(test);
}

static void play(const Trial *trial, Outcome *outcome) {
    const Scenario *scenario = trial->scenario;
    fault_arm(trial->kind, scenario->strikes_the_end ? 0 : trial->at);
    TnTest *test = trial->running ? trial->running : scenario_start(scenario);
    bool refused = scenario->act && !trial->skips_the_act && scenario->act(test) != TN_OK;
    if (refused) {
        fault_disarm();
    }
    bool running = test->engine && tn_test_step(test, FAULTY_FRAMES);
    outcome->chances = fault_disarm();
    running = running && tn_test_step(test, CALM_FRAMES);
    require(running || !refused, test, "a refusal ended the run");
    if (running) {
        judge_survivor(trial, test, refused, outcome);
    }
    finish(trial, test, running, refused, outcome);
}

/* NOLINTBEGIN(bugprone-signal-handler): the trial has failed already, and this only says where. */
static void on_abort(int number) {
    fault_disarm();
    fault_print_place();
    _exit(128 + number);
}
/* NOLINTEND(bugprone-signal-handler) */

static void run_child(const Trial *trial, Outcome *outcome) {
    signal(SIGABRT, on_abort);
    signal(SIGALRM, on_abort);
    alarm(HANG_SECONDS);
    fault_take_census(trial->at ? NULL : trial->census);
    play(trial, outcome);
    callbacks_expect_none_left();
    outcome->left = usage_now();
    const Usage *usual = &trial->done.left;
    size_t descriptors = usual->descriptors + fault_struck(FLAW_LEAKS_A_DESCRIPTOR);
    require(!trial->at || outcome->left.descriptors <= descriptors, NULL, "a descriptor leaked");
    require(!trial->at || usage_threads_fall_to(usual->threads), NULL, "a thread was left");
    /* The search for leaks is slow, and a heap of the usual size has none. */
    require((trial->at && outcome->left.heap == usual->heap) || !LEAKS(), NULL, "memory leaked");
    _exit(0);
}

static void print_as_comments(FILE *output) {
    char line[512];
    rewind(output);
    for (int count = 0; count < MOST_LINES && fgets(line, sizeof line, output); count++) {
        line[strcspn(line, "\n")] = '\0';
        printf("#   %s\n", line);
    }
}

bool trial_run(const Trial *trial, Outcome *outcome) {
    Outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    FILE *output = tmpfile();
    fflush(stdout);
    pid_t child = shared != MAP_FAILED && output ? fork() : -1;
    if (child < 0) {
        abort();
    }
    if (child == 0) {
        dup2(fileno(output), STDERR_FILENO);
        run_child(trial, shared);
    }
    int status = 1;
    waitpid(child, &status, 0);
    if (status != 0) {
        printf("# %s, %s %u: wait status %d\n", trial->scenario->name, fault_name(trial->kind),
               trial->at, status);
        print_as_comments(output);
    }
    *outcome = *shared;
    munmap(shared, sizeof *shared);
    fclose(output);
    return status == 0;
}
