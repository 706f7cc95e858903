/* GLFW is one per process, however many engines have a window. This is the count of them. */
#include "glfw_window.h"
#include "os/thread.h"

static OsMutex lock;
static uint32_t users;
static OsThreadId their_thread; /* GLFW takes calls from one thread alone */

const char *library_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "GLFW gives no reason";
}

static TnResult add_user(TnError *error) {
    if (users && their_thread != os_thread_id()) {
        return tn_fail(error, TN_UNSUPPORTED,
                       "another thread has a window, and GLFW serves only one; create this engine "
                       "on that thread, or make it headless");
    }
    if (users == 0 && !compose_init_glfw()) {
        return tn_fail(error, TN_FAILED,
                       "there is no display to open a window on (%s); use --headless to run "
                       "without one",
                       library_error());
    }
    their_thread = os_thread_id();
    users++;
    return TN_OK;
}

TnResult library_acquire(TnError *error) {
    os_lock(&lock);
    TnResult result = add_user(error);
    os_unlock(&lock);
    return result;
}

void library_release(void) {
    os_lock(&lock);
    if (--users == 0) {
        glfwTerminate();
        compose_free();
    }
    os_unlock(&lock);
}
