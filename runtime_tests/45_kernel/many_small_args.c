/* A long list of arguments of mixed sizes arrives whole, wherever each one falls in it. */
#include "lib/echo.h"

static const struct echoed kinds[] = {{"int", 4, 0, 0},   {"char", 1, 0, 0},   {"float", 4, 0, 0},
                                      {"short", 2, 0, 0}, {"uchar2", 2, 0, 0}, {"uint2", 8, 0, 0},
                                      {"uint", 4, 0, 0}};

int main(void)
{
    CASE("mixed") {
        /* A driver may give each argument 8 bytes, and one of them is the output. */
        size_t count = smaller(poclu_device_number(CL_DEVICE_MAX_PARAMETER_SIZE) / 8 - 1, 127);
        struct echoed *values = poclu_alloc((count + 1) * sizeof *values);
        for (size_t i = 0; i < count; i++)
            values[i] = kinds[i % POCLU_COUNT(kinds)];
        values[count].type = NULL;
        echo_check(poclu_build(echo_source("echo", values), NULL), "echo", values);
    }
    return poclu_done();
}
