/* The colour of fragments that have a surface or a view's lighting, as docs/backends.md describes.
 * The GPU renderers' surface.glsl takes the same steps. */
#include "shadowing.h"
#include "texturing.h"

/* LANES fragments on their way to a colour. */
typedef struct Shading {
    const Tile *tile;
    const Fragment *fragments;
    const Draw *draw;
    const Coating *coating;
    Samples samples;
    Reading readings[2]; /* by the first uv and the second */
    Receiver point;
} Shading;

/* What a point gives back of the light, under physical lighting. */
typedef struct Coat {
    Triple diffuse, specular, glow;
    Floats roughness, openness;
    Triple normal, to_eye;
} Coat;

/* Gives the vertices' colour, and sets the second reading. */
INLINE void interpolate_extras(Shading *shading, Floats color[4]) {
    Four colors[LANES];
    Four places[LANES];
    Four changes[LANES];
    for (int i = 0; i < LANES; i++) {
        const Fragment *fragment = &shading->fragments[i];
        const Face *face = fragment->face;
        float x = (float)(shading->tile->x + fragment->x) + 0.5F - face->corners[0].x;
        float y = (float)(shading->tile->y + fragment->y) + 0.5F - face->corners[0].y;
        Surface across = face->extra_across;
        Surface down = face->extra_down;
        colors[i] = face->extra_at.place + across.place * x + down.place * y;
        places[i] = face->extra_at.normal + across.normal * x + down.normal * y;
        changes[i] = (Four){across.normal[0], across.normal[1], down.normal[0], down.normal[1]};
    }
    Floats place[4];
    Floats change[4];
    transpose(colors, color);
    transpose(places, place);
    transpose(changes, change);
    const Samples *samples = &shading->samples;
    Reading *second = &shading->readings[1];
    for (int i = 0; i < 2; i++) {
        second->at[i] = place[i] * samples->w;
        second->across[i] = slope_of(second->at[i], change[i], samples->across, samples->w);
        second->down[i] = slope_of(second->at[i], change[2 + i], samples->down, samples->w);
    }
    for (int i = 0; i < 4; i++) {
        color[i] *= samples->w;
    }
}

INLINE const Reading *reading_for(const Shading *shading, uint32_t sampling) {
    return &shading->readings[shading->draw->has_extras && (sampling & TN_SAMPLE_SECOND_UV)];
}

static Pixels read_image(const Shading *shading, const Texture *texture, uint32_t sampling) {
    return sample_texture(texture, reading_for(shading, sampling), shading->draw->batch.style,
                          sampling);
}

INLINE Triple read_map(const Shading *shading, uint32_t map) {
    const Coating *coating = shading->coating;
    return coating->maps[map] ? color_of_pixels(read_image(shading, coating->maps[map],
                                                           coating->is.finish.map_sampling[map]))
                              : grey(splat(1));
}

INLINE Triple slopes_of(const Shading *shading, const Four rows[LANES], const Floats changes[4]) {
    Floats over_w[4];
    transpose(rows, over_w);
    Triple position = shading->point.position;
    Floats w = shading->samples.w;
    return (Triple){slope_of(position.x, over_w[X], changes, w),
                    slope_of(position.y, over_w[Y], changes, w),
                    slope_of(position.z, over_w[Z], changes, w)};
}

/* The tangents are those of the triangle, from how its position and its uv change on the screen. */
static Triple bent_normal(const Shading *shading) {
    Four rows[2][LANES];
    Floats side;
    for (int i = 0; i < LANES; i++) {
        const Face *face = shading->fragments[i].face;
        rows[0][i] = face->across.place;
        rows[1][i] = face->down.place;
        side[i] = face->shape.flags & SHAPE_BACK ? -1 : 1;
    }
    const TnFinish *finish = &shading->coating->is.finish;
    const Reading *uv = reading_for(shading, finish->map_sampling[TN_MAP_NORMAL]);
    Triple across = slopes_of(shading, rows[0], shading->samples.across);
    Triple down = slopes_of(shading, rows[1], shading->samples.down);
    Floats turn =
        choose(uv->across[0] * uv->down[1] < uv->across[1] * uv->down[0], splat(-1), splat(1));
    Triple along_u = scaled(minus(scaled(across, uv->down[1]), scaled(down, uv->across[1])), turn);
    Triple along_v = scaled(minus(scaled(down, uv->across[0]), scaled(across, uv->down[0])), turn);
    Triple facing = shading->point.normal;
    Triple tangent = unit(minus(along_u, scaled(facing, dot3(facing, along_u))));
    Triple upwards = cross3(facing, tangent);
    upwards = scaled(upwards, choose(dot3(upwards, along_v) > 0, splat(-1), splat(1)));
    Triple bend = minus(scaled(read_map(shading, TN_MAP_NORMAL), splat(2)), grey(splat(1)));
    Triple sideways = plus(scaled(tangent, bend.x), scaled(upwards, bend.y));
    return unit(plus(scaled(sideways, side * finish->normal_scale), scaled(facing, bend.z)));
}

INLINE Coat coat_of(const Shading *shading, Triple base) {
    const TnFinish *finish = &shading->coating->is.finish;
    const Receiver *point = &shading->point;
    Triple metal = read_map(shading, TN_MAP_METAL);
    Triple glow = read_map(shading, TN_MAP_EMISSIVE);
    Triple albedo = times(base, base);
    Floats metallic = metal.z * finish->metallic;
    Triple to_eye = minus(triple_of(shading->draw->view->lighting.eye), point->position);
    return (Coat){.diffuse = scaled(albedo, 1 - metallic),
                  .specular = mixed(grey(splat(0.04F)), albedo, metallic),
                  .glow = times(times(glow, glow), triple_of(finish->emissive)),
                  .roughness = greater(metal.y * finish->roughness, splat(0.1F)),
                  .openness = 1 + (read_map(shading, TN_MAP_OCCLUSION).x - 1) * finish->occlusion,
                  .normal =
                      shading->coating->maps[TN_MAP_NORMAL] ? bent_normal(shading) : point->normal,
                  .to_eye = scaled(to_eye, 1 / greater(point->away, splat(1e-15F)))};
}

INLINE Floats fifth_power(Floats values) {
    Floats square = values * values;
    return square * square * values;
}

INLINE Triple reflected_light(const Coat *coat, Triple towards, Floats lit) {
    Triple halfway = unit(plus(towards, coat->to_eye));
    Floats seen = greater(dot3(coat->normal, coat->to_eye), splat(1e-3F));
    Floats aligned = positive(dot3(coat->normal, halfway));
    Floats width = coat->roughness * coat->roughness;
    Floats spread = aligned * aligned * (width * width - 1) + 1;
    Floats masking = 2 * lit * seen * (1 - width) + (lit + seen) * width;
    Floats grazing = fifth_power(1 - positive(dot3(halfway, coat->to_eye)));
    Floats highlight = 0.5F * width * width / (spread * spread * masking);
    return plus(coat->diffuse, scaled(mixed(coat->specular, grey(splat(1)), grazing), highlight));
}

INLINE Triple ambient_from(const RenderView *view, Floats sky_share) {
    return plus(triple_of(view->lights.ambient),
                mixed(triple_of(view->lighting.ground), triple_of(view->lighting.sky), sky_share));
}

INLINE Triple reflected_ambient(const RenderView *view, const Coat *coat) {
    Floats seen = dot3(coat->normal, coat->to_eye);
    Floats mirrored_y = 2 * seen * coat->normal.y - coat->to_eye.y;
    Floats sky_share = clamp(mirrored_y * (0.25F + 0.25F / coat->roughness) + 0.5F, 0, 1);
    Floats gloss = 1 - coat->roughness;
    Triple at_edge = {greater(gloss, coat->specular.x), greater(gloss, coat->specular.y),
                      greater(gloss, coat->specular.z)};
    Triple mirror = mixed(coat->specular, at_edge, fifth_power(1 - positive(seen)));
    return scaled(plus(times(coat->diffuse, ambient_from(view, coat->normal.y * 0.5F + 0.5F)),
                       times(mirror, ambient_from(view, sky_share))),
                  coat->openness);
}

INLINE Floats filmic(Floats light) {
    return light * (2.51F * light + 0.03F) / (light * (2.43F * light + 0.59F) + 0.14F);
}

INLINE Triple tone_mapped(uint32_t tone_map, Triple light) {
    if (tone_map == TN_TONE_MAP_FILMIC) {
        return (Triple){filmic(light.x), filmic(light.y), filmic(light.z)};
    }
    Floats peak = greater(greater(light.x, light.y), light.z);
    Ints is_bright = peak > 0.76F;
    if (tone_map != TN_TONE_MAP_NEUTRAL || !lane_bits(is_bright)) {
        return light;
    }
    Floats eased = 1 - 0.0576F / (peak - 0.52F);
    Floats paled = 1 - 1 / (0.15F * (peak - eased) + 1);
    Triple bright = mixed(scaled(light, eased / peak), grey(eased), paled);
    return (Triple){choose(is_bright, bright.x, light.x), choose(is_bright, bright.y, light.y),
                    choose(is_bright, bright.z, light.z)};
}

/* What one light adds. `coat` is null without physical lighting. */
INLINE Triple light_from(const Shading *shading, uint32_t index, const Coat *coat) {
    const RenderView *view = shading->draw->view;
    const RenderLight *light = &view->lights.items[index];
    const RenderLamp *lamp = &view->lighting.lamps[index];
    Triple towards = triple_of(light->vector);
    Floats reach = splat(1);
    if (light->point != 0) {
        towards = minus(towards, shading->point.position);
        reach = positive(1 - dot3(towards, towards) * light->inverse_range_square);
        if (!lane_bits(reach > 0)) {
            return (Triple){0};
        }
        towards = unit(towards);
    }
    reach *= clamp(dot3(triple_of(lamp->cone), towards) + lamp->cone_offset, 0, 1);
    Floats lit = positive(dot3(coat ? coat->normal : shading->point.normal, towards));
    Floats share = lit * reach * reach;
    if (lamp->shadow_count) {
        share *= unshadowed(&view->lighting, lamp, shading->coating->shadows, &shading->point,
                            towards, share > 0);
    }
    Triple arriving = scaled(triple_of(light->power), share);
    return coat ? times(arriving, reflected_light(coat, towards, lit)) : arriving;
}

INLINE Triple lit_color(const Shading *shading, Triple base) {
    const RenderView *view = shading->draw->view;
    if (!render_is_physical(view, &shading->draw->batch)) {
        Triple sum = triple_of(view->lights.ambient);
        for (uint32_t i = 0; i < view->lights.count; i++) {
            sum = plus(sum, light_from(shading, i, NULL));
        }
        return times(base, roots(sum));
    }
    Coat coat = coat_of(shading, base);
    Triple sum = plus(coat.glow, reflected_ambient(view, &coat));
    for (uint32_t i = 0; i < view->lights.count; i++) {
        sum = plus(sum, light_from(shading, i, &coat));
    }
    sum = at_most(scaled(sum, splat(view->lighting.exposure)), 1e6F);
    return roots(tone_mapped(view->lighting.tone_map, sum));
}

INLINE Triple misted(const Shading *shading, Triple color) {
    const RenderLighting *lighting = &shading->draw->view->lighting;
    if (lighting->fog_most == 0 || (shading->coating->is.flags & TN_SURFACE_NO_FOG)) {
        return color;
    }
    bool fades_to_nothing = shading->draw->batch.style & TN_STYLE_ADDITIVE;
    Floats thickness = eased((shading->point.away - lighting->fog_start) * lighting->fog_scale);
    return mixed(color, fades_to_nothing ? (Triple){0} : triple_of(lighting->fog),
                 thickness * lighting->fog_most);
}

/* Gives the surface's own colour, which is not premultiplied, and sets its alpha. */
INLINE Triple base_color(Shading *shading, Floats *alpha) {
    const Draw *draw = shading->draw;
    Triple base = color_of_pixels(shading->samples.colors);
    *alpha = from_channel(shading->samples.colors, 3) * (1.0F / 255);
    shading->readings[0] = reading_of(&shading->samples);
    if (draw->has_extras) {
        Floats color[4];
        interpolate_extras(shading, color);
        base = times(base, (Triple){color[0], color[1], color[2]});
        *alpha *= color[3];
    }
    if (draw->texture) {
        Pixels texels = read_image(shading, draw->texture, shading->coating->is.finish.sampling);
        base = times(base, color_of_pixels(texels));
        *alpha *= from_channel(texels, 3) * (1.0F / 255);
    }
    return render_batch_ignores_alpha(&draw->batch)
               ? base
               : scaled(base, 1 / greater(*alpha, splat(1.0F / 255)));
}

Pixels surface_colors(const Tile *tile, const Fragment *fragments, uint32_t *present) {
    const Draw *draw = tile->fragment_draw;
    uint32_t style = draw->batch.style;
    Shading shading;
    shading.tile = tile;
    shading.fragments = fragments;
    shading.draw = draw;
    shading.coating = &tile->coatings[draw->coating - 1];
    interpolate(tile, fragments, &shading.samples);
    Floats alpha;
    Triple color = base_color(&shading, &alpha);
    *present =
        style & TN_STYLE_CUTOUT ? lane_bits(alpha >= shading.coating->is.finish.cutoff) : ALL_LANES;
    if (render_view_draws_depths(draw->view)) {
        return (Pixels){0};
    }
    const Samples *samples = &shading.samples;
    Triple position = {samples->place[X], samples->place[Y], samples->place[Z]};
    Triple from_eye = minus(position, triple_of(draw->view->lighting.eye));
    shading.point = (Receiver){
        position, unit((Triple){samples->normal[X], samples->normal[Y], samples->normal[Z]}),
        square_root(dot3(from_eye, from_eye))};
    color =
        misted(&shading, at_most(style & TN_STYLE_UNLIT ? color : lit_color(&shading, color), 1));
    bool is_blended = (style & (TN_STYLE_TRANSLUCENT | TN_STYLE_CUTOUT)) == TN_STYLE_TRANSLUCENT;
    Floats cover = is_blended ? alpha * 255 : splat(255);
    color = scaled(color, cover);
    return to_channel(color.x, 0) | to_channel(color.y, 1) | to_channel(color.z, 2) |
           (style & TN_STYLE_ADDITIVE ? (Pixels){0} : to_channel(cover, 3));
}
