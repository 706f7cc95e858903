/* Stands in for a C compiler. It writes its arguments to the file `arguments`, a line for each, and
 * copies `built.dll` to where -o says. */
#include "os/file.h"
#include "os/process.h"

#include <stdlib.h>

static TnResult deliver(const char *output, TnError *error) {
    char *bytes;
    size_t length;
    TN_TRY(os_read("built.dll", SIZE_MAX, &bytes, &length, error));
    TnResult result = os_replace(output, bytes, length, error);
    free(bytes);
    return result;
}

int main(int count, char **words) {
    os_begin_program(&count, &words);
    FILE *noted = os_open_stream("arguments", OS_WRITE);
    for (int i = 1; i < count; i++) {
        TnError error;
        fprintf(noted, "%s\n", words[i]);
        if (strncmp(words[i], "-o", 2) == 0 && deliver(words[i] + 2, &error) != TN_OK) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
    }
    return 0;
}
