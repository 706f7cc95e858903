#include "draws.h"

#include <string.h>

static void make_sampler(const Functions *gl, uint32_t kind, GLuint *sampler) {
    GLint filter = kind & GPU_SAMPLE_SMOOTH ? GL_LINEAR : GL_NEAREST;
    static const GLint edges[GPU_EDGES] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    bool mipmapped = gpu_sampler_uses_mipmaps(kind);
    gl->GenSamplers(1, sampler);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, filter);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                          mipmapped ? GL_LINEAR_MIPMAP_LINEAR : filter);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, edges[gpu_sampler_edge(kind, 0)]);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, edges[gpu_sampler_edge(kind, 1)]);
}

TnResult painter_open(Painter *painter, const Functions *gl, TnError *error) {
    painter->gl = gl;
    GLuint vertex_array;
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->GenBuffers(1, &painter->stream);
    for (uint32_t kind = 0; kind < GPU_SAMPLERS; kind++) {
        make_sampler(gl, kind, &painter->samplers[kind]);
    }
    gl->Disable(GL_DITHER);
    gl->DepthFunc(GL_LEQUAL);
    gl->FrontFace(GL_CW); /* as the picture is upside down */
    /* A driver that cannot build shaders must fail here, so that the next renderer gets its turn.
     */
    return programs_use(&painter->programs, gl, GPU_MESH | GPU_TEXTURED | GPU_LIT, error);
}

static void turn(const Functions *gl, GLenum feature, bool on) {
    (on ? gl->Enable : gl->Disable)(feature);
}

static void set_blending(const Functions *gl, uint32_t options) {
    bool keeps_alpha = options & (GPU_ADDITIVE | GPU_MULTIPLY);
    turn(gl, GL_BLEND, options & GPU_BLENDED);
    gl->BlendFuncSeparate(options & GPU_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                          options & GPU_ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA,
                          keeps_alpha ? GL_ZERO : GL_ONE,
                          keeps_alpha ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

static void set_options(const Functions *gl, uint32_t options) {
    turn(gl, GL_DEPTH_TEST, options & GPU_MESH);
    turn(gl, GL_CULL_FACE, options & GPU_ONE_SIDED);
    set_blending(gl, options);
    gl->DepthMask(!(options & GPU_BLENDED));
    const GpuLayout *layout = gpu_layout(options);
    for (GLuint i = 0; i < GPU_MOST_ATTRIBUTES; i++) {
        (i < layout->count ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(i);
        gl->VertexAttribDivisor(i, (options & GPU_MESH) &&
                                       layout->attributes[i].source == GPU_IN_STREAM);
    }
}

/* Where the attributes of one GpuSource are. */
typedef struct Feed {
    GLuint buffer;
    uint32_t start, stride;
} Feed;

static Feed feed_of(const Painter *painter, const GpuDraw *draw, GpuSource source) {
    const Shape *shape = draw->shape;
    if (source == GPU_IN_STREAM || !shape) {
        return (Feed){painter->stream, draw->items_at, gpu_layout(draw->options)->stream_stride};
    }
    if (source == GPU_IN_EXTRAS) {
        return (Feed){shape->extras, 0, sizeof(TnMeshExtra)};
    }
    return (Feed){draw->vertices_at ? painter->stream : shape->vertices, draw->vertices_at,
                  sizeof(TnMeshVertex)};
}

static void point_attributes(const Painter *painter, const GpuDraw *draw) {
    const Functions *gl = painter->gl;
    const GpuLayout *layout = gpu_layout(draw->options);
    for (GLuint i = 0; i < layout->count; i++) {
        GpuAttribute attribute = layout->attributes[i];
        Feed feed = feed_of(painter, draw, attribute.source);
        bool is_color = attribute.floats == 0;
        gl->BindBuffer(GL_ARRAY_BUFFER, feed.buffer);
        gl->VertexAttribPointer(i, is_color ? 4 : (GLint)attribute.floats,
                                is_color ? GL_UNSIGNED_BYTE : GL_FLOAT, is_color,
                                (GLsizei)feed.stride,
                                (const void *)(uintptr_t)(feed.start + attribute.offset));
    }
}

static void clear(const Functions *gl, GLbitfield buffers) {
    if (!buffers) {
        return; /* or a browser would warn */
    }
    gl->Disable(GL_SCISSOR_TEST);
    gl->DepthMask(GL_TRUE);
    gl->Clear(buffers);
    gl->Enable(GL_SCISSOR_TEST);
}

static void *shader_of(const GpuDraw *draw) {
    return draw->material ? draw->material->shader : NULL;
}

static TnResult set_program(Painter *painter, const GpuDraw *draw, TnError *error) {
    if (!shader_of(draw)) {
        return programs_use(&painter->programs, painter->gl, draw->options, error);
    }
    painter->gl->UseProgram((GLuint)(uintptr_t)shader_of(draw));
    return TN_OK;
}

static void bind_image(const Painter *painter, GLuint unit, void *image, uint32_t sampler) {
    painter->gl->ActiveTexture(GL_TEXTURE0 + unit);
    painter->gl->BindTexture(GL_TEXTURE_2D, (GLuint)(uintptr_t)image);
    painter->gl->BindSampler(unit, painter->samplers[sampler]);
}

static void bind_images(const Painter *painter, const GpuDraw *draw, const GpuDraw *before) {
    bool resampled = !before || before->sampler != draw->sampler;
    if (draw->material && (resampled || before->material != draw->material)) {
        for (uint32_t i = 0; i < draw->material->image_count; i++) {
            bind_image(painter, i + 1, draw->material->images[i], draw->material->samplers[i]);
        }
    }
    if (resampled || before->image != draw->image) {
        bind_image(painter, 0, draw->image, draw->sampler);
    }
}

/* Sets what differs from the draw before, which may be null. */
static TnResult set_state(Painter *painter, const GpuDraw *draw, const GpuDraw *before,
                          TnError *error) {
    const Functions *gl = painter->gl;
    bool new_options = !before || before->options != draw->options;
    if (new_options) {
        set_options(gl, draw->options);
    }
    if (new_options || shader_of(before) != shader_of(draw)) {
        TN_TRY(set_program(painter, draw, error));
    }
    bind_images(painter, draw, before);
    TnPixelRect rect = draw->scissor;
    if (!before || memcmp(&before->scissor, &rect, sizeof rect) != 0) {
        gl->Scissor(rect.x, rect.y, rect.width, rect.height);
    }
    if (draw->material) {
        gl->BindBufferRange(GL_UNIFORM_BUFFER, BLOCK_BINDING, painter->stream,
                            (GLintptr)draw->block_at, (GLsizeiptr)draw->material->block_size);
    }
    if (draw->options & GPU_MESH) {
        gl->BindBufferRange(GL_UNIFORM_BUFFER, SCENE_BINDING, painter->stream,
                            (GLintptr)draw->scene_at, sizeof(GpuScene));
    }
    /* Draws that count from the same place in the stream have the same layout and shape. */
    if (!before || before->items_at != draw->items_at) {
        point_attributes(painter, draw);
    }
    return TN_OK;
}

static void issue(const Functions *gl, const GpuDraw *draw, const GpuDraw *before) {
    const Shape *shape = draw->shape;
    if (!shape) {
        gl->DrawArrays(GL_TRIANGLES, (GLint)draw->first, (GLsizei)draw->count);
        return;
    }
    if (!before || before->shape != shape) {
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, shape->indices);
    }
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)draw->count, GL_UNSIGNED_INT,
                              (const void *)(draw->first * sizeof(uint32_t)),
                              (GLsizei)draw->instances);
}

static void begin_pass(const Functions *gl, const Canvas *canvas, const GpuPass *pass) {
    TnColor color = pass->clear;
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    gl->Viewport(0, 0, (GLsizei)canvas->width, (GLsizei)canvas->height);
    gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                   (float)color.a / 255);
    clear(gl,
          (pass->clears ? GL_COLOR_BUFFER_BIT : 0) | (canvas->has_depth ? GL_DEPTH_BUFFER_BIT : 0));
}

TnResult painter_draw(Painter *painter, const Canvas *canvas, const GpuPass *pass, TnError *error) {
    const Functions *gl = painter->gl;
    begin_pass(gl, canvas, pass);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const GpuDraw *draw = &pass->draws[i];
        const GpuDraw *before = i && !draw->clears_depth ? draw - 1 : NULL;
        if (draw->clears_depth) {
            clear(gl, GL_DEPTH_BUFFER_BIT);
        }
        TN_TRY(set_state(painter, draw, before, error));
        issue(gl, draw, before);
    }
    gl->Disable(GL_SCISSOR_TEST);
    return TN_OK;
}
