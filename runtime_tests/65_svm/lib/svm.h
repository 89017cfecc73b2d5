/* Shared virtual memory of each granularity, which the host accesses as that granularity requires.
 */
#ifndef SVM_H
#define SVM_H

#include "lib/devices.h"

struct svm_grain {
    const char *name, *description;
    cl_device_svm_capabilities needs;
    cl_svm_mem_flags flags;
};
enum { SVM_COARSE, SVM_FINE, SVM_ATOMICS, SVM_SYSTEM, SVM_GRAINS };
extern const struct svm_grain svm_grains[SVM_GRAINS];

/* Skips the program on a device with no SVM. */
void svm_require(void);
bool svm_has(int grain);

/* An allocation, with a model of the bytes that it should hold. */
struct shared {
    unsigned char *at, *want;
    size_t size;
    int grain;
};
struct shared svm_new(int grain, size_t size, unsigned variant);
/* These finish poclu_queue() first. They map only what is coarse-grained. */
void svm_store(const struct shared *shared);
void svm_check(const struct shared *shared);
void svm_free(const struct shared *shared);

#endif
