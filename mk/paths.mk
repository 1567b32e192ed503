# The settings that name folders, and what else every goal needs.

PYTHON ?= python3

empty :=
space := $(empty) $(empty)
comma := ,
quote = '$(subst ','\'',$1)'

prefix ?= /usr/local
# make's functions would turn these into one space.
$(foreach name,prefix DESTDIR,$(if $(findstring .$(strip $($(name))),.$($(name))),,\
    $(error $(name) must have no tabs, line breaks or repeated spaces, but is '$($(name))')))
# make leaves a leading ~ as it is, so it is expanded here.
home = $(strip $(if $(filter ~ ~/%,$(firstword $1)),\
           $(HOME)$(patsubst ~%,%,$(firstword $1)) $(wordlist 2,$(words $1),$1),$1))
$(foreach name,prefix DESTDIR O CUDADIR OPENBLASDIR,$(eval override $(name) := $$(call home,$$($(name)))))
override O := $(or $(O),.)
$(foreach name,O CUDADIR OPENBLASDIR,\
    $(if $(word 2,$($(name))),$(error $(name) must have no spaces, but is '$($(name))')))
# These are written into libraries and package files, which are used from other folders.
override CUDADIR := $(abspath $(CUDADIR))
override OPENBLASDIR := $(abspath $(OPENBLASDIR))
B := $(O)/build

INSTALLER := prefix=$(call quote,$(prefix)) DESTDIR=$(call quote,$(DESTDIR)) sh tools/setup/install.sh
# Only a release tarball has this file.
SHIPPED_SUMS := generated/SHA256SUMS
