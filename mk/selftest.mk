# make selftest [ARGS='GROUP...']: the kit's own tests, in selftest/checks.

BUILT += selftest properties

.PHONY: selftest
selftest: $(O)/clbringup $(O)/libliar.so
	@sh selftest/run.sh $(ARGS)

$(O)/properties: $(call objects,selftest/properties/properties.c $(filter-out runner/main.c,$(RUNNER_SOURCES))) $(O)/libpoclu.a
	$(Q)$(LINK) -o $@ $^ $(LIBS)

-include $(O)/obj/selftest/properties/properties.d
