# make math-selftest: the math stage's references and rules against MPFR. It needs no driver.

# Sweeps spend their time in these.
$(call objects,$(addprefix runtime_tests/lib/,numbers.c number_edges.c sweep.c sweep_report.c)): \
    private OBJECT_CFLAGS = -ftree-vectorize

BUILT += math-selftest
MATH_SELFTEST_OBJECTS := $(call objects,$(wildcard selftest/math/*.c) runtime_tests/55_language/lib/convert_block.c \
    $(addprefix runtime_tests/lib/,batch.c math_functions.c number_edges.c numbers.c sweep.c sweep_kernels.c sweep_report.c sweep_reproducer.c) \
    $(addprefix runtime_tests/60_math/lib/,elementary.c estimate.c inputs.c reference.c rules.c screen.c tally.c values.c))

.PHONY: math-selftest
math-selftest: $(O)/math-selftest
	@$(EMULATOR) $(O)/math-selftest

$(O)/math-selftest: $(MATH_SELFTEST_OBJECTS) $(O)/libpoclu.a
	$(Q)$(LINK) -o $@ $^ -lmpfr -lgmp $(LIBS)

-include $(MATH_SELFTEST_OBJECTS:.o=.d)
