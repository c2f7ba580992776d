#!/usr/bin/env bash
# Runs the Go tests with the race detector, then the Python clients against bin/assay. Beside them
# stand Chromium and an Ollama of their own that holds the smallest model.
# Tests of what cannot be had are skipped, except in CI, where that is a failure.
set -euo pipefail
# shellcheck source=scripts/ollama.sh
source "$(dirname "$0")/ollama.sh"
# shellcheck source=scripts/browser.sh
source "$(dirname "$0")/browser.sh"

model=HuggingFaceTB/SmolLM2-135M-Instruct
export OLLAMA_HOST="127.0.0.1:$((20000 + RANDOM % 10000))" OLLAMA_MODELS="$tools/test-models"
trap '[ -z "${ollama_pid:-}" ] || kill "$ollama_pid" 2>/dev/null || true' EXIT

skipped=
skip() {
  skipped+="Skipped the tests that need $1"$'\n'
  [ "${CI:-}" != true ] || { say "CI must run the tests that need $1"; exit 1; }
}

if [ "${MODEL:-}" != none ] && install_ollama && start_ollama "$tools/test-ollama.log" && get_model "$model"; then
  export ASSAY_TEST_MODEL && ASSAY_TEST_MODEL=$(name_of "$model")
else
  skip "a real model: MODEL=none was given, or none could be had (see above)."
fi

if browser=$(find_browser || { install_browser && find_browser; }) && npm ci --prefix server/internal/page --ignore-scripts --silent; then
  export ASSAY_TEST_BROWSER="$browser"
else
  skip "a browser: install Chromium or Chrome, and npm for axe-core."
fi

go test -race -timeout 20m "$@" ./...
PYTHONPATH=scripts/python:scripts "$tools/clients/bin/pytest" --verbose -rs -p no:cacheprovider scripts/python/tests
printf '%s' "$skipped" >&2
