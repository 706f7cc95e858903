#include "os/number.h"

#include <locale.h>

/* The C library hands out its built-in C locale here, so this neither allocates nor fails. */
OsLocale os_enter_c_locale(void) {
    return (OsLocale){uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0))};
}

void os_leave_c_locale(OsLocale entered) {
    freelocale(uselocale(entered.previous));
}
