#include "ranges.h"
#include "kernel_ranges.cl.h"

/* What `record` stores. Ids and offsets come in halves, since size_t may have 64 bits. */
struct item {
    cl_uint visits, work_dim, global_linear_id, local_linear_id;
    struct dimension {
        cl_uint global_id, local_id, group_id, global_size, local_size, num_groups, global_offset,
            global_id_high, global_offset_high, enqueued_local_size;
    } in[3];
};

struct recorder range_recorder(void)
{
    return (struct recorder){poclu_kernel(poclu_build(kernel_ranges_cl, NULL), "record"), false};
}

struct recorder range_recorder_2(const char *more_options)
{
    const char *options = poclu_format("%s -D OPENCL_C_2 %s", poclu_c_option(), more_options);
    return (struct recorder){poclu_kernel(poclu_build(kernel_ranges_cl, options), "record"), true};
}

struct recorder range_recorder_with(const char *attributes)
{
    const char *source = poclu_format("#define ATTRIBUTES %s\n%s", attributes, kernel_ranges_cl);
    return (struct recorder){poclu_kernel(poclu_build(source, NULL), "record"), false};
}

static cl_uint dimensions_of(const struct poclu_range *range)
{
    return range->global[2] ? 3 : range->global[1] ? 2 : 1;
}

static size_t size_in(const struct poclu_range *range, cl_uint d)
{
    return range->global[d] ? range->global[d] : 1;
}

static size_t items_in(const struct poclu_range *range)
{
    return size_in(range, 0) * size_in(range, 1) * size_in(range, 2);
}

/* Keeps two groups where there were more, and a last group that is not whole. */
static void shorten(size_t *global, size_t *local)
{
    if (!*local) {
        *global = *global / 2 | *global % 2;
    } else if (*global / *local > 2 || *local <= 2) {
        *global -= *local;
    } else {
        size_t groups = *global / *local, rest = *global % *local;
        --*local;
        *global = groups * *local + smaller(rest, *local - 1);
    }
}

struct poclu_range range_sized(const struct poclu_range *range)
{
    struct poclu_range sized = *range;
    while (poclu_small() && (items_in(&sized) + 1) * sizeof(struct item) > SMALL_BUFFER) {
        cl_uint longest = sized.global[1] > sized.global[0];
        longest = sized.global[2] > sized.global[longest] ? 2 : longest;
        shorten(&sized.global[longest], &sized.local[longest]);
    }
    return sized;
}

struct poclu_range range_fitted(cl_kernel kernel, const struct poclu_range *range)
{
    struct poclu_range fitted = range_sized(range);
    size_t room = kernel_group_limit(kernel);
    for (cl_uint d = 0; d < 3 && fitted.local[d]; d++) {
        if (fitted.local[d] > smaller(room, kernel_item_limit(d)))
            fitted.local[d] = 1;
        room /= fitted.local[d];
    }
    return fitted;
}

/* Poison follows the sizes in use, for a driver that reads three whatever work_dim says. */
static size_t *only_used(const size_t *sizes, cl_uint dimensions)
{
    return memcpy(poclu_alloc(3 * sizeof *sizes), sizes, dimensions * sizeof *sizes);
}

/* Returns a slot for each item, after checking the one more that is for items outside the range. */
static const void *launch(cl_kernel kernel, const struct poclu_range *range, size_t slot_size)
{
    size_t size = (items_in(range) + 1) * slot_size;
    cl_mem slots = poclu_buffer(memset(poclu_alloc(size), 0, size), size);
    cl_uint dimensions = dimensions_of(range), sizes[4] = {0}, offsets[4] = {0};
    size_t *offset = only_used(range->offset, dimensions);
    size_t *global = only_used(range->global, dimensions);
    size_t *local = only_used(range->local, dimensions);
    bool has_offset = range->offset[0] || range->offset[1] || range->offset[2];

    for (cl_uint d = 0; d < 3; d++) {
        sizes[d] = (cl_uint)size_in(range, d);
        offsets[d] = (cl_uint)range->offset[d];
    }
    SET_ARG(kernel, 0, slots);
    SET_ARG(kernel, 1, sizes);
    SET_ARG(kernel, 2, offsets);
    poclu_trying("global size %zu %zu %zu, local size %zu %zu %zu, offset %zu %zu %zu",
                 range->global[0], range->global[1], range->global[2], range->local[0],
                 range->local[1], range->local[2], range->offset[0], range->offset[1],
                 range->offset[2]);
    CHECK_CL_ERROR(clEnqueueNDRangeKernel(poclu_queue(), kernel, dimensions,
                                          has_offset ? offset : NULL, global,
                                          local[0] ? local : NULL, 0, NULL, NULL));
    CHECK(!memcmp(local, range->local, dimensions * sizeof *local) &&
              !memcmp(global, range->global, dimensions * sizeof *global),
          "the enqueue changed the caller's work sizes");
    /* The command has its own copies by now. */
    offset[0] = global[0] = local[0] = 1;

    const unsigned char *got = poclu_read(slots, size);
    for (size_t i = size - slot_size; i < size; i++)
        CHECK(!got[i], "a work-item has a global id outside the range");
    return got;
}

static void check_function(const char *name, cl_uint d, cl_ulong got, cl_ulong want, size_t place)
{
    CHECK(got == want, "%s(%u) is %llu, want %llu, in work-item %zu", name, d,
          (unsigned long long)got, (unsigned long long)want, place);
}
#define CHECK_FUNCTION(name, want) check_function("get_" #name, d, got->name, want, place)
#define CHECK_WIDE_FUNCTION(name, want) \
    check_function("get_" #name, d, (cl_ulong)got->name##_high << 32 | got->name, want, place)

static void check_dimension(const struct dimension *got, const struct poclu_range *range,
                            size_t local, cl_uint d, size_t place, size_t index)
{
    size_t size = size_in(range, d), group = index / local;
    cl_ulong offset = range->offset[d];
    CHECK_FUNCTION(global_size, size);
    CHECK_WIDE_FUNCTION(global_offset, offset);
    CHECK_WIDE_FUNCTION(global_id, offset + index);
    CHECK_FUNCTION(enqueued_local_size, local);
    CHECK_FUNCTION(local_size, smaller(local, size - group * local));
    CHECK_FUNCTION(num_groups, (size + local - 1) / local);
    CHECK_FUNCTION(group_id, group);
    CHECK_FUNCTION(local_id, index % local);
}

static size_t *local_size_used(struct recorder recorder, const struct poclu_range *range,
                               const struct item *first)
{
    size_t *local = poclu_alloc(3 * sizeof *local);
    for (cl_uint d = 0; d < 3; d++) {
        local[d] = d >= dimensions_of(range) ? 1
                   : range->local[0]         ? range->local[d]
                                             : first->in[d].enqueued_local_size;
        CHECK(local[d] && local[d] <= kernel_item_limit(d) &&
                  (recorder.opencl_c_2 || size_in(range, d) % local[d] == 0),
              "the driver chose a local size of %zu in dimension %u", local[d], d);
    }
    CHECK_AT_LEAST(kernel_group_limit(recorder.kernel), local[0] * local[1] * local[2],
                   "CL_KERNEL_WORK_GROUP_SIZE, which bounds the work-group size that was used,");
    return local;
}

const size_t *range_check(struct recorder recorder, const struct poclu_range *range)
{
    const struct item *items = launch(recorder.kernel, range, sizeof *items);
    for (size_t place = 0; place < items_in(range); place++)
        CHECK(items[place].visits == 1, "work-item %zu ran %u times", place, items[place].visits);

    const size_t *local = local_size_used(recorder, range, items);
    for (size_t place = 0; place < items_in(range); place++) {
        const struct item *item = &items[place];
        const struct dimension *in = item->in;
        size_t rest = place;
        CHECK_EQUAL(item->work_dim, dimensions_of(range), "get_work_dim()");
        for (cl_uint d = 0; d < 3; rest /= size_in(range, d++))
            check_dimension(&in[d], range, local[d], d, place, rest % size_in(range, d));
        if (!recorder.opencl_c_2)
            continue;
        CHECK_EQUAL(item->global_linear_id, place, "get_global_linear_id()");
        CHECK_EQUAL(item->local_linear_id,
                    (in[2].local_id * in[1].local_size + in[1].local_id) * in[0].local_size +
                        in[0].local_id,
                    "get_local_linear_id()");
    }
    return local;
}

void range_check_large(const struct poclu_range *range)
{
    cl_kernel kernel = poclu_kernel(poclu_build(kernel_ranges_cl, NULL), "visit");
    const struct poclu_range fitted = range_fitted(kernel, range);
    const unsigned char *visits = launch(kernel, &fitted, 1);
    size_t count = items_in(range), place = 0;
    while (place < count && visits[place] == 1)
        place++;
    CHECK(place == count, "work-item %zu ran %d times with ids that agree, and %d with others",
          place, visits[place] % 16, visits[place] / 16);
}
