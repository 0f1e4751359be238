from pathlib import Path
from typing import Annotated

import typer

Store = Annotated[Path, typer.Option(metavar="FILE", help="The store's SQLite file.")]
