DESTINATION := $(call quote,$(DESTDIR)$(strip $(prefix)))

.PHONY: install
install: lib
	mkdir -p $(DESTINATION)/include $(DESTINATION)/lib
	cp -R include/. generated/include/. $(CONFIG) $(DESTINATION)/include
	cp -P --remove-destination $(STATIC) $(SHARED) $(SHARED:=.$(SOVERSION)) $(SHARED:=.$(VERSION)) $(DESTINATION)/lib
