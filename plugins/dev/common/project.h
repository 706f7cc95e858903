/* A game's code: which plugins it names, which of them are its own, and what those are built from.
 */
#ifndef DEV_PROJECT_H
#define DEV_PROJECT_H

#include "array.h"
#include "sources.h"

#include <tenon/config.h>
#include <tenon/log.h>

/* Where the config first names a plugin. Only one that is listed is sure to be loaded. */
typedef enum Mention {
    LISTED,    /* under `plugins` */
    CHOSEN,    /* by `providers`, `renderer` or `audio` */
    AS_COMMAND /* under `commands` */
} Mention;

/* A plugin that the config names. */
typedef struct Target {
    char name[256];
    Path found;   /* the module that the host found for it, or "" */
    Path sources; /* the folder that it is built from, or "" if it is not built here */
    Mention mention;
    bool is_local;   /* it was found in the game's folder or its build/, or nowhere */
    uint64_t loaded; /* the version of the module that runs */
} Target;

typedef struct Project {
    const TnHost *host;
    Path game;
    Path tenon; /* the folder that libtenon is in */
    ARRAY(Target) targets;
    bool may_build, with_meson, is_example;
} Project;

/* Free the project even if this fails. */
TnResult project_open(Project *project, const TnHost *host, TnError *error);
/* Adds the providers that the config now chooses, unless they are stock plugins. */
TnResult project_add_chosen(Project *project, TnError *error);
void project_free(Project *project);

static inline bool target_is_built_here(const Target *target) {
    return target->sources.text[0] != 0;
}

bool project_is_stock(const Project *project, const char *module);
/* Where a build puts the target's module. */
Path project_output(const Project *project, const Target *target);
/* The target's newest module: that of a build here, or one that was built by hand. */
Path project_module(const Project *project, const Target *target);
/* Differs when any target's module does. */
uint64_t project_modules_version(const Project *project);

/* Visits every file whose change calls for a build. */
void project_each_source(const Project *project, SourceVisitor visit, void *data);

typedef struct Sources {
    uint64_t version;  /* differs when any of them does; 0 if there are none */
    uint64_t modified; /* of the newest */
} Sources;

Sources project_sources(const Project *project);

#endif
