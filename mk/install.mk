# install, uninstall and dist.

.PHONY: install uninstall dist
HEADERS := poclu/poclu.h poclu/poclu_support.h poclu/poclu_pocl.h $(GEN)/poclu_calls.h
# In a folder of their own, since one is named config.h.
POCL_HEADERS := $(wildcard tools/pocl/*.h)
TARGET_DIR = $(DESTDIR)$(PREFIX)

install: all $(O)/libpoclu.a
	mkdir -p $(foreach folder,bin include/poclu-pocl lib/pkgconfig share/man/man1,'$(TARGET_DIR)/$(folder)')
	install -m 755 $(O)/clbringup '$(TARGET_DIR)/bin'
	$(if $(HAS_RECORDER),install -m 755 $(O)/clbringup-record '$(TARGET_DIR)/bin')
	$(if $(HAS_RECORDER),install -m 644 $(O)/libclbringup-record.so '$(TARGET_DIR)/lib')
	install -m 644 $(HEADERS) '$(TARGET_DIR)/include'
	install -m 644 $(POCL_HEADERS) '$(TARGET_DIR)/include/poclu-pocl'
	install -m 644 $(O)/libpoclu.a '$(TARGET_DIR)/lib'
	install -m 644 docs/clbringup.1 $(if $(HAS_RECORDER),docs/clbringup-record.1) '$(TARGET_DIR)/share/man/man1'
	{ printf 'prefix=%s\n' '$(subst $(SPACE),\ ,$(PREFIX))'; \
	  sed -e 's|@VERSION@|$(VERSION)|' -e 's|@LIBS@|$(SYSTEM_LIBS)|' \
	      -e 's|^Cflags:.*|& -I$${prefix}/include/poclu-pocl|' poclu/poclu.pc.in; \
	} >'$(TARGET_DIR)/lib/pkgconfig/poclu.pc'

uninstall:
	rm -f $(foreach file,bin/clbringup $(addprefix include/,$(notdir $(HEADERS))) lib/libpoclu.a \
	    bin/clbringup-record lib/libclbringup-record.so $(addprefix include/poclu-pocl/,$(notdir $(POCL_HEADERS))) \
	    lib/pkgconfig/poclu.pc share/man/man1/clbringup.1 share/man/man1/clbringup-record.1,'$(TARGET_DIR)/$(file)')

DIST := clbringup-$(VERSION)
DIST_FILES := .ci .clang-format .clang-tidy .gitignore CHANGELOG.md CONTRIBUTING.md LICENSE Makefile README.md config.h.in \
              run_tests.sh benchmarks docs expected kernels lab mk poclu port runner runtime_tests scripts selftest tools
BUILT += $(DIST) $(DIST).tar.gz

dist:
	rm -rf $(O)/$(DIST) && mkdir -p $(O)/$(DIST)
	cp -R $(DIST_FILES) $(O)/$(DIST)
	cd $(O) && tar czf $(DIST).tar.gz $(DIST) && rm -rf $(DIST)
	@echo $(O)/$(DIST).tar.gz
