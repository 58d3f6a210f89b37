"""Exports PyTorch modules with Samsung's tico, and holds loco's values against PyTorch's.

Each model goes through text unchanged, and runs as Circle and as TFLite. Needs `pip install tico`.
"""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import tico
import torch
from torch import nn

LOCO = Path(__file__).resolve().parents[2] / "build" / "bin" / "loco"


class RmsNorm(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.gamma = nn.Parameter(torch.rand(width) + 0.5)

    def forward(self, x):
        return torch.ops.circle_custom.rms_norm(x, self.gamma, 1e-5)


class Block(nn.Module):
    """A decoder layer with four heads."""

    def __init__(self, width):
        super().__init__()
        self.norms = nn.ModuleList([RmsNorm(width), nn.LayerNorm(width)])
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width, bias=False)
        self.mlp = nn.Sequential(nn.Linear(width, 64), nn.GELU(), nn.Linear(64, width))

    def forward(self, x):
        parts = self.qkv(self.norms[0](x)).split(x.shape[-1], -1)
        q, k, v = (part.reshape(1, x.shape[1], 4, -1).transpose(1, 2) for part in parts)
        weights = (q @ k.transpose(2, 3) * 0.25).softmax(-1)
        x = x + self.out((weights @ v).transpose(1, 2).reshape(x.shape))
        return x + self.mlp(self.norms[1](x))


def loco(*words):
    return subprocess.run([LOCO, *words], check=True, stdout=subprocess.PIPE, text=True).stdout


def check(name, module, shape, operator, folder):
    x = torch.randn(shape)
    tico.convert(module.eval(), (x,)).save(folder / "tico.circle")
    np.save(folder / "x.npy", x.numpy())
    loco("convert", folder / "tico.circle", "-O0", "-o", folder / "text.mlir")
    assert f"circle.{operator} " in (folder / "text.mlir").read_text()
    want = module(x).detach().numpy()
    for output, flags in (("a.circle", ["-O0"]), ("b.tflite", ["-O0"]), ("c.circle", [])):
        loco("convert", folder / "text.mlir", "-o", folder / output, *flags)
        loco("run", folder / output, folder / "x.npy", "-o", folder)
        error = np.abs(np.load(folder / "output_0.npy") - want).max() / np.abs(want).max()
        print(f"{name} as {output}: {error:.1e}")
        assert error < 2e-4


if __name__ == "__main__":
    torch.manual_seed(0)
    image = nn.Sequential(nn.Conv2d(3, 8, 3), nn.InstanceNorm2d(8, affine=True), nn.ReLU())
    with tempfile.TemporaryDirectory() as scratch:
        check("RMS norm", RmsNorm(32), (1, 5, 32), "rms_norm", Path(scratch))
        check("instance norm", image, (1, 3, 9, 7), "instance_norm", Path(scratch))
        check(
            "transformer", nn.Sequential(Block(32), Block(32)), (1, 6, 32), "softmax", Path(scratch)
        )
