"""Converting a published safetensors model to quantised GGUF, without torch."""

import base64
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy the bfloat16 in which weights are published)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from lime_desktop.core.errors import LimeError

Json = dict[str, Any]
Tensor = NDArray[np.float32]

_Q8 = gguf.GGMLQuantizationType.Q8_0
_KEPT_EXACT = ("position_embd.weight", "token_types.weight")


def convert(recipe: str, folder: Path, target: Path, quantisation: str) -> None:
    def read(name: str) -> Json:
        content: Json = json.loads((folder / f"{name}.json").read_bytes())
        return content

    config = read("config")
    architecture, describe = _RECIPES[recipe]
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    describe(writer, config, read)
    _add_tensors(writer, folder / "model.safetensors", architecture, config, quantisation)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
    except OSError as error:  # numpy reports a short write without its errno.
        target.unlink(missing_ok=True)
        raise LimeError("disk_full", path=folder) from error


def _add_tensors(
    writer: gguf.GGUFWriter,
    weights: Path,
    architecture: gguf.MODEL_ARCH,
    config: Json,
    quantisation: str,
) -> None:
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    with safe_open(weights, framework="numpy") as file:
        for published in file.keys():  # noqa: SIM118  (not a mapping)
            if "pooler" in published or "position_ids" in published:
                continue
            name = names.get_name(published, try_suffixes=(".weight", ".bias"))
            assert name, published
            tensor = file.get_tensor(published).astype(np.float32, copy=False)
            if published.endswith("q_proj.weight"):
                tensor = _rotary_layout(tensor, config["num_attention_heads"])
            elif published.endswith("k_proj.weight"):
                tensor = _rotary_layout(tensor, config["num_key_value_heads"])
            if tensor.ndim == 2 and name not in _KEPT_EXACT:
                # The word vectors are also the output layer, where rounding costs the most.
                form = (
                    _Q8 if name == "token_embd.weight" else gguf.GGMLQuantizationType[quantisation]
                )
                writer.add_tensor(name, gguf.quantize(tensor, form), raw_dtype=form)
            else:
                writer.add_tensor(name, tensor)


def _rotary_layout(matrix: Tensor, heads: int) -> Tensor:
    """llama.cpp rotates neighbouring rows, so interleave the two halves of each head."""
    return matrix.reshape(heads, 2, -1, matrix.shape[1]).swapaxes(1, 2).reshape(matrix.shape)


def _describe_bert(writer: gguf.GGUFWriter, config: Json, read: Callable[[str], Json]) -> None:
    tokenizer = read("tokenizer")
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_token_type_count(config["type_vocab_size"])

    pieces = tokenizer["model"]["vocab"]
    padding = [(f"[PAD{number}]", -1e4) for number in range(len(pieces), config["vocab_size"])]
    types = [gguf.TokenType.NORMAL] * len(pieces) + [gguf.TokenType.UNUSED] * len(padding)
    types[:4] = [gguf.TokenType.CONTROL] * 3 + [gguf.TokenType.UNKNOWN]
    writer.add_tokenizer_model("t5")
    writer.add_tokenizer_pre("default")
    writer.add_token_list([piece for piece, _ in pieces + padding])
    writer.add_token_scores([float(score) for _, score in pieces + padding])
    writer.add_token_types(types)
    writer.add_precompiled_charsmap(
        base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"])
    )
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_bos_token_id(0)
    writer.add_pad_token_id(1)
    writer.add_eos_token_id(2)
    writer.add_sep_token_id(2)
    writer.add_unk_token_id(3)
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)


def _describe_llama(writer: gguf.GGUFWriter, config: Json, read: Callable[[str], Json]) -> None:
    tokenizer = read("tokenizer")
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])

    numbers: dict[str, int] = tokenizer["model"]["vocab"]
    pieces = sorted(numbers, key=numbers.__getitem__)
    control = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(pieces)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if piece in control else gguf.TokenType.NORMAL for piece in pieces]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(read("tokenizer_config")["chat_template"])


_RECIPES = {
    "bert": (gguf.MODEL_ARCH.BERT, _describe_bert),
    "llama": (gguf.MODEL_ARCH.LLAMA, _describe_llama),
}
