"""What the server does once, as it starts."""

import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.projects import shared
from gcnviz.projects.store import Store


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # Visitors share the cores, so PyTorch keeps to one thread outside training too.
    os.environ["OMP_NUM_THREADS"] = "1"
    # A click passes between threads many times, and would wait 5 ms behind training at each.
    sys.setswitchinterval(0.001)
    threading.Thread(target=shared.warm_up, daemon=True).start()
    with suppress(InputError):  # The page says what is wrong with the store.
        Store().back_up()
    address = f"http://{st.get_option('browser.serverAddress')}:{st.get_option('server.port')}"
    print(f"gcnviz is at {address}. Press Ctrl+C to stop it.", flush=True)
    if not st.get_option("server.headless"):
        # A browser that runs in the terminal would otherwise hold up the server.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    yield
