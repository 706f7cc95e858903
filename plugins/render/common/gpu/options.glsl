// Comes before flat.glsl, mesh.glsl or surface.glsl. Each holds both stages, for GLSL 3.30
// and 4.50. Before it, a backend defines VERTEX_STAGE for that stage, the constant OPTIONS, and the
// layouts: LINK(n) of what passes between the stages, IMAGE_BINDING, SCENE_BINDING, SURFACE_BINDING
// and MAP_BINDING(n).

// The values are those of gpu_backend.h. GPU_CLAMPED adds an input, so it is the macro CLAMPED.
#define TEXTURED ((OPTIONS & 2) != 0)
#define LIT ((OPTIONS & 8) != 0)
#define CUTOUT ((OPTIONS & 16) != 0)
#define BLENDED ((OPTIONS & 32) != 0)
#define NEAREST ((OPTIONS & 64) != 0)
#define EXTRAS ((OPTIONS & 2048) != 0)
#define SKINNED ((OPTIONS & 4096) != 0)
#define PHYSICAL ((OPTIONS & 8192) != 0)
#define MAPPED ((OPTIONS & 16384) != 0)
#define SHADOWED ((OPTIONS & 32768) != 0)
#define DEPTHS ((OPTIONS & 65536) != 0)

#ifdef VERTEX_STAGE
#define PASSED out
#else
#define PASSED in
IMAGE_BINDING uniform sampler2D image;
layout(location = 0) out vec4 pixel;
#endif
