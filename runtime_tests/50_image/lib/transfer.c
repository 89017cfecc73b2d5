#include "transfer.h"

#define GUARD 64

const char *const image_command_names[] = {"read",        "map_read", "to_buffer",
                                           "copy_out",    "write",    "map_write",
                                           "from_buffer", "copy_in",  "fill"};
static const size_t corner[3] = {0, 0, 0};

bool image_has_command(enum image_command command)
{
    return command != IMAGE_FILL || poclu_since(120);
}

bool image_is_host_command(enum image_command command)
{
    return command == IMAGE_READ || command == IMAGE_WRITE || command == IMAGE_MAP_READ ||
           command == IMAGE_MAP_WRITE;
}

/* A type that the image can always be copied to, and that has room for the box. */
static struct image image_for_box(const struct image *image, struct box box)
{
    const struct image_type *type = image->type;
    if (type == &image_types[TWO_D_BUFFER] ||
        (type->axes == 3 && !type->array && box.region[2] == 1))
        type = &image_types[TWO_D];
    return image_plan(type, image->format, box.region);
}

struct transfer image_prepare(enum image_command command, struct image *image, struct box box)
{
    size_t count = image_pixels(box.region), size = count * image->pixel_size;
    struct transfer it = {.command = command,
                          .image = image,
                          .box = box,
                          .queue = poclu_queue(),
                          .mem = image->mem,
                          .origin = image_origin(image, box),
                          .region =
                              memcpy(poclu_alloc(sizeof box.region), box.region, sizeof box.region),
                          .host = poclu_alloc(size + GUARD),
                          .color = poclu_alloc(sizeof(union color)),
                          .pixels = image_new_data(image, count)};

    image_trying(image, box, image_command_names[command]);
    if (command < IMAGE_WRITE)
        image_get(image, box, it.pixels, 0, 0);
    else
        memcpy(it.host, it.pixels, size);
    *it.color = pixel_color(image->format, COLORS_PLAIN, image->variant);
    if (command == IMAGE_TO_BUFFER || command == IMAGE_FROM_BUFFER)
        it.other = poclu_buffer(it.host, size + GUARD);
    if (command == IMAGE_COPY_OUT || command == IMAGE_COPY_IN) {
        struct image other = image_for_box(image, box);
        other.model = it.host;
        image_create(&other, 0);
        it.other = other.mem;
    }
    return it;
}

cl_int image_enqueue(struct transfer *it)
{
    cl_uint waits = it->gate ? 1 : 0;
    const cl_event *list = it->gate ? &it->gate : NULL;
    cl_int status;

    switch (it->command) {
    case IMAGE_READ:
        return clEnqueueReadImage(it->queue, it->mem, !waits, it->origin, it->region, it->row_pitch,
                                  it->slice_pitch, it->host, waits, list, NULL);
    case IMAGE_WRITE:
        return clEnqueueWriteImage(it->queue, it->mem, !waits, it->origin, it->region,
                                   it->row_pitch, it->slice_pitch, it->host, waits, list, NULL);
    case IMAGE_TO_BUFFER:
        return clEnqueueCopyImageToBuffer(it->queue, it->mem, it->other, it->origin, it->region, 0,
                                          waits, list, NULL);
    case IMAGE_FROM_BUFFER:
        return clEnqueueCopyBufferToImage(it->queue, it->other, it->mem, 0, it->origin, it->region,
                                          waits, list, NULL);
    case IMAGE_COPY_OUT:
        return clEnqueueCopyImage(it->queue, it->mem, it->other, it->origin, corner, it->region,
                                  waits, list, NULL);
    case IMAGE_COPY_IN:
        return clEnqueueCopyImage(it->queue, it->other, it->mem, corner, it->origin, it->region,
                                  waits, list, NULL);
    case IMAGE_FILL:
        return clEnqueueFillImage(it->queue, it->mem, it->color, it->origin, it->region, waits,
                                  list, NULL);
    default:
        it->mapped = clEnqueueMapImage(
            it->queue, it->mem, !waits, it->command == IMAGE_MAP_READ ? CL_MAP_READ : CL_MAP_WRITE,
            it->origin, it->region, &it->row_pitch, &it->slice_pitch, waits, list, NULL, &status);
        CHECK(!it->mapped == (status != CL_SUCCESS), "clEnqueueMapImage returned %s and %s",
              poclu_name(status), it->mapped ? "not NULL" : "NULL");
        return status;
    }
}

void image_model_fill(struct image *image, struct box box, union color color,
                      struct pixel_errors *errors)
{
    const unsigned char *first =
        image_read(image) + (image_model_at(image, box.origin) - image->model);
    unsigned char *pixels = poclu_alloc(image_pixels(box.region) * image->pixel_size);

    pixel_judge_written(image->format, first, color, BY_FILL, errors);
    for (size_t i = 0; i < image_pixels(box.region); i++)
        memcpy(pixels + i * image->pixel_size, first, image->pixel_size);
    image_put(image, box, pixels, 0, 0);
}

/* Whatever its flag, a mapping starts with the image's pixels. */
static void use_mapping(struct transfer *it)
{
    struct image *image = it->image;
    size_t size = image_pixels(it->box.region) * image->pixel_size;
    struct image seen = *image;
    unsigned char *want = poclu_alloc(size);

    memcpy(seen.size, it->box.region, sizeof seen.size);
    seen.model = poclu_alloc(size);
    image_put(&seen, image_whole(&seen), it->mapped, it->row_pitch, it->slice_pitch);
    pixel_clear_padding(image->format, seen.model, image_pixels(seen.size));
    image_get(image, it->box, want, 0, 0);
    CHECK_BYTES(seen.model, want, size);

    seen.model = it->pixels;
    if (it->command == IMAGE_MAP_WRITE)
        image_get(&seen, image_whole(&seen), it->mapped, it->row_pitch, it->slice_pitch);
    CHECK_CL_ERROR(clEnqueueUnmapMemObject(it->queue, it->mem, it->mapped, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(it->queue));
}

void image_complete(struct transfer *it)
{
    struct image *image = it->image;
    size_t count = image_pixels(it->box.region), size = count * image->pixel_size;
    unsigned char *got = it->host;

    /* A blocking call must not need this. */
    if (it->gate || !image_is_host_command(it->command))
        CHECK_CL_ERROR(clFinish(it->queue));
    if (it->mapped)
        use_mapping(it);
    if (it->command == IMAGE_TO_BUFFER)
        got = poclu_read(it->other, size + GUARD);
    if (it->command == IMAGE_COPY_OUT) {
        poclu_inside(); /* the read only shows what the call under test did */
        CHECK_CL_ERROR(clEnqueueReadImage(it->queue, it->other, CL_TRUE, corner, it->box.region, 0,
                                          0, got, 0, NULL, NULL));
    }

    if (it->command == IMAGE_FILL) {
        struct pixel_errors errors = {0};
        image_model_fill(image, it->box, pixel_color(image->format, COLORS_PLAIN, image->variant),
                         &errors);
        pixel_report(&errors, " from a fill");
    } else if (it->command >= IMAGE_WRITE) {
        /* The application may use its memory again at once. */
        memset(it->host, 0, size);
        image_put(image, it->box, it->pixels, 0, 0);
    } else if (!it->mapped) {
        pixel_clear_padding(image->format, got, count);
        CHECK_BYTES(got, it->pixels, size);
        CHECK_UNTOUCHED(got + size, GUARD);
    }
}

void image_check_command(enum image_command command, struct image *image, struct box box)
{
    struct transfer transfer = image_prepare(command, image, box);
    CHECK_CL_ERROR(image_enqueue(&transfer));
    image_complete(&transfer);
    CHECK_IMAGE(image);
}

void image_check_commands(struct image *image, struct box box)
{
    for (enum image_command command = 0; command < IMAGE_COMMAND_COUNT; command++)
        if (image_has_command(command) &&
            (image->type != &image_types[ONE_D_BUFFER] || image_is_host_command(command)))
            image_check_command(command, image, box);
}
