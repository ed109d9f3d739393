"""The peer of the thorough model: token classification as the Transformers manual teaches it."""

import random

import numpy as np
import torch
import transformers

from scd_core.text.tokens import words

BATCH, RATE, IGNORED = 8, 5e-5, -100


class PlainFineTuning:
    """Every weight is trained, on shuffled batches; a word is labelled at its first piece."""

    def __init__(self, encoder):
        torch.manual_seed(0)
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
        self.model = transformers.AutoModelForTokenClassification.from_pretrained(encoder)

    def epochs(self, documents, count):
        """Train, and yield after each epoch."""
        examples = [example for document in documents for example in self._examples(document)]
        collate = transformers.DataCollatorForTokenClassification(self.tokenizer)
        steps = count * -(-len(examples) // BATCH)
        optimiser = torch.optim.AdamW(self.model.parameters(), RATE, fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
        for epoch in range(count):
            self.model.train()
            random.Random(epoch).shuffle(examples)
            for first in range(0, len(examples), BATCH):
                self.model(**collate(examples[first : first + BATCH])).loss.backward()
                torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1)
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
            yield epoch + 1

    @torch.inference_mode()
    def record(self, document):
        self.model.eval()
        voices = []
        for example in self._examples(document):
            best = self.model(torch.tensor([example["input_ids"]])).logits[0].argmax(-1).numpy()
            voices += best[np.array(example["labels"]) != IGNORED].tolist()
        tokens = words(document.text)
        ranges = np.column_stack([tokens.starts, tokens.ends])[np.array(voices) == 1]
        return {"id": document.id, "text": document.text, "spans": ranges.tolist()}

    def _examples(self, document):
        tokens = words(document.text)
        voices = tokens.voices(document.decisions).clip(0).tolist()
        windows = self.tokenizer(
            tokens.forms, is_split_into_words=True, truncation=True, return_overflowing_tokens=True
        )
        seen = {None}
        for window, pieces in enumerate(windows["input_ids"]):
            labels = []
            for word in windows.word_ids(window):
                labels.append(IGNORED if word in seen else voices[word])
                seen.add(word)
            yield {"input_ids": pieces, "labels": labels}
