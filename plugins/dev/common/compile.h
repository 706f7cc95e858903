/* What a build of a game is told, and what it answers, for whichever system it builds. */
#ifndef DEV_COMPILE_H
#define DEV_COMPILE_H

#include "command.h"
#include "project.h"

/* Adds the options that every plugin is compiled with, the SDK, and the target's C files. */
void compile_add_sources(const Project *project, const Target *target, Command *command);

/* Meson and Ninja say much before they come to the fault. */
const char *compile_skip_to_fault(const char *output);

/* Whether a line of the file begins with `start`. `*rest` is what follows it there. */
bool find_line(const char *path, const char *start, Path *rest);

#endif
