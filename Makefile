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

.PHONY: all deps demo clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(TOOLS) $(TABLES)

deps:
	@.ci/deps $(if $(filter-out deps demo all install,$(MAKECMDGOALS)),build test,build) \
		$(filter lint fuzz bench,$(MAKECMDGOALS))

demo: all
	$(OUT)bin/lifeconv < patterns/gun.lif | $(OUT)bin/lifestep -n 100 | $(OUT)bin/boardshow

clean:
	rm -rf .build lib/libboardtools.a $(basename $(wildcard bin/*.c)) data/3x3k3.ttt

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

include tests/tests.mk
-include $(SOURCES:%.c=$(BUILD)/%.d)
