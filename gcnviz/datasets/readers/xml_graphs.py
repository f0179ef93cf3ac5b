"""GraphML and GEXF, streamed into tables.

networkx's readers refuse older namespaces and mistyped values, and merge nodes that share an id
without a word. Here namespaces are ignored, values stay text, and each record keeps its line.
"""

from xml.parsers import expat

from gcnviz.core.errors import InputError
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File
from gcnviz.datasets.tables.table import DIRECTED, Rows, Tables

OWN_ATTRIBUTES = {"node": ("id", "label"), "edge": ("source", "target", "weight")}
STRUCTURAL = ("id", "source", "target")
Record = dict[str, str]


def read(file: File) -> Tables:
    reader = _Reader(file)
    try:
        reader.parser.Parse(decode(file).lstrip(), True)
    except expat.ExpatError as error:
        raise InputError(
            f"{file.name}, line {error.lineno}: the XML is truncated or damaged "
            f"({expat.ErrorString(error.code)})"
        ) from error
    notes = (DIRECTED,) if reader.is_directed else ()
    return Tables(file.stem, reader.rows["node"].table(), reader.rows["edge"].table(), notes)


class _Reader:
    def __init__(self, file: File) -> None:
        self.file = file
        self.rows = {
            "node": Rows(file.name, "line", ["id"]),
            "edge": Rows(file.name, "line", ["source", "target"]),
        }
        self.names: dict[str, Record] = {"node": {}, "edge": {}}
        self.defaults: dict[str, Record] = {"node": {}, "edge": {}}
        self.domains: list[str] = []
        """Whether the attribute being declared is for nodes, edges or both."""
        self.declared = ""
        self.open: list[tuple[str, int, Record]] = []
        """The nodes and edges being read; nodes may be nested."""
        self.key = ""
        self.text: list[str] = []
        self.is_graph = self.is_directed = False
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.text.append
        self.parser.EntityDeclHandler = lambda *_: self.refuse("XML entities are not read")

    def refuse(self, cause: str) -> None:
        raise InputError(f"{self.file.name}, line {self.parser.CurrentLineNumber}: {cause}")

    def start(self, tag: str, given: Record) -> None:
        tag = tag.rpartition(":")[2]
        self.text.clear()
        if not self.is_graph and tag not in ("graphml", "gexf"):
            self.refuse("this is neither GraphML nor GEXF")
        self.is_graph = True
        if tag in ("graph", "edge") and not self.is_directed:
            self.is_directed = "directed" in map(
                given.get, ("edgedefault", "defaultedgetype", "type")
            )
        if tag in OWN_ATTRIBUTES:
            own = {name: given[name] for name in OWN_ATTRIBUTES[tag] if name in given}
            self.open.append((tag, self.parser.CurrentLineNumber, self.defaults[tag] | own))
        elif tag == "data":
            self.key = given.get("key", "")
        elif tag == "attvalue":
            self.store(given.get("for", given.get("id", "")), given.get("value", ""))
        elif tag == "attributes":
            self.domains = [each for each in self.names if each == given.get("class", "node")]
        elif tag == "attribute":
            self.declare(given.get("id", ""), given.get("title"))
        elif tag == "key":
            self.domains = [each for each in self.names if given.get("for", "all") in (each, "all")]
            self.declare(given.get("id", ""), given.get("attr.name"))
        elif tag == "hyperedge":
            self.refuse("hyperedges are not supported")

    def end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag in OWN_ATTRIBUTES:
            _, line, record = self.open.pop()
            self.rows[tag].add(line, record)
        elif tag == "data" and (text := "".join(self.text).strip()):
            self.store(self.key, text)
        elif tag == "default":
            for domain in self.domains:
                self.defaults[domain][self.declared] = "".join(self.text)
        elif tag == "NodeLabel" and self.open:  # yEd
            self.open[-1][2].setdefault("label", "".join(self.text))
        self.text.clear()

    def declare(self, key: str, name: str | None) -> None:
        name = name or key
        self.declared = f"{name} attribute" if name in STRUCTURAL else name
        for domain in self.domains:
            self.names[domain][key] = self.declared

    def store(self, key: str, value: str) -> None:
        if self.open:
            kind, _, record = self.open[-1]
            undeclared = f"{key} attribute" if key in STRUCTURAL else key
            record[self.names[kind].get(key, undeclared)] = value
