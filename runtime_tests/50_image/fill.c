/* clEnqueueFillImage converts its color to every format, and fills just its region with that.
 * The specification has no rule for a component that is out of range, so that may become any value
 * while the other components stay right. image_format_cases() in lib/types.c defines the cases. */
#include "lib/transfer.h"

static void check_fills(cl_image_format format, enum color_range range)
{
    struct image image = image_make(&image_types[TWO_D], format);
    struct box box = image_inner(&image);
    struct pixel_errors errors = {0};

    for (size_t i = 0; i < COLOR_COUNT; i++) {
        union color color = pixel_color(format, range, i);
        image_trying(&image, box, "fill");
        CHECK_CL_ERROR(clEnqueueFillImage(poclu_queue(), image.mem, &color, box.origin, box.region,
                                          0, NULL, NULL));
        image_model_fill(&image, box, color, &errors);
        CHECK_IMAGE(&image);
    }
    pixel_report(&errors, "");
}

int main(void)
{
    REQUIRE_IMAGES();
    REQUIRE(poclu_since(120), "OpenCL 1.2");

    image_format_cases(image_formats(&image_types[TWO_D], ANY_ACCESS), COLORS_NAN, check_fills);
    return poclu_done();
}
