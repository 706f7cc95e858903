/* GLFW maps every XInput pad itself. DirectInput only numbers the buttons of the others. */
#include "system_pads.h"

const char system_pad_platform[] = "Windows";

PadLayout system_pad_layout(const char *name, int button_count, Mapping *mapping) {
    (void)name;
    (void)button_count;
    (void)mapping;
    return LAYOUT_UNKNOWN;
}

/* There a pad's GUID has no version, so GLFW's own search finds all that its list holds. */
Span system_glfw_mappings(void) {
    return (Span){"", 0};
}
