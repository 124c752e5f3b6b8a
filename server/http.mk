$(BUILD)/server/http/about.o: api/openapi.yaml
