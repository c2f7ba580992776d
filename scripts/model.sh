#!/usr/bin/env bash
# Leaves Ollama running with a model, and prints that model's name.
# usage: model.sh [MODEL]   a name for `ollama pull`, a Hugging Face name, or a folder of weights
set -euo pipefail
# shellcheck source=scripts/ollama.sh
source "$(dirname "$0")/ollama.sh"

# The same model from two sources, then a smaller one.
candidates=(granite3.3:2b ibm-granite/granite-3.3-2b-instruct HuggingFaceTB/SmolLM2-135M-Instruct)
if [ -n "${1:-}" ]; then
  candidates=("$1")
fi

install_ollama
if ! ollama_answers; then
  start_ollama "$tools/ollama.log"
  say "Started Ollama; stop it with: kill $ollama_pid"
fi

for try in has_model get_model; do
  for model in "${candidates[@]}"; do
    if "$try" "$model"; then
      name_of "$model"
      exit
    fi
  done
done
say "No model could be had. Put one's weights in a folder and run: make model MODEL=FOLDER"
exit 1
