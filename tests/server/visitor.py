"""A visitor who speaks Streamlit's protocol without a browser, so that sixty fit on one machine."""

import json
import secrets
import struct
import time

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

PATIENCE_SECONDS = 180


class Visitor:
    """Every step waits for the page to finish, and fails if it shows an exception."""

    def __init__(self, address, query="", token=None):
        self.address, self.token = address, token or secrets.token_hex(16)
        self.query, self.page = query, ""
        self.elements = {}
        self.heard = bytearray()
        """Every byte that the server has sent."""
        self._picks = 0

    def __enter__(self):
        self._connection = connect(
            self.address.replace("http", "ws") + "/_stcore/stream",
            additional_headers={"Cookie": f"gcnviz={self.token}"},
            subprotocols=["streamlit"],
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
            max_size=None,
            proxy=None,
        )
        self._socket = self._connection.__enter__()
        self.rerun()
        self.rerun()  # The first run draws the graph alone.
        return self

    def __exit__(self, *details):
        self._connection.__exit__(*details)

    @property
    def text(self):
        return "\n".join(self._text_of(each) for each in self.elements.values())

    def rerun(self, *states):
        message = BackMsg()
        request = message.rerun_script
        request.query_string, request.page_name = self.query, self.page
        request.widget_states.widgets.extend(states)
        self._socket.send(message.SerializeToString())
        while True:
            answer = self._receive()
            finished = answer.WhichOneof("type") == "script_finished"
            if finished and answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    def go_to(self, page):
        self.page, self.query = page, ""
        self.rerun()

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, self.text
            time.sleep(0.3)
            self.rerun()

    def result(self):
        """Waits for training to end, and returns each node's class, confidence and role."""
        self.wait_for(lambda: self.widget("play") and not self.widget("stop"))
        assert "Out of date" not in self.text
        ((paint, arrays),) = _messages(self.widget("explore-paint").bytes)
        places = [each["codes"] for each in paint["fields"]]
        return b"".join(arrays[at["offset"] :][: at["length"]] for at in places)

    def widget(self, key):
        return next(
            (each for each in self.elements.values() if _key_of(each) == key),
            None,
        )

    def press(self, key):
        self.rerun(WidgetState(id=self.widget(key).id, trigger_value=True))

    def label(self, node):
        """As a click on the canvas with the Add tool."""
        view = self.widget("explore")
        (options, _), (geometry, _) = _messages(view.bytes)
        self._picks += 1
        pick = {"number": self._picks, "tool": "add", "nodes": [node], "geometry": geometry["key"]}
        outbox = {"address": options["address"], "picks": [pick]}
        self.rerun(WidgetState(id=view.id, json_value=json.dumps({"outbox": outbox})))

    def upload(self, name, data):
        """On the Data page."""
        message = BackMsg(file_urls_request={"file_names": [name], "session_id": self._session})
        self._socket.send(message.SerializeToString())
        while not (urls := self._receive().file_urls_response.file_urls):
            pass
        with requests.Session() as web:
            web.trust_env = False
            token = web.get(self.address + "/_stcore/health").cookies["_streamlit_xsrf"]
            web.put(
                self.address + urls[0].upload_url,
                files={"file": (name, data)},
                headers={"X-Xsrftoken": token},
            ).raise_for_status()
        info = {"name": name, "size": len(data), "file_id": urls[0].file_id, "file_urls": urls[0]}
        state = {"uploaded_file_info": [info]}
        self.rerun(WidgetState(id=self.widget("upload-0").id, file_uploader_state_value=state))

    def _receive(self):
        data = self._socket.recv(PATIENCE_SECONDS)
        self.heard += data
        message = ForwardMsg.FromString(data)
        match message.WhichOneof("type"):
            case "new_session":
                self._session = message.new_session.initialize.session_id
                self.sends_statistics = message.new_session.config.gather_usage_stats
                self.elements = {}
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "navigation":
                shown = message.navigation.page_script_hash
                pages = message.navigation.app_pages
                self.page = next(p.url_pathname for p in pages if p.page_script_hash == shown)
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                element = getattr(message.delta.new_element, kind)
                assert kind != "exception", element
                self.elements[tuple(message.metadata.delta_path)] = element
        return message

    @staticmethod
    def _text_of(element):
        return " ".join(str(getattr(element, name, "")) for name in ("label", "body", "text"))


def _key_of(element):
    return getattr(element, "id", "").split("-", 2)[-1].strip()


def _messages(data):
    while data:
        header, body = struct.unpack_from("<II", data)
        yield json.loads(data[8 : 8 + header]), data[8 + header :]
        data = data[8 + header + body :]
