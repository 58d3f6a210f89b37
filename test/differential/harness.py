"""Converts a small TensorFlow graph with loco, and compares what the two compute."""

from __future__ import annotations

import multiprocessing
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

Arrays = list[np.ndarray]
RANDOM = np.random.default_rng(0)


@dataclass
class Case:
    name: str
    build: Callable[..., Any]
    """Takes a tensor for each of `feeds`, and gives one or several."""
    feeds: Sequence[np.ndarray]
    may_refuse: bool = False
    """TFLite lacks a kernel, so a clear refusal passes too."""
    reference: Callable[..., Any] | None = None
    """Computes the same as `build`, where that has no kernel on a CPU."""
    functional: bool = True
    """Whether control flow is written with functions, or as in TF1."""


def values(shape: Sequence[int], dtype: str = "float32", low: float = -4, high: float = 4) -> Any:
    kind = np.dtype(dtype).kind
    if kind == "b":
        return np.asarray(RANDOM.uniform(size=shape) < 0.5)
    if kind == "c":
        return np.asarray(values(shape) + 1j * values(shape)).astype(dtype)
    if kind == "u":
        low = max(low, 0)
    return np.asarray(RANDOM.uniform(low, high, shape)).astype(dtype)


def mismatch(want: Arrays, got: Arrays) -> str | None:
    for index, (a, b) in enumerate(zip(want, got, strict=True)):
        if a.shape != b.shape or (a.dtype != b.dtype and a.dtype.kind not in "SO"):
            return f"output {index} is {b.dtype}{b.shape}, not {a.dtype}{a.shape}"
        if a.dtype.kind in "fc":
            share = max(1e-4, 4 * float(np.finfo(a.dtype).eps))
            reach = np.abs(a[np.isfinite(a)]).max(initial=0)
            same = np.isclose(a, b, rtol=0, atol=share * reach + 1e-7, equal_nan=True)
        else:
            same = np.asarray(a == b)
        if not same.all():
            at = same.argmin()
            return f"output {index} has {b.flat[at]} for {a.flat[at]}"
    return None


def isolated(action: Callable[[], Any]) -> Any:
    """What `action` gives in a child process, or text if it fails: a kernel may abort."""

    def child(pipe: Connection) -> None:
        try:
            pipe.send(action())
        except (RuntimeError, ValueError) as error:
            pipe.send(str(error))

    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=child, args=(theirs,))
    process.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return "the interpreter crashed"
    finally:
        process.join()


def interpreter(model: Path) -> Any:
    kernels = tf.lite.experimental.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    return tf.lite.Interpreter(str(model), experimental_op_resolver_type=kernels, num_threads=1)


def interpret(model: Path, feeds: Sequence[np.ndarray]) -> Arrays:
    runner = interpreter(model)
    for port, feed in zip(runner.get_input_details(), feeds, strict=True):
        runner.resize_tensor_input(port["index"], feed.shape, strict=True)
    runner.allocate_tensors()
    for port, feed in zip(runner.get_input_details(), feeds, strict=True):
        runner.set_tensor(port["index"], feed)
    runner.invoke()
    return [np.asarray(runner.get_tensor(port["index"])) for port in runner.get_output_details()]


def convert(loco: Path, *words: Any) -> str | None:
    """None, or what went wrong."""
    command = [str(word) for word in (loco, "convert", *words)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    if done.returncode == 0:
        return None
    return ("refused: " if done.returncode == 1 else "crashed: ") + done.stderr.strip()


def check(case: Case, loco: Path, scratch: Path) -> list[str]:
    """Tries static shapes, a dynamic first axis, and constants in place of the inputs."""
    if not case.functional:
        tf.compat.v1.disable_control_flow_v2()
    config = tf.compat.v1.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    with tf.Graph().as_default() as graph, tf.compat.v1.Session(config=config) as session:
        shapes = [[None] * min(feed.ndim, 1) + list(feed.shape[1:]) for feed in case.feeds]
        inputs = [
            tf.compat.v1.placeholder(tf.as_dtype(feed.dtype), shape, f"x{index}")
            for index, (feed, shape) in enumerate(zip(case.feeds, shapes, strict=True))
        ]
        results = tf.nest.flatten(case.build(*inputs))
        outputs = [tf.identity(result, f"y{index}") for index, result in enumerate(results)]
        (scratch / "graph.pb").write_bytes(graph.as_graph_def().SerializeToString())
        wanted = tf.nest.flatten(case.reference(*inputs)) if case.reference else outputs
        tf.compat.v1.enable_control_flow_v2()
        try:
            want = session.run(wanted, dict(zip(inputs, case.feeds, strict=True)))
        except (tf.errors.NotFoundError, tf.errors.InvalidArgumentError) as error:
            if "OpKernel" in error.message:
                return []
            raise

    static = [
        f"--input=x{i}" + (f"={','.join(map(str, x.shape))}" if x.ndim else "")
        for i, x in enumerate(case.feeds)
    ]
    modes = {
        "static": static,
        "-O0": [*static, "-O0"],
        "dynamic": [f"--input=x{i}" for i in range(len(inputs))],
    }
    if all(x.dtype.kind in "fiub" and x.size and np.isfinite(x).all() for x in case.feeds):
        fixed = [f"--fix=x{i}={str(x.tolist()).lower()}" for i, x in enumerate(case.feeds)]
        modes["constant"] = static + fixed
    named = [f"--output=y{index}" for index in range(len(outputs))]
    problems = []
    for mode, flags in modes.items():
        model = scratch / "model.tflite"
        problem = convert(loco, scratch / "graph.pb", "-o", model, *flags, *named)
        if problem is None:
            feeds = [] if mode == "constant" else case.feeds
            got = isolated(partial(interpret, model, feeds))
            problem = got if isinstance(got, str) else mismatch([np.asarray(x) for x in want], got)
        if problem and not (case.may_refuse and problem.startswith("refused")):
            problems.append(f"{mode}: {problem}")
    return problems
