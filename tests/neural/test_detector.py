import io
import json
import shutil
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.accuracy import joined
from scd_core.cli.main import main
from scd_core.detectors import model_file
from scd_core.detectors.hybrid.states import CHAIN, VOICES
from scd_core.detectors.methods import detect, train
from scd_core.detectors.neural.joining import UNLIKE
from scd_core.errors import UraiError
from scd_core.formats import write
from scd_core.text.document import Document
from scd_core.text.scripts import to_iso
from scd_core.text.spans import Span, Voice
from scd_core.text.tokens import letters, words
from tests.neural.tiny import build_encoder


def wrong(encoder, documents):
    gold = [encoder.manner.cut(each).voices(each.decisions) for each in documents]
    said = [CHAIN.posteriors(scores) @ VOICES > 0.5 for scores in encoder.read(documents)]
    return np.mean(np.concatenate(gold) != np.concatenate(said))


def test_the_encoder_learns(model, verses, folder):
    from scd_core.detectors.neural.encoder import Encoder, Schedule

    # Its weights are random, so it needs more steps than a pretrained one.
    encoder = Encoder.fit(verses, model.hybrid.manner, folder, schedule=Schedule(least_steps=300))
    assert wrong(encoder, verses) < 0.1


def test_the_encoder_sways_the_result(model, verses):
    text = [verses[0].unlabelled()]
    assert not np.allclose(
        detect(text, model)[0].probability, detect(text, model.hybrid)[0].probability
    )


def test_only_the_upper_layers_are_changed(model, folder):
    from scd_core.detectors.neural.pretrained import open_encoder

    network = model.encoder.network
    before = open_encoder(folder, 8)[0].encoder.layer
    for depth, layer in enumerate([*network.frozen, *network.tuned]):
        same = (
            before[depth].output.dense.weight.half().equal(layer.output.dense.weight.half().cpu())
        )
        assert same == (depth < len(network.frozen))
    assert 0 < len(network.tuned) < depth < 7


def test_a_document_of_many_windows_is_read_throughout(model, verses):
    long = joined(verses)
    [scores] = model.encoder.read([long])
    assert len(scores) == len(words(long.text)) > 500
    assert scores.any(axis=1).all()
    # Scores that had slipped at a window's edge would fit the neighbouring words better.
    gold, said = words(long.text).voices(long.decisions), CHAIN.posteriors(scores) @ VOICES > 0.5
    for part in np.array_split(np.arange(len(gold)), 2):
        errors = {by: np.mean(np.roll(said, by)[part] != gold[part]) for by in range(-3, 4)}
        assert min(errors, key=errors.get) == 0


def test_scores_depend_neither_on_the_batch_nor_on_the_script(model, verses):
    together = model.encoder.read(verses)
    for verse, scores in list(zip(verses, together, strict=True))[:4]:
        [alone] = model.encoder.read([Document("iso", to_iso(verse.text))])
        assert np.allclose(alone, scores, atol=0.02)


@pytest.mark.parametrize(
    "text",
    ["", "—", "மழை", "மழை " + "க்" * 900 + " நீர்" * 99, "மழை" + " , ." * 900 + " நீர்", "\ud800 நீர்"],
)
def test_odd_documents(model, text):
    [found] = detect([Document("odd", text)], model)
    assert len(found.voices) == len(words(text))
    assert np.isfinite(found.probability).all()


@pytest.mark.parametrize("text", ["что это что это", "மழைபெய்தால்நிலம்குளிரும்" * 3])
def test_a_text_unlike_the_lessons_is_left_to_the_default_detector(model, text):
    [found], [default] = (detect([Document("1", text)], each) for each in (model, model.hybrid))
    assert found.notices == (UNLIKE,)
    assert (found.probability == default.probability).all()


def test_corrections_and_the_poem_still_count(model, verses):
    verse = verses[0].unlabelled()
    gloss = verses[0].commentary()[0]
    [held] = detect([verse.decide([Span(gloss.start, gloss.end, Voice.BASE)])], model)
    assert not held.probability[held.tokens.voices([gloss]) == Voice.COMMENTARY].any()
    [free], [guided] = (detect([each], model) for each in (verse, replace(verse, base=verse.text)))
    assert guided.probability.mean() < free.probability.mean() / 2
    [misled] = detect([replace(verse, base="quite another poem")], model)
    assert "not found" in misled.notices[0]


def test_text_without_spaces_is_learnt_by_letter_with_another_kind_of_encoder(verses, tmp_path):
    def unspaced(verse):
        def place(at):
            return at - verse.text.count(" ", 0, at)

        spans = [(place(span.start), place(span.end)) for span in verse.commentary()]
        return Document(verse.id, verse.text.replace(" ", "")).labelled(spans)

    leaves = [unspaced(verse) for verse in verses[:8]]
    model = train(leaves, "neural", encoder=str(build_encoder(tmp_path, "bert")))
    [found] = detect([leaves[0].unlabelled()], model)
    assert len(found.voices) == len(letters(leaves[0].text))
    assert not found.notices
    assert wrong(model.encoder, leaves) < 0.2


def test_the_file_holds_safetensors_and_reads_alike(model, verses):
    from safetensors.numpy import load

    data = model_file.dumps(model)
    archive = zipfile.ZipFile(io.BytesIO(data))
    [weights] = [name for name in archive.namelist() if name.endswith(".safetensors")]
    table = load(archive.read(weights))["embeddings.word_embeddings.weight"]
    assert len(table) < model.encoder.pieces.tokenizer.get_vocab_size()
    loaded = model_file.loads(data)
    assert (loaded.weigh(verses[:1])[0].scores == model.weigh(verses[:1])[0].scores).all()

    damaged = io.BytesIO()
    with zipfile.ZipFile(damaged, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, archive.read(name)[: 99 if name == weights else None])
    with pytest.raises(UraiError, match="damaged"):
        model_file.loads(damaged.getvalue())


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def marked(verses, tmp_path):
    (tmp_path / "marked.jsonl").write_bytes(write(verses[:3], "jsonl"))
    return tmp_path / "marked.jsonl"


def test_the_model_file_needs_no_encoder_beside_it(marked, verses, folder, tmp_path):
    own, model = shutil.copytree(folder, tmp_path / "own"), tmp_path / "model"
    assert run("train", marked, "--method", "neural", "--encoder", own, "-o", model).exit_code == 0
    shutil.rmtree(own)
    (tmp_path / "new.txt").write_text(verses[0].text, encoding="utf-8")
    assert json.loads(run("detect", tmp_path / "new.txt", "--model", model).stdout)["spans"]


def test_what_cannot_serve_as_an_encoder_is_refused(marked, folder, tmp_path):
    def refusal(*options, method="neural"):
        result = run("train", marked, "--method", method, *options, "-o", tmp_path / "model")
        assert result.exit_code == 2
        assert not (tmp_path / "model").exists()
        return result.stderr

    assert "1.1 GB, add: --encoder" in refusal()
    assert "only to --method neural" in refusal("--encoder", folder, method="crf")
    assert "no such folder" in refusal("--encoder", tmp_path / "nowhere")
    assert "could not be downloaded" in refusal("--encoder", "FacebookAI/xlm-roberta-base")
    own = shutil.copytree(folder, tmp_path / "own")
    (own / "model.safetensors").write_bytes(b"cut short")
    assert "cannot be read" in refusal("--encoder", own)
    (own / "config.json").write_text('{"model_type": "gpt2"}')
    assert "of the kind gpt2" in refusal("--encoder", own)
    (own / "model.safetensors").rename(own / "pytorch_model.bin")
    assert "lacks model.safetensors" in refusal("--encoder", own)
