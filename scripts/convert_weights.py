#!/usr/bin/env python3
"""Turn a folder of published weights into model.gguf and a Modelfile, which every version of Ollama imports.

Ollama's own converter lacks Granite and gives SmolLM2 a wrong token splitter, and newer ones no longer make 8 bits.
This one takes those two families, and exits with 3 for any other.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import gguf
import ml_dtypes  # noqa: F401 (it teaches numpy the weights' bfloat16)
import numpy
import safetensors

Json = dict[str, Any]
Weights: TypeAlias = numpy.ndarray[Any, Any]

UNKNOWN_FAMILY = 3
TYPES = {
    4: (gguf.GGMLQuantizationType.Q4_0, gguf.LlamaFileType.MOSTLY_Q4_0),
    8: (gguf.GGMLQuantizationType.Q8_0, gguf.LlamaFileType.MOSTLY_Q8_0),
    16: (gguf.GGMLQuantizationType.F16, gguf.LlamaFileType.MOSTLY_F16),
}


class Family(NamedTuple):
    architecture: gguf.MODEL_ARCH
    splitter: str  # llama.cpp's name for how text is split before it is tokenized
    opening: str  # of a turn, with ROLE for the speaker
    closing: str


FAMILIES = {
    "GraniteForCausalLM": Family(gguf.MODEL_ARCH.GRANITE, "refact", "<|start_of_role|>ROLE<|end_of_role|>", "<|end_of_text|>"),
    "LlamaForCausalLM": Family(gguf.MODEL_ARCH.LLAMA, "smollm", "<|im_start|>ROLE\n", "<|im_end|>"),
}


def family_of(config: Json, tokenizer: Json) -> Family | None:
    """Other models share these architectures, but have other turns or split their text by a rule of their own."""
    family = FAMILIES.get(config["architectures"][0])
    if family is None or "Regex" in json.dumps(tokenizer["pre_tokenizer"]):
        return None
    has_turns = any(token["content"] == family.closing for token in tokenizer["added_tokens"])
    return family if has_turns else None


def add_shape(writer: gguf.GGUFWriter, config: Json) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    if "attention_multiplier" in config:
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def add_tokens(writer: gguf.GGUFWriter, config: Json, tokenizer: Json, family: Family) -> None:
    tokens = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = (added["content"], gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED)
    listed = [tokens.get(number, (f"[PAD{number}]", gguf.TokenType.UNUSED)) for number in range(config["vocab_size"])]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(family.splitter)
    writer.add_token_list([text for text, _ in listed])
    writer.add_token_types([kind for _, kind in listed])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def interleave(weights: Weights, heads: int) -> Weights:
    """Published weights rotate each head's first half against its second. llama.cpp rotates neighbouring rows."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.transpose(0, 2, 1, 3).reshape(weights.shape)


def add_tensors(writer: gguf.GGUFWriter, folder: Path, config: Json, family: Family, bits: int) -> None:
    names = gguf.get_tensor_name_map(family.architecture, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for shard in sorted(folder.glob("*.safetensors")):
        with safetensors.safe_open(shard, framework="numpy") as file:
            for name in file.keys():  # noqa: SIM118 (it is no dict)
                weights = file.get_tensor(name).astype(numpy.float32)
                part = name.split(".")[-2]
                if part in heads:
                    weights = interleave(weights, heads[part])
                # The table of tokens also gives the odds of the next one, so it keeps at least 8 bits.
                kind, _ = TYPES[max(bits, 8) if part == "embed_tokens" else bits]
                if weights.ndim == 1:
                    kind = gguf.GGMLQuantizationType.F32
                new_name = names.get_name(name, try_suffixes=[".weight"]) or sys.exit(f"{shard} has an unknown tensor: {name}")
                writer.add_tensor(new_name, gguf.quantize(weights, kind), raw_dtype=kind)


def modelfile(family: Family) -> str:
    turn = family.opening.replace("ROLE", "{{ .Role }}") + "{{ .Content }}" + family.closing + "\n"
    template = "{{ range .Messages }}" + turn + "{{ end }}" + family.opening.replace("ROLE", "assistant")
    return f'FROM ./model.gguf\nTEMPLATE """{template}"""\nPARAMETER stop {family.closing}\n'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--bits", type=int, choices=TYPES, default=8)
    options = parser.parse_args()
    config = json.loads((options.weights / "config.json").read_bytes())
    tokenizer = json.loads((options.weights / "tokenizer.json").read_bytes())
    family = family_of(config, tokenizer)
    if family is None:
        sys.exit(UNKNOWN_FAMILY)
    options.output.mkdir(parents=True, exist_ok=True)
    writer = gguf.GGUFWriter(options.output / "model.gguf", gguf.MODEL_ARCH_NAMES[family.architecture])
    writer.add_file_type(TYPES[options.bits][1])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    add_shape(writer, config)
    add_tokens(writer, config, tokenizer, family)
    add_tensors(writer, options.weights, config, family, options.bits)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    (options.output / "Modelfile").write_text(modelfile(family))


if __name__ == "__main__":
    main()
