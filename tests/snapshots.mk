# Baselines must pass after an optimiser has rewritten them.
TEST_PACKAGES += optipng
