"""Branches, loops and lists, both as functions and as TF1 wrote them."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
import tensorflow as tf
from harness import Case, values

WEIGHTS = values((4, 4))


def nested_branches(x: Any, n: Any) -> Any:
    def inner() -> Any:
        shared = tf.exp(x)
        return tf.cond(n > 2, lambda: shared, lambda: -x) + 1, shared[:1]

    first, second = tf.cond(n > 0, inner, lambda: (x * 2, x))
    return tf.cond(n > 0, lambda: first - 1, lambda: tf.ones_like(first)), second


def nested_loops(x: Any, n: Any) -> Any:
    def outer(i: Any, y: Any) -> Any:
        y = tf.while_loop(
            lambda j, _: j < i, lambda j, z: (j + 1, tf.tanh(z @ WEIGHTS) + x), (0, y)
        )[1]
        return i + 1, tf.cond(i > 1, lambda: y / 2, lambda: y + x)

    return tf.while_loop(lambda i, _: i < n, outer, (0, x))


def loop_in_branch(x: Any, n: Any) -> Any:
    return tf.cond(n > 1, lambda: nested_loops(x, n)[1], lambda: x)


def growing_loop(x: Any, n: Any) -> Any:
    shapes = (tf.TensorShape([]), tf.TensorShape([None, 4]))
    return tf.while_loop(
        lambda i, _: i < n, lambda i, y: (i + 1, tf.concat([y, x], 0)), (0, x), shapes
    )


def swapping_loop(x: Any, n: Any) -> Any:
    return tf.while_loop(
        lambda i, *_: i < n, lambda i, a, b, c: (i + 1, b, a + b, b), (0, x, x * 2, x)
    )


def growing_array(x: Any, n: Any) -> Any:
    array = tf.TensorArray("float32", 0, dynamic_size=True)
    array = tf.while_loop(
        lambda i, _: i <= n, lambda i, a: (i + 1, a.write(i, x * tf.cast(i, "float32"))), (0, array)
    )[1]
    return array.stack(), array.size()


def ragged_array(x: Any, n: Any) -> Any:
    array = tf.TensorArray("float32", n + 1, infer_shape=False, element_shape=[None, 4])
    return tf.while_loop(
        lambda i, _: i <= n, lambda i, a: (i + 1, a.write(n - i, x[:i] + 1)), (0, array)
    )[1].concat()


def flat_array(x: Any, n: Any) -> Any:
    array = tf.TensorArray("float32", 3, clear_after_read=False).scatter([2, 0, 1], x)
    return (
        array.read(n % 3),
        array.gather([1, 2]),
        tf.TensorArray("float32", 2).write(1, x).write(0, -x).concat(),
    )


def checked(x: Any, n: Any) -> Any:
    with tf.control_dependencies([tf.debugging.assert_less(n, 9), tf.debugging.assert_rank(x, 2)]):
        return tf.debugging.check_numerics(x, "x") + 1


PROGRAMS: dict[str, Callable[[Any, Any], Any]] = {
    "cond": lambda x, n: tf.cond(n > 1, lambda: (x + 1, 2, x), lambda: (x[:1], 3, x)),
    "guarded gather": lambda x, n: tf.cond(n < 3, lambda: tf.gather(x, n), lambda: tf.zeros(4)),
    "cond on rank": lambda x, _: tf.cond(
        tf.equal(tf.raw_ops.Rank(input=x), 2), lambda: x[None], lambda: x
    )[..., 1:],
    "case": lambda x, n: [
        tf.switch_case(n - shift, [lambda: x, lambda: -x, lambda: x * x]) for shift in (0, 2)
    ],
    "map": lambda x, _: tf.map_fn(
        lambda row: (tf.reduce_sum(row), row > 0), x, fn_output_signature=("float32", "bool")
    ),
    "scan": lambda x, _: tf.scan(lambda a, b: a * b + 1, tf.transpose(x), reverse=True),
} | {
    program.__name__: program
    for program in (
        nested_branches,
        nested_loops,
        loop_in_branch,
        growing_loop,
        swapping_loop,
        growing_array,
        ragged_array,
        flat_array,
        checked,
    )
}


def cases() -> Iterator[Case]:
    for (name, program), functional, count in product(PROGRAMS.items(), (True, False), (0, 3)):
        feeds = [values((3, 4)), np.array(count, "int32")]
        yield Case(
            f"{name} {'v2' if functional else 'v1'} {count}", program, feeds, functional=functional
        )
