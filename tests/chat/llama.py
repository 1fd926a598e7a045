"""A real llama.cpp server on loopback, and a test of its answers that shares no code with the checks."""

import re
import subprocess
import urllib.request
from contextlib import contextmanager, suppress

from tests.running import free_port, wait_until

NUMBER = re.compile(r"\d[\d,]*")


@contextmanager
def serving(model, context):
    """`model` is llama-server's own arguments for it. Gives the settings that use the server."""
    url = f"http://127.0.0.1:{(port := free_port())}"
    options = ["--port", port, "--ctx-size", context, "--parallel", 1, "--temp", 0, "--jinja"]
    command = ["llama-server", *map(str, [*model, *options])]

    def is_up():
        assert server.poll() is None, f"this stopped: {' '.join(command)}"
        with suppress(OSError), urllib.request.urlopen(f"{url}/health"):
            return True

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(is_up, 1800)  # it may have to download the model
            yield {
                "LLM_PROVIDER": "compatible",
                "LLM_BASE_URL": f"{url}/v1",
                "LLM_MODEL": "local",
                "LLM_CONTEXT": context,
                "LLM_TIMEOUT": 600,
            }
        finally:
            server.terminate()


def made_up(text, question, sources):
    """The numbers of a text that neither its sources nor the question have."""

    def numbers(said):
        return {int(number.replace(",", "")) for number in NUMBER.findall(said)}

    given = [source[part] for source in sources for part in ("title", "section", "scope", "passage")]
    unmarked = re.sub(r"\[\d+\]|\]\([^)]*\)|(?m:^ *\d+\. )", " ", text)
    return numbers(unmarked) - numbers(" ".join([question, *given])) - {0}
