"""Collects the figures, and prints them as the tables of docs/speed.md."""
import dataclasses
import pathlib

HEADS = {
    "ratios": ("workload", "measure", "best peer, ms", "voxshot, ms", "ratio", "floor"),
    "encoding": ("workload", "libdeflate, ms", "voxshot, ms", "libdeflate, KiB", "voxshot, KiB"),
    "memory": ("workload", "leanest peer's peak, MiB", "voxshot's peak", "voxshot, warm"),
    "bounds": ("figure", "measured", "bound"),
}


@dataclasses.dataclass
class Bench:
    binary: pathlib.Path
    peers: pathlib.Path
    scratch: pathlib.Path
    seed: int
    rows: dict[str, list[tuple[str, ...]]] = dataclasses.field(default_factory=dict)
    misses: list[str] = dataclasses.field(default_factory=list)
    peer_names: set[str] = dataclasses.field(default_factory=set)

    def add(self, table: str, *cells: str) -> None:
        self.rows.setdefault(table, []).append(cells)

    def ratio(self, workload: str, measure: str, peer: float, ours: float, floor: float) -> None:
        self.add("ratios", workload, measure, f"{peer:.1f}", f"{ours:.1f}", f"{peer / ours:.1f}",
                 f"{floor:g}")
        if peer / ours < floor:
            self.misses.append(f"{workload} {measure}")

    def at_most(self, figure: str, measured: float, bound: float) -> None:
        self.add("bounds", figure, f"{measured:.2f}", f"at most {bound:g}")
        if measured > bound:
            self.misses.append(figure)

    def at_least(self, figure: str, measured: float, bound: float) -> None:
        self.add("bounds", figure, f"{measured:.2f}", f"at least {bound:g}")
        if measured < bound:
            self.misses.append(figure)

    def print_tables(self) -> None:
        for table, head in HEADS.items():
            if table not in self.rows:
                continue
            widths = [max(map(len, column)) for column in zip(head, *self.rows[table])]
            print()
            for row in (head, tuple("-" * width for width in widths), *self.rows[table]):
                print("|", " | ".join(map(str.ljust, row, widths)), "|")
