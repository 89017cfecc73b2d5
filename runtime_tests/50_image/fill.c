/* clEnqueueFillImage converts its colour to every format, as a kernel's write does. */
#include "lib/transfer.h"

static void check_fills(cl_image_format format, enum color_range range)
{
    struct image image = image_make(&image_types[TWO_D], format);
    struct box box = image_inner(&image);

    for (size_t i = 0; i < COLOR_COUNT; i++) {
        union color color = pixel_color(format, range, i);
        image_trying(&image, box, "fill");
        CHECK_CL_ERROR(clEnqueueFillImage(poclu_queue(), image.mem, &color, box.origin, box.region,
                                          0, NULL, NULL));
        image_model_fill(&image, box, color);
        CHECK_IMAGE(&image);
    }
}

int main(void)
{
    REQUIRE_IMAGES();
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");

    image_format_cases(image_formats(&image_types[TWO_D], ANY_ACCESS), COLORS_NAN, check_fills);
    return poclu_done();
}
