# How good the tests are. Each takes ARGS; the top of its script says which.
#   make mutation        which case catches each lie; ARGS=--programs for a lie for each program
#   make modes           false alarms under the odd but legal modes
#   make ignored-status  programs that pass though a call failed
#   make coverage        the entry points, queries and errors that a run reaches

.PHONY: mutation modes ignored-status coverage

mutation: $(O)/clbringup $(O)/libliar.so
	@O='$(O)' sh selftest/mutation.sh $(ARGS)

modes: $(O)/clbringup $(O)/libliar.so
	@O='$(O)' sh selftest/mutation.sh --modes $(ARGS)

ignored-status: $(O)/clbringup $(O)/libliar.so
	@O='$(O)' sh selftest/ignored_status.sh $(ARGS)

coverage: $(O)/clbringup
	@O='$(O)' sh scripts/coverage.sh $(ARGS)
