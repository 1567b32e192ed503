# Narrowing the test programs, and what is compiled for them: FAMILY and PRECISIONS.

# The testers and unit tests are those of FAMILY, and of PRECISIONS among them. A mixed variant goes
# by the precision of its matrix. Tests without a precision stay unless a family is named.
ifneq ($(filter-out s d c z,$(PRECISIONS)),)
$(error PRECISIONS takes some of s d c z, but is '$(PRECISIONS)')
endif
ifneq ($(strip $(FAMILY)),)
MEMBERS := $(shell PYTHONPATH=tools $(PYTHON) -m runner.families -- $(foreach name,$(FAMILY),$(call quote,$(name))))
ifneq ($(.SHELLSTATUS),0)
$(error cannot use FAMILY '$(FAMILY)')
endif
endif
# Files $2, less the variants that do not start with one of the letters $1.
of_precisions = $(foreach file,$2,$(if $(call is_variant,$(file),$(filter-out $(or $1,s d c z),s d c z)),,$(file)))
is_variant = $(and $(filter generated/%,$1),$(filter $(foreach letter,$2,$(letter)% testing_$(letter)% test_$(letter)%),$(notdir $1)))
chosen_tests = $(filter $(or $(foreach name,$(MEMBERS),%/$(name).c),%),$(call of_precisions,$(strip $(PRECISIONS)),$1))
TESTER_SOURCES := $(call chosen_tests,$(TESTER_SOURCES))
UNIT_SOURCES := $(call chosen_tests,$(UNIT_SOURCES))

# Such programs link a smaller archive, without the families whose headers theirs never reach.
# The drivers stay, since a tester may call its routine's.
FAMILIES := $(patsubst templates/%/host,%,$(wildcard templates/*/host))
included_by = $(filter $(FAMILIES),$(shell grep -rhoP '^.include "\K\w+(?=/)' $(addprefix templates/,$1)))
reached_from = $(if $(filter-out $1,$(call included_by,$1)),$(call reached_from,$(sort $1 $(call included_by,$1))),$1)
# make run needs only testing_csymv.
LINKED_FAMILIES := $(or $(strip $(FAMILY)),$(if $(filter-out run,$(or $(MAKECMDGOALS),all)),,$(filter matvec,$(FAMILIES))))
ifneq ($(LINKED_FAMILIES),)
UNREACHED := $(filter-out drivers $(call reached_from,$(LINKED_FAMILIES)),$(FAMILIES))
FAMILY_SOURCES := $(filter-out $(foreach name,$(UNREACHED),generated/$(name)/%),$(LIB_SOURCES))
endif
