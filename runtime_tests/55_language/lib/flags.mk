# Loops over a block, which only become vector code without errno and traps.
$(call objects,$(addprefix runtime_tests/55_language/lib/,convert_block.c rows.c)): \
    private OBJECT_CFLAGS = -ftree-vectorize -fno-math-errno -fno-trapping-math
