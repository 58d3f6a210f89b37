"""Writes seeded samples as a .npy file. usage: samples.py FILE SHAPE [DESCR [FIRST_VALUE]]"""

import math
import random
import struct
import sys

path, dims, descr, first = (sys.argv[1:] + ["<f4", None][len(sys.argv) - 3 :])[:4]
shape = tuple(int(dim) for dim in dims.split("x"))
random.seed(0)
values = [random.uniform(-1, 1) for _ in range(math.prod(shape))]
if first:
    values[0] = float(first)
header = f"{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}}}\n".encode()
with open(path, "wb") as file:
    file.write(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header)
    file.write(struct.pack(f"<{len(values)}{'f' if descr == '<f4' else 'd'}", *values))
