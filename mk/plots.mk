# make plots runs the benchmarks and draws them; make plots CSV=FILE draws a saved run.

BUILT += plots
export CSV

.PHONY: plots
plots: $(if $(CSV),,$(O)/clbringup)
	@mkdir -p $(O)/plots
	$(if $(CSV),,@$(RUN) bench --format csv $(ARGS) >$(O)/plots/figures.csv)
	@sh tools/plots.sh "$${CSV:-$(O)/plots/figures.csv}" $(O)/plots
