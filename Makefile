# make            the libraries, testers and examples      make deps     install missing packages
# make test       every test                               make run      a testing_csymv sweep
# make install    into $(prefix)                           make lint     what CI checks
# Also: lib static shared fortran testing examples generate reference compile starpu uninstall dist clean cleangen;
# emulate bench bench-lapack tune soak soak-lapack; venv python wheel test-python bench-python.
# make test FAMILY=qr builds and tests one family.
# Settings: make.inc.example.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
CFLAGS ?= -O3
NVCCFLAGS ?= -O3
# make would read lines that end in CR alone as one, and so lose settings without a word.
ifneq ($(shell LC_ALL=C grep -laP '\x00|\r[^\r]' make.inc 2>/dev/null),)
$(error make.inc is UTF-16 or has lines that end in CR alone: save it as UTF-8, with LF or CRLF)
endif
-include make.inc

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# What is installed decides how to build, so the other goals get a make of their own.
LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps $(LATER_GOALS)
deps:
	@CC='$(CC)' OPENBLASDIR='$(OPENBLASDIR)' sh tools/setup/deps.sh
ifneq ($(LATER_GOALS),)
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(env -u OMP_NUM_THREADS nproc)) $(LATER_GOALS)
$(LATER_GOALS): deps ; @:
endif

else

include mk/paths.mk
include mk/clean.mk
REMOVING_GOALS := $(filter clean cleangen uninstall,$(MAKECMDGOALS))
ifneq ($(filter-out $(REMOVING_GOALS),$(or $(MAKECMDGOALS),all)),)
ifneq ($(REMOVING_GOALS),)
$(error run 'make $(REMOVING_GOALS)' on its own, then the other goals)
endif
include mk/settings.mk
include mk/sources.mk
include mk/family.mk
include mk/build.mk
include mk/tile.mk
include mk/layers.mk
include mk/fortran.mk
include mk/install.mk
include mk/dist.mk
include mk/check.mk
include mk/emulate.mk
include mk/python.mk
include mk/bench.mk
endif

endif
