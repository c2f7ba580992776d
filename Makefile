# MODEL is a name for `ollama pull`, a Hugging Face name, a folder of weights, or none.
MODEL ?=
LINTER := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
PAGE := server/internal/page

.PHONY: build demo model test test-all lint bench soak fuzz dist

build:
	go build -buildvcs=auto -o bin/assay ./server/cmd/assay

demo: build
	@bin/assay demo --mode chat
	@echo
	@[ "$(MODEL)" != none ] && name=$$(scripts/model.sh "$(MODEL)") || name=none; \
	bin/assay demo --mode agent --model "$$name"

model:
	@name=$$(scripts/model.sh "$(MODEL)") && echo "Ready. Next: export ASSAY_MODEL=$$name"

test: build .tools/clients
	@scripts/test.sh common $(TESTFLAGS)

test-all: test
	@MODEL="$(MODEL)" scripts/test.sh rest $(TESTFLAGS)

# SPIDER is the folder of Spider's dev.json, databases and predictions.
bench: build .tools/peers
	@scripts/with_postgres.sh go run ./scripts/bench -python .tools/peers/bin/python -spider "$(SPIDER)"

soak: build
	@python3 -m scripts.measure soak

FUZZTIME ?= 1m
fuzz:
	@git grep -E -o '^func Fuzz\w+' -- '*_test.go' | while IFS=': ' read -r file _ name; do \
		go test "./$$(dirname "$$file")" -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s || exit; done

dist:
	@scripts/dist.sh

lint: .tools/golangci-lint .tools/linters
	.tools/golangci-lint run
	cd $(PAGE) && npm ci --ignore-scripts --silent && npx eslint . && npx tsc
	.tools/linters/bin/ruff check --no-cache scripts
	.tools/linters/bin/mypy --strict --ignore-missing-imports --cache-dir .tools/mypy --exclude /tests/ scripts

.tools/golangci-lint:
	GOBIN="$(CURDIR)/.tools" go install $(LINTER)

.tools/linters: scripts/requirements-lint.txt
.tools/peers: scripts/bench/requirements.txt
.tools/clients: scripts/python/requirements.txt
.tools/converter: scripts/requirements-convert.txt
.tools/linters .tools/peers .tools/clients .tools/converter:
	python3 -m venv $@
	$@/bin/pip install --quiet --requirement $<
	touch $@
