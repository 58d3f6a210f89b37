#!/usr/bin/env bash
# Edits a model as text. usage: edit.sh FOLDER, with loco's tools on the PATH.
set -euo pipefail
network=$(dirname "$0")/edges.pbtxt

loco convert "$network" -o "$1/edges.circle"
loco convert "$1/edges.circle" -O0 -o "$1/edges.mlir"
# Halve the temperature of the softmax.
sed -i 's/\(circle.softmax [^ ]*\)/\1 {beta = 2.0 : f32}/' "$1/edges.mlir"
loco-opt "$1/edges.mlir" --infer-shapes -o "$1/checked.mlir"
# Fix the batch at 4, and expose an inner tensor as a second output.
loco convert "$1/checked.mlir" -o "$1/edited.tflite" \
  --input image=4x8x8x1xf32 --output direction --output strong
loco inspect "$1/edited.tflite"
