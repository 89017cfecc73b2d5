/* The kernels for each type of image, and checks of their reads and queries against the model. */
#ifndef IMAGE_KERNELS_H
#define IMAGE_KERNELS_H

#include "sampling.h"

/* kernels/image_read.cl. A second #include of it would put it in the binary twice. */
extern const char *const image_reading_source;
/* The kernel `verb`_`type` from one of the image_*.cl sources. */
cl_kernel image_kernel(const char *source, const char *verb, const struct image *image);
/* One work-item to a group, so that a driver which compiles for each group size does so once. */
#define ITEMS(count) RANGE(.global = {count}, .local = {1})

/* Whether kernels have read_imageh and write_imageh, in all their forms. */
bool image_has_half(void);

enum read_way { BY_FLOAT, BY_INT, NO_SAMPLER };
bool image_has_way(const struct image_type *type, enum read_way way);
void image_check_reads(const struct image *image, enum read_way way, struct sampling sampling,
                       struct places places);
/* The query built-ins of a source's describe kernel tell the truth. */
void image_check_queries(const char *source, const struct image *image);

#endif
