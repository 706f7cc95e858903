#include "props.h"

#include <math.h>
#include <tenon/math3.h>

static void *present(void *block) {
    if (!block) {
        abort();
    }
    return block;
}

TnColor color_of_letter(char letter) {
    static const struct {
        char letter;
        uint32_t rgba;
    } palette[] = {{'.', 0x000000ff}, {'W', 0xffffffff}, {'R', 0xff0000ff}, {'G', 0x00ff00ff},
                   {'B', 0x0000ffff}, {'Y', 0xffff00ff}, {'M', 0xff00ffff}, {'C', 0x00ffffff},
                   {'_', 0x00ff0000}, {'r', 0xff000033}};
    for (uint32_t i = 0; i < TN_COUNT(palette); i++) {
        if (palette[i].letter == letter) {
            return tn_color(palette[i].rgba);
        }
    }
    abort();
}

TnAsset prop_image(Stage *stage, uint32_t width, const char *letters) {
    uint32_t count = (uint32_t)strlen(letters);
    TnImage *image = present(tn_image_alloc(stage->assets, width, count / width));
    for (uint32_t i = 0; i < count; i++) {
        image->pixels[i] = color_of_letter(letters[i]);
    }
    return stage_put_image(stage, image);
}

void fill_disc(TnColor pixels[DISC_SIDE * DISC_SIDE]) {
    for (int y = 0; y < DISC_SIDE; y++) {
        for (int x = 0; x < DISC_SIDE; x++) {
            float radius = hypotf((float)x - 15.5F, (float)y - 15.5F);
            float alpha = tn_clamp((16 - radius) / 4, 0, 1);
            pixels[y * DISC_SIDE + x] = (TnColor){255, 255, 255, (uint8_t)lrintf(255 * alpha)};
        }
    }
}

TnAsset prop_disc(Stage *stage) {
    TnImage *image = present(tn_image_alloc(stage->assets, DISC_SIDE, DISC_SIDE));
    fill_disc(image->pixels);
    return stage_put_image(stage, image);
}

TnAsset prop_tiles(Stage *stage, uint32_t width, uint32_t height, uint32_t square) {
    TnImage *image = present(tn_image_alloc(stage->assets, width, height));
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint32_t light = (x / square + y / square) % 2 * 95;
            image->pixels[y * width + x] =
                (TnColor){(uint8_t)(light + 160 * x / width), (uint8_t)(light + 160 * y / height),
                          (uint8_t)(light + 100), 255};
        }
    }
    return stage_put_image(stage, image);
}

TnMesh *make_square(const Stage *stage, float repeats) {
    TnMesh *mesh = present(tn_mesh_alloc(stage->assets, 4, 6, 0));
    for (int i = 0; i < 4; i++) {
        float right = (float)(i & 1);
        float down = (float)(i >> 1);
        mesh->vertices[i] = (TnMeshVertex){
            {2 * right - 1, 1 - 2 * down, 0}, {0, 0, 1}, {right * repeats, down * repeats}};
    }
    memcpy(mesh->indices, (const uint32_t[]){0, 2, 1, 1, 2, 3}, 6 * sizeof *mesh->indices);
    return mesh;
}

TnAsset prop_square(Stage *stage, float repeats) {
    return stage_put_mesh(stage, make_square(stage, repeats));
}

TnMesh *make_sphere(const Stage *stage, uint32_t rings, uint32_t sectors) {
    uint32_t row = sectors + 1;
    TnMesh *mesh = present(tn_mesh_alloc(stage->assets, (rings + 1) * row, 6 * rings * sectors, 0));
    uint32_t *indices = mesh->indices;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t ring = i / row;
        uint32_t sector = i % row;
        TnVec2 uv = {(float)sector / (float)sectors, (float)ring / (float)rings};
        float around = 2 * TN_PI * (float)(sector % sectors) / (float)sectors;
        float radius = tn_sin(TN_PI * uv.y);
        TnVec3 at = {radius * tn_sin(around), tn_cos(TN_PI * uv.y), radius * tn_cos(around)};
        mesh->vertices[i] = (TnMeshVertex){at, at, uv};
        if (ring < rings && sector < sectors) {
            const uint32_t cell[6] = {i, i + row, i + 1, i + 1, i + row, i + row + 1};
            memcpy(indices, cell, sizeof cell);
            indices += 6;
        }
    }
    return mesh;
}

TnAsset prop_sphere(Stage *stage, uint32_t rings, uint32_t sectors) {
    return stage_put_mesh(stage, make_sphere(stage, rings, sectors));
}

/* The extras lie in room that is asked for as more indices. */
TnMesh *with_extras(Stage *stage, TnMesh *plain) {
    uint32_t room = plain->vertex_count * (uint32_t)(sizeof(TnMeshExtra) / sizeof(uint32_t));
    TnMesh *mesh =
        present(tn_mesh_alloc(stage->assets, plain->vertex_count, plain->index_count + room, 0));
    mesh->index_count = plain->index_count;
    mesh->extras = (TnMeshExtra *)(void *)(mesh->indices + mesh->index_count);
    memcpy(mesh->indices, plain->indices, plain->index_count * sizeof *plain->indices);
    for (uint32_t i = 0; i < plain->vertex_count; i++) {
        mesh->vertices[i] = plain->vertices[i];
        mesh->extras[i] = (TnMeshExtra){.color = WHITE, .weights = {1}};
    }
    stage_put_mesh(stage, plain);
    return mesh;
}

TnMat4 placed(TnVec3 position, TnVec3 scale, float tip, float turn) {
    return tn_mat4_compose(position, tn_quat_euler(tip, turn, 0), scale);
}

static TnMat4 seen_from(TnMat4 projection, TnVec3 eye, float tip) {
    TnVec3 one = {1, 1, 1};
    TnMat4 moved = placed((TnVec3){-eye.x, -eye.y, -eye.z}, one, 0, 0);
    return tn_mat4_mul(projection, tn_mat4_mul(placed((TnVec3){0}, one, tip, 0), moved));
}

TnMat4 perspective_from(TnVec3 eye, float tip, float aspect, float near, float far) {
    float depth = far / (near - far);
    return seen_from((TnMat4){{2 / aspect, [5] = 2, [10] = depth, -1, [14] = near * depth}}, eye,
                     tip);
}

TnMat4 orthographic_from(TnVec3 eye, float tip, TnVec2 half_size, float far) {
    return seen_from((TnMat4){{1 / half_size.x, [5] = 1 / half_size.y, [10] = -1 / far, [15] = 1}},
                     eye, tip);
}
