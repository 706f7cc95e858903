// Compiled once for each stage of each program. A pipeline specialises OPTIONS.
#version 450
#extension GL_GOOGLE_include_directive : require

layout(constant_id = 0) const int OPTIONS = 0;
#define LINK(n) layout(location = n)
#define SCENE_BINDING layout(std140, set = 1, binding = 0)
#ifdef SURFACE
// It has the set of a material.
#define SURFACE_BINDING layout(std140, set = 0, binding = 0)
#define IMAGE_BINDING layout(set = 0, binding = 1)
#define MAP_BINDING(n) layout(set = 0, binding = 2 + n)
#else
#define IMAGE_BINDING layout(set = 0, binding = 0)
#endif

#include "options.glsl"
#if defined(SURFACE) || defined(MESH)
#include "scene.glsl"
#endif
#if defined(SURFACE)
#include "surface.glsl"
#elif defined(MESH)
#include "mesh.glsl"
#else
#include "flat.glsl"
#endif
