# Measuring, tuning and soaking: see docs/benchmarks.md.

.PHONY: bench tune soak can-bench

# What would stop a long run is found before the build.
bench: can-bench $(TESTERS) $(TILE_TESTERS)
	@$(PYTHON) tools/bench.py --testers $(O)/testing $(FAMILY:%=--family=%) $(BENCH_FLAGS)
can-bench:
	@$(PYTHON) tools/bench.py --list $(BENCH_FLAGS) >/dev/null

tune: $(TESTERS)
	@$(PYTHON) tools/tune.py --testers $(O)/testing --table=$(call quote,$(TUNING_FILE)) $(TUNE_FLAGS)

# The table reaches one object only. One that is named must be there, unless make tune is to write it.
TUNING_FILE := $(or $(call home,$(TUNING)),tuning.txt)
TUNING_NAMED := $(if $(filter tune,$(MAKECMDGOALS)),,$(strip $(TUNING)))
ifneq ($(TUNING_NAMED)$(shell test -e $(call quote,$(TUNING_FILE)) && echo found),)
TUNED_ROWS := $(shell PYTHONPATH=tools $(PYTHON) -m tuning.table -- $(call quote,$(TUNING_FILE)))
ifneq ($(.SHELLSTATUS),0)
$(error cannot use the tuning table '$(TUNING_FILE)')
endif
endif
TUNING_DEFINE := -DMB_TUNED_ROWS=$(call quote,$(TUNED_ROWS))
$(eval $(call record,$(B)/tuning.flags,TUNING_DEFINE))
$(call objects,src/tuning.c): private C_COMMAND += $(TUNING_DEFINE)
$(call objects,src/tuning.c): $(B)/tuning.flags

# The soak programs hold every tester's object, with its main renamed and made to enlist the routine.
SOAK_PROGRAMS := $(B)/soak/random_calls $(B)/soak/exhaustion
SOAK_NAMES := $(notdir $(TESTERS))
SOAK_LIST := \#define SOAK_TESTERS(EACH) $(foreach name,$(SOAK_NAMES),EACH($(name)))
$(eval $(call record,$(B)/include/soak_testers.h,SOAK_LIST))
OBJCOPY ?= objcopy

$(call objects,$(TESTER_SOURCES)): private C_COMMAND += -fno-lto
$(B)/soak/testing_%.o: $(B)/generated/testing/testing_%.c.o
	@mkdir -p $(@D)
	@$(OBJCOPY) --redefine-sym main=testing_$*_main --redefine-sym tester_main=soak_enlist $< $@

$(B)/soak/exhaustion: private SOAK_LDFLAGS := -Wl,--wrap=posix_memalign
$(SOAK_PROGRAMS): $(B)/soak/%: $(call objects,testing/soak/%.c testing/soak/testers.c) \
                               $(SOAK_NAMES:%=$(B)/soak/%.o) $(TEST_ARCHIVES)
	$(LINK) $^ $(SOAK_LDFLAGS) $(PEER_LIBS) $(LAPACKE_LIBS) $(ALL_LIBS)
testing: $(if $(TESTERS),$(SOAK_PROGRAMS))

soak: $(SOAK_PROGRAMS) $(TESTERS) $(TILE_TESTERS)
	@PATH="$$PATH$(if $(HAVE_CUDA),:$(CUDADIR)/bin)" $(PYTHON) tools/soak.py --programs $(B)/soak \
	    $(SOAK_FLAGS) $(TESTERS) $(TILE_TESTERS)
