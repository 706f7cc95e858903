/* Starting the command again, and handing the world over to it. */
#ifndef WATCH_RESUME_H
#define WATCH_RESUME_H

#include <tenon/base.h>

/* Why this process started. */
typedef enum Start {
    START_FIRST,       /* the game has not run yet */
    START_AFTER_FAULT, /* the code that is built crashed or failed, so it must change first */
    START_AFTER_CHANGE /* something has changed since the fault, so the game is tried again */
} Start;

/* From now on a fatal signal starts the command again. */
Start resume_arm(void);
/* The calls below do nothing unless it is armed, and only the `tenon` command arms it. */
bool resume_is_armed(void);

/* Starts the command again, from any thread. It returns only if that fails. */
void resume_now(Start why);
/* Starts the command again after a fault, once the engine has shut down in order. */
void resume_after_shutdown(void);

/* Keeps a snapshot for the next process, in place of the last. */
bool resume_keep(const void *bytes, uint64_t length);
/* The snapshot that the last process kept, to be freed; null if there is none. */
void *resume_take(uint64_t *length);

/* Tells the next process of a data file, since a fault may be mended there. */
bool resume_add_file(const char *path);
bool resume_forget_files(void);
/* The paths of the last process's data files, each ending in a zero, to be freed; or null. */
char *resume_files(uint64_t *length);

/* Removes the copies of plugins that this user's dead processes left. Call it before this process
 * has any, as on Linux one that resumes has the id of the one that crashed. */
void resume_remove_dead_copies(void);

/* Whether a debugger is attached, which may hold one thread for as long as it likes. */
bool is_being_debugged(void);

#endif
