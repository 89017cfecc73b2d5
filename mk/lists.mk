# make [setup] lists [DRIVERS='LIB...']: brings the lists in expected/ up to date.

.PHONY: lists
lists: $(O)/clbringup
	@RUN='$(RUN)' sh scripts/update_lists.sh $(DRIVERS)
