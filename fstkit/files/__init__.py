"""Everything that reads or writes a file, below the code that knows what the file means.

Every command imports this module, so it holds only what is quick to import. Import the rest from its own module.
"""

from fstkit.files.guard import claim, guarding, note_input, unguarded
from fstkit.files.names import StrPath, output_format, shell_quoted
from fstkit.files.progress import stage, track
from fstkit.files.reading import MAX_FILE_BYTES, SAVE_AS_UTF8, digest, read_bytes, read_text, stream_file, stream_text
from fstkit.files.writing import make_folder, remove, replacing, write_bytes, write_text

__all__ = [
    "MAX_FILE_BYTES",
    "SAVE_AS_UTF8",
    "StrPath",
    "claim",
    "digest",
    "guarding",
    "make_folder",
    "note_input",
    "output_format",
    "read_bytes",
    "read_text",
    "remove",
    "replacing",
    "shell_quoted",
    "stage",
    "stream_file",
    "stream_text",
    "track",
    "unguarded",
    "write_bytes",
    "write_text",
]
