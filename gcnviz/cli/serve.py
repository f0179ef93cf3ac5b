"""Open the dashboard in a browser."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from gcnviz.cli.arguments import add_source, source_options
from gcnviz.core.paths import ROOT

_LOOPBACK = ("127.0.0.1", "localhost")


def configure(parser: ArgumentParser) -> None:
    add_source(parser, required=False)
    parser.add_argument(
        "--port", type=_port, metavar="N", help="default: 8501, or the next that is free"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="H",
        help="the address to listen on; by default only this computer can connect",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(arguments: Namespace) -> None:
    from streamlit.web import cli

    from gcnviz.api import open_source
    from gcnviz.projects import shared

    if arguments.source:
        shared.serve(open_source(arguments.source, **source_options(arguments)))
    host = arguments.host
    options = {
        "server.address": host,
        # Without this, a server on every interface asks the internet for its public address.
        "browser.serverAddress": "localhost" if host in ("0.0.0.0", "::", "::1") else host,
        "server.port": arguments.port,
        "server.headless": arguments.no_browser or None,
        "browser.gatherUsageStats": False,
    }
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    if host in _LOOPBACK:  # A website could otherwise point its own name here, and read the graph.
        flags += [f"--server.allowedHosts={name}" for name in _LOOPBACK]
    cli.main(["run", str(ROOT / "app.py"), *flags], prog_name="gcnviz")


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise ArgumentTypeError(f"must be from 1 to 65535, not {text!r}")
    return int(text)
