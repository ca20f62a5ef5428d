"""Writes timings as a Markdown table."""

from collections.abc import Iterator

TOOLS = {"opflow": "Opflow", "pandas": "pandas", "polars": "Polars"}

Seconds = dict[int, dict[str, float]]
"""One case's times, by rows and then by tool."""


def figure(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def milliseconds(seconds: dict[str, float]) -> str:
    return " / ".join(figure(seconds[tool] * 1e3 if tool in seconds else None) for tool in TOOLS)


def ratio(one: float | None, other: float | None) -> str:
    return figure(one / other if one and other else None)


def cells(name: str, seconds: Seconds, sizes: list[int]) -> Iterator[str]:
    yield name
    yield from (milliseconds(seconds[rows]) if rows in seconds else "" for rows in sizes)
    largest = seconds[max(seconds)]
    yield ratio(largest.get("pandas"), largest.get("opflow"))
    yield ratio(largest.get("polars"), largest.get("opflow"))
    yield ratio(largest.get("opflow"), seconds.get(max(seconds) // 10, {}).get("opflow"))


def markdown(cases: dict[str, Seconds], sizes: list[int]) -> str:
    header = ["Case", *(f"{rows:,} rows" for rows in sizes), "× pandas", "× Polars", "Growth"]
    lines = [header, ["---", *["---:"] * (len(header) - 1)]]
    lines += [list(cells(name, seconds, sizes)) for name, seconds in cases.items()]
    legend = (
        "Milliseconds for Opflow / pandas / Polars. On the largest table, × is the peer's time"
        " over Opflow's, and growth is Opflow's time over that on a tenth of the rows."
    )
    return "\n".join([legend, "", *(f"| {' | '.join(line)} |" for line in lines)])
