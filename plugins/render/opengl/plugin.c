/* The OpenGL 3.3 renderer. Every frame is drawn offscreen, and copied to the window if shown. */
#include "context.h"
#include "draws.h"
#include "gpu_renderer.h"

#include <tenon/log.h>

struct Gpu {
    const TnHost *host;
    Context *context;
    Functions gl;
    Painter painter;
    uint32_t stream_size;
    Canvas canvas; /* of the frame itself */
};

static void APIENTRY log_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                 GLsizei length, const GLchar *text, const void *user) {
    (void)source;
    (void)id;
    (void)severity;
    (void)length;
    const Gpu *gpu = user;
    bool misuse = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR ||
                  type == GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR || type == GL_DEBUG_TYPE_PORTABILITY;
    tn_log(gpu->host, misuse ? TN_LOG_ERROR : TN_LOG_TRACE, "validation: %s", text);
}

static void start_validating(Gpu *gpu) {
    if (!gpu->gl.DebugMessageCallback) {
        tn_log(gpu->host, TN_LOG_ERROR, "cannot validate, as the driver lacks GL_KHR_debug");
        return;
    }
    gpu->gl.Enable(GL_DEBUG_OUTPUT);
    gpu->gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gpu->gl.DebugMessageCallback(log_message, gpu);
}

/* OpenGL has no query for this, so Mesa's software drivers are known by their names. */
static bool is_processor(const char *renderer) {
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") ||
           strstr(renderer, "SWR") || strstr(renderer, "Software Rasterizer");
}

static void describe(const Functions *gl, GpuAbout *about) {
    GLint image = 0;
    GLint frame[3] = {0};
    GLint alignment = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &image);
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &frame[0]);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, &frame[1]);
    gl->GetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    const char *name = (const char *)gl->GetString(GL_RENDERER);
    snprintf(about->device, sizeof about->device, "%s", name ? name : "");
    about->is_processor = is_processor(about->device);
    about->max_image_side = (uint32_t)image;
    about->max_frame_side = about->max_image_side;
    for (uint32_t i = 0; i < TN_COUNT(frame); i++) {
        if ((uint32_t)frame[i] < about->max_frame_side) {
            about->max_frame_side = (uint32_t)frame[i];
        }
    }
    about->block_alignment = (uint32_t)alignment;
}

static TnResult open_gpu(Gpu *gpu, const GpuSettings *settings, GpuAbout *about, TnError *error) {
    gpu->host = settings->host;
    TN_TRY(context_open(&gpu->context, settings, &about->window_refused, error));
    TN_TRY(functions_load(&gpu->gl, error));
    if (settings->validate) {
        start_validating(gpu);
    }
    describe(&gpu->gl, about);
    return painter_open(&gpu->painter, &gpu->gl, error);
}

/* The context shares nothing, so all its objects go with it. */
static void close_gpu(Gpu *gpu) {
    map_free(&gpu->painter.programs.made);
    context_close(gpu->context);
}

static TnResult check_device(const Gpu *gpu, TnError *error) {
    if (gpu->gl.GetGraphicsResetStatus && gpu->gl.GetGraphicsResetStatus() != GL_NO_ERROR) {
        return tn_fail(error, TN_FAILED, "cannot draw a frame: the device was lost");
    }
    return TN_OK;
}

static bool prepare_canvas(Gpu *gpu, const GpuFrame *frame) {
    Canvas *canvas = &gpu->canvas;
    if (canvas->width != frame->width || canvas->height != frame->height) {
        canvas_destroy(canvas, &gpu->gl);
    }
    return canvas_prepare(canvas, &gpu->gl, frame->width, frame->height, frame->has_depth);
}

/* Invalidating lets the driver hand out fresh memory while earlier frames still read the old. */
static uint8_t *map_stream(Gpu *gpu, uint32_t size) {
    const Functions *gl = &gpu->gl;
    gl->BindBuffer(GL_COPY_READ_BUFFER, gpu->painter.stream);
    if (gpu->stream_size < size) {
        gpu->stream_size = size + size / 2;
        gl->BufferData(GL_COPY_READ_BUFFER, (GLsizeiptr)gpu->stream_size, NULL, GL_STREAM_DRAW);
        if (functions_had_no_room(gl)) {
            gpu->stream_size = 0;
            return NULL;
        }
    }
    return gl->MapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size,
                              GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
}

static TnResult begin(Gpu *gpu, const GpuFrame *frame, uint8_t **stream, TnError *error) {
    TN_TRY(context_use(gpu->context, error));
    if (frame->present) {
        context_fit(gpu->context, frame->width, frame->height, frame->vsync);
    }
    *stream = prepare_canvas(gpu, frame) ? map_stream(gpu, frame->stream_size) : NULL;
    if (!*stream) {
        TN_TRY(check_device(gpu, error));
        return tn_fail(error, TN_OUT_OF_MEMORY, "the device has no room for the frame");
    }
    return TN_OK;
}

static TnResult end(Gpu *gpu, const GpuFrame *frame, const GpuPass *passes, uint32_t count,
                    TnError *error) {
    const Functions *gl = &gpu->gl;
    /* A change of the screen's mode can spoil a mapped buffer, which costs one frame's draws. */
    bool intact = gl->UnmapBuffer(GL_COPY_READ_BUFFER);
    for (uint32_t i = 0; i < count; i++) {
        GpuPass pass = passes[i];
        pass.draw_count = intact ? pass.draw_count : 0;
        TN_TRY(painter_draw(&gpu->painter, pass.target ? pass.target->canvas : &gpu->canvas, &pass,
                            error));
    }
    if (frame->present) {
        GLint width = (GLint)frame->width;
        GLint height = (GLint)frame->height;
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, gpu->canvas.framebuffer);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        gl->BlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
        TN_TRY(context_present(gpu->context, error));
    }
    if (frame->keep) {
        gl->Finish();
    }
    return check_device(gpu, error);
}

static TnResult read_kept(Gpu *gpu, TnColor *pixels, uint32_t width, uint32_t height,
                          TnError *error) {
    TN_TRY(context_use(gpu->context, error));
    gpu->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, gpu->canvas.framebuffer);
    gpu->gl.ReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    TN_TRY(check_device(gpu, error));
    return functions_had_no_room(&gpu->gl) ? tn_out_of_memory(error) : TN_OK;
}

static void release_image(Gpu *gpu, void *image) {
    GLuint texture = (GLuint)(uintptr_t)image;
    if (context_use(gpu->context, NULL) == TN_OK) {
        gpu->gl.DeleteTextures(1, &texture);
    }
}

static void *make_image(Gpu *gpu, const RenderImage *image) {
    const Functions *gl = &gpu->gl;
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)image->level_count - 1);
    for (uint32_t i = 0; i < image->level_count; i++) {
        const RenderLevel *level = &image->levels[i];
        gl->TexImage2D(GL_TEXTURE_2D, (GLint)i, GL_RGBA8, (GLsizei)level->width,
                       (GLsizei)level->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, level->texels);
    }
    if (functions_had_no_room(gl)) {
        gl->DeleteTextures(1, &texture);
        return NULL;
    }
    return (void *)(uintptr_t)texture;
}

static bool update_image(Gpu *gpu, void *made, const RenderImage *image) {
    gpu->gl.BindTexture(GL_TEXTURE_2D, (GLuint)(uintptr_t)made);
    gpu->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)image->width, (GLsizei)image->height,
                          GL_RGBA, GL_UNSIGNED_BYTE, image->levels[0].texels);
    return true;
}

static void release_shape(Gpu *gpu, void *made) {
    Shape *shape = made;
    if (context_use(gpu->context, NULL) == TN_OK) {
        gpu->gl.DeleteBuffers(1, &shape->vertices);
        gpu->gl.DeleteBuffers(1, &shape->extras);
        gpu->gl.DeleteBuffers(1, &shape->indices);
    }
    free(shape);
}

/* WebGL lets a buffer hold indices only if it was first bound as such. */
static GLuint make_buffer(const Functions *gl, GLenum use, const void *bytes, size_t size) {
    GLuint made = 0;
    if (size) {
        gl->GenBuffers(1, &made);
        gl->BindBuffer(use, made);
        gl->BufferData(use, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    }
    return made;
}

static void *make_shape(Gpu *gpu, const GpuShape *from) {
    Shape *shape = from->index_count <= INT32_MAX ? malloc(sizeof *shape) : NULL;
    if (!shape) {
        return NULL;
    }
    const Functions *gl = &gpu->gl;
    shape->vertices = make_buffer(gl, GL_COPY_WRITE_BUFFER, from->vertices,
                                  from->vertex_count * sizeof *from->vertices);
    shape->extras = make_buffer(gl, GL_COPY_WRITE_BUFFER, from->extras,
                                from->extras ? from->vertex_count * sizeof *from->extras : 0);
    shape->indices = make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, from->indices,
                                 from->index_count * sizeof *from->indices);
    if (functions_had_no_room(gl)) {
        release_shape(gpu, shape);
        return NULL;
    }
    return shape;
}

static void release_target(Gpu *gpu, void *canvas) {
    if (context_use(gpu->context, NULL) == TN_OK) {
        canvas_destroy(canvas, &gpu->gl);
    }
    free(canvas);
}

static TnResult make_target(Gpu *gpu, GpuTarget *target, TnError *error) {
    TN_TRY(context_use(gpu->context, error));
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas ||
        !canvas_prepare(canvas, &gpu->gl, target->width, target->height, target->has_depth)) {
        free(canvas);
        TN_TRY(check_device(gpu, error));
        return tn_fail(error, TN_OUT_OF_MEMORY, "the device has no room for a target of %ux%u",
                       target->width, target->height);
    }
    target->canvas = canvas;
    target->image = (void *)(uintptr_t)canvas->color;
    return TN_OK;
}

static void release_shader(Gpu *gpu, void *shader) {
    if (context_use(gpu->context, NULL) == TN_OK) {
        gpu->gl.DeleteProgram((GLuint)(uintptr_t)shader);
    }
}

static TnResult make_shader(Gpu *gpu, const RenderShader *shader, void **made, TnError *error) {
    GLuint program = 0;
    TN_TRY(programs_make_effect(&gpu->gl, shader, &program, error));
    *made = (void *)(uintptr_t)program;
    return TN_OK;
}

static const GpuBackend backend = {.name = "opengl",
                                   .size = sizeof(Gpu),
                                   .open = open_gpu,
                                   .close = close_gpu,
                                   .make_target = make_target,
                                   .begin = begin,
                                   .end = end,
                                   .read = read_kept,
                                   .make_image = make_image,
                                   .make_shape = make_shape,
                                   .update_image = update_image,
                                   .make_shader = make_shader,
                                   .release_image = release_image,
                                   .release_shape = release_shape,
                                   .release_shader = release_shader,
                                   .release_target = release_target};

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    return gpu_setup(self, host, &backend);
}

GPU_PLUGIN("render-opengl", setup);
