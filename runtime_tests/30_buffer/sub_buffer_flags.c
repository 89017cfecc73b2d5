/* A sub-buffer inherits each group of flags that it leaves out, and may only narrow the access. */
#include "lib/buffers.h"
#include "lib/query.h"

struct flag {
    const char *name;
    cl_mem_flags value;
};
static const struct flag kernel_access[] = {{"read_write", CL_MEM_READ_WRITE},
                                            {"default", 0},
                                            {"read_only", CL_MEM_READ_ONLY},
                                            {"write_only", CL_MEM_WRITE_ONLY}};
static const struct flag host_access[] = {{"host_default", 0},
                                          {"host_read_only", CL_MEM_HOST_READ_ONLY},
                                          {"host_write_only", CL_MEM_HOST_WRITE_ONLY},
                                          {"host_no_access", CL_MEM_HOST_NO_ACCESS}};
static const struct flag storage[] = {
    {"use", CL_MEM_USE_HOST_PTR},
    {"alloc", CL_MEM_ALLOC_HOST_PTR},
    {"copy", CL_MEM_COPY_HOST_PTR},
    {"alloc_and_copy", CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR}};

static cl_mem parent_with(cl_mem_flags flags)
{
    bool has_data = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    return buffer_new(flags, 64, has_data ? poclu_alloc(64) : NULL);
}

static void check_flags(cl_mem_flags of_parent, cl_mem_flags asked, cl_mem_flags want)
{
    cl_mem sub = MADE(buffer_try_sub(parent_with(of_parent), asked, 0, 32));
    cl_mem_flags got = QUERY(cl_mem_flags, of_mem(sub), CL_MEM_FLAGS);
    /* Where nobody named an access, the default may be reported or left out. */
    CHECK_EQUAL(want ? got : got & ~(cl_mem_flags)CL_MEM_READ_WRITE, want,
                "CL_MEM_FLAGS of the sub-buffer");
}

static void check_refused(cl_mem_flags of_parent, cl_mem_flags asked)
{
    CHECK_STATUS(buffer_try_sub(parent_with(of_parent), asked, 0, 32), CL_INVALID_VALUE);
}

/* clCreateSubBuffer lists no error for these, so they may be accepted. */
static void check_meaningless(cl_mem_flags asked)
{
    CHECK_STATUS(buffer_try_sub(parent_with(CL_MEM_READ_WRITE), asked, 0, 32), CL_INVALID_VALUE,
                 CL_SUCCESS);
}

int main(void)
{
    const cl_mem_flags rw = CL_MEM_READ_WRITE;
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");

    for (int p = 0; p < 4; p++) {
        for (int s = 0; s < 4; s++) {
            cl_mem_flags parent = kernel_access[p].value, sub = kernel_access[s].value;
            CASE("%s_of_%s", kernel_access[s].name, kernel_access[p].name) {
                if (!sub || !parent || parent == rw || sub == parent)
                    check_flags(parent, sub, sub ? sub : parent);
                else
                    check_refused(parent, sub);
            }
            parent = host_access[p].value;
            sub = host_access[s].value;
            CASE_IF(poclu_since(120), "%s_of_%s", host_access[s].name, host_access[p].name) {
                if (!sub || !parent || sub == CL_MEM_HOST_NO_ACCESS || sub == parent)
                    check_flags(rw | parent, sub, rw | (sub ? sub : parent));
                else
                    check_refused(rw | parent, sub);
            }
        }
        CASE("inherits_%s", storage[p].name) {
            check_flags(rw | storage[p].value, 0, rw | storage[p].value);
            check_flags(rw | storage[p].value, CL_MEM_READ_ONLY,
                        CL_MEM_READ_ONLY | storage[p].value);
        }
        CASE("asks_for_%s", storage[p].name) {
            check_refused(rw, storage[p].value);
            check_refused(rw | storage[p].value, storage[p].value);
        }
    }
    CASE_IF(poclu_since(120), "groups_are_inherited_apart") {
        const cl_mem_flags both = CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
        check_flags(CL_MEM_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, both);
        check_flags(CL_MEM_HOST_WRITE_ONLY, CL_MEM_READ_ONLY, both);
    }
    CASE("two_kernel_accesses")
        check_meaningless(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    CASE_IF(poclu_since(120), "two_host_accesses")
        check_meaningless(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY);
    CASE("unknown_flag")
        check_meaningless(UNKNOWN_FLAG);
    return poclu_done();
}
