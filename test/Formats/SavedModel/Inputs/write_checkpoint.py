"""Writes FOLDER/variables for KEY=VALUE arguments: a float, or @FILE for a string."""

import struct
import sys
from pathlib import Path


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def checksum(data: bytes) -> bytes:
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x82F63B78 if crc & 1 else 0)
    crc ^= 0xFFFFFFFF
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def add_block(table: bytearray, entries: dict[bytes, bytes]) -> bytes:
    """Gives the block's place."""
    block = b"".join(
        b"\0" + varint(len(k)) + varint(len(v)) + k + v for k, v in sorted(entries.items())
    )
    block += struct.pack("<II", 0, 1)
    place = varint(len(table)) + varint(len(block))
    table += block + b"\0" + checksum(block + b"\0")
    return place


def main(folder: str, *variables: str) -> None:
    data, entries = b"", {b"": b"\x08\x01"}
    for variable in variables:
        key, value = variable.split("=")
        if value.startswith("@"):
            text = Path(value[1:]).read_bytes()
            length = struct.pack("<I", len(text))
            dtype, stored = 7, varint(len(text)) + checksum(length) + text
            summed = length + checksum(length) + text
        else:
            dtype = 1
            stored = summed = struct.pack("<f", float(value))
        place = b"\x20" + varint(len(data)) + b"\x28" + varint(len(stored))
        entries[key.encode()] = bytes([8, dtype]) + place + b"\x35" + checksum(summed)
        data += stored
    table = bytearray()
    block = add_block(table, entries)
    footer = add_block(table, {}) + add_block(table, {b"\xff": block})
    table += footer.ljust(40, b"\0") + struct.pack("<Q", 0xDB4775248B80FB57)
    target = Path(folder, "variables")
    target.mkdir(exist_ok=True)
    (target / "variables.index").write_bytes(table)
    (target / "variables.data-00000-of-00001").write_bytes(data)


main(*sys.argv[1:])
