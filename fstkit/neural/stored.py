"""The files that hold weights. They can be verified without PyTorch, which takes seconds to import."""

from fstkit.files.archives import ArchiveFormat

MODEL = ArchiveFormat("model", 2, "safetensors", "Run `fstkit bootstrap` again, with `--force`.", limit=1 << 32)
"""Version 1 had no checksum."""
CHECKPOINT = ArchiveFormat("checkpoint", 2, "safetensors", "Delete it.", limit=1 << 32)
