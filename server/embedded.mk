# The files that are built into the program, as prerequisites of the objects that embed them.
# Leaflet comes from Debian's libjs-leaflet; LEAFLET names another folder that holds leaflet.min.js
# and leaflet.css.

LEAFLET ?= /usr/share/javascript/leaflet

$(BUILD)/server/pages/page.o: server/pages/page.css server/pages/search.js
$(BUILD)/server/batch/report.o: $(wildcard server/pages/gallery.*)
$(BUILD)/server/snapshot/report_page.o: $(wildcard server/pages/report.*)
$(BUILD)/server/tiles/site.o: $(wildcard server/pages/map* $(LEAFLET)/leaflet.min.js)
$(BUILD)/server/tiles/site.o: override CPPFLAGS += -DVX_LEAFLET='"$(LEAFLET)"'

# A name that could not be part of an identifier, such as one with a space, is passed over.
files_in = $(sort $(shell find $(1) -maxdepth 1 -type f -regex '$(1)/[a-z0-9][a-z0-9.-]*'))
WEB_FILES := $(call files_in,server/http/web) server/pages/page.css
EXAMPLE_FILES := $(filter %.json,$(call files_in,scenes))

identifier = $(subst /,_,$(subst .,_,$(subst -,_,$(1))))
file_rows = $(foreach file,$(1),X($(call identifier,$(file)),"$(file)"))

$(BUILD)/server/http/playground.o: $(WEB_FILES) $(EXAMPLE_FILES) server/http/web scenes
$(BUILD)/server/http/playground.o: override CPPFLAGS += \
	-D'VX_WEB_FILES(X)=$(call file_rows,$(WEB_FILES))' \
	-D'VX_EXAMPLE_FILES(X)=$(call file_rows,$(EXAMPLE_FILES))'

$(BUILD)/server/http/about.o: api/openapi.yaml api/request.schema.json

.PHONY: schema
schema:
	/usr/bin/python3 api/derive_schema.py > api/request.schema.json
