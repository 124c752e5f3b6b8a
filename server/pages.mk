# The files that the gallery and the map embed. Leaflet comes from Debian's libjs-leaflet;
# LEAFLET names another folder that holds leaflet.min.js and leaflet.css.

LEAFLET ?= /usr/share/javascript/leaflet

$(BUILD)/server/jobs/pages/page.o: server/jobs/pages/page.css
$(BUILD)/server/jobs/batch/report.o: $(wildcard server/jobs/pages/gallery.*)
$(BUILD)/server/jobs/tiles/map.o: $(wildcard server/jobs/pages/map.* $(LEAFLET)/leaflet.min.js)
$(BUILD)/server/jobs/tiles/map.o: override CPPFLAGS += -DVX_LEAFLET='"$(LEAFLET)"'
