"""A stand-in for a command-line model. It asks the loopback model whose address is its argument.

Run as a script. Further arguments are reported to that model, along with where it runs.
"""

import json
import os
import sys
from urllib.request import ProxyHandler, Request, build_opener


def ask(url, *arguments):
    earlier, _, last = sys.stdin.read().rstrip().rpartition("\n\n")
    body = {
        "messages": [{"content": earlier}, {"content": last}],
        "arguments": arguments,
        "folder": os.getcwd(),
        "files": os.listdir(),
    }
    request = Request(f"{url}/chat/completions", json.dumps(body).encode())
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)["choices"][0]["message"]["content"]


if __name__ == "__main__":
    print(ask(*sys.argv[1:]))
