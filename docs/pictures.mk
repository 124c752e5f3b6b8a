# `make pictures` draws the pictures of the README and the manual again.

.PHONY: pictures
pictures: all
	@deploy/install-packages pngquant
	docs/draw-pictures $(BUILD)/voxshot
