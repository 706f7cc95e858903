#include "os/number.h"

#include <float.h>
#include <stdlib.h>

double os_parse_double(const char *text, const char **end) {
    OsLocale locale = os_enter_c_locale();
    double value = strtod(text, (char **)end);
    os_leave_c_locale(locale);
    return value;
}

float os_parse_float(const char *text, const char **end) {
    OsLocale locale = os_enter_c_locale();
    float value = strtof(text, (char **)end);
    os_leave_c_locale(locale);
    return value;
}

int os_vformat(char *out, size_t room, const char *format, va_list values) {
    OsLocale locale = os_enter_c_locale();
    int length = vsnprintf(out, room, format, values);
    os_leave_c_locale(locale);
    return length;
}

int os_format(char *out, size_t room, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = os_vformat(out, room, format, values);
    va_end(values);
    return length;
}

OsDigits os_format_double(double value) {
    OsDigits digits;
    os_format(digits.text, sizeof digits.text, "%.*g", DBL_DIG, value);
    if (os_parse_double(digits.text, NULL) != value) {
        os_format(digits.text, sizeof digits.text, "%.*g", DBL_DECIMAL_DIG, value);
    }
    return digits;
}

/* YAML's numbers are read as doubles and then narrowed, which rounds twice. Both ways must agree.
 */
static bool reads_back(const char *text, float value) {
    return os_parse_float(text, NULL) == value && (float)os_parse_double(text, NULL) == value;
}

OsDigits os_format_float(float value) {
    OsDigits digits;
    for (int precision = FLT_DIG; precision <= FLT_DECIMAL_DIG; precision++) {
        os_format(digits.text, sizeof digits.text, "%.*g", precision, (double)value);
        if (reads_back(digits.text, value)) {
            break;
        }
    }
    return digits;
}
