# make image                 builds the Dockerfile; IMAGE names it, BASE is another base image, and
#                            ENGINE is docker, podman or buildah
# make check-image           as root: builds it with buildah on a base from Debian's packages, so
#                            with no daemon and no registry, and tests it and deploy/ci
# make check-workflow        lints the GitHub workflow

IMAGE ?= voxshot

.PHONY: image check-image check-workflow

image:
	deploy/build-image $(IMAGE) $(BASE)

check-image: all
	@deploy/install-packages $(TEST_PACKAGES) buildah mmdebstrap iproute2
	$(MAKE) check-end-to-end ONLY=in_the_image PYTEST_ADDOPTS='-o python_files=in_the_image.py'

check-workflow: build/tools/actionlint/bin/actionlint
	@deploy/install-packages shellcheck
	$< deploy/ci/github.yml

build/tools/actionlint/bin/actionlint:
	micromamba create -q -y -p $(abspath build/tools/actionlint) -c conda-forge actionlint
