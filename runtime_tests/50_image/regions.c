/* Each image command moves just the region that it is given, for every type and size of pixel.
 * The commands and their checks are in lib/transfer.c. */
#include "lib/transfer.h"

/* Along each axis, a box takes all of the image, its inside, or its last pixel. */
static void check_boxes(enum image_command command, struct image *image)
{
    struct box whole = image_whole(image), inner = image_inner(image);
    unsigned count = image->type->axes == 1 ? 3 : image->type->axes == 2 ? 9 : 27;

    for (unsigned choices = 0; choices < count; choices++) {
        struct box box;
        for (unsigned axis = 0, rest = choices; axis < 3; axis++, rest /= 3) {
            const size_t origins[] = {0, inner.origin[axis], whole.region[axis] - 1};
            const size_t regions[] = {whole.region[axis], inner.region[axis], 1};
            box.origin[axis] = origins[rest % 3];
            box.region[axis] = regions[rest % 3];
        }
        image_check_command(command, image, box);
    }
}

int main(void)
{
    REQUIRE_IMAGES();

    for (const struct image_type *type = image_types; type->name; type++)
        for (enum image_command command = 0; command < IMAGE_COMMAND_COUNT; command++)
            CASE_IF(image_has(type) && image_has_command(command), "%s.%s",
                    image_command_names[command], type->name) {
                const cl_image_format *format = image_few_formats(type, ANY_ACCESS);
                struct image image = image_make(type, *format);

                check_boxes(command, &image);
                while ((++format)->image_channel_order) {
                    image = image_make(type, *format);
                    image_check_command(command, &image, image_inner(&image));
                    image_check_command(command, &image, image_whole(&image));
                }
            }
    return poclu_done();
}
