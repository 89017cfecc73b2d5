/* clCreateImage and clCreateImageWithProperties refuse an invalid image descriptor. */
#include "lib/model.h"

static void check_refused(const cl_image_desc *desc)
{
    for (enum creator creator = BY_IMAGE; creator <= BY_PROPERTIES; creator++)
        if (image_has_creator(creator, &image_types[TWO_D]))
            CHECK_STATUS(image_create_by(creator, poclu_context(), CL_MEM_READ_ONLY, &RGBA8, desc,
                                         NULL, &poclu_err),
                         CL_INVALID_IMAGE_DESCRIPTOR);
}

int main(void)
{
    REQUIRE_IMAGES();
    REQUIRE(poclu_since(120), "OpenCL 1.2");
    const cl_image_desc valid = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                 .image_width = 4,
                                 .image_height = 4,
                                 .image_depth = 4,
                                 .image_array_size = 4};

    CASE("null")
        check_refused(NULL);
    CASE("not_an_image_type") {
        cl_image_desc desc = valid;
        desc.image_type = CL_MEM_OBJECT_BUFFER;
        check_refused(&desc);
        desc.image_type = 0;
        check_refused(&desc);
    }
    CASE_IF(poclu_needs(!poclu_has("cl_khr_mipmap_image"), "a device without mipmaps"),
            "mip_levels") {
        cl_image_desc desc = valid;
        desc.num_mip_levels = 2;
        check_refused(&desc);
    }
    CASE("samples") {
        cl_image_desc desc = valid;
        desc.num_samples = 2;
        check_refused(&desc);
    }
    CASE("1d_buffer_without_buffer") {
        cl_image_desc desc = valid;
        desc.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
        check_refused(&desc);
    }
    CASE("1d_buffer_from_image") {
        cl_image_desc desc = valid;
        desc.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
        desc.buffer = image_make(&image_types[ONE_D], RGBA8).mem;
        check_refused(&desc);
    }
    CASE_IF(poclu_needs(!poclu_has("cl_ext_image_from_buffer"),
                        "a device without cl_ext_image_from_buffer"),
            "stray_buffer")
        for (const struct image_type *type = image_types; type->name; type++) {
            cl_image_desc desc = valid;
            desc.image_type = type->type;
            desc.buffer = poclu_poisoned_buffer(4096);
            poclu_trying("%s", type->name);
            if (!type->from_buffer && type != &image_types[TWO_D] && image_has(type))
                check_refused(&desc);
        }
    return poclu_done();
}
