"""Everything that reads or writes a file, below the code that knows what the file means.

Every command imports this module, so it holds only what is quick to import. Import the rest from its own module.
"""

from fstkit.files.reading import (
    MAX_FILE_BYTES,
    SAVE_AS_UTF8,
    StrPath,
    digest,
    read_bytes,
    read_text,
    stream_file,
    stream_text,
)
from fstkit.files.writing import make_folder, replacing, write_text

__all__ = [
    "MAX_FILE_BYTES",
    "SAVE_AS_UTF8",
    "StrPath",
    "digest",
    "make_folder",
    "read_bytes",
    "read_text",
    "replacing",
    "stream_file",
    "stream_text",
    "write_text",
]
