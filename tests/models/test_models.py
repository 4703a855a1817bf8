import asyncio
import json
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from corrobora.errors import ModelError
from corrobora.models import Models
from corrobora.models.batching import BatchedModel
from corrobora.models.hub import model_folder
from corrobora.progress import ignore_progress
from corrobora.settings import ModelSettings

SMALL_NLI = "cross-encoder/nli-deberta-v3-xsmall"
EXACT = ModelSettings(nli=SMALL_NLI, precision="float32", device="cpu")
PAIRS = [
    ("The dam opened in 2014.", "The dam opened in 2011."),
    ("Zoë runs the café in São Brede, and has done so for years.", "Zoë runs a café."),
    # Past 128 tokens, DeBERTa puts distances into buckets.
    (" ".join(f"Ferry {number} sails at dawn." for number in range(60)), "Ferry 3 sails at night."),
]


def transformers_logits(name):
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32)
    with torch.inference_mode():
        logits = torch.cat([model(**tokenizer(*pair, return_tensors="pt")).logits for pair in PAIRS])
    return logits, model.config.label2id


def folder_of(name):
    return model_folder(name, ignore_progress)


def test_float32_gives_the_probabilities_of_transformers_in_our_label_order():
    logits, columns = transformers_logits(folder_of(SMALL_NLI))
    order = [columns[label] for label in ("entailment", "neutral", "contradiction")]
    assert Models(EXACT).nli.run(PAIRS) == pytest.approx(logits[:, order].softmax(-1).numpy(), abs=1e-4)


def test_the_reranker_gives_the_logits_of_transformers():
    logits, _ = transformers_logits(folder_of(EXACT.reranker))
    assert Models(EXACT).reranker.run(PAIRS) == pytest.approx(logits[:, 0].numpy(), abs=1e-3)


def test_the_embedder_gives_the_vectors_of_sentence_transformers():
    from sentence_transformers import SentenceTransformer

    texts = [premise for premise, _ in PAIRS]
    expected = SentenceTransformer(str(folder_of(EXACT.embedder)), device="cpu").encode(texts)
    assert Models(EXACT).embedder.run(texts) == pytest.approx(expected, abs=1e-4)


def test_a_score_does_not_depend_on_what_else_is_in_the_batch():
    nli = Models(ModelSettings(nli=SMALL_NLI)).nli
    assert nli.run(PAIRS[1:2])[0] == pytest.approx(nli.run(PAIRS)[1], abs=5e-3)


def test_the_default_number_type_stays_close_to_float32():
    assert Models(ModelSettings(nli=SMALL_NLI)).nli.run(PAIRS) == pytest.approx(
        Models(EXACT).nli.run(PAIRS), abs=0.05
    )


def test_a_model_that_cannot_be_packed_runs_through_transformers(tmp_path):
    folder = shutil.copytree(folder_of(SMALL_NLI), tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"hidden_act": "gelu_python"}))
    other = Models(EXACT.model_copy(update={"nli": str(folder)}))
    assert other.nli.run(PAIRS) == pytest.approx(Models(EXACT).nli.run(PAIRS), abs=1e-3)


def test_word_vectors_are_read_from_an_older_kind_of_file_too(tmp_path):
    folder = shutil.copytree(folder_of(EXACT.reranker), tmp_path / "model")
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    other = Models(EXACT.model_copy(update={"reranker": str(folder)}))
    assert other.words.run(["dam", "Zoë"]) == pytest.approx(Models(EXACT).words.run(["dam", "Zoë"]), abs=1e-5)


def test_related_words_have_closer_vectors():
    died, death, ferry, unseen = Models(EXACT).words.run(["died", "death", "ferry", "\u200b"])
    assert died @ died == pytest.approx(1)
    assert died @ death > died @ ferry + 0.2
    assert not unseen.any()


def test_a_model_of_the_wrong_kind_is_named():
    with pytest.raises(ModelError, match="needs the labels entailment"):
        Models(ModelSettings(nli=EXACT.reranker)).nli.run(PAIRS)


def test_a_damaged_model_is_named(tmp_path):
    folder = shutil.copytree(folder_of(EXACT.reranker), tmp_path / "model")
    (folder / "model.safetensors").write_bytes(b"cut off")
    with pytest.raises(ModelError, match="could not be loaded"):
        Models(ModelSettings(reranker=str(folder))).reranker.run(PAIRS)


def test_a_model_that_cannot_be_downloaded_is_named(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ModelError, match=r"nobody/nothing .* could not be downloaded"):
        Models(ModelSettings(nli="nobody/nothing")).nli.run(PAIRS)


def test_calls_in_flight_share_a_batch_and_each_gets_its_own_rows():
    batches = []

    def double(items):
        batches.append(list(items))
        return np.array(items) * 2

    async def call_together():
        release = asyncio.Event()
        loop = asyncio.get_running_loop()
        model = BatchedModel(
            "doubler", lambda: asyncio.run_coroutine_threadsafe(release.wait(), loop).result() and double
        )
        calls = [asyncio.ensure_future(model(items)) for items in ([1, 2], [3], [2, 4])]
        await asyncio.sleep(0)
        release.set()
        return await asyncio.gather(*calls)

    assert [rows.tolist() for rows in asyncio.run(call_together())] == [[2, 4], [6], [4, 8]]
    assert batches == [[1, 2, 3, 4]]
