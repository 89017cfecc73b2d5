/* Creating an image returns the listed errors. Each case breaks one rule, for each type. */
#include "lib/model.h"

struct request {
    const struct image_type *type;
    enum creator creator;
    cl_context context;
    cl_mem_flags flags;
    cl_image_format *format;
    cl_image_desc desc;
    void *host;
};

enum rule {
    NULL_CONTEXT,
    UNKNOWN_FLAG,
    TWO_ACCESSES,
    TWO_HOST_ACCESSES,
    USE_AND_COPY,
    USE_AND_ALLOC,
    NULL_FORMAT,
    UNKNOWN_ORDER,
    UNKNOWN_DATA_TYPE,
    PACKED_RGBA,
    UNPACKED_RGB,
    UNLISTED_FORMAT,
    COPY_NULL,
    USE_NULL,
    STRAY_HOST_PTR,
    ZERO_WIDTH,
    ZERO_HEIGHT,
    ZERO_DEPTH,
    ZERO_LAYERS,
    TOO_WIDE,
    TOO_HIGH,
    TOO_DEEP,
    TOO_MANY_LAYERS,
    ROW_PITCH_ALONE,
    SLICE_PITCH_ALONE,
    SHORT_ROW,
    SPLIT_PIXEL,
    SHORT_SLICE,
    SPLIT_ROW,
    RULE_COUNT
};

#define BAD_SIZE CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR
#define BAD_FORMAT CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED
#define ONLY(code) code, code

/* A request that breaks two rules at once may return the code of either. */
static const struct {
    const char *name;
    cl_int code, other_code;
} rules[RULE_COUNT] = {
    [NULL_CONTEXT] = {"null_context", ONLY(CL_INVALID_CONTEXT)},
    [UNKNOWN_FLAG] = {"unknown_flag", ONLY(CL_INVALID_VALUE)},
    [TWO_ACCESSES] = {"two_accesses", ONLY(CL_INVALID_VALUE)},
    [TWO_HOST_ACCESSES] = {"two_host_accesses", ONLY(CL_INVALID_VALUE)},
    [USE_AND_COPY] = {"use_and_copy", ONLY(CL_INVALID_VALUE)},
    [USE_AND_ALLOC] = {"use_and_alloc", ONLY(CL_INVALID_VALUE)},
    [NULL_FORMAT] = {"null_format", ONLY(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)},
    [UNKNOWN_ORDER] = {"unknown_order", BAD_FORMAT},
    [UNKNOWN_DATA_TYPE] = {"unknown_data_type", BAD_FORMAT},
    [PACKED_RGBA] = {"packed_rgba", BAD_FORMAT},
    [UNPACKED_RGB] = {"unpacked_rgb", BAD_FORMAT},
    [UNLISTED_FORMAT] = {"unlisted_format", ONLY(CL_IMAGE_FORMAT_NOT_SUPPORTED)},
    [COPY_NULL] = {"copy_null", ONLY(CL_INVALID_HOST_PTR)},
    [USE_NULL] = {"use_null", ONLY(CL_INVALID_HOST_PTR)},
    [STRAY_HOST_PTR] = {"stray_host_ptr", ONLY(CL_INVALID_HOST_PTR)},
    [ZERO_WIDTH] = {"zero_width", BAD_SIZE},
    [ZERO_HEIGHT] = {"zero_height", BAD_SIZE},
    [ZERO_DEPTH] = {"zero_depth", BAD_SIZE},
    [ZERO_LAYERS] = {"zero_layers", BAD_SIZE},
    [TOO_WIDE] = {"too_wide", BAD_SIZE},
    [TOO_HIGH] = {"too_high", BAD_SIZE},
    [TOO_DEEP] = {"too_deep", BAD_SIZE},
    [TOO_MANY_LAYERS] = {"too_many_layers", BAD_SIZE},
    [ROW_PITCH_ALONE] = {"row_pitch_without_data", BAD_SIZE},
    [SLICE_PITCH_ALONE] = {"slice_pitch_without_data", BAD_SIZE},
    [SHORT_ROW] = {"short_row_pitch", BAD_SIZE},
    [SPLIT_PIXEL] = {"row_pitch_splits_pixel", BAD_SIZE},
    [SHORT_SLICE] = {"short_slice_pitch", BAD_SIZE},
    [SPLIT_ROW] = {"slice_pitch_splits_row", BAD_SIZE},
};

enum { SIDE = 4, ROW = SIDE * 4 };

static struct request valid_request(enum creator creator, const struct image_type *type)
{
    struct image plan = image_plan(type, RGBA8, (size_t[]){SIDE, SIDE, SIDE});
    return (struct request){
        type,
        creator,
        poclu_context(),
        CL_MEM_READ_ONLY,
        memcpy(poclu_alloc(sizeof plan.format), &plan.format, sizeof plan.format),
        image_describe(&plan),
        NULL};
}

static void give_data(struct request *it, cl_mem_flags flags)
{
    it->flags |= flags;
    it->host = poclu_alloc(4096);
}

static bool is_listed(const struct image_type *type, cl_image_format format)
{
    return image_lists(image_listed_formats(type, ANY_ACCESS), format);
}

/* The first of these valid formats that the device does not list. */
static bool choose_unlisted(struct request *it)
{
    static const cl_image_format rare[] = {{CL_RGB, CL_UNORM_SHORT_555},
                                           {CL_RGB, CL_UNORM_INT_101010},
                                           {CL_INTENSITY, CL_SNORM_INT16},
                                           {CL_ARGB, CL_SNORM_INT8}};
    for (size_t i = 0; i < POCLU_COUNT(rare); i++)
        if (!is_listed(it->type, rare[i]))
            return *it->format = rare[i], true;
    return false;
}

/* False if the rule does not hold for this type. */
static bool break_rule(enum rule rule, struct request *it)
{
    cl_image_desc *desc = &it->desc;
    size_t *const sizes[] = {&desc->image_width, &desc->image_height, &desc->image_depth,
                             &desc->image_array_size};
    size_t slice = ROW * (it->type->axes == 3 ? SIDE : 1);

    if (rule >= SHORT_ROW || rule == STRAY_HOST_PTR)
        give_data(it, rule == STRAY_HOST_PTR ? 0 : CL_MEM_COPY_HOST_PTR);
    switch (rule) {
    case NULL_CONTEXT:
        it->context = NULL;
        break;
    case UNKNOWN_FLAG:
        it->flags |= UNKNOWN_MEM_FLAG;
        break;
    case TWO_ACCESSES:
        it->flags |= it->type->axes == 2 ? CL_MEM_WRITE_ONLY : CL_MEM_READ_WRITE;
        break;
    case TWO_HOST_ACCESSES:
        it->flags |= CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
        break;
    case USE_AND_COPY:
        give_data(it, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
        break;
    case USE_AND_ALLOC:
        give_data(it, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR);
        break;
    case NULL_FORMAT:
        it->format = NULL;
        break;
    case UNKNOWN_ORDER:
        it->format->image_channel_order = CL_FLOAT;
        break;
    case UNKNOWN_DATA_TYPE:
        it->format->image_channel_data_type = CL_RGBA;
        break;
    case PACKED_RGBA:
        it->format->image_channel_data_type = CL_UNORM_SHORT_565;
        break;
    case UNPACKED_RGB:
        /* Older specifications call it invalid, and newer ones let a device support it. */
        *it->format = (cl_image_format){CL_RGB, CL_SNORM_INT16};
        return !is_listed(it->type, *it->format);
    case UNLISTED_FORMAT:
        return choose_unlisted(it);
    case COPY_NULL:
        it->flags |= CL_MEM_COPY_HOST_PTR;
        break;
    case USE_NULL:
        it->flags |= CL_MEM_USE_HOST_PTR;
        break;
    case STRAY_HOST_PTR:
        break;
    case ROW_PITCH_ALONE:
        desc->image_row_pitch = ROW;
        break;
    case SHORT_ROW:
        desc->image_row_pitch = ROW - 4;
        break;
    case SPLIT_PIXEL:
        desc->image_row_pitch = ROW + 2;
        break;
    case SLICE_PITCH_ALONE:
        desc->image_slice_pitch = slice;
        return image_has_slices(it->type);
    case SHORT_SLICE:
        desc->image_slice_pitch = slice == ROW ? 4 : slice - ROW;
        return image_has_slices(it->type);
    case SPLIT_ROW:
        desc->image_slice_pitch = slice + 4;
        return image_has_slices(it->type);
    default: {
        unsigned field = (rule - ZERO_WIDTH) % 4, axis = field == 3 ? it->type->axes - 1 : field;
        if (!*sizes[field])
            return false;
        *sizes[field] = rule >= TOO_WIDE ? image_limit(it->type, axis) + 1 : 0;
    }
    }
    return true;
}

static cl_mem create(const struct request *it)
{
    return image_create_by(it->creator, it->context, it->flags, it->format, &it->desc, it->host,
                           &poclu_err);
}

/* False if the device has no image that can break the rule. */
static bool check_rule(enum rule rule, bool any_code)
{
    bool tried = false;

    for (enum creator creator = 0; creator < CREATOR_COUNT; creator++)
        for (const struct image_type *type = image_types; type->name; type++) {
            if (type->from_buffer || !image_has_creator(creator, type))
                continue;
            struct request request = valid_request(creator, type);
            cl_int code = rules[rule].code, other = rules[rule].other_code;

            poclu_trying("%s, %s, %s", rules[rule].name, image_creator_names[creator], type->name);
            if (!break_rule(rule, &request))
                continue;
            tried = true;
            if (any_code)
                CHECK(!create(&request) && poclu_err != CL_SUCCESS, "the image was created");
            else if (creator == BY_2D_OR_3D && other == CL_INVALID_IMAGE_DESCRIPTOR)
                CHECK_STATUS(create(&request), code); /* these calls have no descriptor */
            else if (code == other)
                CHECK_STATUS(create(&request), code);
            else
                CHECK_STATUS(create(&request), code, other);
        }
    return tried;
}

int main(void)
{
    REQUIRE_IMAGES();
    const struct image_type *flat = &image_types[TWO_D], *deep = &image_types[THREE_D];

    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        CASE("%s", rules[rule].name)
            REQUIRE(check_rule(rule, false),
                    "a type or format of image to which this rule applies");
    /* A driver that returns a wrong code must still not create the image. */
    CASE("bad_formats_make_nothing")
        for (enum rule rule = NULL_FORMAT; rule <= UNLISTED_FORMAT; rule++)
            check_rule(rule, true);
    CASE("bad_sizes_make_nothing")
        for (enum rule rule = ZERO_WIDTH; rule <= TOO_MANY_LAYERS; rule++)
            check_rule(rule, true);
    CASE_IF(image_has(deep), "clCreateImage3D_one_slice") {
        struct request it = valid_request(BY_2D_OR_3D, deep);
        it.desc.image_depth = 1;
        CHECK_STATUS(create(&it), CL_INVALID_IMAGE_SIZE);
    }
    CASE_IF(poclu_since(300), "unknown_property") {
        const cl_mem_properties properties[] = {0x0fff, 1, 0};
        struct request it = valid_request(BY_PROPERTIES, flat);
        CHECK_STATUS(clCreateImageWithProperties(it.context, properties, it.flags, it.format,
                                                 &it.desc, NULL, &poclu_err),
                     CL_INVALID_PROPERTY);
    }
    return poclu_done();
}
