import numpy as np
import pytest
import torch
import transformers

from coseg_lib import CosegError
from coseg_lib.arrays import resize
from coseg_lib.features import deep


def pixels(image):
    scaled = (image / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
    return torch.tensor(scaled, dtype=torch.float32).permute(2, 0, 1)[None]


@torch.inference_mode()
def test_dino_equals_transformers(cats):
    image = resize(cats.images[0], (9 * 14, 12 * 14))
    model = transformers.AutoModel.from_pretrained(deep.DINO, attn_implementation="eager")
    theirs = model(pixels(image), output_attentions=True)
    tokens, attention = deep.dino_patches(image, 108, dtype=torch.float32)
    expected = torch.nn.functional.normalize(theirs.last_hidden_state[0, 5:], dim=1).numpy()
    assert np.abs(tokens.reshape(108, -1) - expected).max() < 1e-4
    assert (
        np.abs(attention.ravel() - theirs.attentions[-1][0, :, 0, 5:].mean(0).numpy()).max() < 1e-5
    )
    assert (deep.dino_patches(image, 108)[0] * tokens).sum(axis=2).mean() > 0.995


@torch.inference_mode()
def test_resnet_equals_transformers(cats):
    image = resize(cats.images[0], (544, 544))
    model = transformers.AutoModelForImageClassification.from_pretrained(deep.RESNET)
    theirs = model(pixels(image), output_hidden_states=True).hidden_states[3][0].permute(1, 2, 0)
    assert (
        np.abs(deep.resnet_maps(image, zoom=1, dtype=torch.float32) - theirs.numpy()).max() < 1e-2
    )


def test_a_failed_download_names_the_method_that_needs_none(monkeypatch):
    def offline(*_):
        raise OSError

    monkeypatch.setattr(deep, "try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr(deep, "hf_hub_download", offline)
    with pytest.raises(CosegError, match="sgc3"):
        deep.download(deep.RESNET)
