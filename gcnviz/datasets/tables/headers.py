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
    "utuniquewosid recordid key pmid identifier idid"
)
CLASS = _words(
    "class classes classlabel classname groundtruth truelabel labelincluded included include "
    "finalincluded asreviewlabel decision screeningdecision relevant topic category community "
    "group cluster modularityclass club species subject field target label labels y"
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
SIMILARITY = _words("theta similarity cosine cosinesimilarity sim affinity probability score")
"""Weights, unless some are negative."""

DRAWING = _words("x y z r g b size radius color colour fill shape pos selected suid")
RESULTS = _words("predicted confidence role answer origin")
COLOURS = _words("r color colour fill")
_BIBLIOGRAPHIC = re.compile(
    "type|language|stage|status|access|isoa|retract|source|journal|venue|publi|author|editor|note"
    "|comment|remark|code|issn|isbn|url|link|licen|date|month|address|affiliation|fund|sponsor"
    "|location|city|country|database|series|version|abbrev|volume|issue|page|keyword|ids?$|^..$"
    "|conference.|meeting|chemical|tradename|manufactur|molecular|organi[sz]|school|edition|prefix"
    "|index|cit(ed|ation)|catalog|rights|format|apc|biblio|supplement|^has|^is(para|xpac)|^entry"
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
_MODES = [
    _words("user author person customer actor member student reviewer director employee"),
    _words(
        "item movie film product book paper article event group course tag song track artist "
        "business venue company project"
    ),
]
_END_AFFIX = re.compile("node|vertex|paper|user|name|label|doi|id$|^id")
_KNOWN = {"doi", "authors", "year", *ID, *CLASS, *TITLE, *NAME, *TEXT, *REFERENCES, *SPLIT, *WEIGHT}
_KNOWN = {word for word in _KNOWN.union(*_ENDS) if len(word) > 2} | {"id", "to"}


def key(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def is_known(name: str) -> bool:
    return key(name) in _KNOWN


def is_bibliographic(name: str) -> bool:
    """Whether a paper's column says how it was published or filed, and so is no class."""
    return bool(_BIBLIOGRAPHIC.search(key(name)))


def matching(names: Iterable[str], words: tuple[str, ...]) -> list[str]:
    """The names that are among these words, the most preferred first."""
    return sorted((name for name in names if key(name) in words), key=lambda n: words.index(key(n)))


def two_modes(first: str, second: str) -> tuple[str, str] | None:
    """The two kinds of node, if the names are of people and of things: `user_id` and `movieId`."""
    one, other = (key(name).removesuffix("id") for name in (first, second))
    people, things = _MODES
    differ = (one in people and other in things) or (one in things and other in people)
    return (one, other) if differ else None


def edge_ends(names: Iterable[str]) -> tuple[str, str] | None:
    """Two names that say they are an edge's ends, such as `from_id` and `to_id`."""
    forms: dict[tuple[str, ...], dict[str, str]] = {(): {}}
    stems: dict[str, str] = {}
    for name in sorted(names, key=len):
        affixes, stem = tuple(_END_AFFIX.findall(key(name))), _END_AFFIX.sub("", key(name))
        forms[()].setdefault(key(name), name)
        forms.setdefault(affixes, {}).setdefault(stem, name)
        stems.setdefault(stem, name)
    # Names of one form go together: `Source` with `Destination`, before `Target Label`.
    found = ((s[a], s[b]) for s in (*forms.values(), stems) for a, b in _ENDS if a in s and b in s)
    return next(found, None)
