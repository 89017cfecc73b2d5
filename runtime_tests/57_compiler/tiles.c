/* A transposition, a matrix product and a stencil that work in tiles of local memory are right.
 * Specification: OpenCL_C.html#local-or-local */
#include "lib/groups.h"
#include "compiler_tiles.cl.h"

/* No size is a whole number of tiles. */
enum { WIDTH = 21, HEIGHT = 13, DEPTH = 11, CELLS = WIDTH * HEIGHT, SIDE = 8 };
#define TILE ARG_LOCAL((SIDE + 2) * (SIDE + 2) * sizeof(float))
static const cl_int width = WIDTH, height = HEIGHT, depth = DEPTH;
static float a[CELLS], b[CELLS], got[CELLS], want[CELLS];

static cl_kernel kernel_named(const char *name, struct poclu_range *range)
{
    cl_kernel kernel = poclu_kernel(poclu_build(compiler_tiles_cl, NULL), name);
    size_t side = SIDE, sides[16] = {0};
    CHECK_CL_ERROR(
        clGetDeviceInfo(poclu_device(), CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    while (side > 1 && (side * side > largest_group(kernel) || side > sides[1]))
        side /= 2;
    *range = *RANGE(.global = {(WIDTH + side - 1) / side * side, (HEIGHT + side - 1) / side * side},
                    .local = {side, side});
    return kernel;
}

static float cell(int x, int y)
{
    return x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT ? 0 : a[y * WIDTH + x];
}

int main(void)
{
    struct poclu_range range;
    /* With small whole numbers every result is exact. */
    for (int i = 0; i < CELLS; i++) {
        a[i] = (float)(i * 37 % 277 + 1);
        b[i] = (float)(i * 11 % 23 + 1);
    }
    CASE("transposition") {
        for (int i = 0; i < CELLS; i++)
            want[i] = cell(i / HEIGHT, i % HEIGHT);
        LAUNCH(kernel_named("transpose", &range), &range, ARG_OUT(got, CELLS), ARG_IN(a, CELLS),
               ARG_VALUE(width), ARG_VALUE(height), TILE);
        CHECK_ARRAY(got, want, CELLS);
    }
    CASE("matrix_product") {
        memset(want, 0, sizeof want);
        for (int i = 0; i < CELLS; i++)
            for (int k = 0; k < DEPTH; k++)
                want[i] += a[i / WIDTH * DEPTH + k] * b[k * WIDTH + i % WIDTH];
        LAUNCH(kernel_named("multiply", &range), &range, ARG_OUT(got, CELLS), ARG_IN(a, CELLS),
               ARG_IN(b, CELLS), ARG_VALUE(width), ARG_VALUE(height), ARG_VALUE(depth), TILE, TILE);
        CHECK_ARRAY(got, want, CELLS);
    }
    CASE("stencil") {
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                want[y * WIDTH + x] = cell(x - 1, y) + cell(x + 1, y) + cell(x, y - 1) +
                                      cell(x, y + 1) - 4 * cell(x, y);
        LAUNCH(kernel_named("stencil", &range), &range, ARG_OUT(got, CELLS), ARG_IN(a, CELLS),
               ARG_VALUE(width), ARG_VALUE(height), TILE);
        CHECK_ARRAY(got, want, CELLS);
    }
    return poclu_done();
}
