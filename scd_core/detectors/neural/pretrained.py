"""Opening a pretrained encoder, cut down to the layers and pieces that will be used."""

from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer

from scd_core.arrays import Ints
from scd_core.errors import UraiError

_KINDS = ("bert", "roberta", "xlm-roberta")
# Other settings can name code to fetch, so a model file is never asked for them.
_SHAPE = (
    "hidden_act hidden_size intermediate_size layer_norm_eps max_position_embeddings "
    "num_attention_heads num_hidden_layers pad_token_id type_vocab_size vocab_size"
).split()
# Dropping attention weights rules out torch's fused attention, which is much the faster.
_ATTENTION: dict[str, Any] = {"attention_probs_dropout_prob": 0.0, "attn_implementation": "sdpa"}


def open_encoder(folder: Path, layers: int) -> tuple[Any, Tokenizer]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        _check_kind(config.model_type)
        encoder, report = transformers.AutoModel.from_pretrained(
            folder,
            num_hidden_layers=min(layers, config.num_hidden_layers),
            add_pooling_layer=False,
            dtype=torch.float32,
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
            **_ATTENTION,
        )
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # The tokenizers library raises nothing more particular.
        cause = str(error).strip().partition("\n")[0]
        raise UraiError(f"{folder}: the encoder cannot be read: {cause}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    fits = tokenizer.get_vocab_size() <= config.vocab_size and len(tokenizer.encode("")) == 2
    if report["missing_keys"] or not fits:
        raise UraiError(f"{folder}: the files there are not those of one encoder.")
    return encoder, tokenizer


def keep_pieces(encoder: Any, kept: Ints) -> None:
    """A row of zeros comes first, for all the other pieces."""
    table = encoder.embeddings.word_embeddings.weight.detach()[torch.from_numpy(kept)]
    table = torch.cat([torch.zeros_like(table[:1]), table])
    encoder.embeddings.word_embeddings = torch.nn.Embedding(*table.shape, _weight=table)
    encoder.config.vocab_size = len(table)


def shape_of(encoder: Any) -> dict[str, Any]:
    return {name: getattr(encoder.config, name) for name in ("model_type", *_SHAPE)}


def blank_encoder(shape: dict[str, Any]) -> Any:
    _check_kind(shape["model_type"])
    settings = {name: shape[name] for name in _SHAPE}
    config = transformers.AutoConfig.for_model(shape["model_type"], **settings)
    return transformers.AutoModel.from_config(config, attn_implementation="sdpa")


def _check_kind(kind: str) -> None:
    if kind not in _KINDS:
        raise ValueError(f"it is of the kind {kind}, and Urai can use {', '.join(_KINDS)}.")
