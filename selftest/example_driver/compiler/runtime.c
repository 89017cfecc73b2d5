/* What is linked into every program: the list of its kernels, and the only built-in functions that
 * the example has. A program that calls another one does not link. */
#include "../code.h"

/* So that no address comes from a table that would need relocation. */
#pragma GCC visibility push(hidden)

static struct work_item item;

/* list_kernels.awk defines KERNELS. */
#ifndef KERNELS
#define KERNELS(X)
#endif

#define DECLARE(name, ...)                                     \
    extern const struct parameter example_parameters_##name[]; \
    void example_run_##name(const char *arguments);
KERNELS(DECLARE)

/* Member by member, because a constant that holds an address would need relocation. */
#define DESCRIBE(kernel, count, local, x, y, z)                  \
    if (kernels) {                                               \
        kernels[total].name = #kernel;                           \
        kernels[total].parameters = example_parameters_##kernel; \
        kernels[total].num_parameters = count;                   \
        kernels[total].local_size = local;                       \
        kernels[total].required_size[0] = x;                     \
        kernels[total].required_size[1] = y;                     \
        kernels[total].required_size[2] = z;                     \
        kernels[total].work_item = &item;                        \
        kernels[total].run = example_run_##kernel;               \
    }                                                            \
    total++;

list_kernels_fn example_list;
unsigned example_list(struct kernel_code *kernels)
{
    unsigned total = 0;
    KERNELS(DESCRIBE)
    return total;
}

/* The attribute gives each function the symbol that OpenCL C calls. */
#define BUILTIN(type, name, parameter, result)          \
    __attribute__((overloadable)) type name(parameter); \
    __attribute__((overloadable)) type name(parameter)  \
    {                                                   \
        return (type)(result);                          \
    }

BUILTIN(unsigned, get_work_dim, void, item.dimensions)
BUILTIN(size_t, get_global_size, unsigned i, i < 3 ? item.size[i] : 1)
BUILTIN(size_t, get_global_offset, unsigned i, i < 3 ? item.offset[i] : 0)
BUILTIN(size_t, get_group_id, unsigned i, i < 3 ? item.group[i] : 0)
BUILTIN(size_t, get_num_groups, unsigned i, get_global_size(i))
BUILTIN(size_t, get_global_id, unsigned i, get_global_offset(i) + get_group_id(i))
BUILTIN(size_t, get_global_linear_id, void,
        (item.group[2] * item.size[1] + item.group[1]) * item.size[0] + item.group[0])
BUILTIN(size_t, get_local_size, unsigned i, 1)
BUILTIN(size_t, get_enqueued_local_size, unsigned i, 1)
BUILTIN(size_t, get_local_id, unsigned i, 0)
BUILTIN(size_t, get_local_linear_id, void, 0)

/* There is nobody to wait for. */
__attribute__((overloadable)) void barrier(unsigned flags);
__attribute__((overloadable)) void barrier(unsigned flags)
{
}

/* The compiler calls these for structures and arrays. */
void *memmove(void *to, const void *from, size_t size), *memset(void *to, int byte, size_t size);
void *memcpy(void *to, const void *from, size_t size) __attribute__((alias("memmove")));

void *memmove(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        size_t at = to < from ? i : size - 1 - i;
        ((char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    while (size--)
        ((char *)to)[size] = (char)byte;
    return to;
}
