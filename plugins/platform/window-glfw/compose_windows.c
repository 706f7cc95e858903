/* Windows composes dead keys itself, and GLFW reports the outcome as text. */
#include "glfw_window.h"

bool compose_init_glfw(void) {
    return native_init_glfw();
}

void compose_free(void) {
}

bool compose_press(int scancode, char text[COMPOSED_BYTES]) {
    (void)scancode;
    text[0] = '\0';
    return false;
}

void compose_end_poll(void) {
}
