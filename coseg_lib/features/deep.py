"""Features from two pretrained networks. Neither was trained on masks.

The forward passes are written out on the published weights: they stop at the layer that we
need, return the attention that we need, and are tested equal to those of `transformers`.
Importing this module imports PyTorch, so the pipelines import it only when they run.
"""

import threading
from collections.abc import Callable
from functools import cache

import numpy as np
import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional as nn

from coseg_lib.arrays import FloatArray, Image, Shape, resize
from coseg_lib.errors import CosegError

RESNET = "microsoft/resnet-50"
DINO = "facebook/dinov2-with-registers-small"
PATCH, HEADS, LAYERS, REGISTERS = 14, 6, 12, 4  # DINOv2-small's
RESNET_SIDE = 544  # 17 cells of 32 pixels, as in Quan et al.
RESNET_BLOCKS = (3, 4, 6)  # in the first three of ResNet-50's four stages

# bfloat16 is over twice as fast where the processor has it, and far slower where it does not.
# The public `get_capabilities` is newer than the PyTorch in Binder.
FAST = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32

Weights = dict[str, Tensor]
_loading = threading.Lock()


def download(model: str) -> str:
    """The path of a network's weights, which are downloaded on first use."""
    cached = try_to_load_from_cache(model, "model.safetensors")
    if isinstance(cached, str):
        return cached
    try:
        return hf_hub_download(model, "model.safetensors")
    except Exception as error:
        raise CosegError(
            f"cannot download the network {model} from huggingface.co; connect to the internet "
            "once, or use the method sgc3, which needs no network"
        ) from error


def _start(
    load: Callable[[torch.dtype], Weights], image: Image, shape: Shape, dtype: torch.dtype
) -> tuple[Weights, Tensor]:
    """A network's weights, and the image as its input."""
    torch.set_num_threads(1)  # images run side by side, one to a core
    with _loading:
        weights = load(dtype)
    pixels = torch.tensor(resize(image, shape)) / 255
    pixels = (pixels - torch.tensor([0.485, 0.456, 0.406])) / torch.tensor([0.229, 0.224, 0.225])
    return weights, pixels[None].permute(0, 3, 1, 2).to(dtype)


@cache
def _resnet_weights(dtype: torch.dtype) -> Weights:
    """ResNet-50's convolutions, each with its batch normalisation folded in."""
    stored, folded = load_file(download(RESNET)), {}
    for key, kernel in stored.items():
        if key.endswith(".convolution.weight") and ".stages.3." not in key:
            name = key.removesuffix(".convolution.weight")
            gain, bias, mean, variance = (
                stored[f"{name}.normalization.{part}"]
                for part in ("weight", "bias", "running_mean", "running_var")
            )
            scale = gain / (variance + 1e-5).sqrt()
            kernel = (kernel * scale[:, None, None, None]).to(dtype)
            folded[name] = kernel.contiguous(memory_format=torch.channels_last)
            folded[f"{name}.bias"] = (bias - mean * scale).to(dtype)
    return folded


@torch.inference_mode()
def resnet_maps(image: Image, *, zoom: int = 2, dtype: torch.dtype = FAST) -> FloatArray:
    """The responses of ResNet-50's third stage (He et al. 2016), enlarged `zoom` times.

    The shape is (34·zoom, 34·zoom, 1024), whatever the image's aspect ratio.
    """
    weights, x = _start(_resnet_weights, image, (RESNET_SIDE, RESNET_SIDE), dtype)

    def convolve(x: Tensor, name: str, stride: int = 1) -> Tensor:
        kernel = weights[name]
        return nn.conv2d(x, kernel, weights[f"{name}.bias"], stride, kernel.shape[-1] // 2)

    x = nn.max_pool2d(convolve(x, "resnet.embedder.embedder", 2).relu_(), 3, 2, 1)
    for stage, blocks in enumerate(RESNET_BLOCKS):
        for block in range(blocks):
            name = f"resnet.encoder.stages.{stage}.layers.{block}"
            stride = 2 if stage and not block else 1
            shortcut = x if block else convolve(x, f"{name}.shortcut", stride)
            x = convolve(x, f"{name}.layer.0").relu_()
            x = convolve(x, f"{name}.layer.1", stride).relu_()
            x = convolve(x, f"{name}.layer.2").add_(shortcut).relu_()
    return nn.interpolate(x.float(), scale_factor=zoom, mode="bilinear")[0].permute(1, 2, 0).numpy()


@cache
def _dino_weights(dtype: torch.dtype) -> Weights:
    """DINOv2's weights, with each layer's queries, keys and values in one matrix."""
    weights = load_file(download(DINO))
    for layer in range(LAYERS):
        name = f"encoder.layer.{layer}"
        for part in ("weight", "bias"):
            kinds = ("query", "key", "value")
            three = [weights.pop(f"{name}.attention.attention.{kind}.{part}") for kind in kinds]
            weights[f"{name}.qkv.{part}"] = torch.cat(three)
    linear = ("qkv", "dense", "fc1", "fc2", "projection")
    return {
        key: value.to(dtype if key.split(".")[-2] in linear else torch.float32, copy=True)
        for key, value in weights.items()
    }


def patch_grid(shape: Shape, n_patches: int) -> Shape:
    """Rows and columns of about `n_patches` patches that keep the aspect ratio."""
    rows = int(np.clip(round(np.sqrt(n_patches * shape[0] / shape[1])), 4, n_patches // 4))
    return rows, round(n_patches / rows)


@torch.inference_mode()
def dino_patches(
    image: Image, n_patches: int, *, dtype: torch.dtype = FAST
) -> tuple[FloatArray, FloatArray]:
    """Describe an image's patches with DINOv2 (Oquab et al. 2024; Darcet et al. 2024).

    Returns
    -------
    tokens : (rows, columns, 384) array
        The last layer's output for each patch, scaled to length 1.
    attention : (rows, columns) array
        The class token's attention to each patch in the last layer, averaged over the heads.
    """
    rows, columns = patch_grid(image.shape, n_patches)
    weights, pixels = _start(_dino_weights, image, (rows * PATCH, columns * PATCH), dtype)

    def pair(name: str) -> tuple[Tensor, Tensor]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def norm(x: Tensor, name: str) -> Tensor:
        return nn.layer_norm(x, x.shape[-1:], *pair(name), eps=1e-6)

    position = weights["embeddings.position_embeddings"][0]
    square = position[None, 1:].unflatten(1, (37, 37)).permute(0, 3, 1, 2)
    patches = nn.conv2d(pixels, *pair("embeddings.patch_embeddings.projection"), stride=PATCH)
    patches = patches + nn.interpolate(square, (rows, columns), mode="bicubic", antialias=True)
    first = weights["embeddings.cls_token"][0] + position[0]
    x = torch.cat([first, weights["embeddings.register_tokens"][0], patches[0].flatten(1).T])
    for layer in range(LAYERS):
        name = f"encoder.layer.{layer}"
        three = nn.linear(norm(x, f"{name}.norm1").to(dtype), *pair(f"{name}.qkv"))
        query, key, value = three.view(len(x), 3, HEADS, -1).permute(1, 2, 0, 3).contiguous()
        query *= query.shape[-1] ** -0.5
        # Head by head, so that the attention matrix stays in the processor's cache.
        mixed = torch.cat([(query[h] @ key[h].T).softmax(-1) @ value[h] for h in range(HEADS)], 1)
        update = nn.linear(mixed, *pair(f"{name}.attention.output.dense"))
        x.addcmul_(update, weights[f"{name}.layer_scale1.lambda1"])
        hidden = nn.gelu(nn.linear(norm(x, f"{name}.norm2").to(dtype), *pair(f"{name}.mlp.fc1")))
        update = nn.linear(hidden, *pair(f"{name}.mlp.fc2"))
        x.addcmul_(update, weights[f"{name}.layer_scale2.lambda1"])
    logits = (query[:, :1].float() * key.float()).sum(-1)
    attention = logits.softmax(-1).mean(0)[1 + REGISTERS :]
    tokens = nn.normalize(norm(x, "layernorm")[1 + REGISTERS :], dim=1)
    return tokens.view(rows, columns, -1).numpy(), attention.view(rows, columns).numpy()
