"""Prints a network whose first layer has uneven channels. usage: network.py ACTIVATION"""

import random
import sys

random.seed(1)
WINDOW = 'padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32'
IMAGE, FEATURES, OUT = "tensor<1x6x6x3xf32>", "tensor<1x6x6x16xf32>", "tensor<1x64xf32>"


def nested(dims, gain):
    return [nested(dims[1:], gain) for _ in range(dims[0])] if dims else random.gauss(0, gain)


def spell(values):
    return f"[{', '.join(map(spell, values))}]" if isinstance(values, list) else f"{values:.6e}"


gains = [2.0 ** -(channel % 5) for channel in range(16)]
first = spell([nested((3, 3, 3), gain) for gain in gains])
second = spell([[[[random.gauss(0, 0.3) / g for g in gains] for _ in range(3)] for _ in range(3)]])
print(f"""loco.graph @main {{
  %x = loco.pull 0 : {IMAGE} as "x"
  %w1 = loco.const dense<{first}> : tensor<16x3x3x3xf32>
  %w2 = loco.const dense<{second}> : tensor<1x3x3x16xf32>
  %w3 = loco.const dense<{spell(nested((64, 576), 0.05))}> : tensor<64x576xf32>
  %b = loco.const dense<0.01> : tensor<16xf32>
  %conv = circle.conv_2d %x, %w1, %b {{{WINDOW}, fused_activation_function = "{sys.argv[1]}"}}
      : ({IMAGE}, tensor<16x3x3x3xf32>, tensor<16xf32>) -> {FEATURES} as "conv"
  %depth = circle.depthwise_conv_2d %conv, %w2, %b
      {{{WINDOW}, depth_multiplier = 1 : i32, fused_activation_function = "RELU6"}}
      : ({FEATURES}, tensor<1x3x3x16xf32>, tensor<16xf32>) -> {FEATURES} as "depthwise"
  %dense = circle.fully_connected %depth, %w3 : ({FEATURES}, tensor<64x576xf32>) -> {OUT} as "dense"
  %wave = circle.sin %dense : ({OUT}) -> {OUT} as "wave"
  %y = circle.tanh %wave : ({OUT}) -> {OUT} as "y"
  loco.push 0 %y : {OUT} as "y"
}}""")
