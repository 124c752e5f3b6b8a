# make install PREFIX=/usr/local DESTDIR=    the program, and all that deploy/package derives or holds
# make uninstall                             takes the same PREFIX and DESTDIR
# make deb                                   build/voxshot_VERSION_ARCH.deb
# make check-deb                             installs that into a minimal Debian, and uses it there

PREFIX ?= /usr/local
# Debian's zsh looks in vendor-completions below /usr, and every zsh in site-functions elsewhere.
ZSH_COMPLETIONS ?= share/zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)

DERIVED := $(BUILD)/deploy/package
DERIVE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard deploy/package/*.c))
DERIVED_FILES := $(addprefix $(DERIVED)/voxshot.,1 bash zsh fish)
THUMBNAILER := share/thumbnailers/voxshot.thumbnailer
# Each is FILE:PLACE, with its place below PREFIX.
INSTALLED_DATA := $(DERIVED)/voxshot.1:share/man/man1/voxshot.1 \
	$(DERIVED)/voxshot.bash:share/bash-completion/completions/voxshot \
	$(DERIVED)/voxshot.zsh:$(ZSH_COMPLETIONS)/_voxshot \
	$(DERIVED)/voxshot.fish:share/fish/vendor_completions.d/voxshot.fish \
	deploy/package/voxshot.xml:share/mime/packages/voxshot.xml \
	$(foreach file,$(wildcard scenes/*.json scenes/features/*.json),$(file):share/voxshot/$(file)) \
	$(foreach file,$(wildcard deploy/luanti/*/*),$(file):$(file:deploy/%=share/voxshot/%)) \
	$(foreach file,$(wildcard README.md CHANGELOG.md LICENSE api/*.yaml api/*.json docs/*.md docs/*/*.md docs/pictures/*.*g \
		docs/recipes/*.*),$(file):share/doc/voxshot/$(file))
INSTALLED := bin/voxshot $(THUMBNAILER) \
	$(foreach pair,$(INSTALLED_DATA),$(lastword $(subst :, ,$(pair))))

TARGET = $(DESTDIR)$(PREFIX)
# A package leaves this to its system's triggers.
UPDATE_MIME = $(if $(DESTDIR),,if command -v update-mime-database >/dev/null && \
	[ -d "$(TARGET)/share/mime" ]; then update-mime-database "$(TARGET)/share/mime"; fi)

TEST_PACKAGES += dpkg-dev man-db shared-mime-info libglib2.0-bin zsh fish

.PHONY: install uninstall deb check-deb

install: all $(DERIVED_FILES)
	@install -D -m 755 $(BUILD)/voxshot "$(TARGET)/bin/voxshot"
	@for pair in $(INSTALLED_DATA); do \
		install -D -m 644 "$${pair%:*}" "$(TARGET)/$${pair#*:}" || exit; done
	@deploy/package/thumbnailer "$(PREFIX)/bin/voxshot" | \
		install -D -m 644 /dev/stdin "$(TARGET)/$(THUMBNAILER)"
	@$(UPDATE_MIME)
	@$(if $(DESTDIR),,echo "Installed $(PREFIX)/bin/voxshot. Try: man voxshot")

uninstall:
	@for place in $(INSTALLED); do rm -f "$(TARGET)/$$place"; done
	@for own in "$(TARGET)/share/voxshot" "$(TARGET)/share/doc/voxshot"; do \
		[ ! -d "$$own" ] || find "$$own" -type d -empty -delete; done
	@$(UPDATE_MIME)

deb:
	@deploy/install-packages $(BUILD_PACKAGES) dpkg-dev
	@rm -rf $(BUILD)/deb $(BUILD)/voxshot_*.deb
	@$(MAKE) $(ALL_CPUS) install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/voxshot
	@deploy/package/make-deb $(BUILD)/deb

check-deb: deb
	@deploy/install-packages mmdebstrap
	mmdebstrap --quiet --variant=apt --include=$(abspath $(BUILD))/$$(cd $(BUILD) && ls voxshot_*.deb) \
		--hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount \
		--customize-hook='chroot "$$1" bash <tests/use-installed' \
		$$(. /etc/os-release && echo $$VERSION_CODENAME) /dev/null

$(DERIVED)/derive: $(DERIVE_OBJECTS) $(BUILD)/libvoxshot.a
	$(call brief,link)$(LINK) -o $@ $^ $(LDLIBS)

$(DERIVED_FILES): $(DERIVED)/voxshot.%: $(DERIVED)/derive
	$(call brief,derive)$< $* >$@

-include $(DERIVE_OBJECTS:.o=.d)
