"""Usage: read_and_append.py delta|iceberg FOLDER. Prints a table's rows, and appends them again."""

import os
import sys
from pathlib import Path

kind, folder = sys.argv[1:]
if kind == "delta":
    from deltalake import DeltaTable, write_deltalake

    rows = DeltaTable(folder).to_pyarrow_table(filters=[("id", "<=", 2)])
    write_deltalake(folder, rows, mode="append")
else:
    from pyiceberg.catalog.sql import SqlCatalog

    metadata = Path(folder, "metadata")
    version = (metadata / "version-hint.text").read_text()
    catalog = SqlCatalog("test", uri=f"sqlite:///{folder}.db")
    catalog.create_namespace("db")
    table = catalog.register_table("db.t", str(metadata / f"v{version}.metadata.json"))
    rows = table.scan(row_filter="id <= 2").to_arrow()
    table.append(rows)

for row in rows.sort_by("id").to_pylist():
    print("|".join(str(value) for value in row.values()), flush=True)
# Arrow's threads can abort an interpreter that is shutting down.
os._exit(0)
