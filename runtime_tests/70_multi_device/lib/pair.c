#include "pair.h"

#include "lib/name_lists.h"

static bool says(cl_device_id device, cl_device_info query)
{
    return QUERY(cl_bool, of_device(device), query);
}

static cl_device_id other_root(void)
{
    cl_uint count;
    const cl_device_id *all = devices_of_type(
        CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR, &count);
    for (cl_uint i = 0; i < count; i++)
        if (all[i] != poclu_device() && says(all[i], CL_DEVICE_AVAILABLE) &&
            says(all[i], CL_DEVICE_ENDIAN_LITTLE) == says(poclu_device(), CL_DEVICE_ENDIAN_LITTLE))
            return all[i];
    return NULL;
}

static void run_on(const cl_device_id *devices, void (*function)(const struct pair *))
{
    struct pair two = {.device = {devices[0], devices[1]}};
    two.context = MADE(clCreateContext(NULL, 2, two.device, NULL, NULL, &poclu_err));
    for (int i = 0; i < 2; i++)
        two.queue[i] = queue_for(two.context, two.device[i]);
    function(&two);
}

void pair_cases(const char *name, void (*function)(const struct pair *), const char *skip_reason)
{
    const cl_device_id roots[] = {poclu_device(), other_root()};
    bool has_halves = device_has_halves();

    CASE_UNLESS(roots[1] ? skip_reason : "needs a second device", "roots.%s", name)
        run_on(roots, function);
    CASE_UNLESS(has_halves ? skip_reason : "needs sub-devices", "halves.%s", name)
        run_on(device_halves(), function);
}

bool pair_since(int version)
{
    cl_device_id other = other_root();
    const char *text = other ? query_text(of_device(other), CL_DEVICE_VERSION) : NULL;
    return poclu_since(version) && poclu_needs(!text || version_of_text(text, "OpenCL ") >= version,
                                               "a second device of a later OpenCL version");
}

bool pair_has(cl_device_info query)
{
    cl_device_id other = other_root();
    return poclu_needs(says(poclu_device(), query) && (!other || says(other, query)),
                       poclu_name(query));
}

size_t pair_block(const struct pair *two)
{
    size_t first = QUERY(cl_uint, of_device(two->device[0]), CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    size_t second = QUERY(cl_uint, of_device(two->device[1]), CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    return first > second ? first : second;
}

cl_mem pair_sub_buffer(const struct pair *two, cl_mem buffer, size_t start, size_t count)
{
    const cl_buffer_region region = {start * pair_block(two), count * pair_block(two)};
    return MADE(clCreateSubBuffer(buffer, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region,
                                  &poclu_err));
}
