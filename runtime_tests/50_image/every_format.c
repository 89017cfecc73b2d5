/* Reads, writes, copies, maps and fills handle every format, in every type of image.
 * The commands and their checks are in lib/transfer.c. */
#include "lib/transfer.h"

int main(void)
{
    REQUIRE_IMAGES();

    for (const struct image_type *type = image_types; type->name; type++)
        CASE_IF(image_has(type), "%s", type->name)
            for (const cl_image_format *format = image_formats(type, ANY_ACCESS);
                 format->image_channel_order; format++) {
                poclu_trying("%s", pixel_name(*format));
                struct image image = image_make(type, *format);
                image_check_commands(&image, image_inner(&image));
            }
    return poclu_done();
}
