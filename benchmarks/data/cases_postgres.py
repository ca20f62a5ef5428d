"""PostgreSQL, if OPFLOW_BENCHMARK_POSTGRES_PORT gives the port of a local scratch server.

The user postgres must need no password. Tables named opflow_benchmark_* are replaced.
pandas needs SQLAlchemy and psycopg2.
"""

import os
from functools import cache

import pandas as pd
from case import Case, node
from queries import STORED, selected
from sales import Sales

PORT = int(os.getenv("OPFLOW_BENCHMARK_POSTGRES_PORT", "0"))
ADDRESS = f"postgresql+psycopg2://postgres@127.0.0.1:{PORT}/postgres"
SERVER = {"host": "127.0.0.1", "port": PORT, "database": "postgres", "user": "postgres"}
PANDAS_TABLE = "opflow_benchmark_pandas"


def write(sales: Sales) -> None:
    sales.pandas[STORED].to_sql(PANDAS_TABLE, ADDRESS, index=False, if_exists="replace")


SERVED = [
    Case(
        "read-database from PostgreSQL",
        lambda _: node("read-database", {**SERVER, "table": PANDAS_TABLE}),
        lambda _: pd.read_sql(f"SELECT * FROM {PANDAS_TABLE}", ADDRESS),
        setup=cache(write),
    ),
    Case(
        "write-database to PostgreSQL",
        lambda sales: node(
            "write-database",
            {**SERVER, "table": "opflow_benchmark_opflow", "ifExists": "replace-table"},
            table=selected(sales, STORED),
        ),
        write,
    ),
]

CASES = SERVED if PORT else []
