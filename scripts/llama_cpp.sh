# shellcheck shell=bash
# Functions that find or install llama.cpp's server and start it. Sourced by test.sh, after ollama.sh.

PATH="$PATH:${tools:?}/llama.cpp/bin"

install_llama_cpp() {
  command -v llama-server >/dev/null || install_from_conda_forge llama.cpp
}

# start_llama_cpp MODEL LOG: serves the weights that Ollama holds for a ChatML model, and sets llama_cpp_pid and llama_cpp_url.
start_llama_cpp() {
  local weights port=$((10000 + RANDOM % 10000))
  weights=$(ollama show "$1" --modelfile | sed -n 's/^FROM //p')
  llama-server --model "$weights" --alias "$1" --chat-template chatml --ctx-size 4096 --parallel 1 \
    --host 127.0.0.1 --port "$port" >"$2" 2>&1 </dev/null &
  llama_cpp_pid=$!
  llama_cpp_url="http://127.0.0.1:$port/v1"
  for _ in $(seq 300); do
    kill -0 "$llama_cpp_pid" 2>/dev/null || break
    curl --fail --silent --noproxy '*' --output /dev/null "$llama_cpp_url/health" && return
    sleep 0.2
  done
  say "llama.cpp's server did not start: $(tail -n 1 "$2")"
  return 1
}
