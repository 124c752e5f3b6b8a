$(BUILD)/server/jobs/snapshot/report_page.o: $(wildcard server/jobs/snapshot/page/*)
