.PHONY: clean cleangen
clean:
	rm -rf $(B) $(O)/lib/libmagmablas*
	rm -f $(filter-out %.c %.h,$(wildcard $(O)/testing/testing_* $(O)/examples/*))

cleangen:
	find generated -mindepth 1 ! -name README.md -delete
