.PHONY: clean cleangen
clean:
	rm -rf $(B) $(O)/lib/libmagmablas*
	find $(wildcard $(O)/testing $(O)/examples) /dev/null -maxdepth 1 -type f -executable ! -name '*.*' -delete

cleangen:
	find generated -mindepth 1 ! -name README.md -delete
