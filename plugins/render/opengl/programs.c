#include "programs.h"

#ifdef __EMSCRIPTEN__
#define DIALECT                                                                                    \
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
#else
#define DIALECT "#version 330 core\n"
#endif

/* These dialects link the stages by name, and leave bindings to the program. */
static const char prelude[] = DIALECT "#define LINK(n)\n"
                                      "#define IMAGE_BINDING\n"
                                      "#define MAP_BINDING(n)\n"
                                      "#define SURFACE_BINDING layout(std140)\n"
                                      "#define SCENE_BINDING layout(std140)\n";
static const char options_source[] = {
#include "options.glsl.inc"
    0};
static const char flat_source[] = {
#include "flat.glsl.inc"
    0};
static const char mesh_source[] = {
#include "mesh.glsl.inc"
    0};
static const char scene_source[] = {
#include "scene.glsl.inc"
    0};
static const char surface_source[] = {
#include "surface.glsl.inc"
    0};

/* What a game's shader calls the outputs of flat.glsl. */
static const char effect_names[] = "#define uv tn_uv\n"
                                   "#define color tn_color\n"
                                   "#define uv_bounds tn_source\n";

static TnResult add_text(const Functions *gl, GLuint program, GLenum stage,
                         const char *const *parts, GLsizei count, TnError *error) {
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, parts, NULL);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char why[512] = "";
    gl->GetShaderInfoLog(shader, sizeof why, NULL, why);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled ? TN_OK
                    : tn_fail(error, TN_FAILED, "the driver cannot compile a %s shader: %s",
                              stage == GL_VERTEX_SHADER ? "vertex" : "fragment", why);
}

static TnResult add_stage(const Functions *gl, GLuint program, GLenum stage, uint32_t options,
                          const char *names, TnError *error) {
    char defines[96];
    snprintf(defines, sizeof defines, "#define OPTIONS %u\n%s%s", options,
             options & GPU_CLAMPED ? "#define CLAMPED\n" : "",
             stage == GL_VERTEX_SHADER ? "#define VERTEX_STAGE\n" : "");
    const char *parts[] = {prelude, defines, names, options_source, flat_source, ""};
    if (options & GPU_MESH) {
        parts[4] = scene_source;
        parts[5] = options & GPU_SURFACE ? surface_source : mesh_source;
    }
    return add_text(gl, program, stage, parts, TN_COUNT(parts), error);
}

static void bind_block(const Functions *gl, GLuint program, const char *name, GLuint binding) {
    GLuint block = gl->GetUniformBlockIndex(program, name);
    if (block != GL_INVALID_INDEX) {
        gl->UniformBlockBinding(program, block, binding);
    }
}

static void bind_samplers(const Functions *gl, GLuint program, uint32_t count) {
    gl->UseProgram(program);
    for (uint32_t place = 0; place < count; place++) {
        char name[24];
        snprintf(name, sizeof name, "tn_image%u", place);
        /* A sampler that the code does not use has location -1, which OpenGL ignores. */
        gl->Uniform1i(gl->GetUniformLocation(program, name), (GLint)place + 1);
    }
}

static TnResult link_stages(const Functions *gl, GLuint program, const char *block_name,
                            TnError *error) {
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char why[512] = "";
        gl->GetProgramInfoLog(program, sizeof why, NULL, why);
        return tn_fail(error, TN_FAILED, "the driver cannot link a shader: %s", why);
    }
    bind_block(gl, program, block_name, BLOCK_BINDING);
    return TN_OK;
}

static TnResult build(const Functions *gl, GLuint program, uint32_t options, TnError *error) {
    TN_TRY(add_stage(gl, program, GL_VERTEX_SHADER, options, "", error));
    TN_TRY(add_stage(gl, program, GL_FRAGMENT_SHADER, options, "", error));
    TN_TRY(link_stages(gl, program, "Surface", error));
    bind_block(gl, program, "Scene", SCENE_BINDING);
    bind_samplers(gl, program, options & GPU_SURFACE ? TN_MAPS + 1 : 0);
    return TN_OK;
}

static TnResult make(const Functions *gl, uint32_t options, GLuint *made, TnError *error) {
    GLuint program = gl->CreateProgram();
    if (build(gl, program, options, error) != TN_OK) {
        gl->DeleteProgram(program);
        return TN_FAILED;
    }
    *made = program;
    return TN_OK;
}

TnResult programs_use(Programs *programs, const Functions *gl, uint32_t options, TnError *error) {
    options &= (uint32_t)GPU_SHADER_OPTIONS;
    GLuint program = (GLuint)map_get(&programs->made, options + 1);
    if (!program) {
        TN_TRY(make(gl, options, &program, error));
        if (!map_put(&programs->made, options + 1, program)) {
            gl->DeleteProgram(program);
            return tn_out_of_memory(error);
        }
    }
    gl->UseProgram(program);
    return TN_OK;
}

static TnResult build_effect(const Functions *gl, GLuint program, const RenderShader *shader,
                             TnError *error) {
    TN_TRY(add_stage(gl, program, GL_VERTEX_SHADER, GPU_CLAMPED, effect_names, error));
    TN_TRY(add_text(gl, program, GL_FRAGMENT_SHADER, &shader->code.glsl, 1, error));
    TN_TRY(link_stages(gl, program, "TnValues", error));
    bind_samplers(gl, program, shader->image_count);
    return TN_OK;
}

TnResult programs_make_effect(const Functions *gl, const RenderShader *shader, GLuint *made,
                              TnError *error) {
    GLuint program = gl->CreateProgram();
    if (build_effect(gl, program, shader, error) != TN_OK) {
        gl->DeleteProgram(program);
        return TN_FAILED;
    }
    *made = program;
    return TN_OK;
}
