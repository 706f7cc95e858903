/* Writing any text so that a reader takes it as text. */
#ifndef TOOLS_QUOTE_H
#define TOOLS_QUOTE_H

#include "path.h"
#include "text_builder.h"

/* Adds a double-quoted YAML scalar. */
TnResult quote_for_yaml(TextBuilder *out, const char *text, TnError *error);
/* One word for a shell, in quotes only if it needs them. */
Path quote_word(const char *text);

#endif
