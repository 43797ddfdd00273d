"""A batch service that answers a site's request file with the loopback model's replies."""

import json

from tests.support.model import Call, completion


def serve_batch(site, model, *, change=None, error=None, command=("translate",), status=0):
    """Answer requests.jsonl, have the command read that and write the next, and give the calls."""
    requests = [json.loads(line) for line in site.read("requests.jsonl").splitlines()]
    calls = [Call(request["url"], {}, request["body"]) for request in requests]
    lines = []
    for request, call in zip(requests, calls, strict=True):
        response = {"status_code": 200, "body": completion(call, model.translate(call, change))}
        line = {"custom_id": request["custom_id"], "response": None if error else response}
        lines.append(json.dumps(line | {"error": error}))
    site.write("responses.jsonl", "\n".join(reversed(lines)))
    files = ("--read-responses", "responses.jsonl", "--write-requests", "requests.jsonl")
    site.output = site.cli(*command, *files, status=status)
    return calls
