/* Short names for the ways to partition a device. */
#ifndef SCHEMES_H
#define SCHEMES_H

#include "lib/devices.h"

#define EQUALLY CL_DEVICE_PARTITION_EQUALLY
#define BY_COUNTS CL_DEVICE_PARTITION_BY_COUNTS
#define BY_DOMAIN CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN
#define NEXT_DOMAIN CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE

static inline bool has_scheme(cl_device_partition_property scheme)
{
    return poclu_needs(device_splits(poclu_device(), scheme), poclu_name(scheme));
}

#endif
