"""Prints one check's verdict for each launch of a JSON report."""

import json
import sys

for launch in json.load(sys.stdin)["launches"]:
    for verdict in launch["verdicts"]:
        if verdict["check"] == "cuda-launch-" + sys.argv[1]:
            print(f"{launch['caller'].split('(')[0]}: {verdict['verdict']}")
