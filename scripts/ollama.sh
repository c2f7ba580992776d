# shellcheck shell=bash
# Functions that find or install Ollama, start it and give it a model. Sourced by model.sh and test.sh.

tools="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/.tools"
PATH="$PATH:$tools/ollama/bin"

say() { printf '%s\n' "$*" >&2; }

# install_from_conda_forge PACKAGE: puts its build for the CPU into .tools/PACKAGE.
install_from_conda_forge() {
  local manager
  for manager in micromamba mamba conda; do
    if command -v "$manager" >/dev/null; then
      say "Installing $1 from conda-forge into .tools/$1"
      "$manager" create --yes --quiet --prefix "$tools/$1" --override-channels --channel conda-forge "$1=*=cpu*" >&2 && return
    fi
  done
  return 1
}

install_ollama() {
  if command -v ollama >/dev/null || install_from_conda_forge ollama; then
    return
  fi
  say "Ollama is not installed, and conda-forge could not supply it. Install it from https://ollama.com/download"
  return 1
}

ollama_answers() { ollama list >/dev/null 2>&1; }

# start_ollama LOG: starts a server at OLLAMA_HOST and sets ollama_pid.
start_ollama() {
  mkdir -p "$(dirname "$1")"
  OLLAMA_NO_CLOUD=1 nohup ollama serve >"$1" 2>&1 </dev/null &
  ollama_pid=$!
  for _ in $(seq 150); do
    kill -0 "$ollama_pid" 2>/dev/null || break
    ollama_answers && return
    sleep 0.2
  done
  say "Ollama did not start: $(tail -n 1 "$1")"
  return 1
}

# The name that Ollama knows a model by. A folder or a Hugging Face name gives its last part.
name_of() { basename "$1" | tr 'A-Z ' 'a-z-'; }

has_model() { ollama show "$(name_of "$1")" >/dev/null 2>&1; }

# get_model MODEL: a folder of weights, a Hugging Face name (owner/name), or a name for `ollama pull`.
get_model() {
  if has_model "$1"; then
    return
  elif [ -d "$1" ]; then
    import_weights "$1"
  elif [[ "$1" == */* ]]; then
    local folder="$tools/weights/$1"
    download_weights "$1" "$folder" && import_weights "$folder" && rm -r "$folder"
  else
    say "Pulling $1"
    ollama pull "$1" >&2
  fi
}

download_weights() {
  local base="${HF_ENDPOINT:-https://huggingface.co}/$1/resolve/main" file shards=model.safetensors
  fetch() { curl --fail --silent --location --connect-timeout 20 --retry 2 --create-dirs --output "$2/$1" "$base/$1"; }
  fetch config.json "$2" || { say "Hugging Face does not serve $1 here"; return 1; }
  say "Downloading $1 from Hugging Face"
  for file in generation_config.json special_tokens_map.json; do
    fetch "$file" "$2" || true # not every model has them
  done
  if fetch model.safetensors.index.json "$2"; then
    shards=$(grep -o 'model-[0-9a-z-]*\.safetensors' "$2/model.safetensors.index.json" | sort -u)
  fi
  for file in tokenizer.json tokenizer_config.json $shards; do
    fetch "$file" "$2" || { say "Could not download $file of $1"; return 1; }
  done
}

# import_weights FOLDER: by the folder's own Modelfile, else by convert_weights.py, else by Ollama's converter.
import_weights() {
  local folder built status=0
  folder=$(cd "$1" && pwd -P) # Ollama refuses a path through a symbolic link
  say "Importing $(name_of "$1") into Ollama"
  if [ -f "$folder/Modelfile" ]; then
    ollama create "$(name_of "$1")" --file "$folder/Modelfile" >&2
    return
  fi
  mkdir -p "$tools"
  built=$(mktemp -d "$tools/import.XXXXXX")
  if convert_weights "$folder" "$built" || describe_chatml "$folder" >"$built/Modelfile"; then
    ollama create "$(name_of "$1")" --file "$built/Modelfile" >"$built/log" 2>&1 || { status=1; tail -n 1 "$built/log" >&2; }
  else
    status=1
  fi
  rm -r "$built"
  return "$status"
}

convert_weights() {
  make --silent --directory "$tools/.." .tools/converter >&2 &&
    "$tools/converter/bin/python" "$tools/../scripts/convert_weights.py" "$1" "$2"
}

# Ollama does not read the chat template that comes with safetensors, so this writes the commonest.
describe_chatml() {
  if ! grep -q '<|im_start|>' "$1/tokenizer_config.json"; then
    say "$1 could not be converted, and does not use the ChatML template: put a Modelfile with its TEMPLATE beside the weights"
    return 1
  fi
  cat <<MODELFILE
FROM "$1"
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
MODELFILE
}
