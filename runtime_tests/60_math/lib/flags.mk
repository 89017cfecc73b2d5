MATH_LIB := runtime_tests/60_math/lib

# Exact arithmetic on pairs of doubles breaks if the compiler fuses operations.
$(call objects,$(addprefix $(MATH_LIB)/,elementary.c reference.c values.c rules.c inputs.c tally.c)): \
    private OBJECT_CFLAGS = -ffp-contract=off -fno-math-errno

# Loops over a block, which only become vector code without errno and traps.
$(call objects,$(addprefix $(MATH_LIB)/,estimate.c screen.c)): \
    private OBJECT_CFLAGS = -g0 -ftree-vectorize -ffp-contract=fast -fno-math-errno -fno-trapping-math
