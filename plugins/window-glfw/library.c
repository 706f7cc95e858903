/* GLFW is one per process, however many engines have a window. This is the count of them. */
#include "glfw_window.h"

static uint32_t users;

const char *library_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "GLFW gives no reason";
}

TnResult library_acquire(TnError *error) {
    if (users == 0 && !compose_init_glfw()) {
        return tn_fail(error, TN_FAILED,
                       "there is no display to open a window on (%s); use --headless to run "
                       "without one",
                       library_error());
    }
    users++;
    return TN_OK;
}

void library_release(void) {
    if (--users == 0) {
        glfwTerminate();
        compose_free();
    }
}
