# Objects, the library, the one file, and each test alone.

BUILT += obj alone clbringup clbringup.exe libpoclu.a
WARNINGS := -Wall -Wextra -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)
BASE_CFLAGS := -std=c99 $(PORT_CFLAGS) -Ipoclu -Irunner -Iruntime_tests -I$(GEN) $(OPENCL_CFLAGS)
COMPILE = $(CC) $(BASE_CFLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
# A test's time goes to the driver, so its own code is made quick to build, small, and easy to debug.
# Windows finds the crash handler by unwinding the stack, so there the tables stay.
NO_UNWIND_TABLES := $(if $(filter mingw% windows,$(TARGET_WORDS)),,-fno-asynchronous-unwind-tables -fno-unwind-tables)
TEST_CFLAGS ?= $(if $(filter -O2,$(CFLAGS)),-Og $(NO_UNWIND_TABLES))
LINK = $(CC) $(CFLAGS) $(PORT_LDFLAGS) $(LDFLAGS)
SYSTEM_LIBS := $(PORT_LIBS) -lm
# A shared driver may lack what it calls itself. Weak references pull nothing out of an archive.
DRIVER_LINK := $(if $(DRIVER_LIB),-Wl$(COMMA)--allow-shlib-undefined \
    -Wl$(COMMA)--push-state$(COMMA)--whole-archive$(COMMA)--no-as-needed $(abspath $(DRIVER_LIB)) -Wl$(COMMA)--pop-state)
LIBS = $(DRIVER_LINK) $(SYSTEM_LIBS) $(LDLIBS)
Q = $(if $(V),,@)

objects = $(patsubst %.c,$(O)/obj/%.o,$(subst ../,__/,$1))
POCLU_OBJECTS := $(call objects,$(POCLU_SOURCES))
RUNNER_OBJECTS := $(call objects,$(RUNNER_SOURCES))
SUPPORT_OBJECTS := $(call objects,$(SUPPORT_SOURCES))
PROGRAM_OBJECTS := $(call objects,$(TEST_SOURCES) $(BENCH_SOURCES))
TABLE_OBJECTS := $(O)/obj/programs.o $(O)/obj/lists.o

define compile
@mkdir -p $(@D) $(if $(V),,&& echo '  CC $<')
$(Q)$(COMPILE) $(OBJECT_CFLAGS) -MMD -MP -c $< -o $@
endef

$(O)/obj/%.o: %.c $(GEN)/flags | $(GENERATED_HEADERS)
	$(compile)
$(TABLE_OBJECTS): $(O)/obj/%.o: $(GEN)/%.c $(GEN)/flags | $(GENERATED_HEADERS)
	$(compile)

# By name, since an extra test may lie outside this folder.
define OBJECT_RULE
$(call objects,$1): $1 $$(GEN)/flags | $$(GENERATED_HEADERS)
	$$(compile)
endef
define PROGRAM_RULE
$(call objects,$1): private OBJECT_CFLAGS = $$(TEST_CFLAGS) -DPOCLU_TEST_ID=$(call id_of,$2)
$$(O)/alone/$2: $(call objects,$1)
endef
$(foreach source,$(filter ../%,$(TEST_SOURCES) $(SUPPORT_SOURCES) $(PORT_SOURCES)),$(eval $(call OBJECT_RULE,$(source))))
$(foreach source,$(TEST_SOURCES) $(BENCH_SOURCES),$(eval $(call PROGRAM_RULE,$(source),$(call name_of,$(source)))))
$(SUPPORT_OBJECTS): private OBJECT_CFLAGS = $(TEST_CFLAGS)

# A stage whose support code needs flags or libraries of its own says so here.
include $(foreach folder,$(SUPPORT_FOLDERS),$(call in_folder,$(folder)/lib/*.mk))

$(GEN)/object_names: FORCE | $(GEN)
	@echo $(POCLU_OBJECTS) $(RUNNER_OBJECTS) $(SUPPORT_OBJECTS) $(UPDATE)

$(O)/libpoclu.a: $(POCLU_OBJECTS) $(GEN)/object_names
	@rm -f $@
	$(Q)$(AR) rcs $@ $(POCLU_OBJECTS)

$(O)/clbringup: $(RUNNER_OBJECTS) $(TABLE_OBJECTS) $(PROGRAM_OBJECTS) $(SUPPORT_OBJECTS) $(O)/libpoclu.a $(DRIVER_LIB)
	@$(if $(V),,echo '  LD $@')
	$(Q)$(LINK) -o $@$(EXE) $(filter %.o,$^) $(O)/libpoclu.a $(LIBS)
	$(if $(EXE),@ln -f $@$(EXE) $@)

# make build/alone/buffer/write
ALONE := $(addprefix $(O)/alone/,$(TESTS) $(BENCHMARKS))
.PHONY: alone
alone: $(ALONE)
$(ALONE): $(O)/alone/%: runner/alone_main.c $(call objects,$(addprefix runner/,alone.c options.c select.c text.c)) \
                        $(SUPPORT_OBJECTS) $(O)/libpoclu.a
	@mkdir -p $(@D)
	$(Q)$(COMPILE) $(PORT_LDFLAGS) $(LDFLAGS) -DALONE_ID=$(call id_of,$*) -DALONE_NAME='"$*"' -o $@ $< \
	    $(filter %.o,$^) $(O)/libpoclu.a $(LIBS)

-include $(patsubst %.o,%.d,$(POCLU_OBJECTS) $(RUNNER_OBJECTS) $(SUPPORT_OBJECTS) $(PROGRAM_OBJECTS) $(TABLE_OBJECTS))
