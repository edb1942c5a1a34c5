# Included by the Makefile. See docs/packaging.md.
.PHONY: installers installer-windows installer-linux installer-macos test-installers test-frozen

BUILDER := build/packaging/venv
BUILD := $(BUILDER)/bin/python packaging/build.py
NEED := @tools/system-packages.sh
TRIALS := $(patsubst %,tests/packaging/check_%.py,windows linux old_computers)
CHECK = $(PYTHON) -m pytest --timeout=1200 -v

$(BUILDER)/ready: packaging/requirements.txt packaging/tools.txt | setup
	$(PYTHON) -m venv --clear $(BUILDER)
	$(BUILDER)/bin/python -m pip install --quiet --no-compile --no-deps --only-binary :all: \
		-r packaging/requirements.txt
	$(BUILDER)/bin/python -m pip install --quiet --no-compile -r packaging/tools.txt
	touch $@

installers: $(BUILDER)/ready
	$(NEED) linux
	$(NEED) windows
	$(BUILD) windows linux

installer-windows: $(BUILDER)/ready
	$(NEED) windows
	$(BUILD) windows

installer-linux: $(BUILDER)/ready
	$(NEED) linux
	$(BUILD) linux

installer-macos: $(BUILDER)/ready
	$(BUILD) macos

test-installers: setup installers
	$(NEED) trials
	$(BUILD) wine-kit released old-glibc
	$(CHECK) -n 2 --dist loadfile $(TRIALS) $(ARGS)

test-frozen: setup $(BUILDER)/ready
	$(NEED) freeze
	$(BUILD) frozen workflows
	$(CHECK) tests/packaging/check_frozen.py
