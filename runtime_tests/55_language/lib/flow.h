/* Code that is both C and OpenCL C. The device runs its text, and the host's compiler gives the
 * result to expect. Use only unsigned arithmetic, and these:
 *
 *   a, b            random, and different for each work-item
 *   n               0, 1, 2 or 5, the same for all
 *   id, size, group the work-item's linear place in its group, and the group's
 *   result          the output, which starts as 0
 *   mine, theirs(i) the work-item's shared word, and that of work-item i % size
 *   barrier(FENCE)  which must stand between a write and another work-item's read, both ways
 *   exchange(x, i)  a function with two barriers, which gives work-item i's x */
#ifndef LANG_FLOW_H
#define LANG_FLOW_H

#include "kernels.h"

struct lang_item;
struct lang_flow {
    const char *name, *text;
    void (*run)(struct lang_item *item, unsigned a, unsigned b, unsigned n, unsigned id,
                unsigned size, unsigned group, unsigned *output);
};

#define FLOW(name, ...)                                                                  \
    static void run_##name(struct lang_item *item, unsigned a, unsigned b, unsigned n,   \
                           unsigned id, unsigned size, unsigned group, unsigned *output) \
    {                                                                                    \
        (void)item, (void)(a + b + n + id + size + group);                               \
        __VA_ARGS__                                                                      \
    }                                                                                    \
    static const struct lang_flow name = {#name, #__VA_ARGS__, run_##name};

/* A case runs three work-groups of this shape, or of as much of it as the kernel allows. By default
 * it has the flow's name, and a local size of 67. */
struct lang_flow_case {
    const struct lang_flow *flow;
    const char *name;
    size_t local[3];
    const char *needs;
};
/* The shared words are in local or in global memory. */
enum lang_sharing { SHARE_LOCAL, SHARE_GLOBAL, SHARE_GLOBAL_WITH_WORK_GROUP_BARRIER };
void lang_check_flows(const struct lang_flow_case *cases, size_t count, enum lang_sharing sharing);

unsigned *lang_mine(struct lang_item *item);
unsigned lang_theirs(const struct lang_item *item, unsigned other);
void lang_barrier(struct lang_item *item);
unsigned lang_exchange(struct lang_item *item, unsigned value, unsigned other);
#define result (*output)
#define mine (*lang_mine(item))
#define theirs(other) lang_theirs(item, (other) % size)
#define barrier(fence) lang_barrier(item)
#define exchange(value, other) lang_exchange(item, value, (other) % size)

#endif
