PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test setup scans lint pins messages

run: setup
	@exec $(BIN)/python manage.py serve

test: .venv/dev-installed
	$(BIN)/python -m pytest --numprocesses=2 --dist=loadgroup --no-loadscope-reorder

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed

# Text recognition, for scanned PDFs and pictures.
scans: .venv/installed
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt rapidocr

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "BroncoBot needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	@touch $@

.venv/dev-installed: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@

# After a change to a sentence that students see, or to its translation. Needs gettext.
messages: setup
	$(BIN)/python manage.py makemessages --locale es --no-location --no-obsolete --extension html,py
	msgfmt --check-format --output-file broncobot/locale/es/LC_MESSAGES/django.mo broncobot/locale/es/LC_MESSAGES/django.po

# After a change to the dependencies in pyproject.toml. Needs uv.
PIN := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(PIN) --output-file requirements.txt
	$(PIN) --all-extras --constraint requirements.txt --output-file requirements-dev.txt
