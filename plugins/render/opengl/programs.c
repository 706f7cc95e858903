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
    const char *parts[] = {prelude, defines, names, options_source,
                           options & GPU_MESH ? mesh_source : flat_source};
    return add_text(gl, program, stage, parts, TN_COUNT(parts), error);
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
    GLuint block = gl->GetUniformBlockIndex(program, block_name);
    if (block != GL_INVALID_INDEX) {
        gl->UniformBlockBinding(program, block, BLOCK_BINDING);
    }
    return TN_OK;
}

static TnResult build(const Functions *gl, GLuint program, uint32_t options, TnError *error) {
    TN_TRY(add_stage(gl, program, GL_VERTEX_SHADER, options, "", error));
    TN_TRY(add_stage(gl, program, GL_FRAGMENT_SHADER, options, "", error));
    return link_stages(gl, program, "Scene", error);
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
    options &= GPU_SHADER_OPTIONS;
    if (!programs->made[options]) {
        TN_TRY(make(gl, options, &programs->made[options], error));
    }
    gl->UseProgram(programs->made[options]);
    return TN_OK;
}

static TnResult build_effect(const Functions *gl, GLuint program, const RenderShader *shader,
                             TnError *error) {
    TN_TRY(add_stage(gl, program, GL_VERTEX_SHADER, GPU_CLAMPED, effect_names, error));
    TN_TRY(add_text(gl, program, GL_FRAGMENT_SHADER, &shader->code.glsl, 1, error));
    TN_TRY(link_stages(gl, program, "TnValues", error));
    gl->UseProgram(program);
    for (uint32_t place = 0; place < shader->image_count; place++) {
        char name[24];
        snprintf(name, sizeof name, "tn_image%u", place);
        /* A sampler that the code does not use has location -1, which OpenGL ignores. */
        gl->Uniform1i(gl->GetUniformLocation(program, name), (GLint)place + 1);
    }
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
