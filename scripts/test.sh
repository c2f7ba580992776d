#!/usr/bin/env bash
# usage: test.sh common|rest [flags for go test]
# common, which is make test, runs all but the tests of the real model and of the manual's commands. rest runs those.
# Tests of what cannot be had are skipped, except in CI, where that is a failure.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/ollama.sh
source scripts/ollama.sh
# shellcheck source=scripts/llama_cpp.sh
source scripts/llama_cpp.sh
# shellcheck source=scripts/browser.sh
source scripts/browser.sh
# shellcheck source=scripts/postgres.sh
source scripts/postgres.sh

# The tests bring their own model servers, and must not reach the one that you work with.
unset ASSAY_MODEL_URL ASSAY_MODEL_KEY

# The race detector makes a test several times as slow, so only packages whose goroutines share memory get it.
concurrent='/(benchmarks|engine/export|engine/internal/sandbox|engine/internal/worker|server/internal/(api|service))$'

# The tests of the rest are known by their names.
rest_in_go=RealModel
rest_in_python='real_model or test_commands'

# Each test binary links all of DuckDB, which takes half as long without symbols and with gold.
linking='-ldflags=-s -w'
if command -v ld.gold >/dev/null; then linking+=' -extldflags=-fuse-ld=gold'; fi

skipped=
skip() {
  skipped+="Skipped the tests that need $1"$'\n'
  [ "${CI:-}" != true ] || { say "CI must run the tests that need $1"; exit 1; }
}

pytest() {
  PYTHONPATH=scripts/python:scripts "$tools/clients/bin/pytest" --verbose -rs -p no:cacheprovider scripts/python/tests "$@"
}

# shellcheck disable=SC2046 # each package is a word
go_tests() {
  local packages status=0 flags=("$linking" -timeout 20m -skip "$rest_in_go" "$@")
  packages=$(go list ./...) || return
  go test "${flags[@]}" $(grep -Ev "$concurrent" <<<"$packages") || status=1
  # Each worker is the test binary run again, and would sleep for a second as it exits.
  GORACE=atexit_sleep_ms=0 go test -race "${flags[@]}" $(grep -E "$concurrent" <<<"$packages") || status=1
  return "$status"
}

use_browser() {
  local browser
  if browser=$(find_browser || { install_browser && find_browser; }) && install_axe; then
    export ASSAY_TEST_BROWSER="$browser"
  else
    skip "a browser: install Chromium or Chrome, and npm for axe-core."
  fi
}

common() {
  local python_log status=0
  use_browser
  trap stop_postgres EXIT
  start_postgres || skip "PostgreSQL: install its server, or micromamba."
  # Nothing can listen on port 0, so a test of the real model that is named otherwise fails here, and is not skipped for ever.
  export OLLAMA_HOST=127.0.0.1:0 ASSAY_TEST_MODEL=name-this-test-RealModel
  python_log=$(mktemp)
  # The pipe carries nothing. It runs both side by side, and unlike & lets Ctrl-C stop both.
  pytest -k "not ($rest_in_python)" >"$python_log" 2>&1 | go_tests "$@" || status=1
  cat "$python_log"
  rm "$python_log"
  return "$status"
}

# rest starts an Ollama of its own that holds the smallest model, and llama.cpp's server on the same weights.
rest() {
  local model=HuggingFaceTB/SmolLM2-135M-Instruct packages
  export OLLAMA_HOST="127.0.0.1:$((20000 + RANDOM % 10000))" OLLAMA_MODELS="$tools/test-models"
  trap 'kill ${ollama_pid:-} ${llama_cpp_pid:-} 2>/dev/null || true' EXIT
  if [ "${MODEL:-}" != none ] && install_ollama && start_ollama "$tools/test-ollama.log" && get_model "$model"; then
    export ASSAY_TEST_MODEL && ASSAY_TEST_MODEL=$(name_of "$model")
    if install_llama_cpp && start_llama_cpp "$ASSAY_TEST_MODEL" "$tools/test-llama.cpp.log"; then
      export ASSAY_TEST_MODEL_URL="$llama_cpp_url"
    else
      skip "llama.cpp: install its llama-server, or micromamba."
    fi
    use_browser
    # Only the packages that have such a test, as each takes seconds to link.
    packages=$(grep -rlE --include='*_test.go' "^func Test\w*$rest_in_go" ./*/ | xargs -n 1 dirname | sort -u)
    # shellcheck disable=SC2086 # each package is a word
    go test "$linking" -timeout 20m -run "$rest_in_go" "$@" $packages
  else
    skip "a real model: MODEL=none was given, or none could be had (see above)."
  fi
  pytest -k "$rest_in_python"
}

case "${1:-}" in
  common | rest) "$@" ;;
  *) say "usage: $0 common|rest [flags for go test]"; exit 2 ;;
esac
printf '%s' "$skipped" >&2
