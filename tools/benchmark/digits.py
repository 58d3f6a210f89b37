"""Trains a small network on scikit-learn's digits, and gives its accuracy once quantized."""

from __future__ import annotations

import tempfile
from pathlib import Path

import graphs
import numpy as np
import quantize
import tensorflow as tf
from sklearn.datasets import load_digits

TRAINED_ON, CALIBRATED_ON = 1000, 100


def train(images: np.ndarray, labels: np.ndarray) -> tf.keras.Model:
    tf.keras.utils.set_random_seed(0)
    layers = tf.keras.layers
    model = tf.keras.Sequential(
        [
            layers.Input((8, 8, 1)),
            layers.Conv2D(16, 3, padding="same", activation="relu"),
            layers.SeparableConv2D(32, 3, strides=2, activation="relu"),
            layers.Flatten(),
            layers.Dense(10),
        ]
    )
    model.compile("adam", tf.keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    model.fit(images, labels, epochs=30, verbose=0)
    return model


def main() -> None:
    digits = load_digits()
    images = (digits.images[..., None] / 16).astype(np.float32)
    model = train(images[:TRAINED_ON], digits.target[:TRAINED_ON])
    samples = [[image[None]] for image in images]
    test, truth = samples[TRAINED_ON:], digits.target[TRAINED_ON:]
    with tempfile.TemporaryDirectory() as folder:
        path = graphs.freeze(model, Path(folder) / "digits.pb")
        quantize.print_header()
        quantized = quantize.measure(path, Path(folder), samples[:CALIBRATED_ON], test)
    logits = [model(images[TRAINED_ON:]), *(quantize.outputs(each, test)[0] for each in quantized)]
    for name, values in zip(("float", "loco", "TensorFlow"), logits, strict=True):
        print(f"{name}: {np.mean(np.argmax(values, -1).ravel() == truth):.2%} of {len(truth)}")


if __name__ == "__main__":
    main()
