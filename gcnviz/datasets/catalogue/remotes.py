"""Where the graphs that are downloaded come from, pinned by commit and by checksum."""

from gcnviz.datasets.catalogue.download import Remote

_GITHUB = "https://raw.githubusercontent.com"
_FILES = """
9419ba2f26f5c35243db64aba110e0f35a04851609e0dc5433450676ca6b8543  257305 ind.cora.allx
2b998f5cc7fedc86e7f97ca2498f47a1ffc1462c29e2d578b23bf3f62b6e7d71   47959 ind.cora.ally
58f13302f39dde8852dad6fe6d15b89b077b6d7f837626bce671ef80344b383d   59847 ind.cora.graph
297ce89af2b51a6a194181c7dbe1796c6a1cf9cd9349a88383b1b1e227867875    5000 ind.cora.test.index
b9afbaa4a400df991f6f02ef677e1e44da55ffc04801fd02f9e673987829226a  148025 ind.cora.tx
41f5ac76596a1699cc33f53084a2419e92961c42bb75f36fc38e616d348532ad   28135 ind.cora.ty
94465c14eb53e04ca262198dcbb2521ee8af60fb3f3d546cd6ca24a511b0e7d1    4054 ind.cora.y
ffbe4e64857dc6bf38f1877e4312559a064df84b59d0f32f938717de5d5af0fd 1620832 cora_ml.npz
b164b99e6c3d43e4ab07488ec59bd8c815f90cbc1bd4cf425ce587d2b534d844   28586 texas.npz
2543c89838cfc75f737f7c4664cc1d097f8268602c20b2d1bd4f21407df9c074   41672 wisconsin.npz
"""


def _on_github(repository: str, commit: str, prefix: str) -> Remote:
    listing = (line.split(maxsplit=2) for line in _FILES.strip().splitlines())
    files = {name: (int(size), sha256) for sha256, size, name in listing if name.startswith(prefix)}
    return Remote(f"{_GITHUB}/{repository}/{commit}/data/", files)


_WEBKB = "yandex-research/heterophilous-graphs", "a431395582e929d88271309716bea4fe24ce6318"
TEXAS, WISCONSIN = _on_github(*_WEBKB, "texas"), _on_github(*_WEBKB, "wisconsin")
CORA = _on_github("kimiyoung/planetoid", "af6abf468a772cc055bec88c52e4d6f51b7c37e3", "ind.cora")
CORA_ML = _on_github(
    "danielzuegner/gnn-meta-attack", "982d900d05f19f0bd061b8d4988310bd7baa5f91", "cora_ml"
)
IEEE_VIS = Remote(
    f"{_GITHUB}/john-guerra/visPubNetwork/75a42c00f11936ee8db0e09cc793dfad3a0589f8/",
    {
        "IEEE VIS papers 1990-2015 - Main dataset.csv": (
            4_179_407,
            "93e7823f3cd73a2d95957f215ea20242d656fe814f3cb445fa62d301aa2f014f",
        )
    },
)
