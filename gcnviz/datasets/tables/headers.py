"""What the usual column names mean. Names are compared by `key`."""

import re
import unicodedata
from collections.abc import Iterable

from gcnviz.core.graph import Role


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Each list is in order of preference. Two-letter names are Web of Science's.
ID = _words(
    "id nodeid node vertexid vertex paperid workid openalexid publicationid lensid eid ut "
    "utuniquewosid key pmid identifier idid"
)
CLASS = _words(
    "class classes classlabel classname groundtruth truelabel topic category community group "
    "cluster modularityclass club species subject field target label labels y"
)
TITLE = _words("title articletitle documenttitle papertitle ti")
NAME = _words("displayname label name nodelabel sharedname nodename")
TEXT = _words(
    "abstract ab abstractnote summary description text content body keywords authorkeywords"
)
REFERENCES = _words(
    "references referencedworks citedreferences referenceids refs cites citations cr"
)
SPLIT = _words("split role set subset partition mask")
MASKS = _words("trainmask valmask testmask")
WEIGHT = _words("weight weights edgeweight value w strength count frequency freq n")

DRAWING = _words("x y z r g b size radius color colour fill shape pos selected suid")
RESULTS = _words("predicted confidence role")
BIBLIOGRAPHIC = _words(
    "type language documenttype itemtype publicationtype publicationstage oastatus openaccess "
    "openaccessoastatus isoa isretracted source sourcetitle publicationtitle journal journalbook "
    "venue publisher"
)

ROLES = {
    **dict.fromkeys(_words("train training"), Role.TRAIN),
    **dict.fromkeys(_words("validation val valid validate dev"), Role.VALIDATION),
    **dict.fromkeys(_words("test testing"), Role.TEST),
    **dict.fromkeys(("", *_words("none na nan unused unlabelled unlabeled")), Role.NONE),
}

_ENDS = [
    pair.split("-")
    for pair in _words(
        "source-target from-to src-dst src-dest src-tgt src-trg source-destination source-dest "
        "origin-destination origin-dest citing-cited parent-child head-tail sender-receiver "
        "sender-recipient ego-alter follower-followee"
    )
] + [["startid", "endid"], ["startnode", "endnode"]]
_END_AFFIX = re.compile("node|vertex|paper|user|name|label|doi|id$|^id")
_KNOWN = {*ID, *CLASS, *TITLE, *NAME, *TEXT, *REFERENCES, *SPLIT, *WEIGHT}
_KNOWN = {word for word in _KNOWN.union(*_ENDS) if len(word) > 2} | {"id", "to"}


def key(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def is_known(name: str) -> bool:
    return key(name) in _KNOWN


def matching(names: Iterable[str], words: tuple[str, ...]) -> list[str]:
    """The names that are among these words, the most preferred first."""
    return sorted((name for name in names if key(name) in words), key=lambda n: words.index(key(n)))


def edge_ends(names: Iterable[str]) -> tuple[str, str] | None:
    """Two names that say they are an edge's ends, such as `from_id` and `to_id`."""
    stems: dict[str, str] = {}
    for name in sorted(names, key=len):
        stems.setdefault(key(name), name)
        stems.setdefault(_END_AFFIX.sub("", key(name)), name)
    return next(((stems[a], stems[b]) for a, b in _ENDS if a in stems and b in stems), None)
