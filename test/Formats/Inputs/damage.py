"""Damages and cuts bytecode in many places, and prints each different answer that loco gives."""

import subprocess
import sys
from pathlib import Path

whole = Path(sys.argv[1]).read_bytes()
answers = set()
for at in [*range(whole.index(b"crc32c ") + len(b"crc32c "), len(whole), 23), len(whole) - 1]:
    for data in whole[:at], whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :]:
        Path("damaged.mlirbc").write_bytes(data)
        done = subprocess.run(["loco", "inspect", "damaged.mlirbc"], capture_output=True)
        answers.add(f"status {done.returncode}: {done.stderr.decode()}")
print(*answers, end="")
