/* One process can launch hundreds of different kernels and local sizes, and return to each. */
#include "lib/kernels.h"

/* A driver may keep code for each kernel and local size in a cache of a fixed size. */
enum { KERNELS = 150, LOCAL_SIZES = 150 };

static const char *numbered_kernels(void)
{
    const char *source = "";
    for (int i = 0; i < KERNELS; i++)
        source = poclu_format("%skernel void k%d(global int *out) { *out = %d; }\n", source, i, i);
    return source;
}

static const char local_size_source[] =
    "kernel void k(global int *out) { out[get_global_id(0)] = get_local_size(0); }\n";

int main(void)
{
    CASE_IF(FULL_SIZE, "kernels") {
        cl_program program = poclu_build(numbered_kernels(), NULL);
        cl_kernel kernels[KERNELS];
        for (int launch = 0; launch < 2 * KERNELS; launch++) {
            cl_int i = launch % KERNELS, got;
            poclu_progress((cl_ulong)launch, 2 * KERNELS);
            poclu_trying("kernel %d of %d, in launch %d", i, KERNELS, launch);
            if (launch < KERNELS)
                kernels[i] = poclu_kernel(program, poclu_format("k%d", i));
            LAUNCH(kernels[i], RANGE(.global = {1}, .local = {1}), ARG_OUT(&got, 1));
            CHECK_EQUAL(got, i, "the value that the kernel stored");
        }
    }
    CASE_IF(FULL_SIZE, "local_sizes") {
        cl_kernel kernel = poclu_kernel(poclu_build(local_size_source, NULL), "k");
        size_t most =
            smaller(LOCAL_SIZES, smaller(kernel_group_limit(kernel), kernel_item_limit(0)));
        cl_int got[2 * LOCAL_SIZES];
        for (size_t launch = 0; launch < 2 * most; launch++) {
            size_t local = 1 + launch % most;
            poclu_progress(launch, 2 * most);
            poclu_trying("a local size of %zu, in launch %zu", local, launch);
            LAUNCH(kernel, RANGE(.global = {2 * local}, .local = {local}), ARG_OUT(got, 2 * local));
            for (size_t i = 0; i < 2 * local; i++)
                CHECK_EQUAL(got[i], local, "get_local_size(0)");
        }
    }
    return poclu_done();
}
