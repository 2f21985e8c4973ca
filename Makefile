# boardtools. The targets are described in README.md.

VERSION := 1.0.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g

# `make VARIANT=name ...` builds apart from the ordinary build, under .build/name.
ifdef VARIANT
BUILD := .build/$(VARIANT)
OUT := $(BUILD)/
else
BUILD := .build/default
OUT :=
endif
VARIANT_FLAGS_asan := -fsanitize=address,undefined -fno-sanitize-recover=all
VARIANT_FLAGS_tsan := -fsanitize=thread
VARIANT_FLAGS_fuzz := $(VARIANT_FLAGS_asan) -fsanitize=fuzzer-no-link

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
SOURCE_FLAGS := -std=c11 -D_GNU_SOURCE -DBOARDTOOLS_VERSION='"$(VERSION)"' \
	-Ilib -Itests -I$(BUILD)/embed $(WARNINGS) $(CPPFLAGS)
COMPILE := $(CC) $(SOURCE_FLAGS) -pthread -ffp-contract=off $(VARIANT_FLAGS_$(VARIANT)) $(CFLAGS)
LINK := $(CC) -pthread $(VARIANT_FLAGS_$(VARIANT)) $(CFLAGS) $(LDFLAGS)
LIBS := -lz -lm $(LDLIBS)

find = $(sort $(wildcard $(1)/$(2) $(1)/*/$(2) $(1)/*/*/$(2) $(1)/*/*/*/$(2)))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

SOURCES := $(call find,bin,*.c) $(call find,lib,*.c) $(call find,tests,*.c)
HEADERS := $(call find,lib,*.h) $(call find,tests,*.h)
EMBEDDED := $(patsubst lib/%,$(BUILD)/embed/%.inc,$(call find,lib,*.html))
LIBRARY := $(OUT)lib/libboardtools.a
TOOLS := $(patsubst %.c,$(OUT)%,$(wildcard bin/*.c))
TABLES := $(if $(wildcard bin/tttgen.c),$(OUT)data/3x3k3.ttt)
PAGES := $(wildcard man/*.[1-7])
PRODUCTS := lib/libboardtools.a $(basename $(wildcard bin/*.c)) data/3x3k3.ttt

.PHONY: all deps demo install uninstall dist clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(TOOLS) $(TABLES)

deps:
	@.ci/deps $(if $(filter-out deps demo all install,$(MAKECMDGOALS)),build test,build) \
		$(filter lint fuzz bench,$(MAKECMDGOALS))

demo: all
	$(OUT)bin/lifeconv < patterns/gun.lif | $(OUT)bin/lifestep -n 100 | $(OUT)bin/boardshow

clean:
	rm -rf .build $(PRODUCTS)

# Every object depends on this record of the commands, so a change of flags rebuilds them. It also
# holds the build back until `deps` is done, when that was asked for too.
$(BUILD)/commands: FORCE | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@echo '$(subst ',,$(COMPILE) $(LINK) $(LIBS))' > $@.new
	@cmp -s $@.new $@ || echo '#include <zlib.h>' | $(COMPILE) -E - > /dev/null 2>&1 || { \
		echo "$(CC) cannot find zlib.h. Run 'make deps', or install zlib1g-dev (Debian, Ubuntu)," \
			"zlib-devel (Fedora), zlib-dev (Alpine) or zlib (Homebrew)." >&2; exit 1; }
	@cmp -s $@.new $@ || cp $@.new $@

$(BUILD)/%.o: %.c $(BUILD)/commands | $(EMBEDDED)
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# A file's bytes as the inside of a C array.
$(EMBEDDED): $(BUILD)/embed/%.inc: lib/%
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

$(LIBRARY): $(call objects,$(filter lib/%,$(SOURCES)))
	@mkdir -p $(@D)
	@rm -f $@
	$(AR) qcs $@ $^

$(TOOLS): $(OUT)bin/%: $(BUILD)/bin/%.o $(LIBRARY) | $(if $(VARIANT),$(BUILD)/data/levels)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBS)

$(BUILD)/data/levels:
	@mkdir -p $(@D)
	ln -sfn ../../../data/levels $@

# When cross-compiling, EMULATOR names the command that runs the target's programs.
$(OUT)data/%.ttt: $(OUT)bin/tttgen
	@mkdir -p $(@D)
	$(EMULATOR) $< $* -o $@

# The tools look for their data in ../share/boardtools, so the folders below PREFIX are fixed.
ROOT = $(DESTDIR)$(PREFIX)
TOOL_NAMES := $(notdir $(TOOLS))
PUBLIC_HEADERS = $(patsubst lib/%,%,$(filter %.h,$(shell $(CC) -Ilib -MM lib/boardtools.h)))

# $(call put,MODE,FOLDER,FILES)
put = install -d "$(ROOT)/$(2)" && install -m $(1) $(3) "$(ROOT)/$(2)"

install: all
	$(call put,755,bin,$(TOOLS))
	$(call put,644,lib,$(LIBRARY))
	$(call put,644,share/boardtools,$(TABLES))
	$(call put,644,share/boardtools/levels,data/levels/*)
	$(call put,644,share/boardtools/patterns,patterns/*)
	$(call put,644,share/zsh/site-functions,data/completions/_boardtools)
	for section in 1 3 5 7; do $(call put,644,share/man/man$$section,man/*.$$section) || exit; done
	for header in $(sort $(PUBLIC_HEADERS)); do \
		$(call put,644,include/boardtools/$$(dirname $$header),lib/$$header) || exit; done
	install -d "$(ROOT)/share/bash-completion/completions" "$(ROOT)/lib/pkgconfig"
	for tool in $(TOOL_NAMES); do install -m 644 data/completions/boardtools.bash \
		"$(ROOT)/share/bash-completion/completions/$$tool" || exit; done
	umask 022 && prefix=$$(printf %s "$(PREFIX)" | sed 's/ /\\\\ /g; s/[&|]/\\&/g') && \
		sed "s|@PREFIX@|$$prefix|; s|@VERSION@|$(VERSION)|" lib/boardtools.pc.in \
		> "$(ROOT)/lib/pkgconfig/boardtools.pc"

# Tables and levels that a user has added to share/boardtools stay.
uninstall:
	cd "$(ROOT)" && rm -rf include/boardtools && rm -f $(TOOL_NAMES:%=bin/%) \
		lib/libboardtools.a lib/pkgconfig/boardtools.pc share/zsh/site-functions/_boardtools \
		$(TOOL_NAMES:%=share/bash-completion/completions/%) \
		$(foreach page,$(PAGES),share/man/man$(subst .,,$(suffix $(page)))/$(notdir $(page))) \
		$(addprefix share/boardtools/,$(notdir $(TABLES)) $(wildcard patterns/*) \
			$(patsubst data/%,%,$(wildcard data/levels/*)))
	cd "$(ROOT)/share" && { rmdir boardtools/levels boardtools/patterns boardtools || true; }

RELEASE := boardtools-$(VERSION)
dist:
	rm -rf .build/$(RELEASE) && mkdir -p .build/$(RELEASE)
	cp -R .ci .clang-format .clang-tidy .gitignore Makefile README.md bin data lib man patterns tests \
		.build/$(RELEASE)
	cd .build/$(RELEASE) && rm -f $(PRODUCTS) data/*.ttt
	cd .build && tar -czf $(RELEASE).tar.gz $(RELEASE) && rm -r $(RELEASE)
	@echo "Made .build/$(RELEASE).tar.gz"

include tests/tests.mk
-include $(SOURCES:%.c=$(BUILD)/%.d)
