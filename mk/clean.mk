# The goals that remove files. They need no compiler and no build.

.PHONY: clean cleangen uninstall
clean:
	rm -rf $(B) $(O)/lib/libmagmablas*
	find $(wildcard $(O)/testing $(O)/examples) /dev/null -maxdepth 1 -type f -executable ! -name '*.*' -delete

cleangen:
	@[ ! -e $(SHIPPED_SUMS) ] || $(PYTHON) tools/generate.py --help >/dev/null 2>&1 || { \
	    echo "make cleangen: keeping generated/, since only Python 3 could make it again; see 'make deps'" >&2; \
	    exit 1; }
	find generated -mindepth 1 ! -name README.md -delete

uninstall:
	@$(INSTALLER) uninstall
