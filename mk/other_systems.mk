# Checks for systems that the selftest cannot run, or not quickly. docs/porting.md has more.
#   make other-systems     links the kit for macOS and FreeBSD
#   make wine [ARGS=...]   runs the Windows build under Wine, and compares it with a Linux run

BUILT += systems
ZIG ?= zig
ZIG_TARGETS ?= aarch64-macos x86_64-freebsd

.PHONY: other-systems wine
other-systems: | $(filter setup,$(MAKECMDGOALS))
	@for target in $(ZIG_TARGETS); do \
	    $(MAKE) --no-print-directory O=$(O)/systems/$$target CC="$(ZIG) cc -target $$target" AR='$(ZIG) ar' \
	        CFLAGS='-O0 -g0 -fno-sanitize=undefined' WERROR=1 || exit; done

wine: $(O)/clbringup
	@$(MAKE) --no-print-directory O=$(O)/systems/windows CROSS_COMPILE=x86_64-w64-mingw32- CC=x86_64-w64-mingw32-gcc WERROR=1
	@sh selftest/wine/compare.sh $(O)/systems/windows $(ARGS)
