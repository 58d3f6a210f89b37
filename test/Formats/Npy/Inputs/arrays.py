"""Writes .npy files into the current folder, in the forms that NumPy gives them."""

import struct
from pathlib import Path


def save(
    name: str, descr: str, shape: str, data: bytes, order: bool = False, version: int = 1
) -> None:
    length = "<H" if version == 1 else "<I"
    header = f"{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}"
    header += " " * (-(len(header) + 9 + struct.calcsize(length)) % 64) + "\n"
    start = b"\x93NUMPY" + bytes([version, 0]) + struct.pack(length, len(header))
    Path(f"{name}.npy").write_bytes(start + header.encode() + data)


ROWS = struct.pack("<6f", 1, 2, 3, 4, 5, 6)
save("plain", "<f4", "(2, 3)", ROWS)
save("big", ">f4", "(2, 3)", struct.pack(">6f", 1, 2, 3, 4, 5, 6), version=2)
save("columns", "<f4", "(2, 3)", struct.pack("<6f", 1, 4, 2, 5, 3, 6), order=True, version=3)
save("cut", "<f4", "(2, 3)", ROWS[:-1])
save("doubles", "<f8", "(1, 3)", ROWS)
save("tall", "<f4", "(3, 2)", ROWS)
save("objects", "|O", "(2, 3)", ROWS)
save("bytes", "|S3", "(2,)", b"a\0\0" + "éc".encode())
save("text", "<U2", "(2,)", "a\0éc".encode("utf-32-le"))
save("flags", "|b1", "(3,)", b"\0\2\xff")
