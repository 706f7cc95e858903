/* WebGL 2, which is OpenGL ES 3.0 less the mapping of buffers. web/screen.js has the context. */
#define GL_GLEXT_PROTOTYPES
#include "context.h"

#include "array.h"
#include "functions.h"
#include "os/web/web.h"

struct Context {
    double handle;
    ARRAY(uint8_t) mapped;
};

/* It is a static because OpenGL's calls take no context: they mean the current one. */
static Context *current;

/* Only a whole prefix of a buffer is ever mapped, to be written. */
static void *APIENTRY map_buffer(GLenum target, GLintptr offset, GLsizeiptr length,
                                 GLbitfield access) {
    (void)target;
    (void)offset;
    (void)access;
    if (!ARRAY_RESERVE(current->mapped, (uint32_t)length)) {
        return NULL;
    }
    current->mapped.count = (uint32_t)length;
    return current->mapped.items;
}

static GLboolean APIENTRY unmap_buffer(GLenum target) {
    glBufferSubData(target, 0, (GLsizeiptr)current->mapped.count, current->mapped.items);
    return GL_TRUE;
}

#define glMapBufferRange map_buffer
#define glUnmapBuffer unmap_buffer

/* By a table of its own, so that the page gets the glue of only these functions. */
GpuFunction context_function(const char *name) {
#define ENTRY(function, Type) {"gl" #function, (GpuFunction)gl##function},
    static const struct {
        const char *name;
        GpuFunction function;
    } functions[] = {GL_FUNCTIONS(ENTRY)};
    for (uint32_t i = 0; i < TN_COUNT(functions); i++) {
        if (strcmp(functions[i].name, name) == 0) {
            return functions[i].function;
        }
    }
    return NULL;
}

TnResult context_open(Context **opened, const GpuSettings *settings, bool *window_refused,
                      TnError *error) {
    *window_refused = false;
    Context *context = *opened = calloc(1, sizeof *context);
    if (!context) {
        return tn_out_of_memory(error);
    }
    context->handle = WEB_CALL("screen.openContext", settings->window != NULL);
    if (context->handle == 0) {
        return tn_fail(error, TN_UNSUPPORTED, "this browser has no WebGL 2");
    }
    return context_use(context, error);
}

void context_close(Context *context) {
    if (context) {
        WEB_CALL("screen.closeContext", context->handle);
        ARRAY_FREE(context->mapped);
    }
    free(context);
}

TnResult context_use(Context *context, TnError *error) {
    current = context;
    return WEB_CALL("screen.useContext", context->handle) != 0
               ? TN_OK
               : tn_fail(error, TN_FAILED, "the browser took the WebGL context away");
}

/* The window sizes the canvas. */
void context_fit(Context *context, uint32_t width, uint32_t height, bool vsync) {
    (void)context;
    (void)width;
    (void)height;
    (void)vsync;
}

/* The browser shows the canvas when the frame's callback returns. */
TnResult context_present(Context *context, TnError *error) {
    return context_use(context, error);
}
