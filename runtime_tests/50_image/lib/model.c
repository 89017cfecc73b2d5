#include "model.h"

const char *const image_creator_names[] = {"clCreateImage", "clCreateImageWithProperties",
                                           "clCreateImage2D_3D"};

static size_t round_up(size_t size, size_t unit)
{
    return unit ? (size + unit - 1) / unit * unit : size;
}

struct image image_plan(const struct image_type *type, cl_image_format format, const size_t *size)
{
    const size_t odd[] = {SIZED(13, 9), SIZED(7, 5), SIZED(5, 3)};
    struct image image = {.type = type, .format = format, .pixel_size = pixel_size(format)};

    for (unsigned axis = 0; axis < 3; axis++)
        image.size[axis] = axis < type->axes ? (size ? size : odd)[axis] : 1;
    image.model = pixel_data(format, image_pixels(image.size), 0);
    if (type == &image_types[TWO_D_BUFFER])
        image.row_pitch =
            image.pixel_size *
            round_up(image.size[0], poclu_device_number(CL_DEVICE_IMAGE_PITCH_ALIGNMENT));
    return image;
}

void image_pad(struct image *image)
{
    if (image->type->from_buffer)
        image->row_pitch *= 2;
    else
        image->row_pitch = (image->size[0] + 3) * image->pixel_size;
    if (image_has_slices(image->type))
        image->slice_pitch = image->row_pitch * (image->type->axes == 3 ? image->size[1] + 2 : 1);
}

cl_image_desc image_describe(const struct image *image)
{
    const struct image_type *type = image->type;
    cl_image_desc desc = {.image_type = type->type,
                          .image_width = image->size[0],
                          .image_height = type->axes - type->array > 1 ? image->size[1] : 0,
                          .image_depth = type->axes - type->array > 2 ? image->size[2] : 0,
                          .image_array_size = type->array ? image->size[type->axes - 1] : 0,
                          .image_row_pitch = image->row_pitch,
                          .image_slice_pitch = image->slice_pitch};
    desc.buffer = image->buffer;
    return desc;
}

size_t image_host_size(const struct image *image)
{
    return image_layout(image, image->size, image->row_pitch, image->slice_pitch).step[2] *
           image->size[2];
}

unsigned char *image_host_copy(const struct image *image)
{
    size_t alignment = 1;
    if (image->type->from_buffer && image_has(&image_types[TWO_D_BUFFER]))
        alignment = poclu_device_number(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT) * image->pixel_size;
    unsigned char *host = poclu_alloc(image_host_size(image) + alignment);

    host += round_up((uintptr_t)host, alignment) - (uintptr_t)host;
    image_get(image, image_whole(image), host, image->row_pitch, image->slice_pitch);
    return host;
}

void image_create(struct image *image, cl_mem_flags flags)
{
    if (!(flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)))
        flags |= image_access(image->type, image->format);
    if (!(flags & CL_MEM_USE_HOST_PTR))
        flags |= CL_MEM_COPY_HOST_PTR;
    image->host = image_host_copy(image);
    if (image->type->from_buffer)
        image->buffer = MADE(clCreateBuffer(poclu_context(), flags, image_host_size(image),
                                            image->host, &poclu_err));

    cl_image_desc desc = image_describe(image);
    image->mem = MADE(image_create_by(image_usual_creator(), poclu_context(),
                                      image->buffer ? 0 : flags, &image->format, &desc,
                                      image->buffer ? NULL : image->host, &poclu_err));
}

struct image image_make(const struct image_type *type, cl_image_format format)
{
    struct image image = image_plan(type, format, NULL);
    image_create(&image, 0);
    return image;
}

enum creator image_usual_creator(void)
{
    return poclu_version() < 120 ? BY_2D_OR_3D : BY_IMAGE;
}

bool image_has_creator(enum creator creator, const struct image_type *type)
{
    if (creator == BY_2D_OR_3D)
        return (type == &image_types[TWO_D] || type == &image_types[THREE_D]) && image_has(type);
    return poclu_version() >= (creator == BY_IMAGE ? 120 : 300) && image_has(type);
}

cl_mem image_create_by(enum creator creator, cl_context context, cl_mem_flags flags,
                       const cl_image_format *format, const cl_image_desc *desc, void *host,
                       cl_int *status)
{
    if (creator == BY_IMAGE)
        return clCreateImage(context, flags, format, desc, host, status);
    if (creator == BY_PROPERTIES)
        return clCreateImageWithProperties(context, NULL, flags, format, desc, host, status);
    if (desc->image_type == CL_MEM_OBJECT_IMAGE2D)
        return clCreateImage2D(context, flags, format, desc->image_width, desc->image_height,
                               desc->image_row_pitch, host, status);
    return clCreateImage3D(context, flags, format, desc->image_width, desc->image_height,
                           desc->image_depth, desc->image_row_pitch, desc->image_slice_pitch, host,
                           status);
}

struct box image_whole(const struct image *image)
{
    return (struct box){{0}, {image->size[0], image->size[1], image->size[2]}};
}

struct box image_inner(const struct image *image)
{
    struct box box = image_whole(image);
    for (unsigned axis = 0; axis < image->type->axes; axis++) {
        box.origin[axis] = 3 - axis;
        box.region[axis] -= box.origin[axis] + 1;
    }
    return box;
}

size_t *image_origin(const struct image *image, struct box box)
{
    const size_t size = 4 * sizeof(size_t);
    size_t *origin = memcpy(memset(poclu_alloc(size), 0, size), box.origin, sizeof box.origin);
    origin[image->type->axes] = image->level;
    return origin;
}

size_t image_pixels(const size_t region[3])
{
    return region[0] * region[1] * region[2];
}

void image_trying(const struct image *image, struct box box, const char *what)
{
    poclu_trying("%s: %s %s %zux%zux%zu, origin %zu,%zu,%zu, region %zu,%zu,%zu", what,
                 image->type->name, pixel_name(image->format), image->size[0], image->size[1],
                 image->size[2], box.origin[0], box.origin[1], box.origin[2], box.region[0],
                 box.region[1], box.region[2]);
}

struct layout image_layout(const struct image *image, const size_t region[3], size_t row_pitch,
                           size_t slice_pitch)
{
    size_t row = row_pitch ? row_pitch : region[0] * image->pixel_size;
    if (image->type->axes == 3)
        return (struct layout){
            {image->pixel_size, row, slice_pitch ? slice_pitch : row * region[1]}};
    row = image->type->array && slice_pitch ? slice_pitch : row;
    return (struct layout){{image->pixel_size, row, row * region[1]}};
}

size_t image_offset(struct layout layout, const size_t at[3])
{
    return at[0] * layout.step[0] + at[1] * layout.step[1] + at[2] * layout.step[2];
}

unsigned char *image_model_at(const struct image *image, const size_t at[3])
{
    return image->model + image_offset(image_layout(image, image->size, 0, 0), at);
}

static void copy_rows(unsigned char *to, struct layout to_layout, const unsigned char *from,
                      struct layout from_layout, const size_t region[3])
{
    for (size_t at[3] = {0}; at[2] < region[2]; at[2]++)
        for (at[1] = 0; at[1] < region[1]; at[1]++)
            memcpy(to + image_offset(to_layout, at), from + image_offset(from_layout, at),
                   region[0] * to_layout.step[0]);
}

void image_get(const struct image *image, struct box box, void *to, size_t row_pitch,
               size_t slice_pitch)
{
    copy_rows(to, image_layout(image, box.region, row_pitch, slice_pitch),
              image_model_at(image, box.origin), image_layout(image, image->size, 0, 0),
              box.region);
}

void image_put(struct image *image, struct box box, const void *from, size_t row_pitch,
               size_t slice_pitch)
{
    copy_rows(image_model_at(image, box.origin), image_layout(image, image->size, 0, 0), from,
              image_layout(image, box.region, row_pitch, slice_pitch), box.region);
}

void *image_new_data(struct image *image, size_t count)
{
    return pixel_data(image->format, count, ++image->variant);
}

unsigned char *image_read(const struct image *image)
{
    struct box all = image_whole(image);
    unsigned char *pixels = poclu_alloc(image_pixels(all.region) * image->pixel_size);
    poclu_inside(); /* the read only shows what the call under test did */
    CHECK_CL_ERROR(clEnqueueReadImage(poclu_queue(), image->mem, CL_TRUE, image_origin(image, all),
                                      all.region, 0, 0, pixels, 0, NULL, NULL));
    pixel_clear_padding(image->format, pixels, image_pixels(all.region));
    return pixels;
}

cl_mem image_foreign(const struct image *image)
{
    cl_image_desc desc = image_describe(image);
    return MADE(image_create_by(image_usual_creator(), poclu_other_context(), CL_MEM_READ_WRITE,
                                &image->format, &desc, NULL, &poclu_err));
}
