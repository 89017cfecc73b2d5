#include "svm.h"

const struct svm_grain svm_grains[SVM_GRAINS] = {
    {"coarse", "coarse-grained buffer SVM", CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, 0},
    {"fine", "fine-grained buffer SVM", CL_DEVICE_SVM_FINE_GRAIN_BUFFER,
     CL_MEM_SVM_FINE_GRAIN_BUFFER},
    {"atomics", "SVM atomics", CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS,
     CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS},
    {"system", "fine-grained system SVM", CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, 0}};

void svm_require(void)
{
    REQUIRE(poclu_since(200) && poclu_device_number(CL_DEVICE_SVM_CAPABILITIES),
            "shared virtual memory");
}

bool svm_has(int grain)
{
    cl_device_svm_capabilities needs = svm_grains[grain].needs;
    return poclu_needs((poclu_device_number(CL_DEVICE_SVM_CAPABILITIES) & needs) == needs,
                       svm_grains[grain].description);
}

struct shared svm_new(int grain, size_t size, unsigned variant)
{
    struct shared made = {NULL, poclu_pattern(size, variant), size, grain};
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE | svm_grains[grain].flags;
    made.at =
        grain == SVM_SYSTEM ? poclu_alloc(size) : MADE(clSVMAlloc(poclu_context(), flags, size, 0));
    svm_store(&made);
    return made;
}

static void begin_access(const struct shared *shared, cl_map_flags flags)
{
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    if (shared->grain == SVM_COARSE)
        CHECK_CL_ERROR(clEnqueueSVMMap(poclu_queue(), CL_TRUE, flags, shared->at, shared->size, 0,
                                       NULL, NULL));
}

static void end_access(const struct shared *shared)
{
    if (shared->grain == SVM_COARSE)
        CHECK_CL_ERROR(clEnqueueSVMUnmap(poclu_queue(), shared->at, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(poclu_queue()));
}

void svm_store(const struct shared *shared)
{
    begin_access(shared, CL_MAP_WRITE);
    memcpy(shared->at, shared->want, shared->size);
    end_access(shared);
}

void svm_check(const struct shared *shared)
{
    begin_access(shared, CL_MAP_READ);
    CHECK_BYTES(shared->at, shared->want, shared->size);
    end_access(shared);
}

void svm_free(const struct shared *shared)
{
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    if (shared->grain != SVM_SYSTEM)
        clSVMFree(poclu_context(), shared->at);
}
