/* msvcrt.dll has no locale for one thread. So where a program has set one with a decimal comma, the
 * process has the C locale for the moment. */
#include "os/number.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

OsLocale os_enter_c_locale(void) {
    if (strcmp(localeconv()->decimal_point, ".") == 0) {
        return (OsLocale){NULL};
    }
    OsLocale entered = {strdup(setlocale(LC_NUMERIC, NULL))};
    setlocale(LC_NUMERIC, "C");
    return entered;
}

void os_leave_c_locale(OsLocale entered) {
    if (entered.previous) {
        setlocale(LC_NUMERIC, entered.previous);
        free(entered.previous);
    }
}
