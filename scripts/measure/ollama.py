"""The model by itself, as a baseline."""

import json
import os
import urllib.request


def ask(model: str, user: str, most_tokens: int, system: str = "") -> str:
    """Asks the Ollama at OLLAMA_HOST, with the settings that assay uses."""
    host = os.environ.get("OLLAMA_HOST", "127.0.0.1:11434")
    address = host if "://" in host else f"http://{host}"
    body = {
        "model": model,
        "stream": False,
        "think": False,
        "messages": [{"role": role, "content": text} for role, text in (("system", system), ("user", user)) if text],
        "options": {"temperature": 0, "seed": 1, "repeat_penalty": 1, "num_ctx": 8192, "num_predict": most_tokens},
    }
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"{address}/api/chat", json.dumps(body).encode(), timeout=600) as response:
        return str(json.load(response)["message"]["content"])
