"""Sums up the results file that lit writes, in one line."""

import json
import sys
from collections import Counter
from pathlib import Path


def main() -> None:
    tests = json.loads(Path(sys.argv[1]).read_text())["tests"]
    codes = Counter(test["code"] for test in tests)
    passed = codes.pop("PASS", 0)
    skipped = codes.pop("UNSUPPORTED", 0) + codes.pop("SKIPPED", 0)
    codes.pop("EXCLUDED", 0)
    line = f"{passed} passed, {sum(codes.values())} failed"
    print(f"{line}, {skipped} skipped" if skipped else line)


if __name__ == "__main__":
    main()
