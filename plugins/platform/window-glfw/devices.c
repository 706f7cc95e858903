/* The keyboard and the mouse, as events. */
#include "glfw_window.h"

void report(TnInstance *self, TnEvent event) {
    self->out_of_memory |= !ARRAY_PUSH(self->incoming, event);
}

/* Keys that follow each other in both numberings. */
typedef struct KeyRun {
    int first, last;
    uint32_t key;
} KeyRun;

#define SAME(name)                                                                                 \
    { GLFW_KEY_##name, GLFW_KEY_##name, TN_KEY_##name }
#define ONE(glfw, ours)                                                                            \
    { GLFW_KEY_##glfw, GLFW_KEY_##glfw, TN_KEY_##ours }
#define RUN(first, last)                                                                           \
    { GLFW_KEY_##first, GLFW_KEY_##last, TN_KEY_##first }

/* clang-format off */
static const KeyRun key_runs[] = {
    RUN(A, Z), RUN(1, 9), RUN(F1, F12), RUN(KP_1, KP_9), SAME(0), SAME(KP_0),
    SAME(ENTER), SAME(ESCAPE), SAME(BACKSPACE), SAME(TAB), SAME(SPACE), SAME(MINUS),
    ONE(EQUAL, EQUALS), SAME(LEFT_BRACKET), SAME(RIGHT_BRACKET), SAME(BACKSLASH), SAME(SEMICOLON),
    SAME(APOSTROPHE), ONE(GRAVE_ACCENT, GRAVE), SAME(COMMA), SAME(PERIOD), SAME(SLASH),
    SAME(CAPS_LOCK), SAME(PRINT_SCREEN), SAME(SCROLL_LOCK), SAME(PAUSE), SAME(INSERT), SAME(HOME),
    SAME(PAGE_UP), SAME(DELETE), SAME(END), SAME(PAGE_DOWN), SAME(RIGHT), SAME(LEFT), SAME(DOWN),
    SAME(UP), SAME(NUM_LOCK), SAME(KP_DIVIDE), SAME(KP_MULTIPLY), ONE(KP_SUBTRACT, KP_MINUS),
    ONE(KP_ADD, KP_PLUS), SAME(KP_ENTER), ONE(KP_DECIMAL, KP_PERIOD),
    ONE(WORLD_1, NON_US_BACKSLASH), ONE(WORLD_2, NON_US_BACKSLASH), SAME(MENU),
    ONE(LEFT_CONTROL, LEFT_CTRL), SAME(LEFT_SHIFT), SAME(LEFT_ALT), SAME(LEFT_SUPER),
    ONE(RIGHT_CONTROL, RIGHT_CTRL), SAME(RIGHT_SHIFT), SAME(RIGHT_ALT), SAME(RIGHT_SUPER),
};
/* clang-format on */

/* TN_KEY_NONE for a key that Tenon has no name for. */
static uint32_t key_of(int glfw_key) {
    for (const KeyRun *run = key_runs; run < key_runs + TN_COUNT(key_runs); run++) {
        if (glfw_key >= run->first && glfw_key <= run->last) {
            return run->key + (uint32_t)(glfw_key - run->first);
        }
    }
    return TN_KEY_NONE;
}

static uint32_t continuation_bytes(uint8_t first) {
    if (first >= 0xf0) {
        return 3;
    }
    return first >= 0xe0 ? 2 : first >= 0xc0;
}

/* `text` is valid UTF-8, but for an end that may have been cut off. */
static void report_text(TnInstance *self, const char *text) {
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        uint32_t missing = continuation_bytes(*at);
        uint32_t character = *at++ & (0x7fU >> missing);
        for (; missing && *at; missing--) {
            character = character << 6 | (*at++ & 0x3fU);
        }
        if (!missing && character >= ' ') {
            report(self, (TnEvent){.kind = TN_EVENT_TEXT, .character = character});
        }
    }
}

static void report_release(TnInstance *self, uint32_t key) {
    self->held_count -= self->held[key].down;
    self->held[key].down = false;
    report(self, (TnEvent){.kind = TN_EVENT_KEY_UP, .key = key});
}

static void report_press(TnInstance *self, uint32_t key, int scancode) {
    self->held_count += !self->held[key].down;
    self->held[key] = (HeldKey){.down = true, .scancode = scancode};
    report(self, (TnEvent){.kind = TN_EVENT_KEY_DOWN, .key = key});
}

static void report_key(TnInstance *self, uint32_t key, int scancode, int action) {
    /* If GLFW has missed a key's release, it takes the next press for a repeat. */
    if (action == GLFW_REPEAT && self->held[key].down) {
        report(self, (TnEvent){.kind = TN_EVENT_KEY_REPEAT, .key = key});
    } else if (action == GLFW_RELEASE) {
        report_release(self, key);
    } else {
        report_press(self, key, scancode);
    }
}

static void on_key(GLFWwindow *window, int glfw_key, int scancode, int action, int modifiers) {
    (void)modifiers;
    TnInstance *self = glfwGetWindowUserPointer(window);
    uint32_t key = key_of(glfw_key);
    if (key != TN_KEY_NONE) {
        report_key(self, key, scancode, action);
    }
    char text[COMPOSED_BYTES];
    self->composing = action != GLFW_RELEASE && compose_press(scancode, text);
    if (self->composing) {
        report_text(self, text);
    }
}

static void on_text(GLFWwindow *window, unsigned character) {
    TnInstance *self = glfwGetWindowUserPointer(window);
    if (!self->composing) {
        report(self, (TnEvent){.kind = TN_EVENT_TEXT, .character = character});
    }
}

static void on_pointer(GLFWwindow *window, double x, double y) {
    TnInstance *self = glfwGetWindowUserPointer(window);
    TnVec2 pixel = {(float)x * self->pixels_per_unit.x, (float)y * self->pixels_per_unit.y};
    report(self, (TnEvent){.kind = TN_EVENT_POINTER, .position = pixel});
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button <= TN_MOUSE_FORWARD - TN_MOUSE_LEFT) {
        report_key(glfwGetWindowUserPointer(window), TN_MOUSE_LEFT + (uint32_t)button, 0, action);
    }
}

static void on_wheel(GLFWwindow *window, double x, double y) {
    report(glfwGetWindowUserPointer(window),
           (TnEvent){.kind = TN_EVENT_WHEEL, .value = {(float)x, (float)y}});
}

static void on_move(GLFWwindow *window, int x, int y) {
    (void)x;
    (void)y;
    ((TnInstance *)glfwGetWindowUserPointer(window))->pointer_due = true;
}

void devices_listen(GLFWwindow *window) {
    glfwSetWindowPosCallback(window, on_move);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_text);
    glfwSetCursorPosCallback(window, on_pointer);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
}

/* No event comes when the window moves or changes under a pointer that lies still. */
static void find_pointer(TnInstance *self) {
    double x, y;
    if (glfwGetWindowAttrib(self->window, GLFW_HOVERED)) {
        glfwGetCursorPos(self->window, &x, &y);
        on_pointer(self->window, x, y);
    }
}

void devices_release_all(TnInstance *self) {
    for (uint32_t key = 0; key < WINDOW_KEY_COUNT; key++) {
        if (self->held[key].down) {
            report_release(self, key);
        }
    }
}

void devices_catch_up(TnInstance *self) {
    if (self->pointer_due) {
        self->pointer_due = false;
        find_pointer(self);
    }
    if (self->held_count == 0) {
        return;
    }
    bool released[WINDOW_KEY_COUNT] = {false};
    native_find_released(self, released);
    for (uint32_t key = 0; key < WINDOW_KEY_COUNT; key++) {
        if (released[key]) {
            report_release(self, key);
        }
    }
}
