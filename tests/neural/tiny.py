"""An encoder small enough to train in a test, and the example corpus to train it on."""

import os
from dataclasses import replace

import pytest

from scd_core.formats import read_documents
from scd_core.ui.site import ASSETS


def example():
    """Without the poems."""
    documents = read_documents([ASSETS / "examples" / "tamil.jsonl"])
    return [replace(document, base=None) for document in documents]


def build_encoder(folder, kind="xlm-roberta"):
    """Skips the test if the extra is not installed."""
    # More threads only slow so small a network, here and in the processes that tests start.
    os.environ["OMP_NUM_THREADS"] = "1"
    transformers = pytest.importorskip("transformers")
    torch = pytest.importorskip("torch")
    torch.set_num_threads(1)
    from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    texts = [document.text for document in example()] + ["что это the quick brown fox"] * 9
    special = ["<s>", "<pad>", "</s>", "<unk>"]
    trainer = trainers.BpeTrainer(vocab_size=400, special_tokens=special, show_progress=False)
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=16,
        intermediate_size=32,
        num_attention_heads=2,
        num_hidden_layers=8,
        max_position_embeddings=130,
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder
