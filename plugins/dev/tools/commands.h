/* The subcommands that this plugin adds to `tenon`. Each has a folder of its own. */
#ifndef TOOLS_COMMANDS_H
#define TOOLS_COMMANDS_H

#include <tenon/host.h>

#define SIM_USAGE "SCENARIO [--json] [--plot FILE.svg]"
int32_t sim_command(const TnHost *host, int32_t count, const char *const *arguments);

int32_t new_command(const TnHost *host, int32_t count, const char *const *arguments);

#define PACK_USAGE                                                                                 \
    "[GAME] -o DIR [--target linux|windows|web] [--sdk DIR] [--set KEY=VALUE] [--renderer NAME]"
int32_t pack_command(const TnHost *host, int32_t count, const char *const *arguments);

#define SERVE_USAGE "DIR [--port N]"
int32_t serve_command(const TnHost *host, int32_t count, const char *const *arguments);

#endif
