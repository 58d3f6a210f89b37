"""Writes inputs that are past a limit, and some that are just within one."""

from itertools import pairwise
from pathlib import Path

MANY = 100_000
VECTOR = "tensor<2xf32>"


def graph(name="main", attribute="1", callee=None):
    step = f"circle.call %x {{graph = @{callee}}}" if callee else "circle.relu %x"
    return f"""loco.graph @{name} {{
      %x = loco.pull 0 {{a.b = {attribute}}} : {VECTOR}
      %y = {step} : ({VECTOR}) -> {VECTOR}
      loco.push 0 %y : {VECTOR}
    }}\n"""


def aliases(sigil, first, step, count):
    lines = [f"{sigil}a{i + 1} = {step.format(f'{sigil}a{i}')}\n" for i in range(count)]
    return f"{sigil}a0 = {first}\n" + "".join(lines) + graph(attribute=f"{sigil}a{count}")


def calls(count):
    return "".join(graph(f"g{i}", callee=f"g{i + 1}") for i in range(count)) + graph(f"g{count}")


def placeholder(dims=""):
    return f"""node {{ name: "x" op: "Placeholder"
      attr {{ key: "dtype" value {{ type: DT_FLOAT }} }}
      attr {{ key: "shape" value {{ shape {{ {dims} }} }} }} }}
      node {{ name: "y" op: "f" input: "x" }}"""


def function(op):
    return f"""library {{ function {{ signature {{ name: "f" input_arg {{ name: "a" }}
      output_arg {{ name: "r" }} }} node_def {{ name: "n" op: "{op}" input: "a" }}
      ret {{ key: "r" value: "n:r:0" }} }} }}"""


def doubling(count):
    names = ["f", *(f"f{i}" for i in range(count)), "Relu"]
    return "".join(
        f"""library {{ function {{ signature {{ name: "{name}" input_arg {{ name: "a" }}
          output_arg {{ name: "r" }} }} node_def {{ name: "m" op: "{callee}" input: "a" }}
          node_def {{ name: "n" op: "{callee}" input: "m:r:0" }}
          ret {{ key: "r" value: "n:r:0" }} }} }}"""
        for name, callee in pairwise(names)
    ).replace("} }library { function", "} function")


def constant(name, rows, values="float_val: 1 float_val: 2", op="Const"):
    return f"""node {{ name: "{name}" op: "{op}"
      attr {{ key: "dtype" value {{ type: DT_FLOAT }} }} attr {{ key: "value" value {{ tensor {{
      dtype: DT_FLOAT tensor_shape {{ dim {{ size: {rows} }} dim {{ size: 100000 }} }}
      {values} }} }} }} }}"""


FILES = {
    "brackets.mlir": graph(attribute="[" * MANY),
    "comparisons.mlir": graph(attribute="[affine_set<(d0) : (d0 >= 0)>, " * MANY),
    "attribute-aliases.mlir": aliases("#", "[1]", "{{k = {}}}", MANY),
    "type-aliases.mlir": aliases("!", "i32", "tuple<{}>", MANY),
    "doubling-aliases.mlir": aliases("#", "[1]", "[{0}, {0}]", 60),
    "affine.mlir": graph(attribute=f"affine_map<(d0) -> ({'-' * MANY}d0)>"),
    "digits.mlir": graph(attribute="9" * MANY),
    "index.mlir": graph(attribute="array<index>"),
    "no-bits.mlir": graph(attribute="0 : i0"),
    "result.mlir": graph().replace("relu %x", "relu %x#2147483647"),
    "rank.mlir": graph().replace("2x", "1x" * 33),
    "long-rank.mlir": graph().replace("2x", "1x" * MANY),
    "constant.mlir": "%x = loco.const dense<1.0> : tensor<100000x100000xf32>",
    "recursion.mlir": graph(callee="main"),
    "calls.mlir": calls(5000),
    "within.mlir": aliases("#", "[1]", "[{}]", 90) + calls(60) + graph("h", '"[[\\"" // [[\n'),
    "messages.pbtxt": 'node { name: "a" ' + 'attr { key: "a" value { func { ' * MANY,
    "rank.pbtxt": placeholder("dim { size: 1 }" * MANY),
    "recursion.pbtxt": placeholder() + function("f"),
    "doubling.pbtxt": placeholder() + doubling(40),
    "within.pbtxt": placeholder() + function("Relu"),
    "constant.pbtxt": constant("c", MANY),
    "splat.pbtxt": constant("c", MANY, "float_val: 1"),
    "constants.pbtxt": "".join(constant(f"c{i}", 1000) for i in range(50)),
    "attribute.pbtxt": constant("c", 1000, "float_val: 1", "Mystery"),
    "variable.mlir": f"%x = circle.variable : () -> tensor<{'1x' * 33}f32>",
}
for name, text in FILES.items():
    Path(name).write_text(text)
