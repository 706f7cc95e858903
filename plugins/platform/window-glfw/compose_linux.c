/* Dead keys and the Compose key on X11. Left to itself, `glfwInit` has Xlib parse the whole Compose
 * table, which is the largest part of a game's start. So Xlib is shown an empty one, and xkbcommon
 * reads the real one when the first key is pressed. The environment and GLFW's display belong to
 * the process, and so does the static here. */
#include "glfw_window.h"

#include <X11/Xlibint.h>
#include <X11/Xutil.h>
#include <locale.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon-compose.h>

#define TABLE_VARIABLE "XCOMPOSEFILE"

/* Null in a GLFW that is built for Wayland alone. */
Display *glfwGetX11Display(void) __attribute__((weak));

static struct {
    Display *display;   /* null unless the composing is done here */
    char **environment; /* kept while GLFW is, as another thread may still be searching it */
    Bool (*decode)(Display *display, XEvent *event, xEvent *wire);
    /* GLFW tells neither a press's layout nor its level, so the presses are noted as they come. */
    ARRAY(XKeyEvent) presses;
    uint32_t handled;
    bool table_tried;
    struct xkb_compose_state *sequence;
} process;

/* An input method, Wayland and a table that the player names each go their own way. */
static bool is_ours_to_do(void) {
    const char *modifiers = getenv("XMODIFIERS");
    bool has_method = modifiers && strstr(modifiers, "@im=") && !strstr(modifiers, "@im=none");
    return glfwGetX11Display && !has_method && !getenv("WAYLAND_DISPLAY") &&
           !getenv(TABLE_VARIABLE);
}

/* `setenv` would be unsafe here, since it may free the list that another thread is reading. */
static bool init_with_empty_table(void) {
    static char empty_table[] = TABLE_VARIABLE "=/dev/null";
    char **original = environ;
    size_t count = 0;
    while (original && original[count]) {
        count++;
    }
    process.environment = count ? calloc(count + 2, sizeof *original) : NULL;
    if (!process.environment) {
        return false;
    }
    memcpy(process.environment, original, count * sizeof *original);
    process.environment[count] = empty_table;
    environ = process.environment;
    bool started = native_init_glfw();
    if (environ == process.environment) {
        environ = original;
    } else {
        unsetenv(TABLE_VARIABLE);
    }
    return started;
}

static Bool note_press(Display *display, XEvent *event, xEvent *wire) {
    Bool kept = process.decode(display, event, wire);
    if (kept) {
        (void)ARRAY_PUSH(process.presses, event->xkey); /* one left out is typed as it is */
    }
    return kept;
}

bool compose_init_glfw(void) {
    if (is_ours_to_do() && init_with_empty_table()) {
        process.display = glfwGetX11Display();
        if (process.display) {
            process.decode = XESetWireToEvent(process.display, KeyPress, note_press);
            return true;
        }
        glfwTerminate();
    }
    bool started = native_init_glfw();
    if (!started) {
        compose_free();
    }
    return started;
}

void compose_free(void) {
    xkb_compose_state_unref(process.sequence);
    ARRAY_FREE(process.presses);
    free(process.environment);
    memset(&process, 0, sizeof process);
}

static void read_table(void) {
    const char *locales[] = {setlocale(LC_CTYPE, NULL), "en_US.UTF-8"};
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
    struct xkb_compose_table *table = NULL;
    for (uint32_t i = 0; context && !table && i < TN_COUNT(locales); i++) {
        xkb_context_set_log_level(context, XKB_LOG_LEVEL_CRITICAL);
        table =
            xkb_compose_table_new_from_locale(context, locales[i], XKB_COMPOSE_COMPILE_NO_FLAGS);
    }
    process.sequence = table ? xkb_compose_state_new(table, XKB_COMPOSE_STATE_NO_FLAGS) : NULL;
    process.table_tried = true;
    xkb_compose_table_unref(table);
    xkb_context_unref(context);
}

/* GLFW passes over some presses, so the next one of that key is the one that it means. */
static KeySym take_symbol(int scancode) {
    KeySym symbol = NoSymbol;
    for (uint32_t i = process.handled; i < process.presses.count; i++) {
        XKeyEvent press = process.presses.items[i];
        if ((int)press.keycode == scancode) {
            process.handled = i + 1;
            XLookupString(&press, NULL, 0, &symbol, NULL);
            break;
        }
    }
    return symbol;
}

bool compose_press(int scancode, char text[COMPOSED_BYTES]) {
    KeySym symbol = take_symbol(scancode);
    text[0] = 0;
    if (symbol != NoSymbol && !process.table_tried) {
        read_table();
    }
    if (symbol == NoSymbol || !process.sequence ||
        xkb_compose_state_feed(process.sequence, (xkb_keysym_t)symbol) ==
            XKB_COMPOSE_FEED_IGNORED) {
        return false;
    }
    xkb_compose_state_get_utf8(process.sequence, text, COMPOSED_BYTES);
    return xkb_compose_state_get_status(process.sequence) != XKB_COMPOSE_NOTHING;
}

void compose_end_poll(void) {
    if (process.display && XQLength(process.display) == 0) {
        process.presses.count = process.handled = 0;
    }
}
