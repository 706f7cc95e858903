/* Shader programs, built from the embedded sources on first use. */
#ifndef OPENGL_PROGRAMS_H
#define OPENGL_PROGRAMS_H

#include "functions.h"
#include "gpu_backend.h"
#include "map.h"

/* Of a material's uniform block, and of a mesh's scene. A draw's image is on texture unit 0, and
 * its material's follow. */
enum { BLOCK_BINDING = 0, SCENE_BINDING = 1 };

typedef struct Programs {
    Map made; /* by the options, plus 1 */
} Programs;

/* Makes current the program for a draw's options. */
TnResult programs_use(Programs *programs, const Functions *gl, uint32_t options, TnError *error);

/* Builds the program for a game's shader, which draws GpuClampedVertex. The caller deletes it. */
TnResult programs_make_effect(const Functions *gl, const RenderShader *shader, GLuint *made,
                              TnError *error);

#endif
