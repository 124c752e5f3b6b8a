# `make check-readers` gives a data set to COLMAP and Open3D, and a sprite atlas to Phaser.

PHASER := tests/readers/node_modules/phaser/dist/phaser.min.js

.PHONY: check-readers

check-readers: all test-packages $(PHASER)
	@deploy/install-packages colmap python3-open3d
	VOXSHOT=$(BUILD)/voxshot PYTHONPATH=tests/end_to_end PYTHONDONTWRITEBYTECODE=1 \
		/usr/bin/python3 -m pytest -q -p no:cacheprovider tests/readers/test_readers.py

$(PHASER): tests/readers/package-lock.json
	cd tests/readers && npm ci --silent --no-audit --no-fund --ignore-scripts
	@touch $@
