# make math-selftest: the math stage's references and rules against MPFR. It needs no driver.

BUILT += math-selftest
MATH_SELFTEST_OBJECTS := $(call objects,$(wildcard selftest/math/*.c) runtime_tests/lib/math_functions.c \
    $(addprefix runtime_tests/60_math/lib/,elementary.c estimate.c inputs.c numbers.c reference.c rules.c screen.c tally.c))

.PHONY: math-selftest
math-selftest: $(O)/math-selftest
	@$(EMULATOR) $(O)/math-selftest

$(O)/math-selftest: $(MATH_SELFTEST_OBJECTS) $(O)/libpoclu.a
	$(Q)$(LINK) -o $@ $^ -lmpfr -lgmp $(LIBS)

-include $(MATH_SELFTEST_OBJECTS:.o=.d)
