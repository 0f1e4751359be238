from pathlib import Path
from typing import Annotated

import typer

Store = Annotated[Path, typer.Option(metavar="FILE", help="The store's SQLite file.")]
Timeout = Annotated[
    float | None,
    typer.Option(min=0, metavar="SECONDS", help="Give up if another writer holds it for so long."),
]
