# Checks of the service that need other people's programs.
#   make check-deploy     the files in deploy/ and the metrics, and two replicas behind HAProxy
#   make check-openapi    lints api/openapi.yaml

TOOLS := $(abspath build/tools)
REDOCLY := @redocly/cli@2.77.0

.PHONY: check-deploy check-openapi

check-deploy: all $(TOOLS)/cluster/bin/kubectl $(TOOLS)/prometheus/usr/bin/promtool
	@deploy/install-packages $(TEST_PACKAGES) haproxy systemd
	$(TOOLS)/cluster/bin/docker-compose -f deploy/compose.yaml config --quiet
	$(TOOLS)/cluster/bin/kubectl kustomize deploy/kubernetes >/dev/null
	for unit in voxshot.service voxshot-map.service; do \
		sed 's|^ExecStart=|&$(abspath $(BUILD))/|' deploy/$$unit >$(BUILD)/$$unit && \
		systemd-analyze verify --recursive-errors=no $(BUILD)/$$unit || exit; \
	done
	PATH="$(TOOLS)/prometheus/usr/bin:$$PATH:/usr/sbin" \
		PYTEST_ADDOPTS='-o python_files=with_other_programs.py' $(MAKE) check-end-to-end

check-openapi:
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
		npx --yes $(REDOCLY) lint --extends=recommended-strict api/openapi.yaml

$(TOOLS)/cluster/bin/kubectl:
	micromamba create -q -y -p $(TOOLS)/cluster -c conda-forge kubernetes-client docker-compose

# Unpacked, not installed: the package would start a server.
$(TOOLS)/prometheus/usr/bin/promtool:
	mkdir -p $(TOOLS)/prometheus
	cd $(TOOLS)/prometheus && apt-get download -qq $$(apt-cache --names-only search \
		'^(prometheus|promtool)$$' | cut -d' ' -f1) && for file in *.deb; do dpkg-deb -x $$file .; done
