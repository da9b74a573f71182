"""An MCAP file that is only appended to, and that gives up instead of failing its program."""

import contextlib
import logging
import os
import struct
import threading

from . import wire

_MAGIC = b"\x89MCAP0\r\n"
_HEADER, _FOOTER, _CHANNEL, _MESSAGE, _DATA_END = 0x01, 0x02, 0x04, 0x05, 0x0F
_MESSAGE_START = struct.Struct("<BQHIQQ")
_CODE_AND_LENGTH = 9
_TOPICS = ("world", "shape", "body", "joint", "remove", "step", "query", "log", "value", "drawing")
_CHANNELS = {topic: number for number, topic in enumerate(_TOPICS, 1)}
_MOST_PENDING = 64 << 20


def _record(code: int, content: bytes) -> bytes:
    return wire.pack("BQ", code, len(content)) + content


class McapFile:
    """Gathers messages, and writes all that it has in one call."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.error: str | None = None
        self._path = os.fspath(path)
        self._file = open(path, "wb", buffering=0)  # noqa: SIM115
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._whole_bytes = 0
        self._pending = bytearray(_MAGIC + _record(_HEADER, wire.text("orrery") + wire.text("orrery_recorder")))
        for topic, number in _CHANNELS.items():
            channel = wire.pack("HH", number, 0) + wire.text(topic) + wire.text("orrery.1") + wire.count(0)
            self._pending += _record(_CHANNEL, channel)

    @property
    def is_open(self) -> bool:
        """False also in a forked process, whose copy of the file is its parent's to write."""
        return not self._file.closed and os.getpid() == self._process

    def add(self, topic: str, content: bytes, seconds: float = 0.0) -> None:
        if not self.is_open:
            return
        time = int(min(seconds, 1e10) * 1e9)
        length = _MESSAGE_START.size - _CODE_AND_LENGTH + len(content)
        with self._lock:
            self._pending += _MESSAGE_START.pack(_MESSAGE, length, _CHANNELS[topic], 0, time, time) + content
            if len(self._pending) > _MOST_PENDING:
                self.flush()

    def flush(self) -> None:
        if not self.is_open:
            return
        with self._lock:
            pending, self._pending = memoryview(self._pending), bytearray()
            written = 0
            try:
                while written < len(pending) and self.is_open:
                    written += self._file.write(pending[written:])
            except OSError as error:
                self.give_up(error.strerror or str(error))
            self._whole_bytes += written

    def give_up(self, cause: str) -> None:
        """Stop for good, and leave what was written whole."""
        with self._lock:
            self.error = cause
            logging.getLogger("orrery_recorder").warning("Orrery stopped recording %s: %s", self._path, cause)
            with contextlib.suppress(OSError), self._file:
                self._file.truncate(self._whole_bytes)

    def close(self) -> None:
        if not self.is_open:
            return
        with self._lock:
            self._pending += _record(_DATA_END, bytes(4)) + _record(_FOOTER, bytes(20)) + _MAGIC
            self.flush()
            with contextlib.suppress(OSError):
                self._file.close()
