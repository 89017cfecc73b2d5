# A test that uses neither poclu_done() nor a lib/ is a whole C program, as a reporter or pocl wrote
# it. It is compiled as it is. Then its OpenCL calls are renamed to poclu's, and its symbols hidden.

WHOLE_SOURCES := $(shell grep -L -e poclu_done -e 'include "lib/' /dev/null \
    $(filter-out $(filter-out runtime_tests/90_regression/%,$(wildcard runtime_tests/*/*.c)),$(TEST_SOURCES)))
WHOLE_OBJECTS := $(call objects,$(filter %.c,$(WHOLE_SOURCES)))
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
WHOLE_ID = $(call id_of,$(call name_of,$<))

define compile_whole
@mkdir -p $(@D) $(if $(V),,&& echo '  CC $<')
$(Q)$(CC) -Itools/pocl -Ipoclu -I$(GEN) $(OPENCL_CFLAGS) -DCL_SILENCE_DEPRECATION -w $(filter-out -D_XOPEN% -D_FILE%,$(PORT_CFLAGS)) \
    $(CPPFLAGS) $(CFLAGS) -fno-lto -fno-common -MMD -MP -MF $(@:.o=.d) -MT $@ -c $< -o $@.program
$(Q)$(OBJCOPY) --redefine-syms=$(GEN)/whole_names $@.program
$(Q)$(COMPILE) -fno-lto -DWHOLE_ID=$(WHOLE_ID) -DWHOLE_SOURCE='"$<"' -c tools/whole_program.c -o $@.start
$(Q)$(CC) $(CFLAGS) -fno-sanitize=all -r -nostdlib -o $@ $@.program $@.start
$(Q)$(OBJCOPY) --wildcard --keep-global-symbol=$(WHOLE_ID) --keep-global-symbol='__*' $@
@rm $@.program $@.start
endef

$(WHOLE_OBJECTS): private compile = $(compile_whole)
$(WHOLE_OBJECTS): $(GEN)/whole_names tools/whole_program.c $(wildcard poclu/*.h)

$(GEN)/whole_names: poclu/entry_points.txt mk/whole.mk | $(GEN)
	@{ printf '%s whole_%s\n' main main exit exit; \
	   sed -n 's/^[0-9]* *[0-9][0-9.]* [^(]*[ *]\(cl[A-Za-z0-9]*\)(.*/\1 poclu_\1/p' $< | \
	   sed 's/poclu_\(clGet[A-Za-z]*IDs\)/whole_\1/'; } >$@

$(O)/lint/tools/whole_program.c.ok: LINT_FLAGS += -DWHOLE_ID=test -DWHOLE_SOURCE='"test.c"'
