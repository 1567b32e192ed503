# The Fortran interface. Its procedures are C, and always in libmagmablas. Only the module and the
# example need gfortran.

FORTRAN := $(B)/fortran
FORTRAN_GENERATOR := tools/generate_fortran.py $(sort $(wildcard tools/fortran/*.py))
FORTRAN_TEXTS := procedures.inc module.inc
FORTRAN_EXAMPLE_SOURCES := $(wildcard examples/*.f90)

# A release tarball has the texts, which fit any build, and checksums of what they came from.
SHIPPED_FORTRAN := generated/fortran
fortran_checksums = sha256sum $(FORTRAN_GENERATOR) $(sort $(filter include/% generated/include/%,$(HANDWRITTEN) $(GENERATED))) \
                        $(addprefix $(SHIPPED_FORTRAN)/,$(FORTRAN_TEXTS))
shipped_fortran_fits = $(and $(wildcard $(SHIPPED_FORTRAN)/SHA256SUMS),\
                           $(shell $(fortran_checksums) | cmp -s - $(SHIPPED_FORTRAN)/SHA256SUMS && echo same))
GENERATE_FORTRAN = $(PYTHON) tools/generate_fortran.py $(if $(WERROR),--strict) $< -o $(@D) || { \
    echo "the Fortran generator failed; if Python 3 is missing, run 'make deps'" >&2; exit 1; }

$(FORTRAN)/headers.i: src/magma/fortran.h $(B)/c.flags $(CONFIG)
	@mkdir -p $(@D)
	$(call say,CPP,$<) $(C_COMMAND) -w -E -dD -MMD -MP -MT $@ -MF $(FORTRAN)/headers.d $< -o $@

$(addprefix %/,$(FORTRAN_TEXTS)): %/headers.i $(FORTRAN_GENERATOR)
	$(call say,GEN,$(@D)) $(if $(shipped_fortran_fits),\
	    cp $(addprefix $(SHIPPED_FORTRAN)/,$(FORTRAN_TEXTS)) $(@D),$(GENERATE_FORTRAN))

# The procedures only pass their arguments on, and optimizing them would take most of the time.
$(FORTRAN)/static.o $(FORTRAN)/shared.o: $(FORTRAN)/procedures.inc
	$(call say,CC,$@) $(C_COMMAND) -O0 $(if $(filter %/shared.o,$@),-DMB_SHARED) -x c -c $< -o $@
$(O)/lib/libmagmablas.a: $(FORTRAN)/static.o
$(O)/lib/libmagmablas.so.$(VERSION): $(FORTRAN)/shared.o

.PHONY: fortran
lib: fortran
FORTRAN_FILES := $(FORTRAN)/magma.f90
$(FORTRAN)/magma.f90: $(FORTRAN)/module.inc
	@sed 's/@INT_KIND@/$(if $(USE_ILP64),c_long_long,c_int)/' $< >$@

ifeq ($(origin FC),default)
FC := gfortran
endif
FFLAGS ?= -O2
FC_VERSION := $(if $(strip $(FC)),$(shell $(FC) --version 2>/dev/null | grep '^GNU Fortran'))

ifeq ($(FC_VERSION),)

FORTRAN_OBSTACLE := FC, which is "$(strip $(FC))", does not run gfortran; see make deps
FORTRAN_SKIP := --skipped $(call quote,the Fortran example: $(FORTRAN_OBSTACLE))
ifneq ($(filter all lib fortran examples test install,$(or $(MAKECMDGOALS),all)),)
$(info Leaving out magma.mod and the Fortran example: $(FORTRAN_OBSTACLE))
endif

else

# A library that was built with sanitizers needs them in the program too.
FORTRAN_COMPILER := $(FC) $(FFLAGS) $(filter -fsanitize% -fno-sanitize%,$(CFLAGS))
FORTRAN_COMMAND := $(FORTRAN_COMPILER) -std=f2008 $(WARNINGS) -J$(FORTRAN)
FORTRAN_SETTINGS := $(FORTRAN_COMMAND) $(FC_VERSION)
$(eval $(call record,$(B)/fortran.flags,FORTRAN_SETTINGS))
test: export MAGMABLAS_FC := $(FORTRAN_COMPILER)

# gfortran does not write a module again that would be the same.
FORTRAN_FILES += $(FORTRAN)/magma.mod
$(FORTRAN)/magma.mod: $(FORTRAN)/magma.f90 $(B)/fortran.flags
	$(call say,FC,$<) $(FORTRAN_COMMAND) -fsyntax-only $< && touch $@

FORTRAN_EXAMPLES := $(FORTRAN_EXAMPLE_SOURCES:%.f90=$(O)/%)
EXAMPLES += $(FORTRAN_EXAMPLES)
examples: $(FORTRAN_EXAMPLES)
$(FORTRAN_EXAMPLES): $(O)/%: %.f90 $(FORTRAN)/magma.mod $(O)/lib/libmagmablas.so
	@mkdir -p $(@D)
	$(call say,FC,$<) $(FORTRAN_COMMAND) $(LDFLAGS) $< -o $@ \
	    -L$(O)/lib -Wl,-rpath,'$$ORIGIN/../lib' -lmagmablas $(ALL_LIBS)

endif

fortran: $(FORTRAN_FILES)

-include $(wildcard $(FORTRAN)/headers.d)
