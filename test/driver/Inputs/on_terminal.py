"""Runs a command on a terminal, and prints its output with escapes spelled out."""

import os
import pty
import sys

os.environ["TERM"] = "xterm"
chunks = []
process, terminal = pty.fork()
if process == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
try:
    while chunk := os.read(terminal, 4096):
        chunks.append(chunk)
except OSError:
    pass
os.waitpid(process, 0)
print(b"".join(chunks).decode().replace("\x1b", "<ESC>").replace("\r", ""))
