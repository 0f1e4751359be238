"""Write rows by the names of their columns, so that a table can gain more."""

from collections.abc import Mapping
from sqlite3 import Connection


def insert_row(db: Connection, table: str, columns: Mapping[str, object]) -> int:
    """Add a row, and return its serial number."""
    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
    query = f"INSERT INTO {table} ({names}) VALUES ({marks})"
    return db.execute(query, tuple(columns.values())).lastrowid or 0


def update_row(db: Connection, table: str, serial: int, columns: Mapping[str, object]) -> None:
    """Set some columns of the row with a serial number."""
    assignments = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE {table} SET {assignments} WHERE serial = ?", (*columns.values(), serial))


def write_meta(db: Connection, key: str, value: object) -> None:
    """Set one of the entries that describe the whole store."""
    db.execute("REPLACE INTO meta (key, value) VALUES (?, ?)", (key, value))
