"""Stdin as a regular file that the verifier writes, so that no limit of the answer's can truncate it."""

import os
import tempfile


class StdinFile:
    """One file, rewritten for each call of a function that reads stdin."""

    def __init__(self, parent_directory: str) -> None:
        self.file = tempfile.NamedTemporaryFile(dir=parent_directory)  # noqa: SIM115
        self.path = self.file.name
        self.descriptor = os.open(self.path, os.O_RDONLY)  # the driver's stdin shares its offset

    def replace_content(self, data: bytes) -> None:
        self.file.seek(0)
        self.file.write(data)
        self.file.truncate()
        os.lseek(self.descriptor, 0, os.SEEK_SET)

    def close(self) -> None:
        os.close(self.descriptor)
        self.file.close()


def encode_input(text: str) -> bytes:
    """Encode as UTF-8. A lone surrogate, which JSON can represent, becomes its three-byte sequence."""
    return text.encode(errors="surrogatepass")
