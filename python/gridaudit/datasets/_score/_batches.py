"""The replies in a line of OpenAI's batch output, which vLLM writes too."""

from collections.abc import Mapping
from typing import Any


def batch_replies(line: Mapping[str, Any]) -> list[str]:
    """The text of each choice, and none if the request failed. A wrong shape raises as it may."""
    if "body" in line and "response" not in line:
        raise ValueError("it is a request; give the batch's output file, not its input")
    if line.get("error") or int(line["response"].get("status_code", 200)) != 200:
        return []
    body = line["response"]["body"]
    if body.get("error"):
        return []
    if "output" in body:
        # The Responses API, whose other items are reasoning and calls of tools.
        spoken = [_text(item["content"]) for item in body["output"] if item["type"] == "message"]
        return [spoken[-1] if spoken else ""]
    if not body["choices"]:
        raise ValueError("it has no choices")
    return [
        _text(choice["message"].get("content") if "message" in choice else choice["text"])
        for choice in body["choices"]
    ]


def _text(content: Any) -> str:
    """A refusal has no text, and is a reply with no answer."""
    if content is None or isinstance(content, str):
        return content or ""
    return "".join(part["text"] for part in content if part["type"] in ("text", "output_text"))
