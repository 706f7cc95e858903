/* A batch's `surface`, with bad values left out. */
#ifndef COMMON_RENDER_SURFACE_H
#define COMMON_RENDER_SURFACE_H

#include "render_frame.h"
#include "render_mesh.h"

TnResult render_surface_check(const TnRenderSurface *given, TnError *error);

/* For a batch that `render_batch_has_surface`. Its `uv` is never all zero, and it has only the maps
 * that the view's lighting uses. */
TnRenderSurface render_surface_read(const RenderView *view, const TnRenderBatch *batch);

/* Drops the joints or the vertices that the batch's part of the mesh cannot use, and cuts the
 * latter to those that it does. False if a joint is not finite, which leaves the batch out. */
bool render_surface_fit(TnRenderSurface *surface, const RenderMesh *mesh,
                        const TnRenderBatch *batch);

/* A batch that samples one of the maps as the surface does, which is without its alpha. */
static inline TnRenderBatch render_map_batch(const TnRenderBatch *batch, TnAsset map) {
    return (TnRenderBatch){TN_BATCH_MESHES, .image = map, .style = batch->style & TN_STYLE_NEAREST};
}

static inline bool render_is_physical(const RenderView *view, const TnRenderBatch *batch) {
    return view->lighting.flags == TN_LIGHTING_PHYSICAL && !(batch->style & TN_STYLE_UNLIT);
}

#endif
