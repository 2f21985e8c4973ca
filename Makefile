# boardtools. The targets are described in README.md.

VERSION := 1.1.0
CFLAGS ?= -O2 -g

# Where `make install` puts things: the GNU directory variables, with PREFIX for prefix.
PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(exec_prefix)/lib
includedir = $(prefix)/include
datarootdir = $(prefix)/share
datadir = $(datarootdir)
mandir = $(datarootdir)/man

# Some shells leave the tilde of PREFIX=~/x alone.
expand_tilde = $(if $(filter ~ ~/%,$(firstword $(1))),$(HOME)$(patsubst ~%,%,$(1)),$(if \
	$(filter ~%,$(firstword $(1))),$(error Cannot expand $(1): give the whole path),$(1)))
$(foreach name,DESTDIR prefix exec_prefix bindir libdir includedir datarootdir datadir mandir, \
	$(eval override $(name) := $$(call expand_tilde,$$($(name)))))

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

# For a 32-bit processor, clang has 128-bit integers on request.
INT128 := $(if $(filter 2,$(shell $(CC) $(CFLAGS) -dM -E - < /dev/null 2>&1 | \
	grep -cE ' (__clang__ 1|__SIZEOF_POINTER__ 4)$$')),-fforce-enable-int128)

# Wide vectors pass only between inlined functions, so their calling convention does not matter.
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-psabi
SOURCE_FLAGS := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DBOARDTOOLS_VERSION='"$(VERSION)"' \
	-Ilib -Itests -I$(BUILD)/embed $(WARNINGS) $(INT128) $(CPPFLAGS)
COMPILE := $(CC) $(SOURCE_FLAGS) -pthread -ffp-contract=off $(VARIANT_FLAGS_$(VARIANT)) $(CFLAGS)
LINK := $(CC) -pthread $(VARIANT_FLAGS_$(VARIANT)) $(CFLAGS) $(LDFLAGS)
LIBS := -lz -lm $(LDLIBS)

find = $(sort $(wildcard $(1)/$(2) $(1)/*/$(2) $(1)/*/*/$(2) $(1)/*/*/*/$(2)))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

SOURCES := $(call find,bin,*.c) $(call find,lib,*.c) $(call find,tests,*.c)
HEADERS := $(call find,lib,*.h) $(call find,tests,*.h)
EMBEDDED := $(patsubst lib/%,$(BUILD)/embed/%.inc,$(foreach kind,html css js,$(call find,lib,*.$(kind)))) \
	$(BUILD)/embed/aliases.tsv.inc
LIBRARY := $(OUT)lib/libboardtools.a
COMMAND_LINE := $(BUILD)/lib/cli.a
TOOLS := $(patsubst %.c,$(OUT)%,$(wildcard bin/*.c))
TABLES := $(if $(wildcard bin/tttgen.c),$(OUT)data/3x3k3.ttt)
DATA := $(filter-out data/completions data/%.ttt data/%.partial,$(wildcard data/*))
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

# Bytes as the inside of a C array.
AS_ARRAY := od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'

$(BUILD)/embed/%.inc: lib/%
	@mkdir -p $(@D)
	< $< $(AS_ARRAY) > $@

$(BUILD)/embed/%.inc: data/rules/%
	@mkdir -p $(@D)
	< $< $(AS_ARRAY) > $@

.SECONDARY: $(EMBEDDED)

# The tools look for ../share/boardtools, so that an installation can be moved. Only another layout
# has its data folder compiled in.
$(BUILD)/lib/cli/data.o: $(BUILD)/embed/datadir.inc
$(BUILD)/embed/datadir.inc: FORCE
	@mkdir -p $(@D)
	@{ [ "$$(dirname "$(bindir)")/share" = "$(datadir)" ] || printf %s "$(datadir)/boardtools"; } | \
		$(AS_ARRAY) > $@.new
	@cmp -s $@.new $@ || cp $@.new $@

$(LIBRARY): $(call objects,$(filter-out lib/cli/%,$(filter lib/%,$(SOURCES))))
$(COMMAND_LINE): $(call objects,$(filter lib/cli/%,$(SOURCES)))
$(LIBRARY) $(COMMAND_LINE):
	@mkdir -p $(@D)
	@rm -f $@
	$(AR) qcs $@ $^

$(TOOLS): $(OUT)bin/%: $(BUILD)/bin/%.o $(COMMAND_LINE) $(LIBRARY) | $(if $(VARIANT),$(DATA:%=$(BUILD)/%))
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBS)

# A variant's tools find the checkout's data through links.
$(BUILD)/data/%: | data/%
	@mkdir -p $(@D)
	ln -sfn ../../../data/$* $@

# When cross-compiling, EMULATOR names the command that runs the target's programs.
$(OUT)data/%.ttt: $(OUT)bin/tttgen
	@mkdir -p $(@D)
	$(EMULATOR) $< $* -o $@

TOOL_NAMES := $(notdir $(TOOLS))
PUBLIC_HEADERS = $(sort $(patsubst lib/%,%,$(filter %.h,$(shell $(CC) $(INT128) -Ilib -MM lib/boardtools.h))))
DATA_FILES = $(shell find $(DATA) patterns -type f)
BASH_COMPLETIONS = $(datadir)/bash-completion/completions
ZSH_COMPLETIONS = $(datadir)/zsh/site-functions

# $(call put,MODE,FOLDER,FILES)
put = install -d "$(DESTDIR)$(2)" && install -m $(1) $(3) "$(DESTDIR)$(2)"
# A path as pkg-config wants it, within sed's s|||.
pc_path = $$(printf %s "$(1)" | sed 's/ /\\\\ /g; s/[&|]/\\&/g')

install: all
	$(call put,755,$(bindir),$(TOOLS))
	$(call put,644,$(libdir),$(LIBRARY))
	$(call put,644,$(datadir)/boardtools,$(TABLES))
	$(call put,644,$(ZSH_COMPLETIONS),data/completions/_boardtools)
	for file in $(DATA_FILES); do \
		$(call put,644,$(datadir)/boardtools/$$(dirname $${file#data/}),$$file) || exit; done
	for section in 1 3 5 7; do $(call put,644,$(mandir)/man$$section,man/*.$$section) || exit; done
	for header in $(PUBLIC_HEADERS); do \
		$(call put,644,$(includedir)/boardtools/$$(dirname $$header),lib/$$header) || exit; done
	install -d "$(DESTDIR)$(BASH_COMPLETIONS)" "$(DESTDIR)$(libdir)/pkgconfig"
	for tool in $(TOOL_NAMES); do install -m 644 data/completions/boardtools.bash \
		"$(DESTDIR)$(BASH_COMPLETIONS)/$$tool" || exit; done
	umask 022 && prefix=$(call pc_path,$(prefix)) && libdir=$(call pc_path,$(libdir)) && \
		includedir=$(call pc_path,$(includedir)) && sed "s|@prefix@|$$prefix|; s|@libdir@|$$libdir|; \
		s|@includedir@|$$includedir|; s|@VERSION@|$(VERSION)|; s|@INT128@|$(INT128)|" \
		lib/boardtools.pc.in > "$(DESTDIR)$(libdir)/pkgconfig/boardtools.pc"

# Tables, rules and levels that a user has added to the data folder stay.
uninstall:
	cd "$(DESTDIR)$(bindir)" && rm -f $(TOOL_NAMES)
	cd "$(DESTDIR)$(libdir)" && rm -f libboardtools.a pkgconfig/boardtools.pc
	cd "$(DESTDIR)$(includedir)" && rm -rf boardtools
	cd "$(DESTDIR)$(BASH_COMPLETIONS)" && rm -f $(TOOL_NAMES)
	cd "$(DESTDIR)$(ZSH_COMPLETIONS)" && rm -f _boardtools
	cd "$(DESTDIR)$(mandir)" && \
		rm -f $(foreach page,$(PAGES),man$(subst .,,$(suffix $(page)))/$(notdir $(page)))
	cd "$(DESTDIR)$(datadir)/boardtools" && rm -f $(notdir $(TABLES)) $(DATA_FILES:data/%=%)
	find "$(DESTDIR)$(datadir)/boardtools" -depth -type d -empty -delete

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
