/* Building a game's plugins for another system, in a temporary folder. */
#ifndef PACK_CROSS_H
#define PACK_CROSS_H

#include "command.h"
#include "pack.h"
#include "project.h"

typedef struct Toolchain {
    const char *compiler;
    const char *packages;         /* the Debian packages that have it */
    const char *library;          /* the file of its libtenon */
    const char *suffix;           /* of a plugin that was built by hand */
    const char *built_suffix;     /* of one that Meson builds */
    const char *const *flags;     /* for a plugin that has no meson.build; null ends them */
    const char *meson_cross_file; /* its text */
} Toolchain;

/* Sets the pack's `engine` and `parts` to those of its platform, or says how to get them. */
TnResult cross_find_engine(Pack *pack, const Toolchain *toolchain, TnError *error);

typedef struct Cross {
    const Pack *pack;
    const Toolchain *toolchain;
    Project project;
    Path folder;
    bool is_set_up; /* by Meson */
} Cross;

/* Close it even if this fails. */
TnResult cross_open(Cross *cross, const Pack *pack, const Toolchain *toolchain, TnError *error);
/* Fails with the command that gets it, if it is missing. */
TnResult cross_find_compiler(const Cross *cross, TnError *error);
/* Runs a step of the build, and frees its command. `variable` is NAME=VALUE, or null. */
TnResult cross_run(const Cross *cross, Command *command, const char *variable, TnError *error);
/* Whether the game has the plugin's sources. */
bool cross_builds(const Cross *cross, const Packed *plugin);
/* The plugin's file for the platform. It is built from the game's sources, or is a stock one, or
 * lies beside the file for this system. */
TnResult cross_plugin(Cross *cross, const Packed *plugin, Path *file, TnError *error);
void cross_close(Cross *cross);

#endif
