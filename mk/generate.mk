# Sources that the build writes, all under $(O)/gen.

GEN := $(O)/gen
BUILT += gen

# For a file that is made on every run: leaves its date alone unless its text changes.
UPDATE = >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

$(GEN): | $(filter setup,$(MAKECMDGOALS))
	@mkdir -p $@

# A cross compiler gets to see the OpenCL headers and nothing else of the host's. Those that the user
# or `make setup` chose come first in its search. Else they come last, so a sysroot's own win.
OPENCL_INCLUDE ?= $(if $(wildcard .deps/include/CL/cl.h),.deps/include)
OPENCL_FOLDERS := $(or $(OPENCL_INCLUDE),.deps/include /usr/local/include /usr/include /usr/local/cuda/include)
OPENCL_CFLAGS := $(if $(OPENCL_INCLUDE),-isystem,-idirafter) $(GEN)/opencl
$(if $(OPENCL_INCLUDE),$(if $(wildcard $(OPENCL_INCLUDE:%=%/CL/cl.h)),,$(error OPENCL_INCLUDE: $(OPENCL_INCLUDE) holds no CL/cl.h)))
$(GEN)/flags: export FLAGS = $(COMPILE) $(TEST_CFLAGS) $(LINK) $(LIBS) $(ICD_LOADER) $(OPENCL_INCLUDE) $(VERSION) \
    $(PORT_SOURCES) $(call has,%) $(LITTLE_MEMORY)
$(GEN)/flags: FORCE | $(GEN)
	@printf '%s\n' "$$FLAGS" $(UPDATE)

$(GEN)/poclu_names.inc: poclu/names.awk $(GEN)/flags
	@rm -rf $(GEN)/opencl && mkdir $(GEN)/opencl
	@for folder in $(abspath $(OPENCL_FOLDERS)); do \
	    if [ -f "$$folder/CL/cl.h" ]; then ln -s "$$folder/CL" $(GEN)/opencl/CL; break; fi; done
	@echo '#include <CL/cl.h>' | $(COMPILE) -DCL_TARGET_OPENCL_VERSION=300 -dM -E -x c - >$@.macros || \
	    { echo 'The build needs a C compiler and the OpenCL headers: run "make setup", or give OPENCL_INCLUDE=FOLDER.' >&2; exit 1; }
	@grep -q CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED $@.macros || \
	    { echo 'The OpenCL headers are too old: give OPENCL_INCLUDE=FOLDER with release 2020.12.18 or later. They serve for older drivers too.' >&2; exit 1; }
	@awk -f $< $@.macros >$@

HOST_CPU := $(firstword $(TARGET_WORDS))
$(GEN)/config.h: config.h.in $(GEN)/flags
	@sed -e 's|@VERSION@|$(VERSION)|' -e 's|@ICD_LOADER@|$(ICD_LOADER)|' -e 's|@HOST_CPU@|$(HOST_CPU)|' \
	    $(foreach part,$(PORT_PARTS),-e 's|@$(part)@|$(if $(call has,$(part)),1,0)|') \
	    -e 's|@LITTLE_MEMORY@|$(if $(LITTLE_MEMORY),1,0)|' $< >$@

# For a system with no command line and no files. The shell splits the arguments into words. Where
# memory is little, --serve is linked only if they ask for it.
$(GEN)/built_in_arguments.inc: FORCE | $(GEN)
	@{ echo '#define CAN_SERVE $(if $(and $(LITTLE_MEMORY),$(BUILT_IN_ARGS)),$(words $(filter --serve,$(BUILT_IN_ARGS))),1)'; \
	   for word in $(BUILT_IN_ARGS); do printf '%s\n' "$$word" | sed 's/[\\"?]/\\&/g; s/.*/"&",/'; done; } $(UPDATE)
$(GEN)/built_in_files.inc: FORCE | $(GEN)
	@sh scripts/embed_files.sh $(BUILT_IN_FILES) $(UPDATE)

ENTRY_POINTS := poclu/entry_points.awk poclu/entry_points.txt poclu/extension_constants.txt
$(GEN)/poclu_calls.h: $(ENTRY_POINTS) poclu/poclu.h poclu/poclu_pocl.h | $(GEN)
	@awk -v part=calls -f $^ >$@
$(GEN)/poclu_ids.h $(GEN)/poclu_extensions.h: $(GEN)/poclu_%.h: $(ENTRY_POINTS) | $(GEN)
	@awk -v part=$* -f $^ >$@
$(GEN)/poclu_table.inc $(GEN)/poclu_wrappers.inc $(GEN)/poclu_exports.inc: $(GEN)/poclu_%.inc: $(ENTRY_POINTS) | $(GEN)
	@awk -v part=$* -f $^ >$@

# kernels/NAME.cl becomes NAME.cl.h, which holds the string NAME_cl.
define KERNEL_RULE
$$(GEN)/$(notdir $1).h: $1 scripts/embed.sh | $$(GEN)
	@sh scripts/embed.sh $(subst -,_,$(subst .,_,$(notdir $1))) <$$< >$$@
endef
$(foreach kernel,$(KERNELS),$(eval $(call KERNEL_RULE,$(kernel))))

COMMA := ,
# table_rows TABLE,SOURCES: what scripts/program_table.awk needs to know of each program.
table_rows = $(foreach source,$2,'$1 $(call name_of,$(source)) $(call id_of,$(call name_of,$(source))) \
    $(source) $(if $(filter $(SHARING),$(source)),1,0) $(if $(filter $(API_TESTS),$(source)),1,0)')
$(GEN)/programs.c: FORCE | $(GEN)
	@printf '%s\n' $(call table_rows,test,$(TEST_SOURCES)) $(call table_rows,bench,$(BENCH_SOURCES)) | \
	    LC_ALL=C awk -f scripts/program_table.awk $(UPDATE)

$(GEN)/list_names: FORCE | $(GEN)
	@echo $(LISTS) $(UPDATE)
$(GEN)/lists.c: $(LISTS) $(GEN)/list_names $(GEN)/flags scripts/embed_lists.sh scripts/embed.sh
	@sh scripts/embed_lists.sh "$(or $(LISTS_FOR),$(HOST_CPU))" $(LISTS) >$@

GENERATED_HEADERS := $(addprefix $(GEN)/,config.h poclu_calls.h poclu_ids.h poclu_extensions.h poclu_names.inc \
                       poclu_table.inc poclu_wrappers.inc poclu_exports.inc built_in_arguments.inc \
                       built_in_files.inc $(addsuffix .h,$(notdir $(KERNELS))))
