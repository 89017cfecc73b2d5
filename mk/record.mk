# clbringup-record and its layer. They are for the machine that builds, whatever the kit is built for.

BUILT += record clbringup-record libclbringup-record.so
HOST_CC ?= cc
HOST_CFLAGS ?= -O2 -g
RECORDER := $(O)/clbringup-record $(O)/libclbringup-record.so
RECORD := $(O)/record
host_objects = $(patsubst %,$(RECORD)/%.o,$1)

.PHONY: recorder
recorder: $(RECORDER)
# The layer needs Linux and a compiler for the host.
HAS_RECORDER := $(if $(CROSS_COMPILE)$(filter-out Linux,$(shell uname))$(if $(filter linux,$(TARGET_WORDS)),,other)$(filter-out posix,$(PORT)),,$(shell command -v $(firstword $(HOST_CC))))
all: $(if $(HAS_RECORDER),$(RECORDER))

$(RECORD)/record_calls.inc: tools/record/calls.awk poclu/entry_points.txt
	@mkdir -p $(@D) && awk -f $^ >$@
$(RECORD)/%.c.in.h: tools/record/%.c.in scripts/embed.sh
	@mkdir -p $(@D) && sh scripts/embed.sh $*_c_in <$< >$@
RECORD_GENERATED := $(addprefix $(RECORD)/,record_calls.inc numbers.c.in.h test.c.in.h reproducer.c.in.h)
.SECONDARY: $(RECORD_GENERATED)
$(O)/lint/tools/record/%.ok: LINT_FLAGS += -I$(RECORD) -Wno-unused-parameter
$(patsubst %,$(O)/lint/%.ok,$(wildcard tools/record/*.c)): | $(RECORD_GENERATED)

$(RECORD)/%.o: tools/record/%.c | $(RECORD_GENERATED) $(GENERATED_HEADERS)
	@$(if $(V),,echo '  CC $<')
	$(Q)$(HOST_CC) $(BASE_CFLAGS) -I$(RECORD) $(WARNINGS) -Wno-unused-parameter -pthread -fPIC -fvisibility=hidden \
	    $(HOST_CFLAGS) -MMD -MP -c $< -o $@

$(O)/libclbringup-record.so: $(call host_objects,layer journal facts traits includes launch memory describe extents objects text)
	$(Q)$(HOST_CC) $(HOST_CFLAGS) -shared -Wl,-z,nodelete,-Bsymbolic -o $@ $^ -pthread -lm
$(O)/clbringup-record: $(call host_objects,main write_test print script text)
	$(Q)$(HOST_CC) $(HOST_CFLAGS) -o $@ $^
$(RECORD)/write-reproducer: $(call host_objects,write_reproducer print script text)
	$(Q)$(HOST_CC) $(HOST_CFLAGS) -o $@ $^

# The kit with the recorder inside, for `make repro`. It has the kit's name, for run_tests.sh.
KIT_RECORDER_OBJECTS := $(call objects,$(patsubst %,tools/record/%.c,kit describe extents objects text))
$(KIT_RECORDER_OBJECTS): | $(RECORD_GENERATED)
$(KIT_RECORDER_OBJECTS): private OBJECT_CFLAGS = -I$(RECORD)
NM ?= $(shell $(CC) -print-prog-name=nm)
$(RECORD)/clbringup: $(KIT_RECORDER_OBJECTS) $(O)/clbringup
	$(Q)$(NM) $< | sed -n 's/.* T __wrap_/-Wl,--wrap=/p' >$@.options
	$(Q)$(LINK) -o $@ @$@.options $(KIT_RECORDER_OBJECTS) $(RUNNER_OBJECTS) $(TABLE_OBJECTS) $(PROGRAM_OBJECTS) \
	    $(SUPPORT_OBJECTS) $(O)/libpoclu.a $(LIBS)

$(RECORD)/properties: selftest/properties/recorder.c $(call host_objects,includes traits print script text)
	$(Q)$(HOST_CC) $(BASE_CFLAGS) $(WARNINGS) $(HOST_CFLAGS) -o $@ $^

-include $(wildcard $(RECORD)/*.d) $(KIT_RECORDER_OBJECTS:.o=.d)
