# The request's schemas are held against the program.
TEST_PACKAGES += python3-yaml python3-jsonschema
