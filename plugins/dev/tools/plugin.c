/* The tools plugin. It only adds subcommands, and has no part in a running game. */
#include "commands.h"

#include <tenon/plugin.h>

#ifdef _WIN32
#define SERVE
#else
#define SERVE                                                                                      \
    { "serve", SERVE_USAGE, "serves a pack for the web to this machine, for a try", serve_command }
#endif

TN_PLUGIN("tools", .version = "1.1.0",
          TN_COMMANDS({"sim", SIM_USAGE, "plays a scenario of casts and effects", sim_command},
                      {"new", "DIR [--template basic|platformer]",
                       "makes a small working game, with a test", new_command},
                      {"pack", PACK_USAGE, "writes a folder for a player, who starts DIR/play",
                       pack_command},
                      SERVE));
