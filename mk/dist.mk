# The release tarball: the tracked files as they are now, and the generators' outputs.

RELEASE := magmablas-$(VERSION)

.PHONY: dist
dist: $(addprefix $(FORTRAN)/,$(FORTRAN_TEXTS))
	@[ -e .git ] || { echo "make dist: this is not a git checkout, so it has no list of files" >&2; exit 1; }
	@git ls-files --error-unmatch $(MASTERS) $(HANDWRITTEN) $(FORTRAN_EXAMPLE_SOURCES) >/dev/null || { \
	    echo "make dist: the build uses files that git does not track; add or remove them" >&2; exit 1; }
	@rm -rf $(B)/dist && mkdir -p $(B)/dist/$(RELEASE)
	@git ls-files -z | xargs -0 cp -P --parents -t $(B)/dist/$(RELEASE) -- $(GENERATED)
	@$(checksums) >$(B)/dist/$(RELEASE)/$(SHIPPED_SUMS)
	@install -D -t $(B)/dist/$(RELEASE)/$(SHIPPED_FORTRAN) -m 644 $^
	@cd $(B)/dist/$(RELEASE) && $(fortran_checksums) >$(SHIPPED_FORTRAN)/SHA256SUMS
	$(call say,TAR,$(O)/$(RELEASE).tar.gz) tar --sort=name --owner=0 --group=0 --numeric-owner \
	    --mode=u=rwX,go=rX --mtime=@$$(git log -1 --format=%ct) -czf $(O)/$(RELEASE).tar.gz -C $(B)/dist $(RELEASE)
	@rm -rf $(B)/dist
