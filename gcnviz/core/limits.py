"""The largest inputs that are read. Archives and arrays past one are never unpacked."""

from dataclasses import dataclass

from gcnviz.core.errors import InputError


@dataclass(frozen=True)
class Limit:
    most: int
    unit: str

    def check(self, amount: int, where: str) -> None:
        if amount > self.most:
            raise InputError(f"{where}: {amount:,} {self.unit} is past the limit of {self.most:,}")


NODES = Limit(2_000_000, "nodes")
EDGES = Limit(20_000_000, "listed edges")
FEATURES = Limit(1_000_000, "features")
CLASSES = Limit(1_000, "classes")
COLUMNS = Limit(20_000, "columns")
CELLS = Limit(100_000_000, "cells")
BYTES = Limit(1_000_000_000, "bytes unpacked")
FILES = Limit(1_000, "files")
