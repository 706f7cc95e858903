/* The parts of the `tenon` command. Each file below calls only those above it. */
#ifndef HOST_COMMAND_H
#define HOST_COMMAND_H

#include "engine/engine.h"

/* inspect.c: each prints on standard output. */
TnResult inspect_config(TnEngineContext *engine, TnError *error);
TnResult inspect_plugins(TnEngineContext *engine, TnError *error);
TnResult inspect_graph(TnEngineContext *engine, TnError *error);

/* subcommands.c: the subcommands that plugins add. An opened plugin joins the loader's `owners`. */
/* The opened plugin that has this subcommand, or null. */
Plugin *subcommands_owner(const Loader *loader, const char *name);
/* Returns its exit status. `words` begin with its name. */
int32_t subcommands_run(Plugin *owner, int count, const char *const *words);
/* Lets a stock plugin build the game. It sees the config, and may change it. */
TnResult subcommands_prepare_game(TnEngineContext *engine, TnError *error);
/* Opens the stock plugins that add subcommands. */
TnResult subcommands_open_stock(TnEngineContext *engine, TnError *error);
/* Opens the plugins that the game in the working folder lists under `commands`. */
TnResult subcommands_open_games(TnEngineContext *engine, bool build, TnError *error);
/* Opens installed plugins, until one has the subcommand `sought`, which may be null. */
void subcommands_open_installed(TnEngineContext *engine, const char *sought);

/* command.c */
/* Reads the command line and the config, builds the game and loads its plugins. It loads nothing if
 * the build has ended the run. */
TnResult command_open_game(TnEngineContext *engine, uint32_t purpose, int count,
                           const char *const *words, TnError *error);

#endif
