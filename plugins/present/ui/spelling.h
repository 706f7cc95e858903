/* The warnings of `tenon check` about names that look misspelt. Code may supply an entity, a
 * widget, an item or a text later, so a name that no file defines is no fault in itself. It draws
 * a warning only if it is one typo away from a name that a file does define. */
#ifndef UI_SPELLING_H
#define UI_SPELLING_H

#include "properties.h"

/* spelling.c. Outside a check, nothing is noted. */
bool is_typo_of(const char *word, const char *known);
/* `kind` is a WORD_ constant. */
void spelling_define(TnInstance *self, uint32_t kind, const char *word);
/* Defines a scalar, or each value of a list or a map. */
void spelling_define_all(TnInstance *self, uint32_t kind, const TnYaml *words);
bool spelling_knows(const TnInstance *self, uint32_t kind, const char *word);
/* Notes the names and texts that a widget's map defines and refers to. */
void spelling_note_widget(const Reader *reader);
TnResult spelling_check(TnInstance *self, TnError *error);
void spelling_free(TnInstance *self);

/* spelling_entities.c. Defines the names of the entities in the world and in the game's scenes. */
void spelling_define_entities(TnInstance *self);

/* languages_check.c. It needs the texts of all widgets to have been defined. */
void languages_check(TnInstance *self);

#endif
