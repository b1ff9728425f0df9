"""A sentence model in ONNX form, by its name on Hugging Face or from a folder."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from forklore.problems import Refusal, error
from forklore.settings import FILE

# The 8-bit forms first, as they take a quarter of the memory. Each runs on any processor.
_FORMS = ("_quint8_avx2", "_quantized", "_qint8_avx512", "_qint8_avx512_vnni", "")
_WEIGHTS = [f"onnx/model{form}.onnx" for form in _FORMS]
_WEIGHTS += ["model_quantized.onnx", "model_optimized.onnx", "model.onnx"]
_TRUNCATION = Truncation(max_length=256)
Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, root: Path, model: str, download: bool) -> None:
        weights, tokenizer = _files(root, model, download)
        size = os.path.getsize(weights)
        try:
            self._session, self._tokenizer = _loaded(weights, tokenizer, size)
        except Exception as fault:  # neither library has a class for them
            raise _unusable(f"`{model}` cannot be loaded: {str(fault)[:200]}") from None
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._prefixed = "e5" in Path(model).name.lower().split("-")  # that family was trained so
        self.identity = f"{model} {Path(weights).name} {size}"

    def encode(self, text: str, *, question: bool = False) -> Vectors:
        """The mean of its tokens, of length 1. One text at a time: in a batch, an 8-bit model's
        result depends on the other texts."""
        prefix = ("query: " if question else "passage: ") * self._prefixed
        tokens = self._tokenizer.encode(prefix + text, padding=None, truncation=_TRUNCATION)
        ids = np.array([tokens.ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        feed = {name: given.get(name, np.zeros_like(ids)) for name in self._inputs}
        try:
            vector = np.atleast_2d(self._session.run(None, feed)[0][0]).mean(axis=0)
        except Exception as fault:
            raise _unusable(
                f"The model does not run as a sentence model: {str(fault)[:200]}"
            ) from None
        unit: Vectors = (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)
        return unit


@lru_cache(maxsize=1)  # a server is asked again
def _loaded(weights: str, tokenizer: str, _size: int) -> tuple[Any, CompiledTokenizer]:
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # it would keep the memory of the longest text
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # cores are shared
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    return session, Tokenizer.from_file(tokenizer).compile()


def _files(root: Path, model: str, download: bool) -> tuple[str, str]:
    """Only `download` lets it reach the network, and only for what is not on this machine."""
    folder = root / os.path.expanduser(model)
    if not folder.is_dir() and model.startswith((".", "/", "~")):
        raise _unusable(f"`{model}` is no folder.", "Mend `meaning:`.")
    for local in (True, False) if download and not folder.is_dir() else (True,):
        weights = _first(folder, model, _WEIGHTS, local)
        if weights and (tokenizer := _first(folder, model, ["tokenizer.json"], local)):
            return weights, tokenizer
    if download or folder.is_dir():
        cause = f"`{model}` gave no onnx/model.onnx and tokenizer.json."
        raise _unusable(cause, "Check the name and the network, or name a folder that has them.")
    raise _unusable(f"`{model}` is not on this machine.", "`forklore recall --index` fetches it.")


def _first(folder: Path, model: str, names: Sequence[str], local: bool) -> str:
    if folder.is_dir():
        return next((str(folder / name) for name in names if (folder / name).is_file()), "")
    for name in names:
        with suppress(EntryNotFoundError, LocalEntryNotFoundError, OSError, ValueError):
            return str(hf_hub_download(model, name, local_files_only=local))
    return ""


def _unusable(cause: str, remedy: str = "Name another model.") -> Refusal:
    return Refusal(error(FILE, 1, "meaning", cause, remedy))
