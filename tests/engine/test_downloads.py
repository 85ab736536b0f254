"""Fetching pretrained models, from a small hub of the test's own."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import huggingface_hub
import pytest
from huggingface_hub import constants

from subtool.core.errors import Cancelled, SubtoolError
from subtool.core.progress import silent
from subtool.engine.breaks.network import BreakNetwork
from subtool.engine.ml.catalogue import catalogue
from subtool.engine.ml.hub import fetch, fetch_into, remove
from subtool.engine.ml.pins import PINS
from subtool.engine.ml.places import RECEIPT, in_cache
from subtool.engine.stumbles.network import StumbleNetwork

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PINNED, NEWER = PINS[MINILM].revision, "f" * 40
FILES = ("config.json", "model.safetensors", "tokenizer.json", "sentencepiece.bpe.model")
ADAPTERS = ("adapter.eng.safetensors", "adapter.fra.safetensors")
STORED = Path(__file__).parents[1] / "data" / "models-0.2.0"


class Hub(BaseHTTPRequestHandler):
    """Every model has the same files, each holding its revision. The main branch has moved on. Xet is offered."""

    def do_GET(self):
        revision = PINNED if PINNED in self.path else NEWER
        self.server.asked.append(self.path)
        body, status = f"{revision} {Path(self.path).name}".encode(), 200
        if "/tree/" in self.path:
            names = (*FILES, *ADAPTERS, "pytorch_model.bin")
            body = json.dumps(
                [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in names]
            ).encode()
        elif "/resolve/" not in self.path:
            status = 404
        digest = hashlib.sha256(body).hexdigest()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{digest}"')
        self.send_header("X-Repo-Commit", revision)
        self.send_header("X-Xet-Hash", digest)
        self.send_header("X-Xet-Refresh-Route", f"{self.server.address}/xet")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.address)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(huggingface_hub.hf_api.api, "endpoint", server.address)
        huggingface_hub.close_session()
        yield server
        server.shutdown()
    huggingface_hub.close_session()


def cache_of_another_program(name, revision, files):
    repository = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    snapshot = repository / "snapshots" / revision
    snapshot.mkdir(parents=True)
    for file in files:
        (snapshot / file).write_text("cached")
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(revision)
    return snapshot


def test_every_model_that_subtool_chooses_is_pinned():
    assert [model.name for model in catalogue() if model.name not in PINS] == []


@pytest.mark.parametrize("folder", [None, "stick"])
def test_the_pinned_revision_is_fetched_though_the_main_branch_has_moved(hub, tmp_path, folder):
    place = fetch(MINILM, folder and tmp_path / folder, silent)
    assert (place / "model.safetensors").read_text().startswith(PINNED)


def test_a_newer_revision_in_the_cache_gives_way_to_the_pinned_one(hub):
    cache_of_another_program(MINILM, NEWER, FILES)
    assert fetch(MINILM, None, silent).name == PINNED


def test_a_model_of_the_users_choice_comes_from_its_main_branch(hub):
    assert fetch("house/aligner", None, silent).name == NEWER


@pytest.mark.parametrize("name", [MINILM, "house/aligner"])
def test_a_second_fetch_asks_nothing(hub, name):
    first = fetch(name, None, silent)
    hub.asked.clear()
    assert fetch(name, None, silent) == first and not hub.asked


@pytest.mark.parametrize("revision", [PINNED, NEWER])
def test_offline_what_an_earlier_release_downloaded_is_used(hub, monkeypatch, revision):
    snapshot = cache_of_another_program(MINILM, revision, FILES)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert fetch(MINILM, None, silent) == snapshot


@pytest.mark.parametrize(
    ("name", "revision", "present"),
    [
        (MINILM, PINNED, FILES[:3]),  # as transformers leaves it
        ("house/aligner", NEWER, FILES[:2]),  # the model was loaded, but never its tokenizer
        ("house/aligner", NEWER, ("config.json", "tokenizer.json", "model-00001-of-00002.safetensors")),
    ],
)
def test_a_model_that_is_cached_in_part_is_completed(hub, name, revision, present):
    snapshot = cache_of_another_program(name, revision, present)
    assert in_cache(name) is None
    assert fetch(name, None, silent) == snapshot and all((snapshot / file).is_file() for file in FILES)
    assert (snapshot / "config.json").read_text() == "cached"


def test_a_model_that_is_cached_in_part_can_be_removed(hub):
    snapshot = cache_of_another_program(MINILM, PINNED, FILES[:3])
    remove(MINILM, None)
    assert not snapshot.exists()


def test_a_part_that_an_earlier_release_copied_to_a_folder_is_completed(hub, tmp_path):
    place = tmp_path / "stick" / MINILM
    shutil.copytree(cache_of_another_program(MINILM, PINNED, FILES[:3]), place)
    (place / RECEIPT).write_text("\n".join(FILES[:3]))
    assert (fetch_into(MINILM, tmp_path / "stick", silent) / FILES[3]).is_file()


def test_only_the_adapter_that_is_needed_is_fetched_and_no_pickle(hub):
    place = fetch("house/mms", None, silent, needs=ADAPTERS[1:])
    assert sorted(path.name for path in place.iterdir()) == sorted([*FILES, ADAPTERS[1]])


def test_xet_is_not_used_and_stays_on_for_the_host_program(hub):
    fetch(MINILM, None, silent)
    assert "/xet" not in hub.asked and not constants.HF_HUB_DISABLE_XET


def test_a_download_can_be_cancelled_and_then_does_not_count(hub):
    def cancel(stage, done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        fetch(MINILM, None, cancel)
    assert in_cache(MINILM) is None


@pytest.mark.parametrize("file", ["model.safetensors", "config.json", "sentencepiece.bpe.model"])
def test_a_damaged_folder_of_the_users_own_is_named_and_never_to_be_deleted(tmp_path, file):
    own = shutil.copytree(STORED / "bases" / "bert", tmp_path / "bert")
    (own / file).write_text("damaged")
    with pytest.raises(SubtoolError, match="cannot be used here") as caught:
        BreakNetwork.load(STORED / "segmenter", tmp_path, silent)
    assert str(own) in str(caught.value) and "delete" not in str(caught.value)


def test_a_damaged_download_is_to_be_deleted_with_the_files_that_it_links_to(hub):
    encoder = "FacebookAI/xlm-roberta-base"
    snapshot = cache_of_another_program(encoder, PINS[encoder].revision, FILES)
    with pytest.raises(SubtoolError) as caught:
        StumbleNetwork.load(StumbleNetwork.shipped(), None, silent)
    assert f"delete {snapshot.parent.parent} and" in str(caught.value)
