# The shards are tested under the schedulers of deploy/shards/.
# `make check-slurm` starts a Slurm of its own on loopback, and needs root.

TEST_PACKAGES += parallel python3-yaml
SLURM_PACKAGES := slurmctld slurmd slurm-client munge python3-pytest python3-numpy python3-pil

.PHONY: check-slurm

check-slurm: all
	@deploy/install-packages $(SLURM_PACKAGES)
	VOXSHOT=$(BUILD)/voxshot PYTHONPATH=tests/end_to_end PYTHONDONTWRITEBYTECODE=1 \
		/usr/bin/python3 -m pytest -q -p no:cacheprovider tests/slurm
