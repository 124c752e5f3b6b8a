# `make check-luanti` runs the mod in deploy/luanti in Debian's Luanti server, on loopback.

FUZZ_SEEDS_luanti := tests/fuzz/luanti

.PHONY: check-luanti

check-luanti: all
	@deploy/install-packages minetest-server minetest-data python3-pytest python3-numpy python3-pil
	VOXSHOT=$(BUILD)/voxshot PYTHONPATH=tests/end_to_end PYTHONDONTWRITEBYTECODE=1 \
		/usr/bin/python3 -m pytest -q -p no:cacheprovider tests/luanti
